// bench LARGE.map SCRATCH_FOLDER: the rows of scripts/bench that are timed from inside the process.
#include "base/system.hpp"
#include "editor/editor.hpp"
#include "io/convert.hpp"
#include "render/offscreen.hpp"
#include "timing.hpp"

#include <fmt/core.h>

#include <random>

using namespace bw;
using namespace bw::bench;

namespace {

/// An editor whose four views are drawn off screen, each a quarter of 1920x1080.
struct DrawnEditor : Editor {
    DrawnEditor(const std::shared_ptr<Game>& game, Log& log, const std::string& map)
        : Editor(game, log), renderer(game, [] {}) {
        must(run("file.open", {{"path", map}}));
        draw_all();
        renderer.wait_for_assets();
        draw_all();
    }

    void draw(std::size_t view) {
        must(renderer.draw(views[view], frame(view)));
        screen->read();
    }

    void draw_all() {
        for (std::size_t view = 0; view < views.size(); ++view)
            draw(view);
    }

    double timed(std::string_view line) {
        return milliseconds([&] {
            must(run(line));
            draw_all();
        });
    }

    std::unique_ptr<Offscreen> screen = must(Offscreen::create({960, 540}));
    Renderer renderer;
};

void time_frames(DrawnEditor& editor) {
    const auto turning = [&](double degrees) {
        return [&editor, degrees] {
            editor.camera().yaw += degrees;
            editor.draw(0);
        };
    };
    row("Camera frame inside the map, median of a full turn", median_of(24, turning(15)), "33 ms");
    const View inside = editor.camera();
    editor.camera().pitch = 35;
    editor.camera().yaw = 45;
    editor.camera().frame(editor.scene().bounds());
    row("Camera frame, whole map in view", median_of(15, turning(0.1)), "95 ms");
    editor.camera() = inside;
    row("2D frame while panning, whole map in view",
        median_of(15,
                  [&] {
                      editor.views[1].position.x += 64;
                      editor.draw(1);
                  }),
        "");
}

void time_bulk_edits(DrawnEditor& editor, const Path& scratch) {
    const auto save = [&] {
        must(save_map(editor.game(), editor.document(), scratch / "saved.map", editor.log(), {},
                      {.sync = false}));
    };
    std::vector<double> selecting, moving, undoing, saving;
    for (int run = 0; run < 3; ++run) {
        editor.timed("select.none");
        selecting.push_back(editor.timed("select.all"));
        moving.push_back(editor.timed("selection.move by=16,8,0"));
        saving.push_back(milliseconds(save));
        undoing.push_back(editor.timed("edit.undo"));
    }
    row("Select all, with redraw", median(selecting), "500 ms");
    row("Move everything, with redraw", median(moving), "1000 ms");
    row("Undo that, with redraw", median(undoing), "1000 ms");
    row("Save after moving everything", median(saving), "500 ms");
    must(editor.run("select.objects ids=100"));
    must(editor.run("selection.move by=16,0,0"));
    row("Save after one edit", median_of(3, save), "250 ms");
}

/// A pick from inside the map, and a one-brush move with its undo, before any drawing.
std::pair<double, double> time_small_edits(Editor& editor) {
    std::mt19937 random(1);
    std::vector<double> picks, edits;
    const View& camera = editor.camera();
    while (edits.size() < 500) {
        const Ray ray = camera.ray(Vec2(random() % 960, random() % 540));
        std::optional<Hit> hit;
        picks.push_back(milliseconds([&] { hit = editor.scene().pick(ray); }));
        if (!hit)
            continue;
        must(editor.run("select.objects", {{"ids", std::vector{hit->id}}}));
        edits.push_back(milliseconds([&] {
            for (const char* line : {"selection.move by=16,0,0", "edit.undo"}) {
                must(editor.run(line));
                editor.scene();
            }
        }));
    }
    return {median(picks), median(edits)};
}

void time_dialects(const Game& game, const Document& document) {
    Log quiet([](const Diagnostic&) {});
    double reference = 0;
    std::vector<MapFormat> formats = map_formats(game);
    std::stable_partition(formats.begin(), formats.end(),
                          [](const MapFormat& format) { return format.name() == "quake3"; });
    for (const MapFormat& format : formats) {
        if (!format.writable())
            continue;
        Edit edit({document});
        convert_map(edit, game, format);
        const std::string bytes =
            must(map_bytes(game, std::move(edit).finish().document, quiet, {.rewrite = true}));
        const double time = median_of(7, [&] { must(read_map(game, bytes, "", quiet)); });
        reference = reference == 0 ? time : reference;
        row(fmt::format("Read `ons-reborn` as `{}` ({:.2f}x `quake3`)", format.name(), time / reference),
            time, format.has(BW_MAP_TEXT) ? "1.5x" : "");
    }
}

void run_all(const std::string& large_map, const Path& scratch) {
    Log log([](const Diagnostic&) {});
    const Installation installation = find_installation();
    const std::shared_ptr<Game> game = must(Game::load(
        scan_modules(installation), must(find_profile("nexuiz", installation.config_folders, log)), log));
    std::pair<double, double> large;
    {
        DrawnEditor editor(game, log, large_map);
        time_frames(editor);
        large = time_small_edits(editor);
        time_bulk_edits(editor, scratch);
    }
    Editor editor(game, log);
    must(editor.run("file.open path=maps/dieselpower.map"));
    const auto [pick, edit] = time_small_edits(editor);
    row(fmt::format("Pick ({:.1f}x `dieselpower` alone)", large.first / pick), large.first, "5 ms, 2x");
    row(fmt::format("One-brush move and undo ({:.1f}x `dieselpower` alone)", large.second / edit),
        large.second, "5 ms, 2x");

    DrawnEditor ons(game, log, "maps/ons-reborn.map");
    time_dialects(*game, ons.document());
    ons.timed("select.all");
    row("Move all of `ons-reborn`, with redraw", median_of(3, [&] { ons.timed("selection.move by=16,8,0"); }),
        "200 ms");
}

} // namespace

int main(int argc, char** argv) {
    prepare_process();
    try {
        if (argc != 3)
            throw std::runtime_error("Usage: bench LARGE.map SCRATCH_FOLDER");
        run_all(argv[1], argv[2]);
    } catch (const std::exception& exception) {
        fmt::print(stderr, "{}\n", exception.what());
        return 1;
    }
}
