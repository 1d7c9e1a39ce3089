#include "samples.hpp"

#include <bit>
#include <cstring>

namespace bw::test {
namespace {

/// Writes a binary file. An offset is written as a label, which may be placed later.
class Layout {
public:
    explicit Layout(std::endian order = std::endian::little) : order_(order) {}

    Layout& text(std::string_view bytes, std::size_t width = 0) {
        bytes_.append(bytes).append(std::max(width, bytes.size()) - bytes.size(), '\0');
        return *this;
    }
    Layout& zeros(std::size_t count) { return text("", count); }
    Layout& words(std::initializer_list<std::int64_t> values, std::size_t size = 4) {
        for (const std::int64_t value : values)
            bytes_ += encode(value, size);
        return *this;
    }
    Layout& shorts(std::initializer_list<std::int64_t> values) { return words(values, 2); }
    Layout& bytes(std::initializer_list<std::int64_t> values) { return words(values, 1); }
    Layout& floats(std::initializer_list<float> values) {
        for (const float value : values)
            words({std::bit_cast<std::uint32_t>(value)});
        return *this;
    }
    Layout& offset(const std::string& label) {
        uses_[bytes_.size()] = label;
        return zeros(4);
    }
    Layout& table(std::int64_t count, const std::string& label) { return words({count}).offset(label); }
    Layout& place(const std::string& label) {
        places_[label] = std::ssize(bytes_);
        return *this;
    }
    /// Places the label "end".
    std::string finish() {
        place("end");
        for (const auto& [at, label] : uses_)
            bytes_.replace(at, 4, encode(places_.at(label), 4));
        return bytes_;
    }

private:
    std::string encode(std::int64_t value, std::size_t size) const {
        std::string out;
        for (std::size_t i = 0; i < size; ++i)
            out += static_cast<char>(value >> 8 * (order_ == std::endian::little ? i : size - 1 - i));
        return out;
    }

    std::endian order_;
    std::string bytes_;
    std::map<std::size_t, std::string> uses_;
    std::map<std::string, std::int64_t> places_;
};

constexpr std::initializer_list<float> corners{0, 0, 0, 0, 0, 8, 0, 4, 0};
constexpr std::initializer_list<float> coordinates{0, 1, 0, 0, 1, 1};
/// A bone that is lifted by 2, with a child that is lowered by 2.
constexpr std::initializer_list<float> two_bones{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 2,
                                                 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, -2};

} // namespace

std::string sample_palette() {
    Layout file;
    for (int i = 0; i < 256; ++i)
        file.bytes({i, 255 - i, 7});
    return file.finish();
}

std::string sample_tga(std::uint8_t red, std::uint8_t green, std::uint8_t blue) {
    return Layout().bytes({0, 0, 2}).zeros(9).shorts({1, 1}).bytes({24, 0, blue, green, red}).finish();
}

std::string sample_mdl(bool back_of_seam) {
    Layout file;
    file.text("IDPO").words({6}).floats({1, 2, 1, 0, 0, -1}).zeros(16).words({2, 8, 8, 3, 1, 2, 0, 0, 0});
    file.words({0}).text(std::string(64, 1));
    file.words({1, 2}).floats({0.1F, 0.2F}).text(std::string(64, 2)).text(std::string(64, 3));
    file.words({32, 0, 7, 0, 0, 0, 0, 7, 7}).words({!back_of_seam, 0, 1, 2});
    file.words({0}).zeros(24).bytes({0, 0, 1, 0, 0, 0, 9, 0, 0, 2, 1, 0});
    file.words({1, 1}).zeros(8).floats({0.1F}).zeros(24).bytes({0, 0, 1, 0, 0, 0, 17, 0, 0, 2, 1, 0});
    return file.finish();
}

std::string sample_md2() {
    Layout file;
    file.text("IDP2").words({8, 8, 8, 52, 2, 3, 3, 1, 0, 2});
    file.offset("skins").offset("uv").offset("triangles").offset("frames").offset("end").offset("end");
    file.place("skins").text("models/a.pcx", 64).text("models/b.pcx", 64);
    file.place("uv").shorts({7, 7, 0, 0, 0, 7}).place("triangles").shorts({0, 1, 2, 2, 1, 0}).place("frames");
    for (const float height : {1.0F, 2.0F})
        file.floats({1, 1, height, 0, 0, 0}).zeros(16).bytes({0, 0, 0, 0, 0, 0, 8, 0, 0, 4, 0, 0});
    return file.finish();
}

std::string sample_md3(std::string_view shader) {
    Layout surface;
    surface.text("IDP3").text("Body_1", 64).words({0, 2, 1, 3, 1});
    surface.offset("triangles").offset("shaders").offset("uv").offset("vertices").offset("end");
    surface.place("triangles").words({0, 1, 2}).place("shaders").text(shader, 68);
    surface.place("uv").floats(coordinates).place("vertices");
    for (const int height : {8, 16})
        surface.shorts({0, 0, 0, 0, 0, 0, height * 64, 0, 0, 4 * 64, 0, 0});
    Layout file;
    file.text("IDP3").words({15}).zeros(68).words({2, 0, 1, 0, 0, 0}).offset("surfaces").offset("end");
    return file.place("surfaces").text(surface.finish()).finish();
}

std::string sample_studio(std::uint32_t texture_flags, bool with_textures) {
    Layout file;
    file.text("IDST").words({10}).zeros(64).offset("end").zeros(64).table(2, "bones").zeros(16);
    file.table(2, "sequences").zeros(8).table(with_textures ? 2 : 0, "textures").words({0, 1});
    file.table(2, "skins").table(1, "parts");
    file.place("bones").zeros(32).words({-1}).zeros(28).floats(
        {0, 0, 2, 0, 0, 0, 1, 1, 0.5F, 1, 1, 0.01570796F});
    file.zeros(32).words({0}).zeros(28).floats({0, 0, -2, 0, 0, 0, 1, 1, 1, 1, 1, 1});
    file.place("sequences").zeros(124).offset("rest").zeros(48).zeros(124).offset("turn").zeros(48);
    file.place("rest").zeros(24);
    file.place("turn")
        .shorts({0, 0, 24, 0, 0, 28})
        .zeros(12)
        .bytes({1, 1})
        .shorts({32})
        .bytes({1, 1})
        .shorts({100});
    file.place("skins").shorts({0, 1}).place("textures");
    file.zeros(64).words({texture_flags, 2, 2}).offset("first").zeros(64).words({texture_flags, 2, 2});
    file.offset("second").place("first").bytes({1, 1, 1, 1}).text(sample_palette());
    file.place("second").bytes({255, 255, 255, 255}).text(sample_palette());
    file.place("parts").zeros(64).words({2, 1}).offset("alternatives").place("alternatives");
    for (int alternative = 0; alternative < 2; ++alternative) {
        file.zeros(72).table(1, "meshes").table(3, "owners").offset("vertices");
        file.table(1, "owners").offset("normals").zeros(8);
    }
    file.place("meshes").table(1, "commands").zeros(12).place("owners").bytes({1, 1, 1, 0});
    file.place("vertices").floats(corners).place("normals").floats({0, 0, 1});
    return file.place("commands").shorts({3, 0, 0, 0, 2, 1, 0, 0, 0, 2, 0, 2, 2, 0}).finish();
}

std::string sample_sprite(std::uint32_t version, std::uint32_t half_life_blend) {
    Layout file;
    file.text("IDSP").words({version, 2});
    if (version == 2)
        file.words({half_life_blend});
    file.words({0, 2, 1, 2, 0, 0});
    if (version == 2)
        file.shorts({256}).text(sample_palette());
    const auto picture = [&](int index) {
        file.words({-1, 3, 2, 1});
        version == 32 ? file.bytes({index, 255 - index, 7, 255, 0, 0, 0, 0}) : file.bytes({index, 255});
    };
    file.words({0});
    picture(1);
    file.words({1, 2}).floats({0.1F, 0.2F});
    picture(2);
    picture(3);
    return file.finish();
}

std::string sample_sp2() {
    return Layout().text("IDS2").words({2, 1, 2, 1, 1, -2}).text("sprites/puff.pcx", 64).finish();
}

std::string sample_iqm() {
    Layout file;
    file.text("INTERQUAKEMODEL", 16).words({2}).offset("end").words({0}).table(32, "text").table(1, "meshes");
    file.words({2}).table(4, "arrays").table(1, "triangles");
    file.place("text").text("", 1).text("body", 5).text("models/own", 26);
    file.place("meshes").words({1, 6, 1, 3, 0, 1}).place("triangles").words({1, 2, 3});
    file.place("arrays").words({1, 0, 7, 2}).offset("uv").words({0, 0, 7, 3}).offset("positions");
    return file.place("uv")
        .zeros(8)
        .floats(coordinates)
        .place("positions")
        .zeros(12)
        .floats(corners)
        .finish();
}

std::string sample_zym() {
    Layout file(std::endian::big);
    file.text("ZYMOTICMODEL").words({1}).offset("end").zeros(28).words({3, 1, 1, 2, 1});
    for (const char* lump : {"scenes", "poses", "bones", "end", "vertices", "uv", "triangles", "shaders"})
        file.offset(lump).zeros(4);
    file.place("scenes").zeros(68).words({0, 1}).place("poses").floats(two_bones);
    file.place("bones").zeros(36).words({-1}).zeros(40);
    file.place("vertices")
        .words({1})
        .floats({0, 0, 0})
        .words({1})
        .floats({0, 0, 8})
        .words({0})
        .floats({0, 4, -2});
    file.place("uv").floats({0, 0, 0, 1, 1, 0}).place("triangles").words({1, 2, 1, 0});
    return file.place("shaders").text("models/own", 32).finish();
}

std::string sample_dpm() {
    Layout file(std::endian::big);
    file.text("DARKPLACESMODEL", 16).words({2}).offset("end").zeros(32).words({2, 1, 1});
    file.offset("bones").offset("meshes").offset("frames").place("bones").zeros(32).words({-1}).zeros(44);
    file.place("frames").zeros(64).offset("poses").place("poses").floats(two_bones);
    file.place("meshes").text("models/own", 32).words({3, 1});
    file.offset("vertices").offset("uv").offset("triangles").offset("end").place("vertices");
    file.words({1}).floats({0, 0, 0, 1}).zeros(12).words({1});
    file.words({2}).floats({0, 0, 4, 0.5F}).zeros(12).words({1}).floats({0, 0, 3, 0.5F}).zeros(12).words({0});
    file.words({1}).floats({0, 4, 0, 1}).zeros(12).words({1});
    return file.place("uv").floats(coordinates).place("triangles").words({2, 1, 0}).finish();
}

std::string sample_ase(std::string_view diffuse_map) {
    return R"(*3DSMAX_ASCIIEXPORT 200
*COMMENT "A brace { in a string"
*MATERIAL_LIST {
 *MATERIAL 0 {
  *SUBMATERIAL 0 { *MATERIAL_NAME "unused" }
  *SUBMATERIAL 1 {
   *MATERIAL_NAME "Material #1"
   *MAP_BUMP { *BITMAP "bumps.tga" }
   *MAP_DIFFUSE { )" +
           std::string(diffuse_map) + R"( }
  }
 }
}
*GROUP "All" {
 *GEOMOBJECT {
  *MESH {
   *MESH_VERTEX_LIST {
    *MESH_VERTEX 0 0.0 0.0 0.0
    *MESH_VERTEX 1 0.0 0.0 8.0
    *MESH_VERTEX 2 0.0 4.0 0.0
   }
   *MESH_FACE_LIST {
    *MESH_FACE 0: A: 0 B:2 C: 1 AB: 1 BC: 1 CA: 1 *MESH_SMOOTHING *MESH_MTLID 3
   }
   *MESH_TVERTLIST {
    *MESH_TVERT 0 0.0 0.0 0.0
    *MESH_TVERT 1 1.0 0.0 0.0
    *MESH_TVERT 2 0.0 1.0 0.0
   }
   *MESH_TFACELIST { *MESH_TFACE 0 0 1 2 }
  }
  *MATERIAL_REF 0
 }
})";
}

std::string sample_obj() {
    return "# Y is up\nmtllib my library.mtl\nv 0.0 0.0 0.0\nv 0.0 8.0 0.0\nv 0.0 0.0 -4.0\n"
           "vt 0.0 0.0\nvt 1.0 0.0\nvt 0.0 1.0\nusemtl paint\nf 1/1 \\\n -1/2/1 2/-1 # the only face\n";
}

ModelGame::ModelGame(const std::map<std::string, std::string>& files) {
    folder.write("gfx/palette.lmp", sample_palette());
    for (const auto& [path, bytes] : files)
        folder.write(path, bytes);
    game = load_game_at("generic", folder.path(), log);
    log.text.clear();
}

Model ModelGame::get(std::string_view path, int skin, int frame) const {
    return *must(game->models().get({std::string(path), skin, frame}));
}

std::size_t triangle_count(const Model& model) {
    std::size_t count = 0;
    for (const ModelMesh& mesh : model.meshes)
        count += mesh.triangles.size() / 3;
    return count;
}

double volume(const Model& model) {
    double sum = 0;
    for (const ModelMesh& mesh : model.meshes) {
        const auto corner = [&](std::size_t i) {
            return Vec3(mesh.vertices[mesh.triangles[i]].position) - model.bounds.center();
        };
        for (std::size_t i = 0; i < mesh.triangles.size(); i += 3)
            sum += dot(corner(i), outward_cross({corner(i), corner(i + 1), corner(i + 2)})) / 6;
    }
    return sum;
}

} // namespace bw::test
