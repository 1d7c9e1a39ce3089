#include "assets/module_host.hpp"

#include "assets/file_system.hpp"
#include "base/parallel.hpp"

#include <bw/abi.hpp>

namespace bw {

static const ModuleHost& self(void* context) {
    return *static_cast<const ModuleHost*>(context);
}

ModuleHost::ModuleHost(const ActiveModule& module, const FileSystem* files, Log& log, std::string subject)
    : module_(module), files_(files), log_(log), subject_(std::move(subject)), table_{sizeof(bw_host), this} {
    table_.report = [](void* context, std::uint32_t severity, const bw_error* what) {
        Error error = from_c(*what);
        if (error.file.empty())
            error.file = self(context).subject_;
        self(context).log_.report({severity == BW_NOTE      ? Severity::note
                                   : severity == BW_WARNING ? Severity::warning
                                                            : Severity::error,
                                   std::move(error)});
    };
    table_.setting = [](void* context, bw_str name, bw_str* value) {
        const std::string* found = self(context).module_.settings.find(view(name));
        if (found)
            *value = to_c(*found);
        return found != nullptr;
    };
    table_.read_file = [](void* context, bw_str path, const bw_byte_sink* sink, bw_error* error) {
        return guarded(error, [&]() -> Status {
            if (!self(context).files_)
                return Error{"The game's files are not mounted yet.", std::string(view(path))};
            self(context).remember(view(path));
            BW_TRY(bytes, self(context).files_->read(view(path)));
            return write(*sink, bytes);
        });
    };
    table_.has_file = [](void* context, bw_str path) {
        self(context).remember(view(path));
        return self(context).files_ && self(context).files_->exists(view(path));
    };
    table_.list_files = [](void* context, bw_str prefix, const bw_string_sink* sink) {
        if (!self(context).files_)
            return;
        for (const std::string& path : self(context).files_->list(view(prefix)))
            sink->add(sink->context, to_c(path));
    };
    table_.parallel_for = [](void*, std::size_t count, void (*job)(void*, std::size_t), void* data) {
        parallel_for(count, 1, [&](std::size_t index, std::size_t) { job(data, index); });
    };
}

std::vector<std::string> ModuleHost::files_asked_for() const {
    const std::scoped_lock lock(asked_mutex_);
    return asked_;
}

void ModuleHost::remember(std::string_view path) const {
    const std::scoped_lock lock(asked_mutex_);
    asked_.emplace_back(path);
}

} // namespace bw
