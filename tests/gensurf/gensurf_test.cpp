#include "geometry/projection.hpp"
#include "support/test_mapper.hpp"

#include <fmt/core.h>

#include <numbers>
#include <set>

namespace bw::test {
namespace {

using Place = std::pair<double, double>;
using Heights = std::map<Place, double>;

struct Landscaper : TestMapper {
    using TestMapper::TestMapper;

    /// Without bumps, unless `arguments` asks for them.
    void generate(const std::string& arguments) {
        const bool bumps = arguments.find("roughness") != std::string::npos;
        run("gensurf.generate texture=grass " + std::string(bumps ? "" : "roughness=0 ") + arguments);
    }

    std::vector<const Brush*> brushes_with(std::size_t faces) const {
        std::vector<const Brush*> found;
        for (const ObjectId id : ids(Kind::brush)) {
            if (document().brush(id)->faces().size() == faces)
                found.push_back(document().brush(id));
        }
        return found;
    }
    std::vector<const Brush*> prisms() const { return brushes_with(5); }
    std::vector<const Brush*> hints() const { return brushes_with(6); }

    const Node& owner() const {
        return *document().node(document().at(ids(Kind::brush)[0]).placement.entity);
    }

    /// Of a ground. Fails the test unless the brushes are valid, and their tops cover `area` edge to edge.
    Heights heights(const Bounds& area = {Vec3(-512), Vec3(512)}) const {
        Heights found;
        std::set<std::pair<Place, Place>> edges;
        double covered = 0;
        int faults = 0;
        for (const Brush* prism : prisms()) {
            const std::vector<Vec3> top = prism->polygon(0);
            if (!prism->valid() || prism->corners().size() != 6 || top.size() != 3)
                FAIL("A brush is no prism.");
            const PlanePoints& points = prism->faces()[0].points;
            covered += outward_cross(points).z / 2;
            faults += outward_cross(points).z <= 0;
            for (const int corner : {0, 1, 2}) {
                const Vec3 &from = points[corner], &to = points[(corner + 1) % 3];
                faults += found.try_emplace({from.x, from.y}, from.z).first->second != from.z;
                faults += !edges.insert({{from.x, from.y}, {to.x, to.y}}).second;
                faults += !near(top[corner], round(top[corner]));
            }
        }
        for (const auto& [from, to] : edges) {
            const bool on_border =
                (from.first == to.first && (to.first == area.min.x || to.first == area.max.x)) ||
                (from.second == to.second && (to.second == area.min.y || to.second == area.max.y));
            faults += !on_border && !edges.contains({to, from});
        }
        CHECK(faults == 0);
        CHECK(covered == area.size().x * area.size().y);
        return found;
    }
    double height(double x, double y) const { return heights().at({x, y}); }
};

double wave(double along) {
    return std::cos(2 * std::numbers::pi * along / 1024);
}

/// Eight bits a pixel, two by two, with a grey palette. The bottom row comes first.
std::string bmp_of(const std::array<std::uint8_t, 4>& pixels) {
    std::string file = "BM";
    const auto append = [&](std::initializer_list<std::uint32_t> words) {
        for (const std::uint32_t word : words) {
            for (const int bits : {0, 8, 16, 24})
                file += static_cast<char>(word >> bits);
        }
    };
    append({1086, 0, 1078, 40, 2, 2, 0x80001, 0, 8, 0, 0, 256, 0});
    for (std::uint32_t grey = 0; grey < 256; ++grey)
        append({grey * 0x010101});
    append({pixels[0] + 256U * pixels[1], pixels[2] + 256U * pixels[3]});
    return file;
}

} // namespace

TEST_CASE("hills and cylindrical waves follow their formulas") {
    Landscaper mapper;
    const auto follows = [&](const std::string& arguments, const auto& formula) {
        mapper.generate(arguments);
        CHECK(mapper.prisms().size() == 128); // Each replaces the last.
        for (const auto& [place, height] : mapper.heights())
            CHECK(height == std::round(formula(place.first, place.second)));
    };
    follows("amplitude=100", [](double x, double y) { return 100 * wave(x) * wave(y); });
    follows("waveform=waves_x", [](double x, double) { return 128 * wave(x); });
    follows("waveform=waves_y wavelength=512 amplitude=40",
            [](double, double y) { return 40 * wave(2 * y); });
    mapper.generate("replace=false");
    CHECK(mapper.prisms().size() == 256);
}

TEST_CASE("the seed decides the bumps and the fractal") {
    Landscaper mapper;
    for (const auto& [shape, limit] :
         {std::pair{"amplitude=0 roughness=16", 16}, {"waveform=fractal", 128}}) {
        const auto with_seed = [&, recipe = shape](int seed) {
            mapper.generate(fmt::format("{} seed={}", recipe, seed));
            return mapper.heights();
        };
        const Heights first = with_seed(7);
        CHECK(with_seed(8) != first);
        CHECK(with_seed(7) == first);
        std::set<double> levels;
        for (const auto& [place, height] : first)
            levels.insert(height);
        CHECK(levels.size() > 15);
        CHECK(std::max(-*levels.begin(), *levels.rbegin()) <= limit);
    }
}

TEST_CASE("terrains made side by side meet") {
    Landscaper west, east;
    west.generate("waveform=fractal roughness=16");
    east.generate("waveform=fractal roughness=16 from=512,-512 to=1536,512");
    const Heights left = west.heights(), right = east.heights({{512, -512, 0}, {1536, 512, 0}});
    for (int y = -512; y <= 512; y += 128)
        CHECK(left.at({512, y}) == right.at({512, y}));
}

TEST_CASE("a height map gives heights from black to white, upright") {
    const TempFolder folder;
    Landscaper mapper;
    const Path image = folder.write("heights.bmp", bmp_of({0, 255, 51, 102}));
    mapper.generate(
        fmt::format("waveform=image image_heights=-100,400 image=\"{}\"", image.generic_string()));
    CHECK(mapper.height(-512, -512) == -100);
    CHECK(mapper.height(512, -512) == 400);
    CHECK(mapper.height(-512, 512) == 0);
    CHECK(mapper.height(512, 512) == 100);
    CHECK(mapper.height(0, -512) == 150);
}

TEST_CASE("corner heights, linear borders and snapping shape a terrain") {
    Landscaper mapper;
    mapper.generate("near_heights=0,64 far_heights=128,512 linear_borders=true roughness=30");
    for (int step = 0; step <= 8; ++step) {
        const double along = 128 * step - 512;
        CHECK(mapper.height(along, -512) == 8 * step);
        CHECK(mapper.height(along, 512) == 128 + 48 * step);
        CHECK(mapper.height(-512, along) == 16 * step);
        CHECK(mapper.height(512, along) == 64 + 56 * step);
    }
    CHECK(std::abs(mapper.height(0, 0) - (176 + 128)) <= 30);

    mapper.generate("snap=48 roughness=30");
    for (const auto& [place, height] : mapper.heights())
        CHECK(std::fmod(height, 48) == 0);
    CHECK(mapper.height(0, 0) >= 96);
}

TEST_CASE("each orientation faces its own way, as brushes and as patches") {
    const std::pair<const char*, Vec3> orientations[] = {{"ground", {0, 0, 1}},   {"ceiling", {0, 0, -1}},
                                                         {"wall0", {1, 0, 0}},    {"wall90", {0, 1, 0}},
                                                         {"wall180", {-1, 0, 0}}, {"wall270", {0, -1, 0}}};
    Landscaper mapper;
    for (const auto& [name, outward] : orientations) {
        INFO(name);
        const std::string flat = fmt::format(
            "orientation={} amplitude=0 columns=1 rows=2 near_heights=40,40 far_heights=40,40", name);
        mapper.generate(flat);
        REQUIRE(mapper.prisms().size() == 4);
        for (const Brush* prism : mapper.prisms()) {
            CHECK(prism->faces()[0].plane().normal == outward);
            CHECK(dot(prism->faces()[0].points[0], abs(outward)) == 40);
            CHECK(dot(prism->bounds().size(), abs(outward)) == Approx(32));
        }
        mapper.generate(flat + " patches=true");
        const PatchMesh mesh = tessellate(*mapper.document().patch(mapper.ids(Kind::patch).at(0)));
        const auto corner = [&](int index) { return mesh.points[mesh.triangles()[index]].position; };
        CHECK(near(normalize(outward_cross({corner(0), corner(1), corner(2)})), outward));
    }
}

TEST_CASE("seeded terrain has no crack and no invalid brush, however it is decimated") {
    Landscaper mapper;
    for (int seed = 1; seed <= 24; ++seed) {
        const int columns = 1 + seed * 7 % 23, rows = 1 + seed * 11 % 19, decimate = seed % 6 * 19;
        const Bounds area{{-37 * seed, 1000 * seed, 0},
                          {23 + 301 * (seed % 5), 1019 * seed + 9 * seed * seed, 0}};
        const std::string arguments =
            fmt::format("waveform={} seed={} roughness=40 columns={} rows={} decimate={} from={},{} to={},{}",
                        seed % 2 ? "fractal" : "hills", seed, columns, rows, decimate, area.min.x, area.min.y,
                        area.max.x, area.max.y);
        INFO(arguments);
        mapper.generate(arguments);
        const int most = std::max(4, (columns + 1) * (rows + 1) * (100 - decimate) / 100);
        const auto vertices = std::ssize(mapper.heights(area));
        CHECK(vertices <= most);
        CHECK(vertices >= most * 9 / 10);
    }
}

TEST_CASE("decimation keeps what matters most") {
    Landscaper mapper;
    mapper.generate("amplitude=0 decimate=1");
    CHECK(mapper.prisms().size() == 2);
    mapper.generate("columns=128 rows=128 decimate=99");
    double summit = 0;
    for (const auto& [place, height] : mapper.heights()) {
        if (std::hypot(place.first, place.second) < 128)
            summit = std::max(summit, height);
    }
    CHECK(summit >= 120); // The middle hill's is 128.
    mapper.generate("decimate=100");
    mapper.run("gensurf.pin at=128,256,5 radius=0");
    CHECK(mapper.heights().size() == 5);
    CHECK(mapper.height(128, 256) == 5);
}

TEST_CASE("patches pass through the vertices, and join without a crack or a kink") {
    Landscaper mapper;
    const std::string shape = "waveform=fractal roughness=16 columns=8 rows=2 ";
    mapper.generate(shape);
    const Heights heights = mapper.heights();
    mapper.generate(shape + "patches=true scale=2,4 shift=16,0");
    CHECK(mapper.prisms().empty());
    const std::vector<ObjectId> ids = mapper.ids(Kind::patch);
    REQUIRE(ids.size() == 2);
    const Patch &left = *mapper.document().patch(ids[0]), &right = *mapper.document().patch(ids[1]);
    for (std::size_t row = 0; row < left.height; ++row) {
        CHECK(left.at(16, row) == right.at(0, row));
        CHECK(left.at(15, row).position + right.at(1, row).position == 2.0 * right.at(0, row).position);
    }
    for (std::size_t column = 0; column < left.width; column += 4) {
        for (std::size_t row = 0; row < left.height; row += 4) {
            const auto [position, uv] = left.at(column, row);
            CHECK(heights.at({position.x, position.y}) == position.z);
            CHECK(uv * 64.0 == Vec2(position.x / 2 + 16, -position.y / 4));
        }
    }
}

TEST_CASE("fixed points pull their surroundings, last through saving, and can be freed") {
    Landscaper mapper;
    mapper.generate("amplitude=0");
    const Heights flat = mapper.heights();
    for (const auto& [rate, halfway] : {std::pair{1, 100}, {-1, 300}, {0, 200}}) {
        mapper.run(fmt::format("gensurf.pin at=10,-20,400 radius=256 rate={}", rate));
        CHECK(mapper.height(0, 0) == 400);
        CHECK(mapper.height(128, 0) == halfway);
        CHECK(mapper.height(256, 0) == 0);
    }
    mapper.open_text(mapper.saved_text());
    mapper.run("select.all");
    mapper.run("gensurf.pin at=512,512,-77 radius=0");
    mapper.generate("amplitude=0 snap=16");
    CHECK(mapper.height(0, 0) == 400);
    CHECK(mapper.height(512, 512) == -77);

    mapper.run("gensurf.free at=0,0,0");
    CHECK(mapper.height(0, 0) == 0);
    CHECK(mapper.height(512, 512) == -77);
    CHECK_THAT(failure_of(mapper.attempt("gensurf.free at=0,0,0")), Catch::Contains("not fixed"));
    mapper.run("gensurf.free_all");
    CHECK(mapper.heights() == flat);
}

TEST_CASE("a terrain that was moved is pinned where it is, and a reshaped one is refused") {
    Landscaper mapper;
    mapper.generate("amplitude=0");
    mapper.run("selection.move by=1024,0,64");
    mapper.run("gensurf.pin at=1024,0,100 radius=0");
    mapper.run("gensurf.pin at=1152,0,0 radius=0");
    const Heights heights = mapper.heights({{512, -512, 0}, {1536, 512, 0}});
    CHECK(heights.at({1024, 0}) == 100);
    CHECK(heights.at({1152, 0}) == 0);
    CHECK(heights.at({512, 0}) == 64);

    mapper.run(fmt::format("select.objects ids={}", mapper.ids(Kind::brush)[0]));
    mapper.run("selection.move by=-64,0,0");
    CHECK_THAT(failure_of(mapper.attempt("gensurf.free_all")), Catch::Contains("reshaped"));
}

TEST_CASE("the tool pins, drags and frees a vertex, each as one undo step") {
    Landscaper mapper;
    mapper.generate("amplitude=0 hints=true");
    mapper.run("gensurf.tool");
    mapper.look({0, -700, 500}, Vec3(0));
    const std::string before = mapper.saved_text();
    mapper.drag(camera_view, {5, 9, 0}, {5, 9, 96});
    CHECK(mapper.height(0, 0) == 96);
    CHECK(mapper.height(128, 0) == 48);
    mapper.click(top_view, {5, 9, 0}, ctrl);
    CHECK(mapper.height(0, 0) == 0);
    mapper.run("edit.undo");
    mapper.run("edit.undo");
    CHECK(mapper.saved_text() == before);

    mapper.hold(camera_view, {5, 9, 0}, {5, 9, 96});
    mapper.press("Esc");
    mapper.release();
    CHECK(mapper.saved_text() == before);
    CHECK(mapper.messages.text.empty());
}

TEST_CASE("faces get their textures and numbers in every projection") {
    for (const std::string format : {"quake3", "quake3bp", "quake3valve"}) {
        Landscaper mapper;
        mapper.run("map.convert format=" + format);
        mapper.generate("steep_texture=rock steep_angle=30 shift=3,5 scale=2,4");
        std::set<std::string> used;
        for (const Brush* prism : mapper.prisms()) {
            const Face& top = prism->faces()[0];
            used.insert(top.surface->texture.text());
            CHECK(top.surface->texture.text() == (top.plane().normal.z < std::sqrt(0.75) ? "rock" : "grass"));
            CHECK(prism->faces()[3].surface->texture.text() == "common/caulk");
            const Vec3& corner = top.points[0];
            CHECK(near(texture_map(*top.surface, top.plane(), Vec2(64)).at(corner),
                       Vec2(corner.x / 2 + 3, 5 - corner.y / 4), 1e-3));
        }
        CHECK(used.size() == 2);
    }
}

TEST_CASE("detail, hints and the terrain key suit the game") {
    const auto [profile, hint, flags] =
        GENERATE(table<std::string, std::string, bool>({{"sandbox", "common/hint", true},
                                                        {"quake2", "e1u1/hint", true},
                                                        {"quake", "hint", false},
                                                        {"halflife", "HINT", false}}));
    INFO(profile);
    Landscaper mapper(profile);
    mapper.generate("detail=true hints=true terrain_key=true other_texture=dirt columns=2 rows=2");
    mapper.run("gensurf.pin at=0,0,300");
    CHECK(mapper.owner().value("terrain") == "1");
    CHECK(mapper.owner().classname() == (flags ? "func_group" : "func_detail"));
    for (const Face& face : mapper.prisms()[0]->faces())
        CHECK(face.surface->flags.value_or(FaceFlags{}).contents >> 27 == (flags ? 1 : 0));
    CHECK(mapper.prisms()[0]->faces()[1].surface->texture.text() == "dirt");
    REQUIRE(mapper.hints().size() == 4);
    for (const Brush* box : mapper.hints()) {
        CHECK(box->faces()[5].surface->texture.text() == hint);
        CHECK(box->bounds().max.z == 316);
    }

    mapper.generate("");
    CHECK(mapper.hints().empty());
    CHECK(mapper.ids(Kind::entity).size() == 2);
    CHECK(mapper.owner().classname() == "func_group");
    CHECK(mapper.owner().value("terrain").empty());
}

TEST_CASE("an impossible terrain is refused, and a preview leaves no trace") {
    Landscaper mapper("quake");
    const std::string before = mapper.saved_text();
    const std::pair<std::string, std::string> refusals[] = {
        {"from=0,0 to=4,4", "must lie beyond"},        {"to=1e9,1e9", "outside the world"},
        {"near_heights=1e300,0", "outside the world"}, {"waveform=image", "needs an image"},
        {"waveform=image image=none.tga", "none.tga"}, {"patches=true", "cannot hold patches"}};
    for (const auto& [arguments, reason] : refusals)
        CHECK_THAT(failure_of(mapper.attempt("gensurf.generate " + arguments)), Catch::Contains(reason));
    must(bw::preview(mapper, must(mapper.commands().parse("gensurf.generate detail=true hints=true"))));
    CHECK(ids_of(mapper.shown().document, Kind::brush).size() == 128 + 64);
    mapper.end_preview();
    CHECK(mapper.saved_text() == before);

    mapper.generate("columns=3");
    std::string text = mapper.saved_text();
    mapper.open_text(text.replace(text.find("columns\" \"3"), 11, "columns\" \"0"));
    mapper.run("select.all");
    CHECK_THAT(failure_of(mapper.attempt("gensurf.free_all")), Catch::Contains("_gensurf_columns"));
}

} // namespace bw::test
