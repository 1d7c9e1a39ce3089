#include "dialects.hpp"

#include "cursor.hpp"

namespace bw::textmap {
namespace {

struct TellingClass {
    std::string_view prefix;
    Game game;
};

/// Classes that, among the games that share a syntax, only one has.
constexpr TellingClass telling_classes[] = {
    {"func_areaportal", Game::quake2},
    {"item_armor_jacket", Game::quake2},
    {"item_adrenaline", Game::quake2},
    {"weapon_hyperblaster", Game::quake2},
    {"target_changelevel", Game::quake2},
    {"misc_explobox", Game::quake2},
    {"func_wall", Game::quake2},
    {"target_position", Game::quake3},
    {"target_location", Game::quake3},
    {"func_static", Game::quake3},
    {"func_bobbing", Game::quake3},
    {"team_ctf_", Game::quake3},
    {"weapon_plasmagun", Game::quake3},
    {"ai_", Game::wolfenstein},
    {"props_", Game::wolfenstein},
    {"script_mover", Game::wolfenstein},
    {"script_multiplayer", Game::wolfenstein},
    {"func_invisible_user", Game::wolfenstein},
    {"misc_mg42", Game::wolfenstein},
    {"team_wolf_", Game::wolfenstein},
    {"npc_", Game::elite_force},
    {"fx_", Game::elite_force},
    {"func_usable", Game::elite_force},
    {"misc_model_breakable", Game::elite_force},
    {"target_scriptrunner", Game::elite_force},
    {"waypoint_navgoal", Game::elite_force},
    {"weapon_compressionrifle", Game::elite_force},
    {"weapon_imod", Game::elite_force},
};

constexpr std::int64_t detail_contents = 1 << 27;

/// Quake 2 files its textures by episode and unit: e1u1/floor.
bool in_unit_folder(std::string_view texture) {
    return texture.size() > 4 && lower(texture[0]) == 'e' && lower(texture[2]) == 'u' && texture[4] == '/';
}

template <class Keep>
std::string names_where(Keep keep) {
    std::string names;
    for (const Dialect& dialect : dialects) {
        if (keep(dialect))
            names.append(names.empty() ? "" : " ").append(dialect.name);
    }
    return names;
}

} // namespace

void DialectEvidence::add_header(std::string_view header) {
    for (const std::string_view line : lines_of(without_bom(header))) {
        if (!line.starts_with(format_comment))
            continue;
        const std::string_view format = trim(line.substr(format_comment.size()));
        if (format.starts_with("Quake2"))
            declared_ = Game::quake2;
        else if (format.starts_with("Quake3"))
            declared_ = Game::quake3;
        else if (format == "Standard" || format == "Valve" || format == "Hexen2")
            declared_ = Game::quake;
    }
}

void DialectEvidence::add_pairs(std::span<const bw_pair> pairs) {
    for (const bw_pair& pair : pairs) {
        const std::string_view key = view(pair.key), value = view(pair.value);
        wad_key_ |= key == "wad";
        valve_key_ |= key == "mapversion" && value == "220";
        if (key != "classname")
            continue;
        for (const TellingClass& telling : telling_classes)
            classes_[static_cast<int>(telling.game)] += istarts_with(value, telling.prefix);
    }
}

void DialectEvidence::add_batch(const PrimitiveBatch& batch) {
    patches_ |= !batch.points.empty();
    std::vector<char> seen(batch.surfaces.size());
    for (const bw_face& face : batch.faces) {
        if (!std::exchange(seen[face.surface], true))
            add_surface(batch.surfaces[face.surface]);
    }
}

void DialectEvidence::add_surface(const bw_surface& surface) {
    const std::string_view texture = view(surface.texture);
    if (surfaces_++ == 0)
        first_projection_ = surface.projection;
    with_flags_ += surface.has_flags;
    in_folders_ += texture.find('/') != std::string_view::npos;
    long_names_ += texture.size() > longest_wad_name;
    scaled_down_ += std::abs(surface.scale[0]) < 1;
    quake2_flags_ += (surface.contents & ~detail_contents) != 0 || surface.value != 0;
    quake2_textures_ += in_unit_folder(texture);
    quake3_textures_ += istarts_with(texture, "common/");
}

bool DialectEvidence::fits(const Dialect& dialect) const {
    // A file that mixes syntaxes goes by its first face, as it does in the compilers.
    const bw_map_traits& traits = dialect.traits;
    return (traits.projections & first_projection_) == first_projection_ &&
           (!patches_ || (traits.features & BW_MAP_PATCHES)) &&
           (with_flags_ == 0 || (traits.features & BW_MAP_FACE_FLAGS));
}

std::optional<Game> DialectEvidence::game() const {
    const auto classes = [&](Game game) { return classes_[static_cast<int>(game)]; };
    const std::size_t wolfenstein = classes(Game::wolfenstein), elite_force = classes(Game::elite_force);
    Game quake3_game = Game::quake3;
    if (wolfenstein != elite_force && first_projection_ != BW_PROJECTION_AXES)
        quake3_game = wolfenstein > elite_force ? Game::wolfenstein : Game::elite_force;

    // From the surest sign to the weakest.
    if (patches_ || first_projection_ == BW_PROJECTION_MATRIX || declared_ == Game::quake3)
        return quake3_game;
    if (declared_ == Game::quake2)
        return declared_;
    if (with_flags_ == 0 && (declared_ || wad_key_ || (in_folders_ == 0 && (surfaces_ > 0 || valve_key_))))
        return Game::quake;
    if (surfaces_ == 0)
        return std::nullopt;
    if (with_flags_ == 0 && long_names_ == 0 && quake3_textures_ > quake2_textures_)
        return Game::quake; // Converted from Quake 3, whose own faces have flags.
    if (quake2_textures_ != quake3_textures_)
        return quake2_textures_ > quake3_textures_ ? Game::quake2 : quake3_game;
    if (with_flags_ < surfaces_)
        return Game::quake2;
    if (const std::size_t quake3 = classes(Game::quake3) + wolfenstein + elite_force;
        quake3 != classes(Game::quake2))
        return quake3 > classes(Game::quake2) ? quake3_game : Game::quake2;
    if (quake2_flags_ > 0)
        return Game::quake2;
    return scaled_down_ * 2 > surfaces_ ? std::optional(quake3_game) : std::nullopt;
}

std::string DialectEvidence::possible() const {
    return names_where([&](const Dialect& dialect) { return fits(dialect); });
}

std::string DialectEvidence::likely() const {
    const std::optional<Game> found = game();
    return names_where([&](const Dialect& dialect) {
        if (!fits(dialect) ||
            (surfaces_ == 0 && valve_key_ && dialect.traits.projections != BW_PROJECTION_AXES))
            return false;
        // What looks like plain Quake 3 may as well be for a game on its engine.
        return !found || dialect.game == found || (found == Game::quake3 && dialect.game > Game::quake3);
    });
}

} // namespace bw::textmap
