#include "definitions.hpp"
#include "io/map_file.hpp"
#include "io/map_summary.hpp"

using namespace bw;
using namespace bw::test;

TEST_CASE("the sandbox has all that its sample map uses") {
    TestLog log;
    const auto game = load_game("sandbox", log);
    log.text.clear();
    const Document map = must(read_map(*game, must(locate_map(*game, "maps/sample.map")), log));
    const MapSummary summary = summarize(map);
    CHECK(summary.brushes >= 150);
    CHECK(summary.patches > 0);
    CHECK(summary.invalid_brushes == 0);
    for (const std::string& texture : summary.textures) {
        INFO(texture);
        CHECK(!game->materials().for_face(texture).missing());
    }

    const auto classes = game->entity_classes();
    map.for_each([&](ObjectId id, const Object& object) {
        if (object.kind() == Kind::entity)
            CHECK(class_of(*classes, object.node()->classname()).brush != map.is_point_entity(id, object));
    });
    for (const Material& material : game->materials().list()) {
        INFO(material.name);
        CHECK(game->materials().image(material));
    }
    for (const std::string& side : game->materials().for_face("sandbox/sky").sky_box)
        CHECK(game->files().exists(side));
    CHECK(log.text == "");
}
