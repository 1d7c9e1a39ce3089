#include "samples.hpp"

#include <bw/model.hpp>

#include <random>

using namespace bw;
using namespace bw::test;
using Catch::Contains;

namespace {

using Texel = std::vector<std::uint8_t>;

Texel texel(const Model& model, std::size_t index = 0) {
    const Image& skin = *model.meshes.at(0).skin;
    return {&skin.rgba.at(index * 4), &skin.rgba.at(index * 4) + 4};
}

std::map<std::string, std::string> triangle_files() {
    return {{"mdl", sample_mdl()},      {"md2", sample_md2()}, {"md3", sample_md3()},
            {"hlmdl", sample_studio()}, {"iqm", sample_iqm()}, {"zym", sample_zym()},
            {"dpm", sample_dpm()},      {"ase", sample_ase()}, {"obj", sample_obj()}};
}

std::map<std::string, std::string> all_files() {
    auto files = triangle_files();
    files.insert({{"spr", sample_sprite(1)},
                  {"hlspr", sample_sprite(2)},
                  {"spr32", sample_sprite(32)},
                  {"sp2", sample_sp2()}});
    return files;
}

void check_sample_triangle(const Model& model) {
    REQUIRE(triangle_count(model) == 1);
    const ModelMesh& mesh = model.meshes[0];
    PlanePoints points;
    for (std::size_t i = 0; i < 3; ++i) {
        const auto [position, uv] = mesh.vertices[mesh.triangles[i]];
        points[i] = position;
        CHECK(near(uv, glm::vec2(position.y / 4, 1 - position.z / 8), 0.1)); // MDL uses texel centres.
    }
    CHECK(outward_cross(points) == Vec3(32, 0, 0));
    CHECK(model.bounds == Bounds{{0, 0, 0}, {0, 4, 8}});
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

/// Reads `bytes` afresh, from a file on disk.
Result<std::shared_ptr<const Model>> read_bytes(const ModelGame& world, std::string_view bytes) {
    std::filesystem::remove(world.folder / "subject"); // Replacing a file makes some disks flush it.
    const std::string path = to_utf8(world.folder.write("subject", bytes));
    Models models(world.game->source(), world.game->materials());
    return models.get({path});
}

bool is_anything(Bytes) {
    return true;
}

/// A careless module, whose fault the requested frame chooses.
Result<ModelData> read_carelessly(Host, const ModelRequest& request) {
    MeshData mesh{.vertices = {{}, {}, {}}, .indices = {0, 1, request.frame == 0 ? 3U : 2U}};
    if (request.frame == 1)
        mesh.skin = 0;
    if (request.frame == 2)
        mesh.vertices[1].position[2] = std::numeric_limits<float>::quiet_NaN();
    return ModelData{{mesh}};
}

constexpr bw_model_traits careless_traits{"Careless", "lmp"};

} // namespace

TEST_CASE("every format is known by its content, and gives Z up, clockwise triangles and v downward") {
    const ModelGame world(triangle_files());
    for (const auto& [name, bytes] : triangle_files()) {
        CAPTURE(name);
        check_sample_triangle(world.get(name));
    }
    CHECK(world.log.text.empty());
}

TEST_CASE("the frame is chosen, and one that is missing means the first") {
    const ModelGame world(triangle_files());
    for (const char* name : {"mdl", "md2", "md3"}) {
        CAPTURE(name);
        CHECK(world.get(name, 0, 1).bounds.max.z == 16);
        CHECK(world.get(name, 0, 2).bounds.max.z == 8);
        CHECK(world.get(name, -1, -1).bounds.max.z == 8);
    }
}

TEST_CASE("a Quake model wears the chosen skin in the game's palette") {
    ModelGame world({{"a.mdl", sample_mdl()}, {"back.mdl", sample_mdl(true)}});
    CHECK(texel(world.get("a.mdl")) == Texel{1, 254, 7, 255});
    CHECK(texel(world.get("a.mdl", 1)) == Texel{2, 253, 7, 255});
    CHECK(world.get("back.mdl").meshes[0].vertices[0].uv.x == 4.5F / 8);

    std::filesystem::remove(world.folder / "gfx/palette.lmp");
    CHECK(world.game->reload_changed());
    CHECK(texel(world.get("a.mdl")) == Texel{30, 30, 30, 255});
    CHECK_THAT(world.log.text, Contains("gfx/palette.lmp"));
}

TEST_CASE("an MD3's skin file replaces its shaders") {
    const ModelGame world({{"m/a.md3", sample_md3()},
                           {"m/a_default.skin", "\xEF\xBB\xBF"
                                                "BODY,m\\red.tga\r\ntag_head,\r\n"},
                           {"m/a.md3_1.skin", "// DarkPlaces\nreplace \"Body_1\" \"m/blue\"\n"},
                           {"m/red.tga", sample_tga(255, 0, 0)},
                           {"m/blue.tga", sample_tga(0, 0, 255)},
                           {"m/a_1.md3", sample_md3()},
                           {"m/b.md3", sample_md3()},
                           {"m/bare.md3", sample_md3("gun")},
                           {"textures/gun.tga", sample_tga(0, 0, 0)},
                           {"m/c.md2", sample_md2()}});
    CHECK(world.get("m/a.md3").meshes[0].material == "m/red.tga");
    CHECK(world.get("m/a.md3", 1).meshes[0].material == "m/blue");
    CHECK(world.get("m/a.md3", 2).meshes[0].material == "m/red.tga");
    CHECK(world.get("m/a_1.md3").meshes[0].material == "m/red.tga");
    CHECK(world.get("m/bare.md3").meshes[0].material == "textures/gun");
    CHECK(world.get("m/b.md3").meshes[0].material == "models/own.tga");
    CHECK(world.get("m/c.md2", 1).meshes[0].material == "models/b.pcx");
}

TEST_CASE("a material is looked for beside the model, unless the game has it as written") {
    ModelGame world({{"m/a.md3", sample_md3()}, {"m/own.tga", sample_tga(1, 2, 3)}});
    CHECK(world.get("m/a.md3").meshes[0].material == "m/own.tga");
    world.folder.write("scripts/models.shader", "models/own\n{\n}\n");
    CHECK(world.game->reload_changed());
    CHECK(world.get("m/a.md3").meshes[0].material == "models/own.tga");
}

TEST_CASE("a model is read again when a file that it depends on changes, and only then") {
    ModelGame world({{"m/a.md3", sample_md3()}, {"m/red.tga", sample_tga(255, 0, 0)}});
    const auto first = must(world.game->models().get({"m/a.md3"}));
    CHECK_THAT(failure_of(world.game->models().get({"m/late.md3"})), Contains("m/late.md3"));
    world.folder.write("m/late.md3", sample_md3());
    world.game->reload_changed();
    CHECK(must(world.game->models().get({"M\\A.MD3"})) == first);
    CHECK(triangle_count(world.get("m/late.md3")) == 1);

    world.folder.write("m/a.md3_0.skin", "body,m/red");
    CHECK(world.game->reload_changed());
    CHECK(world.get("m/a.md3").meshes[0].material == "m/red");
    CHECK(world.game->models().list() == std::vector<std::string>{"m/a.md3", "m/late.md3"});
}

TEST_CASE("a Half-Life model is posed by its sequence, and finds its textures in NAMET.mdl") {
    const ModelGame world({{"a.mdl", sample_studio(0, false)},
                           {"aT.mdl", sample_studio(0x40)},
                           {"bare.mdl", sample_studio(0, false)},
                           {"shiny.mdl", sample_studio(0x22)}});
    const Bounds turned = world.get("a.mdl", 0, 1).bounds;
    CHECK(near(turned.min, Vec3(-4, 0, 16), 1e-4));
    CHECK(near(turned.max, Vec3(0, 0, 24), 1e-4));
    CHECK(texel(world.get("a.mdl")) == Texel{1, 254, 7, 255});
    CHECK(texel(world.get("a.mdl", 1))[3] == 0);
    CHECK(world.get("a.mdl").meshes[0].masked);

    const ModelMesh shiny = world.get("shiny.mdl").meshes[0];
    CHECK(shiny.additive);
    CHECK(shiny.vertices[0].uv == glm::vec2(0.5, 0));

    CHECK_FALSE(world.get("bare.mdl").meshes[0].skin);
    CHECK_THAT(world.log.text, Contains("bareT.mdl"));
}

TEST_CASE("sprites are rectangles that face +X") {
    const ModelGame world({{"quake", sample_sprite(1)},
                           {"rgba", sample_sprite(32)},
                           {"tested", sample_sprite(2, 3)},
                           {"added", sample_sprite(2, 1)},
                           {"faded", sample_sprite(2, 2)},
                           {"quake2", sample_sp2()}});
    for (const char* name : {"quake", "rgba", "tested", "quake2"}) {
        CAPTURE(name);
        const Model sprite = world.get(name, 0, 1);
        CHECK(sprite.billboard);
        CHECK(sprite.bounds == Bounds{{0, -1, 2}, {0, 1, 3}});
        const ModelMesh& mesh = sprite.meshes.at(0);
        const auto corner = [&](int i) { return Vec3(mesh.vertices[mesh.triangles[i]].position); };
        CHECK(outward_cross({corner(0), corner(1), corner(2)}).x > 0);
        CHECK(mesh.masked);
        if (mesh.skin) {
            CHECK(texel(sprite) == Texel{2, 253, 7, 255});
            CHECK(texel(sprite, 1)[3] == 0);
        } else {
            CHECK(mesh.material == "sprites/puff.pcx");
        }
    }
    CHECK(world.get("added").meshes[0].additive);
    CHECK(texel(world.get("faded")) == Texel{255, 0, 7, 1});
}

TEST_CASE("an ASE's bitmap names its shader, and its tiling is applied") {
    const ModelGame world({{"a.ase", sample_ase()},
                           {"b.ase", sample_ase("*UVW_U_TILING 2 *UVW_V_TILING 3 *UVW_U_OFFSET 0.5")}});
    CHECK(world.get("a.ase").meshes[0].material == "textures/yard/wall.tga");
    const ModelMesh tiled = world.get("b.ase").meshes[0];
    CHECK(tiled.material == "Material #1");
    CHECK(tiled.vertices[tiled.triangles[2]].uv == glm::vec2(1.5, 3));
}

TEST_CASE("an OBJ's material comes from its library, and a polygon is cut into triangles") {
    const ModelGame world({{"m/a.obj", sample_obj()},
                           {"m/my library.mtl", "newmtl paint\r\nmap_Kd -s 1 1 1 ..\\art\\red paint.tga\r\n"},
                           {"art/red paint.tga", sample_tga(255, 0, 0)},
                           {"quad.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1//1 2//1 3//1 4//1"}});
    CHECK(world.get("m/a.obj").meshes[0].material == "art/red paint.tga");
    CHECK(triangle_count(world.get("quad.obj")) == 2);
}

TEST_CASE("text models read the same with CRLF, a byte-order mark or decimal commas") {
    const ModelGame world;
    for (const std::string& text : {sample_ase(), sample_obj()}) {
        check_sample_triangle(*must(read_bytes(world, "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"))));
        check_sample_triangle(*must(read_bytes(world, replaced(text, ".0", ",0"))));
        std::string wide = "\xFF\xFE";
        for (const char c : text)
            wide += {c, '\0'};
        CHECK_THAT(failure_of(read_bytes(world, wide)), Contains("UTF-16"));
    }
}

TEST_CASE("a fault in a text model is named with its line") {
    const ModelGame world;
    CHECK_THAT(failure_of(read_bytes(world, replaced(sample_ase(), "B:2", "B:3"))), Contains("subject:22"));
    CHECK_THAT(failure_of(read_bytes(world, replaced(sample_ase(), "8.0", "tall"))), Contains("subject:18"));
    CHECK_THAT(failure_of(read_bytes(world, replaced(sample_obj(), "1/1 ", "4/1 "))), Contains("subject:10"));
    CHECK_THAT(failure_of(read_bytes(world, "*3DSMAX_ASCIIEXPORT " + std::string(100000, '{'))),
               Contains("cut off"));
    CHECK_THAT(failure_of(read_bytes(world, "Shopping list")), Contains("format"));
}

TEST_CASE("a binary model that is cut off anywhere fails with its name and an offset") {
    const ModelGame world;
    for (const auto& [name, bytes] : all_files()) {
        for (std::size_t size = 0; size < bytes.size(); size += 1 + size / 200) {
            CAPTURE(name, size);
            const auto model = read_bytes(world, bytes.substr(0, size));
            // Text that ends between two statements is a smaller model.
            if (name == "ase" || name == "obj")
                REQUIRE((model ? triangle_count(**model) <= 1 : model.error().line != 0 || size < 16));
            else
                REQUIRE((!model && model.error().offset && model.error().file.ends_with("subject")));
        }
    }
}

TEST_CASE("a model with changed bytes is refused or is safe to draw") {
    const ModelGame world;
    std::mt19937 random(7);
    const std::string extremes[] = {"\xFF\xFF\xFF\xFF", "\xFF\xFF\xFF\x7F", std::string(4, '\0'), "9"};
    for (const auto& [name, original] : all_files()) {
        int refused = 0;
        for (int round = 0; round < 300; ++round) {
            CAPTURE(name, round);
            std::string bytes = original;
            for (int changes = 1 + round % 3; changes > 0; --changes) {
                const std::string patch =
                    round % 2 ? extremes[random() % 4] : std::string(1, static_cast<char>(random()));
                bytes.replace(random() % (bytes.size() / 4) * 4, patch.size(), patch);
            }
            const auto model = read_bytes(world, bytes);
            if (!model) {
                REQUIRE_THAT(model.error().message, Catch::EndsWith(".")); // Not an exception's text.
                ++refused;
                continue;
            }
            for (const ModelMesh& mesh : (*model)->meshes)
                REQUIRE(*std::max_element(mesh.triangles.begin(), mesh.triangles.end()) <
                        mesh.vertices.size());
        }
        CHECK(refused > 0);
    }
}

TEST_CASE("meshes that all point at the same bytes stop at the limit") {
    constexpr std::size_t mesh_table_field = 36;
    std::string file = sample_iqm();
    const std::uint32_t table[] = {70000, static_cast<std::uint32_t>(file.size())};
    file.replace(mesh_table_field, sizeof table, reinterpret_cast<const char*>(table), sizeof table);
    const std::uint32_t mesh[] = {1, 6, 1, 3, 0, 1};
    for (std::uint32_t i = 0; i < table[0]; ++i)
        file.append(reinterpret_cast<const char*>(mesh), sizeof mesh);
    CHECK_THAT(failure_of(read_bytes(ModelGame(), file)), Contains("more than 65536 meshes"));
}

TEST_CASE("the core checks what a module hands over") {
    ModelGame world;
    const bw_row row = provide_model<careless_traits, is_anything, read_carelessly>("careless");
    const ActiveModules modules{{{.row = {.interface_name = row.interface_name}, .table = row.api}}};
    const Models models({world.game->profile(), modules, world.game->files(), world.log},
                        world.game->materials());
    CHECK_THAT(failure_of(models.get({"gfx/palette.lmp", 0, 0})), Contains("uses a vertex"));
    CHECK_THAT(failure_of(models.get({"gfx/palette.lmp", 0, 1})), Contains("uses a skin"));
    CHECK_THAT(failure_of(models.get({"gfx/palette.lmp", 0, 2})), Contains("not a number"));
    CHECK(triangle_count(*must(models.get({"gfx/palette.lmp", 0, 3}))) == 1);
}
