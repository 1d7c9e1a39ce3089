#pragma once
#include "registry/active_modules.hpp"

#include <bw/host.h>

namespace bw {

class FileSystem;

/// The bw_host for calls into one module. Its arguments outlive it.
class ModuleHost {
public:
    /// `files` is null while the file system is being mounted. `subject` names the file in reports that
    /// name none.
    ModuleHost(const ActiveModule& module, const FileSystem* files, Log& log, std::string subject = {});
    ModuleHost(const ModuleHost&) = delete;
    ModuleHost& operator=(const ModuleHost&) = delete;

    const bw_host* get() const { return &table_; }

    /// The game files that the module read or looked for, found or not.
    std::vector<std::string> files_asked_for() const;

private:
    void remember(std::string_view path) const;

    const ActiveModule& module_;
    const FileSystem* files_;
    Log& log_;
    std::string subject_;
    bw_host table_;
    mutable std::mutex asked_mutex_;
    mutable std::vector<std::string> asked_;
};

} // namespace bw
