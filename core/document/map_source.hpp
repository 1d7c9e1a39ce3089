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

/// A MapSource, unpacked for as long as its bytes are needed.
class SourceText {
public:
    /// `source` may be null. It outlives this.
    explicit SourceText(const MapSource* source = nullptr);

    /// All empty for an object that was made in the editor.
    Origin origin(std::uint32_t id) const {
        return source_ && id < source_->origins.size() ? source_->origins[id] : Origin{};
    }
    std::string_view of(const SourceSpan& span) const { return {bytes_.get() + span.offset, span.size}; }

private:
    const MapSource* source_;
    std::unique_ptr<char[]> bytes_;
};

} // namespace bw
