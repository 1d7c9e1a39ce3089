#pragma once
#include "support/archives.hpp"
#include "support/test_game.hpp"

namespace bw::test {

using Names = std::vector<std::string>;

/// The file system of a shipped profile, over other folders. `log` holds only what the file system said.
struct Mounted {
    using Change = std::function<void(Profile&)>;

    Mounted(std::string_view name, const std::vector<Path>& data_paths, const Change& change = {}) {
        TestLog others;
        profile = must(find_profile(name, find_installation().config_folders, others));
        profile.mod_paths.clear();
        profile.data_paths.clear();
        for (const Path& path : data_paths)
            profile.data_paths.push_back(to_utf8(path));
        // A profile for UI files needs no map or shader module, so only the file systems get loaded.
        std::erase_if(profile.modules,
                      [](const ModuleUse& use) { return use.interface_name != "filesystem module"; });
        profile.modules.push_back({"ui format module", "fdf"});
        if (change)
            change(profile);
        modules = must(activate(installed_modules(), profile, others));
        files = std::make_unique<FileSystem>(profile, modules, log);
    }

    FileSystem* operator->() const { return files.get(); }
    std::string read(std::string_view path) const { return must(files->read(path)); }

    /// The archives and folders that hold `path`, the winner first, without the folders above them.
    Names sources(std::string_view path) const {
        Names names;
        if (const std::optional<FileSources> found = files->which(path)) {
            names.push_back(to_utf8(to_path(found->source).filename()));
            for (const std::string& source : found->shadowed)
                names.push_back(to_utf8(to_path(source).filename()));
        }
        return names;
    }

    TestLog log;
    Profile profile;
    ActiveModules modules;
    std::unique_ptr<FileSystem> files;
};

} // namespace bw::test
