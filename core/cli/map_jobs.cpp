#include "cli/map_jobs.hpp"

#include "base/process.hpp"
#include "editor/editor.hpp"
#include "io/convert.hpp"
#include "io/map_summary.hpp"
#include "io/mesh_export.hpp"
#include "render/offscreen.hpp"
#include "scene/start_view.hpp"

#include <bw/kit/path.hpp>

#include <fmt/core.h>

namespace bw::cli {
namespace {

Result<OpenedMap> open_with_archives(Console& console, Game& game, const std::string& name) {
    BW_TRY(map, open_map(game, name, console.log()));
    mount_map_archives(game, map.document, map.location);
    return std::move(map);
}

bool names_a_mesh(const Game& game, std::string_view path) {
    for (const MeshFormat& format : mesh_formats(game)) {
        if (std::count(format.extensions.begin(), format.extensions.end(), lower(extension_of(path))) != 0)
            return true;
    }
    return false;
}

Status write_output(Console& console, const Game& game, const Document& document, const std::string& source,
                    const MapJob& job) {
    if (job.format.empty() && names_a_mesh(game, job.output)) {
        BW_CHECK(export_mesh(game, document, nullptr, to_path(job.output)));
        console.print({{"output", json_text(job.output)}}, "");
        return {};
    }
    BW_TRY(format, job.format.empty() ? format_for_saving(game, document.format(), job.output)
                                      : console.usage(find_map_format(game, job.format)));
    Edit edit({document});
    const std::vector<Loss> losses = convert_map(edit, game, format);
    BW_CHECK(report_losses(losses, document, source, job.allow_loss, console.log()));
    BW_CHECK(
        save_map(game, std::move(edit).finish().document, to_path(job.output), console.log(), {job.rewrite}));
    console.print({{"output", json_text(job.output)}, {"format", format.name()}, {"losses", losses.size()}},
                  "");
    return {};
}

} // namespace

Status print_info(Console& console, const MapJob& job) {
    BW_TRY(game, console.game());
    BW_TRY(map, open_with_archives(console, *game, job.map));
    const MapSummary summary = summarize(map.document);
    std::vector<std::string> missing;
    for (const std::string& texture : summary.textures) {
        if (game->materials().for_face(texture).missing())
            missing.push_back(texture);
    }

    boost::json::object fields{{"format", map.document.format()}};
    std::vector<std::vector<std::string>> rows{{"format", map.document.format()}};
    const std::pair<std::string, std::size_t> counts[] = {{"entities", summary.entities},
                                                          {"brushes", summary.brushes},
                                                          {"patches", summary.patches},
                                                          {"faces", summary.faces},
                                                          {"layers", summary.layers},
                                                          {"groups", summary.groups},
                                                          {"invalid_brushes", summary.invalid_brushes},
                                                          {"unreadable", summary.unreadable}};
    for (auto [name, count] : counts) {
        fields[name] = count;
        std::replace(name.begin(), name.end(), '_', ' ');
        rows.push_back({name, std::to_string(count)});
    }
    if (const Bounds& box = summary.bounds; !box.empty()) {
        fields["bounds"] = {{"min", {box.min.x, box.min.y, box.min.z}},
                            {"max", {box.max.x, box.max.y, box.max.z}}};
        rows.push_back({"bounds", fmt::format("({}) to ({})", vector_text(box.min), vector_text(box.max))});
    }
    fields["missing_textures"] = json_texts(missing);
    rows.push_back({"missing textures", fmt::format("{} of {}", missing.size(), summary.textures.size())});
    for (const std::string& texture : missing)
        rows.push_back({"", texture});
    console.print(fields, table_text(rows));
    return {};
}

Status convert(Console& console, const MapJob& job) {
    BW_TRY(game, console.game());
    BW_TRY(map, open_with_archives(console, *game, job.map));
    return write_output(console, *game, map.document, map.location.path, job);
}

Status run_commands(Console& console, const MapJob& job) {
    BW_TRY(game, console.game());
    Editor editor(game, console.log());
    for (const RunStep& step : job.steps) { // All are read before any runs.
        if (!step.script)
            BW_CHECK(console.usage(editor.commands().parse(step.text)));
    }
    if (!job.map.empty())
        BW_CHECK(editor.run("file.open", {{"path", job.map}}));

    // Ctrl+C ends the process as usual, until a script or plugin has run for long enough to ask.
    const std::atomic<bool>* interrupted = nullptr;
    editor.extensions().show_progress = [&interrupted](const std::string&, std::optional<double>) {
        interrupted = &catch_interrupts();
        return !*interrupted;
    };
    Printer print; // The log, where stdout is for JSON alone.
    if (!console.json)
        print = [&console](std::string_view text) { console.print(std::string(text) + '\n'); };
    for (const RunStep& step : job.steps) {
        if (step.script)
            BW_CHECK(run_script(editor.extensions(), to_path(step.text), job.script_arguments, print));
        else
            BW_CHECK(in_file(editor.run(step.text), editor.location().path));
        if (interrupted && *interrupted)
            return Error{"It was cancelled."};
    }
    if (!job.output.empty())
        return write_output(console, *game, editor.document(), editor.location().path, job);
    if (editor.modified())
        console.log().note({"The changes were not written anywhere. Give -o to keep them."});
    console.print({{"modified", editor.modified()}}, "");
    return {};
}

Status render(Console& console, const MapJob& job) {
    BW_TRY(game, console.game());
    BW_TRY(map, open_with_archives(console, *game, job.map));
    Scene scene(*game);
    scene.update({map.document});

    View view{job.view == "top"     ? ViewKind::top
              : job.view == "front" ? ViewKind::front
              : job.view == "side"  ? ViewKind::side
                                    : ViewKind::camera};
    view.size = {job.size[0], job.size[1]};
    show_start(view, scene, game->profile());
    if (!job.camera.empty()) {
        view.position = {job.camera[0], job.camera[1], job.camera[2]};
        view.pitch = job.camera[3];
        view.yaw = job.camera[4];
    }
    BW_TRY(
        picture,
        render_picture(game, view,
                       {.state = scene.state(), .invisible = scene.invisible(), .decorations = view.flat()}));
    BW_CHECK(write_png(picture, to_path(job.output)));
    console.print({{"output", json_text(job.output)}, {"width", job.size[0]}, {"height", job.size[1]}}, "");
    return {};
}

} // namespace bw::cli
