// Joining patches, and cutting them apart.
#include "bobtoolz.hpp"

namespace bw::bobtoolz {
namespace {

/// A patch like `model`, of another size, whose points `point_at(column, row)` gives.
template <class PointAt>
Patch regridded(const Patch& model, std::uint32_t width, std::uint32_t height, const PointAt& point_at) {
    Patch patch(width, height, model.surface);
    patch.id = model.id;
    for (std::uint32_t column = 0; column < width; ++column) {
        for (std::uint32_t row = 0; row < height; ++row)
            patch.at(column, row) = point_at(column, row);
    }
    return patch;
}

/// The same surface, seen from the same side, with its grid turned by quarters.
Patch turned(Patch patch, int quarters) {
    for (; quarters > 0; --quarters)
        patch = regridded(patch, patch.height, patch.width, [&](std::uint32_t column, std::uint32_t row) {
            return patch.at(row, patch.height - 1 - column);
        });
    return patch;
}

/// Seen from the other side.
Patch mirrored(const Patch& patch) {
    return regridded(patch, patch.width, patch.height, [&](std::uint32_t column, std::uint32_t row) {
        return patch.at(column, patch.height - 1 - row);
    });
}

/// Whether `right` starts where `left` ends. An edge that is shrunk to a point joins nothing.
bool continues(const Patch& left, const Patch& right) {
    bool has_length = false;
    for (std::uint32_t row = 0; row < left.height && left.height == right.height; ++row) {
        if (!same_point(left.at(left.width - 1, row).position, right.at(0, row).position))
            return false;
        has_length = has_length || !same_point(right.at(0, row).position, right.at(0, 0).position);
    }
    return has_length;
}

/// The texture of `right` slides until it meets that of `left`.
Patch joined(const Patch& left, const Patch& right) {
    const std::uint32_t seam = left.width - 1;
    return regridded(left, seam + right.width, left.height, [&](std::uint32_t column, std::uint32_t row) {
        if (column <= seam)
            return left.at(column, row);
        ControlPoint point = right.at(column - seam, row);
        point.uv += left.at(seam, row).uv - right.at(0, row).uv;
        return point;
    });
}

/// With the direction and the visible side of `first`.
std::optional<Patch> merged(const Patch& first, const Patch& second) {
    for (const Patch& facing : {second, mirrored(second)}) {
        for (int quarters = 0; quarters < 4; ++quarters) {
            const Patch left = turned(first, quarters);
            for (int other = 0; other < 4; ++other) {
                if (const Patch right = turned(facing, other); continues(left, right))
                    return turned(joined(left, right), (4 - quarters) % 4);
            }
        }
    }
    return std::nullopt;
}

Status merge_patches(Edit& edit) {
    BW_TRY(patches, edit.patches(edit.selected(patch_kind)));
    if (patches.size() != 2 || !patches[0].valid || !patches[1].valid)
        return Error{"Select two patches."};
    const std::optional<Patch> whole = merged(patches[0], patches[1]);
    if (!whole)
        return Error{"The patches share no edge with the same control points."};
    const std::uint32_t most = parse_number<std::uint32_t>(edit.rule("max-patch-side")).value_or(31);
    if (std::max(whole->width, whole->height) > most)
        return Error{fmt::format("The game allows a patch at most {} control points along a side.", most)};
    BW_CHECK(edit.replace(*whole));
    BW_CHECK(edit.remove(patches[1].id));
    return edit.select(whole->id);
}

Status split_patches(Edit& edit) {
    BW_TRY(patches, edit.patches(edit.selected(patch_kind)));
    std::vector<Id> made;
    for (const Patch& patch : patches) {
        if (!patch.valid || (patch.width == 3 && patch.height == 3))
            continue;
        std::vector<Patch> pieces;
        for (std::uint32_t left = 0; left + 2 < patch.width; left += 2) {
            for (std::uint32_t top = 0; top + 2 < patch.height; top += 2)
                pieces.push_back(regridded(patch, 3, 3, [&](std::uint32_t column, std::uint32_t row) {
                    return patch.at(left + column, top + row);
                }));
        }
        BW_TRY(ids, edit.add(pieces, patch.placement));
        BW_CHECK(edit.remove(patch.id));
        made.insert(made.end(), ids.begin(), ids.end());
    }
    return made.empty() ? Error{"The selected patches are single pieces already."} : edit.select(made);
}

} // namespace

void add_patch_commands(Editor editor) {
    editor.add_command({.id = "bobtoolz.merge_patches",
                        .title = "Merge Patches",
                        .help = "Join two patches along the edge that they share.",
                        .section = patch_section,
                        .needs = BW_NEEDS_PATCHES},
                       merge_patches);
    editor.add_command({.id = "bobtoolz.split_patch",
                        .title = "Split Patch",
                        .help = "Cut the selected patches into pieces of 3 by 3 control points.",
                        .section = patch_section,
                        .needs = BW_NEEDS_PATCHES},
                       split_patches);
}

} // namespace bw::bobtoolz
