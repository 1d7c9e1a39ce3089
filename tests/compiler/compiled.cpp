#include "compiled.hpp"

#include <bw/kit/text.hpp>

namespace bw::test {

std::vector<Bounds> walls_round(const Bounds& inside) {
    std::vector<Bounds> walls;
    for (int axis = 0; axis < 3; ++axis) {
        walls.emplace_back(inside.expanded(16)).max[axis] = inside.min[axis];
        walls.emplace_back(inside.expanded(16)).min[axis] = inside.max[axis];
    }
    return walls;
}

std::string boxes_text(const std::vector<Bounds>& boxes, std::string_view texture) {
    std::string text;
    for (const Bounds& box : boxes)
        text += box_text(box, texture);
    return text;
}

std::string brush_text(const Brush& brush, bool detail) {
    std::string text = "{\n";
    for (const Face& face : brush.faces()) {
        for (const Vec3& point : face.points)
            text +=
                "( " + number_text(point.x) + " " + number_text(point.y) + " " + number_text(point.z) + " ) ";
        text += detail ? "sandbox/brick 0 0 0 1 1 134217728 0 0\n" : "sandbox/brick 0 0 0 1 1 0 0 0\n";
    }
    return text + "}\n";
}

std::string start_at(const Vec3& origin) {
    return entity_text("info_player_deathmatch", {{"origin", vector_text(origin)}});
}

std::string room_with(const std::string& brushes, const std::string& entities) {
    return entity_text("worldspawn", {}, boxes_text(walls_round(room)) + brushes) +
           start_at({-240, -240, 24}) + entities;
}

bool Compilation::compile(const std::string& map, const std::string& preset) {
    const Path profile = write("game.xgc", "<game><data-path>base</data-path><data-path>" +
                                               to_utf8(source_path("configs/sandbox/base")) + R"(</data-path>
        <use interface="filesystem module" version="stdio"/><use interface="map module" version="quake3"/>
        <use interface="shader module" version="quake3"/><use interface="model module" version="obj"/>
        <use interface="image module" version="tga"/><use interface="image module" version="jpg"/>
        <use interface="build module" version="builtin"><set name="engine" value=")" +
                                               engine + R"("/></use></game>)");
    std::filesystem::remove_all(*this / "out");
    const Path cli = program_folder() / "brushwork-cli";
    std::vector<std::string> words{"--profile",
                                   to_utf8(profile),
                                   "--json",
                                   "build",
                                   to_utf8(write("base/maps/a.map", map)),
                                   "--preset",
                                   preset,
                                   "-o",
                                   to_utf8(*this / "out")};
    if (one_core)
        words.insert(words.begin(), {"-c", "0", to_utf8(cli)});
    run = run_program(one_core ? "/usr/bin/taskset" : cli, words);
    if (run.status == 0)
        bsp = must(compiler::read_bsp(as_bytes(output(".bsp"))));
    return run.status == 0;
}

const compiler::Bsp& Compilation::must_compile(const std::string& map, const std::string& preset) {
    if (!compile(map, preset))
        FAIL(printed());
    return bsp;
}

std::string Compilation::output(const std::string& extension) const {
    return must(read_file(*this / ("out/a" + extension)));
}

std::uint32_t contents_at(const compiler::Bsp& bsp, const Vec3& point) {
    const compiler::BspLeaf& leaf = bsp.leaf_at(point);
    std::uint32_t contents = 0;
    for (const std::int32_t index : std::span(bsp.leaf_brushes).subspan(leaf.first_brush, leaf.brush_count)) {
        const compiler::BspBrush& brush = bsp.brushes.at(index);
        const auto sides = std::span(bsp.sides).subspan(brush.first_side, brush.side_count);
        if (std::all_of(sides.begin(), sides.end(), [&](const compiler::BspSide& side) {
                return dot(Vec3(bsp.planes[side.plane].normal), point) <= bsp.planes[side.plane].distance;
            }))
            contents |= bsp.shaders.at(brush.shader).contents;
    }
    return contents;
}

} // namespace bw::test
