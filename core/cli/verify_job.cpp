// `modules --verify`. The rules run in a child process, which says what it is about to try, so that a crash
// has a name.
#include "base/process.hpp"
#include "cli/module_rules.hpp"
#include "registry/interfaces.hpp"
#include "registry/module_settings.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw::cli {
namespace {

constexpr double time_limit = 30; // Seconds.
// These start the child's own lines, among whatever the library prints.
constexpr std::string_view trying = "Trying: ", passed = "Passed.", broken = "Failed: ";

struct Verdict {
    std::string module, rule;
    std::optional<std::string> problem; // Empty if it passed. Nothing if the child never said.
};

Status attempt(std::string_view module, std::string_view rule, const std::function<Status()>& check) {
    fmt::print("\n{}{}: {}\n", trying, module, rule);
    std::fflush(stdout);
    Status status = check();
    std::string reason = status ? "" : describe(status.error());
    std::replace(reason.begin(), reason.end(), '\n', ' ');
    fmt::print("\n{}{}\n", status ? passed : broken, reason);
    std::fflush(stdout);
    return status;
}

Status try_rules(Console& console, const Path& file) {
    Library library;
    BW_CHECK(attempt("library", "loads, and declares rows that this Brushwork serves", [&] {
        library = load_library(file);
        return check_declaration(library.declaration);
    }));
    Status outcome;
    for (const DeclaredRow& row : library.declaration.rows) {
        const ModuleRow listed{file, row.guid, row.interface_name, row.version, row.revision, {}, row.about};
        const ActiveModule module{listed, effective_settings(listed, {}, console.log()), row.table,
                                  library.handle};
        for (const ModuleRule& rule : module_rules()) {
            if (!rule.interface_name.empty() && rule.interface_name != row.interface_name)
                continue;
            if (Status kept = attempt(module_title(row.interface_name, row.version), rule.title,
                                      [&] { return rule.check({module, console}); });
                !kept) {
                outcome = std::move(kept);
                break;
            }
        }
    }
    BW_CHECK(attempt("library", "unloads", [&] {
        library = {};
        return Status{};
    }));
    return outcome;
}

std::vector<Verdict> verdicts_in(std::string_view output) {
    std::vector<Verdict> verdicts;
    for (std::string_view line : split(output, "\r\n")) {
        if (line.starts_with(trying)) {
            line.remove_prefix(trying.size());
            const std::string_view module = line.substr(0, line.rfind(": "));
            line.remove_prefix(std::min(module.size() + 2, line.size()));
            verdicts.push_back({std::string(module), std::string(line)});
        } else if (!verdicts.empty() && (line == passed || line.starts_with(broken))) {
            verdicts.back().problem = line == passed ? "" : line.substr(broken.size());
        }
    }
    return verdicts;
}

} // namespace

Status verify_library(Console& console, const std::string& file, bool in_process) {
    const Path library = std::filesystem::absolute(to_path(file));
    if (in_process)
        return try_rules(console, library);

    BW_CHECK(console.profile());
    const Path program = as_program(executable_folder() / "brushwork-cli").value_or(Path());
    ProcessCommand command{.arguments = {to_utf8(program), "--profile", console.profile_name, "modules",
                                         "--verify", to_utf8(library), "--in-process"},
                           .folder = std::filesystem::current_path(),
                           .time_limit = time_limit,
                           .title = "The library"};
    std::string output;
    const Status ended =
        run_process(command, [&](std::string_view printed) { output += printed; }, catch_interrupts());
    const std::vector<Verdict> verdicts = verdicts_in(output);

    boost::json::array list;
    std::vector<std::vector<std::string>> rows;
    for (const auto& [module, rule, said] : verdicts) {
        const std::string problem =
            said.value_or("It crashed, hung or ended the process. " + (ended ? "" : ended.error().message));
        list.push_back({{"module", json_text(module)},
                        {"rule", json_text(rule)},
                        {"ok", problem.empty()},
                        {"message", json_text(problem)}});
        rows.push_back(
            {problem.empty() ? "ok" : "FAILED", module, rule + (problem.empty() ? "" : ": " + problem)});
    }
    console.print(list, table_text(rows));
    if (verdicts.empty())
        return ended;
    if (!ended || !verdicts.back().problem)
        return Error{"The library breaks the rules of its interfaces.", file};
    return {};
}

} // namespace bw::cli
