#include "cli/import_job.hpp"

#include "registry/profile_editing.hpp"
#include "registry/profile_import.hpp"

#include <fmt/core.h>

namespace bw::cli {

Status import_project(Console& console, const ImportJob& job) {
    BW_TRY(imported, import_profile(to_path(job.file), job.game, console.installation(),
                                    console.module_table(), console.log()));
    BW_TRY(saved, save_profile(imported.example, imported.profile, to_path(job.output), IfPresent::replace));

    boost::json::array builds;
    for (const BuildCommand& build : imported.builds)
        builds.push_back({{"name", json_text(build.name)}, {"command", json_text(build.line)}});
    std::string text = fmt::format("Wrote {}, starting from the modules and rules of the profile \"{}\".\n",
                                   to_utf8(saved.file), imported.example.name);
    text += imported.not_carried.empty() ? "" : "Not carried over:\n";
    for (const std::string& item : imported.not_carried)
        text += "  " + item + "\n";
    console.print({{"file", json_text(to_utf8(saved.file))},
                   {"example", json_text(imported.example.name)},
                   {"builds", builds},
                   {"not_carried", json_texts(imported.not_carried)}},
                  text);
    return {};
}

} // namespace bw::cli
