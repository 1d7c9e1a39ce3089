// A workspace's builds: the latest one, how the next is to go, and the leak that is shown.
#pragma once
#include "build/build.hpp"

namespace bw {

class Workspace;

/// [one thread]
class Builds {
public:
    explicit Builds(Workspace& workspace) : workspace_(workspace) {}

    /// The game's, until presets are edited.
    const Profile& profile() const;
    void use_presets_of(Profile saved) { edited_profile_ = std::move(saved); }

    /// Builds the map as it is now, with `preset`. Without a window it waits, and fails if the build does.
    Status start(bool reuse = false);
    void cancel();
    bool running() const { return build_ && !report_; }
    /// Acts on the end of the build, once: reports it, shows its leak, starts the game. Fails if either did.
    Status follow();
    /// Runs the game on the latest build.
    Status play() const;
    bool playable() const { return report_ && report_->state == BuildState::succeeded; }

    /// Null before the first.
    const Build* latest() const { return build_.get(); }
    /// How many have been started.
    std::size_t count() const { return count_; }
    /// Whether the latest build's ids are those of the open map.
    bool is_of_open_map() const { return build_ && of_open_map_; }
    void forget_map();

    /// Null for none.
    const Leak* leak() const { return leak_ ? &*leak_ : nullptr; }
    void show_leak(std::optional<Leak> leak);
    /// Outlines what a finding points at. Empty for nothing.
    void mark(std::vector<Vec3> points) { mark_ = std::move(points); }
    void draw(Overlay& overlay) const;

    std::string preset; // Empty for the profile's first.
    bool play_after = false;
    bool start_at_camera = false;
    std::optional<std::size_t> leak_stop; // Where on the trail the camera was last put.

    /// The window's. With it, builds go on in the background, and whoever set it must call `follow`.
    std::function<bool(const std::string& commands)> ask_approval;
    /// Hears of each start, as `running`, and of each end.
    std::vector<std::function<void(BuildState, const MapLocation&)>> listeners;

private:
    Status get_approval(const std::string& commands) const;
    TestSetup test_setup() const;
    void tell(BuildState state) const;

    Workspace& workspace_;
    std::optional<Profile> edited_profile_;
    std::unique_ptr<Build> build_;
    std::optional<BuildReport> report_; // Once `follow` has seen the end.
    std::size_t count_ = 0;
    bool of_open_map_ = false;
    std::optional<Leak> leak_;
    std::vector<Vec3> mark_;
};

} // namespace bw
