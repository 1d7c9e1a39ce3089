// Looking at how textures lie, in every projection.
#pragma once
#include "commands/skins.hpp"
#include "support/random_brushes.hpp"
#include "support/test_mapper.hpp"

namespace bw::test {

/// In the order of `box_points`.
enum BoxFace : std::uint32_t { west, east, south, north, bottom, top };

/// One for each projection.
inline constexpr std::array quake3_formats{"quake3", "quake3valve", "quake3bp"};

/// For a map that is still empty.
inline void use_format(Workspace& workspace, const std::string& format) {
    Edit edit = workspace.history().edit();
    edit.set_format(format);
    workspace.commit(std::move(edit), "Format");
}

inline ObjectId first_selected(const Workspace& workspace) {
    return workspace.selection().objects.ids().at(0);
}

template <class Editor>
ObjectId add_box(Editor& editor, const Bounds& box) {
    editor.run("brush.box min=" + value_text(box.min) + " max=" + value_text(box.max));
    return first_selected(editor);
}

inline std::string arguments_for(FaceId id) {
    return " ids=" + std::to_string(id.brush) + " faces=" + std::to_string(id.face);
}

inline Vec2 texel_at(const Skin& face, const Vec3& point) {
    return texture_map(face.surface, face.plane, face.image_size).at(point);
}

inline Vec2 texel_at(const Workspace& workspace, FaceId face, const Vec3& point) {
    return texel_at(skin_of(workspace, face), point);
}

/// Whether the two show the same texel of a repeating image.
inline bool same_texel(const Vec2& a, const Vec2& b, const Vec2& image_size) {
    return near(round((a - b) / image_size) * image_size, a - b, 1e-3);
}

/// The point of the surface at `place`, which counts in pieces.
inline ControlPoint surface_point(const Patch& patch, const Vec2& place) {
    const Vec2 piece = min(floor(place), Vec2(patch.width / 2 - 1, patch.height / 2 - 1)), t = place - piece;
    const std::array<Vec2, 3> weights{(1.0 - t) * (1.0 - t), 2.0 * t * (1.0 - t), t * t};
    ControlPoint sum;
    for (std::size_t i = 0; i < 3; ++i) {
        for (std::size_t j = 0; j < 3; ++j) {
            const ControlPoint& point = patch.at(static_cast<std::size_t>(piece.x) * 2 + i,
                                                 static_cast<std::size_t>(piece.y) * 2 + j);
            sum.position += point.position * weights[i].x * weights[j].y;
            sum.uv += point.uv * weights[i].x * weights[j].y;
        }
    }
    return sum;
}

/// The volume that the patches enclose: positive if they all face outward. It does not depend on `origin`
/// only if they leave no gap.
inline double enclosed_volume(const Workspace& workspace, const Vec3& origin) {
    double volume = 0;
    for (const ObjectId id : ids_of(workspace.document(), Kind::patch)) {
        const PatchMesh mesh = tessellate(*workspace.document().patch(id), 1e-6);
        const std::vector<std::uint32_t> indices = mesh.triangles();
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const PlanePoints corners{mesh.points[indices[i]].position, mesh.points[indices[i + 1]].position,
                                      mesh.points[indices[i + 2]].position};
            volume += dot(outward_cross(corners), corners[0] - origin) / 6;
        }
    }
    return volume;
}

inline double closed_volume(const Workspace& workspace) {
    const double volume = enclosed_volume(workspace, Vec3(0));
    CHECK(enclosed_volume(workspace, {1000, -700, 300}) == Approx(volume));
    return volume;
}

} // namespace bw::test
