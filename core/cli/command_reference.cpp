#include "cli/command_reference.hpp"

#include "editor/editor.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw::cli {
namespace {

namespace json = boost::json;

json::value to_json(const Parameter& parameter) {
    json::object fields{{"name", parameter.name},
                        {"type", type_name(parameter.type)},
                        {"help", parameter.help},
                        {"required", parameter.required}};
    if (parameter.fallback)
        fields["default"] = value_text(*parameter.fallback);
    if (!parameter.choices.empty())
        fields["choices"] = json_texts(parameter.choices);
    return fields;
}

/// "by=vector" or "[axis=x/y/z]"
std::string synopsis(const Parameter& parameter) {
    std::string kinds;
    for (const std::string& choice : parameter.choices)
        kinds += (kinds.empty() ? "" : "/") + choice;
    const std::string text = parameter.name + "=" + (kinds.empty() ? type_name(parameter.type) : kinds);
    return parameter.required ? text : "[" + text + "]";
}

std::string keys_cell(std::string_view keys) {
    std::string cell;
    for (const std::string_view key : split(keys))
        cell += fmt::format("{}`{}`", cell.empty() ? "" : " ", key);
    return cell;
}

std::string markdown_page(const CommandTable& table) {
    std::map<std::string, std::string> rows_by_prefix;
    for (const Command& command : table.all()) {
        const CommandInfo& info = command.info;
        std::string text = info.help;
        for (const Parameter& parameter : command.parameters) {
            const std::string fallback = parameter.fallback ? value_text(*parameter.fallback) : "";
            text += fmt::format("<br>`{}` {}{}.", synopsis(parameter), parameter.help,
                                fallback.empty() ? "" : " (default `" + fallback + "`)");
        }
        rows_by_prefix[info.id.substr(0, info.id.find('.'))] +=
            fmt::format("| `{}` | {} | {} | {} | {} |\n", info.id, command.step_title(), keys_cell(info.keys),
                        keys_cell(info.trenchbroom_keys.value_or(info.keys)), text);
    }
    std::string page =
        "# Commands and shortcuts\n\n"
        "Written by `brushwork-cli commands --markdown`. Type a command with its `key=value` parameters "
        "into the palette,\nor give it to `brushwork-cli run -c`. Parameters in brackets may be left out. "
        "The commands that only the\nwindow has are in [The window](window.md).\n";
    for (const auto& [prefix, rows] : rows_by_prefix)
        page += fmt::format(
            "\n## {}\n\n| Command | Title | Radiant | TrenchBroom | Does |\n|---|---|---|---|---|\n{}",
            prefix, rows);
    return page;
}

} // namespace

Status annotate_commands(Console& console) {
    BW_TRY(game, console.game());
    console.print(lua_annotations(Editor(game, console.log()).commands()));
    return {};
}

Status list_commands(Console& console, bool markdown) {
    BW_TRY(game, console.game());
    const Editor editor(game, console.log());
    json::array list;
    std::vector<std::vector<std::string>> rows;
    for (const Command& command : editor.commands().all()) {
        json::array parameters;
        std::string usage;
        for (const Parameter& parameter : command.parameters) {
            parameters.push_back(to_json(parameter));
            usage += synopsis(parameter) + " ";
        }
        list.push_back({{"id", command.info.id},
                        {"title", command.info.title},
                        {"help", command.info.help},
                        {"parameters", parameters}});
        rows.push_back({command.info.id, command.info.help});
        if (!usage.empty())
            rows.push_back({"", "  " + usage});
    }
    console.print(list, markdown ? markdown_page(editor.commands()) : table_text(rows));
    return {};
}

} // namespace bw::cli
