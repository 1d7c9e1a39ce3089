// Pairs objects in passes, from the surest evidence to the weakest.
#include "document/matching.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <utility>

namespace bw {
namespace {

/// One version, and what of it is still unpaired.
struct Side {
    const Version& version;
    std::vector<ObjectId>& partners;
    std::vector<ObjectId> open;
    /// For each open object, the last paired body before it in its file, by its id in the earlier version.
    std::vector<ObjectId> anchors;

    const Object& at(ObjectId id) const { return version.document.at(id); }
};

struct Candidate {
    const Document& document;
    const Object& object;
    const Fingerprint& print;
    ObjectId anchor;
};

/// Zero for an object that the pass does not apply to.
using Key = Hash (*)(const Candidate&);

Hash in_its_entity(const Candidate& c) {
    const Node* entity = c.document.node(c.object.placement.entity);
    return mixed(c.print.whole,
                 entity ? mixed(hash_of(entity->classname()), hash_of(entity->value("targetname"))) : 0);
}

Hash by_name(const Candidate& c) {
    const Node* node = c.object.node();
    const std::string_view name = !node                        ? ""
                                  : node->kind == Kind::entity ? node->value("targetname")
                                                               : node->name;
    return name.empty() ? 0 : mixed(c.print.skin, hash_of(name));
}

template <Vec3 Bounds::* Corner>
Hash by_corner(const Candidate& c) {
    if (!c.object.brush() && !c.object.node())
        return 0;
    const std::string where = c.object.node() ? std::string(c.object.node()->value("origin"))
                                              : vector_text(c.object.brush()->bounds().*Corner);
    return mixed(c.anchor, value_hash(where));
}

class Matcher {
public:
    Matcher(const Version& before, const Version& after)
        : result_{std::vector(before.document.id_limit(), no_object),
                  std::vector(after.document.id_limit(), no_object)},
          before_{before, result_.forward}, after_{after, result_.backward} {}

    Matching run() && {
        if (before_.version.document.world() != no_object && after_.version.document.world() != no_object)
            pair(before_.version.document.world(), after_.version.document.world());
        open_objects(false);
        pair_by(in_its_entity);
        pair_by([](const Candidate& c) { return c.print.whole; });
        pair_by([](const Candidate& c) { return c.print.place; });
        pair_by(by_name, true);
        // Editors keep the order of a file, so a changed object still follows the same neighbour.
        find_anchors();
        pair_by([](const Candidate& c) { return mixed(c.anchor, mixed(c.print.form, c.print.skin)); });
        pair_by([](const Candidate& c) { return mixed(c.print.form, c.print.skin); }, true);
        pair_by([](const Candidate& c) { return mixed(c.anchor, c.print.form); });
        find_anchors();
        pair_by(by_corner<&Bounds::min>);
        pair_by(by_corner<&Bounds::max>);
        pair_by([](const Candidate& c) { return mixed(c.anchor, c.print.skin); }, true);

        open_objects(true);
        pair_by(by_name, true);
        pair_holders_of_pairs();
        open_objects(true);
        pair_by([](const Candidate& c) { return c.print.whole; }, true);
        return std::move(result_);
    }

private:
    void pair(ObjectId earlier, ObjectId later) {
        result_.forward[earlier] = later;
        result_.backward[later] = earlier;
    }

    void open_objects(bool holders) {
        for (Side* side : {&before_, &after_}) {
            side->open.clear();
            side->anchors.resize(side->partners.size(), no_object);
            side->version.document.for_each([&](ObjectId id, const Object& object) {
                const bool holds = object.node() && !side->version.document.is_point_entity(id, object);
                if (holds == holders && side->partners[id] == no_object)
                    side->open.push_back(id);
            });
        }
    }

    void find_anchors() {
        for (Side* side : {&before_, &after_}) {
            ObjectId anchor = no_object;
            for (ObjectId id = 0; id < side->partners.size(); ++id) {
                side->anchors[id] = anchor;
                if (side->partners[id] != no_object)
                    anchor = side == &before_ ? id : side->partners[id];
            }
        }
    }

    /// Pairs objects with equal keys in file order; with `only_unique`, just where each side has one.
    void pair_by(Key key, bool only_unique = false) {
        const auto key_of = [&](const Side& side, ObjectId id) {
            const Hash hash =
                key({side.version.document, side.at(id), side.version.prints[id], side.anchors[id]});
            return hash == 0 ? 0 : mixed(hash, static_cast<Hash>(side.at(id).kind()));
        };
        struct Bucket {
            ObjectId first = no_object; // Of the later version's, chained through `next`.
            std::uint32_t count = 0;    // On both sides.
        };
        boost::unordered_flat_map<Hash, Bucket> buckets(after_.open.size());
        std::vector<ObjectId> next(after_.open.empty() ? 0 : after_.partners.size());
        for (auto id = after_.open.rbegin(); id != after_.open.rend(); ++id) {
            if (const Hash hash = key_of(after_, *id); hash != 0) {
                next[*id] = std::exchange(buckets[hash].first, *id);
                ++buckets[hash].count;
            }
        }
        std::vector<std::pair<ObjectId, Bucket*>> wanted;
        for (const ObjectId id : before_.open) {
            if (const auto bucket = buckets.find(key_of(before_, id)); bucket != buckets.end()) {
                ++bucket->second.count;
                wanted.emplace_back(id, &bucket->second);
            }
        }
        for (const auto& [id, bucket] : wanted) {
            if (bucket->first != no_object && (!only_unique || bucket->count == 2))
                pair(id, std::exchange(bucket->first, next[bucket->first]));
        }
        for (Side* side : {&before_, &after_})
            std::erase_if(side->open, [&](ObjectId id) { return side->partners[id] != no_object; });
    }

    /// A brush entity, group or layer is known by what it holds.
    void pair_holders_of_pairs() {
        std::vector<ObjectId> pending;
        for (auto id = static_cast<ObjectId>(result_.forward.size()); id-- > 0;) {
            if (result_.forward[id] != no_object)
                pending.push_back(id);
        }
        while (!pending.empty()) {
            const Placement &earlier = before_.at(pending.back()).placement,
                            &later = after_.at(result_.forward[pending.back()]).placement;
            pending.pop_back();
            for (const auto link : {&Placement::entity, &Placement::group, &Placement::layer}) {
                if (earlier.*link == no_object || later.*link == no_object ||
                    result_.later(earlier.*link) != no_object || result_.earlier(later.*link) != no_object)
                    continue;
                pair(earlier.*link, later.*link);
                pending.push_back(earlier.*link);
            }
        }
    }

    Matching result_;
    Side before_, after_;
};

} // namespace

bool Matching::same_placement(const Placement& before, const Placement& after) const {
    const auto same = [&](ObjectId old, ObjectId now) {
        return old == no_object ? now == no_object : now != no_object && later(old) == now;
    };
    return same(before.entity, after.entity) && same(before.group, after.group) &&
           same(before.layer, after.layer);
}

Matching match(const Version& before, const Version& after) {
    return Matcher(before, after).run();
}

} // namespace bw
