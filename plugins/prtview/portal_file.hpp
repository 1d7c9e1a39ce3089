// The portal files that compilers write for their vis stage.
#pragma once
#include <bw/kit/math.hpp>
#include <bw/result.hpp>

#include <string_view>
#include <vector>

namespace bw::prtview {

struct Portal {
    std::vector<Vec3> corners;
    Bounds bounds;
    bool hint = false; // Only Quake 3's files tell.
};

/// Reads PRT1 (Quake, Quake 2 and Quake 3), PRT2, PRT1-AM, and Half-Life's files, which have no first word.
Result<std::vector<Portal>> parse_portals(std::string_view text);

} // namespace bw::prtview
