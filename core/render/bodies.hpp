// What drawing needs to know of each object before it looks at the object itself.
#pragma once
#include "render/asset_cache.hpp"
#include "render/renderer.hpp"

namespace bw::render {

/// A point entity.
struct Marker {
    Bounds box;
    std::optional<Vec3> facing;
    const Figure* figure = nullptr; // Null if it names no model.
    Transform placement;            // Of the figure.
    std::string_view name;          // Lies in the entity's record.

    bool has_model() const { return figure && !figure->parts.empty(); }
    /// From the middle of the box to the tip of the facing arrow.
    Vec3 arrow() const;
};

enum class Shape : std::uint8_t {
    none,
    box,
    brush,
    patch,
    marker
}; // A box is a brush that fills its bounds.

/// Small, because every picture reads them all.
struct Body {
    glm::vec3 min{0}, max{0}; // Round all that is drawn.
    Color color{0};           // Its entity's class's. Transparent for the world's.
    Shape shape = Shape::none;

    Bounds bounds() const { return {min, max}; }
};

/// Round `box` once it is transformed.
Bounds transformed_bounds(const Bounds& box, const Transform& transform);

/// [one thread] Follows a document by its differences, and has the asset cache load what that uses.
class Bodies {
public:
    Bodies(const Game& game, AssetCache& assets) : game_(game), assets_(assets) {}

    void follow(const Document& document);
    /// Call when figures have arrived.
    void fit_figures();

    const Document& document() const { return document_; }
    /// By ObjectId.
    std::span<const Body> all() const { return bodies_; }
    /// Each for a body of that shape.
    const Marker& marker(ObjectId id) const { return *details_[id]->marker; }
    const Mesh& patch_mesh(ObjectId id) const { return *details_[id]->mesh; }
    /// Grows with every change.
    std::uint64_t revision() const { return revision_; }

    /// Calls `visit(from, to)` with the lines of a brush, a patch or an entity's box.
    template <class Visit>
    void for_each_line(ObjectId id, const Visit& visit) const {
        const Shape shape = bodies_[id].shape;
        if (shape == Shape::patch)
            return patch_mesh(id).for_each_line(visit);
        if (shape == Shape::marker) {
            for (int corner = 0; corner < 8; ++corner) {
                for (const int bit : {1, 2, 4}) {
                    if ((corner & bit) == 0)
                        visit(marker(id).box.corner(corner), marker(id).box.corner(corner | bit));
                }
            }
            return;
        }
        const Brush& brush = *document_.brush(id);
        for (std::size_t face = 0; face < brush.faces().size(); ++face) {
            const std::span<const std::uint16_t> loop = brush.loop(face);
            for (std::size_t to = 0, from = loop.size() - 1; to < loop.size(); from = to++) {
                if (loop[from] < loop[to]) // The face beyond has the same edge the other way round.
                    visit(brush.corners()[loop[from]], brush.corners()[loop[to]]);
            }
        }
    }

private:
    struct Detail {
        std::optional<Marker> marker;
        std::optional<Mesh> mesh;
    };
    struct Needs;

    std::vector<ObjectId> changed_in(const Document& document) const;
    void describe(ObjectId id, Needs& needs);
    void describe_marker(ObjectId id, const Node& entity, Needs& needs);
    void fit_marker(ObjectId id);

    const Game& game_;
    AssetCache& assets_;
    Document document_;
    std::shared_ptr<const EntityClasses> classes_;
    std::uint64_t asset_revision_ = 0;
    std::vector<Body> bodies_;
    std::vector<std::unique_ptr<Detail>> details_; // Null for a brush.
    std::uint64_t revision_ = 0;
};

/// All that a view draws from.
struct DrawInput {
    const View& view;
    const Frame& frame;
    const Bodies& bodies;
    AssetCache& assets;

    /// Where a drag's preview puts the body. Null if it stays.
    const Transform* preview_of(ObjectId id) const {
        return frame.selection_transform && frame.state.selection.objects.contains(id)
                   ? &*frame.selection_transform
                   : nullptr;
    }
    bool shows(ObjectId id) const {
        return id < bodies.all().size() && bodies.all()[id].shape != Shape::none &&
               !frame.invisible.contains(id);
    }
};

} // namespace bw::render
