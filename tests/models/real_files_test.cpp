#include "samples.hpp"

#include <bw/kit/path.hpp>

using namespace bw;
using namespace bw::test;

namespace {

std::map<std::string, std::string> parse_facts(std::string_view text) {
    std::map<std::string, std::string> facts;
    for (const std::string_view fact : split(text, ";"))
        facts.emplace(fact.substr(0, fact.find('=')), fact.substr(fact.find('=') + 1));
    return facts;
}

Vec3 parse_point(std::string_view text) {
    const std::vector<std::string_view> numbers = split(text, ",");
    return {*parse_number(numbers.at(0)), *parse_number(numbers.at(1)), *parse_number(numbers.at(2))};
}

void check_facts(const std::string& file, const Model& model, std::map<std::string, std::string> facts) {
    for (const char* key : {"triangles", "triangles_first_submodels"}) {
        if (facts.contains(key))
            CHECK(std::to_string(triangle_count(model)) == facts[key]);
    }
    if (facts.contains("min")) {
        Bounds bounds = model.bounds;
        if (file.ends_with(".obj")) // The table has the file's own axes, with Y up.
            bounds = {{bounds.min.x, bounds.min.z, -bounds.max.y},
                      {bounds.max.x, bounds.max.z, -bounds.min.y}};
        CHECK(near(bounds.min, parse_point(facts["min"]), 0.002));
        CHECK(near(bounds.max, parse_point(facts["max"]), 0.002));
    }
    if (facts.contains("width"))
        CHECK(model.bounds.size() == parse_point("0," + facts["width"] + "," + facts["height"]));
    if (file == "md3/sarge_lower.md3") // Its skin file replaces the shader.
        facts["first_shader"] = "models/players/grism/enkiskin.tga";
    if (file == "ase/lights_lightblue.ase") // No object wears its first material.
        facts["first_bitmap"] = "textures/acc_dm3/rivets.jpg";
    for (const char* key : {"first_shader", "image"}) {
        if (facts.contains(key))
            CHECK(model.meshes.at(0).material == facts[key]);
    }
    if (const std::string bitmap = with_forward_slashes(facts["first_bitmap"]); !bitmap.empty())
        CHECK(model.meshes.at(0).material == bitmap.substr(bitmap.find("textures/")));
    if (facts["magic"] == "IDPO") {
        const ImageSize size = model.meshes.at(0).skin->size;
        CHECK(std::to_string(size.width) + "x" + std::to_string(size.height) == facts["skin_size"]);
    }
    if (facts["magic"] == "IDST") {
        for (const ModelMesh& mesh : model.meshes)
            CHECK(mesh.skin);
    }
}

struct Census {
    std::size_t files = 0, with_meshes = 0, textured = 0;
};

Census load_every_model(std::string_view profile) {
    TestLog log;
    const std::shared_ptr<Game> game = load_game(profile, log);
    Census census;
    std::map<std::string, int> right_way_out; // By extension. Open shapes and sky domes count against it.
    for (const std::string& path : game->models().list()) {
        const Model model = *must(game->models().get({path}));
        ++census.files;
        if (model.meshes.empty())
            continue;
        ++census.with_meshes;
        census.textured += std::all_of(model.meshes.begin(), model.meshes.end(), [&](const ModelMesh& mesh) {
            return mesh.skin || !game->materials().named(mesh.material).missing();
        });
        if (volume(model) != 0)
            right_way_out[lower(extension_of(path))] += volume(model) > 0 ? 1 : -1;
    }
    for (const auto& [extension, balance] : right_way_out) {
        CAPTURE(extension);
        CHECK(balance > 0);
    }
    std::printf("%s: %zu models, %zu with meshes, %zu with every texture\n", game->profile().name.c_str(),
                census.files, census.with_meshes, census.textured);
    return census;
}

} // namespace

TEST_CASE("the sample models of other editors and games have their known shapes") {
    NEEDS_SHARED();
    TestLog log;
    const std::shared_ptr<Game> game = load_game_at("generic", shared_path("corpus/assets"), log);
    const std::vector<std::string> models = game->models().list();
    std::size_t checked = 0;
    for (const auto& row : read_table(shared_path("corpus/assets/expected.tsv"))) {
        const std::string& file = row.at("file");
        if (!std::binary_search(models.begin(), models.end(), file))
            continue;
        CAPTURE(file);
        check_facts(file, *must(game->models().get({file})), parse_facts(row.at("facts")));
        ++checked;
    }
    CHECK(checked == 31);
    for (const char* closed : {"ase/testcube.ase", "hlmdl/chrome_sphere.mdl", "hlmdl/man.mdl", "iqm/guy.iqm",
                               "md2/faerie.md2", "md3/rocketl.md3", "mdl/backpack.mdl", "obj/key.obj"}) {
        CAPTURE(closed);
        CHECK(volume(*must(game->models().get({closed}))) > 0);
    }
    // Its later sequences lie in man01.mdl.
    log.text.clear();
    for (const int sequence : {1, 2})
        CHECK(triangle_count(*must(game->models().get({"hlmdl/man.mdl", 0, sequence}))) == 72);
    CHECK(log.text.empty());
}

TEST_CASE("every model of OpenArena loads") {
    NEEDS_OPENARENA();
    const Census census = load_every_model("openarena");
    CHECK(census.files > 300);
    CHECK(census.textured > census.with_meshes * 9 / 10);
}

TEST_CASE("every model of Nexuiz loads") {
    NEEDS_NEXUIZ();
    const Census census = load_every_model("nexuiz");
    CHECK(census.files > 450);
    CHECK(census.textured > census.with_meshes * 9 / 10);
}
