#include "geometry/projection.hpp"
#include "support/test_mapper.hpp"

namespace bw::test {
namespace {

using enum PointerEvent::Type;
using Texels = std::vector<Vec2>;

constexpr const char* canvas = "textool.show";
constexpr double image_side = 64; // Of a missing texture.

/// Two boxes side by side, with their tops selected. Places on the canvas are given in texels.
struct Texturer : TestMapper {
    explicit Texturer(const std::string& format = "quake3") {
        open_text(map_text({{{0, 0, 0}, {64, 32, 16}}, {{100, 0, 0}, {164, 32, 16}}}));
        run("map.convert allow_loss=true format=" + format);
        run("select.faces ids=1,2 faces=5");
    }

    /// Two patches that share an edge, selected. Their control points lie 32 texels apart.
    void use_patches() {
        run("file.new discard=true");
        run("gensurf.generate patches=true texture=wall columns=8 rows=1 from=0,-128 to=1024,0 scale=1,1");
    }

    Picture picture() { return *extensions().picture(canvas, {800, 600}); }
    /// Where one repeat of the texture is drawn.
    Texels tile() { return picture().at(0).points; }
    Vec2 pixel_of(const Vec2& texel) {
        const Texels repeat = tile();
        return repeat[0] + (repeat[1] - repeat[0]) * texel / image_side;
    }

    void point(PointerEvent::Type type, const Vec2& pixel, Modifiers modifiers = {},
               Button button = Button::left) {
        extensions().send(canvas, PointerEvent{type, 0, pixel, button, modifiers});
        picture();
    }
    void pull(const Vec2& from, const Vec2& to, Modifiers modifiers = {}, Button button = Button::left) {
        const Vec2 start = pixel_of(from), end = pixel_of(to);
        point(PointerEvent::Type::press, start, modifiers, button);
        point(move, (start + end) / 2.0, modifiers);
        point(move, end, modifiers);
        point(PointerEvent::Type::release, end, modifiers, button);
    }
    void tap(const Vec2& at, Modifiers modifiers = {}) { pull(at, at, modifiers); }
    bool type(const std::string& key) { return extensions().send(canvas, KeyEvent{key}); }
    bool escape() { return extensions().send(canvas, CancelEvent{}); }

    Texels top(std::size_t number) const {
        const Face& face = brush(number).faces()[5];
        Texels corners;
        for (const Vec3& corner : brush(number).polygon(5))
            corners.push_back(texture_map(*face.surface, face.plane(), Vec2(image_side)).at(corner));
        return corners;
    }
    Texels control_points() const {
        Texels all;
        for (const ObjectId id : ids(Kind::patch)) {
            for (const ControlPoint& point : document().patch(id)->points)
                all.push_back(point.uv * image_side);
        }
        return all;
    }
};

void check_moved(const Texels& before, const Texels& after, const std::function<Vec2(const Vec2&)>& motion) {
    REQUIRE(before.size() == after.size());
    for (std::size_t index = 0; index < before.size(); ++index) {
        CAPTURE(before[index], after[index]);
        CHECK(near(motion(before[index]), after[index], 1e-3));
    }
}

auto slid(const Vec2& by) {
    return [=](const Vec2& texel) { return texel + by; };
}

} // namespace

TEST_CASE("faces slide, turn and stretch together in every dialect") {
    const std::string format = GENERATE("quake1", "quake2", "quake3", "quake3bp", "quake3valve", "hl");
    INFO(format);
    Texturer mapper(format);
    const std::string original = mapper.saved_text();
    const auto moves = [&](const Vec2& from, const Vec2& to, Modifiers modifiers, const auto& motion) {
        const Texels first = mapper.top(0), second = mapper.top(1);
        mapper.pull(from, to, modifiers);
        check_moved(first, mapper.top(0), motion);
        check_moved(second, mapper.top(1), motion);
    };
    const SurfaceRef unselected = mapper.brush(0).faces()[0].surface;

    moves({0, 0}, {17, 22}, {}, slid({16, 24})); // To the grid. The corner becomes the anchor.
    const Vec2 anchor(16, 24);
    moves(mapper.top(0)[2], anchor + (mapper.top(0)[2] - anchor) * Vec2(2, 0.5), ctrl_shift,
          [&](const Vec2& texel) { return anchor + (texel - anchor) * Vec2(2, 0.5); });
    moves(anchor + Vec2(40, 0), anchor + Vec2(1, 40), ctrl,
          [&](const Vec2& texel) { return anchor + Vec2(anchor.y - texel.y, texel.x - anchor.x); });
    CHECK(mapper.brush(0).faces()[0].surface == unselected);

    for (int step = 0; step < 3; ++step)
        mapper.run("edit.undo");
    CHECK(mapper.saved_text() == original);
}

TEST_CASE("a picked face moves alone, and snaps to corners and to the grid") {
    Texturer mapper;
    const Texels first = mapper.top(0), second = mapper.top(1);
    const Vec2 corner = *std::min_element(second.begin(), second.end(),
                                          [](const Vec2& a, const Vec2& b) { return a.x - a.y < b.x - b.y; });
    mapper.tap((first[0] + first[2]) / 2.0, shift);
    mapper.type("]");
    mapper.type("]");
    mapper.pull({0, 0}, corner + Vec2(0.7, 0.7));
    check_moved(first, mapper.top(0), slid(corner));
    CHECK(mapper.top(1) == second);

    mapper.run("edit.undo");
    mapper.pull({0, 0}, {25, 40});
    check_moved(first, mapper.top(0), slid({32, 32}));
    mapper.pull({32, 32}, {37.5, 41}, alt);
    check_moved(first, mapper.top(0), slid({37.5, 41}));
    mapper.type("S");
    mapper.pull({37.5, 41}, {3, 30});
    check_moved(first, mapper.top(0), slid({3, 30}));
}

TEST_CASE("control points move singly, in a box or all at once, and seams stay closed") {
    Texturer mapper;
    mapper.use_patches();
    const auto moves_within = [&](const Bounds& box, const Vec2& from) {
        const Texels before = mapper.control_points();
        mapper.pull(from, from + Vec2(16, 16));
        check_moved(before, mapper.control_points(), [&](const Vec2& texel) {
            return box.contains(Vec3(texel, 0)) ? texel + Vec2(16, 16) : texel;
        });
        CHECK(mapper.control_points() != before);
        mapper.run("edit.undo");
    };
    moves_within({{512, 64, 0}, {512, 64, 0}}, {512, 64});
    moves_within({Vec3(-2000), Vec3(2000)}, {48, 48});
    mapper.pull({-40, -40}, {80, 48});
    moves_within({{0, 0, 0}, {64, 32, 0}}, {32, 32});
}

TEST_CASE("faces and patches turn together") {
    Texturer mapper;
    mapper.run("select.none");
    mapper.run(
        "gensurf.generate patches=true texture=wall columns=1 rows=1 from=0,-256 to=128,-128 scale=1,1");
    mapper.run("select.all");
    const Texels face = mapper.top(0), points = mapper.control_points();
    mapper.tap({0, 256});
    mapper.pull({64, 256}, {-64, 256}, ctrl);
    const auto half_turn = [](const Vec2& texel) { return Vec2(0, 512) - texel; };
    check_moved(face, mapper.top(0), half_turn);
    check_moved(points, mapper.control_points(), half_turn);
}

TEST_CASE("Enter applies, and Esc cancels a drag or reverts to that") {
    Texturer mapper;
    Vec2 corner(0, 0);
    if (GENERATE(false, true)) {
        mapper.use_patches();
        corner = {0, 128};
    }
    mapper.pull(corner, corner + Vec2(0, 32));
    CHECK(mapper.type("Enter"));
    const std::string applied = mapper.saved_text();

    mapper.point(PointerEvent::Type::press, mapper.pixel_of(corner + Vec2(0, 32)));
    mapper.point(move, {400, 10});
    CHECK(mapper.shown().document != mapper.document());
    CHECK(mapper.escape());
    mapper.point(PointerEvent::Type::release, {400, 10});
    CHECK(mapper.shown().document == mapper.document());
    CHECK(mapper.saved_text() == applied);

    mapper.pull(corner + Vec2(0, 32), corner + Vec2(0, 64));
    mapper.pull(corner + Vec2(0, 64), corner + Vec2(0, 96));
    CHECK(mapper.saved_text() != applied);
    CHECK(mapper.escape());
    CHECK(mapper.saved_text() == applied);
    CHECK(!mapper.escape());
}

TEST_CASE("the view pans and zooms, and the right button lists the commands") {
    Texturer mapper;
    const Document before = mapper.document();
    const Texels home = mapper.tile();
    const auto zoom = [&] { return (mapper.tile()[1] - mapper.tile()[0]).x / (home[1] - home[0]).x; };
    mapper.pull({0, 0}, {64, 64}, {}, Button::right);
    CHECK(near(mapper.tile()[0], home[1]));
    mapper.type("Delete");
    CHECK(zoom() == Approx(1.25));
    mapper.type("Insert");
    CHECK(zoom() == Approx(1));
    const Vec2 under_pointer = mapper.pixel_of({0, 0});
    mapper.extensions().send(canvas, PointerEvent{.type = scroll, .pixel = under_pointer, .scroll = {0, 2}});
    CHECK(zoom() == Approx(1.25 * 1.25));
    CHECK(near(mapper.tile()[0], under_pointer));

    mapper.pull({0, 0}, {0, 0}, {}, Button::right);
    const Picture menu = mapper.picture();
    const auto item =
        std::find_if(menu.begin(), menu.end(), [](const Shape2D& shape) { return shape.text == "Show all"; });
    REQUIRE(item != menu.end());
    mapper.point(PointerEvent::Type::press, item->points[0]);
    CHECK(mapper.tile() == home);
    CHECK(mapper.document() == before);

    mapper.run("select.none");
    CHECK(mapper.picture().at(0).text == "Select faces, brushes or patches.");
    CHECK(!mapper.type("Delete"));
    CHECK(mapper.messages.text.empty());
}

} // namespace bw::test
