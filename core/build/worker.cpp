// Builds in a child process. The job crosses as a file, and each event as a marked line of the child's
// output.
#include "base/process.hpp"
#include "base/system.hpp"
#include "build/json.hpp"
#include "build/module_job.hpp"
#include "io/map_file.hpp"
#include "registry/library.hpp"

#include <bw/kit/lines.hpp>

namespace bw {
namespace {

namespace json = boost::json;

constexpr char event_mark = '\x1e';
constexpr char failure_mark = '\x15';
constexpr std::size_t longest_event = 16 << 20;

constexpr std::string JobFiles::* job_texts[] = {
    &JobFiles::name,         &JobFiles::map_file,      &JobFiles::source_file, &JobFiles::scratch_folder,
    &JobFiles::cache_folder, &JobFiles::output_folder, &JobFiles::fingerprint};

struct WorkerJob {
    JobFiles files;
    std::string profile;
    std::string preset;
    ModuleTable table; // The parent's choice of libraries, which it has probed.
};

std::string job_text(const Game& game, const BuildChoice& choice, const JobFiles& files) {
    json::array texts, rows;
    for (const auto member : job_texts)
        texts.emplace_back(files.*member);
    for (const ActiveModule& module : game.modules().all) {
        const ModuleRow& row = module.row;
        rows.push_back({to_utf8(row.file), row.guid, row.interface_name, row.version, row.revision,
                        row.stamp.size, row.stamp.modified});
    }
    return serialize(json::array{texts, to_utf8(choice.profile_file), choice.full_name(), rows});
}

WorkerJob to_job(const json::value& value) {
    WorkerJob job{.profile = text_at(value, 1), .preset = text_at(value, 2)};
    for (std::size_t index = 0; index < std::size(job_texts); ++index)
        job.files.*job_texts[index] = text_at(value.at(0), index);
    for (const json::value& row : value.at(3).as_array())
        job.table.rows.push_back(
            {to_path(text_at(row, 0)),
             text_at(row, 1),
             text_at(row, 2),
             text_at(row, 3),
             row.at(4).to_number<std::uint32_t>(),
             {row.at(5).to_number<std::uint64_t>(), row.at(6).to_number<std::int64_t>()}});
    return job;
}

json::value from_event(const BuildEvent& event) {
    const BuildEntry& entry = event.entry;
    json::array points;
    for (const double number : entry.points)
        points.emplace_back(std::isfinite(number) ? number : 0);
    return json::array{static_cast<int>(event.type),
                       entry.text,
                       entry.severity,
                       entry.subject,
                       entry.number,
                       entry.primitive,
                       points,
                       event.fraction};
}

BuildEvent to_event(const json::value& value) {
    const auto whole = [&](std::size_t index) { return value.at(index).to_number<std::uint32_t>(); };
    return {static_cast<BuildEvent::Type>(whole(0)),
            {text_at(value, 1), whole(2), whole(3), whole(4), whole(5),
             json::value_to<std::vector<double>>(value.at(6))},
            value.at(7).to_number<double>()};
}

/// Starts a line of its own, whatever a library has printed meanwhile.
void tell_parent(char mark, const json::value& value) {
    const std::string line = std::string{'\n', mark} + serialize(value) + '\n';
    std::fwrite(line.data(), 1, line.size(), stdout);
    std::fflush(stdout);
}

Status work(const Path& job_file) {
    BW_TRY(text, read_file(job_file));
    BW_TRY(job, read_json(text, to_job));
    Log unheard([](const Diagnostic&) {}); // The parent has said what is wrong with the game.
    BW_TRY(profile, read_profile(to_path(job.profile), unheard));
    profile.plugins.clear();
    BW_TRY(game, Game::load(job.table, std::move(profile), unheard));
    BW_TRY(choice, find_build_choice(*game, game->profile(), job.preset));
    BW_TRY(snapshot, read_map(*game, MapLocation{job.files.map_file, true}, unheard));
    mount_map_archives(*game, snapshot, {job.files.source_file});
    const std::atomic<bool> cancelled = false; // The parent ends the process instead.
    return call_build_module(
        *game, choice, snapshot, job.files,
        [](const BuildEvent& event) { tell_parent(event_mark, from_event(event)); }, cancelled);
}

} // namespace

Status call_in_worker(const Game& game, const BuildChoice& choice, const JobFiles& files,
                      const BuildEvents& events, const std::atomic<bool>& cancelled) {
    const std::optional<Path> worker = as_program(executable_folder() / "brushwork-cli");
    if (!worker)
        return Error{"This build needs brushwork-cli, which is missing.", to_utf8(executable_folder())};
    const Path job_file = to_path(files.scratch_folder).parent_path() / "job.json";
    BW_CHECK(replace_file(job_file, job_text(game, choice, files), {.sync = false}));

    std::optional<Error> failure;
    const auto take = [&](std::string_view line) {
        if (line.starts_with(event_mark)) {
            if (const Result<BuildEvent> event = read_json(line.substr(1), to_event))
                events(*event);
        } else if (line.starts_with(failure_mark)) {
            const auto said =
                read_json(line.substr(1), [](const json::value& value) { return text_at(value, 0); });
            failure = said ? Error{*said} : said.error();
        } else if (!line.empty()) {
            events({BuildEvent::Type::log, {std::string(line)}});
        }
    };
    LineSplitter lines(longest_event);
    Status outcome = run_process(
        {.arguments = {to_utf8(*worker), std::string(worker_argument), to_utf8(job_file)},
         .folder = to_path(files.scratch_folder),
         .title = choice.traits().title ? choice.traits().title : "The compiler"},
        [&](std::string_view piece) { lines.feed(piece, take); }, cancelled);
    lines.finish(take);
    return failure ? *failure : outcome;
}

int serve_as_worker(const Path& job_file) {
    const Status outcome = work(job_file);
    if (!outcome)
        tell_parent(failure_mark, json::array{describe(outcome.error())});
    return outcome ? 0 : 1;
}

} // namespace bw
