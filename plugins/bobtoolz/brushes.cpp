// Repairs and searches among the brushes that a map already has.
#include "bobtoolz.hpp"

#include <unordered_map>

namespace bw::bobtoolz {
namespace {

enum class Scope { selection, map };

std::vector<Id> in_scope(const Edit& edit, Scope scope, std::uint32_t kinds) {
    return edit.find({.kinds = kinds, .selected = scope == Scope::selection, .visible = scope == Scope::map});
}

Status clean_up(Edit& edit) {
    std::vector<Brush> trimmed;
    std::vector<Id> invalid;
    std::size_t planes = 0;
    BW_CHECK(edit.for_each<Brush>(edit.find({.kinds = brush_kind}), [&](Brush& brush) {
        if (!brush.valid) {
            if (brush.faces.size() <= max_brush_faces) // A larger one may be sound: it was never built.
                invalid.push_back(brush.id);
        } else if (const std::size_t dropped = drop_idle_faces(brush); dropped > 0) {
            planes += dropped;
            trimmed.push_back(brush);
        }
        return Status{};
    }));
    BW_CHECK(edit.replace(trimmed));
    BW_CHECK(edit.remove(invalid));
    edit.host().note(
        {fmt::format("Planes removed: {}. Invalid brushes removed: {}.", planes, invalid.size())});
    return {};
}

/// Gives `texture`, if there is one, to what matches `pattern`. Returns the faces that match.
Result<std::vector<FaceId>> retexture(Edit& edit, Scope scope, std::string_view pattern,
                                      const std::optional<std::string>& texture) {
    const auto cover = [&](Surface& surface) {
        const bool matches = iequals(pattern, surface.texture) || matches_wildcard(pattern, surface.texture);
        if (matches && texture)
            surface.texture = *texture;
        return matches;
    };
    std::vector<FaceId> matching;
    const auto cover_face = [&](Brush& brush, std::uint32_t face) {
        if (cover(brush.faces[face].surface))
            matching.push_back({brush.id, face});
    };
    std::unordered_map<Id, std::vector<std::uint32_t>> picked;
    std::vector<Id> ids = in_scope(edit, scope, primitive_kinds);
    for (const FaceId& face : scope == Scope::selection ? edit.selected_faces() : std::vector<FaceId>()) {
        if (!picked.contains(face.brush))
            ids.push_back(face.brush);
        picked[face.brush].push_back(face.face);
    }
    BW_CHECK(edit.for_each<Brush>(ids, [&](Brush& brush) {
        const std::size_t before = matching.size();
        if (const auto faces = picked.find(brush.id); faces != picked.end()) {
            for (const std::uint32_t face : faces->second)
                cover_face(brush, face);
        } else {
            for (std::uint32_t face = 0; face < brush.faces.size(); ++face)
                cover_face(brush, face);
        }
        return texture && matching.size() > before ? edit.replace(brush) : Status{};
    }));
    BW_CHECK(edit.for_each<Patch>(
        ids, [&](Patch& patch) { return cover(patch.surface) && texture ? edit.replace(patch) : Status{}; }));
    return matching;
}

Status caulk(Edit& edit) {
    BW_CHECK(retexture(edit, Scope::selection, "*", std::string(edit.rule("caulk-texture", "common/caulk"))));
    return {};
}

struct ResetArgs {
    Scope in = Scope::selection;
    std::optional<std::string> find, texture;
    std::optional<double> scale_s, scale_t, shift_s, shift_t, rotation;
};

Status reset_textures(Edit& edit, const ResetArgs& args) {
    const std::vector<Id> objects = edit.selected(primitive_kinds | entity_kind);
    const std::vector<FaceId> faces = edit.selected_faces();
    if (args.in == Scope::selection && objects.empty() && faces.empty())
        return Error{"Select something, or reset the whole map."};
    BW_TRY(matching, retexture(edit, args.in, args.find.value_or("*"), args.texture));

    Arguments numbers;
    for (const auto& [name, number] : {std::pair{"scale_s", args.scale_s},
                                       {"scale_t", args.scale_t},
                                       {"shift_s", args.shift_s},
                                       {"shift_t", args.shift_t},
                                       {"rotation", args.rotation}}) {
        if (number)
            numbers.emplace_back(name, *number);
    }
    if (numbers.empty() || matching.empty())
        return {};
    BW_TRY(described, edit.describe(objects));
    BW_CHECK(edit.select_faces(matching));
    BW_CHECK(edit.run("texture.set", numbers)); // It knows what the numbers mean in each dialect.
    std::vector<Id> bodies;                     // A brush entity would bring its other brushes along.
    for (const Object& object : described) {
        if (object.selected)
            bodies.push_back(object.id);
    }
    return faces.empty() ? edit.select(bodies) : edit.select_faces(faces);
}

struct IntersectArgs {
    Scope in = Scope::map;
    bool duplicates = false;
    bool detail = true;
};

/// A brush without its surfaces, so that a whole map's fit in memory.
struct Solid {
    Bounds bounds;
    std::vector<PlanePoints> planes;
    std::vector<Vec3> corners;
    bool found = false;
};

bool same_shape(const Solid& a, const Solid& b) {
    return a.bounds.expanded(weld_epsilon).contains(b.bounds) &&
           std::is_permutation(a.corners.begin(), a.corners.end(), b.corners.begin(), b.corners.end(),
                               same_point);
}

/// Brushes that only touch do not, even if their numbers were rounded.
bool overlap(const Solid& a, const Solid& b, PolyhedronBuilder& builder) {
    constexpr double least_depth = 0.01;
    if (!a.bounds.expanded(-least_depth).intersects(b.bounds))
        return false;
    std::vector<PlanePoints> planes = a.planes;
    planes.insert(planes.end(), b.planes.begin(), b.planes.end());
    const std::vector<Vec3>& shared = builder.build(planes).corners;
    return std::all_of(planes.begin(), planes.end(), [&](const PlanePoints& points) {
        const Plane plane = plane_through(points).value_or(Plane{});
        return std::any_of(shared.begin(), shared.end(),
                           [&](const Vec3& corner) { return plane.height_of(corner) < -least_depth; });
    });
}

Result<std::unordered_map<Id, Solid>> read_solids(const Edit& edit, Ids ids, bool with_detail) {
    const std::int64_t detail_bit =
        parse_number<std::int64_t>(edit.rule("detail-contents")).value_or(1 << 27);
    std::unordered_set<Id> detail_entities;
    BW_TRY(entities, all_entities(edit));
    for (const Entity& entity : entities) {
        if (istarts_with(entity.classname(), edit.rule("detail-class", "func_detail")))
            detail_entities.insert(entity.id);
    }
    const auto is_detail = [&](const Brush& brush) {
        return detail_entities.contains(brush.placement.entity) ||
               std::any_of(brush.faces.begin(), brush.faces.end(), [&](const Face& face) {
                   return (face.surface.numbers.contents & detail_bit) != 0;
               });
    };
    std::unordered_map<Id, Solid> solids;
    BW_CHECK(edit.for_each<Brush>(ids, [&](Brush& brush) {
        if (brush.valid && (with_detail || !is_detail(brush))) {
            drop_idle_faces(brush);
            Solid& solid = solids[brush.id] = {brush.bounds, {}, brush.corners()};
            for (const Face& face : brush.faces)
                solid.planes.push_back(face.points);
        }
        return Status{};
    }));
    return solids;
}

Status select_intersecting(Edit& edit, const IntersectArgs& args) {
    const std::vector<Id> ids = in_scope(edit, args.in, brush_kind);
    BW_TRY(solids, read_solids(edit, ids, args.detail));
    PolyhedronBuilder builder;
    std::vector<Id> found;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        if (index % 1024 == 0)
            BW_CHECK(edit.progress(static_cast<double>(index) / static_cast<double>(ids.size())));
        const auto entry = solids.find(ids[index]);
        if (entry == solids.end())
            continue;
        Solid& solid = entry->second;
        const Query nearby{.kinds = brush_kind, .touching = solid.bounds};
        for (const Id id : solid.found ? std::vector<Id>() : edit.find(nearby)) {
            const auto other = solids.find(id);
            if (other == solids.end() || other == entry)
                continue;
            if (args.duplicates) {
                other->second.found |= id > entry->first && same_shape(solid, other->second);
            } else if (!(solid.found && other->second.found) && overlap(solid, other->second, builder)) {
                solid.found = other->second.found = true;
            }
        }
        if (solid.found)
            found.push_back(entry->first);
    }
    if (!edit.state().previewing)
        edit.host().note(
            {fmt::format("{} brushes: {}.", args.duplicates ? "Duplicate" : "Overlapping", found.size())});
    return edit.select(found);
}

/// The corners of a terrain brush that lie on one line along the terrain's axis.
struct Post {
    Vec3 foot; // Zero along that axis.
    std::vector<Vec3> corners;
};

std::vector<Post> posts_of(const Brush& brush, int axis) {
    std::vector<Post> posts;
    for (const Vec3& corner : brush.corners()) {
        const Vec3 foot = corner - axis_vector(axis) * corner[axis];
        const auto post = std::find_if(posts.begin(), posts.end(),
                                       [&](const Post& each) { return same_point(each.foot, foot); });
        (post == posts.end() ? posts.emplace_back(Post{foot}) : *post).corners.push_back(corner);
    }
    return posts;
}

/// The two triangles of a quad: each has its own tip, and they share the ends of the diagonal.
struct Quad {
    std::vector<Post> tips, ends;
};

std::optional<Quad> quad_of(const Brush& first, const Brush& second, int axis) {
    std::vector<Post> own = posts_of(first, axis), rest = posts_of(second, axis);
    if (own.size() != 3 || rest.size() != 3)
        return std::nullopt;
    Quad quad;
    for (Post& post : own) {
        const auto twin = std::find_if(rest.begin(), rest.end(), [&](const Post& other) {
            return std::find_first_of(post.corners.begin(), post.corners.end(), other.corners.begin(),
                                      other.corners.end(), same_point) != post.corners.end();
        });
        if (twin == rest.end()) {
            quad.tips.push_back(post);
            continue;
        }
        post.corners.insert(post.corners.end(), twin->corners.begin(), twin->corners.end());
        quad.ends.push_back(post);
        rest.erase(twin);
    }
    quad.tips.push_back(rest.empty() ? Post{} : rest.front());
    return quad.ends.size() == 2 ? std::optional(quad) : std::nullopt;
}

/// Whether `points` lie on opposite sides of the line through `line`.
bool separates(const std::vector<Post>& line, const std::vector<Post>& points) {
    const auto side = [&](const Post& post) {
        return cross(line[1].foot - line[0].foot, post.foot - line[0].foot);
    };
    return dot(side(points[0]), side(points[1])) < -on_plane_epsilon;
}

/// The top and the bottom keep `own`'s surfaces. A side takes that of the old side which is most like it.
const Surface& inherited(const Face& face, const Brush& own, const Brush& other, int axis) {
    const auto slant = [&](const Vec3& normal) {
        return (normal[axis] > direction_epsilon) - (normal[axis] < -direction_epsilon);
    };
    const Vec3 normal = face.plane().normal;
    const Face* best = &own.faces.front();
    double best_likeness = -2;
    for (const Brush* source : {&own, slant(normal) == 0 ? &other : &own}) {
        for (const Face& old : source->faces) {
            const Vec3 old_normal = old.plane().normal;
            if (slant(old_normal) == slant(normal) && dot(old_normal, normal) > best_likeness) {
                best = &old;
                best_likeness = dot(old_normal, normal);
            }
        }
    }
    return best->surface;
}

Status turn_edge(Edit& edit) {
    BW_TRY(brushes, edit.brushes(edit.selected(brush_kind)));
    for (const int axis : {2, 0, 1}) {
        const std::optional<Quad> quad =
            brushes.size() == 2 ? quad_of(brushes[0], brushes[1], axis) : std::nullopt;
        if (!quad)
            continue;
        if (!separates(quad->tips, quad->ends) || !separates(quad->ends, quad->tips))
            return Error{"The two triangles do not make a convex shape, so their edge cannot turn."};
        for (const std::size_t side : {0U, 1U}) {
            std::vector<Vec3> corners = quad->ends[side].corners;
            for (const Post& tip : quad->tips)
                corners.insert(corners.end(), tip.corners.begin(), tip.corners.end());
            std::optional<Brush> turned = edit.hull(corners);
            if (!turned)
                return Error{"Turning the edge would make an invalid brush."};
            turned->id = brushes[side].id;
            for (Face& face : turned->faces)
                face.surface = inherited(face, brushes[side], brushes[1 - side], axis);
            BW_CHECK(edit.replace(*turned));
        }
        return {};
    }
    return Error{"Select two triangular brushes that share an edge."};
}

Action brush_action(const char* id, const char* title, const char* help,
                    std::uint32_t needs = BW_NEEDS_NOTHING) {
    return {.id = id, .title = title, .help = help, .section = brush_section, .needs = needs};
}

} // namespace

void add_brush_commands(Editor editor) {
    editor.add_command(
        brush_action("bobtoolz.cleanup", "Brush Cleanup",
                     "Remove the map's invalid brushes, and planes that are repeated or cut nothing."),
        clean_up);
    editor.add_command(brush_action("bobtoolz.intersect", "Find Intersecting...",
                                    "Select the brushes that overlap or repeat another."),
                       select_intersecting,
                       choice(&IntersectArgs::in, "in", "Where to look", "selection map"),
                       option(&IntersectArgs::duplicates, "duplicates", "Only the later copies of a brush"),
                       option(&IntersectArgs::detail, "detail", "Include detail brushes"));
    editor.add_command(brush_action("bobtoolz.caulk", "Caulk Selection",
                                    "Put the game's caulk on the selected brushes, faces and patches.",
                                    BW_NEEDS_SELECTION),
                       caulk);
    editor.add_command(
        brush_action("bobtoolz.reset_textures", "Reset Textures...",
                     "Set the texture, scale, shift or rotation of many faces. What is left out stays."),
        reset_textures, choice(&ResetArgs::in, "in", "Where to change them", "selection map"),
        option(&ResetArgs::find, "find", "Only this texture. It may have * and ?").as(BW_TYPE_TEXTURE),
        option(&ResetArgs::texture, "texture", "The new texture").as(BW_TYPE_TEXTURE),
        option(&ResetArgs::scale_s, "scale_s", "Units to a texel, across"),
        option(&ResetArgs::scale_t, "scale_t", "Units to a texel, down"),
        option(&ResetArgs::shift_s, "shift_s", "In texels, across"),
        option(&ResetArgs::shift_t, "shift_t", "In texels, down"),
        option(&ResetArgs::rotation, "rotation", "In degrees"));
    editor.add_command(brush_action("bobtoolz.turn_edge", "Turn Edge",
                                    "Flip the diagonal between two triangular terrain brushes.",
                                    BW_NEEDS_BRUSHES),
                       turn_edge);
}

} // namespace bw::bobtoolz
