// The answers of earlier probes, kept between runs.
#pragma once
#include "registry/probe.hpp"

#include <map>

namespace bw {

/// A cache that cannot be read or written only costs time.
class ProbeCache {
public:
    explicit ProbeCache(Path file);

    /// Null if the library has to be probed.
    const ProbeAnswer* find(const Path& library, LibraryStamp stamp) const;
    void remember(const Path& library, LibraryStamp stamp, const ProbeAnswer& answer);
    /// Forgets the libraries that are gone, and writes the file if anything changed.
    void save();

private:
    struct Entry {
        LibraryStamp stamp;
        ProbeAnswer answer;
        std::int64_t expires = 0; // In seconds since 1970. Only for a probe that gave no answer.
    };

    Path file_;
    std::map<std::string, Entry> entries_;
    bool changed_ = false;
};

} // namespace bw
