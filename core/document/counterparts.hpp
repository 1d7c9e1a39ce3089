// Files do not record which member of a linked group is which in another copy, so that is worked out.
#pragma once
#include "document/document.hpp"

#include <span>
#include <unordered_map>

namespace bw {

/// Some objects of one snapshot.
struct Members {
    const Document& document;
    std::span<const ObjectId> ids;
};

struct Counterpart {
    ObjectId id;
    bool in_step; // It matched the original before the edit, in place and in shape.
};

/// Pairs the members of a group, known `before` and `after` an edit, with those of `copy`, which
/// `to_original` lays over the group. First by shape and place, then holders through their members, then by
/// class and order.
std::unordered_map<ObjectId, Counterpart> find_counterparts(const Members& before, const Members& after,
                                                            const Members& copy,
                                                            const Transform& to_original);

} // namespace bw
