// What the canvas shows.
#include "canvas.hpp"

#include <fmt/core.h>

#include <cmath>

namespace bw::textool {
namespace {

using namespace plugin;

const Color ink{235, 235, 235, 255}, faint_ink{160, 165, 175, 255}, shadow{0, 0, 0, 200};
const Color own_color{90, 220, 255, 255}, picked_color{255, 200, 50, 255}, anchor_color{255, 80, 80, 255};
const Color panel_color{32, 34, 38, 235}, hover_color{60, 100, 170, 255};

constexpr double least_grid_pixels = 8;
constexpr std::size_t most_handles_shown = 4096; // More would only hide each other.

std::array<Vec2, 4> rectangle(const Vec2& from, const Vec2& to) {
    return {from, Vec2(to.x, from.y), to, Vec2(from.x, to.y)};
}

} // namespace

const Piece& Canvas::leading_piece() const {
    const auto first =
        static_cast<std::size_t>(std::find(picked_.begin(), picked_.end(), true) - picked_.begin());
    const auto found = std::find_if(sheet_.pieces.begin(), sheet_.pieces.end(),
                                    [&](const Piece& piece) { return first < piece.first + piece.count; });
    return found == sheet_.pieces.end() ? sheet_.pieces.front() : *found;
}

Status Canvas::draw(const Editor& editor, Picture& picture) {
    BW_CHECK(follow_map(editor, picture.view.size));
    if (sheet_.pieces.empty()) {
        picture.text({12, 20},
                     sheet_.too_many ? fmt::format("Select at most {} brushes and patches.", max_objects)
                                     : "Select faces, brushes or patches.",
                     faint_ink);
        return {};
    }
    const Piece& leading = leading_piece();
    picture.tiles(leading.texture, to_pixel(Vec2(0)), to_pixel(leading.image_size), 190);
    draw_grid(picture);
    for (const Piece& piece : sheet_.pieces)
        draw_piece(picture, piece, piece.texture == leading.texture ? own_color : faint_ink);
    for (std::size_t index = 0; sheet_.handles.size() <= most_handles_shown && index < picked_.size();
         ++index) {
        picture.handle(to_pixel(sheet_.handles[index]), shadow, 4.5);
        picture.handle(to_pixel(sheet_.handles[index]), picked_[index] ? picked_color : ink, 3);
    }
    const Vec2 anchor = to_pixel(anchor_in(drag_ && drag_->uses_anchor() ? drag_->sheet : sheet_));
    for (const Vec2& arm : {Vec2(9, 0), Vec2(0, 9)})
        picture.line(anchor - arm, anchor + arm, anchor_color, 2);
    if (drag_ && drag_->begun && drag_->gesture == Gesture::box)
        picture.outline(rectangle(drag_->pressed, drag_->pixel), picked_color);
    draw_status(picture);
    draw_menu(picture);
    return {};
}

void Canvas::draw_grid(Picture& picture) const {
    const std::pair<Vec2, Color> grids[] = {{Vec2(snaps_ ? grid_ : 0), {255, 255, 255, 28}},
                                            {leading_piece().image_size, {255, 255, 255, 110}}};
    for (const auto& [texels, color] : grids) {
        for (const int axis : {0, 1}) {
            const double spacing = texels[axis] * zoom_;
            if (spacing < least_grid_pixels)
                continue;
            Vec2 from(0), to = size_;
            for (double at = glm::mod(to_pixel(Vec2(0))[axis], spacing); at >= 0 && at < size_[axis];
                 at += spacing) {
                from[axis] = to[axis] = std::floor(at) + 0.5;
                picture.line(from, to, color);
            }
        }
    }
}

void Canvas::draw_piece(Picture& picture, const Piece& piece, Color color) const {
    const auto pixels_of = [&](std::span<const Vec2> texels) {
        std::vector<Vec2> pixels;
        for (const Vec2& texel : texels)
            pixels.push_back(to_pixel(texel));
        return pixels;
    };
    const std::vector<Vec2> own = pixels_of(sheet_.handles_of(piece));
    for (std::size_t first = 0; piece.is_patch() && first < piece.count; first += piece.rows)
        picture.line(std::span(own).subspan(first, piece.rows), color);
    for (std::size_t row = 0; row < piece.rows; ++row) {
        std::vector<Vec2> across;
        for (std::size_t index = row; index < piece.count; index += piece.rows)
            across.push_back(own[index]);
        picture.line(across, color);
    }
    const std::vector<Vec2> border = pixels_of(sheet_.outline(piece));
    picture.outline(border, shadow, 3.5);
    picture.outline(border, !piece.is_patch() && picked_[piece.first] ? picked_color : color, 1.5);
}

void Canvas::draw_status(Picture& picture) const {
    const double top = size_.y - 2 * item_height;
    picture.fill(rectangle({0, top}, size_), panel_color);
    picture.text({8, top + item_height * 0.55},
                 fmt::format("{}, {}", leading_piece().texture,
                             snaps_ ? fmt::format("grid {}", grid_) : "no snapping"),
                 ink);
    picture.text({8, top + item_height * 1.45},
                 applied_ ? "Enter applies the changes, Esc reverts them."
                          : "Ctrl turns, Ctrl+Shift stretches, Shift picks.",
                 applied_ ? picked_color : faint_ink);
}

void Canvas::draw_menu(Picture& picture) const {
    if (!menu_)
        return;
    Vec2 corner = *menu_;
    for (const Item& item : items()) {
        picture.fill(rectangle(corner, corner + Vec2(item_width, item_height)),
                     &item == item_at(pointer_) ? hover_color : panel_color);
        picture.text(corner + Vec2(10, item_height / 2), item.title, ink);
        picture.text(corner + Vec2(item_width - 58, item_height / 2), item.key, faint_ink);
        corner.y += item_height;
    }
}

} // namespace bw::textool
