#include "cli/team_jobs.hpp"

#include "commands/workspace.hpp"
#include "document/compare.hpp"
#include "document/merge.hpp"
#include "io/convert.hpp"

#include <fmt/core.h>

namespace bw::cli {
namespace {

namespace json = boost::json;

/// Git names /dev/null for the side of a file that was added or removed.
Result<Document> read_version(Console& console, const Game& game, const std::string& name) {
    if (name == "/dev/null")
        return Document();
    BW_TRY(map, open_map(game, name, console.log()));
    return map.document;
}

Result<Document> in_format_of(Console& console, const Game& game, const Document& document,
                              const Document& model, const std::string& name) {
    if (document.format().empty())
        return document;
    BW_TRY(format, find_map_format(game, model.format()));
    Edit edit({document});
    BW_CHECK(report_losses(convert_map(edit, game, format), document, name, false, console.log()));
    return std::move(edit).finish().document;
}

json::value line_or_null(std::uint32_t line) {
    return line == 0 ? json::value() : json::value(line);
}

} // namespace

Status print_diff(Console& console, const std::vector<std::string>& files) {
    const bool from_git = files.size() == 7 || files.size() == 9;
    if (files.size() != 2 && !from_git)
        return console.usage<void>(Error{"diff takes two maps."});
    const std::string &old_file = files[from_git ? 1 : 0], &new_file = files[from_git ? 4 : 1];
    BW_TRY(game, console.game());
    BW_TRY(old_map, read_version(console, *game, old_file));
    BW_TRY(new_map, read_version(console, *game, new_file));
    const Version before(old_map), after(new_map);

    json::array list;
    std::string text = from_git ? "diff " + files[0] + "\n" : "";
    for (const Change& change : compare(before, after)) {
        const bool added = change.before == no_object, removed = change.after == no_object;
        const char* verb = added ? "added" : removed ? "removed" : "changed";
        const std::string name =
            removed ? object_name(old_map, change.before) : object_name(new_map, change.after);
        const std::vector<std::string> details =
            added || removed ? std::vector<std::string>{} : change_details(before, after, change);
        const std::uint32_t old_line = old_map.line_of(change.before),
                            new_line = new_map.line_of(change.after);
        if (console.json) {
            list.push_back({{"change", verb},
                            {"object", json_text(name)},
                            {"old_line", line_or_null(old_line)},
                            {"new_line", line_or_null(new_line)},
                            {"details", json_texts(details)}});
            continue;
        }
        text += describe(Error{fmt::format("{} {}\n", verb, name),
                               from_git  ? files[0]
                               : removed ? old_file
                                         : new_file,
                               removed ? old_line : new_line});
        for (const std::string& detail : details)
            text += "    " + detail + "\n";
    }
    console.print(list, text);
    return {};
}

Status merge_maps(Console& console, const std::vector<std::string>& files, const std::string& output) {
    BW_TRY(game, console.game());
    BW_TRY(base, read_version(console, *game, files.at(0)));
    BW_TRY(ours, read_version(console, *game, files.at(1)));
    BW_TRY(theirs, read_version(console, *game, files.at(2)));
    BW_TRY(like_base, in_format_of(console, *game, base, ours, files[0]));
    BW_TRY(like_theirs, in_format_of(console, *game, theirs, ours, files[2]));
    const Merged merged = merge(like_base, ours, like_theirs, theirs.format() == ours.format());

    // Git's temporary files have no extension, and a backup of one would litter the work tree.
    BW_TRY(format, find_map_format(*game, ours.format()));
    BW_CHECK(save_map(*game, merged.document, to_path(output), console.log(), {},
                      {.backup = format.has_extension_of(output)}));
    json::array list;
    for (const Conflict& conflict : merged.conflicts) {
        const bool in_ours = conflict.our_line != 0 || conflict.their_line == 0;
        console.log().error(
            {conflict.what, files[in_ours ? 1 : 2], in_ours ? conflict.our_line : conflict.their_line});
        list.push_back({{"message", json_text(conflict.what)},
                        {"our_line", line_or_null(conflict.our_line)},
                        {"their_line", line_or_null(conflict.their_line)}});
    }
    console.print({{"output", json_text(output)}, {"conflicts", list}}, "");
    return {};
}

} // namespace bw::cli
