#include "document/merge.hpp"

#include "document/compare.hpp"
#include "document/edit.hpp"
#include "document/map_source.hpp"

#include <fmt/core.h>

#include <set>
#include <unordered_map>
#include <utility>

namespace bw {
namespace {

/// The side that changed. Nothing if both did, differently.
template <class T>
std::optional<T> three_way(const T& base, const T& ours, const T& theirs) {
    if (ours != base && theirs != base && ours != theirs)
        return std::nullopt;
    return ours == base ? theirs : ours;
}

/// Null unless the shape is the same in all three, and no face was changed by both.
Ref<Record> merge_faces(const Brush& base, const Brush& ours, const Brush& theirs) {
    if (ours.faces().size() != base.faces().size() || theirs.faces().size() != base.faces().size())
        return nullptr;
    std::vector<Face> faces;
    for (std::size_t i = 0; i < base.faces().size(); ++i) {
        const Face &old = base.faces()[i], &our = ours.faces()[i], &their = theirs.faces()[i];
        const std::optional<SurfaceRef> surface = three_way(old.surface, our.surface, their.surface);
        if (!surface || our.points != old.points || their.points != old.points)
            return nullptr;
        faces.push_back({old.points, *surface});
    }
    return Brush::make(faces);
}

/// Where both changed one thing, ours stays, and a key's other values are added as `_theirs_KEY`.
Node merge_nodes(const Node& base, const Node& ours, const Node& theirs, std::string& disputed) {
    Node merged = ours;
    const auto dispute = [&](const std::string& what) { disputed += (disputed.empty() ? "" : ", ") + what; };
    const auto take = [&](auto field, const char* what) {
        if (const auto value = three_way(base.*field, ours.*field, theirs.*field))
            merged.*field = *value;
        else
            dispute(what);
    };
    take(&Node::name, "its name");
    take(&Node::color, "its colour");
    take(&Node::link, "its link");
    take(&Node::transform, "its place");
    for (const auto flag : {&Node::hidden, &Node::locked, &Node::omitted})
        take(flag, "");

    const KeyValues old = key_values(base), our = key_values(ours);
    KeyValues their = key_values(theirs);
    for (const auto& [key, pairs] : old)
        their.try_emplace(key); // So that a key which they removed is visited too.
    for (const auto& [key, pairs] : their) {
        const std::optional<Hash> winner =
            three_way(values_hash(old, key), values_hash(our, key), values_hash(their, key));
        if (winner == values_hash(our, key))
            continue;
        if (!winner) {
            dispute("\"" + key + "\"");
        } else if (pairs.size() == 1 && our.contains(key) && our.at(key).size() == 1) {
            merged.set(key, pairs[0]->value);
            continue;
        } else {
            merged.erase(key);
        }
        for (const Pair* pair : pairs)
            merged.pairs.push_back({(winner ? "" : "_theirs_") + pair->key, pair->value});
    }
    return merged;
}

class Merger {
public:
    Merger(const Document& base, const Document& ours, const Document& theirs)
        : base_(base), ours_(ours), theirs_(theirs), to_ours_(match(base_, ours_)),
          to_theirs_(match(base_, theirs_)), edit_({ours}), home_(theirs.id_limit(), no_object) {}

    Merged run(bool keep_their_text) && {
        find_homes();
        base_.document.for_each([&](ObjectId id, const Object&) { merge_object(id); });
        theirs_.document.for_each([&](ObjectId id, const Object& object) {
            if (to_theirs_.earlier(id) == no_object && (!object.node() || object.members == 0))
                home_of(id); // A holder comes with its first member.
        });
        settle_placements();
        remove_what_they_removed();
        if (keep_their_text && ours_.document.source() && !copied_.empty())
            attach_their_text();
        return {std::move(edit_).finish().document, std::move(conflicts_)};
    }

private:
    void conflict(ObjectId ours, ObjectId theirs, std::string_view what) {
        const std::string name =
            ours != no_object ? object_name(ours_.document, ours) : object_name(theirs_.document, theirs);
        conflicts_.push_back({fmt::format("The {} {}.", name, what), ours_.document.line_of(ours),
                              theirs_.document.line_of(theirs)});
    }

    /// What an added object is, with what it holds or belongs to, so that one added by both is known.
    static std::vector<Hash> identities(const Version& version) {
        std::vector<Hash> own(version.prints.size());
        version.document.for_each([&](ObjectId id, const Object& object) {
            own[id] += version.prints[id].whole;
            if (object.placement.entity != no_object && object.placement.entity != version.document.world())
                own[object.placement.entity] += version.prints[id].whole;
        });
        std::vector<Hash> all = own;
        version.document.for_each([&](ObjectId id, const Object& object) {
            if (object.placement.entity != no_object && object.placement.entity != version.document.world())
                all[id] = mixed(own[id], own[object.placement.entity]);
            if (object.placement.group != no_object)
                all[object.placement.group] += version.prints[id].whole;
        });
        return all;
    }

    void find_homes() {
        const std::vector<Hash> our = identities(ours_), their = identities(theirs_);
        std::unordered_multimap<Hash, ObjectId> added;
        ours_.document.for_each([&](ObjectId id, const Object&) {
            if (to_ours_.earlier(id) == no_object)
                added.emplace(our[id], id);
        });
        theirs_.document.for_each([&](ObjectId id, const Object&) {
            if (to_theirs_.earlier(id) != no_object)
                home_[id] = to_ours_.later(to_theirs_.earlier(id));
            else if (const auto twin = added.find(their[id]); twin != added.end())
                home_[id] = added.extract(twin).mapped();
        });
        if (const ObjectId world = theirs_.document.world();
            world != no_object && home_[world] == no_object) {
            home_[world] = edit_.world();
            merge_node(Node(), home_[world], world);
        }
    }

    Placement placement_for(ObjectId theirs) {
        const Placement& placement = theirs_.document.at(theirs).placement;
        return {home_of(placement.entity), home_of(placement.group), home_of(placement.layer)};
    }

    ObjectId copy(ObjectId theirs) {
        const Placement placement = placement_for(theirs);
        return copied_.emplace_back(edit_.add(theirs_.document.at(theirs).record, placement), theirs).first;
    }

    /// Their object's id in the result. It is added if it is not there.
    ObjectId home_of(ObjectId theirs) {
        if (theirs == no_object)
            return no_object;
        if (home_[theirs] == no_object) {
            if (to_theirs_.earlier(theirs) != no_object)
                conflict(no_object, theirs,
                         "was removed in ours, and changed or added to in theirs. Theirs is kept");
            home_[theirs] = copy(theirs);
        }
        return home_[theirs];
    }

    void merge_node(const Node& base, ObjectId ours, ObjectId theirs) {
        std::string disputed;
        edit_.replace(ours, share(merge_nodes(base, *edit_.document().node(ours),
                                              *theirs_.document.node(theirs), disputed)));
        if (!disputed.empty())
            conflict(ours, theirs,
                     "was changed in both: " + disputed + ". Their values are kept in _theirs_ keys");
    }

    void merge_object(ObjectId id) {
        const Object& old = base_.document.at(id);
        const ObjectId ours = to_ours_.later(id), theirs = to_theirs_.later(id);
        const Hash base = base_.prints[id].whole;
        const bool we_changed = ours != no_object && ours_.prints[ours].whole != base;
        if (theirs == no_object) {
            if (we_changed) {
                conflict(ours, theirs, "was changed in ours and removed in theirs. Ours is kept");
                rescued_.insert(ours);
            } else if (ours != no_object) {
                removed_.push_back(ours);
            }
            return;
        }
        const Object& their = theirs_.document.at(theirs);
        const bool they_changed = theirs_.prints[theirs].whole != base;
        if (ours == no_object) {
            if (they_changed && their.members != 0)
                conflict(
                    ours, theirs,
                    "was removed in ours, with all that it holds, and changed in theirs. Theirs is kept");
            if (they_changed)
                restore(theirs);
            return;
        }
        if (!to_theirs_.same_placement(old.placement, their.placement))
            replaced_.emplace_back(id, theirs);
        if (!they_changed || theirs_.prints[theirs].whole == ours_.prints[ours].whole)
            return;
        if (old.node())
            return merge_node(*old.node(), ours, theirs);
        const Ref<Record> merged =
            !we_changed   ? their.record
            : old.brush() ? merge_faces(*old.brush(), *ours_.document.brush(ours), *their.brush())
                          : nullptr;
        if (merged)
            return edit_.replace(ours, merged);
        conflict(ours, theirs, "was changed in both. Both are kept");
        copy(theirs);
    }

    /// Brings back what we removed. A brush entity or group is nothing without its members.
    void restore(ObjectId theirs) {
        if (theirs_.document.at(theirs).members == 0) {
            home_of(theirs);
            return;
        }
        if (their_members_.empty()) {
            theirs_.document.for_each([&](ObjectId id, const Object& object) {
                their_members_.emplace(object.placement.entity != theirs_.document.world() && !object.node()
                                           ? object.placement.entity
                                           : object.placement.group,
                                       id);
            });
        }
        for (std::vector<ObjectId> pending{theirs}; !pending.empty();) {
            const ObjectId id = pending.back();
            pending.pop_back();
            if (home_[id] == no_object)
                home_[id] = copy(id);
            for (auto [member, end] = their_members_.equal_range(id); member != end; ++member)
                pending.push_back(member->second);
        }
    }

    bool lies_within(ObjectId group, ObjectId outer) const {
        while (group != no_object && group != outer)
            group = edit_.document().at(group).placement.group;
        return group == outer;
    }

    void settle_placements() {
        for (const auto& [id, theirs] : replaced_) {
            const ObjectId ours = to_ours_.later(id);
            const Placement wanted = placement_for(theirs), held = ours_.document.at(ours).placement;
            if (to_ours_.same_placement(base_.document.at(id).placement, held) &&
                !lies_within(wanted.group, ours))
                edit_.place(ours, wanted);
            else if (wanted != held)
                conflict(ours, theirs,
                         "was put in different entities, groups or layers. It stays where ours has it");
        }
        // One side may have moved a holder that the other added to.
        const Document& map = edit_.document();
        for (bool settled = replaced_.empty() && copied_.empty(); !std::exchange(settled, true);) {
            Document(map).for_each([&](ObjectId id, const Object& object) {
                Placement placement = object.placement;
                if (placement.entity != no_object && placement.entity != map.world())
                    placement.group = map.at(placement.entity).placement.group;
                if (placement.group != no_object)
                    placement.layer = map.at(placement.group).placement.layer;
                settled &= placement == object.placement;
                edit_.place(id, placement);
            });
        }
    }

    void remove_what_they_removed() {
        const Document& map = edit_.document();
        std::erase_if(removed_, [&](ObjectId id) { return rescued_.contains(map.at(id).placement.entity); });
        // An entity or group that holds something goes by itself with the last of that.
        std::erase_if(removed_, [&](ObjectId id) {
            const bool alone = ours_.document.at(id).members == 0 && map.at(id).members == 0 &&
                               map.at(id).kind() != Kind::layer;
            if (alone && id != map.world())
                edit_.remove(id);
            return alone || id == map.world();
        });
        edit_ = Edit(std::move(edit_).finish());
        std::set<ObjectId> used_layers;
        edit_.document().for_each(
            [&](ObjectId, const Object& object) { used_layers.insert(object.placement.layer); });
        for (const ObjectId id : removed_) {
            const Object* holder = edit_.document().find(id);
            if (holder && holder->kind() == Kind::layer && !used_layers.contains(id))
                edit_.remove(id);
            else if (holder)
                conflict(id, no_object,
                         "was removed in theirs, and still holds something in ours. It is kept");
        }
    }

    void attach_their_text() {
        const SourceText text(theirs_.document.source());
        const auto source = std::make_shared<MapSource>(*ours_.document.source());
        const auto keep = [&](const SourceSpan& span) {
            const SourceSpan kept{static_cast<std::uint32_t>(source->file.size() + source->extra.size()),
                                  span.size};
            source->extra += text.of(span);
            return kept;
        };
        source->origins.resize(edit_.document().id_limit());
        for (const auto& [id, theirs] : copied_)
            source->origins[id] = {keep(text.origin(theirs).source), keep(text.origin(theirs).source_tail)};
        edit_.set_source(source, edit_.document().world());
    }

    Version base_, ours_, theirs_;
    Matching to_ours_, to_theirs_;
    Edit edit_;
    std::vector<ObjectId> home_;                        // By their id.
    std::vector<std::pair<ObjectId, ObjectId>> copied_; // The result's id and theirs.
    std::vector<std::pair<ObjectId, ObjectId>>
        replaced_;                  // Those that they placed anew: the base's id and theirs.
    std::vector<ObjectId> removed_; // By our id.
    ObjectSet rescued_;             // Changed by us and removed by them. An entity keeps its brushes.
    std::multimap<ObjectId, ObjectId> their_members_;
    std::vector<Conflict> conflicts_;
};

} // namespace

Merged merge(const Document& base, const Document& ours, const Document& theirs, bool keep_their_text) {
    return Merger(base, ours, theirs).run(keep_their_text);
}

} // namespace bw
