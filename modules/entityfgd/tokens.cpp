#include "tokens.hpp"

namespace bw::fgd {
namespace {

constexpr std::string_view punctuation = "()[]=:\"@";

bool starts_definition(std::string_view text) {
    if (!text.starts_with('@'))
        return false;
    const std::string_view keyword =
        Scanner(text.substr(1)).take_while([](char c) { return lower(c) >= 'a' && lower(c) <= 'z'; });
    return iends_with(keyword, "class") || iequals(keyword, "include");
}

} // namespace

std::string_view Tokens::word() {
    const std::string_view rest = next().rest();
    std::size_t size = 0;
    while (size < rest.size() && !is_space(rest[size]) &&
           punctuation.find(rest[size]) == std::string_view::npos && !rest.substr(size).starts_with("//"))
        ++size;
    return in_.take(size);
}

Status Tokens::append_string(std::string& text) {
    const Error unclosed = in_.error("This quote is never closed.");
    in_.take(1);
    bool inner_quote = false, at_line_start = false;
    while (!in_.accept("\"")) {
        // A string may run over several lines, but not into the next class.
        if (in_.at_end() || (at_line_start && starts_definition(in_.rest())))
            return unclosed;
        // Hammer has no escapes and TrenchBroom has \", so "sound\" must end where it seems to.
        const std::string_view ahead = in_.rest().substr(0, 3);
        if (ahead.starts_with("\\\"") &&
            (inner_quote ||
             (!is_space(ahead.back()) && punctuation.find(ahead.back()) == std::string_view::npos))) {
            inner_quote = !inner_quote;
            in_.take(1);
        }
        text += in_.take(1);
        at_line_start = text.back() == '\n' || (at_line_start && is_space(text.back()));
    }
    return {};
}

Result<std::string> Tokens::string() {
    std::string text;
    do {
        if (!at('"'))
            return expected("quoted text");
        BW_CHECK(append_string(text));
    } while (accept("+"));
    return text;
}

Result<std::string> Tokens::value() {
    return at('"') ? string() : std::string(word());
}

Result<std::string> Tokens::field() {
    if (at('"'))
        return string();
    Tokens ahead = *this;
    const std::string_view bare = ahead.word();
    if (ahead.at('('))
        return std::string();
    *this = ahead;
    return std::string(bare);
}

void Tokens::skip_to_definition() {
    while (!in_.at_end() && !starts_definition(in_.rest())) {
        if (in_.accept("//"))
            in_.take_line();
        else
            in_.take(1);
    }
}

Error Tokens::expected(std::string_view what) {
    const std::string found(Scanner(next().rest().substr(0, 24)).take_word());
    return in_.error("Expected " + std::string(what) +
                     (in_.at_end() ? ", but the file ends." : ", but found '" + found + "'."));
}

} // namespace bw::fgd
