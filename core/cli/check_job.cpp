#include "cli/map_jobs.hpp"
#include "editor/editor.hpp"
#include "scene/leak_check.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

namespace bw::cli {
namespace {

/// For people, a long run of one rule's notes and warnings is cut to this many.
constexpr std::size_t max_listed_of_a_rule = 20;

struct Finding {
    Diagnostic diagnostic;
    std::string rule;
    ObjectId object = no_object;
};

void add_plugin_findings(const std::shared_ptr<Game>& game, const OpenedMap& map, Log& log,
                         std::vector<Finding>& findings) {
    if (game->profile().plugins.empty())
        return;
    Editor editor(game, log);
    editor.adopt(map);
    editor.extensions().announce_changes();
    for (const CheckOutcome& outcome : editor.extensions().check()) {
        for (const auto& [object, message] : outcome.findings)
            findings.push_back(
                {{outcome.severity, {message, map.location.path, map.document.line_of(object)}},
                 outcome.id,
                 object});
    }
}

/// What the reader said, then what the checker finds, then what the plugins do.
std::vector<Finding> findings_in(const std::shared_ptr<Game>& shared_game, const MapLocation& location,
                                 Log& log) {
    Game& game = *shared_game;
    std::vector<Finding> findings;
    Log reader([&](const Diagnostic& diagnostic) { findings.push_back({diagnostic, "syntax"}); });
    const Result<Document> document = read_map(game, location, reader);
    if (!document) {
        reader.error(document.error());
        return findings;
    }
    mount_map_archives(game, *document, location);
    const Problems problems = with_leak(*Checker(game).check(*document), find_leak(game, *document));

    // The reader and the checker both tell of invalid and unreadable objects. The one that says more is kept.
    std::set<std::uint32_t> invalid_lines;
    for (const Problem& problem : problems) {
        if (problem.rule == Rule::invalid_brush || problem.rule == Rule::invalid_patch)
            invalid_lines.insert(document->line_of(problem.object));
    }
    std::erase_if(findings, [&](const Finding& finding) {
        const auto& [severity, what] = finding.diagnostic;
        return severity != Severity::error && what.column == 0 && invalid_lines.contains(what.line);
    });
    for (const Problem& problem : problems) {
        const RuleInfo& rule = info_of(problem.rule);
        if (problem.rule != Rule::unreadable || reader.error_count() == 0)
            findings.push_back(
                {{rule.severity, {problem.message, location.path, document->line_of(problem.object)}},
                 rule.name,
                 problem.object});
    }
    add_plugin_findings(shared_game, {*document, location}, log, findings);
    return findings;
}

std::string text_for_people(const std::vector<Finding>& findings) {
    std::string text;
    std::map<std::string_view, std::size_t> of_rule;
    std::map<Severity, std::size_t> of_severity;
    for (const auto& [diagnostic, rule, object] : findings) {
        ++of_severity[diagnostic.severity];
        if (diagnostic.severity == Severity::error || ++of_rule[rule] <= max_listed_of_a_rule)
            text += fmt::format("{} [{}]\n", describe(diagnostic), rule);
    }
    for (const auto& [rule, count] : of_rule) {
        if (count > max_listed_of_a_rule)
            text +=
                fmt::format("{} more of [{}]; --json lists them all.\n", count - max_listed_of_a_rule, rule);
    }
    return text + fmt::format("Errors: {}. Warnings: {}. Notes: {}.\n", of_severity[Severity::error],
                              of_severity[Severity::warning], of_severity[Severity::note]);
}

} // namespace

Status check_map(Console& console, const MapJob& job) {
    BW_TRY(game, console.game());
    BW_TRY(location, locate_map(*game, job.map));
    if (!has_game_data(game->profile()))
        console.log().note(
            {"The profile has no game data, so textures, models and classes are not checked."});
    const std::vector<Finding> findings = findings_in(game, location, console.log());

    boost::json::array rows;
    const Diagnostic* first_error = nullptr;
    for (const auto& [diagnostic, rule, object] : findings) {
        boost::json::object row{{"severity", severity_name(diagnostic.severity)},
                                {"rule", json_text(rule)},
                                {"message", json_text(diagnostic.what.message)},
                                {"line", diagnostic.what.line}};
        if (object != no_object)
            row["object"] = object;
        rows.push_back(std::move(row));
        if (!first_error && diagnostic.severity == Severity::error)
            first_error = &diagnostic;
    }
    console.print(std::move(rows), text_for_people(findings));
    if (!first_error)
        return {};
    return console.json ? first_error->what : Error{"The map has errors.", location.path};
}

} // namespace bw::cli
