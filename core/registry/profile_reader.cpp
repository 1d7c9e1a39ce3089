// The .xgc format.
#include "registry/xml_file.hpp"

#include <fmt/core.h>

#include <bw/build.h>
#include <bw/kit/text.hpp>

namespace bw {
namespace {

using tinyxml2::XMLElement;

Result<bool> read_enabled(const XMLElement& element) {
    bool enabled = true;
    if (element.QueryBoolAttribute("enabled", &enabled) == tinyxml2::XML_WRONG_ATTRIBUTE_TYPE)
        return error_on(element, fmt::format(R"("enabled" is "true" or "false", not "{}".)",
                                             element.Attribute("enabled")));
    return enabled;
}

Status read_use(const XMLElement& element, Profile& profile) {
    BW_TRY(interface_name, required_attribute(element, "interface"));
    BW_TRY(version, required_attribute(element, "version"));
    BW_TRY(enabled, read_enabled(element));
    BW_TRY(recipes,
           iequals(interface_name, BW_BUILD_INTERFACE) ? read_build_recipes(element) : BuildRecipes{});
    profile.modules.push_back({interface_name, version, enabled, {}, line_of(element), std::move(recipes)});
    return read_settings(element, profile.modules.back().settings);
}

Status read_plugin(const XMLElement& element, Profile& profile) {
    BW_TRY(name, required_attribute(element, "name"));
    BW_TRY(enabled, read_enabled(element));
    profile.plugins.push_back({name, enabled, {}, line_of(element)});
    return read_settings(element, profile.plugins.back().settings);
}

Status read_item(const XMLElement& element, Profile& profile, Log& log) {
    const std::string_view name = element.Name();
    const auto warn = [&](std::string_view what) {
        log.warn({fmt::format("<{}> {}", name, what), to_utf8(profile.file), line_of(element)});
    };
    if (name == "use")
        return read_use(element, profile);
    if (name == "plugin")
        return read_plugin(element, profile);
    if (name == "rules")
        return read_settings(element, profile.rules);
    if (name == "mod-path" || name == "data-path") {
        if (std::string path = text_of(element); path.empty())
            warn("is empty, so it is ignored.");
        else
            (name == "mod-path" ? profile.mod_paths : profile.data_paths).push_back(std::move(path));
    }
    for (const auto& [item, member] : profile_texts) {
        if (name != item)
            continue;
        if (!(profile.*member).empty())
            warn("is given twice. This one is used.");
        profile.*member = text_of(element);
    }
    return {};
}

Status check_root(const XMLElement* root) {
    if (std::string_view(root->Name()) != "game")
        return Error{.message = "This is not a game profile: its outermost element must be <game>.",
                     .line = line_of(*root)};
    const char* written = root->Attribute("version");
    const std::optional<int> version = written ? parse_number<int>(trim(written)) : profile_version;
    if (!version || *version < 1)
        return error_on(
            *root, fmt::format("The version of a profile is a whole number from 1, not \"{}\".", written));
    if (*version > profile_version)
        return error_on(
            *root,
            fmt::format("The profile is of version {}, from a newer Brushwork. This one reads version {}.",
                        *version, profile_version));
    return {};
}

Status read_items(Profile& profile, Log& log) {
    tinyxml2::XMLDocument document;
    BW_CHECK(read_xml(profile.file, "profile", document));
    BW_CHECK(check_root(document.RootElement()));
    for (const XMLElement* element : child_elements(*document.RootElement()))
        BW_CHECK(read_item(*element, profile, log));
    return {};
}

} // namespace

Result<Profile> read_profile(const Path& file, Log& log) {
    std::error_code ignored;
    Profile profile{.file = std::filesystem::absolute(file, ignored), .name = to_utf8(file.stem())};
    BW_CHECK(in_file(read_items(profile, log), to_utf8(profile.file)));
    return profile;
}

} // namespace bw
