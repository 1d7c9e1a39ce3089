#include "sheet.hpp"

#include <set>

namespace bw::textool {
namespace {

using namespace plugin;

Vec2 image_size(const Editor& editor, const std::string& texture) {
    const bw_texture_info info = editor.texture(texture);
    return {info.width, info.height};
}

void add_face(Sheet& sheet, const Editor& editor, std::size_t object, std::uint32_t index) {
    const Face& face = sheet.brushes[object].faces[index];
    if (face.polygon.empty())
        return;
    sheet.pieces.push_back({sheet.brushes[object].id, object, index, sheet.handles.size(),
                            face.polygon.size(), 0, face.surface.texture,
                            image_size(editor, face.surface.texture)});
    for (const Vec3& corner : face.polygon) {
        sheet.handles.push_back(face.map.at(corner));
        sheet.places.push_back(corner);
    }
}

void add_patch(Sheet& sheet, const Editor& editor, std::size_t object) {
    const Patch& patch = sheet.patches[object];
    if (!patch.valid)
        return;
    const Vec2 size = image_size(editor, patch.surface.texture);
    sheet.pieces.push_back({patch.id, object, 0, sheet.handles.size(), patch.points.size(), patch.height,
                            patch.surface.texture, size});
    for (const ControlPoint& point : patch.points) {
        sheet.handles.push_back(point.uv * size);
        sheet.places.push_back(point.position);
    }
}

bool covers(std::span<const Vec2> polygon, const Vec2& point) {
    bool inside = false;
    for (Vec2 from = polygon.back(); const Vec2& to : polygon) {
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y))
            inside = !inside;
        from = to;
    }
    return inside;
}

TextureMap moved(const TextureMap& map, const Motion& motion) {
    const auto row = [&](int axis) {
        return map.s * motion.linear[0][axis] + map.t * motion.linear[1][axis] +
               Vec4(0, 0, 0, motion.offset[axis]);
    };
    return {row(0), row(1)};
}

/// What has not changed keeps its text in the file.
Status write(Edit& edit, const Sheet& sheet) {
    BW_CHECK(edit.replace(sheet.brushes));
    return edit.replace(sheet.patches);
}

} // namespace

std::vector<Vec2> Sheet::outline(const Piece& piece) const {
    const std::span<const Vec2> own = handles_of(piece);
    if (!piece.is_patch())
        return {own.begin(), own.end()};
    const std::size_t rows = piece.rows, columns = piece.count / rows;
    std::vector<Vec2> border(own.begin(), own.begin() + static_cast<std::ptrdiff_t>(rows));
    for (std::size_t column = 1; column < columns; ++column)
        border.push_back(own[column * rows + rows - 1]);
    for (std::size_t row = rows - 1; row-- > 0;)
        border.push_back(own[(columns - 1) * rows + row]);
    for (std::size_t column = columns - 1; column-- > 1;)
        border.push_back(own[column * rows]);
    return border;
}

const Piece* Sheet::piece_at(const Vec2& texel) const {
    const auto found = std::find_if(pieces.rbegin(), pieces.rend(),
                                    [&](const Piece& piece) { return covers(outline(piece), texel); });
    return found == pieces.rend() ? nullptr : &*found;
}

std::optional<std::size_t> Sheet::handle_near(const Vec2& texel, double reach,
                                              const HandleSet& ignored) const {
    std::optional<std::size_t> nearest;
    for (std::size_t index = 0; index < handles.size(); ++index) {
        const double away = distance(handles[index], texel);
        if (away <= reach && (ignored.empty() || !ignored[index])) {
            nearest = index;
            reach = away;
        }
    }
    return nearest;
}

HandleSet Sheet::with_whole_faces(HandleSet chosen) const {
    for (const Piece& piece : pieces) {
        const auto first = chosen.begin() + static_cast<std::ptrdiff_t>(piece.first);
        const auto last = first + static_cast<std::ptrdiff_t>(piece.count);
        if (!piece.is_patch() && std::find(first, last, true) != last)
            std::fill(first, last, true);
    }
    return chosen;
}

Result<Sheet> read_sheet(const Editor& editor) {
    std::vector<Id> ids = editor.selected(primitive_kinds);
    std::set<std::pair<Id, std::uint32_t>> faces;
    for (const FaceId& face : editor.selected_faces()) {
        faces.emplace(face.brush, face.face);
        if (ids.empty() || ids.back() != face.brush)
            ids.push_back(face.brush);
    }
    if (ids.size() > max_objects)
        return Sheet{.too_many = true};

    BW_TRY(brushes, editor.brushes(ids));
    BW_TRY(patches, editor.patches(ids));
    Sheet sheet{std::move(brushes), std::move(patches)};
    for (std::size_t object = 0; object < sheet.brushes.size(); ++object) {
        for (std::uint32_t face = 0; face < sheet.brushes[object].faces.size(); ++face) {
            if (faces.empty() || faces.contains({sheet.brushes[object].id, face}))
                add_face(sheet, editor, object, face);
        }
    }
    sheet.first_control_point = sheet.handles.size();
    for (std::size_t object = 0; object < sheet.patches.size(); ++object)
        add_patch(sheet, editor, object);
    return sheet;
}

Status move_handles(Edit& edit, const Sheet& sheet, const HandleSet& moving, const Motion& motion) {
    if (motion == Motion{})
        return {};
    Sheet after{sheet.brushes, sheet.patches};
    for (const Piece& piece : sheet.pieces) {
        if (!piece.is_patch() && moving[piece.first]) {
            Face& face = after.brushes[piece.object].faces[piece.face];
            face.new_map = moved(face.map, motion);
        }
        for (std::size_t point = 0; piece.is_patch() && point < piece.count; ++point) {
            if (moving[piece.first + point])
                after.patches[piece.object].points[point].uv =
                    (motion.linear * sheet.handles[piece.first + point] + motion.offset) / piece.image_size;
        }
    }
    return write(edit, after);
}

Status restore(Edit& edit, Sheet sheet, const Sheet& earlier) {
    for (const Piece& piece : sheet.pieces) {
        if (piece.is_patch())
            sheet.patches[piece.object].points = earlier.patches[piece.object].points;
        else
            sheet.brushes[piece.object].faces[piece.face].surface =
                earlier.brushes[piece.object].faces[piece.face].surface;
    }
    return write(edit, sheet);
}

} // namespace bw::textool
