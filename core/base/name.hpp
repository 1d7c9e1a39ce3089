#pragma once
#include <cstdint>
#include <string>
#include <string_view>

namespace bw {

/// [any thread] A texture name, stored once for the life of the process. Case is kept.
class Name {
public:
    Name() : Name(std::string_view{}) {}
    explicit Name(std::string_view text);

    const std::string& text() const { return entry_->text; }
    /// Small and dense, for indexing tables. It depends on timing, so never order anything by it.
    std::uint32_t index() const { return entry_->index; }

    bool operator==(const Name&) const = default;

private:
    struct Entry {
        std::string text;
        std::uint32_t index;
    };
    const Entry* entry_;
};

} // namespace bw
