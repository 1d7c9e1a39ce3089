#include "cli/build_jobs.hpp"

#include "base/process.hpp"
#include "build/build.hpp"
#include "build/package.hpp"
#include "build/trust.hpp"
#include "commands/workspace.hpp"

#include <fmt/core.h>

#include <bw/kit/text.hpp>

#include <map>
#include <thread>

namespace bw::cli {
namespace {

using namespace std::chrono_literals;

void tell(const std::string& map, std::string_view line) {
    std::fputs(fmt::format("{}: {}\n", map, line).c_str(), stderr);
}

BuildListener reporter(Console& console, const BuildOptions& options, const std::string& name,
                       const Document& document) {
    BuildListener listener;
    listener.stage_started = [name](const BuildStage& stage) {
        tell(name, stage.name + (stage.skipped ? " (unchanged)" : "..."));
    };
    if (options.verbose)
        listener.logged = [name](std::string_view line) { tell(name, line); };
    listener.found = [&console, name, document](const BuildFinding& finding) {
        console.log().report({finding.severity, {finding.text, name, document.line_of(finding.object)}});
    };
    return listener;
}

/// What cannot be read would be left out, and a build server must not call that a success.
Result<OpenedMap> open_whole_map(Console& console, Game& game, const std::string& name) {
    Log log([&](const Diagnostic& diagnostic) { console.log().report(diagnostic); });
    BW_TRY(map, open_map(game, name, log));
    if (log.error_count() != 0)
        return Error{"Parts of the map cannot be read.", name};
    mount_map_archives(game, map.document, map.location);
    return std::move(map);
}

Result<BuildReport> build_map(Console& console, const std::shared_ptr<Game>& game,
                              const BuildOptions& options, const std::string& name) {
    const std::atomic<bool>& interrupted = catch_interrupts();
    if (interrupted)
        return BuildReport{.state = BuildState::cancelled, .summary = "The build was cancelled."};
    BW_TRY(choice, find_build_choice(*game, game->profile(), options.preset));
    BW_TRY(map, open_whole_map(console, *game, name));
    BuildRequest request{map.document, map.location, choice, to_path(options.output), {}, !options.force};
    if (const std::vector<double>& corners = options.region; !corners.empty()) {
        Bounds& region = request.test.region.emplace();
        region.add(Vec3(corners[0], corners[1], corners[2]));
        region.add(Vec3(corners[3], corners[4], corners[5]));
    }
    Build build(game, std::move(request), reporter(console, options, name, map.document));
    while (!build.wait_for(50ms)) {
        if (interrupted)
            build.cancel();
    }
    return build.report();
}

boost::json::object report_json(const std::string& map, const BuildReport& report) {
    const auto paths = [](const std::vector<Path>& files) {
        boost::json::array list;
        for (const Path& file : files)
            list.emplace_back(json_text(to_utf8(file)));
        return list;
    };
    boost::json::array stages, findings;
    for (const BuildStage& stage : report.stages)
        stages.push_back(
            {{"name", json_text(stage.name)}, {"skipped", stage.skipped}, {"seconds", stage.seconds}});
    for (const BuildFinding& finding : report.findings)
        findings.push_back(
            {{"severity", severity_name(finding.severity)}, {"message", json_text(finding.text)}});
    boost::json::object fields{{"map", json_text(map)},
                               {"ok", report.state == BuildState::succeeded},
                               {"leaked", report.state == BuildState::leaked},
                               {"outputs", paths(report.outputs)},
                               {"aids", paths(report.aids)},
                               {"state", state_name(report.state)},
                               {"message", json_text(report.summary)},
                               {"stages", stages},
                               {"findings", findings},
                               {"log", json_text(to_utf8(report.log_file))},
                               {"seconds", report.seconds}};
    if (report.leak) {
        boost::json::array& trail = fields["trail"].emplace_array();
        for (const Vec3& point : report.leak->trail)
            trail.push_back({point.x, point.y, point.z});
    }
    return fields;
}

Status list_presets(Console& console, const Game& game) {
    boost::json::array list;
    std::vector<std::vector<std::string>> rows;
    for (const BuildChoice& choice : build_choices(game, game.profile())) {
        list.push_back({{"name", json_text(choice.preset.name)},
                        {"module", json_text(choice.module->row.version)},
                        {"description", json_text(choice.preset.description)},
                        {"commands", json_text(commands_text(choice))}});
        rows.push_back({choice.preset.name, choice.module->row.version, choice.preset.description});
    }
    console.print(list, table_text(rows));
    return {};
}

Status check_outputs_differ(const Game& game, const BuildOptions& options) {
    if (options.maps.empty())
        return Error{"Name at least one map to build."};
    std::map<Path, std::string> makers;
    for (const std::string& name : options.maps) {
        const Result<MapLocation> location = locate_map(game, name);
        if (!location)
            continue; // It fails in its turn.
        const Result<Path> folder = options.output.empty() ? default_output_folder(game.profile(), *location)
                                                           : to_path(options.output);
        const Path stem = ((folder ? *folder : Path()) / to_path(output_name(*location))).lexically_normal();
        if (const auto [first, added] = makers.emplace(stem, name); !added)
            return Error{fmt::format("{} and {} would be built into the same file.", first->second, name)};
    }
    return {};
}

} // namespace

Status build_maps(Console& console, const BuildOptions& options) {
    BW_TRY(game, console.game());
    if (options.list)
        return list_presets(console, *game);
    BW_TRY(choice, console.usage(find_build_choice(*game, game->profile(), options.preset)));
    BW_CHECK(console.usage(check_outputs_differ(*game, options)));
    if (const std::string commands = commands_text(choice); needs_approval(game->profile(), commands))
        std::fputs(
            fmt::format("The preset \"{}\" has these commands:\n{}", choice.preset.name, commands).c_str(),
            stderr);

    // Compilers use every core themselves, though not in every stage.
    const std::size_t at_once = std::min<std::size_t>(
        options.maps.size(),
        options.at_once ? options.at_once : std::max(2U, std::thread::hardware_concurrency() / 4));
    std::vector<BuildReport> reports(options.maps.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&](const std::shared_ptr<Game>& own_game) {
        for (std::size_t index = next++; index < reports.size(); index = next++) {
            Result<BuildReport> report = build_map(console, own_game, options, options.maps[index]);
            if (!report)
                console.log().error(report.error());
            reports[index] =
                report ? std::move(*report)
                       : BuildReport{.state = BuildState::failed, .summary = describe(report.error())};
        }
    };
    Log unheard([](const Diagnostic&) {});
    {
        std::vector<std::jthread> others;
        while (others.size() + 1 < at_once) { // A game mounts one map's archives at a time.
            BW_TRY(other_game, Game::load(console.module_table(), game->profile(), unheard));
            others.emplace_back(work, other_game);
        }
        work(game);
    }

    boost::json::array list;
    std::string text;
    std::size_t unbuilt = 0;
    for (std::size_t index = 0; index < reports.size(); ++index) {
        const BuildReport& report = reports[index];
        list.push_back(report_json(options.maps[index], report));
        text += fmt::format("{}: {}\n", options.maps[index], report.summary);
        if (report.state == BuildState::failed && !report.log_file.empty())
            text += fmt::format("  The log is {}\n", to_utf8(report.log_file));
        unbuilt += report.state != BuildState::succeeded;
    }
    console.print(list, text);
    if (unbuilt != 0)
        return Error{fmt::format("Not built: {} of {}.", unbuilt, reports.size())};
    return {};
}

Status package_map(Console& console, const PackageOptions& options) {
    BW_TRY(game, console.game());
    BW_TRY(map, open_whole_map(console, *game, options.map));
    const std::vector<PackageFile> files =
        plan_package(*game, map.document, map.location, to_path(options.compiled), console.log());
    boost::json::array list;
    std::vector<std::vector<std::string>> rows;
    for (const PackageFile& file : files) {
        if (file.state != PackageFile::State::included)
            continue;
        list.push_back({{"path", json_text(file.path)}, {"reason", json_text(file.reason)}});
        rows.push_back({file.path, file.reason});
    }
    console.print(list, table_text(rows));
    if (options.output.empty())
        return report_missing(files, console.log());
    return write_package(*game, files, to_path(options.output), console.log());
}

} // namespace bw::cli
