// The rows of this module, and how a file's content chooses among them.
#pragma once
#include <bw/map.hpp>

namespace bw::textmap {

enum class Game { quake, quake2, quake3, wolfenstein, elite_force };

struct Dialect {
    const char* name;
    Game game;
    std::string_view format_comment; // Its name in TrenchBroom's "// Format:" line.
    bw_map_traits traits;
};

constexpr bw_map_traits traits(const char* title, std::uint32_t projections, std::uint32_t features,
                               std::uint32_t longest_texture = 0) {
    return {title,
            "map reg pfb",
            "quake",
            projections,
            features | BW_MAP_LAYERS | BW_MAP_GROUPS | BW_MAP_TEXT,
            longest_texture};
}

inline constexpr std::uint32_t quake3_features = BW_MAP_PATCHES | BW_MAP_FACE_FLAGS | BW_MAP_FLAGS_BY_DEFAULT;
inline constexpr std::uint32_t longest_wad_name = 15, longest_wal_name = 31;
inline constexpr std::uint32_t standard_or_matrix = BW_PROJECTION_STANDARD | BW_PROJECTION_MATRIX;

inline constexpr Dialect dialects[] = {
    {"quake1", Game::quake, "Standard", traits("Quake", BW_PROJECTION_STANDARD, 0, longest_wad_name)},
    {"quake2", Game::quake2, "Quake2",
     traits("Quake 2", BW_PROJECTION_STANDARD, BW_MAP_FACE_FLAGS, longest_wal_name)},
    {"quake3", Game::quake3, "Quake3 (legacy)", traits("Quake 3", BW_PROJECTION_STANDARD, quake3_features)},
    {"quake3bp", Game::quake3, "Quake3",
     traits("Quake 3 (brush primitives)", BW_PROJECTION_MATRIX, quake3_features)},
    {"wolf", Game::wolfenstein, "Quake3 (legacy)",
     traits("Wolfenstein", standard_or_matrix, quake3_features)},
    {"stvef", Game::elite_force, "Quake3 (legacy)",
     traits("Elite Force", standard_or_matrix, quake3_features)},
    {"hl", Game::quake, "Valve",
     traits("Half-Life and Quake (Valve 220)", BW_PROJECTION_AXES, 0, longest_wad_name)},
    {"quake2valve", Game::quake2, "Quake2 (Valve)",
     traits("Quake 2 (Valve 220)", BW_PROJECTION_AXES, BW_MAP_FACE_FLAGS, longest_wal_name)},
    {"quake3valve", Game::quake3, "Quake3 (Valve)",
     traits("Quake 3 (Valve 220)", BW_PROJECTION_AXES, quake3_features)},
};

inline constexpr std::string_view game_comment = "// Game:";
inline constexpr std::string_view format_comment = "// Format:";

/// Gathers what a file gives away about its dialect.
class DialectEvidence {
public:
    void add_header(std::string_view header);
    void add_pairs(std::span<const bw_pair> pairs);
    void add_batch(const PrimitiveBatch& batch);

    /// Both are lists for `finish`.
    std::string possible() const;
    std::string likely() const;

private:
    void add_surface(const bw_surface& surface);
    bool fits(const Dialect& dialect) const;
    std::optional<Game> game() const;

    std::uint32_t first_projection_ = 0; // Of a face.
    bool patches_ = false;
    std::optional<Game> declared_;
    bool wad_key_ = false, valve_key_ = false;
    // How many surfaces, or entities, show each sign.
    std::size_t surfaces_ = 0, with_flags_ = 0, in_folders_ = 0, long_names_ = 0, scaled_down_ = 0;
    std::size_t quake2_flags_ = 0, quake2_textures_ = 0, quake3_textures_ = 0;
    std::size_t classes_[5] = {}; // By Game.
};

} // namespace bw::textmap
