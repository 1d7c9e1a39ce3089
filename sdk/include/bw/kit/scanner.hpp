// A cursor over a text file that knows its line and column. Each format builds its own tokens on it.
#pragma once
#include <bw/kit/text.hpp>
#include <bw/result.hpp>

namespace bw {

class Scanner {
public:
    /// Borrows `text`, and steps over a UTF-8 byte-order mark.
    explicit Scanner(std::string_view text)
        : text_(text), offset_(text.size() - without_bom(text).size()), line_start_(offset_) {}

    bool at_end() const { return offset_ == text_.size(); }
    char peek() const { return at_end() ? '\0' : text_[offset_]; }
    std::string_view rest() const { return text_.substr(offset_); }
    std::size_t offset() const { return offset_; }
    std::uint32_t line() const { return line_; }

    /// Steps over `count` bytes, or to the end, and returns them.
    std::string_view take(std::size_t count) {
        const std::string_view taken = text_.substr(offset_, count);
        for (const char c : taken) {
            ++offset_;
            if (c == '\n' || (c == '\r' && peek() != '\n')) {
                ++line_;
                line_start_ = offset_;
            }
        }
        return taken;
    }

    template <class Predicate>
    std::string_view take_while(Predicate keep) {
        const std::string_view text = rest();
        return take(
            static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), keep) - text.begin()));
    }

    /// Up to `marker`, which stays unread, or to the end.
    std::string_view take_until(std::string_view marker) { return take(rest().find(marker)); }

    /// Up to the line's end, which stays unread.
    std::string_view take_line() {
        return take_while([](char c) { return c != '\n' && c != '\r'; });
    }

    std::string_view take_word() {
        return take_while([](char c) { return !is_space(c); });
    }

    /// Steps over `expected` if it comes next.
    bool accept(std::string_view expected) {
        return rest().starts_with(expected) && !take(expected.size()).empty();
    }

    /// Steps over whitespace and both kinds of C++ comment.
    void skip_blank() {
        for (take_while(is_space);; take_while(is_space)) {
            if (accept("//")) {
                take_line();
            } else if (accept("/*")) {
                take_until("*/");
                accept("*/");
            } else {
                return;
            }
        }
    }

    /// A failure at the cursor.
    Error error(std::string message) const {
        return {.message = std::move(message),
                .line = line_,
                .column = static_cast<std::uint32_t>(offset_ - line_start_ + 1)};
    }

private:
    std::string_view text_;
    std::size_t offset_;
    std::size_t line_start_;
    std::uint32_t line_ = 1;
};

} // namespace bw
