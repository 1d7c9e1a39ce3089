// The tokens of a text map. Opening a large map spends most of its time here, hence no kit/scanner.
#pragma once
#include <bw/kit/text.hpp>

#include <cstdint>
#include <utility>

namespace bw::textmap {

/// A number or a texture name, as the file spells it.
struct Token {
    std::string_view text;
    double value = 0;
    bool is_name = false;
};

/// The compilers skip every control character, so a final NUL or Ctrl-Z is blank too.
constexpr bool is_blank(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}
constexpr bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}
constexpr bool is_bracket(char c) {
    return c == '(' || c == ')' || c == '[' || c == ']' || c == '{' || c == '}';
}
constexpr bool is_lone_bracket(std::string_view word) {
    return word.size() == 1 && is_bracket(word.front());
}
constexpr bool ends_line(std::string_view text) {
    return !text.empty() && is_line_end(text.back());
}
inline const char* end_of(std::string_view text) {
    return text.data() + text.size();
}

/// The first line end in `text`, or `fallback`.
std::string_view line_end_of(std::string_view text, std::string_view fallback);
/// The lines of `text`, each with its line end.
std::vector<std::string_view> lines_of(std::string_view text);

/// A place in a text. Copy it to look ahead. What fails to read a token stops in front of that token.
struct Cursor {
    const char* at;
    const char* end;
    std::uint32_t line = 1;
    const char* expected = "";            // After a failure: what should have come.
    const char* open_comment = nullptr;   // A "/*" that ran to the end of the text.
    std::vector<Token>* tokens = nullptr; // If set, collects the numbers and names that are read.

    explicit Cursor(std::string_view text) : at(text.data()), end(end_of(text)) {}

    bool at_end() const { return at == end; }
    char peek() const { return at == end ? '\0' : *at; }
    std::string_view rest() const { return {at, end}; }
    std::string_view since(const char* start) const { return {start, at}; }
    bool at_comment() const { return peek() == ';' || rest().starts_with("//") || rest().starts_with("/*"); }

    /// Steps over whitespace and comments, and returns the next character.
    char next() {
        if (at != end && *at == ' ')
            ++at;
        if (at != end && (is_blank(*at) || *at == '/' || *at == ';'))
            skip_blank();
        return peek();
    }

    bool accept(char bracket) {
        if (next() != bracket)
            return false;
        ++at;
        return true;
    }

    bool fail(const char* what) {
        expected = what;
        return false;
    }

    bool number(double& value) {
        next();
        const char* start = at;
        if (!short_decimal(value) && !any_number(value))
            return fail("a number");
        if (tokens)
            tokens->push_back({since(start), value});
        return true;
    }

    /// Whitespace within the line.
    void skip_spaces() {
        while (at != end && is_blank(*at) && !is_line_end(*at))
            ++at;
    }
    void skip_to_line_end();
    /// Steps over the rest of the line and its line end, if that holds no more than comments.
    void finish_line();
    /// Up to the next whitespace.
    std::string_view word();
    /// Letters and digits.
    std::string_view keyword();
    /// The raw text between quotes.
    bool quoted(std::string_view& text);
    bool texture_name(std::string_view& name);

private:
    /// Up to 15 digits and their power of ten are both exact, so one division rounds correctly.
    bool short_decimal(double& value) {
        static constexpr double powers[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                            1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
        const bool negative = peek() == '-';
        const char* p = at + negative;
        std::uint64_t digits = 0;
        const auto take_digits = [&] {
            const char* first = p;
            for (; p != end && static_cast<unsigned char>(*p - '0') < 10; ++p)
                digits = digits * 10 + static_cast<unsigned char>(*p - '0');
            return p - first;
        };
        const std::ptrdiff_t whole = take_digits();
        std::ptrdiff_t decimals = 0;
        if (p != end && *p == '.') {
            ++p;
            decimals = take_digits();
        }
        if (p == end || !is_blank(*p) || whole == 0 || whole + decimals > 15)
            return false;
        value = static_cast<double>(static_cast<std::int64_t>(digits));
        if (decimals != 0)
            value /= powers[decimals];
        value *= 1 - 2 * negative; // A branch on the sign would be mispredicted.
        at = p;
        return true;
    }

    bool any_number(double& value);
    void skip_blank();
    void skip_comment();
    /// Counts the lines on the way.
    void move_to(const char* place);
};

} // namespace bw::textmap
