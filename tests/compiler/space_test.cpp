// The tree, visibility and leaks, judged against the brushes themselves.
#include "compiled.hpp"
#include "geometry/ray.hpp"
#include "scene/live_leak.hpp"
#include "support/random_brushes.hpp"

#include <bw/kit/text.hpp>

#include <thread>

using namespace bw;
using namespace bw::test;
using namespace bw::compiler;
using Catch::Contains;

namespace {

/// The room, with partitions and slanted rocks in it.
struct Clutter {
    Dice dice;
    std::vector<Ref<Brush>> structural, detail;
    std::string map;

    explicit Clutter(unsigned seed) : dice(seed) {
        std::string brushes, starts;
        const auto add = [&](const Ref<Brush>& brush, bool is_detail) {
            (is_detail ? detail : structural).push_back(brush);
            brushes += brush_text(*brush, is_detail);
        };
        for (int i = 0; i < 16; ++i)
            add(dice.brush(i % 2 == 0, Vec3(0, 0, 128) + dice.grid_point(8, 16) * Vec3(1, 1, 0.5)),
                i % 3 == 0);
        for (int i = 0; i < 8; ++i) {
            Bounds wall = room;
            const int row = i / 2;
            wall.min[i % 2] = 96 * row - 160;
            wall.max[i % 2] = wall.min[i % 2] + 8;
            (dice.whole(0, 1) ? wall.min : wall.max)[1 - i % 2] *= dice.real(0.1, 0.7);
            add(box_brush(wall), false);
        }
        for (int i = 0; i < 25; ++i) // One in each cell between the partitions.
            starts += start_at({96 * (i % 5) - 200, 96 * (i / 5) - 200, 250});
        map = room_with(brushes, starts);
    }

    Vec3 point() { return room.center() + dice.point(0.499) * room.size(); }
};

/// Negative inside.
double clearance(const std::vector<Ref<Brush>>& brushes, const Vec3& point) {
    double least = 1e9;
    for (const Ref<Brush>& brush : brushes) {
        double height = -1e9;
        for (const Face& face : brush->faces())
            height = std::max(height, face.plane().height_of(point));
        least = std::min(least, height);
    }
    return least;
}

double first_hit(const std::vector<Ref<Brush>>& brushes, const Ray& ray) {
    double nearest = 1e9;
    for (const Ref<Brush>& brush : brushes) {
        if (const auto hit = intersect(ray, *brush))
            nearest = std::min(nearest, hit->distance);
    }
    return nearest;
}

/// Whether a front-facing triangle that is listed in the leaf before `point` passes through it.
bool is_drawn(const Bsp& bsp, const Vec3& point, const Vec3& direction) {
    const BspLeaf& leaf = bsp.leaf_at(point - direction * 0.01);
    for (const std::int32_t index :
         std::span(bsp.leaf_surfaces).subspan(leaf.first_surface, leaf.surface_count)) {
        const BspSurface& surface = bsp.surfaces[index];
        for (int first = surface.first_index; first < surface.first_index + surface.index_count; first += 3) {
            PlanePoints corners;
            for (int i = 0; i < 3; ++i)
                corners[i] = bsp.vertices[surface.first_vertex + bsp.indices[first + i]].position;
            const Plane plane = plane_through(corners).value_or(Plane{});
            bool inside = dot(plane.normal, direction) < 0 && std::abs(plane.height_of(point)) < 0.2;
            for (int i = 0; i < 3 && inside; ++i)
                inside = dot(normalize(cross(corners[(i + 1) % 3] - corners[i], plane.normal)),
                             point - corners[i]) > -0.2;
            if (inside)
                return true;
        }
    }
    return false;
}

std::optional<Leak> leak_in(const std::string& map, std::string_view profile = "sandbox") {
    TestEditor editor(profile);
    editor.open_text(map);
    return find_leak(editor.game(), editor.document());
}

/// The room, with `lid` in place of its ceiling.
std::string room_under(const std::string& lid, const std::string& entities = {}) {
    std::vector<Bounds> walls = walls_round(room);
    walls.pop_back();
    return entity_text("worldspawn", {}, boxes_text(walls) + lid) + start_at({8, 0, 24}) + entities;
}

} // namespace

TEST_CASE("random points are solid exactly when they are in a brush") {
    Clutter clutter(GENERATE(1U, 2U, 3U));
    Compilation build;
    const Bsp& bsp = build.must_compile(clutter.map);
    for (int i = 0; i < 2000; ++i) {
        const Vec3 point = clutter.point();
        const double walls = clearance(clutter.structural, point),
                     any = std::min(walls, clearance(clutter.detail, point));
        CAPTURE(point);
        if (std::abs(any) > 0.02)
            REQUIRE(((contents_at(bsp, point) & 1) != 0) == (any < 0));
        if (std::abs(walls) > 0.2)
            REQUIRE((bsp.leaf_at(point).cluster < 0) == (walls < 0));
    }
    CHECK(bsp.leaf_at({0, 0, 280}).cluster == -1);
}

TEST_CASE("vis hides much, but never a pair of points that a ray joins, and every wall is drawn") {
    Clutter clutter(GENERATE(4U, 5U, 6U));
    Compilation build;
    const Bsp& bsp = build.must_compile(clutter.map, "vis");
    int joined = 0, hidden = 0;
    for (int i = 0; i < 3000; ++i) {
        const Vec3 from = clutter.point(), to = clutter.point();
        const int here = bsp.leaf_at(from).cluster, there = bsp.leaf_at(to).cluster;
        if (here < 0 || there < 0)
            continue;
        hidden += !bsp.sees(here, there);
        // Just short of where the ray ends is as far as one can see.
        const Ray ray{from, normalize(to - from)};
        const double reach = first_hit(clutter.structural, ray);
        const Vec3 end = reach < 1e9 ? ray.at(reach - 1) : to;
        CAPTURE(from, end);
        if (reach < 2 || !room.contains(end) || clearance(clutter.structural, end) < 0.2)
            continue;
        ++joined;
        REQUIRE(bsp.sees(here, bsp.leaf_at(end).cluster));
        if (reach < 1e9 && room.contains(ray.at(reach)))
            REQUIRE(is_drawn(bsp, ray.at(reach), ray.direction));
    }
    CHECK(joined > 1000);
    CHECK(hidden > 1000);
}

TEST_CASE("one core gives the same bytes as all") {
    NEEDS_PACKAGE("util-linux", "/usr/bin/taskset");
    const Clutter clutter(7);
    Compilation all, one;
    one.one_core = true;
    all.must_compile(clutter.map, "vis");
    one.must_compile(clutter.map, "vis");
    CHECK((all.output(".bsp") == one.output(".bsp")));
    CHECK((all.output(".prt") == one.output(".prt")));
}

TEST_CASE("the compiler and the live check agree on what seals") {
    const Bounds lid = walls_round(room).back();
    const std::string brick = box_text(lid, "sandbox/brick");
    const std::pair<std::string, bool> cases[] = {
        {room_under(brick), true},
        {room_under(box_text(lid, "common/caulk")), true},
        {room_under(box_text(lid, "sandbox/sky")), true},
        {room_under("", entity_text("func_group", {}, brick)), true},
        {room_under(brick, start_at({0, 0, -8})), true},
        {room_under(brick, start_at({0, 0, 4000})), false},
        {room_under("", entity_text("func_door", {}, brick)), false},
        {room_under(brush_text(*box_brush(lid), true)), false},
        {room_under(box_text(lid, "sandbox/glass")), false},
        {room_under(box_text(lid, "sandbox/water")), false},
        {room_under(box_text(lid, "common/clip")), false},
        {room_under(box_text({lid.min + Vec3(0, 0, 0.5), lid.max}, "sandbox/brick")), true},
        {room_under(box_text({lid.min + Vec3(16.5, 0, 0), lid.max}, "sandbox/brick")), false},
    };
    for (const auto& [map, sealed] : cases) {
        CAPTURE(map);
        CHECK(Compilation().compile(map) == sealed);
        CHECK(leak_in(map).has_value() != sealed);
    }
    CHECK(leak_in(room_under(box_text(lid, "*water1")), "quake"));
    CHECK(!leak_in(room_under(box_text(lid, "sky1")), "quake"));
}

TEST_CASE("a leak's trail runs through open space, from the void to the entity") {
    Bounds lid = walls_round(room).back();
    lid.max.x = 200;
    Compilation build;
    REQUIRE(!build.compile(room_under(box_text(lid, "sandbox/brick"))));
    CHECK_THAT(build.printed(), Contains("leaks from the info_player_deathmatch"));
    const std::string file = build.output(".lin");
    std::vector<Vec3> trail;
    for (const std::string_view line : split(file, "\n"))
        trail.push_back(parse_vector(line).value());
    CHECK(!room.expanded(16).contains(trail.front()));
    CHECK(trail.back() == Vec3(8, 0, 24));
    for (std::size_t i = 1; i < trail.size(); ++i) {
        for (int step = 0; step < 100; ++step)
            REQUIRE(!lid.expanded(-0.01).contains(mix(trail[i - 1], trail[i], step / 100.0)));
    }

    const ProgramRun check =
        run_program(program_folder() / "brushwork-cli",
                    {"--profile", "sandbox", "--json", "check", to_utf8(build / "base/maps/a.map")});
    CHECK(check.status == 1);
    CHECK_THAT(check.out, Contains(R"({"severity":"error","rule":"leak",)"));
}

TEST_CASE("the live check follows edits, and drops a search that one overtakes") {
    TestEditor editor;
    editor.open_text(room_with(""));
    LiveLeak live(editor.game());
    const auto settled = [&] {
        for (live.poll(editor.document()); live.busy(); live.poll(editor.document()))
            std::this_thread::yield();
        return live.poll(editor.document());
    };
    CHECK(!settled());
    editor.run("select.objects ids=6");
    editor.run("selection.move by=0,0,64");
    CHECK(settled().value().trail.front() == Vec3(-240, -240, 24));
    editor.run("edit.undo");
    CHECK(!settled());
    editor.run("edit.redo");
    live.poll(editor.document());
    editor.run("edit.undo");
    CHECK(!live.poll(editor.document()));
    CHECK(!settled());
}
