// Reading the open map from a C++ plugin, and the batches that write it. See document.h for the rules.
#pragma once
#include <bw/kit/plugin_objects.hpp>
#include <bw/map.hpp>
#include <bw/plugin.h>

#include <stdexcept>

namespace bw::plugin {

using Ids = std::span<const Id>;

/// See bw_query.
struct Query {
    std::uint32_t kinds = 0; // Bits of Kinds.
    bool selected = false;
    bool visible = false;
    std::optional<Bounds> touching{};
    std::optional<Id> entity{};
    std::string_view classname{};
};

struct Ray {
    Vec3 origin{0}, direction{0};

    Vec3 at(double distance) const { return origin + direction * distance; }
};

struct Hit {
    Id id;
    std::uint32_t face; // Of a brush.
    double distance;
    Vec3 point, normal;
};

namespace detail {

inline bw_ids ids_record(Ids ids) {
    return {ids.data(), ids.size()};
}

/// For calls that only a mistake in the plugin can fail. The exception ends the plugin's own call.
inline void insist(const Status& status) {
    if (!status)
        throw std::logic_error(status.error().message);
}

/// False if the primitive is of the other kind. `brush` keeps its memory from one to the next.
inline bool unpack(const bw_geometry& geometry, std::size_t index, Brush& brush) {
    const bw_primitive& primitive = geometry.batch.primitives[index];
    if (primitive.kind != BW_KIND_BRUSH)
        return false;
    static_cast<Object&>(brush) = object_from(geometry.objects[index]);
    brush.faces.resize(primitive.count);
    std::size_t number = primitive.first;
    for (Face& face : brush.faces) {
        const bw_face& record = geometry.batch.faces[number];
        const auto& [s, t] = geometry.maps[number];
        face.points = points_of(record);
        face.surface.assign(geometry.batch.surfaces[record.surface]);
        face.map = {{s[0], s[1], s[2], s[3]}, {t[0], t[1], t[2], t[3]}};
        face.new_map.reset();
        const double* corner = geometry.corners + std::size_t{3} * geometry.polygon_starts[number];
        face.polygon.resize(geometry.polygon_starts[number + 1] - geometry.polygon_starts[number]);
        for (Vec3& point : face.polygon) {
            point = {corner[0], corner[1], corner[2]};
            corner += 3;
        }
        ++number;
    }
    return true;
}

inline bool unpack(const bw_geometry& geometry, std::size_t index, Patch& patch) {
    const bw_primitive& primitive = geometry.batch.primitives[index];
    if (primitive.kind != BW_KIND_PATCH)
        return false;
    static_cast<Object&>(patch) = object_from(geometry.objects[index]);
    patch.width = primitive.width;
    patch.height = primitive.height;
    patch.surface.assign(geometry.batch.surfaces[primitive.surface]);
    patch.points.clear();
    for (const bw_control_point& point : std::span(geometry.batch.points + primitive.first, primitive.count))
        patch.points.push_back({to_vec3(point.position), {point.uv[0], point.uv[1]}});
    return true;
}

/// Brushes or patches as records, which point into them.
struct Packed : PrimitiveBatch {
    std::vector<bw_texture_map> maps; // Empty until a face has a new one.

    std::uint32_t pack(const Surface& surface) {
        const bool repeated = last_ && last_->texture == surface.texture && last_->extra == surface.extra &&
                              std::memcmp(&last_->numbers.u, &surface.numbers.u, number_bytes) == 0;
        if (!repeated)
            surfaces.push_back(surface.record());
        last_ = &surface;
        return static_cast<std::uint32_t>(surfaces.size() - 1);
    }

    void pack(const Brush& brush) {
        bw_primitive& primitive = primitives.emplace_back();
        primitive.kind = BW_KIND_BRUSH;
        primitive.first = static_cast<std::uint32_t>(faces.size());
        primitive.count = static_cast<std::uint32_t>(brush.faces.size());
        for (const Face& face : brush.faces) {
            if (face.new_map) {
                const auto& [s, t] = *face.new_map;
                maps.resize(faces.size());
                maps.push_back({{s.x, s.y, s.z, s.w}, {t.x, t.y, t.z, t.w}});
            }
            faces.push_back(face_record(face.points, pack(face.surface)));
        }
        maps.resize(maps.empty() ? 0 : faces.size());
    }

    void pack(const Patch& patch) {
        bw_primitive& primitive = primitives.emplace_back();
        primitive.kind = BW_KIND_PATCH;
        primitive.first = static_cast<std::uint32_t>(points.size());
        primitive.count = static_cast<std::uint32_t>(patch.points.size());
        primitive.width = patch.width;
        primitive.height = patch.height;
        primitive.surface = pack(patch.surface);
        for (const auto& [position, uv] : patch.points)
            points.push_back({{position.x, position.y, position.z}, {uv.x, uv.y}});
    }

private:
    /// From after a surface's strings to before its padding.
    static constexpr std::size_t number_bytes = offsetof(bw_surface, has_flags) + 1 - offsetof(bw_surface, u);
    const Surface* last_ = nullptr;
};

} // namespace detail

/// One pointer: copy it freely.
class Document {
public:
    Document(const bw_editor* editor) : editor_(editor) {}

    /// For what the wrapper leaves out.
    const bw_editor& c() const { return *editor_; }

    /// In the order of ids.
    std::vector<Id> find(const Query& query = {}) const {
        const auto [min, max] = query.touching.value_or(Bounds{});
        const bw_box box{{min.x, min.y, min.z}, {max.x, max.y, max.z}};
        const bw_query record{query.kinds,
                              query.selected,
                              query.visible,
                              query.touching ? &box : nullptr,
                              query.entity ? &*query.entity : nullptr,
                              to_c(query.classname)};
        bw_ids found{};
        detail::insist(call(functions().find, &record, &found));
        return {found.data, found.data + found.count};
    }
    std::vector<Id> selected(std::uint32_t kinds) const { return find({.kinds = kinds, .selected = true}); }

    std::vector<FaceId> selected_faces() const {
        bw_face_ids faces{};
        detail::insist(call(functions().selected_faces, &faces));
        return {faces.data, faces.data + faces.count};
    }

    Result<std::vector<Object>> describe(Ids ids) const {
        std::vector<bw_object> records(ids.size());
        BW_CHECK(call(functions().describe, detail::ids_record(ids), records.data()));
        std::vector<Object> objects(ids.size());
        std::transform(records.begin(), records.end(), objects.begin(), object_from);
        return objects;
    }

    /// Calls `visit`, which takes a T& and returns a Status, for each T among `ids`, which are those of
    /// brushes and patches. It holds one at a time, so it suits a whole map. `visit` may change the map.
    template <class T, class Visit>
    Status for_each(Ids ids, const Visit& visit) const {
        struct Reading {
            const Visit& visit;
            T item{};
            bw_error failure{};
            bool failed = false;
        } reading{visit};
        const auto add = [](void* context, const bw_geometry* geometry) {
            Reading& state = *static_cast<Reading*>(context);
            state.failed = !guarded(&state.failure, [&]() -> Status {
                for (std::size_t index = 0; index < geometry->batch.primitive_count; ++index) {
                    if (detail::unpack(*geometry, index, state.item))
                        BW_CHECK(state.visit(state.item));
                }
                return {};
            });
            return !state.failed;
        };
        const bw_geometry_sink sink{&reading, add};
        BW_CHECK(call(functions().read_primitives, detail::ids_record(ids), true, &sink));
        return reading.failed ? from_c(reading.failure) : Status{};
    }

    /// Of `ids`, which are those of brushes and patches, the ones of that kind.
    Result<std::vector<Brush>> brushes(Ids ids) const { return all<Brush>(ids); }
    Result<std::vector<Patch>> patches(Ids ids) const { return all<Patch>(ids); }

    Result<std::vector<Entity>> entities(Ids ids) const {
        BW_TRY(objects, describe(ids));
        std::vector<bw_entity_pairs> records(ids.size());
        BW_CHECK(call(functions().read_entities, detail::ids_record(ids), records.data()));
        std::vector<Entity> result(ids.size());
        for (std::size_t index = 0; index < ids.size(); ++index) {
            static_cast<Object&>(result[index]) = objects[index];
            for (const bw_pair& pair : std::span(records[index].pairs, records[index].pair_count))
                result[index].pairs.emplace_back(view(pair.key), view(pair.value));
        }
        return result;
    }

    Result<Brush> brush(Id id) const { return only(brushes({&id, 1}), id, "a brush"); }
    Result<Patch> patch(Id id) const { return only(patches({&id, 1}), id, "a patch"); }
    Result<Entity> entity(Id id) const { return only(entities({&id, 1}), id, "an entity"); }

    /// The nearest visible object of `kinds`, or of any.
    std::optional<Hit> pick(const Ray& ray, std::uint32_t kinds = 0, Ids ignore = {}) const {
        const auto& [from, along] = ray;
        const bw_ray record{{from.x, from.y, from.z}, {along.x, along.y, along.z}};
        bw_hit hit{};
        detail::insist(call(functions().pick, &record, kinds, detail::ids_record(ignore), &hit));
        if (hit.id == no_id)
            return std::nullopt;
        return Hit{hit.id, hit.face, hit.distance, to_vec3(hit.point), to_vec3(hit.normal)};
    }

    /// The convex brush round the points, with its polygons. Nothing if they make no valid one.
    std::optional<Brush> hull(std::span<const Vec3> points, const Surface& surface = {}) const {
        const bw_face* faces = nullptr;
        std::size_t count = 0;
        detail::insist(call(functions().hull, reinterpret_cast<const double*>(points.data()), points.size(),
                            &faces, &count));
        Brush brush;
        for (const bw_face& face : std::span(faces, count))
            brush.faces.push_back({points_of(face), surface});
        return count > 0 && brush.rebuild() ? std::optional(std::move(brush)) : std::nullopt;
    }

protected:
    const bw_document& functions() const { return *editor_->document; }

    /// Supplies a function's first and last argument.
    template <class Function, class... Args>
    Status call(Function function, const Args&... args) const {
        return checked([&](bw_error* error) { return function(editor_->context, args..., error); });
    }

private:
    template <class T>
    Result<std::vector<T>> all(Ids ids) const {
        std::vector<T> items;
        BW_CHECK(for_each<T>(ids, [&](T& item) {
            items.push_back(std::move(item));
            return Status{};
        }));
        return items;
    }

    template <class T>
    static Result<T> only(Result<std::vector<T>> items, Id id, const char* what) {
        if (!items)
            return items.error();
        if (items->empty())
            return Error{"Object " + std::to_string(id) + " is not " + what + "."};
        return std::move(items->front());
    }

    const bw_editor* editor_;
};

} // namespace bw::plugin
