// Compiling, playing and releasing the open map, and following a leak.
#include "build/package.hpp"
#include "commands/builds.hpp"
#include "commands/declare.hpp"
#include "commands/go_to.hpp"

namespace bw {
namespace {

struct StartArgs {
    std::optional<std::string> preset;
    std::optional<bool> play, at_camera;
    bool reuse = false;
};

struct FindingArgs {
    int number = 1;
};

struct PackageArgs {
    std::string path;
};

Status start(Workspace& workspace, const StartArgs& args) {
    Builds& builds = workspace.builds();
    if (args.preset) {
        BW_TRY(choice, find_build_choice(workspace.game(), builds.profile(), *args.preset));
        builds.preset = choice.full_name();
    }
    builds.play_after = args.play.value_or(builds.play_after);
    builds.start_at_camera = args.at_camera.value_or(builds.start_at_camera);
    return builds.start(args.reuse);
}

Status repeat(Workspace& workspace) {
    return workspace.builds().start();
}

Status cancel(Workspace& workspace) {
    workspace.builds().cancel();
    return {};
}

Status play(Workspace& workspace) {
    return workspace.builds().play();
}

template <bool Builds::* Switch>
Status toggle(Workspace& workspace) {
    workspace.builds().*Switch = !(workspace.builds().*Switch);
    return {};
}

Status show_finding(Workspace& workspace, const FindingArgs& args) {
    Builds& builds = workspace.builds();
    if (!builds.is_of_open_map())
        return Error{"This map has not been built since it was opened."};
    const std::vector<BuildFinding> findings = builds.latest()->report().findings;
    if (static_cast<std::size_t>(args.number) > findings.size())
        return Error{"The build has no finding with that number."};
    const BuildFinding& finding = findings[static_cast<std::size_t>(args.number) - 1];
    builds.mark(finding.points);
    const bool exists = workspace.document().find(finding.object) != nullptr;
    if (exists)
        BW_CHECK(go_to(workspace, {finding.object}));
    else if (finding.object != no_object)
        workspace.log().note({"That object has been deleted since the build. The views show where it was."});
    if (!finding.place.empty() && (!exists || !finding.points.empty())) {
        for (View& view : workspace.views)
            view.frame(finding.place.expanded(32));
    }
    return {};
}

Status package(Workspace& workspace, const PackageArgs& args) {
    const std::vector<PackageFile> files =
        plan_package(workspace.game(), workspace.document(), workspace.location(), {}, workspace.log());
    return write_package(workspace.game(), files, to_path(args.path), workspace.log());
}

/// Near enough to each other that no wall is passed unseen, however the compiler spaced its points.
std::vector<Vec3> leak_stops(const Leak& leak) {
    constexpr double stride = 64;
    std::vector<Vec3> stops{leak.trail.front()};
    for (std::size_t index = 1; index < leak.trail.size(); ++index) {
        const Vec3 &from = leak.trail[index - 1], &to = leak.trail[index];
        const int pieces = std::clamp(static_cast<int>(distance(from, to) / stride), 1, 16);
        for (int piece = 1; piece <= pieces; ++piece) {
            const Vec3 point = mix(from, to, static_cast<double>(piece) / pieces);
            if (distance(point, stops.back()) >= stride / 4 ||
                (piece == pieces && index + 1 == leak.trail.size()))
                stops.push_back(point);
        }
    }
    return stops;
}

Status stand_at(Workspace& workspace, const std::vector<Vec3>& stops, std::size_t stop) {
    workspace.builds().leak_stop = stop;
    const std::size_t from = std::min(stop, stops.size() - 2);
    const Vec3 ahead = stops[from + 1] - stops[from];
    for (View& view : workspace.views)
        view.position = stops[stop];
    View& camera = workspace.camera();
    camera.position.z += 4; // From on it, the trail would be a dot.
    camera.yaw = glm::degrees(std::atan2(ahead.y, ahead.x));
    camera.pitch = std::clamp(glm::degrees(std::atan2(-ahead.z, length(Vec2(ahead)))), -89.0, 89.0);
    return {};
}

template <bool Outward>
Status step_along_leak(Workspace& workspace) {
    const std::vector<Vec3> stops = leak_stops(*workspace.builds().leak());
    const std::size_t last = stops.size() - 1;
    const std::optional<std::size_t> now = workspace.builds().leak_stop;
    if (!now)
        return stand_at(workspace, stops, Outward ? 0 : last);
    return stand_at(workspace, stops,
                    std::min(Outward ? *now + 1 : std::max<std::size_t>(*now, 1) - 1, last));
}

Status go_to_gap(Workspace& workspace) {
    const Leak& leak = *workspace.builds().leak();
    const std::vector<Vec3> stops = leak_stops(leak);
    const auto nearest = std::min_element(stops.begin(), stops.end(), [&](const Vec3& a, const Vec3& b) {
        return distance(a, *leak.gap) < distance(b, *leak.gap);
    });
    // From a step before it, the gap is in sight.
    return stand_at(workspace, stops,
                    static_cast<std::size_t>(std::max<std::ptrdiff_t>(nearest - stops.begin() - 1, 0)));
}

Status hide_leak(Workspace& workspace) {
    workspace.builds().show_leak(std::nullopt);
    return {};
}

bool is_idle(const Workspace& workspace) {
    return !workspace.builds().running();
}

bool has_trail(const Workspace& workspace) {
    return workspace.builds().leak() && workspace.builds().leak()->trail.size() > 1;
}

void add_leak_commands(CommandTable& table) {
    table.add<step_along_leak<true>>({.id = "leak.next",
                                      .title = "Next Leak Spot",
                                      .help = "Move the camera along the leak's trail, towards the void.",
                                      .menu = "Build",
                                      .section = 2,
                                      .keys = "F8 Ctrl+Shift+K",
                                      .trenchbroom_keys = "F8",
                                      .enabled = has_trail});
    table.add<step_along_leak<false>>({.id = "leak.previous",
                                       .title = "Previous Leak Spot",
                                       .help = "Move the camera along the leak's trail, towards the entity.",
                                       .menu = "Build",
                                       .section = 2,
                                       .keys = "Shift+F8 Ctrl+Shift+L",
                                       .trenchbroom_keys = "Shift+F8",
                                       .enabled = has_trail});
    table.add<go_to_gap>({.id = "leak.gap",
                          .title = "Go to the Gap",
                          .help = "Look at the place where the leak's trail leaves the map.",
                          .menu = "Build",
                          .section = 2,
                          .keys = "Ctrl+F8",
                          .enabled = [](const Workspace& workspace) {
                              return has_trail(workspace) && workspace.builds().leak()->gap;
                          }});
    table.add<hide_leak>(
        {.id = "leak.hide",
         .title = "Hide the Leak",
         .help = "Stop drawing the leak's trail.",
         .menu = "Build",
         .section = 2,
         .enabled = [](const Workspace& workspace) { return workspace.builds().leak() != nullptr; }});
}

} // namespace

void add_build_commands(CommandTable& table) {
    table.add<repeat>({.id = "build.repeat",
                       .title = "Build",
                       .help = "Repeat the last build, or use the profile's first preset.",
                       .menu = "Build",
                       .icon = "build",
                       .keys = "F5",
                       .enabled = is_idle});
    table.add<start>({.id = "build.start",
                      .title = "Build With...",
                      .help = "Compile the map as it is now. What is not given stays as it was.",
                      .menu = "Build",
                      .keys = "Ctrl+F5",
                      .enabled = is_idle},
                     option(&StartArgs::preset, "preset", "A name, or MODULE/NAME"),
                     option(&StartArgs::play, "play", "Run the game afterwards"),
                     option(&StartArgs::at_camera, "at_camera", "Start the player at the camera"),
                     option(&StartArgs::reuse, "reuse", "Skip stages whose inputs have not changed"));
    table.add<cancel>({.id = "build.cancel",
                       .title = "Cancel Build",
                       .help = "End the build, and every program that it started.",
                       .menu = "Build",
                       .keys = "Shift+F5",
                       .enabled = std::not_fn(is_idle)});
    table.add<play>({.id = "build.play",
                     .title = "Run the Game",
                     .help = "Start the profile's executable on the last build.",
                     .menu = "Build",
                     .section = 1,
                     .keys = "F6",
                     .enabled = [](const Workspace& workspace) { return workspace.builds().playable(); }});
    table.add<toggle<&Builds::play_after>>(
        {.id = "build.play_after",
         .title = "Run After Building",
         .help = "Start the game whenever a build succeeds.",
         .menu = "Build",
         .section = 1,
         .checked = [](const Workspace& workspace) { return workspace.builds().play_after; }});
    table.add<toggle<&Builds::start_at_camera>>(
        {.id = "build.at_camera",
         .title = "Start at the Camera",
         .help = "Build with the player at the camera, leaving the map as it is.",
         .menu = "Build",
         .section = 1,
         .checked = [](const Workspace& workspace) { return workspace.builds().start_at_camera; }});
    table.add<show_finding>({.id = "build.show",
                             .title = "Show Finding...",
                             .help = "Select and show what one of the last build's findings is about."},
                            required(&FindingArgs::number, "number", "From 1").within(1, 1e9));
    add_leak_commands(table);
    table.add<package>({.id = "build.package",
                        .title = "Package...",
                        .help = "Put the compiled map and the files that it needs into an archive.",
                        .menu = "Build",
                        .section = 3},
                       required(&PackageArgs::path, "path", "Its extension chooses the format")
                           .as(ParameterType::file_to_write));
}

} // namespace bw
