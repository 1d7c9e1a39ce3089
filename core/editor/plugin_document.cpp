// The functions of document.h.
#include "base/parallel.hpp"
#include "editor/plugin_host.hpp"
#include "geometry/projection.hpp"
#include "geometry/reshape.hpp"
#include "io/map_records.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace bw {
namespace {

constexpr std::size_t primitives_in_a_batch = 256; // Small enough to stay in the processor's cache.
constexpr std::size_t batches_at_once = 8;
constexpr std::size_t max_hull_points = 4096;

/// A copy, since the plugin may pass what an earlier call lent it.
Result<std::vector<ObjectId>> ids_from(bw_ids ids) {
    BW_CHECK(require(ids.data, ids.count));
    return std::vector<ObjectId>(ids.data, ids.data + ids.count);
}

std::optional<Placement> placement_from(const bw_placement* placement) {
    return placement ? std::optional(Placement{placement->entity, placement->group, placement->layer})
                     : std::nullopt;
}

bw_object object_record(const PluginHost& host, const Document& document, ObjectId id) {
    const Object& object = document.at(id);
    const Placement& place = object.placement;
    bw_object record{.id = id,
                     .kind = static_cast<std::uint32_t>(object.kind()),
                     .placement = {place.entity, place.group, place.layer},
                     .line = document.line_of(id),
                     .selected = host.selection().objects.contains(id)};
    Bounds bounds;
    if (object.brush())
        bounds = object.brush()->bounds();
    else if (document.is_body(id, object))
        bounds = body_bounds(object, *host.workspace().game().entity_classes());
    record.valid = object.kind() > Kind::patch || !bounds.empty();
    store(record.bounds.min, bounds.min);
    store(record.bounds.max, bounds.max);
    return record;
}

Status find(PluginHost& host, const bw_query* query, bw_ids* found) {
    BW_CHECK(require(query));
    BW_CHECK(require(found));
    ObjectQuery wanted{query->kinds, query->selected, query->visible};
    if (query->touching)
        wanted.touching = {to_vec3(query->touching->min), to_vec3(query->touching->max)};
    if (query->entity)
        wanted.entity = *query->entity;
    wanted.classname = text_of(query->classname);
    const Scene* scene = wanted.visible || wanted.touching ? &host.scene() : nullptr;
    host.lent.ids = find_objects(host.document(), host.selection(), wanted, scene);
    *found = {host.lent.ids.data(), host.lent.ids.size()};
    return {};
}

Status describe_objects(PluginHost& host, bw_ids ids, bw_object* objects) {
    BW_TRY(wanted, ids_from(ids));
    BW_CHECK(require(objects, ids.count));
    for (const ObjectId id : wanted) {
        BW_CHECK(object_named(host.document(), id));
        *objects++ = object_record(host, host.document(), id);
    }
    return {};
}

/// Only Projection::matrix depends on it, and looking it up takes a lock.
Vec2 size_for(const Workspace& workspace, Name texture, Projection projection) {
    return projection == Projection::matrix ? workspace.image_size(texture) : Vec2(1);
}

/// What a bw_geometry points into.
struct Geometry {
    PrimitiveBatch batch;
    std::vector<bw_object> objects;
    std::vector<std::uint32_t> starts;
    std::vector<Vec3> corners;
    std::vector<bw_texture_map> maps;

    /// [any thread] Keeps the memory of what it held before.
    void assign(const PluginHost& host, const Document& document, std::span<const ObjectId> ids,
                bool with_maps) {
        batch = to_c(document, ids);
        objects.clear();
        starts.assign(1, 0);
        corners.clear();
        maps.clear();
        for (const ObjectId id : ids) {
            objects.push_back(object_record(host, document, id));
            const Brush* brush = document.brush(id);
            for (std::size_t index = 0; brush && index < brush->faces().size(); ++index) {
                for (const std::uint16_t corner : brush->loop(index))
                    corners.push_back(brush->corners()[corner]);
                starts.push_back(static_cast<std::uint32_t>(corners.size()));
                if (with_maps)
                    add_map(host.workspace(), brush->faces()[index]);
            }
        }
    }

    void add_map(const Workspace& workspace, const Face& face) {
        const Surface& surface = *face.surface;
        const auto [s, t] =
            texture_map(surface, face.plane(), size_for(workspace, surface.texture, surface.projection));
        maps.push_back({{s.x, s.y, s.z, s.w}, {t.x, t.y, t.z, t.w}});
    }

    bool send(const bw_geometry_sink& sink) const {
        const bw_geometry geometry{batch.records(), objects.data(), starts.data(),
                                   reinterpret_cast<const double*>(corners.data()), maps.data()};
        return sink.add(sink.context, &geometry);
    }
};

Status read_primitives(PluginHost& host, bw_ids ids, bool with_maps, const bw_geometry_sink* sink) {
    BW_TRY(wanted, ids_from(ids));
    BW_CHECK(require(sink));
    const Document document = host.document(); // A snapshot, since the sink may change the map.
    for (const ObjectId id : wanted)
        BW_CHECK(object_named(document, id, {Kind::brush, Kind::patch}));
    std::array<Geometry, batches_at_once> batches;
    for (std::span<const ObjectId> rest = wanted; !rest.empty();) {
        const std::size_t count = std::min(batches_at_once * primitives_in_a_batch, rest.size());
        parallel_for(count, primitives_in_a_batch, [&](std::size_t begin, std::size_t end) {
            batches[begin / primitives_in_a_batch].assign(host, document, rest.subspan(begin, end - begin),
                                                          with_maps);
        });
        for (std::size_t index = 0; index * primitives_in_a_batch < count; ++index) {
            if (!batches[index].send(*sink))
                return {};
        }
        rest = rest.subspan(count);
    }
    return {};
}

Status read_entities(PluginHost& host, bw_ids ids, bw_entity_pairs* entities) {
    BW_TRY(wanted, ids_from(ids));
    BW_CHECK(require(entities, ids.count));
    std::size_t most = 0;
    for (const ObjectId id : wanted) {
        BW_TRY(object, object_named(host.document(), id, {Kind::entity}));
        most += object->node()->pairs.size();
    }
    std::vector<bw_pair>& pairs = host.lent.pairs;
    pairs.clear();
    pairs.reserve(most); // The records point into it.
    for (const ObjectId id : wanted) {
        const std::size_t first = pairs.size();
        for (const Pair& pair : host.document().node(id)->pairs) {
            if (!pair.bookkeeping)
                pairs.push_back({to_c(pair.key), to_c(pair.value)});
        }
        *entities++ = {pairs.data() + first, pairs.size() - first};
    }
    return {};
}

Status selected_faces(PluginHost& host, bw_face_ids* faces) {
    BW_CHECK(require(faces));
    host.lent.face_ids.clear();
    for (const FaceId& id : host.selection().faces) {
        if (const Brush* brush = host.document().brush(id.brush); brush && id.face < brush->faces().size())
            host.lent.face_ids.push_back({id.brush, id.face});
    }
    *faces = {host.lent.face_ids.data(), host.lent.face_ids.size()};
    return {};
}

bool is_finite(const Vec3& vector) {
    return std::isfinite(vector.x + vector.y + vector.z);
}

Status pick(PluginHost& host, const bw_ray* ray, std::uint32_t kinds, bw_ids ignore, bw_hit* hit) {
    BW_CHECK(require(ray));
    BW_CHECK(require(hit));
    BW_TRY(ignored, ids_from(ignore));
    std::sort(ignored.begin(), ignored.end());
    const Ray line{to_vec3(ray->origin), normalize(to_vec3(ray->direction))};
    if (!is_finite(line.origin) || !is_finite(line.direction))
        return Error{"A ray needs an origin and a direction."};
    const Scene& scene = host.scene();
    const Hit found = scene
                          .pick(line,
                                [&](ObjectId id) {
                                    return is_among(scene.document().at(id).kind(), kinds) &&
                                           !std::binary_search(ignored.begin(), ignored.end(), id);
                                })
                          .value_or(Hit{});
    *hit = {found.id, found.face, found.distance};
    store(hit->point, found.point);
    store(hit->normal, found.normal);
    return {};
}

Status hull(PluginHost& host, const double* numbers, std::size_t count, const bw_face** faces,
            std::size_t* face_count) {
    BW_CHECK(require(numbers, count));
    BW_CHECK(require(faces));
    BW_CHECK(require(face_count));
    if (count > max_hull_points)
        return Error{"A hull takes at most " + std::to_string(max_hull_points) + " points."};
    std::vector<Vec3> points(count);
    for (std::size_t index = 0; index < count; ++index)
        points[index] = glm::make_vec3(numbers + 3 * index);
    const SurfaceRef blank = Surface{};
    const auto bare_face = [&](const PlanePoints& plane, std::span<const Vec3>) {
        return Face{plane, blank};
    };
    const Ref<Brush> brush =
        std::all_of(points.begin(), points.end(), is_finite) ? brush_round(points, bare_face) : nullptr;
    host.lent.faces.clear();
    for (const Face& face : brush ? brush->faces() : std::span<const Face>())
        host.lent.faces.push_back(face_record(face.points, 0));
    *faces = host.lent.faces.data();
    *face_count = host.lent.faces.size();
    return {};
}

/// One surface of a batch, ready for any face.
struct Covering {
    SurfaceRef surface;
    Projection projection; // That the face is to have.
    Vec2 image_size;
};

Result<std::vector<Covering>> coverings_of(const Workspace& workspace, const bw_primitive_batch& batch) {
    const auto [upright, dialect] = workspace.new_surface_recipe();
    const MapFormat format = workspace.format();
    std::vector<Covering> coverings;
    SurfacePool pool;
    for (const bw_surface& record : std::span(batch.surfaces, batch.surface_count)) {
        BW_CHECK(require(record.texture.data, record.texture.size));
        BW_CHECK(require(record.extra.data, record.extra.size));
        Surface surface = from_c(record);
        if (!is_finite(surface.u + surface.v +
                       Vec3(surface.shift + surface.scale, surface.rotation + record.value)))
            return Error{"A surface has a number that is not finite."};
        const bool fresh = record.projection == 0;
        if (fresh) {
            surface.texture = record.texture.size > 0 ? surface.texture : upright.texture;
            surface.flags = surface.flags ? surface.flags : upright.flags;
            for (const int axis : {0, 1})
                surface.scale[axis] = surface.scale[axis] != 0 ? surface.scale[axis] : upright.scale[axis];
        }
        const Projection projection =
            fresh || !format.stores(surface.projection) ? dialect : surface.projection;
        coverings.push_back({pool.intern(surface), projection,
                             size_for(workspace, surface.texture, std::max(projection, surface.projection))});
    }
    return coverings;
}

/// Null if one of its numbers is not finite.
Ref<Record> build_primitive(const bw_primitive_edit& edit, const bw_primitive& primitive,
                            const std::vector<Covering>& coverings, SurfacePool& pool,
                            std::vector<Face>& faces) {
    const bw_primitive_batch& batch = edit.batch;
    if (primitive.kind == BW_KIND_OPAQUE)
        return new Record(Kind::opaque);
    if (primitive.kind == BW_KIND_PATCH) {
        const Surface& given = *coverings[primitive.surface].surface;
        Patch patch =
            patch_from(primitive, {batch.points, batch.point_count},
                       pool.intern({.texture = given.texture, .extra = given.extra, .flags = given.flags}));
        const auto finite = [](const ControlPoint& point) {
            return is_finite(point.position + Vec3(point.uv, 0));
        };
        return std::all_of(patch.points.begin(), patch.points.end(), finite) ? share(std::move(patch))
                                                                             : nullptr;
    }
    faces.clear();
    for (std::size_t index = primitive.first; faces.size() < primitive.count; ++index) {
        const Covering& covering = coverings[batch.faces[index].surface];
        Face& face = faces.emplace_back(Face{points_of(batch.faces[index]), covering.surface});
        const TextureMap map =
            edit.maps ? TextureMap{glm::make_vec4(edit.maps[index].s), glm::make_vec4(edit.maps[index].t)}
                      : TextureMap{};
        if (!is_finite(face.points[0] + face.points[1] + face.points[2]) ||
            !std::isfinite(dot(map.s + map.t, Vec4(1))))
            return nullptr;
        const bool mapped = map.s != Vec4(0) || map.t != Vec4(0);
        const bool respelt = mapped || covering.projection != face.surface->projection;
        if (const std::optional<Plane> plane = respelt ? plane_through(face.points) : std::nullopt) {
            const Surface surface = with_projection(*face.surface, covering.projection, *plane,
                                                    covering.image_size, plane->normal * plane->distance);
            face.surface = pool.intern(
                mapped ? with_texture_map(surface, map, *plane, covering.image_size, face.points[1])
                       : surface);
        }
    }
    return Brush::make(faces);
}

Status write_records(Transaction& transaction, std::span<const Ref<Record>> records,
                     const std::uint32_t* replaces, const bw_placement* placement, std::uint32_t* ids) {
    BW_TRY(written, replaces ? ids_from({replaces, records.size()})
                             : transaction.add(records, placement_from(placement)));
    if (replaces)
        BW_CHECK(transaction.replace(written, records));
    if (ids)
        std::copy(written.begin(), written.end(), ids);
    return {};
}

Status write_primitives(PluginHost& host, const bw_primitive_edit* edit, std::uint32_t* ids) {
    BW_TRY(transaction, host.transaction());
    BW_CHECK(require(edit));
    const bw_primitive_batch& batch = edit->batch;
    BW_CHECK(require(batch.primitives, batch.primitive_count));
    BW_CHECK(require(batch.faces, batch.face_count));
    BW_CHECK(require(batch.points, batch.point_count));
    BW_CHECK(require(batch.surfaces, batch.surface_count));
    if (!is_consistent(batch))
        return Error{"A batch of brushes and patches does not fit together."};
    BW_TRY(coverings, coverings_of(host.workspace(), batch));
    std::vector<Ref<Record>> records(batch.primitive_count);
    parallel_for(records.size(), primitives_in_a_batch, [&](std::size_t begin, std::size_t end) {
        SurfacePool pool;
        std::vector<Face> faces;
        for (std::size_t index = begin; index < end; ++index)
            records[index] = build_primitive(*edit, batch.primitives[index], coverings, pool, faces);
    });
    if (std::find(records.begin(), records.end(), nullptr) != records.end())
        return Error{"A brush or patch has a number that is not finite."};
    return write_records(*transaction, records, edit->replaces, edit->placement, ids);
}

Status write_entities(PluginHost& host, const bw_entity_pairs* entities, std::size_t count,
                      const std::uint32_t* replaces, const bw_placement* placement, std::uint32_t* ids) {
    BW_TRY(transaction, host.transaction());
    BW_CHECK(require(entities, count));
    std::vector<Ref<Record>> records;
    for (const bw_entity_pairs& entity : std::span(entities, count)) {
        BW_CHECK(require(entity.pairs, entity.pair_count));
        Node node;
        for (const bw_pair& pair : std::span(entity.pairs, entity.pair_count))
            node.pairs.push_back({std::string(text_of(pair.key)), std::string(text_of(pair.value))});
        records.push_back(share(std::move(node)));
    }
    return write_records(*transaction, records, replaces, placement, ids);
}

Status place(PluginHost& host, bw_ids ids, const bw_placement* placement) {
    BW_TRY(transaction, host.transaction());
    BW_TRY(wanted, ids_from(ids));
    return transaction->place(wanted, placement_from(placement).value_or(Placement{}));
}

Status remove_objects(PluginHost& host, bw_ids ids) {
    BW_TRY(transaction, host.transaction());
    BW_TRY(wanted, ids_from(ids));
    return transaction->remove(wanted);
}

Status select_objects(PluginHost& host, bw_ids objects, bw_face_ids faces) {
    BW_TRY(transaction, host.transaction());
    BW_TRY(wanted, ids_from(objects));
    BW_CHECK(require(faces.data, faces.count));
    std::vector<FaceId> face_ids;
    for (const bw_face_id& id : std::span(faces.data, faces.count))
        face_ids.push_back({id.brush, id.face});
    return transaction->select(wanted, face_ids);
}

} // namespace

const bw_document document_functions{sizeof(bw_document),
                                     Served<find>::call,
                                     Served<describe_objects>::call,
                                     Served<read_primitives>::call,
                                     Served<read_entities>::call,
                                     Served<selected_faces>::call,
                                     Served<pick>::call,
                                     Served<hull>::call,
                                     Served<write_primitives>::call,
                                     Served<write_entities>::call,
                                     Served<place>::call,
                                     Served<remove_objects>::call,
                                     Served<select_objects>::call};

} // namespace bw
