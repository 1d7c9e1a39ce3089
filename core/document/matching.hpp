// Which objects of two versions of a map are the same ones. Map files give them no ids.
#pragma once
#include "document/fingerprint.hpp"

namespace bw {

struct Version {
    explicit Version(Document map) : document(std::move(map)), prints(fingerprints(document)) {}

    Document document;
    std::vector<Fingerprint> prints;
};

/// Both are indexed by ObjectId, and hold no_object for an object that has no partner.
struct Matching {
    std::vector<ObjectId> forward;
    std::vector<ObjectId> backward;

    /// no_object gives no_object.
    ObjectId later(ObjectId earlier) const { return earlier == no_object ? no_object : forward[earlier]; }
    ObjectId earlier(ObjectId later) const { return later == no_object ? no_object : backward[later]; }

    /// Whether `after` names the partners of the entity, group and layer that `before` does.
    bool same_placement(const Placement& before, const Placement& after) const;
};

Matching match(const Version& before, const Version& after);

} // namespace bw
