// FGD files, as Hammer, J.A.C.K. and TrenchBroom write them.
#include "tokens.hpp"

#include <bw/settings.hpp>

namespace bw::fgd {
namespace {

std::uint32_t key_type(std::string_view name) {
    constexpr std::pair<std::string_view, std::uint32_t> types[] = {
        {"integer", BW_KEY_INTEGER},
        {"int", BW_KEY_INTEGER},
        {"float", BW_KEY_NUMBER},
        {"scale", BW_KEY_NUMBER},
        {"boolean", BW_KEY_BOOLEAN},
        {"choices", BW_KEY_CHOICE},
        {"flags", BW_KEY_FLAGS},
        {"color255", BW_KEY_COLOR255},
        {"color1", BW_KEY_COLOR1},
        {"angle", BW_KEY_ANGLES},
        {"vector", BW_KEY_VECTOR},
        {"origin", BW_KEY_VECTOR},
        {"studio", BW_KEY_MODEL},
        {"sprite", BW_KEY_SPRITE},
        {"sound", BW_KEY_SOUND},
        {"decal", BW_KEY_TEXTURE},
        {"material", BW_KEY_TEXTURE},
        {"target_source", BW_KEY_LINK_NAME},
        {"target_destination", BW_KEY_LINK_TARGET}};
    for (const auto& [known, type] : types) {
        if (iequals(known, name))
            return type;
    }
    return BW_KEY_TEXT;
}

/// Reads `: a : b : c` into `fields`, and passes over any more.
Status read_fields(Tokens& in, std::initializer_list<std::string*> fields) {
    for (const auto* field = fields.begin(); in.accept(":");) {
        BW_TRY(text, in.field());
        if (field != fields.end())
            **field++ = std::move(text);
    }
    return {};
}

Result<OptionDraft> read_option(Tokens& in, bool is_flag) {
    const Error not_a_bit = in.next().error("A flag must start with the value of its bit, such as 4.");
    BW_TRY(value, in.value());
    if (!in.at(':'))
        return in.expected("a value with ':' and its label, or ']'");
    OptionDraft option{std::move(value)};
    if (!is_flag) {
        BW_CHECK(read_fields(in, {&option.label, &option.help}));
        return option;
    }
    if (!parse_number(option.value))
        return not_a_bit;
    std::string starts_set;
    BW_CHECK(read_fields(in, {&option.label, &starts_set, &option.help}));
    option.on_by_default = parse_number(starts_set).value_or(0) != 0;
    return option;
}

/// Source's `input Name(type)` and `output Name(type)` describe events, not keys.
bool accept_event(Tokens& in) {
    Tokens ahead = in;
    const std::string_view word = ahead.word();
    if ((!iequals(word, "input") && !iequals(word, "output")) || ahead.at('('))
        return false;
    in = ahead;
    return true;
}

Result<KeyDraft> read_key(Tokens& in) {
    BW_TRY(name, in.value());
    if (name.empty())
        return in.expected("a key or ']'");
    if (!in.at('('))
        return in.expected("the type of the key '" + name.substr(0, 80) + "' in parentheses");
    BW_TRY(type, take_parenthesized(in.next()));
    KeyDraft key{std::move(name), key_type(type)};
    if (key.type == BW_KEY_ANGLES && iequals(key.key, "angle"))
        key.type = BW_KEY_ANGLE;
    for (Tokens ahead = in;; in = ahead) {
        const std::string word = lower(ahead.word());
        if ((word != "readonly" && word != "report") || ahead.at('('))
            break;
        key.read_only |= word == "readonly";
    }
    BW_CHECK(read_fields(in, {&key.label, &key.default_value, &key.help}));
    if (!in.accept("="))
        return key;
    if (!in.accept("["))
        return in.expected("'[' and a list");
    if (key.type != BW_KEY_FLAGS)
        key.type = BW_KEY_CHOICE;
    while (!in.accept("]")) {
        BW_TRY(option, read_option(in, key.type == BW_KEY_FLAGS));
        key.options.push_back(std::move(option));
    }
    return key;
}

std::optional<std::array<double, 6>> box_of(std::string_view text) {
    const auto size = parse_numbers<3>(text);
    if (!size)
        return parse_numbers<6>(text);
    const auto [x, y, z] = *size;
    return std::array{-x / 2, -y / 2, -z / 2, x / 2, y / 2, z / 2};
}

/// What a class looks like, in the terms of Half-Life's editors.
struct Look {
    std::string path, icon;
    std::string skin = "skin";

    std::string expression() const {
        return path.empty() ? icon : R"({"path": )" + path + R"(, "skin": )" + skin + R"(, "scale": scale})";
    }
};

/// One `name(arguments)` before the "=". Unknown ones are for other editors.
Status read_modifier(Tokens& in, ClassDraft& draft, Look& look) {
    const std::string name = lower(in.word());
    if (name.empty())
        return in.expected("'=' and the class's name");
    if (!in.at('('))
        return {};
    const Scanner place = in.next();
    BW_TRY(inside, take_parenthesized(in.next()));
    const std::vector<std::string_view> quoted = split(inside, "\"");
    const std::string path = quoted.empty() ? "" : fixed_model(quoted.front());
    if (name == "base") {
        for (const std::string_view base : split(inside, ", \t\n"))
            draft.bases.emplace_back(base);
    } else if (name == "size") {
        if (!(draft.box = box_of(inside)))
            return place.error("A size must be three numbers, or two corners as in (-8 -8 0, 8 8 24).");
    } else if (name == "color") {
        if (!(draft.color = parse_numbers<3>(inside)))
            return place.error("A colour must be three numbers, as in (255 128 0).");
    } else if (name == "model" || (name == "sprite" && inside.starts_with('{'))) {
        draft.model = inside;
    } else if (name == "studio" || name == "studioprop" || name == "sprite") {
        look.path = path.empty() ? "model" : path;
    } else if (name == "iconsprite") {
        look.icon = path;
    } else if (name == "skin" && parse_number(inside)) {
        look.skin = inside;
    }
    return {};
}

Status read_class(Tokens& in, ClassDraft& draft) {
    Look look;
    Status modifiers;
    while (!in.accept("=")) {
        // Go on to the name if possible, so that the message can give it.
        const std::size_t before = in.next().offset();
        const Status status = read_modifier(in, draft, look);
        if (modifiers)
            modifiers = status;
        if (in.next().offset() == before)
            return modifiers;
    }
    if (draft.model.empty())
        draft.model = look.expression();
    draft.name = in.word();
    BW_CHECK(modifiers);
    if (draft.name.empty())
        return in.expected("the class's name");
    BW_CHECK(read_fields(in, {&draft.description}));
    if (!in.accept("["))
        return in.at('@') || in.next().at_end() ? Status() : in.expected("'[' and the class's keys");
    while (!in.accept("]")) {
        const bool is_event = accept_event(in);
        BW_TRY(key, read_key(in));
        if (!is_event)
            draft.keys.push_back(std::move(key));
    }
    return {};
}

/// Returns false if it stopped short of the definition's end.
bool read_definition(Host host, Tokens& in, EntitySink sink) {
    const Scanner place = in.next();
    if (!in.accept("@")) {
        host.warn(in.expected("'@' and a class"));
        return false;
    }
    const std::string keyword = lower(in.word());
    if (keyword == "include") {
        const Result<std::string> path = in.string();
        if (path)
            sink.include(*path, place.line());
        else
            host.error(path.error());
        return static_cast<bool>(path);
    }
    if (!keyword.ends_with("class")) {
        if (keyword != "mapsize" && keyword != "autovisgroup" && keyword != "materialexclusion")
            host.warn(place.error("'@" + keyword.substr(0, 80) + "' is not known, and is skipped."));
        return false;
    }
    ClassDraft draft{.line = place.line()};
    if (keyword == "baseclass" || keyword == "solidclass")
        draft.kind = keyword == "baseclass" ? BW_CLASS_BASE : BW_CLASS_BRUSH;
    const Status status = read_class(in, draft);
    sink.add_or_report(draft, status);
    return static_cast<bool>(status);
}

bool recognizes(std::string_view text) {
    Tokens in(text);
    in.skip_to_definition();
    return in.at('@');
}

Status read(Host host, std::string_view text, EntitySink sink) {
    for (Tokens in(text); !in.next().at_end();) {
        if (!read_definition(host, in, sink))
            in.skip_to_definition();
    }
    return {};
}

constexpr bw_entity_traits traits{"fgd", "*.fgd;scripts/*.fgd"};

} // namespace
} // namespace bw::fgd

constexpr bw_setting settings[] = {bw::definition_files_setting("fgd", bw::fgd::traits.default_files),
                                   bw::fallback_definitions_setting("fgd")};

BW_MODULE_WITH_SETTINGS("entityfgd", settings,
                        bw::provide_entities<bw::fgd::traits, bw::fgd::recognizes, bw::fgd::read>("fgd"));
