#pragma once
#include "base/files.hpp"

#include <memory>

namespace bw {

/// Held until it is destroyed or its process ends, however that happens.
class FileLock {
public:
    /// Makes the file if need be. Null if another FileLock, in any process, holds it.
    static std::unique_ptr<FileLock> try_take(const Path& file);

    explicit FileLock(int descriptor) : descriptor_(descriptor) {}
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    int descriptor_;
};

} // namespace bw
