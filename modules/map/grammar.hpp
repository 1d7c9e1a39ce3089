// Keys, faces and patches. The reader uses this on the file, the writer on the source of what was edited.
#pragma once
#include "cursor.hpp"

#include <bw/map.hpp>

#include <array>

namespace bw::textmap {

/// In a pattern, `#` is a number and `$` the texture name.
inline constexpr std::string_view points_pattern = "( # # # ) ( # # # ) ( # # # )";
inline constexpr std::string_view control_point_pattern = "( # # # # # )";

constexpr std::string_view surface_pattern(std::uint32_t projection) {
    if (projection == BW_PROJECTION_MATRIX)
        return "( ( # # # ) ( # # # ) ) $";
    return projection == BW_PROJECTION_AXES ? "$ [ # # # # ] [ # # # # ] # # #" : "$ # # # # #";
}

/// The numbers that surface_pattern stands for, in its order, then nulls.
template <class Surface>
auto pattern_numbers(Surface& s) -> std::array<decltype(&s.rotation), 11> {
    if (s.projection == BW_PROJECTION_MATRIX)
        return {s.u, s.u + 1, s.u + 2, s.v, s.v + 1, s.v + 2};
    if (s.projection == BW_PROJECTION_AXES)
        return {s.u,     s.u + 1,     s.u + 2,     s.shift, s.v,        s.v + 1,
                s.v + 2, s.shift + 1, &s.rotation, s.scale, s.scale + 1};
    return {s.shift, s.shift + 1, &s.rotation, s.scale, s.scale + 1};
}

/// Flags pass through a double, which holds every whole number below this.
inline constexpr double flags_limit = 0x1p53;

constexpr bool is_patch_size(double size) {
    return size >= 3 && size < 0x1p31 && size == static_cast<int>(size) && static_cast<int>(size) % 2 == 1;
}

bool parse_pair(Cursor& cursor, bw_pair& pair);
/// What may follow a surface's numbers on their line: the three flags, then `extra`.
void parse_flags(Cursor& cursor, bw_surface& surface);

/// Finds the surfaces of a batch again by their text, so that their numbers are parsed once.
class SurfaceCache {
public:
    struct Entry {
        const char* text = nullptr; // To the end of the line.
        std::uint16_t size = 0;
        std::uint16_t used = 0; // How much of it is the surface.
        std::uint32_t surface = 0;
    };

    explicit SurfaceCache(char line_end) : line_end_(line_end) {}

    /// The rest of the cursor's line. Empty if that is too long to be one surface.
    std::string_view key_at(const Cursor& cursor) const;
    /// Where `key` belongs. It may hold another.
    Entry& entry_for(std::string_view key) {
        return entries_[std::hash<std::string_view>{}(key) % entry_count];
    }
    void clear() { entries_.assign(entry_count, {}); }

private:
    static constexpr std::size_t entry_count = 8192;

    char line_end_;
    std::vector<Entry> entries_{entry_count};
};

/// Where the parts of a primitive lie in its text.
struct PrimitiveLayout {
    struct Face {
        std::string_view text;
        const char* surface;
        std::size_t first_token;
    };

    std::string_view open, close;
    std::string_view keyword, inner_open, inner_close; // Empty for a plain brush.
    std::string_view patch;                            // From the texture name to the last ")".
    std::vector<Face> faces;
    std::vector<Token> tokens;
};

/// Appends primitives to a batch.
struct PrimitiveParser {
    PrimitiveBatch& batch;
    SurfaceCache* cache = nullptr;
    PrimitiveLayout* layout = nullptr; // Filled in if set. Not together with a cache.

    /// From "{" to "}". Leaves the primitive's source and line to the caller. A failure adds only surfaces.
    bool parse(Cursor& cursor);

private:
    bool parse_body(Cursor& cursor, bw_primitive& primitive);
    bool parse_faces(Cursor& cursor, bw_primitive& brush, bool matrix);
    bool parse_surface(Cursor& cursor, std::uint32_t& index, bool matrix);
    bool parse_patch(Cursor& cursor, bw_primitive& patch);
    bool parse_brace(Cursor& cursor, char brace, std::string_view PrimitiveLayout::* part);
};

} // namespace bw::textmap
