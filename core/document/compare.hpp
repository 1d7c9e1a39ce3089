// What changed between two versions of a map, object by object.
#pragma once
#include "document/matching.hpp"

#include <map>

namespace bw {

/// An added object has no `before`, and a removed one no `after`.
struct Change {
    ObjectId before = no_object;
    ObjectId after = no_object;
};

/// Removed and changed objects in the earlier file's order, then added ones.
std::vector<Change> compare(const Version& before, const Version& after);

/// `brush of func_door "gate"`, `light at 0 0 64`
std::string object_name(const Document& document, ObjectId id);

/// For an object that both versions have: `moved by 16 0 0`, `"speed" "100" is now "200"`.
std::vector<std::string> change_details(const Version& before, const Version& after, const Change& change);

/// A node's values by key in lower case, repeats in order, without the format's bookkeeping.
using KeyValues = std::map<std::string, std::vector<const Pair*>>;
KeyValues key_values(const Node& node);
/// Zero for a key that is not set.
Hash values_hash(const KeyValues& values, const std::string& key);

} // namespace bw
