#include "map_bench.hpp"

#include "geometry/projection.hpp"

#include <numeric>
#include <random>

namespace bw::test {
namespace {

using Catch::Contains;
using Keys = std::vector<std::pair<std::string, std::string>>;

template <class... Fields>
std::string pack(Fields... fields) {
    return (std::string(reinterpret_cast<const char*>(&fields), sizeof fields) + ...);
}

std::string point(const Vec3& position) {
    return pack(glm::vec3(position));
}

/// A fixed-size name, with garbage after it.
std::string field(const std::string& text, std::size_t size) {
    return text + '\0' + std::string(size - text.size() - 2, '?') + '\0';
}

std::string list(const std::vector<std::string>& items) {
    return std::accumulate(items.begin(), items.end(), pack(static_cast<int>(items.size())));
}

std::string rmf_string(const std::string& text) {
    return static_cast<char>(text.size() + 1) + text + '\0';
}

std::string jmf_string(const std::string& text) {
    return pack(static_cast<int>(text.size())) + text;
}

std::string key_list(const Keys& keys, std::string (*spell)(const std::string&) = rmf_string) {
    std::vector<std::string> pairs;
    for (const auto& [key, value] : keys)
        pairs.push_back(spell(key) + spell(value));
    return list(pairs);
}

std::string head(const std::string& type, int visgroup, const std::vector<std::string>& children) {
    return rmf_string(type) + pack(visgroup) + "rgb" + list(children);
}

std::string data(const std::string& classname, int spawnflags, const Keys& keys) {
    return rmf_string(classname) + "junk" + pack(spawnflags) + key_list(keys) + "twelve bytes";
}

std::array<Vec3, 4> clockwise_corners(const Brush& box, std::size_t face) {
    const std::vector<Vec3> polygon = box.polygon(face);
    return {polygon.at(0), polygon.at(1), polygon.at(2), polygon.at(3)};
}

Ref<Brush> cube(double x) {
    std::vector<Face> faces;
    for (const PlanePoints& points : box_points({{x, 0, 0}, {x + 64, 64, 64}}))
        faces.push_back({points, Surface{}});
    return Brush::make(faces);
}

std::string projection_22() {
    return pack(1.F, 0.F, 0.F, 8.F, 0.F, -1.F, 0.F, 0.1F, 0.F, 0.5F, 0.5F);
}

std::string solid(double x, int visgroup = 0, const std::string& texture = "WALL",
                  const std::string& numbers = projection_22()) {
    std::vector<std::string> faces;
    for (std::size_t face = 0; face < 6; ++face) {
        const auto [a, b, c, d] = clockwise_corners(*cube(x), face);
        faces.push_back(field(texture, 260) + numbers + "sixteen unknowns" +
                        list({point(a), point(b), point(c), point(d)}) + point(a) + point(b) + point(c));
    }
    return head("CMapSolid", visgroup, {}) + list(faces);
}

std::string lamp(const Vec3& origin, int spawnflags, const Keys& keys) {
    return head("CMapEntity", 0, {}) + data("light", spawnflags, keys) + pack<short>(2) + point(origin) +
           "tail";
}

std::string door(int visgroup, const std::vector<std::string>& solids) {
    return head("CMapEntity", visgroup, solids) + data("func_door", 0, {}) + pack<short>(0) +
           point({9, 9, 9}) + "tail";
}

std::string path(int direction, const Vec3& second = {64, 0, 0}) {
    return field("rail", 128) + field("path_corner", 128) + pack(direction) +
           list({point({0, 0, 0}) + pack(7) + field("rail", 128) + key_list({}),
                 point(second) + pack(8) + field("", 128) + key_list({{"wait", "2"}}),
                 point({64, 64, 0}) + pack(9) + field("depot", 128) + key_list({})});
}

std::string cameras() {
    return std::string("DOCINFO\0", 8) + pack(0.2F, 0) + list({point({1, 2, 3}) + point({4, 5, 6})});
}

std::string rmf(const std::vector<std::string>& objects, const std::vector<std::string>& paths = {},
                float version = 2.2F) {
    return pack(version) + "RMF" +
           list({field("Roof", 128) + "abc?" + pack(3) + "\1???",
                 field("Cellar", 128) + "def?" + pack(5) + '\0' + "???"}) +
           head("CMapWorld", 0, objects) +
           data("worldspawn", 0, {{"sounds", "1"}, {"classname", "worldspawn"}}) + list(paths) + cameras();
}

std::string full_rmf() {
    return rmf({lamp({1, 2, 3.1}, 5, {{"style", "1"}}), solid(0, 5), door(3, {solid(100)}),
                head("CMapGroup", 0, {solid(200, 3), head("CMapGroup", 0, {solid(300, 3)})}),
                head("CMapGroup", 0, {solid(400, 3), solid(500, 99)})},
               {path(2)});
}

std::string jmf_surface(int contents) {
    return pack(1.F, 0.F, 0.F, 8.F, 0.F, -1.F, 0.F, 4.F, 0.5F, 2.F, 30.F, 1, 0, 0, 0, contents) +
           field("WALL", 64);
}

std::string jmf_solid(double x, int group, const std::vector<std::string>& visgroups,
                      bool holds_patch = false) {
    std::vector<std::string> faces;
    for (std::size_t face = 0; face < 6; ++face) {
        std::string corners;
        for (const Vec3& corner : clockwise_corners(*cube(x), face))
            corners.insert(0, point(corner) + pack(0.F, 0.F, 0));
        faces.push_back(pack(0, 4) + jmf_surface(face == 0) + std::string(20, '\0') + corners);
    }
    std::string patch = pack(3, 5) + jmf_surface(0) + pack(0);
    for (int i = 0; holds_patch && i < 32 * 32; ++i)
        patch += point(glm::ivec3(i / 32, i % 32, 0)) + point({0, 0, 1}) + pack(0.25F, 0.5F, 0);
    return pack(int{holds_patch}, 0, group, group) + "rgba" + list(visgroups) + list(faces) +
           (holds_patch ? patch : "");
}

std::string jmf_entity(const std::string& classname, int group, const std::vector<std::string>& solids) {
    return jmf_string(classname) + point({1, 2, 3}) + pack(0, group, group) + "rgba" +
           std::string(13 * 4, '\xFF') + pack(0) + std::string(76, '\0') +
           key_list({{"a", "b"}}, jmf_string) + list({}) + list(solids);
}

std::string jmf(int parent_of_first_group, bool with_patch) {
    const std::string node = jmf_string("") + jmf_string("bell") + point({8, 8, 8}) + point({0, 90, 0}) +
                             pack(0) + "rgba" + list({});
    return "JHMF" + pack(121) + list({}) +
           list({pack(1, parent_of_first_group, 0, 0) + "rgba", pack(2, 1, 0, 0) + "rgba"}) +
           list({jmf_string("Roof") + pack(4) + "rgba" + '\0'}) + std::string(24, '\0') +
           list({point({1, 2, 3}) + point({4, 5, 6}) + pack(2) + "rgba"}) +
           list({jmf_string("path_track") + jmf_string("rail") + pack(1, 0) + "rgba" + list({node, node})}) +
           jmf_entity("worldspawn", 0,
                      {jmf_solid(0, 2, {pack(4), pack(6)}), jmf_solid(100, 0, {}, with_patch)}) +
           jmf_entity("light", 0, {});
}

std::string layer_name(const Document& document, ObjectId id) {
    const Node* layer = document.node(document.at(id).placement.layer);
    return layer ? layer->name : "default";
}

/// Each path node as "name>target".
std::string route(const Document& document) {
    std::string text;
    for (const ObjectId id : ids_of(document, Kind::entity)) {
        if (const Node& node = *document.node(id); node.classname().starts_with("path_"))
            text += std::string(node.value("targetname")) + ">" + std::string(node.value("target")) + " ";
    }
    return text;
}

} // namespace

TEST_CASE("an RMF's visgroups, groups and entities arrive, and it saves byte for byte") {
    MapBench bench;
    const Document map = bench.read(full_rmf());
    CHECK(map.format() == "rmf");
    CHECK(counts_text(map) == "3 6 0 36");
    CHECK(keys_text(*map.node(map.world())) == "sounds=1;classname=worldspawn;");
    CHECK(keys_text(*map.node(entity_with(map, "classname", "light"))) ==
          "classname=light;style=1;spawnflags=5;origin=1 2 3.1;");
    CHECK(keys_text(*map.node(entity_with(map, "classname", "func_door"))) == "classname=func_door;");

    const std::vector<ObjectId> brushes = ids_of(map, Kind::brush);
    std::string layers;
    for (const ObjectId id : brushes)
        layers += layer_name(map, id) + " ";
    CHECK(layers == "Cellar Roof Roof Roof default default ");
    CHECK(map.node(map.at(brushes[0]).placement.layer)->hidden);
    CHECK(map.at(map.at(brushes[3]).placement.group).placement.group == map.at(brushes[2]).placement.group);
    CHECK(map.brush(brushes[0])->bounds() == cube(0)->bounds());
    CHECK(map.brush(brushes[0])->faces()[0].surface->shift == Vec2(8, 0.1));

    CHECK(bench.saved(map) == full_rmf());
    CHECK(bench.saved(map, {.rewrite = true}) == full_rmf());
    CHECK(bench.log.text == "");
}

TEST_CASE("an edit changes only its own bytes of an RMF") {
    MapBench bench;
    const std::string light = lamp({1, 2, 3}, 5, {{"spawnflags", "5"}});
    const Document map = bench.read(rmf({light, solid(0), door(3, {solid(100, 3)})}, {path(0)}));
    const ObjectId lamp_id = entity_with(map, "classname", "light"), brush = ids_of(map, Kind::brush)[0];
    const auto expect = [&](const Document& edited, std::vector<std::string> objects,
                            const std::string& rail = path(0)) {
        objects.push_back(door(3, {solid(100, 3)}));
        CHECK(bench.saved(edited) == rmf(objects, {rail}));
    };

    expect(with_key(map, lamp_id, "origin", "4 5 6"), {lamp({4, 5, 6}, 5, {{"spawnflags", "5"}}), solid(0)});
    expect(with_key(map, lamp_id, "spawnflags", "1"), {lamp({1, 2, 3}, 1, {{"spawnflags", "1"}}), solid(0)});
    expect(with_key(map, lamp_id, "a", ""), {lamp({1, 2, 3}, 5, {{"spawnflags", "5"}, {"a", ""}}), solid(0)});
    expect(bench.changed(map, [&](Edit& edit) { edit.remove(brush); }), {light});
    expect(with_key(map, entity_with(map, "wait", "2"), "origin", "1 1 1"), {light, solid(0)},
           path(0, {1, 1, 1}));
    expect(bench.changed(
               map,
               [&](Edit& edit) { edit.place(brush, {map.world(), no_object, ids_of(map, Kind::layer)[1]}); }),
           {light, solid(0, 5)});

    std::vector<Face> faces(map.brush(brush)->faces().begin(), map.brush(brush)->faces().end());
    for (Face& face : faces) {
        for (Vec3& corner : face.points)
            corner.x += 16;
    }
    expect(bench.changed(map, [&](Edit& edit) { edit.replace(brush, Brush::make(faces)); }),
           {light, solid(16)});
}

TEST_CASE("a new layer gets a visgroup of its own") {
    MapBench bench;
    const Document map = bench.read(rmf({solid(0, 3), solid(100, 1)}));
    const Document back = bench.read(bench.saved(bench.changed(map, [&](Edit& edit) {
        Node layer(Kind::layer);
        layer.name = "Attic";
        layer.locked = true;
        edit.place(ids_of(map, Kind::brush)[0], {map.world(), no_object, edit.add(share(layer))});
    })));
    CHECK(layer_name(back, ids_of(back, Kind::brush)[0]) == "Attic");
    CHECK(layer_name(back, ids_of(back, Kind::brush)[1]) == "default");
    CHECK_THAT(bench.log.text, Contains("locked"));
}

TEST_CASE("a path is a chain of entities, in its own format and in others") {
    const auto [direction, expected] = GENERATE(table<int, std::string>({
        {0, "rail>rail01 rail01>depot depot> "},
        {1, "rail>rail01 rail01>depot depot>rail "},
        {2, "rail>rail01 rail01>depot depot>rail03 rail03>rail "},
    }));
    MapBench bench;
    const Document map = bench.read(rmf({solid(0)}, {path(direction)}));
    CHECK(counts_text(map) == "1 1 0 6");
    CHECK(route(map) == expected);
    CHECK(bench.saved(map) == rmf({solid(0)}, {path(direction)}));
    CHECK(route(bench.read(bench.saved(bench.converted(map, "hl")))) == expected);

    // Whatever is done to it, it reads back as the mapper left it.
    for (const char* name : {"rail", "rail01", "depot"}) {
        const ObjectId node = entity_with(map, "targetname", name);
        for (const Document& edited :
             {bench.changed(map, [&](Edit& edit) { edit.remove(node); }),
              with_key(map, node, "target", "elsewhere"), with_key(map, node, "targetname", "x")})
            CHECK(route(bench.read(bench.saved(edited))) == route(edited));
    }
    CHECK_THAT(bench.log.text, Contains("saved as a group of entities"));
}

TEST_CASE("an older RMF keeps its texture alignment, and is saved as 2.2") {
    MapBench bench;
    const Document map =
        bench.read(rmf({solid(0, 3, "WALL", pack(30.F, 8.F, 4.F, 0.5F, 2.F))}, {path(1)}, 1.8F));
    const std::string saved = bench.saved(map);
    CHECK(saved.starts_with(pack(2.2F) + "RMF"));
    CHECK(saved.ends_with(list({path(1)}) + cameras()));

    const Document back = bench.read(saved);
    const Surface standard{.shift = {8, 4}, .scale = {0.5, 2}, .rotation = 30};
    for (const Face& face : back.brush(ids_of(back, Kind::brush).at(0))->faces())
        CHECK(near(texture_map(*face.surface, face.plane(), Vec2(64)).at(face.points[0]),
                   texture_map(standard, face.plane(), Vec2(64)).at(face.points[0]), 1e-4));
    CHECK(layer_name(back, ids_of(back, Kind::brush).at(0)) == "Roof");
}

TEST_CASE("any keys survive an RMF") {
    MapBench bench;
    const Document map = bench.read(rmf({lamp({0, 0, 0}, 0, {})}));
    const ObjectId light = entity_with(map, "classname", "light");
    const std::vector<std::string> keys = {"spawnflags", "origin", "classname", "wad", "SpawnFlags", ""};
    const std::vector<std::string> values = {
        "0", "7", "1 2 3", "1 2", "word", std::string(254, 'a'), std::string(900, 'b')};
    std::mt19937 random(1);
    for (int round = 0; round < 200; ++round) {
        Document edited = map;
        for (int i = 0; i < 3; ++i) {
            const std::string &key = keys[random() % keys.size()], &value = values[random() % values.size()];
            edited = with_key(edited, light, key, key == "classname" ? value.substr(0, 254) : value);
        }
        const Document back = bench.read(bench.saved(edited));
        for (const std::string& key : keys)
            CHECK(back.node(light)->value(key) == edited.node(light)->value(key));
    }
    CHECK_THAT(
        failure_of(map_bytes(*bench.game, with_key(map, light, std::string(255, 'k'), "1"), bench.log)),
        Contains("longer"));
}

TEST_CASE("a group inside an entity is flattened, and a bad number is taken as zero") {
    MapBench bench;
    const Document map =
        bench.read(rmf({door(0, {head("CMapGroup", 0, {solid(0), lamp({0, 0, 0}, 0, {})})})}));
    CHECK(counts_text(bench.read(bench.saved(map))) == "3 1 0 6");
    CHECK_THAT(bench.log.text, Contains("An entity holds a group"));

    const std::string odd = rmf({solid(0, 0, "WALL", pack(NAN) + projection_22().substr(4))});
    CHECK(bench.saved(bench.read(odd)) == odd);
    CHECK_THAT(bench.log.text, Contains("taken as 0"));
}

TEST_CASE("a JMF's groups, visgroups, patches and paths arrive") {
    MapBench bench;
    const Document map = bench.read(jmf(0, true));
    CHECK(map.format() == "jmf");
    CHECK(counts_text(map) == "2 1 1 6");
    CHECK(keys_text(*map.node(entity_with(map, "classname", "light"))) ==
          "classname=light;a=b;origin=1 2 3;");
    CHECK(keys_text(*map.node(entity_with(map, "targetname", "rail01"))) ==
          "classname=path_track;targetname=rail01;origin=8 8 8;target=rail;message=bell;angles=0 90 0;");

    const ObjectId id = ids_of(map, Kind::brush).at(0);
    CHECK(map.brush(id)->bounds() == cube(0)->bounds());
    CHECK(layer_name(map, id) == "Roof");
    CHECK(map.at(map.at(id).placement.group).placement.group != no_object);
    const Surface& surface = *map.brush(id)->faces()[0].surface;
    CHECK(surface.scale == Vec2(0.5, 2));
    CHECK(surface.rotation == 30);
    CHECK(surface.flags == FaceFlags{.contents = 1});

    const Patch& patch = *map.patch(ids_of(map, Kind::patch).at(0));
    CHECK(patch.at(2, 4) == ControlPoint{{2, 4, 0}, {0.25, 0.5}});

    const std::string as_rmf = bench.saved(bench.converted(map, "rmf"));
    CHECK(as_rmf.ends_with(cameras()));
    CHECK(counts_text(bench.read(as_rmf)) == "2 1 0 6");
    CHECK(route(bench.read(as_rmf)) == "rail>rail01 rail01>rail ");
}

TEST_CASE("a cut-off binary map fails with an offset") {
    MapBench bench;
    const std::string whole = GENERATE(rmf({door(3, {solid(0)})}, {path(0)}), jmf(0, false));
    std::size_t accepted = 0;
    for (std::size_t size = 7; size < whole.size(); ++size) {
        if (const Result<Document> map = bench.attempt(whole.substr(0, size)))
            ++accepted;
        else if (map.error().offset.value_or(size + 1) > size)
            FAIL(size << ": " << describe(map.error()));
    }
    CHECK(accepted == 1); // The cameras are optional, and JMF does not count its entities.
}

TEST_CASE("a damaged binary map is refused, or read and saved") {
    MapBench bench;
    const std::string whole = GENERATE(full_rmf(), jmf(0, false));
    std::mt19937 random(2);
    for (int round = 0; round < 1500; ++round) {
        std::string bytes = whole;
        bytes.replace(8 + random() % (bytes.size() - 12), 4,
                      pack(round % 2 ? INT32_MAX : static_cast<int>(random() % 9) - 1));
        const Result<Document> map = bench.attempt(bytes);
        if (!map)
            CHECK(map.error().offset);
        else if (map->format() == "rmf")
            CHECK(counts_text(bench.read(bench.saved(*map))) == counts_text(*map));
    }
}

TEST_CASE("unknown versions and endless nesting are refused") {
    MapBench bench;
    CHECK_THAT(failure_of(bench.attempt(rmf({}, {}, 2.5F))), Contains("RMF version 2.5"));
    CHECK_THAT(failure_of(bench.attempt("JHMF" + pack(130))), Contains("JMF version 130"));
    CHECK_THAT(failure_of(bench.attempt(jmf(2, false))), Contains("inside itself"));

    std::string nest = solid(0);
    for (int depth = 0; depth < 256; ++depth)
        nest = head("CMapGroup", 0, {nest});
    CHECK(bench.saved(bench.read(rmf({nest}))) == rmf({nest}));
    CHECK_THAT(failure_of(bench.attempt(rmf({head("CMapGroup", 0, {nest})}))), Contains("limit of 256"));
}

} // namespace bw::test
