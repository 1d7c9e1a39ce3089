#include "io/mesh_export.hpp"
#include "samples.hpp"
#include "support/test_editor.hpp"

#include <boost/json/parse.hpp>

#include <cstring>

using namespace bw;
using namespace bw::test;
using Catch::Contains;

namespace {

constexpr Bounds box{{0, 0, 0}, {8, 16, 32}};

/// A floor that bulges upward, from (100 0) to (164 64).
constexpr const char* patch_text = R"({
patchDef2
{
wall
( 3 3 0 0 0 )
(
( ( 100 0 0 0 0 ) ( 100 32 0 0 0.5 ) ( 100 64 0 0 1 ) )
( ( 132 0 16 0.5 0 ) ( 132 32 16 0.5 0.5 ) ( 132 64 16 0.5 1 ) )
( ( 164 0 0 1 0 ) ( 164 32 0 1 0.5 ) ( 164 64 0 1 1 ) )
)
}
}
)";

std::string world_text(const std::string& primitives) {
    return "{\n\"classname\" \"worldspawn\"\n" + primitives + "}\n";
}

std::string model_entity(const std::string& model, const std::string& more_keys = "") {
    return "{\n\"classname\" \"misc_model\"\n\"model\" \"" + model + "\"\n" + more_keys + "}\n";
}

struct Exporter : ModelGame {
    Exporter()
        : ModelGame({{"textures/wall.tga", sample_tga(10, 20, 30)},
                     {"scripts/tools.shader", "textures/caulk\n{\nsurfaceparm nodraw\n}\n"},
                     {"models/a.mdl", sample_mdl()},
                     {"models/a.spr", sample_sprite(1)}}) {}

    Status write(const std::string& map, std::string_view file) {
        const Document document = must(read_map(*game, map, "test.map", log));
        BW_CHECK(export_mesh(*game, document, nullptr, folder / file));
        game->reload_changed();
        return {};
    }

    Model through_obj(const std::string& map) {
        must(write(map, "out.obj"));
        return get("out.obj");
    }

    Image image_of(const ModelMesh& mesh) const {
        return must(game->materials().image(game->materials().named(mesh.material)));
    }
};

/// Just enough of a glTF reader.
struct Gltf {
    boost::json::value root;
    std::string buffer;

    std::string_view view(const boost::json::value& user) const {
        const auto& found = root.at("bufferViews").at(user.at("bufferView").to_number<std::size_t>());
        return std::string_view(buffer).substr(found.at("byteOffset").to_number<std::size_t>(),
                                               found.at("byteLength").to_number<std::size_t>());
    }

    template <class Item>
    std::vector<Item> items(const boost::json::value& index, std::size_t stride) const {
        const auto& accessor = root.at("accessors").at(index.to_number<std::size_t>());
        const auto* offset = accessor.as_object().if_contains("byteOffset");
        std::vector<Item> out(accessor.at("count").to_number<std::size_t>());
        const std::string_view bytes = view(accessor).substr(offset ? offset->to_number<std::size_t>() : 0);
        REQUIRE(bytes.size() >= (out.size() - 1) * stride + sizeof(Item));
        for (std::size_t i = 0; i < out.size(); ++i)
            std::memcpy(&out[i], &bytes[i * stride], sizeof(Item));
        return out;
    }
};

Gltf read_glb(const Path& file) {
    const std::string bytes = must(read_file(file));
    std::uint32_t heading[5];
    std::memcpy(heading, bytes.data(), sizeof heading);
    CHECK(bytes.starts_with("glTF"));
    CHECK(heading[2] == bytes.size());
    CHECK(heading[3] % 4 == 0);
    return {boost::json::parse(bytes.substr(20, heading[3])), bytes.substr(28 + heading[3])};
}

} // namespace

TEST_CASE("a brush exported as OBJ reads back with its shape, texture and alignment") {
    Exporter world;
    must(world.write(world_text(box_text(box) + box_text({Vec3(64), Vec3(96)}, "caulk")), "my map.obj"));
    const Model model = world.get("my map.obj");
    CHECK(model.bounds == box);
    CHECK(volume(model) == Approx(8 * 16 * 32));
    REQUIRE(model.meshes.size() == 1);
    const ModelMesh& mesh = model.meshes[0];
    CHECK(world.image_of(mesh).rgba == std::vector<std::uint8_t>{10, 20, 30, 255});
    // On the top face, an image of one texel repeats every half unit.
    CHECK(std::any_of(mesh.vertices.begin(), mesh.vertices.end(), [](const ModelVertex& vertex) {
        return vertex.position == glm::vec3(8, 16, 32) && vertex.uv == glm::vec2(16, -32);
    }));
    CHECK_THAT(must(read_file(world.folder / "my map.obj")),
               Contains("\nv 8 32 -16\n") && Contains("\nvn 0 1 0\n"));
}

TEST_CASE("an entity's model is exported in its place, with its own skin") {
    Exporter world;
    const Model model = world.through_obj(
        world_text("") +
        model_entity("models/a.mdl", "\"origin\" \"100 0 0\"\n\"angle\" \"90\"\n\"modelscale\" \"2\"\n") +
        model_entity("models/a.spr") + model_entity("models/lost.md3"));
    CHECK(model.bounds == Bounds{{92, 0, 0}, {100, 0, 16}});
    CHECK(world.image_of(model.meshes.at(0)).rgba[1] == 254);
    CHECK_THAT(world.log.text, Contains("models/lost.md3"));
}

TEST_CASE("a mirrored model is not turned inside out") {
    Exporter world;
    must(world.write(map_text({box}), "box.obj"));
    const Model model =
        world.through_obj(world_text("") + model_entity("box.obj", "\"modelscale_vec\" \"-1 1 1\"\n"));
    CHECK(model.bounds.min.x == -8);
    CHECK(volume(model) == Approx(8 * 16 * 32));
}

TEST_CASE("a layer that is omitted from builds is not exported") {
    const std::string layer = R"({
"classname" "func_group"
"_tb_type" "_tb_layer"
"_tb_name" "Sketch"
"_tb_id" "1"
"_tb_layer_omit_from_export" "1"
)" + box_text({Vec3(64), Vec3(96)}) +
                              "}\n";
    CHECK(Exporter().through_obj(map_text({box}) + layer).bounds == box);
}

TEST_CASE("a profile can keep Z up in OBJ files") {
    Exporter world;
    Profile profile = world.game->profile();
    for (ModuleUse& use : profile.modules) {
        if (use.version == "obj")
            use.settings.values.emplace_back("up", "z");
    }
    world.game = must(Game::load(installed_modules(), profile, world.log));
    CHECK(world.through_obj(map_text({box})).bounds == box);
    CHECK_THAT(must(read_file(world.folder / "out.obj")), Contains("\nv 8 16 32\n"));
}

TEST_CASE("glTF has Y up, anticlockwise triangles that agree with their normals, and its images") {
    Exporter world;
    const std::string map = world_text(box_text(box) + patch_text);
    must(world.write(map, "a.glb"));
    must(world.write(map, "b #1.gltf"));
    const Gltf packed = read_glb(world.folder / "a.glb");
    const Gltf loose{boost::json::parse(must(read_file(world.folder / "b #1.gltf"))),
                     must(read_file(world.folder / "b #1.bin"))};
    CHECK(loose.root.at_pointer("/buffers/0/uri") == "b%20%231.bin");
    CHECK(loose.root.at_pointer("/images/0/uri") == "b%20%231_textures/textures_wall.png");
    CHECK(packed.view(packed.root.at_pointer("/images/0")) ==
          must(read_file(world.folder / "b #1_textures/textures_wall.png")));

    for (const Gltf* file : {&packed, &loose}) {
        CHECK(file->root.at_pointer("/buffers/0/byteLength").to_number<std::size_t>() == file->buffer.size());
        const auto& primitive = file->root.at_pointer("/meshes/0/primitives/0");
        const auto positions = file->items<glm::vec3>(primitive.at_pointer("/attributes/POSITION"), 32);
        const auto normals = file->items<glm::vec3>(primitive.at_pointer("/attributes/NORMAL"), 32);
        const auto uv = file->items<glm::vec2>(primitive.at_pointer("/attributes/TEXCOORD_0"), 32);
        const auto indices = file->items<std::uint32_t>(primitive.at("indices"), 4);
        CHECK(indices.size() > 3 * (12 + 4));
        Bounds bounds;
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const glm::vec3 first = positions.at(indices[i]), normal = normals.at(indices[i]);
            const glm::vec3 facing =
                normalize(cross(positions.at(indices[i + 1]) - first, positions.at(indices[i + 2]) - first));
            CHECK(dot(facing, normal) > 0.95);
            CHECK(length(normal) == Approx(1));
            if (first.x >= 100) {
                CHECK(normal.y > 0);
                CHECK(near(uv.at(indices[i]), glm::vec2(first.x - 100, -first.z) / 64.0F));
            }
        }
        for (const glm::vec3& position : positions)
            bounds.add(Vec3(position));
        CHECK(bounds == Bounds{{0, 0, -64}, {164, 32, 0}});
    }
}

TEST_CASE("names from a map stay text, and choose no file") {
    Exporter world;
    const std::string map = world_text(box_text(box, "../textures/wall")) +
                            "{\n\"classname\" \"caf\xC3\xA9\xFF #\\ v 1 2 3\"\n" + box_text(box, "wall") +
                            "}\n";
    CHECK(triangle_count(world.through_obj(map)) == 24);
    must(world.write(map, "a.glb"));
    CHECK(read_glb(world.folder / "a.glb").root.at_pointer("/nodes/1/name") == "caf\xC3\xA9 #\\ v 1 2 3_1");
    for (const auto& entry : std::filesystem::directory_iterator(world.folder / "out_textures"))
        CHECK(entry.path().extension() == ".png");
}

TEST_CASE("an export that cannot be made says why, and leaves the old file") {
    Exporter world;
    const Path old = world.folder.write("a.obj", "old");
    CHECK_THAT(failure_of(world.write(map_text({box}), "a.fbx")), Contains(".obj, .glb, .gltf"));
    CHECK_THAT(failure_of(world.write(map_text({box}), "nowhere/a.obj")), Contains("folder"));
    CHECK_THAT(failure_of(world.write(world_text(box_text(box, "caulk")), "a.obj")), Contains("nothing"));
    world.folder.write("a_textures", "a file in the folder's way");
    CHECK_THAT(failure_of(world.write(map_text({box}), "a.obj")), Contains("a_textures"));
    CHECK(must(read_file(old)) == "old");

    const std::vector<MeshFormat> formats = mesh_formats(*world.game);
    REQUIRE(formats.size() == 2);
    CHECK(formats[1].extensions == std::vector<std::string>{"glb", "gltf"});
}

TEST_CASE("file.export_mesh writes the map or only the selection") {
    const TempFolder folder;
    TestEditor editor("generic");
    editor.open_text(map_text({box, {Vec3(64), Vec3(96)}}));
    const auto command = [&](const char* file) {
        return "file.export_mesh path=\"" + to_utf8(folder / file) + "\"";
    };
    const auto bounds_of = [&](const char* file) {
        return must(editor.game().models().get({to_utf8(folder / file)}))->bounds;
    };
    CHECK_THAT(failure_of(editor.attempt(command("part.obj") + " selection=true")), Contains("Select"));

    Edit edit = editor.history().edit();
    edit.selection().objects.insert(editor.ids(Kind::brush)[0]);
    editor.commit(std::move(edit), "Select");
    editor.run(command("part.obj") + " selection=true");
    editor.run(command("all.obj"));
    CHECK(bounds_of("part.obj") == box);
    CHECK(bounds_of("all.obj") == Bounds{Vec3(0), Vec3(96)});
}
