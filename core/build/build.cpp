#include "build/build.hpp"

#include "build/dependencies.hpp"
#include "build/journal.hpp"
#include "build/module_job.hpp"
#include "build/subjects.hpp"
#include "build/variables.hpp"
#include "build/workshop.hpp"
#include "scene/scene.hpp"

#include <fmt/core.h>

#include <thread>

namespace bw {
namespace {

namespace fs = std::filesystem;

bool stays_inside(const Path& relative) {
    const Path plain = relative.lexically_normal();
    return !plain.has_root_path() && (plain.empty() || *plain.begin() != "..");
}

std::vector<Vec3> points_of(const BuildEntry& entry) {
    std::vector<Vec3> points;
    for (std::size_t index = 0; index + 2 < entry.points.size(); index += 3) {
        const Vec3 point(entry.points[index], entry.points[index + 1], entry.points[index + 2]);
        if (length(point) < 16 * world_limit)
            points.push_back(point);
    }
    return points;
}

} // namespace

class Build::Run {
public:
    Run(std::shared_ptr<const Game> game, BuildRequest build_request, BuildListener listener)
        : request(std::move(build_request)), journal(std::move(listener)), game_(std::move(game)),
          thread_([this] { run(); }) {}

    ~Run() {
        cancelled = true;
        thread_.join();
    }

    const BuildRequest request;
    Journal journal;
    std::atomic<bool> cancelled = false;

private:
    void run() {
        Status outcome = checked([&](bw_error* error) { return guarded(error, [&] { return compile(); }); });
        BuildReport ending{.state = BuildState::failed};
        if (leak_)
            ending.leak = explain_leak(exported_, points_of(*leak_), subject_of(*leak_));
        if (const std::optional<std::string> said = journal.first_error())
            outcome = Error{*said}; // A tool's own words tell more than its exit status.
        if (ending.leak)
            outcome = Error{ending.leak->text};
        if (cancelled)
            outcome = Error{"The build was cancelled."};
        if (outcome && std::all_of(outputs_.begin(), outputs_.end(), std::mem_fn(&BuildOutput::aid)))
            outcome = Error{"The build made no compiled map."};
        if (workshop_ && !cancelled) {
            if (const Status published = publish(static_cast<bool>(outcome), ending); outcome)
                outcome = published;
        }
        conclude(outcome, std::move(ending));
    }

    void conclude(const Status& outcome, BuildReport ending) {
        if (outcome) {
            ending.state = BuildState::succeeded;
            ending.summary = fmt::format("Built {}.", to_utf8(ending.outputs.front()));
        } else {
            ending.state = cancelled && ending.aids.empty() ? BuildState::cancelled
                           : ending.leak                    ? BuildState::leaked
                                                            : BuildState::failed;
            ending.summary = describe(outcome.error());
        }
        if (ending.state == BuildState::leaked) {
            add_finding({Severity::error, ending.summary, ending.leak->entity});
            ending.leak->entity = in_the_map(ending.leak->entity);
        } else if (ending.state == BuildState::failed && journal.first_error() != ending.summary) {
            add_finding({Severity::error, ending.summary});
        }
        // A finished build is kept for its report, which needs none of these.
        subjects_.reset();
        read_back_.reset();
        exported_ = {};
        workshop_.reset();
        journal.finish(std::move(ending));
    }

    Status compile() {
        BW_CHECK(prepare_folders());
        journal.start_stage("Export", false);
        BW_CHECK(export_snapshot());
        if (request.choice.has(BW_BUILD_REPEATABLE)) {
            if (auto unchanged =
                    workshop_->unchanged_outputs(to_path(files_.output_folder), whole_fingerprint())) {
                outputs_ = std::move(*unchanged);
                in_place_ = true;
                journal.start_stage(request.choice.preset.name, true);
                return {};
            }
        }
        const BuildEvents events = [this](const BuildEvent& event) { take(event); };
        if (request.choice.has(BW_BUILD_ISOLATED))
            return call_in_worker(*game_, request.choice, files_, events, cancelled);
        return call_build_module(*game_, request.choice, read_back(), files_, events, cancelled);
    }

    Status prepare_folders() {
        BW_TRY(folder, request.output_folder.empty()
                           ? default_output_folder(game_->profile(), request.location)
                           : fs::absolute(request.output_folder).lexically_normal());
        files_.name = output_name(request.location, request.test);
        BW_TRY(workshop, Workshop::open(fmt::format("{}\n{}\n{}", to_utf8(game_->profile().file),
                                                    request.location.path, files_.name)));
        files_.source_file = request.location.path;
        files_.scratch_folder = to_utf8(workshop.scratch_folder());
        files_.cache_folder = to_utf8(workshop.cache_folder());
        files_.output_folder = to_utf8(folder);
        journal.begin(files_.name, folder, workshop.log_file());
        workshop_ = std::move(workshop);
        return {};
    }

    Status export_snapshot() {
        exported_ = without_omitted_layers(request.document);
        if (request.test.alters_the_map()) {
            BW_TRY(arranged, arrange_for_test(*game_, exported_, request.test));
            exported_ = arranged;
        }
        BW_TRY(converted,
               in_dialect_of(request.choice, *game_, exported_, [&](ObjectId id, const std::string& what) {
                   add_finding({Severity::warning, what, id});
               }));
        exported_ = converted;

        const Path folder = to_path(request.choice.settings.get("snapshot-folder", "maps"));
        if (!stays_inside(folder))
            return Error{"The setting \"snapshot-folder\" may not lead out of the scratch folder."};
        BW_TRY(format, find_map_format(*game_, exported_.format()));
        const Path file = (workshop_->scratch_folder() / folder /
                           to_path(fmt::format("{}.{}", files_.name, format.extensions().at(0))))
                              .lexically_normal();
        files_.map_file = to_utf8(file);
        fs::create_directories(file.parent_path());
        BW_TRY(bytes, map_bytes(*game_, exported_, unheard_));
        if (request.reuse) {
            const ModuleRow& row = request.choice.module->row;
            files_.fingerprint = fmt::format("{:x}-{:x}-{:x}-{:x}", std::hash<std::string>{}(bytes),
                                             fingerprint_of_assets(*game_, exported_), row.stamp.size,
                                             static_cast<std::uint64_t>(row.stamp.modified));
        }
        return replace_file(file, bytes, {.sync = false});
    }

    /// Of all that a repeatable module's outputs follow from.
    std::string whole_fingerprint() const {
        if (files_.fingerprint.empty())
            return {};
        std::vector<std::string> parts{files_.fingerprint, request.choice.full_name()};
        for (const auto& [name, value] : request.choice.settings.values)
            parts.insert(parts.end(), {name, value});
        return join_words(parts);
    }

    Status publish(bool succeeded, BuildReport& ending) {
        const Path folder = to_path(files_.output_folder);
        std::erase_if(outputs_, [&](const BuildOutput& output) { return !succeeded && !output.aid; });
        if (!in_place_)
            BW_CHECK(workshop_->publish(outputs_, to_path(files_.map_file).parent_path(), folder,
                                        to_path(files_.source_file),
                                        succeeded ? std::optional(whole_fingerprint()) : std::nullopt));
        for (const BuildOutput& output : outputs_)
            (output.aid ? ending.aids : ending.outputs).push_back(folder / to_path(output.name));
        return {};
    }

    void take(const BuildEvent& event) {
        using Type = BuildEvent::Type;
        const BuildEntry& entry = event.entry;
        switch (event.type) {
        case Type::stage:
        case Type::skipped_stage:
            return journal.start_stage(entry.text, event.type == Type::skipped_stage);
        case Type::progress:
            return journal.progress(event.fraction);
        case Type::log:
            return journal.log(entry.text);
        case Type::entry:
            return add_finding({static_cast<Severity>(std::min<std::uint32_t>(entry.severity, BW_ERROR)),
                                entry.text, subject_of(entry), points_of(entry)});
        case Type::leak:
            return take_leak(entry);
        case Type::output:
        case Type::aid:
            if (!stays_inside(to_path(entry.text)))
                return add_finding(
                    {Severity::error,
                     fmt::format("The output {} lies outside the build's folder.", entry.text)});
            // Aids come last.
            outputs_.insert(event.type == Type::aid ? outputs_.end()
                                                    : std::partition_point(outputs_.begin(), outputs_.end(),
                                                                           std::not_fn(&BuildOutput::aid)),
                            {entry.text, event.type == Type::aid});
            return;
        }
    }

    void take_leak(const BuildEntry& entry) {
        BuildEntry merged = leak_.value_or(entry);
        const std::vector<double> points = merged.points.empty() ? entry.points : merged.points;
        if (merged.subject == BW_SUBJECT_NONE)
            merged = entry;
        merged.points = points;
        leak_ = std::move(merged);
    }

    /// Walls and player starts that were added for a test are not the mapper's.
    ObjectId in_the_map(ObjectId id) const { return request.document.find(id) ? id : no_object; }

    void add_finding(BuildFinding finding) {
        finding.object = in_the_map(finding.object);
        for (const Vec3& point : finding.points)
            finding.place.add(point);
        if (const Object* object = request.document.find(finding.object);
            object && finding.place.empty() && request.document.is_body(finding.object, *object))
            finding.place = body_bounds(*object, *game_->entity_classes());
        journal.add(std::move(finding));
    }

    const Document& read_back() {
        if (!read_back_) {
            const Result<Document> read = read_map(*game_, MapLocation{files_.map_file, true}, unheard_);
            read_back_ = read ? *read : Document{};
        }
        return *read_back_;
    }

    ObjectId subject_of(const BuildEntry& entry) {
        if (entry.subject == BW_SUBJECT_NONE)
            return no_object;
        if (!subjects_)
            subjects_.emplace(exported_, read_back());
        return subjects_->find(entry);
    }

    std::shared_ptr<const Game> game_;
    Log unheard_{[](const Diagnostic&) {}}; // The mapper was told of the map's faults when it was opened.
    std::optional<Workshop> workshop_;
    JobFiles files_;
    Document exported_;
    std::optional<Document> read_back_;
    std::optional<Subjects> subjects_;
    std::optional<BuildEntry> leak_;
    std::vector<BuildOutput> outputs_;
    bool in_place_ = false;
    std::thread thread_; // Last, as it uses all the others.
};

Build::Build(std::shared_ptr<const Game> game, BuildRequest request, BuildListener listener)
    : run_(std::make_unique<Run>(std::move(game), std::move(request), std::move(listener))) {}

Build::~Build() = default;

const BuildRequest& Build::request() const {
    return run_->request;
}

bool Build::running() const {
    return !wait_for({});
}

BuildReport Build::report() const {
    return run_->journal.report();
}

std::vector<std::string> Build::log_lines(std::size_t& next) const {
    return run_->journal.log_lines(next);
}

void Build::cancel() {
    run_->cancelled = true;
}

bool Build::wait_for(std::chrono::milliseconds time) const {
    return run_->journal.wait_for(time);
}

const char* state_name(BuildState state) {
    constexpr const char* names[] = {"running", "succeeded", "failed", "leaked", "cancelled"};
    return names[static_cast<int>(state)];
}

std::string output_name(const MapLocation& location, const TestSetup& test) {
    return (location.path.empty() ? "unnamed" : to_utf8(to_path(location.path).stem())) +
           (test.alters_the_map() ? "_test" : "");
}

Result<Path> default_output_folder(const Profile& profile, const MapLocation& location) {
    if (location.on_disk)
        return to_path(location.path).parent_path();
    if (const std::optional<Path> folder = play_folder(profile))
        return *folder;
    return Error{"The map is not a file of its own, and the profile names no game folder to build it into."};
}

} // namespace bw
