#include "scene/leak_check.hpp"

#include "document/entity_pose.hpp"
#include "document/hierarchy.hpp"
#include "scene/link_rules.hpp"

#include <bw/kit/enclosure.hpp>
#include <bw/kit/text.hpp>

#include <map>

namespace bw {
namespace {

/// The same bit in Quake 2 and 3.
constexpr std::int64_t usual_detail_contents = 0x8000000;

/// Which brushes a compiler would count as the map's hull.
class Sealing {
public:
    explicit Sealing(const Game& game)
        : game_(game), classes_(rule_words(game.profile(), "sealing-classes", "func_group")),
          open_parameters_(rule_words(game.profile(), "unsealing-parameters",
                                      "trans alphashadow lightfilter detail *clip* *portal donotenter* "
                                      "origin trigger nodrop ai_nosight")),
          open_marks_(game.profile().rules.get("open-texture-marks", "*!")),
          detail_contents_(parse_number<std::int64_t>(game.profile().rules.get("unsealing-contents"))
                               .value_or(usual_detail_contents)) {}

    bool seals(const Document& document, const Object& object) {
        const Brush* brush = object.brush();
        const ObjectId owner = object.placement.entity;
        return brush && brush->valid() &&
               (owner == document.world() || matches_any(classes_, document.node(owner)->classname())) &&
               std::all_of(brush->faces().begin(), brush->faces().end(),
                           [&](const Face& face) { return seals(*face.surface); });
    }

private:
    bool seals(const Surface& surface) {
        const FaceFlags bits = surface.flags.value_or(FaceFlags{});
        const auto [entry, added] = known_.try_emplace({surface.texture.index(), bits.contents, bits.flags});
        if (added && (bits.contents & detail_contents_) == 0 &&
            surface.texture.text().find_first_of(open_marks_) != 0) {
            const Materials& materials = game_.materials();
            const Material material = materials.with_face_flags(materials.for_face(surface.texture.text()),
                                                                static_cast<std::uint32_t>(bits.flags),
                                                                static_cast<std::uint32_t>(bits.contents));
            // A script says apart what stops players and what seals.
            entry->second =
                !material.liquid && (material.scripted || !material.nonsolid) &&
                std::none_of(material.surface_parameters.begin(), material.surface_parameters.end(),
                             [&](const std::string& word) { return matches_any(open_parameters_, word); });
        }
        return entry->second;
    }

    const Game& game_;
    std::vector<std::string> classes_, open_parameters_;
    std::string open_marks_;
    std::int64_t detail_contents_;
    std::map<std::array<std::int64_t, 3>, bool> known_; // By texture, contents and flags.
};

void add_wall(const Brush& brush, Solids& walls, PlaneTable& planes) {
    walls.begin(brush.corners());
    for (std::size_t face = 0; face < brush.faces().size(); ++face) {
        if (const Winding polygon = brush.polygon(face); !polygon.empty())
            walls.add_face(polygon, planes.add(brush.faces()[face].plane().normal, center_of(polygon)));
    }
}

} // namespace

std::optional<Leak> find_leak(const Game& game, const Document& document,
                              const std::function<bool()>& cancelled) {
    Sealing sealing(game);
    Solids walls;
    PlaneTable planes;
    std::vector<ObjectId> entities;
    std::vector<Vec3> origins;
    document.for_each([&](ObjectId id, const Object& object) {
        if (const Node* layer = layer_of(document, object); (layer && layer->omitted) || cancelled())
            return;
        if (sealing.seals(document, object)) {
            add_wall(*object.brush(), walls, planes);
        } else if (document.is_point_entity(id, object) && origin_of(*object.node()) != Vec3(0)) {
            // Most compilers take 0 0 0 for no origin.
            entities.push_back(id);
            origins.push_back(origin_of(*object.node()));
        }
    });
    if (walls.solids.empty() || origins.empty())
        return std::nullopt;
    const std::optional<Enclosure> enclosure = enclose(walls, planes, origins, cancelled);
    if (!enclosure || enclosure->trail.empty())
        return std::nullopt;
    return explain_leak(document, enclosure->trail, entities[enclosure->leaking]);
}

Problems with_leak(Problems problems, const std::optional<Leak>& leak) {
    if (leak) {
        const auto place = std::find_if(problems.begin(), problems.end(),
                                        [](const Problem& other) { return other.rule > Rule::leak; });
        problems.insert(place, {Rule::leak, leak->text, leak->entity});
    }
    return problems;
}

} // namespace bw
