// Boost.Interprocess's locks belong to the whole process, so that two windows could not tell theirs apart.
#include "base/file_lock.hpp"

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace bw {

std::unique_ptr<FileLock> FileLock::try_take(const Path& file) {
#ifdef _WIN32
    const int descriptor = _wsopen(file.c_str(), _O_CREAT | _O_RDWR | _O_NOINHERIT, _SH_DENYRW, _S_IWRITE);
    return descriptor < 0 ? nullptr : std::make_unique<FileLock>(descriptor);
#else
    const int descriptor = open(file.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600);
    auto lock = descriptor < 0 ? nullptr : std::make_unique<FileLock>(descriptor);
    return lock && flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? std::move(lock) : nullptr;
#endif
}

FileLock::~FileLock() {
    close(descriptor_);
}

} // namespace bw
