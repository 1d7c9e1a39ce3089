#include "grammar.hpp"

namespace bw::textmap {
namespace {

const char* bracket_name(char bracket) {
    static constexpr const char* names[] = {"\"(\"", "\")\"", "\"[\"", "\"]\"", "\"{\"", "\"}\""};
    return names[std::string_view("()[]{}").find(bracket)];
}

inline bool expect(Cursor& cursor, char bracket) {
    return cursor.accept(bracket) || cursor.fail(bracket_name(bracket));
}

inline bool parse_vector(Cursor& cursor, double (&xyz)[3]) {
    return cursor.number(xyz[0]) && cursor.number(xyz[1]) && cursor.number(xyz[2]);
}

bool parse_projection(Cursor& cursor, bw_surface& surface) {
    const auto numbers = pattern_numbers(surface);
    std::size_t next = 0;
    const std::string_view pattern = surface_pattern(surface.projection);
    for (std::size_t i = 0; i < pattern.size(); i += 2) {
        if (pattern[i] == '#' ? !cursor.number(*numbers[next++])
                              : pattern[i] != '$' && !expect(cursor, pattern[i]))
            return false;
    }
    return true;
}

bool parse_texture(Cursor& cursor, bw_surface& surface) {
    std::string_view name;
    const bool found = cursor.texture_name(name);
    surface.texture = to_c(name);
    return found;
}

/// Steps to the next word on this line, if there is one that is no bracket and no comment.
bool reach_word(Cursor& cursor) {
    cursor.skip_spaces();
    return !is_blank(cursor.peek()) && !is_bracket(cursor.peek()) && !cursor.at_comment();
}

bool is_flags(double number) {
    return std::abs(number) < flags_limit && number == static_cast<double>(static_cast<std::int64_t>(number));
}

} // namespace

bool parse_pair(Cursor& cursor, bw_pair& pair) {
    std::string_view key, value;
    if (!cursor.quoted(key))
        return false;
    cursor.skip_spaces();
    if (cursor.peek() != '"')
        return cursor.fail("the key's value in quotes");
    if (!cursor.quoted(value))
        return false;
    pair = {to_c(key), to_c(value), false};
    return true;
}

void parse_flags(Cursor& cursor, bw_surface& surface) {
    const std::size_t token_count = cursor.tokens ? cursor.tokens->size() : 0;
    Cursor ahead = cursor;
    double numbers[3];
    surface.has_flags =
        std::all_of(std::begin(numbers), std::end(numbers),
                    [&](double& number) { return reach_word(ahead) && ahead.number(number); }) &&
        is_flags(numbers[0]) && is_flags(numbers[1]);
    if (surface.has_flags) {
        surface.contents = static_cast<std::int64_t>(numbers[0]);
        surface.flags = static_cast<std::int64_t>(numbers[1]);
        surface.value = numbers[2];
        cursor.at = ahead.at;
    } else if (cursor.tokens) {
        cursor.tokens->resize(token_count);
    }

    const char* extra = nullptr;
    for (ahead.at = cursor.at; reach_word(ahead); cursor.at = ahead.at) {
        extra = extra ? extra : ahead.at;
        while (!is_blank(ahead.peek()) && !is_bracket(ahead.peek()) && !ahead.at_comment())
            ++ahead.at;
    }
    if (extra)
        surface.extra = to_c(cursor.since(extra));
}

std::string_view SurfaceCache::key_at(const Cursor& cursor) const {
    const std::string_view window = cursor.rest().substr(0, 512);
    const std::size_t size = window.find(line_end_);
    return size == std::string_view::npos ? std::string_view() : window.substr(0, size);
}

bool PrimitiveParser::parse(Cursor& cursor) {
    if (layout) {
        layout->faces.clear();
        layout->tokens.clear();
        layout->keyword = {};
        cursor.tokens = &layout->tokens;
    }
    const std::size_t face_count = batch.faces.size();
    const std::size_t point_count = batch.points.size();
    bw_primitive primitive{};
    if (parse_brace(cursor, '{', &PrimitiveLayout::open) && parse_body(cursor, primitive) &&
        parse_brace(cursor, '}', &PrimitiveLayout::close)) {
        batch.primitives.push_back(primitive);
        return true;
    }
    batch.faces.resize(face_count);
    batch.points.resize(point_count);
    return false;
}

bool PrimitiveParser::parse_brace(Cursor& cursor, char brace, std::string_view PrimitiveLayout::* part) {
    if (!expect(cursor, brace))
        return false;
    if (layout)
        layout->*part = cursor.since(cursor.at - 1);
    return true;
}

bool PrimitiveParser::parse_body(Cursor& cursor, bw_primitive& primitive) {
    if (const char next = cursor.next(); next == '(' || next == '}')
        return parse_faces(cursor, primitive, false);

    const std::string_view keyword = cursor.keyword();
    const bool patch = iequals(keyword, "patchDef2");
    if (!patch && !iequals(keyword, "brushDef")) {
        cursor.at = keyword.data();
        return cursor.fail("a face, \"brushDef\" or \"patchDef2\"");
    }
    if (layout)
        layout->keyword = keyword;
    return parse_brace(cursor, '{', &PrimitiveLayout::inner_open) &&
           (patch ? parse_patch(cursor, primitive) : parse_faces(cursor, primitive, true)) &&
           parse_brace(cursor, '}', &PrimitiveLayout::inner_close);
}

bool PrimitiveParser::parse_faces(Cursor& cursor, bw_primitive& brush, bool matrix) {
    brush.kind = BW_KIND_BRUSH;
    brush.first = static_cast<std::uint32_t>(batch.faces.size());
    for (; cursor.next() == '('; ++brush.count) {
        const char* start = cursor.at;
        const std::size_t first_token = layout ? layout->tokens.size() : 0;
        bw_face& face = batch.faces.emplace_back();
        for (auto& point : face.points) {
            if (!expect(cursor, '(') || !parse_vector(cursor, point) || !expect(cursor, ')'))
                return false;
        }
        cursor.next();
        const char* surface = cursor.at;
        if (!parse_surface(cursor, face.surface, matrix))
            return false;
        if (layout)
            layout->faces.push_back({cursor.since(start), surface, first_token});
    }
    return cursor.peek() == '}' || cursor.fail("another face or the brush's \"}\"");
}

bool PrimitiveParser::parse_surface(Cursor& cursor, std::uint32_t& index, bool matrix) {
    const char* start = cursor.at;
    const std::string_view key = cache ? cache->key_at(cursor) : std::string_view();
    SurfaceCache::Entry* entry = key.empty() ? nullptr : &cache->entry_for(key);
    // The first character tells a matrix, unless it starts a very odd texture name.
    if (entry && matrix != (key.front() == '('))
        entry = nullptr;
    if (entry && key == std::string_view(entry->text, entry->size)) {
        index = entry->surface;
        cursor.at += entry->used;
        return true;
    }

    const std::uint32_t line = cursor.line;
    bw_surface surface{.projection = BW_PROJECTION_MATRIX};
    if (!matrix) {
        if (!parse_texture(cursor, surface))
            return false;
        surface.projection = cursor.next() == '[' ? BW_PROJECTION_AXES : BW_PROJECTION_STANDARD;
    }
    if (!parse_projection(cursor, surface) || (matrix && !parse_texture(cursor, surface)))
        return false;
    parse_flags(cursor, surface);

    index = static_cast<std::uint32_t>(batch.surfaces.size());
    batch.surfaces.push_back(surface);
    if (entry && cursor.line == line && cursor.at <= end_of(key))
        *entry = {start, static_cast<std::uint16_t>(key.size()),
                  static_cast<std::uint16_t>(cursor.at - start), index};
    return true;
}

bool PrimitiveParser::parse_patch(Cursor& cursor, bw_primitive& patch) {
    cursor.next();
    const char* start = cursor.at;
    bw_surface surface{.projection = BW_PROJECTION_STANDARD};
    if (!parse_texture(cursor, surface) || !expect(cursor, '('))
        return false;
    for (std::uint32_t* size : {&patch.width, &patch.height}) {
        cursor.next();
        const char* place = cursor.at;
        double number = 0;
        if (!cursor.number(number) || !is_patch_size(number)) {
            cursor.at = place;
            return cursor.fail("an odd patch size of 3 or more");
        }
        *size = static_cast<std::uint32_t>(number);
    }
    parse_flags(cursor, surface);
    if (!expect(cursor, ')') || !expect(cursor, '('))
        return false;

    patch.kind = BW_KIND_PATCH;
    patch.first = static_cast<std::uint32_t>(batch.points.size());
    for (std::uint32_t column = 0; column < patch.width; ++column) {
        if (!expect(cursor, '('))
            return false;
        for (std::uint32_t row = 0; row < patch.height; ++row, ++patch.count) {
            bw_control_point& point = batch.points.emplace_back();
            if (!expect(cursor, '(') || !parse_vector(cursor, point.position) ||
                !cursor.number(point.uv[0]) || !cursor.number(point.uv[1]) || !expect(cursor, ')'))
                return false;
        }
        if (!expect(cursor, ')'))
            return false;
    }
    if (!expect(cursor, ')'))
        return false;

    patch.surface = static_cast<std::uint32_t>(batch.surfaces.size());
    batch.surfaces.push_back(surface);
    if (layout)
        layout->patch = cursor.since(start);
    return true;
}

} // namespace bw::textmap
