// The .xgc format.
#include "registry/library_xml.hpp"
#include "registry/profile.hpp"

#include <fmt/core.h>

#include <bw/kit/text.hpp>

namespace bw {
namespace {

using tinyxml2::XMLElement;

constexpr int format_version = 1;
constexpr std::uintmax_t max_profile_size = 1 << 20;

constexpr std::pair<std::string_view, std::string Profile::*> single_items[] = {
    {"comment", &Profile::comment},         {"base-path", &Profile::base_path},
    {"executable", &Profile::executable},   {"map-source-path", &Profile::map_source_path},
    {"prefab-path", &Profile::prefab_path},
};

std::uint32_t line_of(const XMLElement& element) {
    return static_cast<std::uint32_t>(element.GetLineNum());
}

Error error_on(const XMLElement& element, std::string message) {
    return {.message = std::move(message), .line = line_of(element)};
}

std::string text_of(const XMLElement& element) {
    return std::string(trim(element.GetText() ? element.GetText() : ""));
}

Result<std::string> required_attribute(const XMLElement& element, const char* name) {
    std::string value(trim(attribute_text(element, name)));
    if (value.empty())
        return error_on(element, fmt::format("<{}> needs the attribute \"{}\".", element.Name(), name));
    return value;
}

Result<bool> read_enabled(const XMLElement& element) {
    bool enabled = true;
    if (element.QueryBoolAttribute("enabled", &enabled) == tinyxml2::XML_WRONG_ATTRIBUTE_TYPE)
        return error_on(element, fmt::format(R"("enabled" is "true" or "false", not "{}".)",
                                             element.Attribute("enabled")));
    return enabled;
}

Status read_settings(const XMLElement& parent, Settings& settings) {
    for (const XMLElement* element : child_elements(parent, "set")) {
        BW_TRY(name, required_attribute(*element, "name"));
        const char* value = element->Attribute("value");
        if (!value)
            return error_on(*element, "<set> needs the attribute \"value\".");
        settings.values.emplace_back(std::move(name), value);
    }
    return {};
}

Status read_use(const XMLElement& element, Profile& profile) {
    BW_TRY(interface_name, required_attribute(element, "interface"));
    BW_TRY(version, required_attribute(element, "version"));
    BW_TRY(enabled, read_enabled(element));
    BW_TRY(recipes, read_build_recipes(element));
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
    for (const auto& [item, member] : single_items) {
        if (name != item)
            continue;
        if (!(profile.*member).empty())
            warn("is given twice. This one is used.");
        profile.*member = text_of(element);
    }
    return {};
}

const char* syntax_problem(tinyxml2::XMLError code) {
    switch (code) {
    case tinyxml2::XML_ERROR_EMPTY_DOCUMENT:
        return "the file is empty";
    case tinyxml2::XML_ERROR_PARSING_ATTRIBUTE:
        return "an attribute is repeated, or lacks its value or a quote";
    case tinyxml2::XML_ERROR_PARSING_COMMENT:
        return "a comment is not closed";
    case tinyxml2::XML_ERROR_PARSING_TEXT:
        return "text lies outside any element, or the file is cut off";
    case tinyxml2::XML_ELEMENT_DEPTH_EXCEEDED:
        return "its elements are nested too deeply";
    default:
        return "an element that starts here is misspelt or not closed";
    }
}

Status check_root(const XMLElement* root) {
    if (!root || std::string_view(root->Name()) != "game")
        return Error{.message = "This is not a game profile: its outermost element must be <game>.",
                     .line = root ? line_of(*root) : 0};
    const char* written = root->Attribute("version");
    const std::optional<int> version = written ? parse_number<int>(trim(written)) : format_version;
    if (!version || *version < 1)
        return error_on(
            *root, fmt::format("The version of a profile is a whole number from 1, not \"{}\".", written));
    if (*version > format_version)
        return error_on(
            *root,
            fmt::format("The profile is of version {}, from a newer Brushwork. This one reads version {}.",
                        *version, format_version));
    return {};
}

Status read_items(Profile& profile, Log& log) {
    if (std::error_code cause; std::filesystem::file_size(profile.file, cause) > max_profile_size && !cause)
        return Error{fmt::format("The profile is larger than the limit of {} MiB.", max_profile_size >> 20)};
    BW_TRY(text, read_file(profile.file));
    if (is_utf16(text))
        return Error{"The profile is saved as UTF-16. Save it as UTF-8."};
    tinyxml2::XMLDocument document;
    if (document.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS)
        return Error{.message =
                         fmt::format("The profile is not valid XML: {}.", syntax_problem(document.ErrorID())),
                     .line = static_cast<std::uint32_t>(document.ErrorLineNum())};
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
