// Joining two people's changes to one map.
#pragma once
#include "document/document.hpp"

namespace bw {

struct Conflict {
    std::string what; // Names the object, and says what was kept.
    /// Where it stands in each file. 0 if it is not there.
    std::uint32_t our_line = 0;
    std::uint32_t their_line = 0;
};

struct Merged {
    Document document;
    std::vector<Conflict> conflicts;
};

/// `ours` with the changes that `theirs` made to `base`. All three are of one format. A conflict loses
/// neither side's work. With `keep_their_text`, objects that they added keep their spelling and comments:
/// both must then have been read in that format, and not edited since.
Merged merge(const Document& base, const Document& ours, const Document& theirs, bool keep_their_text);

} // namespace bw
