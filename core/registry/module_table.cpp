#include "registry/module_table.hpp"

#include "base/system.hpp"
#include "registry/interfaces.hpp"
#include "registry/lua_plugins.hpp"
#include "registry/probe_cache.hpp"

#include <fmt/core.h>

#include <bw/kit/text.hpp>

#include <bw/plugin.h>

#include <set>

namespace bw {
namespace {

namespace fs = std::filesystem;

struct Candidate {
    Path file;
    LibraryStamp stamp;
    Declaration declaration;
};

/// Sorted by name, so that which of two duplicates is taken does not depend on the disk.
Result<std::vector<Path>> files_in(const Path& folder) {
    std::vector<Path> files;
    std::error_code cause;
    for (fs::directory_iterator entry(folder, cause), end; !cause && entry != end; entry.increment(cause)) {
        if (iends_with(to_utf8(entry->path().filename()), BW_LIBRARY_SUFFIX) || is_lua_plugin(entry->path()))
            files.push_back(entry->path());
    }
    if (cause)
        return Error{fmt::format("Cannot read the module folder: {}.", cause.message())};
    std::sort(files.begin(), files.end());
    return files;
}

std::vector<Candidate> find_candidates(const std::vector<Path>& folders,
                                       std::vector<RejectedFile>& rejected) {
    std::vector<Candidate> candidates;
    std::set<Path> seen;
    for (const Path& named : folders) {
        std::error_code cause;
        const Path real = fs::canonical(named, cause);
        const Path& folder = cause ? named : real;
        if (!seen.insert(folder).second)
            continue;
        const Result<std::vector<Path>> files = files_in(folder);
        if (!files) {
            rejected.push_back({named, files.error().message});
            continue;
        }
        for (const Path& file : *files) {
            if (const Result<LibraryStamp> stamp = stamp_of_library(file))
                candidates.push_back({file, *stamp});
            else
                rejected.push_back({file, stamp.error().message});
        }
    }
    return candidates;
}

void read_declarations(std::vector<Candidate>& candidates) {
    ProbeCache cache(user_cache_folder() / "modules.xml");
    std::vector<Candidate*> unknown;
    std::vector<Path> files;
    for (Candidate& candidate : candidates) {
        if (is_lua_plugin(candidate.file))
            continue;
        if (const ProbeAnswer* answer = cache.find(candidate.file, candidate.stamp)) {
            candidate.declaration = answer->declaration;
        } else {
            unknown.push_back(&candidate);
            files.push_back(candidate.file);
        }
    }
    const std::vector<ProbeAnswer> answers = probe_libraries(files);
    for (std::size_t i = 0; i < unknown.size(); ++i) {
        unknown[i]->declaration = answers[i].declaration;
        cache.remember(unknown[i]->file, unknown[i]->stamp, answers[i]);
    }
    cache.save();
}

Status check_new(const ModuleTable& table, std::string_view interface_name, std::string_view version) {
    if (const ModuleRow* earlier = table.find(interface_name, version))
        return Error{fmt::format("It duplicates the {} of {}.", module_title(interface_name, version),
                                 to_utf8(earlier->file))};
    return {};
}

Status add_lua_plugin(ModuleTable& table, const Candidate& candidate) {
    const std::string name = to_utf8(candidate.file.stem());
    BW_CHECK(check_new(table, BW_PLUGIN_INTERFACE, name));
    BW_TRY(about, read_lua_about(candidate.file));
    table.rows.push_back({candidate.file, BW_PLUGIN_GUID, BW_PLUGIN_INTERFACE, name, BW_PLUGIN_REVISION,
                          candidate.stamp, about});
    return {};
}

Status add_library(ModuleTable& table, const Candidate& candidate) {
    BW_CHECK(check_declaration(candidate.declaration));
    for (const DeclaredRow& row : candidate.declaration.rows)
        BW_CHECK(check_new(table, row.interface_name, row.version));
    for (const DeclaredRow& row : candidate.declaration.rows)
        table.rows.push_back({candidate.file, lower(row.guid), row.interface_name, row.version, row.revision,
                              candidate.stamp, row.about});
    return {};
}

} // namespace

const ModuleRow* ModuleTable::find(std::string_view interface_name, std::string_view version) const {
    for (const ModuleRow& row : rows) {
        if (iequals(row.version, version) && iequals(row.interface_name, interface_name))
            return &row;
    }
    return nullptr;
}

Installation find_installation(const std::vector<Path>& extra_module_folders) {
    const Path program = executable_folder();
    const Path user = user_data_folder();
    Installation installation{
        program, {}, {user_config_folder() / "configs", user / "configs", program / "configs"}};
    for (const Path& folder :
         {program / "modules", program / "plugins", user / "modules", user / "plugins"}) {
        if (std::error_code ignored; fs::exists(folder, ignored))
            installation.module_folders.push_back(folder);
    }
    installation.module_folders.insert(installation.module_folders.end(), extra_module_folders.begin(),
                                       extra_module_folders.end());
    return installation;
}

ModuleTable scan_modules(const Installation& installation) {
    ModuleTable table;
    std::vector<Candidate> candidates = find_candidates(installation.module_folders, table.rejected);
    read_declarations(candidates);
    for (const Candidate& candidate : candidates) {
        const auto add = is_lua_plugin(candidate.file) ? add_lua_plugin : add_library;
        if (const Status added = add(table, candidate); !added)
            table.rejected.push_back({candidate.file, added.error().message});
    }
    return table;
}

} // namespace bw
