#include "build/snapshot.hpp"

#include "document/entity_pose.hpp"
#include "document/layers.hpp"
#include "geometry/projection.hpp"
#include "io/convert.hpp"
#include "scene/start_view.hpp"

#include <bw/kit/text.hpp>

#include <map>

namespace bw {
namespace {

constexpr double wall_thickness = 16;
constexpr double wall_margin = 8; // So that an entity on the region's edge is not in a wall.
const Bounds player_box{{-16, -16, -24}, {16, 16, 32}};

void remove_bodies(Edit& edit, const std::function<bool(ObjectId, const Object&)>& unwanted) {
    const Document before = edit.document();
    before.for_each([&](ObjectId id, const Object& object) {
        if ((before.is_body(id, object) || object.kind() == Kind::opaque) && unwanted(id, object))
            edit.remove(id);
    });
}

bool is_player_start(const Object& object, const std::vector<std::string_view>& classes) {
    return object.node() && std::any_of(classes.begin(), classes.end(), [&](std::string_view name) {
               return iequals(name, object.node()->classname());
           });
}

bool is_outside(const Document& document, const Object& object, const Bounds& region,
                const EntityClasses& classes) {
    if (object.kind() == Kind::opaque)
        return true;
    if (object.node())
        return !region.contains(origin_of(*object.node()));
    // Compilers flood from a brush entity's origin too.
    const Node* owner =
        object.placement.entity == document.world() ? nullptr : document.node(object.placement.entity);
    return !region.intersects(body_bounds(object, classes)) ||
           (owner && owner->find("origin") && !region.contains(origin_of(*owner)));
}

/// The commonest surface that seals and is drawn: caulk would leave a hall of mirrors.
Surface wall_surface(const Game& game, const Document& document) {
    std::map<std::string_view, std::pair<std::size_t, const Surface*>> uses;
    Surface best;
    document.for_each([&](ObjectId, const Object& object) {
        for (const Face& face : object.brush() ? object.brush()->faces() : std::span<const Face>{}) {
            auto& [count, sample] = uses[face.surface->texture.text()];
            ++count;
            sample = &*face.surface;
        }
    });
    if (!uses.empty())
        best = *uses.begin()->second.second;
    const Settings& rules = game.profile().rules;
    best.texture = Name(rules.get("region-texture", rules.get("default-texture", "common/caulk")));
    std::size_t most = rules.find("region-texture") ? SIZE_MAX : 0;
    for (const auto& [texture, use] : uses) {
        if (use.first <= most)
            continue;
        const Material material = game.materials().for_face(texture);
        if (!material.nodraw && !material.nonsolid && !material.liquid && !material.alpha_test &&
            material.blend == Blend::opaque && material.surface_parameters.empty() &&
            material.defaults == SurfaceBits{}) {
            most = use.first;
            best.texture = use.second->texture;
        }
    }
    return best;
}

void add_walls(Edit& edit, const Game& game, const Bounds& inside) {
    const Surface sample = wall_surface(game, edit.document());
    const ImageSize size = game.materials().size_for_face(sample.texture.text()).value_or(ImageSize{64, 64});
    for (int side = 0; side < 6; ++side) {
        Bounds wall = inside.expanded(wall_thickness);
        if (side % 2 == 0)
            wall.max[side / 2] = inside.min[side / 2];
        else
            wall.min[side / 2] = inside.max[side / 2];
        std::vector<Face> faces;
        for (const PlanePoints& points : box_points(wall)) {
            Surface surface = fresh_surface(sample.texture, sample.projection, Face{points}.plane(),
                                            {size.width, size.height}, 1);
            if (sample.flags)
                surface.flags.emplace();
            faces.push_back({points, surface});
        }
        edit.add(Brush::make(faces), {edit.world()});
    }
}

bool has_room_for_player(const Scene& scene, const Vec3& origin) {
    const Bounds box{origin + player_box.min, origin + player_box.max};
    const std::vector<ObjectId> near = scene.touching(box.expanded(-1));
    return std::none_of(near.begin(), near.end(), [&](ObjectId id) {
        const Brush* brush = scene.document().brush(id);
        return brush && std::all_of(brush->faces().begin(), brush->faces().end(), [&](const Face& face) {
                   const Plane plane = face.plane();
                   return plane.height_of(box.center()) < dot(abs(plane.normal), box.size() * 0.5);
               });
    });
}

/// A guess at whether a point is indoors: a brush lies in each of the six directions.
bool is_walled_in(const Scene& scene, const Bounds& map, const Vec3& point) {
    for (int side = 0; side < 6; ++side) {
        Bounds line{point, point};
        if (side % 2 == 0)
            line.min[side / 2] = map.min[side / 2];
        else
            line.max[side / 2] = map.max[side / 2];
        const std::vector<ObjectId> met = scene.touching(line.expanded(1));
        if (std::none_of(met.begin(), met.end(), [&](ObjectId id) { return scene.document().brush(id); }))
            return false;
    }
    return true;
}

/// In the region, or else anywhere in the map. Lights and items stand where players can be, so they are
/// tried before empty corners.
std::optional<Vec3> free_spot(const Game& game, const Document& document, const std::optional<Bounds>& within,
                              std::vector<Vec3> candidates) {
    Scene scene(game);
    scene.update({document});
    Bounds map; // With hidden layers, which are built too.
    document.for_each([&](ObjectId id, const Object& object) {
        if (object.brush())
            map.add(scene.bounds_of(id));
    });
    const Bounds region = within.value_or(map);
    if (map.empty())
        return std::nullopt;
    const auto add_sorted = [&](std::vector<Vec3> more) {
        std::sort(more.begin(), more.end(), [&](const Vec3& a, const Vec3& b) {
            return distance(a, region.center()) < distance(b, region.center());
        });
        candidates.insert(candidates.end(), more.begin(), more.end());
    };
    std::vector<Vec3> at_entities, lattice;
    document.for_each([&](ObjectId id, const Object& object) {
        if (!document.is_point_entity(id, object))
            return;
        for (const double rise : {-32, 32})
            at_entities.push_back(origin_of(*object.node()) + Vec3(0, 0, rise));
    });
    constexpr int across = 9;
    for (int index = 0; index < across * across * across; ++index) {
        const glm::ivec3 cell(index % across, index / across % across, index / (across * across));
        lattice.push_back(round(mix(region.min, region.max, (Vec3(cell) + 0.5) / double{across})));
    }
    add_sorted(std::move(at_entities));
    add_sorted(std::move(lattice));

    const auto found = std::find_if(candidates.begin(), candidates.end(), [&](const Vec3& origin) {
        return region.contains(origin) && has_room_for_player(scene, origin) &&
               is_walled_in(scene, map, origin);
    });
    return found != candidates.end() ? std::optional(*found) : std::nullopt;
}

/// One of each class, since which one a game looks for depends on its mode.
void add_player_starts(Edit& edit, const std::vector<std::string_view>& classes, const Vec3& origin,
                       double yaw) {
    for (const std::string_view classname : classes) {
        Node start = make_entity(classname);
        start.set("origin", vector_text(origin));
        start.set("angle", number_text(std::round(yaw)));
        edit.add(share(std::move(start)));
    }
}

/// Cuts the map down to the region and walls it in. Returns the space inside the walls.
Result<Bounds> seal_region(Edit& edit, const Game& game, const Bounds& region) {
    const std::shared_ptr<const EntityClasses> classes = game.entity_classes();
    const Document whole = edit.document();
    Bounds kept;
    remove_bodies(edit, [&](ObjectId, const Object& object) {
        const bool outside = is_outside(whole, object, region, *classes);
        if (!outside)
            kept.add(body_bounds(object, *classes));
        return outside;
    });
    if (kept.empty())
        return Error{"There is nothing in the region to build."};
    // A region that is drawn in a flat view has no end along that view's axis.
    kept = kept.expanded(player_box.size().z * 2);
    const Bounds inside =
        Bounds{floor(max(region.min, kept.min)), ceil(min(region.max, kept.max))}.expanded(wall_margin);
    add_walls(edit, game, inside);
    return inside;
}

} // namespace

Document without_omitted_layers(const Document& document) {
    Edit edit({document});
    remove_omitted_layers(edit);
    return std::move(edit).finish().document;
}

Result<Document> arrange_for_test(const Game& game, const Document& document, const TestSetup& setup) {
    const std::vector<std::string_view> classes = player_start_classes(game.profile());
    std::vector<Vec3> at_camera;
    if (setup.camera)
        at_camera.push_back(round(setup.camera->eye - Vec3(0, 0, eye_height(game.profile()))));
    const double yaw = setup.camera ? setup.camera->yaw : 0;

    Edit edit({document});
    std::optional<Bounds> inside;
    if (setup.region) {
        BW_TRY(walled, seal_region(edit, game, *setup.region));
        inside = walled;
    }
    if (setup.start_at_camera && setup.camera) {
        if (inside && !inside->contains(at_camera.front()))
            return Error{"The camera is outside the region, so the player cannot start there."};
        remove_bodies(edit, [&](ObjectId, const Object& object) { return is_player_start(object, classes); });
        add_player_starts(edit, classes, at_camera.front(), yaw);
    } else if (inside) {
        std::vector<std::string_view> lacking = classes;
        edit.document().for_each([&](ObjectId, const Object& object) {
            if (!is_player_start(object, classes))
                return;
            std::erase_if(lacking,
                          [&](std::string_view name) { return iequals(name, object.node()->classname()); });
            at_camera.insert(at_camera.begin(), origin_of(*object.node()));
        });
        const std::optional<Vec3> spot = free_spot(game, edit.document(), inside, at_camera);
        add_player_starts(edit, lacking, spot.value_or(round(inside->center())), yaw);
    } else if (setup.add_start) {
        const std::optional<Vec3> spot = free_spot(game, document, std::nullopt, at_camera);
        if (!spot)
            return Error{"The map has no player start, and no closed room tall enough for one was found. "
                         "Add a player start."};
        add_player_starts(edit, classes, *spot, yaw);
    }
    return std::move(edit).finish().document;
}

Result<Document> in_dialect_of(const BuildChoice& choice, const Game& game, const Document& document,
                               const std::function<void(ObjectId, const std::string&)>& lose) {
    const char* by_module = choice.traits().map_formats;
    const std::vector<std::string_view> readable =
        split(choice.settings.get("formats", by_module ? by_module : ""));
    BW_TRY(own, find_map_format(game, document.format()));
    BW_TRY(target, readable.empty() ? map_formats(game).front() : find_map_format(game, readable.front()));
    if (readable.empty() ? std::string_view(own.traits().family) == target.traits().family
                         : std::count(readable.begin(), readable.end(), own.name()) != 0)
        return document;
    // Of the dialects on offer, one that stores the map's texture numbers as they are loses least.
    for (const std::string_view name : readable) {
        if (const Result<MapFormat> other = find_map_format(game, name);
            other && !target.stores(own.projection()) && other->stores(own.projection()))
            target = *other;
    }
    Edit edit({document});
    for (const Loss& loss : convert_map(edit, game, target))
        lose(loss.object, loss.what);
    return std::move(edit).finish().document;
}

} // namespace bw
