#include "document/counterparts.hpp"

#include "document/entity_pose.hpp"

#include <map>
#include <unordered_set>

namespace bw {
namespace {

/// Equal for objects that may stand for each other: the kind, a name, and rounded measures.
using Signature = std::tuple<Kind, std::string_view, std::array<double, 5>>;

/// Point entities and brush entities differ, as do groups with different links.
Signature class_signature(const Object& object) {
    const Node* node = object.node();
    const std::string_view name = !node ? "" : node->kind == Kind::group ? node->link : node->classname();
    return {object.kind(), name, {object.members == 0 ? 0.0 : 1.0}};
}

Signature shape_signature(const Object& body, const Transform& transform) {
    std::vector<Vec3> points;
    std::string_view name;
    if (const Brush* brush = body.brush()) {
        points.assign(brush->corners().begin(), brush->corners().end());
        name = brush->faces().empty() ? name : brush->faces().front().surface->texture.text();
    } else if (const Patch* patch = body.patch()) {
        for (const ControlPoint& point : patch->points)
            points.push_back(point.position);
        name = patch->surface->texture.text();
    } else {
        points.push_back(origin_of(*body.node()));
        name = body.node()->classname();
    }
    const auto count = static_cast<double>(points.size());
    Vec3 middle(0);
    for (Vec3& point : points) {
        point = clamp(transform.linear * point + transform.offset, -world_limit, world_limit);
        middle += point / count;
    }
    double radius = 0;
    for (const Vec3& point : points)
        radius += distance(point, middle) / count;
    // Quarter units, with the steps away from the round numbers that maps are full of.
    const auto step = [](double value) { return std::isnan(value) ? 0 : std::floor(value * 4 + 0.37); };
    return {body.kind(), name, {count, step(middle.x), step(middle.y), step(middle.z), step(radius)}};
}

class Matcher {
public:
    explicit Matcher(const Members& copy) : copy_(copy) {}

    void offer_bodies(const Transform& to_original) {
        for (const ObjectId id : copy_.ids) {
            if (const Object& object = copy_.document.at(id); copy_.document.is_body(id, object))
                offered_.emplace(shape_signature(object, to_original), id);
        }
    }

    void match_bodies(const Members& group, bool in_step) {
        const std::unordered_set<ObjectId> inside(group.ids.begin(), group.ids.end()),
            inside_copy(copy_.ids.begin(), copy_.ids.end());
        const auto match_holder = [&](ObjectId id, ObjectId other) {
            const bool fits =
                inside.contains(id) && inside_copy.contains(other) && !pairs.contains(id) &&
                !taken_.contains(other) &&
                class_signature(group.document.at(id)) == class_signature(copy_.document.at(other));
            if (fits)
                pair(id, other, in_step);
            return fits;
        };
        for (const ObjectId id : group.ids) {
            const Object& object = group.document.at(id);
            if (!group.document.is_body(id, object) || pairs.contains(id) ||
                !take(id, shape_signature(object, {}), in_step))
                continue;
            Placement own = object.placement, other = copy_.document.at(pairs.at(id).id).placement;
            match_holder(own.entity, other.entity);
            while (match_holder(own.group, other.group)) {
                own = group.document.at(own.group).placement;
                other = copy_.document.at(other.group).placement;
            }
        }
    }

    /// A new object is not mistaken for one that the same edit removed: that one has been paired already.
    void match_the_rest(const Members& group) {
        offered_.clear();
        for (const ObjectId id : copy_.ids) {
            if (!taken_.contains(id))
                offered_.emplace(class_signature(copy_.document.at(id)), id);
        }
        for (const ObjectId id : group.ids) {
            if (!pairs.contains(id))
                take(id, class_signature(group.document.at(id)), false);
        }
    }

    std::unordered_map<ObjectId, Counterpart> pairs;

private:
    void pair(ObjectId id, ObjectId other, bool in_step) {
        pairs.emplace(id, Counterpart{other, in_step});
        taken_.insert(other);
    }

    bool take(ObjectId id, const Signature& signature, bool in_step) {
        const auto first = offered_.lower_bound(signature);
        if (first == offered_.end() || first->first != signature)
            return false;
        pair(id, first->second, in_step);
        offered_.erase(first);
        return true;
    }

    const Members& copy_;
    std::multimap<Signature, ObjectId> offered_;
    std::unordered_set<ObjectId> taken_;
};

} // namespace

std::unordered_map<ObjectId, Counterpart> find_counterparts(const Members& before, const Members& after,
                                                            const Members& copy,
                                                            const Transform& to_original) {
    Matcher matcher(copy);
    matcher.offer_bodies(to_original);
    matcher.match_bodies(before, true);
    matcher.match_bodies(after, false); // The copy may have been updated already, through an inner link.
    matcher.match_the_rest(after);
    return std::move(matcher.pairs);
}

} // namespace bw
