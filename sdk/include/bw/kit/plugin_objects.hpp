// Brushes, patches and entities as a C++ plugin holds them: copies, to change and write back.
#pragma once
#include <bw/abi.hpp>
#include <bw/document.h>
#include <bw/kit/faces.hpp>
#include <bw/kit/polyhedron.hpp>
#include <bw/kit/vector_text.hpp>

namespace bw::plugin {

using Id = std::uint32_t;
using FaceId = bw_face_id;
inline constexpr Id no_id = BW_NO_OBJECT;

/// Bits for a query or a pick.
enum Kinds : std::uint32_t {
    brush_kind = 1 << BW_KIND_BRUSH,
    patch_kind = 1 << BW_KIND_PATCH,
    entity_kind = 1 << BW_KIND_ENTITY,
    primitive_kinds = brush_kind | patch_kind
};

/// See bw_placement.
struct Placement {
    Id entity = no_id, group = no_id, layer = no_id;

    bool operator==(const Placement&) const = default;
};

/// As the editor had it when it was read. A new one has no id.
struct Object {
    Id id = no_id;
    std::uint32_t kind = BW_KIND_BRUSH;
    Placement placement;
    std::uint32_t line = 0;
    Bounds bounds; // Empty for a brush entity, and for what is not valid.
    bool selected = false;
    bool valid = true;
};

inline Object object_from(const bw_object& record) {
    const auto& [entity, group, layer] = record.placement;
    return {record.id,
            record.kind,
            {entity, group, layer},
            record.line,
            {to_vec3(record.bounds.min), to_vec3(record.bounds.max)},
            record.selected,
            record.valid};
}

/// `Surface{"base/wall"}` is a new one: upright, at the game's scale, in any dialect. `Surface{}` has the
/// current texture.
struct Surface {
    std::string texture;
    bw_surface numbers{}; // Its two strings are not used. bw_primitive_edit says what a new one's mean.
    std::string extra{};

    /// It points into this.
    bw_surface record() const {
        bw_surface record = numbers;
        record.texture = to_c(texture);
        record.extra = to_c(extra);
        return record;
    }
    void assign(const bw_surface& record) {
        texture = view(record.texture);
        extra = view(record.extra);
        numbers = record;
        numbers.texture = numbers.extra = {};
    }
};

/// Texels from position. t grows downward.
struct TextureMap {
    Vec4 s{0}, t{0};

    Vec2 at(const Vec3& point) const { return {dot(s, Vec4(point, 1)), dot(t, Vec4(point, 1))}; }
};

struct Face {
    PlanePoints points;
    Surface surface{};
    /// Set this to have the face written with the numbers that come nearest to it.
    std::optional<TextureMap> new_map{};

    // Derived when it is read, and ignored when it is written.
    std::vector<Vec3> polygon{}; // Clockwise from outside. Empty if the face does not touch its brush.
    TextureMap map{};

    /// A zero normal if the points lie on a line.
    Plane plane() const { return plane_through(points).value_or(Plane{}); }
};

struct Brush : Object {
    std::vector<Face> faces;

    /// Derives the polygons, `bounds` and `valid` from the faces' points, as the editor will. To clip a
    /// brush, add a face and rebuild; to intersect two, join their faces.
    bool rebuild() {
        thread_local PolyhedronBuilder builder;
        std::vector<PlanePoints> planes;
        planes.reserve(faces.size());
        for (const Face& face : faces)
            planes.push_back(face.points);
        const Polyhedron& shape = builder.build(planes);
        bounds = {};
        for (std::size_t index = 0; index < faces.size(); ++index) {
            faces[index].polygon.clear();
            for (const std::uint16_t corner : shape.loop(index))
                bounds.add(faces[index].polygon.emplace_back(shape.corners[corner]));
        }
        return valid = shape.fault == BrushFault::none;
    }

    /// Of its polygons, each once.
    std::vector<Vec3> corners() const {
        std::vector<Vec3> all;
        for (const Face& face : faces) {
            for (const Vec3& corner : face.polygon) {
                if (std::find(all.begin(), all.end(), corner) == all.end())
                    all.push_back(corner);
            }
        }
        return all;
    }
};

/// Its faces look along -X, +X, -Y, +Y, -Z and +Z. It has no polygons until it is rebuilt.
inline Brush make_box(const Bounds& box, const Surface& surface = {}) {
    Brush brush;
    brush.bounds = box;
    brush.faces.reserve(6);
    for (const PlanePoints& points : box_points(box))
        brush.faces.push_back({points, surface});
    return brush;
}

struct ControlPoint {
    Vec3 position{0};
    Vec2 uv{0}; // In repeats.

    bool operator==(const ControlPoint&) const = default;
};

struct Patch : Object {
    /// Both are odd, and at least 3.
    explicit Patch(std::uint32_t columns = 0, std::uint32_t rows = 0, Surface covering = {})
        : Object{.kind = BW_KIND_PATCH}, width(columns), height(rows), points(std::size_t{columns} * rows),
          surface(std::move(covering)) {}

    ControlPoint& at(std::size_t column, std::size_t row) { return points[column * height + row]; }
    const ControlPoint& at(std::size_t column, std::size_t row) const {
        return points[column * height + row];
    }

    std::uint32_t width, height;
    std::vector<ControlPoint> points; // `width` columns of `height` points.
    Surface surface;                  // Only its texture and flags count.
};

struct Entity : Object {
    explicit Entity(std::string_view classname = {}) : Object{.kind = BW_KIND_ENTITY} {
        if (!classname.empty())
            set("classname", classname);
    }

    /// As the games read it: the last of a repeated key, ignoring case. Empty if it is not set.
    std::string_view value(std::string_view key) const {
        const std::size_t index = index_of(key);
        return index < pairs.size() ? std::string_view(pairs[index].second) : std::string_view();
    }
    std::string_view classname() const { return value("classname"); }
    std::optional<Vec3> origin() const { return parse_vector(value("origin")); }

    void set(std::string_view key, std::string_view text) {
        if (const std::size_t index = index_of(key); index < pairs.size())
            pairs[index].second = text;
        else
            pairs.emplace_back(key, text);
    }
    void set(std::string_view key, const Vec3& vector) { set(key, vector_text(vector)); }
    void erase(std::string_view key) {
        std::erase_if(pairs, [&](const auto& pair) { return iequals(pair.first, key); });
    }

    std::vector<std::pair<std::string, std::string>> pairs; // In file order, repeats included.

private:
    std::size_t index_of(std::string_view key) const {
        for (std::size_t index = pairs.size(); index-- > 0;) {
            if (iequals(pairs[index].first, key))
                return index;
        }
        return pairs.size();
    }
};

} // namespace bw::plugin
