#include "scene/walls.hpp"

#include "scene/link_rules.hpp"

#include <bw/kit/text.hpp>

namespace bw {
namespace {

/// How far an entity is moved, at most, to free it.
constexpr int longest_way_out = 512;

/// These contents bits mean the same in Quake 2 and 3.
constexpr std::int64_t liquid_fog_and_clip = 0x30078;

/// Whether no face of the brush has all of `box` in front of it or on it.
bool overlaps(const Brush& brush, const Bounds& box) {
    return std::all_of(brush.faces().begin(), brush.faces().end(), [&](const Face& face) {
        const Plane plane = face.plane();
        const double lowest = plane.height_of(box.center()) - dot(abs(plane.normal), box.size()) / 2;
        return plane.normal == Vec3(0) || lowest < -on_plane_epsilon;
    });
}

bool any_overlaps(const std::vector<const Brush*>& brushes, const Bounds& box) {
    return std::any_of(brushes.begin(), brushes.end(), [&](const Brush* brush) {
        return brush->bounds().expanded(-on_plane_epsilon).intersects(box) && overlaps(*brush, box);
    });
}

} // namespace

Walls::Walls(const Game& game, const Scene& scene)
    : game_(game), scene_(scene),
      wall_classes_(rule_words(game.profile(), "wall-classes", "func_group func_detail func_detail_wall")),
      open_textures_(rule_words(game.profile(), "open-textures",
                                "*clip* *trigger* *hint* *skip* *origin* *portal* *nodrop* *donotenter* "
                                "*lightgrid* *ladder* *fog* *water* *slime* *lava* *tele* liquids/*")),
      open_marks_(game.profile().rules.get("open-texture-marks", "*!")),
      open_contents_(parse_number<std::int64_t>(game.profile().rules.get("open-contents"))
                         .value_or(liquid_fog_and_clip)) {}

bool Walls::is_solid(const Surface& surface) {
    const FaceFlags bits = surface.flags.value_or(FaceFlags{});
    const auto [entry, added] = solid_.try_emplace({surface.texture.index(), bits.contents, bits.flags});
    const std::string& name = surface.texture.text();
    // A profile without the game's files has no materials to ask, so names and bits are tried first.
    if (added && (bits.contents & open_contents_) == 0 && name.find_first_of(open_marks_) != 0 &&
        !matches_any(open_textures_, name)) {
        const Materials& materials = game_.materials();
        const Material material =
            materials.with_face_flags(materials.for_face(name), static_cast<std::uint32_t>(bits.flags),
                                      static_cast<std::uint32_t>(bits.contents));
        entry->second = !material.nonsolid && !material.liquid;
    }
    return entry->second;
}

std::vector<const Brush*> Walls::touching(const Bounds& box) {
    const Document& document = scene_.document();
    std::vector<const Brush*> walls;
    for (const ObjectId id : scene_.touching(box)) {
        const Brush* brush = document.brush(id);
        if (!brush)
            continue;
        const ObjectId owner = document.at(id).placement.entity;
        if ((owner == document.world() || matches_any(wall_classes_, document.node(owner)->classname())) &&
            std::all_of(brush->faces().begin(), brush->faces().end(),
                        [&](const Face& face) { return is_solid(*face.surface); }))
            walls.push_back(brush);
    }
    return walls;
}

bool Walls::enclose(const Vec3& point) {
    // Eight probes find a point on the seam between two walls too. Uneven, they miss diagonal seams.
    const Vec3 spread = Vec3(1, 0.8, 0.6) * reach;
    const Bounds probes{point - spread, point + spread};
    const std::vector<const Brush*> walls = touching(probes);
    for (int corner = 0; corner < 8; ++corner) {
        if (!any_overlaps(walls, {probes.corner(corner), probes.corner(corner)}))
            return false;
    }
    return true;
}

std::optional<Vec3> Walls::way_out(const Vec3& origin, const Bounds& box) {
    Bounds body = box;
    body.add(Bounds{Vec3(-reach), Vec3(reach)});
    const Vec3 directions[] = {{0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, -1}};
    std::optional<Vec3> best;
    int limit = longest_way_out;
    for (const Vec3& direction : directions) {
        const auto body_at = [&](int steps) {
            const Vec3 moved = origin + direction * static_cast<double>(steps);
            return Bounds{moved + body.min, moved + body.max};
        };
        Bounds swept = body_at(0);
        swept.add(body_at(limit));
        const std::vector<const Brush*> walls = touching(swept);
        for (int steps = 1; steps < limit; ++steps) {
            if (!any_overlaps(walls, body_at(steps))) {
                best = origin + direction * static_cast<double>(steps);
                limit = steps;
            }
        }
    }
    return best;
}

} // namespace bw
