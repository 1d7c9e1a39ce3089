#include "commands/builds.hpp"

#include "build/launch.hpp"
#include "build/trust.hpp"
#include "commands/workspace.hpp"
#include "scene/start_view.hpp"

namespace bw {

const Profile& Builds::profile() const {
    return edited_profile_ ? *edited_profile_ : workspace_.game().profile();
}

Status Builds::get_approval(const std::string& commands) const {
    if (!needs_approval(profile(), commands))
        return {};
    if (!ask_approval) {
        workspace_.log().note({"The profile has these commands:\n" + commands});
        return {};
    }
    if (!ask_approval(commands))
        return Error{"The profile's commands were not approved, so nothing was run."};
    return approve(profile(), commands);
}

TestSetup Builds::test_setup() const {
    const View& camera = workspace_.camera();
    // A game will not start a map that has nowhere to put the player.
    const bool needs_start =
        play_after && !workspace_.options.region && !first_player_start(workspace_.document(), profile());
    return {workspace_.options.region, Viewpoint{camera.position, camera.yaw}, start_at_camera, needs_start};
}

void Builds::tell(BuildState state) const {
    const MapLocation location = build_->request().location; // A listener may start the next build.
    for (const auto& listener : listeners)
        listener(state, location);
}

Status Builds::start(bool reuse) {
    if (running())
        return Error{"A build is running. Wait for it, or cancel it."};
    BW_TRY(choice, find_build_choice(workspace_.game(), profile(), preset));
    BW_CHECK(get_approval(commands_text(choice)));
    if (play_after)
        BW_CHECK(get_approval(launch_text(profile())));
    report_.reset();
    mark_.clear();
    build_ = std::make_unique<Build>(
        workspace_.shared_game(),
        BuildRequest{workspace_.document(), workspace_.location(), choice, {}, test_setup(), reuse});
    ++count_;
    of_open_map_ = true;
    tell(BuildState::running);
    if (ask_approval)
        return {};
    while (!build_->wait_for(std::chrono::hours(1))) {
    }
    return follow();
}

void Builds::cancel() {
    if (build_)
        build_->cancel();
}

Status Builds::follow() {
    if (!running() || build_->running())
        return {};
    const BuildReport report = report_.emplace(build_->report());
    // A build that failed early tells nothing of the last one's leak.
    if (of_open_map_ && (report.leak || report.state == BuildState::succeeded))
        show_leak(report.leak);
    tell(report.state);
    if (report.state != BuildState::succeeded && report.state != BuildState::cancelled)
        return Error{report.summary};
    workspace_.log().note({report.summary});
    return playable() && play_after ? play() : Status{};
}

Status Builds::play() const {
    if (!playable())
        return Error{"Build the map first."};
    BW_CHECK(get_approval(launch_text(profile())));
    return launch_game(profile(), *report_);
}

void Builds::forget_map() {
    of_open_map_ = false;
    mark_.clear();
    show_leak(std::nullopt);
}

void Builds::show_leak(std::optional<Leak> leak) {
    leak_ = std::move(leak);
    leak_stop.reset();
}

void Builds::draw(Overlay& overlay) const {
    constexpr Color marked{255, 150, 40, 255};
    if (leak_)
        draw_leak(*leak_, overlay);
    if (mark_.size() > 1)
        overlay.add_outline(mark_, marked, 3);
    for (const Vec3& point : mark_)
        overlay.handles.push_back({point, marked});
}

} // namespace bw
