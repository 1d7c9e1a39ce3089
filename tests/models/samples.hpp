// Small model files. Unless it says otherwise, each holds one triangle that faces +X, with the corners
// (0 0 0), (0 0 8) and (0 4 0) at the bottom left, top left and bottom right of its texture.
#pragma once
#include "support/test_game.hpp"

namespace bw::test {

/// Colour i is (i, 255 - i, 7).
std::string sample_palette();
/// One texel of this colour.
std::string sample_tga(std::uint8_t red, std::uint8_t green, std::uint8_t blue);

/// Its second skin and second frame are groups. Skins are index 1 and 2; the second frame is twice as tall.
std::string sample_mdl(bool back_of_seam = false);
/// The second frame is twice as tall. The skins are models/a.pcx and models/b.pcx.
std::string sample_md2();
/// The second frame is twice as tall. Its surface is "Body_1".
std::string sample_md3(std::string_view shader = "models/own.tga");
/// Skin families are index 1 and 255. The second sequence turns it by 90 degrees and lifts it by 16.
std::string sample_studio(std::uint32_t texture_flags = 0, bool with_textures = true);
/// Two frames of 2 by 1 texels, the second a group, whose top left corner is (-1 3).
std::string sample_sprite(std::uint32_t version, std::uint32_t half_life_blend = 0);
std::string sample_sp2();
std::string sample_iqm();
std::string sample_zym();
std::string sample_dpm();
std::string sample_ase(std::string_view diffuse_map = "*BITMAP \"C:\\q3\\baseq3\\textures\\yard\\wall.tga\"");
std::string sample_obj();

/// A game folder that starts with a palette, and the generic profile on it.
struct ModelGame {
    TempFolder folder;
    TestLog log;
    std::shared_ptr<Game> game;

    explicit ModelGame(const std::map<std::string, std::string>& files = {});
    Model get(std::string_view path, int skin = 0, int frame = 0) const;
};

std::size_t triangle_count(const Model& model);
/// Positive if the triangles are clockwise seen from outside.
double volume(const Model& model);

} // namespace bw::test
