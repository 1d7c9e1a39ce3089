#include "recovery.hpp"

#include "grammar.hpp"

namespace bw::textmap {
namespace {

bool is_primitive_keyword(std::string_view word) {
    return iends_with(word, "def") || iends_with(word.substr(0, word.size() - 1), "def");
}

/// Not the start of a texture name such as {grate.
bool at_open_brace(Cursor cursor) {
    if (!cursor.accept('{'))
        return false;
    const char next = cursor.peek();
    return is_blank(next) || is_bracket(next) || next == '"' || cursor.at_comment() ||
           is_primitive_keyword(cursor.keyword());
}

void skip_line(Cursor& cursor) {
    const char* start = cursor.at;
    cursor.skip_to_line_end();
    while (cursor.at > start + 1 && is_blank(cursor.at[-1]))
        --cursor.at;
}

/// Returns whether it was a primitive's keyword. The cursor is at no opening brace.
bool skip_token(Cursor& cursor) {
    std::string_view text;
    if (cursor.peek() == '"') {
        if (!cursor.quoted(text))
            skip_line(cursor);
    } else if (cursor.peek() != '{' && is_bracket(cursor.peek())) {
        ++cursor.at;
    } else if (is_primitive_keyword(cursor.keyword())) {
        return true;
    } else {
        cursor.word();
    }
    return false;
}

/// To the primitive's closing brace or, if that is missing, to its last token before the next key or object.
void skip_primitive(Cursor& cursor) {
    const bool nests = !unknown_primitive(cursor).empty();
    cursor.accept('{');
    bool after_keyword = false;
    for (std::size_t depth = 1; depth > 0;) {
        Cursor ahead = cursor;
        ahead.next();
        if (ahead.at_end() || (depth == 1 && at_pair(ahead)))
            return;
        if (at_open_brace(ahead)) {
            if (at_entity(ahead) || (!after_keyword && (!nests || at_primitive(ahead))))
                return;
            ++depth;
            ++ahead.at;
            after_keyword = false;
        } else {
            depth -= ahead.peek() == '}';
            after_keyword = skip_token(ahead);
        }
        cursor = ahead;
    }
}

} // namespace

bool at_pair(Cursor cursor) {
    bw_pair pair;
    return cursor.next() == '"' && parse_pair(cursor, pair);
}

bool at_classname_keys(Cursor cursor) {
    for (bw_pair pair; cursor.next() == '"' && parse_pair(cursor, pair);) {
        if (iequals(view(pair.key), "classname"))
            return true;
    }
    return false;
}

bool at_entity(Cursor cursor) {
    return cursor.accept('{') && at_pair(cursor);
}

bool at_primitive(Cursor cursor) {
    return cursor.accept('{') && (cursor.next() == '(' || is_primitive_keyword(cursor.keyword()));
}

std::string_view unknown_primitive(Cursor cursor) {
    if (!cursor.accept('{'))
        return {};
    cursor.next();
    const std::string_view keyword = cursor.keyword();
    const bool known = iequals(keyword, "brushDef") || iequals(keyword, "patchDef2");
    return !known && cursor.next() == '{' && !at_entity(cursor) ? keyword : std::string_view();
}

void skip_damage(Cursor& cursor) {
    const char first = cursor.next();
    Cursor after = cursor;
    ++after.at;
    if (first == '}' || (first == '{' && (at_pair(after) || after.next() == '{')))
        ++cursor.at;
    else if (first == '{' || first == '(' || is_primitive_keyword(Cursor(cursor).keyword()))
        skip_primitive(cursor);
    else if (first == '"')
        skip_line(cursor);
    else
        for (Cursor ahead = cursor;
             !is_blank(ahead.peek()) && ahead.peek() != '}' && !ahead.at_comment() && !at_open_brace(ahead);
             ahead.skip_spaces()) {
            skip_token(ahead);
            cursor = ahead;
            if (at_pair(cursor))
                return;
        }
}

void skip_to_entity(Cursor& cursor) {
    Cursor ahead = cursor;
    do {
        if (!ahead.accept('{'))
            skip_token(ahead);
        cursor = ahead;
        ahead.next();
    } while (!ahead.at_end() && !at_open_brace(ahead) && !at_pair(ahead));
}

} // namespace bw::textmap
