#include "editor/entity_overlay.hpp"

#include "commands/entity_editing.hpp"
#include "document/entity_pose.hpp"
#include "geometry/reshape.hpp"
#include "scene/entity_reach.hpp"

#include <bw/kit/text.hpp>

namespace bw {
namespace {

// More than these could not be told apart, and would slow every frame.
constexpr std::size_t max_selected_entities = 256, max_ghost_edges = 4096, max_drawn_arrows = 2000;
constexpr std::size_t max_arrows_of_a_name = 64;
/// The camera shows all links only this far away.
constexpr double camera_reach = 4096;

constexpr Color outgoing_color{255, 170, 40, 255}, incoming_color{70, 200, 255, 255};
constexpr Color other_color{90, 190, 120, 200}, ghost_color{235, 120, 255, 220};

/// A point that may follow the selection while that is dragged.
struct End {
    Vec3 point;
    bool selected = false;
};

struct Arrow {
    End from, to;
    Color color;
};

struct Glow {
    Vec3 center;
    std::array<double, 2> radii;
    Color color;
};

void draw_arrow(const View& view, const Vec3& from, const Vec3& to, Color color, float width,
                Overlay& overlay) {
    overlay.lines.push_back({from, to, color, width});
    // In the middle, where neither entity covers it.
    const Vec3 tip = mix(from, to, 0.55);
    const Vec3 sight = view.flat() ? view.forward() : tip - view.position;
    const Vec3 across = cross(to - from, sight);
    if (!view.project(tip) || length(across) < on_plane_epsilon)
        return;
    const double size = std::min(12 / view.pixels_per_unit(tip), distance(from, to) / 3);
    const Vec3 back = normalize(cross(across, sight)) * size, side = normalize(across) * size * 0.45;
    for (const Vec3& barb : {back + side, back - side})
        overlay.lines.push_back({tip, tip + barb, color, width});
}

void draw_glow(const View& view, const Vec3& center, const Glow& glow, Overlay& overlay) {
    Color color = glow.color;
    for (const double radius : glow.radii) {
        for (int axis = 0; axis < 3; ++axis) {
            if (!view.flat() || axis == view.depth_axis())
                overlay.add_circle(center, axis_vector(axis), radius, color);
        }
        color.a /= 2;
    }
}

Color glow_color(const Node& light) {
    const Vec3 color = max(parse_vector(light.value("_color")).value_or(Vec3(0)), 0.0);
    const double brightest = std::max({color.r, color.g, color.b});
    return brightest > 0 ? Color(color / brightest * 230.0, 230) : Color(230, 200, 80, 230);
}

Bounds seen_by(const View& view) {
    const Vec3 reach =
        view.flat() ? (abs(view.right()) * view.size.x + abs(view.up()) * view.size.y) / (2 * view.zoom) +
                          abs(view.forward()) * (4 * world_limit)
                    : Vec3(camera_reach);
    return {view.position - reach, view.position + reach};
}

/// Works out the arrows of one state of the map.
class ArrowMaker {
public:
    explicit ArrowMaker(const Workspace& workspace)
        : workspace_(workspace), index_(workspace.entities()), invisible_(workspace.scene().invisible()) {}

    void add_outgoing(ObjectId source, Color color, std::vector<Arrow>& arrows) {
        for (const Link& link : links_of(*workspace_.document().node(source), index_.rules())) {
            for (const ObjectId destination : first_few(index_.links().named(link.name)))
                add(source, destination, color, arrows);
        }
    }

    void add_incoming(ObjectId destination, std::vector<Arrow>& arrows) {
        const std::string_view name = index_.rules().name_of(*workspace_.document().node(destination));
        for (const ObjectId source : first_few(index_.links().mentioning(name))) {
            if (end_at(source) && !end_at(source)->selected)
                add(source, destination, incoming_color, arrows);
        }
    }

    /// Nothing for an entity that is not drawn.
    const std::optional<End>& end_at(ObjectId entity) {
        const auto [entry, added] = ends_.try_emplace(entity);
        if (!added)
            return entry->second;
        bool visible = false, selected = false;
        index_.bodies_of(entity).for_each([&](ObjectId id) {
            visible |= !invisible_.contains(id);
            selected |= workspace_.selection().objects.contains(id);
        });
        if (const Bounds box = index_.bounds_of(entity); visible && !box.empty())
            entry->second = End{box.center(), selected};
        return entry->second;
    }

private:
    static std::span<const ObjectId> first_few(std::span<const ObjectId> ids) {
        return ids.first(std::min(ids.size(), max_arrows_of_a_name));
    }

    void add(ObjectId source, ObjectId destination, Color color, std::vector<Arrow>& arrows) {
        if (source != destination && end_at(source) && end_at(destination))
            arrows.push_back({*end_at(source), *end_at(destination), color});
    }

    const Workspace& workspace_;
    const EntityIndex& index_;
    const ObjectSet& invisible_;
    std::unordered_map<ObjectId, std::optional<End>> ends_;
};

} // namespace

struct EntityOverlay::State {
    void add_ghost(ObjectId id) {
        const Node& entity = *workspace.document().node(id);
        const Bounds box = workspace.entities().bounds_of(id);
        const std::optional<Vec3> travel = travel_of(
            entity, box, workspace.scene().classes().find(entity.classname()), workspace.game().profile());
        if (!travel)
            return;
        travels.push_back({box.center(), box.center() + *travel});
        workspace.entities().bodies_of(id).for_each([&](ObjectId member) {
            const Brush* brush = workspace.document().brush(member);
            if (!brush || ghost_edges.size() >= max_ghost_edges)
                return;
            for (const Edge& edge : edges_of(*brush))
                ghost_edges.push_back({edge[0] + *travel, edge[1] + *travel});
        });
    }

    void follow_selection() {
        if (selection_state == workspace.state() && asset_revision == workspace.game().asset_revision())
            return;
        selection_state = workspace.state();
        asset_revision = workspace.game().asset_revision();
        arrows.clear();
        glows.clear();
        travels.clear();
        ghost_edges.clear();
        const std::vector<ObjectId> entities = selected_entities(workspace);
        if (entities.empty() || entities.size() > max_selected_entities)
            return;
        ArrowMaker maker(workspace);
        for (const ObjectId id : entities) {
            if (arrows.size() < max_drawn_arrows) {
                maker.add_outgoing(id, outgoing_color, arrows);
                maker.add_incoming(id, arrows);
            }
            const Node& entity = *workspace.document().node(id);
            if (workspace.document().at(id).members != 0)
                add_ghost(id);
            else if (const auto radii = light_radii(entity, workspace.game().profile()))
                glows.push_back({origin_of(entity), *radii, glow_color(entity)});
        }
    }

    void follow_all_links() {
        const EntityIndex& index = workspace.entities();
        const ObjectSet& invisible_now = workspace.scene().invisible();
        if (all_arrow_boxes && entity_revision == index.revision() && invisible == invisible_now)
            return;
        entity_revision = index.revision();
        invisible = invisible_now;
        all_arrows.clear();
        ArrowMaker maker(workspace);
        index.links().sources().for_each(
            [&](ObjectId id) { maker.add_outgoing(id, other_color, all_arrows); });
        std::vector<SpatialIndex::Entry> boxes;
        for (const auto& [from, to, color] : all_arrows)
            boxes.push_back({static_cast<ObjectId>(boxes.size()),
                             {min(from.point, to.point), max(from.point, to.point)}});
        all_arrow_boxes = std::make_unique<SpatialIndex>(boxes);
    }

    void draw_all_links(const View& view, Overlay& overlay) {
        follow_all_links();
        std::vector<ObjectId> seen = all_arrow_boxes->touching(seen_by(view));
        seen.resize(std::min(seen.size(), max_drawn_arrows));
        for (const ObjectId index : seen)
            draw_arrow(view, all_arrows[index].from.point, all_arrows[index].to.point, other_color, 1,
                       overlay);
    }

    const Workspace& workspace;

    MapState selection_state; // What the next four were made for.
    std::uint64_t asset_revision = 0;
    std::vector<Arrow> arrows;
    std::vector<Glow> glows;
    std::vector<Edge> travels, ghost_edges;

    std::uint64_t entity_revision = 0; // With `invisible`, what the next two were made for.
    ObjectSet invisible;
    std::vector<Arrow> all_arrows;
    std::unique_ptr<SpatialIndex> all_arrow_boxes;
};

EntityOverlay::EntityOverlay(const Workspace& workspace) : state_(new State{workspace}) {}

EntityOverlay::~EntityOverlay() = default;

void EntityOverlay::draw(const View& view, Overlay& overlay) {
    const Options& options = state_->workspace.options;
    if (options.show_all_links)
        state_->draw_all_links(view, overlay);
    state_->follow_selection();
    const Transform drag = state_->workspace.shown_transform().value_or(Transform{});
    const auto dragged = [&](const End& end) { return end.selected ? drag(end.point) : end.point; };
    if (options.show_links) {
        for (const Arrow& arrow : state_->arrows)
            draw_arrow(view, dragged(arrow.from), dragged(arrow.to), arrow.color, 2, overlay);
    }
    if (options.show_light_radii) {
        for (const Glow& glow : state_->glows)
            draw_glow(view, drag(glow.center), glow, overlay);
    }
    if (options.show_travel) {
        for (const Edge& travel : state_->travels)
            draw_arrow(view, drag(travel[0]), drag(travel[1]), ghost_color, 1, overlay);
        for (const Edge& edge : state_->ghost_edges)
            overlay.lines.push_back({drag(edge[0]), drag(edge[1]), ghost_color});
    }
}

} // namespace bw
