// Light in compiled maps, read back as the engine reads it.
#include "compiled.hpp"

using namespace bw;
using namespace bw::test;
using namespace bw::compiler;
using Catch::Contains;

namespace {

constexpr std::string_view scripts = R"(
textures/t/sky { surfaceparm sky
    surfaceparm nolightmap
    q3map_sun 1 1 1 100 0 90 }
textures/t/dome { surfaceparm sky
    surfaceparm nolightmap
    q3map_skylight 200 6 }
textures/t/lamp { q3map_surfacelight 1000
    q3map_backsplash 0 0 }
textures/t/grate { qer_editorimage textures/t/half.tga
    surfaceparm trans
    surfaceparm alphashadow }
textures/t/glass { surfaceparm trans }
textures/t/round { q3map_shadeAngle 120 }
)";

struct Lighting : Compilation {
    Lighting() {
        using namespace std::string_literals;
        write("base/scripts/t.shader", scripts);
        // One white texel that is half transparent.
        write("base/textures/t/half.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08\xff\xff\xff\x80"s);
    }

    void light(const std::string& map) { must_compile(map, "fast"); }

    /// The lightmap's filtered red, on what faces up at this point.
    double level_at(const glm::vec3& point) const {
        for (const BspSurface& surface : bsp.surfaces) {
            for (int i = 0; i < surface.index_count && surface.vectors[2].z == 1; i += 3) {
                glm::mat3 places;
                glm::mat3x2 texels;
                for (int k = 0; k < 3; ++k) {
                    const BspVertex& vertex =
                        bsp.vertices[surface.first_vertex + bsp.indices[surface.first_index + i + k]];
                    places[k] = vertex.position + glm::vec3(0, 0, 1 - point.z);
                    texels[k] = vertex.lightmap;
                }
                const glm::vec3 weights = inverse(places) * glm::vec3(point.x, point.y, 1);
                if (places[0].z == 1 && all(greaterThan(weights, glm::vec3(-1e-4F))))
                    return filtered(surface, texels * weights);
            }
        }
        FAIL("Nothing faces up at " << vector_text(point));
        return 0;
    }

    double filtered(const BspSurface& surface, glm::vec2 place) const {
        place = place * float{lightmap_side} - 0.5F;
        const auto red = [&](int x, int y) -> double {
            const glm::ivec2 texel = min(glm::ivec2(place) + glm::ivec2(x, y), lightmap_side - 1);
            return bsp.lightmaps.at(surface.lightmap)
                .at(std::size_t{3} * (texel.y * lightmap_side + texel.x));
        };
        const Vec2 share = place - glm::vec2(glm::ivec2(place));
        return glm::mix(glm::mix(red(0, 0), red(1, 0), share.x), glm::mix(red(0, 1), red(1, 1), share.x),
                        share.y);
    }

    const BspGridPoint& grid_at(const glm::vec3& point) const {
        const glm::vec3 spacing(64, 64, 128), first = ceil(bsp.models[0].min / spacing);
        const glm::ivec3 size(floor(bsp.models[0].max / spacing) - first + 1.0F), at(point / spacing - first);
        REQUIRE(std::ssize(bsp.grid) == std::ptrdiff_t{size.x} * size.y * size.z);
        return bsp.grid.at((at.z * size.y + at.y) * size.x + at.x);
    }
};

std::string lamp(Keys keys = {}, const Vec3& origin = {0, 0, 128}) {
    keys.emplace_back("origin", vector_text(origin));
    return entity_text("light", keys);
}

std::string under_sky(std::string_view sky, const std::string& brushes = {}) {
    std::vector<Bounds> walls = walls_round(room);
    const std::string ceiling = box_text(walls.back(), sky);
    walls.pop_back();
    return entity_text("worldspawn", {}, boxes_text(walls) + ceiling + brushes) + start_at({-240, -240, 24});
}

Approx about(double level) {
    return Approx(level).margin(2);
}

constexpr glm::vec3 center(0);
constexpr Bounds shelf{{-32, -32, 64}, {32, 32, 72}};

} // namespace

TEST_CASE("each kind of light is as bright as in other compilers") {
    Lighting build;
    build.light(room_with("", lamp()));
    CHECK(build.level_at(center) == about(139));
    build.light(room_with("", lamp({{"spawnflags", "1"}})));
    CHECK(build.level_at(center) == about(154));
    build.light(under_sky("t/sky"));
    CHECK(build.level_at(center) == about(100));
    build.light(room_with(box_text({{-32, -32, 128}, {32, 32, 136}}, "t/lamp")));
    CHECK(build.level_at(center) == about(55));
    build.engine = "wolf";
    build.light(room_with("", lamp()));
    CHECK(build.level_at(center) == about(154));
}

TEST_CASE("a spot lights only its cone") {
    Lighting build;
    build.light(room_with("", lamp({{"target", "a"}}) +
                                  entity_text("info_null", {{"targetname", "a"}, {"origin", "0 0 2"}})));
    CHECK(build.level_at(center) == about(139));
    CHECK(build.level_at({64, 0, 0}) == about(52));
    CHECK(build.level_at({96, 0, 0}) == 0);
}

TEST_CASE("sky light comes from all of the sky that is in sight") {
    Lighting build;
    build.light(under_sky("t/dome"));
    CHECK(build.level_at(center) == Approx(55).margin(5)); // The opening's form factor is 0.55.
    CHECK(build.level_at({240, 240, 0}) < 40);
}

TEST_CASE("ambient light is added, and minimum light is a floor") {
    Lighting build;
    build.light(
        entity_text("worldspawn", {{"_ambient", "10"}, {"_minlight", "30"}}, boxes_text(walls_round(room))) +
        lamp());
    CHECK(build.level_at(center) == about(149));
    CHECK(build.level_at({240, 240, 0}) == 30);
}

TEST_CASE("a material decides what shadow it casts") {
    const auto [texture, level] = GENERATE(table<std::string, double>(
        {{"sandbox/brick", 0}, {"common/caulk", 0}, {"t/glass", 139}, {"t/grate", 139.0 / 4}}));
    Lighting build;
    build.light(room_with(box_text(shelf, texture), lamp()));
    CHECK(build.level_at(center) == about(level));
    CHECK(build.level_at({128, 0, 0}) == about(49));
}

TEST_CASE("a wall lets no light through") {
    // Off the lattice, the two sides share a texel, which takes the darker one's light.
    const auto [x, lit] = GENERATE(table<double, double>({{64, 97}, {69, 70}}));
    Lighting build;
    build.light(room_with(box_text({{x, -256, 0}, {x + 20, 256, 256}}, "sandbox/brick"),
                          lamp() + start_at({200, 0, 24})));
    CHECK(build.level_at({x + 20.5, 0, 0}) == 0);
    CHECK(build.level_at({x - 0.5, 0, 0}) == Approx(lit).margin(6));
}

TEST_CASE("no seam shows between surfaces in one plane") {
    Lighting build;
    build.light(room_with(box_text({{-99, -99, 0}, {37, 99, 32}}, "sandbox/brick") +
                              box_text({{37, -99, 0}, {99, 99, 32}}, "sandbox/floor"),
                          lamp()));
    for (int y = -90; y <= 90; y += 9)
        CHECK(build.level_at({36.99, y, 32}) == Approx(build.level_at({37.01, y, 32})).margin(0.2));
}

TEST_CASE("smooth shading bends the normals at corners") {
    Lighting build;
    build.light(room_with(box_text(shelf, "t/round"), lamp()));
    CHECK(build.level_at({32, 32, 72}) < 10); // It faces away, though a flat corner would be brightly lit.
}

TEST_CASE("a patch takes light and casts a shadow") {
    std::string patch = "{\npatchDef2\n{\nsandbox/brick\n( 3 3 0 0 0 )\n(\n";
    for (const std::string x : {"-32", "0", "32"})
        patch += "( ( " + x + " -32 64 0 0 ) ( " + x + " 0 64 0 0 ) ( " + x + " 32 64 0 0 ) )\n";
    Lighting build;
    build.light(room_with(patch + ")\n}\n}\n", lamp({}, {0, 0, 192}) + lamp({}, {0, 0, -8})));
    CHECK(build.level_at(center) == 0);
    const auto surface = std::find_if(build.bsp.surfaces.begin(), build.bsp.surfaces.end(),
                                      [](const BspSurface& each) { return each.type == SurfaceType::patch; });
    REQUIRE(surface != build.bsp.surfaces.end());
    const BspVertex& middle = build.bsp.vertices[surface->first_vertex + 4];
    CHECK(build.filtered(*surface, middle.lightmap) == about(139));
    CHECK(middle.color[0] == about(139));
}

TEST_CASE("the grid points at the light, and marks walls") {
    Lighting build;
    build.light(room_with(box_text({{-192, 64, 64}, {-64, 192, 192}}, "sandbox/brick"), lamp()));
    const BspGridPoint& point = build.grid_at({0, -128, 128});
    CHECK(point.directed[0] == about(137));
    CHECK(point.ambient[0] == 1);
    CHECK(point.polar == 64);
    CHECK(point.azimuth == 64);
    CHECK(build.grid_at({-128, 128, 128}).ambient[0] == 0);
}

TEST_CASE("final bounces light into shadows") {
    Lighting build;
    build.must_compile(room_with(box_text(shelf, "sandbox/brick"), lamp()), "final");
    CHECK(build.level_at(center) > 3);
    CHECK(build.level_at(center) < 30);
}

TEST_CASE("light is the same on one core") {
    const std::string preset = GENERATE("fast", "final");
    const std::string map =
        under_sky("t/dome", box_text(shelf, "t/grate") + box_text({{90, 90, 9}, {130, 150, 99}}, "t/lamp")) +
        lamp();
    Lighting all, one;
    one.one_core = true;
    all.must_compile(map, preset);
    one.must_compile(map, preset);
    CHECK((all.output(".bsp") == one.output(".bsp")));
}

TEST_CASE("what the light stage cannot do is named") {
    Lighting build;
    build.light(room_with("", lamp({{"_deviance", "8"}})));
    CHECK_THAT(build.printed(), Contains("_deviance"));
    CHECK_FALSE(build.compile(
        entity_text("worldspawn", {{"gridsize", "1 1 1"}}, boxes_text(walls_round(room))) + lamp(), "fast"));
    CHECK_THAT(build.printed(), Contains("gridsize"));
}
