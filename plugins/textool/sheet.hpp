// The selected faces and patches, laid out over their textures.
#pragma once
#include <bw/kit/plugin.hpp>

namespace bw::textool {

/// A face or a patch. Its handles are its corners, or its control points column by column.
struct Piece {
    plugin::Id id;
    std::size_t object; // Index into the sheet's brushes or patches.
    std::uint32_t face;
    std::size_t first, count; // Its handles.
    std::size_t rows;         // Of a patch; 0 for a face.
    std::string texture;
    Vec2 image_size;

    bool is_patch() const { return rows > 0; }
    bool operator==(const Piece&) const = default;
};

/// Takes a texel to `linear * texel + offset`.
struct Motion {
    glm::dmat2 linear{1};
    Vec2 offset{0};

    static Motion about(const Vec2& anchor, const glm::dmat2& linear) {
        return {linear, anchor - linear * anchor};
    }
    bool operator==(const Motion&) const = default;
};

/// One flag for each handle.
using HandleSet = std::vector<bool>;

struct Sheet {
    std::vector<plugin::Brush> brushes;
    std::vector<plugin::Patch> patches;
    std::vector<Piece> pieces;
    std::vector<Vec2> handles; // In texels of their own piece's image, where a turn does not shear it.
    std::vector<Vec3> places;  // Of the handles, in the world.
    std::size_t first_control_point = 0; // The handles of faces come before it.
    bool too_many = false;               // It is then empty.

    std::span<const Vec2> handles_of(const Piece& piece) const {
        return std::span(handles).subspan(piece.first, piece.count);
    }
    /// The piece's border.
    std::vector<Vec2> outline(const Piece& piece) const;
    /// The last piece that covers the texel, or null.
    const Piece* piece_at(const Vec2& texel) const;
    /// The nearest within `reach` texels that is not in `ignored`, which may be empty.
    std::optional<std::size_t> handle_near(const Vec2& texel, double reach,
                                           const HandleSet& ignored = {}) const;
    /// A face's corners cannot move one by one, so one brings the others.
    HandleSet with_whole_faces(HandleSet chosen) const;
};

inline constexpr std::size_t max_objects = 1024;

Result<Sheet> read_sheet(const plugin::Editor& editor);

/// `moving` holds whole faces.
Status move_handles(plugin::Edit& edit, const Sheet& sheet, const HandleSet& moving, const Motion& motion);
/// Gives the pieces the coordinates that they had in `earlier`, which has the same pieces.
Status restore(plugin::Edit& edit, Sheet sheet, const Sheet& earlier);

} // namespace bw::textool
