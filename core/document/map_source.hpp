// The bytes that a map was read from, kept so that a save can leave unchanged objects as they were.
#pragma once
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace bw {

/// Bytes held compressed: a map's text shrinks to about a fifth.
class PackedText {
public:
    PackedText() = default;
    explicit PackedText(std::string_view text);

    std::size_t size() const { return size_; }
    /// `out` has room for size() bytes.
    void unpack(char* out) const;

private:
    std::size_t size_ = 0;
    std::vector<std::string> blocks_;
};

/// A range of MapSource's file, or, past its end, of its `extra` bytes.
struct SourceSpan {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
};

struct Origin {
    SourceSpan source;
    SourceSpan source_tail;
    std::uint32_t line = 0;
};

struct MapSource {
    std::string format; // The version name of the map module whose bytes these are.
    PackedText file;
    std::string extra;           // What the module wanted kept that is not in the file.
    Origin frame;                // Before the first object and after the last.
    std::vector<Origin> origins; // By ObjectId.
};

} // namespace bw
