#include "studio.hpp"

#include "render/palette.hpp"

using namespace bw;
using namespace bw::test;

namespace {

struct FlatStudio : Studio {
    explicit FlatStudio(double pixel_scale = 1) : Studio("sandbox", pixel_scale) {
        view.kind = ViewKind::top;
        view.zoom = 1;
    }

    /// Where View::project puts `point`, so that what is drawn is what a click finds.
    glm::ivec3 color_at(const Vec3& point) {
        const glm::uvec2 pixel(*view.project(point) * view.pixel_scale);
        return pixel_at(picture(), pixel.x, pixel.y);
    }
    const render::Palette& palette() const { return render::palette_of(frame.theme); }
};

const Bounds box{{10, 13, -41}, {50, 43, -5}};

} // namespace

TEST_CASE("each flat view outlines a brush where the view projects it") {
    FlatStudio studio(GENERATE(1, 2));
    studio.frame.theme = GENERATE(ViewTheme::dark, ViewTheme::light);
    studio.open(box_text(box));
    for (const ViewKind kind : {ViewKind::top, ViewKind::front, ViewKind::side}) {
        studio.view.kind = kind;
        for (const Vec3& direction :
             {studio.view.right(), -studio.view.right(), studio.view.up(), -studio.view.up()})
            CHECK(studio.color_at(box.center() + direction * box.size() / 2.0) ==
                  glm::ivec3(studio.palette().brush));
        CHECK(studio.color_at(box.center()) == glm::ivec3(studio.palette().flat_background));
    }
}

TEST_CASE("a turned brush's edges are drawn, and not its bounds") {
    FlatStudio studio;
    studio.open(box_text({Vec3(-30), Vec3(30)}));
    studio.frame.state.selection.objects.insert(1);
    studio.frame.selection_transform = Transform::rotation({0, 0, 1}, 45, Vec3(0));
    CHECK(studio.color_at({21.2, 21.2, 0}).r > 200);
    CHECK(studio.color_at({-30, -12.4, 0}).r > 200);
    CHECK(studio.color_at({42, 42, 0}).r < 60);
    CHECK(studio.color_at({30, 27, 0}).r < 60); // Where it stood.
}

TEST_CASE("a flat view shows classes, selection and hiding") {
    FlatStudio studio;
    studio.open("", "{\n\"classname\" \"func_door\"\n" + box_text(box) + "}\n" +
                        entity_text("crate", {-34, -30, 0}));
    const Vec3 edge{10, 30, 0};
    CHECK(studio.color_at(edge) == glm::ivec3(legible({0, 0, 255, 255}, studio.palette())));
    CHECK(studio.color_at({-50, -30, 0}) == glm::ivec3(legible({0, 255, 0, 255}, studio.palette())));
    studio.frame.state.selection.objects.insert(2);
    CHECK(studio.color_at(edge) == glm::ivec3(studio.palette().selected));
    studio.frame.invisible.insert(2);
    CHECK(studio.color_at(edge) == glm::ivec3(studio.palette().flat_background));
}

TEST_CASE("the grid follows its size, and thins out when its lines would crowd") {
    FlatStudio studio;
    studio.open("");
    const auto lines_in_a_row = [&] {
        const Image picture = studio.picture();
        int lines = 0;
        for (std::uint32_t x = 0; x < Studio::side; ++x)
            lines += pixel_at(picture, x, 3) != glm::ivec3(studio.palette().flat_background);
        return lines;
    };
    CHECK(lines_in_a_row() == 16);
    studio.frame.grid = 32;
    CHECK(lines_in_a_row() == 4);
    studio.view.zoom = min_zoom;
    CHECK(lines_in_a_row() == 16);
}

TEST_CASE("a line far longer than the view keeps its place at the greatest zoom") {
    FlatStudio studio;
    studio.open(box_text({{-60000, -60000, 0}, {60000, 0.125, 8}}));
    studio.view.zoom = max_zoom;
    CHECK(studio.color_at({0.25, 0.125, 0}) == glm::ivec3(studio.palette().brush));
}

TEST_CASE("rulers lie along the top and the left, and follow the view") {
    FlatStudio studio;
    studio.open("");
    studio.frame.decorations = true;
    const Image first = studio.picture();
    CHECK(pixel_at(first, 40, 0) == glm::ivec3(studio.palette().ruler));
    CHECK(pixel_at(first, 0, 40) == glm::ivec3(studio.palette().ruler));
    studio.view.position = {1024, 1024, 0};
    const Image moved = studio.picture();
    const auto ink = [&](const Image& picture) {
        int pixels = 0;
        for (std::uint32_t at = 0; at < 400; ++at)
            pixels += pixel_at(picture, 44 + at % 40, at / 40) != glm::ivec3(studio.palette().ruler);
        return pixels;
    };
    CHECK(ink(first) > 10);
    CHECK(ink(moved) > 2 * ink(first)); // "1024", against "0".
}

TEST_CASE("text is still drawn after more characters than the atlas holds") {
    FlatStudio studio(2);
    studio.open("");
    const Overlay::Label probe{Vec3(0), "Probe", Color(255)};
    studio.frame.overlay.labels = {probe};
    const Image before = studio.picture();
    std::string& text = studio.frame.overlay.labels[0].text;
    for (int character = 0x100; character < 0x800; ++character)
        text += {static_cast<char>(0xC0 | character >> 6), static_cast<char>(0x80 | (character & 63))};
    CHECK(different_pixels(before, studio.picture()) > 0);
    studio.frame.overlay.labels = {probe};
    CHECK(different_pixels(before, studio.picture()) == 0);
}
