#include "studio.hpp"

using namespace bw;
using namespace bw::test;

TEST_CASE("a face shows its texture the way round that the games do") {
    Studio studio;
    studio.open(wall_text(64, "quarters") + wall_text(-72, "quarters"));
    studio.view.position = {0, 64, -64}; // One repeat fills the picture.
    CHECK(quarter_hues(studio.picture()) == "green red yellow blue");
    studio.view.yaw = 180;
    CHECK(quarter_hues(studio.picture()) == "red green blue yellow");
}

TEST_CASE("a texture keeps its place far from the origin, and when it is too large to keep whole") {
    Studio studio;
    studio.write_image("textures/vast", 2048,
                       {{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}}});
    REQUIRE(studio.game->reload_changed());
    studio.open(box_text({{-520, 60416, -1024}, {-512, 61440, 0}}, "vast"));
    studio.view.position = {0, 60928, -512};
    studio.view.yaw = 180;
    CHECK(quarter_hues(studio.picture()) == "red green blue yellow");
}

TEST_CASE("the faces at a corner differ in brightness") {
    Studio studio;
    studio.open(box_text({{0, 0, -64}, {64, 64, 0}}, "white"));
    studio.view = {.position{-48, -48, 48}, .pitch = 35.26, .yaw = 45, .size = studio.view.size};
    const Image picture = studio.picture();
    CHECK(pixel_at(picture, 64, 54).r > pixel_at(picture, 54, 70).r + 15);
    CHECK(pixel_at(picture, 54, 70).r > pixel_at(picture, 74, 70).r + 15);
}

TEST_CASE("a missing or broken texture shows the placeholder, 64 texels to a repeat") {
    Studio studio;
    studio.folder.write("textures/broken.png", "not a picture");
    studio.game->reload_changed();
    const std::string name = GENERATE("absent", "broken");
    studio.open(wall_text(16, name));
    studio.view.position = {0, 16, -16};
    CHECK(quarter_hues(studio.picture()) == "dark magenta magenta dark");
    CHECK((studio.log.text.find("broken.png") != std::string::npos) == (name == "broken"));
}

TEST_CASE("a tool texture with no image does not look missing") {
    Studio studio;
    studio.open(wall_text(32, "hull"));
    const Image tool = studio.picture();
    studio.open(wall_text(32, "absent"));
    CHECK(different_pixels(tool, studio.picture(), 8) > 16000);
}

TEST_CASE("translucent faces blend from far to near, whatever their order in the file") {
    Studio studio;
    const std::string near = wall_text(32, "red_glass"), far = wall_text(64, "green_glass");
    studio.open((GENERATE(true, false) ? near + far : far + near) + wall_text(96, "blue"));
    CHECK(bw::test::near(Vec3(pixel_at(studio.picture(), 64, 64)), Vec3(112, 56, 56), 4));
}

TEST_CASE("additive faces add, filters multiply, and an alpha test leaves holes") {
    Studio studio;
    studio.open(wall_text(64, "glow") + wall_text(96, "red"));
    CHECK(hue_at(studio.picture()) == "yellow");
    studio.open(wall_text(64, "filter") + wall_text(96, "white"));
    CHECK(hue_at(studio.picture()) == "green");
    studio.open(wall_text(64, "grate") + wall_text(96, "red"));
    studio.view.position.z = -64;
    CHECK(quarter_hues(studio.picture()) == "red red green green");
}

TEST_CASE("a translucent face that lies flush with a wall shows whole") {
    Studio studio;
    studio.open(box_text({{64, -100, -90}, {66, 300, 110}}, "glow") + wall_text(64, "red"));
    studio.view.yaw = 11;
    CHECK(quarter_hues(studio.picture()) == "yellow yellow yellow yellow");
}

TEST_CASE("only a two-sided material shows from inside its brush") {
    Studio studio;
    studio.open(box_text({Vec3(-64), Vec3(64)}, "green"));
    CHECK(hue_at(studio.picture()) == "dark");
    studio.open(box_text({Vec3(-64), Vec3(64)}, "banner"));
    CHECK(hue_at(studio.picture()) == "green");
}

TEST_CASE("a sky shows its box by direction, and hides what is behind it") {
    Studio studio;
    const auto look = [&](double pitch, double yaw) {
        studio.view.pitch = pitch;
        studio.view.yaw = yaw;
        const Vec3 ahead = studio.view.forward(), across = (1.0 - abs(ahead)) * 512.0;
        Bounds slab;
        slab.add(ahead * 64.0 - across);
        slab.add(ahead * 72.0 + across);
        studio.open(box_text(slab, "boxed_sky") + wall_text(600, "white"));
        return studio.picture();
    };
    CHECK(hue_at(look(0, 0)) == "red");
    CHECK(hue_at(look(0, 90)) == "cyan");
    CHECK(hue_at(look(0, 180)) == "green");
    CHECK(hue_at(look(0, 270)) == "magenta");
    // The top and the bottom join the +X side, so they are upright for someone who faces that way.
    CHECK(quarter_hues(look(-90, 0)) == "red green blue yellow");
    CHECK(quarter_hues(look(90, 0)) == "red green blue yellow");
}

TEST_CASE("a sky of clouds turns with the camera but does not move with it") {
    Studio studio;
    studio.open(wall_text(64, "cloudy_sky"));
    const Image first = studio.picture();
    studio.view.position = {20, 40, -30};
    CHECK(different_pixels(first, studio.picture(), 8) == 0);
    studio.view.yaw = 20;
    CHECK(different_pixels(first, studio.picture(), 8) > 1000);
}

TEST_CASE("a face's own flags make it translucent in Quake 2") {
    Studio studio("quake2");
    std::string pane = wall_text(64, "green");
    studio.open(pane + wall_text(96, "red"));
    CHECK(pixel_at(studio.picture(), 64, 64).r == 0);
    for (std::size_t at = 0; (at = pane.find("0 0 0\n")) != std::string::npos;)
        pane.replace(at, 5, "0 32 0"); // trans66
    studio.open(pane + wall_text(96, "red"));
    CHECK(near(Vec3(pixel_at(studio.picture(), 64, 64)), Vec3(75, 149, 0), 5));
}

TEST_CASE("fullbright texels take no shading") {
    Studio studio("quake");
    studio.folder.write("gfx/palette.lmp", std::string(768, '\xFF'));
    // 16 texels square: an ordinary colour above, a fullbright one below.
    std::string miptex(16, '\0');
    for (const std::uint32_t number : {16, 16, 40, 296, 360, 376})
        miptex += {static_cast<char>(number & 255), static_cast<char>(number >> 8), 0, 0};
    studio.folder.write("textures/lamp.mip",
                        miptex + std::string(128, '\x01') + std::string(128 + 84, '\xF0'));
    studio.game->reload_changed();
    studio.open(wall_text(4, "lamp"));
    studio.view.position.z = -4;
    const Image picture = studio.picture();
    CHECK(pixel_at(picture, 64, 32).r < 230);
    CHECK(pixel_at(picture, 64, 96).r == 255);
}

TEST_CASE("a patch shows its texture on its front") {
    Studio studio;
    studio.open("{\npatchDef2\n{\nquarters\n( 3 3 0 0 0 )\n(\n"
                "( ( 64 64 -64 0 1 ) ( 64 64 0 0 0.5 ) ( 64 64 64 0 0 ) )\n"
                "( ( 80 0 -64 0.5 1 ) ( 80 0 0 0.5 0.5 ) ( 80 0 64 0.5 0 ) )\n"
                "( ( 64 -64 -64 1 1 ) ( 64 -64 0 1 0.5 ) ( 64 -64 64 1 0 ) )\n)\n}\n}\n");
    CHECK(quarter_hues(studio.picture()) == "red green blue yellow");
    studio.view.position.x = 128;
    studio.view.yaw = 180;
    CHECK(hue_at(studio.picture()) == "dark");
}

TEST_CASE("a point entity is a box in its class's colour, with an arrow if it faces somewhere") {
    Studio studio;
    studio.open("", entity_text("crate", {64, 0, 0}));
    CHECK(hue_at(studio.picture()) == "green");
    CHECK(hue_at(studio.picture(), 40, 64) == "dark");
    studio.open("", entity_text("crate", {64, 0, 0}, R"("angle" "90")"));
    CHECK(hue_at(studio.picture(), 40, 64) == "white");
    CHECK(hue_at(studio.picture(), 88, 64) == "dark");
}

TEST_CASE("an entity is named only where it is near and in sight") {
    Studio studio;
    const auto name_shows = [&](const std::string& walls, double distance) {
        studio.open(walls, entity_text("one", {distance, 0, 0}));
        const Image first = studio.picture();
        studio.open(walls, entity_text("t\xFFw\xC3\xA9\x01", {distance, 0, 0}));
        return different_pixels(first, studio.picture()) > 0;
    };
    CHECK(name_shows("", 128));
    CHECK_FALSE(name_shows(wall_text(64, "grey"), 128));
    CHECK_FALSE(name_shows("", 900));
}

TEST_CASE("a model is drawn textured in place of the box, scaled and turned by its keys") {
    Studio studio;
    studio.open("",
                entity_text("misc_model", {64, 0, 0}, "\"model\" \"models/sign.obj\"\n\"modelscale\" \"2\""));
    CHECK(quarter_hues(studio.picture()) == "red green blue yellow");
    studio.open("", entity_text("misc_model", {0, 32, 0}, "\"model\" \"models/sign.obj\"\n\"angle\" \"90\""));
    studio.view.yaw = 90;
    CHECK(quarter_hues(studio.picture()) == "red green blue yellow");

    studio.open("", entity_text("misc_model", {0, 64, 0}, R"("model" "models/absent.obj")"));
    CHECK(hue_at(studio.picture()) == "red");
    CHECK_THAT(studio.log.text, Catch::Contains("models/absent.obj"));
}

TEST_CASE("a sprite faces the camera from any side") {
    Studio studio("quake");
    studio.folder.write("gfx/palette.lmp", std::string("\xFF\0\0\0\xFF\0", 6) + std::string(762, '\0'));
    // One frame of 32 by 32 about the origin: red on the left, green on the right.
    std::string sprite = "IDSP";
    for (const int number : {1, 2, 0, 32, 32, 1, 0, 0, 0, -16, 16, 32, 32})
        for (int shift = 0; shift < 32; shift += 8)
            sprite += static_cast<char>(number >> shift);
    for (int row = 0; row < 32; ++row)
        sprite += std::string(16, '\0') + std::string(16, '\x01');
    studio.folder.write("progs/flag.spr", sprite);
    studio.game->reload_changed();
    studio.open("", entity_text("flag", Vec3(0), R"("model" "progs/flag.spr")"));
    studio.view.yaw = GENERATE(0, 90, 200);
    studio.view.position = studio.view.forward() * -16.0;
    CHECK(quarter_hues(studio.picture()) == "red green red green");
}

TEST_CASE("a selected brush is tinted, and its outline shows faintly through a wall") {
    Studio studio;
    studio.open(box_text({{64, -32, -32}, {96, 32, 32}}, "blue") + wall_text(32, "blue"));
    studio.frame.state.selection.objects.insert(1);
    const Image behind = studio.picture();
    CHECK(pixel_at(behind, 64, 64).r == 0);
    CHECK(pixel_at(behind, 32, 64).r > 30);
    CHECK(pixel_at(behind, 32, 64).r < 100);

    studio.frame.invisible.insert(2);
    const Image open = studio.picture();
    CHECK(pixel_at(open, 64, 64).r > 50);
    CHECK(pixel_at(open, 32, 64).r > 200);

    studio.frame.invisible.insert(1);
    CHECK(hue_at(studio.picture()) == "dark");
    CHECK(hue_at(studio.picture(), 32, 64) == "dark");
}

TEST_CASE("a selected face is tinted alone") {
    Studio studio;
    studio.open(wall_text(64, "blue"));
    studio.frame.state.selection.faces = {{1, 1}};
    CHECK(pixel_at(studio.picture(), 64, 64).r == 0);
    studio.frame.state.selection.faces = {{1, 0}};
    CHECK(pixel_at(studio.picture(), 64, 64).r > 50);
}

TEST_CASE("an overlay is faint behind the map, except its handles") {
    Studio studio;
    studio.open(wall_text(64, "blue"));
    constexpr Color red{255, 0, 0, 255};
    Overlay& overlay = studio.frame.overlay;
    overlay.lines = {{{32, -99, 16}, {32, 99, 16}, red, 4},
                     {{128, -999, -64}, {128, 999, -64}, red, 4},
                     {{-50, 8, 0}, {48, 8, 0}, red, 4}};
    overlay.handles = {{{128, -64, 0}, red}, {{-128, 0, 0}, red}};
    overlay.triangles = {{{Vec3(32, 0, -20), Vec3(32, 20, -32), Vec3(32, -20, -32)}, {0, 255, 0, 128}}};
    const Image picture = studio.picture();
    CHECK(pixel_at(picture, 10, 33) == glm::ivec3(255, 0, 0));
    CHECK(pixel_at(picture, 10, 35).r == 0);
    CHECK(pixel_at(picture, 10, 96).r == Approx(71).margin(3));
    CHECK(hue_at(picture, 10, 64) == "red"); // It starts behind the camera.
    CHECK(hue_at(picture, 96, 64) == "red");
    CHECK(hue_at(picture, 64, 64) == "blue");
    CHECK(hue_at(picture, 64, 120) == "cyan");

    overlay.lines[1].style = Overlay::through_walls;
    CHECK(pixel_at(studio.picture(), 10, 96).r == 255);
    overlay.lines[1].style = Overlay::hidden_by_walls;
    CHECK(pixel_at(studio.picture(), 10, 96).r == 0);
}
