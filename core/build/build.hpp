// One build of one map, on a thread of its own.
#pragma once
#include "build/snapshot.hpp"
#include "io/map_file.hpp"
#include "scene/leak.hpp"

namespace bw {

struct BuildRequest {
    Document document;
    MapLocation location;
    BuildChoice choice;
    Path output_folder; // Empty for the map's own folder, or the game's if it has none.
    TestSetup test;
    bool reuse = false; // Skip stages whose inputs have not changed.
};

enum class BuildState { running, succeeded, failed, leaked, cancelled };

/// "leaked"
const char* state_name(BuildState state);

struct BuildStage {
    std::string name;
    bool skipped = false;
    double fraction = 0;
    double seconds = 0;
};

/// Something that a compiler said, and what it is about.
struct BuildFinding {
    Severity severity = Severity::warning;
    std::string text;
    ObjectId object = no_object; // In the request's document, and so in every later state of that map.
    std::vector<Vec3> points;    // One point, or a winding.
    Bounds place;                // Of the object or the points, at the time of the build.
};

struct BuildReport {
    BuildState state = BuildState::running;
    std::string summary; // A sentence, once it has ended.
    std::string name;    // Of the outputs, and so of the map in the game.
    std::vector<BuildStage> stages;
    std::vector<BuildFinding> findings;
    std::optional<Leak> leak;
    Path output_folder;
    std::vector<Path> outputs; // What the game needs, the compiled map first. Empty unless it succeeded.
    std::vector<Path> aids;
    Path log_file;
    double seconds = 0;
};

/// Follows a build as it goes. Called on any thread, one call at a time. Each may be empty.
struct BuildListener {
    std::function<void(const BuildStage&)> stage_started;
    std::function<void(std::string_view)> logged;
    std::function<void(const BuildFinding&)> found;
};

/// [any thread] Destruction cancels it and waits.
class Build {
public:
    Build(std::shared_ptr<const Game> game, BuildRequest request, BuildListener listener = {});
    ~Build();

    const BuildRequest& request() const;
    bool running() const;
    BuildReport report() const;
    /// The log's lines from number `next` on, which is then moved past them. Only the latest are remembered.
    std::vector<std::string> log_lines(std::size_t& next) const;

    void cancel();
    /// Returns whether it has ended.
    bool wait_for(std::chrono::milliseconds time) const;

private:
    class Run;
    std::unique_ptr<Run> run_;
};

inline constexpr std::size_t remembered_log_lines = 50'000;

/// Of a map's outputs. A build for testing has a name of its own, so that it is never taken for a release.
std::string output_name(const MapLocation& location, const TestSetup& test = {});

/// Beside the map if that is a file of its own, and else where the game looks for maps.
Result<Path> default_output_folder(const Profile& profile, const MapLocation& location);

} // namespace bw
