#include "cursor.hpp"

namespace bw::textmap {
namespace {

/// The closing quote of a value that runs over several lines, or null. It must end its line, and come before
/// any brace: otherwise a quote is simply missing.
const char* distant_quote(const char* from, const char* end) {
    const char* quote = std::find_if(from, end, [](char c) { return c == '"' || c == '{' || c == '}'; });
    if (quote == end || *quote != '"')
        return nullptr;
    Cursor after({quote + 1, end});
    after.skip_spaces();
    return is_line_end(after.peek()) ? quote : nullptr;
}

} // namespace

std::string_view line_end_of(std::string_view text, std::string_view fallback) {
    const char* found = std::find_if(text.data(), end_of(text), is_line_end);
    if (found == end_of(text))
        return fallback;
    if (*found == '\n')
        return "\n";
    return found + 1 != end_of(text) && found[1] == '\n' ? "\r\n" : "\r";
}

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    for (Cursor cursor(text); !cursor.at_end();) {
        const char* start = cursor.at;
        cursor.skip_to_line_end();
        cursor.finish_line();
        lines.push_back(cursor.since(start));
    }
    return lines;
}

void Cursor::move_to(const char* place) {
    for (; at != place; ++at)
        line += *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
}

void Cursor::skip_to_line_end() {
    at = std::find_if(at, end, [](char c) { return is_line_end(c); });
}

void Cursor::skip_comment() {
    if (!rest().starts_with("/*"))
        return skip_to_line_end();
    const std::size_t close = rest().find("*/", 2);
    if (close == std::string_view::npos)
        open_comment = at;
    move_to(close == std::string_view::npos ? end : at + close + 2);
}

void Cursor::skip_blank() {
    while (at != end) {
        if (is_blank(*at))
            move_to(at + 1);
        else if (at_comment())
            skip_comment();
        else
            return;
    }
}

void Cursor::finish_line() {
    Cursor ahead = *this;
    for (ahead.skip_spaces(); ahead.at_comment(); ahead.skip_spaces())
        ahead.skip_comment();
    if (!is_line_end(ahead.peek()))
        return;
    at = ahead.at + (ahead.rest().starts_with("\r\n") ? 2 : 1);
    line = ahead.line + 1;
}

std::string_view Cursor::word() {
    const char* start = at;
    at = std::find_if(at, end, [](char c) { return is_blank(c); });
    return since(start);
}

std::string_view Cursor::keyword() {
    const char* start = at;
    at = std::find_if_not(
        at, end, [](char c) { return (lower(c) >= 'a' && lower(c) <= 'z') || (c >= '0' && c <= '9'); });
    return since(start);
}

bool Cursor::any_number(double& value) {
    const char* stop =
        std::find_if(at, end, [](char c) { return is_blank(c) || is_bracket(c) || c == '/' || c == ';'; });
    const std::optional<double> parsed = parse_number({at, stop});
    if (!parsed)
        return false;
    value = *parsed;
    at = stop;
    return true;
}

bool Cursor::quoted(std::string_view& text) {
    if (peek() != '"')
        return fail("text in quotes");
    // \" is an escape, unless it ends the line or the entity, or no other quote follows: then the value ends
    // in a backslash.
    const char* close = nullptr;
    const char* p = at + 1;
    for (; p != end && !is_line_end(*p); ++p) {
        if (*p != '"')
            continue;
        close = p;
        if (p[-1] != '\\' || (p + 1 != end && p[1] == '}'))
            break;
    }
    const bool one_line = close != nullptr;
    if (!one_line)
        close = distant_quote(p, end);
    if (!close)
        return fail("a closing quote for the text that starts here");
    text = {at + 1, close};
    if (one_line)
        at = close + 1;
    else
        move_to(close + 1);
    return true;
}

bool Cursor::texture_name(std::string_view& name) {
    const bool in_quotes = next() == '"';
    const char* start = at;
    if (in_quotes) {
        if (!quoted(name))
            return false;
    } else if (name = word(); name.empty() || is_lone_bracket(name)) {
        at = start;
        return fail("a texture name");
    }
    if (tokens)
        tokens->push_back({.text = since(start), .is_name = true});
    return true;
}

} // namespace bw::textmap
