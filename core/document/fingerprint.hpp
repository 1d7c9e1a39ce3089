// Hashes of what an object is, blind to how its file spells it.
#pragma once
#include "document/document.hpp"

namespace bw {

using Hash = std::uint64_t;

struct Fingerprint {
    Hash whole = 0; // All but its placement.
    Hash place = 0; // Its shape where it stands; for an entity, its class and origin.
    Hash form = 0;  // What a move leaves alone.
    Hash skin = 0;  // The textures on it; for an entity, its class.
};

/// Depends on the order of its arguments.
Hash mixed(Hash first, Hash second);
Hash hash_of(std::string_view text);
/// A key's value, with any numbers in it taken as numbers.
Hash value_hash(std::string_view value);
Hash surface_hash(const Surface& surface);

/// By ObjectId. They mean nothing outside this process.
std::vector<Fingerprint> fingerprints(const Document& document);

} // namespace bw
