#include "scene/filters.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

using Test = Filter::Test;

constexpr std::size_t max_filters = std::numeric_limits<FilterMask>::digits;
constexpr std::string_view test_names[] = {"class", "texture", "surface", "flag", "kind"};

constexpr std::string_view default_filters =
    "World: kind=world;"
    "Entities: kind=entity;"
    "Lights: class=light*;"
    "Models: class=misc_*model class=model_static;"
    "Paths: class=path_*;"
    "Triggers: class=trigger_* texture=*trigger;"
    "Patches: kind=patch;"
    "Detail: flag=detail surface=detail class=func_detail*;"
    "Caulk: texture=*caulk* texture=*nodraw* texture=null;"
    "Clip: texture=*clip texture=*/clip* surface=playerclip flag=playerclip flag=monsterclip;"
    "Hints: texture=*hint* texture=*skip flag=hint flag=skip;"
    "Portals: texture=*areaportal texture=*clusterportal class=func_areaportal;"
    "Sky: surface=sky flag=sky;"
    "Liquids: surface=liquid flag=water flag=slime flag=lava;"
    "Translucent: surface=translucent flag=trans33 flag=trans66";

Result<Filter> parse_filter(std::string_view text) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos || trim(text.substr(0, colon)).empty())
        return Error{fmt::format("The filter '{}' does not start with a title and a colon.", text)};
    Filter filter{std::string(trim(text.substr(0, colon)))};
    for (const std::string_view term : split(text.substr(colon + 1))) {
        const std::size_t equals = term.find('=');
        const auto name =
            std::find(std::begin(test_names), std::end(test_names), lower(term.substr(0, equals)));
        if (equals == std::string_view::npos || name == std::end(test_names))
            return Error{
                fmt::format("In the filter '{}', '{}' does not start with class=, texture=, surface=, "
                            "flag= or kind=.",
                            filter.title, term)};
        filter.terms.push_back({static_cast<Test>(name - test_names), std::string(term.substr(equals + 1))});
    }
    return filter;
}

/// A filter takes the place of an earlier one with its title, and one with no terms removes that.
Status add_filter(std::vector<Filter>& filters, std::string_view text) {
    BW_TRY(filter, parse_filter(text));
    const auto old = std::find_if(filters.begin(), filters.end(),
                                  [&](const Filter& other) { return iequals(other.title, filter.title); });
    if (old != filters.end())
        *old = std::move(filter);
    else if (filters.size() < max_filters)
        filters.push_back(std::move(filter));
    else
        return Error{fmt::format("The filter '{}' is left out: there can be {}.", filter.title, max_filters)};
    std::erase_if(filters, [](const Filter& other) { return other.terms.empty(); });
    return {};
}

} // namespace

std::vector<Filter> read_filters(const Profile& profile, Log* log) {
    std::vector<Filter> filters;
    for (const std::string_view rule :
         {profile.rules.get("filters", default_filters), profile.rules.get("more-filters")}) {
        for (const std::string_view text : split(rule, ";")) {
            if (const Status added = in_file(add_filter(filters, text), to_utf8(profile.file)); !added && log)
                log->warn(added.error());
        }
    }
    return filters;
}

FilterTest::FilterTest(const Game& game, FilterMask active)
    : game_(game),
      world_classes_(split(game.profile().rules.get("world-classes", "func_group func_detail*"))) {
    world_classes_.emplace_back("worldspawn");
    for (const Filter& filter : read_filters(game.profile())) {
        if (active & 1)
            terms_.insert(terms_.end(), filter.terms.begin(), filter.terms.end());
        active >>= 1;
    }
    for (const SurfaceFlag& flag : game.materials().surface_flags()) {
        if (any_matches(Test::flag, flag.name))
            (flag.contents ? bits_.contents : bits_.flags) |= flag.bit;
    }
}

bool FilterTest::any_matches(Test test, std::string_view text) const {
    return std::any_of(terms_.begin(), terms_.end(), [&](const Filter::Term& term) {
        return term.test == test && matches_wildcard(term.pattern, text);
    });
}

FilterTest::Verdict FilterTest::judge(const std::string& texture) const {
    if (any_matches(Test::texture, texture))
        return {true};
    if (std::none_of(terms_.begin(), terms_.end(), [](const Filter::Term& term) {
            return term.test == Test::surface || term.test == Test::flag;
        }))
        return {false};
    Material material = game_.materials().for_face(texture);
    std::vector<std::string>& words = material.surface_parameters;
    for (const auto& [holds, word] :
         {std::pair{material.sky, "sky"},
          {material.liquid, "liquid"},
          {material.nodraw, "nodraw"},
          {material.nonsolid, "nonsolid"},
          {material.blend != Blend::opaque || material.opacity < 1, "translucent"}}) {
        if (holds)
            words.emplace_back(word);
    }
    return {std::any_of(words.begin(), words.end(),
                        [&](const std::string& word) { return any_matches(Test::surface, word); }),
            material.defaults};
}

bool FilterTest::filters_surface(const Surface& surface) {
    if (surface.texture.index() >= verdicts_.size())
        verdicts_.resize(surface.texture.index() + 1);
    std::optional<Verdict>& verdict = verdicts_[surface.texture.index()];
    if (!verdict)
        verdict = judge(surface.texture.text());
    const FaceFlags flags =
        surface.flags.value_or(FaceFlags{verdict->defaults.contents, verdict->defaults.flags});
    return verdict->filtered || (flags.contents & bits_.contents) != 0 || (flags.flags & bits_.flags) != 0;
}

bool FilterTest::filters(const Document& document, const Object& body) {
    const std::string_view classname =
        (body.node() ? body : document.at(body.placement.entity)).node()->classname();
    const bool is_world =
        std::any_of(world_classes_.begin(), world_classes_.end(),
                    [&](std::string_view pattern) { return matches_wildcard(pattern, classname); });
    if (any_matches(Test::classname, classname) || any_matches(Test::kind, is_world ? "world" : "entity"))
        return true;
    if (const Patch* patch = body.patch())
        return any_matches(Test::kind, "patch") || filters_surface(*patch->surface);
    const Brush* brush = body.brush();
    return brush && (any_matches(Test::kind, "brush") ||
                     std::all_of(brush->faces().begin(), brush->faces().end(),
                                 [&](const Face& face) { return filters_surface(*face.surface); }));
}

} // namespace bw
