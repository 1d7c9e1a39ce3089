#include "base/system.hpp"

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <memory>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace bw {
namespace {

std::optional<Path> folder_from(const char* variable) {
    const char* value = std::getenv(variable);
    return value && Path(value).is_absolute() ? std::optional<Path>(value) : std::nullopt;
}

Path user_folder(const char* variable, const char* under_home) {
    return folder_from(variable).value_or(home_folder() / under_home) / "brushwork";
}

} // namespace

Path user_config_folder() {
    return user_folder("XDG_CONFIG_HOME", ".config");
}

Path user_data_folder() {
    return user_folder("XDG_DATA_HOME", ".local/share");
}

Path user_cache_folder() {
    return user_folder("XDG_CACHE_HOME", ".cache");
}

Path user_state_folder() {
    return user_folder("XDG_STATE_HOME", ".local/state");
}

#ifdef _WIN32

void prepare_process() {}

Path home_folder() {
    return folder_from("USERPROFILE").value_or("C:/");
}

std::FILE* open_file(const Path& path, const char* mode) {
    return _wfopen(path.c_str(), std::wstring(mode, mode + std::strlen(mode)).c_str());
}

bool sync_file(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

void sync_folder(const Path&) {}

std::shared_ptr<void> lock_folder(const Path& folder) {
    std::error_code ignored;
    create_directories(folder, ignored);
    return nullptr;
}

std::FILE* take_standard_output() {
    std::FILE* taken = _fdopen(_dup(_fileno(stdout)), "wb");
    return std::freopen("NUL", "w", stdout) ? taken : nullptr;
}

#else

void prepare_process() {
    std::signal(SIGXFSZ, SIG_IGN);
}

Path home_folder() {
    return folder_from("HOME").value_or("/");
}

std::FILE* open_file(const Path& path, const char* mode) {
    return std::fopen(path.c_str(), mode);
}

bool sync_file(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

void sync_folder(const Path& folder) {
    if (const int handle = open(folder.c_str(), O_RDONLY | O_CLOEXEC); handle >= 0) {
        fsync(handle);
        close(handle);
    }
}

std::shared_ptr<void> lock_folder(const Path& folder) {
    std::error_code ignored; // The write that follows fails too, and says why.
    create_directories(folder, ignored);
    const int handle = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (handle < 0)
        return nullptr;
    flock(handle, LOCK_EX);
    return {new int(handle), [](const int* held) {
                close(*held);
                delete held;
            }};
}

std::FILE* take_standard_output() {
    std::FILE* taken = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "wb");
    return std::freopen("/dev/null", "w", stdout) ? taken : nullptr;
}

#endif

void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t large_page = std::size_t{2} << 20;
    if (std::align(large_page, large_page, memory, size))
        madvise(memory, size - size % large_page, MADV_HUGEPAGE);
#endif
}

} // namespace bw
