// What the compiled map holds, and whether the engine takes it.
#include "compiled.hpp"

#include <bw/kit/text.hpp>

#include <set>

using namespace bw;
using namespace bw::test;
using namespace bw::compiler;
using Catch::Contains;

namespace {

constexpr std::string_view scripts = R"(
textures/t/fog { surfaceparm fog
    surfaceparm trans
    fogparms ( 1 1 1 ) 256 }
textures/t/areaportal { surfaceparm areaportal
    surfaceparm nodraw }
textures/t/odd { q3map_unheardOf 1
    surfaceparm woodsteps
    tessSize 32 }
)";

struct ScriptedCompilation : Compilation {
    ScriptedCompilation() { write("base/scripts/t.shader", scripts); }
};

std::span<const BspVertex> vertices_of(const Bsp& bsp, const BspSurface& surface) {
    return std::span(bsp.vertices).subspan(surface.first_vertex, surface.vertex_count);
}

std::vector<BspSurface> surfaces_of(const Bsp& bsp, std::string_view shader) {
    std::vector<BspSurface> found;
    std::copy_if(bsp.surfaces.begin(), bsp.surfaces.end(), std::back_inserter(found),
                 [&](const BspSurface& surface) { return bsp.shaders[surface.shader].name == shader; });
    return found;
}

} // namespace

TEST_CASE("the drawn triangles close up, with no T-junction") {
    std::vector<Bounds> walls = walls_round(room), tiles;
    walls.erase(walls.begin() + 4);
    for (int i = 0; i < 128; ++i) // More corners along one wall than a surface may have.
        tiles.push_back({{4 * i - 256, -256, -16}, {4 * i - 252, 256, 0}});
    Compilation build;
    const Bsp& bsp = build.must_compile(entity_text("worldspawn", {}, boxes_text(walls) + boxes_text(tiles)) +
                                        start_at({0, 0, 24}));
    std::multiset<std::string> forth, back;
    for (const BspSurface& surface : bsp.surfaces) {
        CHECK(surface.vertex_count <= 64);
        const auto corner = [&](int index) {
            return vector_text(vertices_of(bsp, surface)[bsp.indices[surface.first_index + index]].position);
        };
        for (int i = 0; i < surface.index_count; ++i) {
            const int next = i % 3 == 2 ? i - 2 : i + 1;
            forth.insert(corner(i) + " to " + corner(next));
            back.insert(corner(next) + " to " + corner(i));
        }
    }
    CHECK(forth.size() > 1000);
    CHECK((forth == back));
    CHECK(bsp.surfaces.size() < 64); // The tiles are merged.
}

TEST_CASE("a door is stored about its origin brush, and its texture stays in place") {
    const std::string leaf = box_text({{64, 0, 0}, {96, 8, 64}}, "sandbox/floor");
    Compilation hinged, plain;
    const Bsp& bsp = hinged.must_compile(room_with(
        "", entity_text("func_door", {}, leaf + box_text({{56, -8, 0}, {72, 8, 16}}, "common/origin")) +
                entity_text("light", {{"origin", "0 0 64"}})));
    plain.must_compile(room_with("", entity_text("func_door", {}, leaf)));
    CHECK_THAT(bsp.entities,
               Contains(R"("origin" "64 0 8")") && Contains(R"("model" "*1")") && !Contains("light"));
    REQUIRE(bsp.models.size() == 2);
    CHECK(bsp.models[1].min == glm::vec3(0, 0, -8));
    CHECK(bsp.models[1].brush_count == 1);
    REQUIRE(bsp.vertices.size() == plain.bsp.vertices.size());
    const auto texture_sum = [](const Bsp& map) {
        glm::vec2 sum(0);
        for (const BspVertex& vertex : map.vertices)
            sum += vertex.texture;
        return sum;
    };
    CHECK(near(texture_sum(bsp), texture_sum(plain.bsp), 1e-3));
}

TEST_CASE("a slanted brush gets its box first, and bevels at its edges") {
    const Vec3 a(0, 0, 64), b(64, 16, 80), c(16, 64, 96), d(32, 24, 160);
    const std::vector<Face> faces{
        {{a, b, c}, Surface{}}, {{a, d, b}, Surface{}}, {{b, d, c}, Surface{}}, {{c, d, a}, Surface{}}};
    Compilation build;
    const Bsp& bsp = build.must_compile(room_with(brush_text(*Brush::make(faces), true)));
    REQUIRE(bsp.brushes.size() == 7);
    const BspBrush& brush = bsp.brushes.back();
    CHECK(brush.side_count > 10);
    for (int side = 0; side < brush.side_count; ++side) {
        const BspPlane& plane = bsp.planes[bsp.sides[brush.first_side + side].plane];
        if (side < 6)
            CHECK(Vec3(plane.normal) == axis_vector(side / 2) * (side % 2 == 0 ? -1.0 : 1.0));
        const Vec3 normal = plane.normal;
        CHECK(std::max({dot(normal, a), dot(normal, b), dot(normal, c), dot(normal, d)}) ==
              Approx(plane.distance).margin(0.1));
    }
}

TEST_CASE("hints divide space, areaportals divide areas, and detail does neither") {
    const Bounds across{{0, -256, 0}, {8, 256, 256}};
    ScriptedCompilation build;
    const int plain = build.must_compile(room_with("")).cluster_count;
    CHECK(build.must_compile(room_with(brush_text(*box_brush({Vec3(32), Vec3(64)}), true))).cluster_count ==
          plain);
    CHECK(build.must_compile(room_with(box_text({Vec3(32), Vec3(64)}, "common/skip"))).cluster_count ==
          plain);
    CHECK(build.must_compile(room_with(box_text(across, "common/hint"))).cluster_count > plain);
    CHECK(build.output(".prt").starts_with("PRT1\n" + std::to_string(build.bsp.cluster_count) + "\n"));

    const Bsp& bsp = build.must_compile(room_with(box_text(across, "t/areaportal")));
    CHECK(bsp.leaf_at({-64, 9, 9}).area + bsp.leaf_at({64, 9, 9}).area == 1);
    CHECK_THAT(build.printed(), !Contains("must separate"));
    build.must_compile(room_with(box_text({Vec3(32), Vec3(64)}, "t/areaportal")));
    CHECK_THAT(build.printed(), Contains("must separate two areas"));
}

TEST_CASE("walls are cut where fog ends") {
    ScriptedCompilation build;
    const Bsp& bsp = build.must_compile(room_with(box_text({room.min, {256, 256, 64}}, "t/fog")));
    REQUIRE(bsp.fogs.size() == 1);
    CHECK(bsp.fogs[0].visible_side == 5);
    CHECK(contents_at(bsp, {9, 9, 9}) == 0x20000040);
    for (const BspSurface& surface : bsp.surfaces) {
        for (const BspVertex& vertex : vertices_of(bsp, surface))
            CHECK((surface.fog == 0 ? vertex.position.z <= 64 : vertex.position.z >= 64));
    }
}

TEST_CASE("patches and models are placed, and a solid model collides") {
    std::string patch = "{\npatchDef2\n{\nsandbox/floor\n( 5 3 0 0 0 )\n(\n";
    for (const std::string x : {"0", "8", "16", "24", "32"})
        patch.append("( ( ")
            .append(x)
            .append(" 0 9 0 0 ) ( ")
            .append(x)
            .append(" 8 9 0 0 ) ( ")
            .append(x)
            .append(" 16 9 0 0 ) )\n");
    Compilation build;
    build.write("base/models/a.obj",
                "v 0 0 0\nv 16 0 0\nv 0 16 0\nv 0 0 16\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    const Bsp& bsp = build.must_compile(
        room_with(patch + ")\n}\n}\n",
                  entity_text("misc_model", {{"model", "models/a.obj"},
                                             {"origin", "100 0 100"},
                                             {"modelscale", "4"},
                                             {"spawnflags", "2"},
                                             {"_remap", "*;textures/sandbox/marble"}}) +
                      entity_text("misc_model", {{"model", "models/lost.obj"}, {"origin", "0 0 100"}})));
    const BspSurface curve = surfaces_of(bsp, "textures/sandbox/floor").at(0);
    CHECK((curve.type == SurfaceType::patch && curve.patch_width == 5 && curve.patch_height == 3));
    CHECK(vertices_of(bsp, curve)[1].position == glm::vec3(8, 0, 9));
    CHECK(vertices_of(bsp, curve)[1].normal == glm::vec3(0, 0, 1));

    const BspSurface soup = surfaces_of(bsp, "textures/sandbox/marble").at(0);
    REQUIRE((soup.type == SurfaceType::soup && soup.index_count == 12));
    Vec3 middle(0);
    for (int i = 0; i < 3; ++i)
        middle += Vec3(vertices_of(bsp, soup)[bsp.indices[soup.first_index + i]].position) / 3.0;
    const Vec3 normal = vertices_of(bsp, soup)[bsp.indices[soup.first_index]].normal;
    CHECK(distance(middle, Vec3(100, 0, 100)) == Approx(64 * std::sqrt(2) / 3));
    CHECK(contents_at(bsp, middle - normal * 0.5) == 1);
    CHECK(contents_at(bsp, middle + normal * 0.5) == 0);
    CHECK_THAT(build.printed(), Contains("'models/lost.obj' is left out"));
    CHECK_THAT(bsp.entities, !Contains("misc_model"));
}

TEST_CASE("each engine has its version and flags, and what is ignored is named") {
    ScriptedCompilation build;
    const std::string map = room_with(box_text({Vec3(32), Vec3(96)}, "t/odd"));
    CHECK(build.must_compile(map).version == 46);
    CHECK_THAT(build.printed(),
               Contains("ignores q3map_unheardof") && Contains("ignores surfaceparm woodsteps"));
    int triangles = 0;
    for (const BspSurface& surface : surfaces_of(build.bsp, "textures/t/odd"))
        triangles += surface.index_count / 3;
    CHECK(triangles == 6 * 4 * 2);
    build.engine = "wolf";
    CHECK(build.must_compile(map).version == 47);
    CHECK(build.bsp.shaders.back().surface_flags == 0x40000);
}

TEST_CASE("a limit that is passed is named") {
    std::string doors;
    for (int i = 0; i < 256; ++i)
        doors += entity_text("func_door", {}, box_text({Vec3(0), Vec3(8)}));
    const std::pair<std::string, const char*> cases[] = {
        {room_with("", doors), "257 brush models, counting the world, and the limit is 256"},
        {room_with(box_text({Vec3(0), Vec3(8)}, std::string(55, 'a'))), "the limit is 63"},
        {room_with(box_text({Vec3(70000), Vec3(70008)})), "limit of 65536 units"},
        {entity_text("worldspawn", {}, boxes_text(walls_round(room))), "Add a player start"},
    };
    Compilation build;
    for (const auto& [map, message] : cases) {
        CHECK(!build.compile(map));
        CHECK_THAT(build.printed(), Contains(message));
    }
    build.engine = "darkplaces";
    CHECK(build.compile(cases[0].first));
}

TEST_CASE("the sample map compiles, reads back, and loads in OpenArena's server") {
    Compilation build;
    build.must_compile(must(read_file(source_path("configs/sandbox/base/maps/sample.map"))), "vis");
    const std::string file = build.output(".bsp");
    CHECK((write_bsp(build.bsp) == file));
    for (std::size_t size = 0; size + 4 < file.size(); size += 1 + size / 4)
        CHECK(!read_bsp(as_bytes(file).first(size)));

    NEEDS_OPENARENA();
    build.write("home/baseoa/maps/a.bsp", file);
    const ProgramRun server =
        run_program("/usr/games/openarena-server", {"+set", "dedicated",   "1",
                                                    "+set", "net_enabled", "0",
                                                    "+set", "fs_homepath", to_utf8(build / "home"),
                                                    "+set", "sv_pure",     "0",
                                                    "+set", "bot_enable",  "0",
                                                    "+map", "a",           "+wait",
                                                    "20",   "+status",     "+quit"});
    CHECK_THAT(server.out + server.err, Contains("\nmap: a\n"));
}
