// What the mouse and the keys do on the canvas.
#include "canvas.hpp"

#include <cmath>

namespace bw::textool {
namespace {

using namespace plugin;

constexpr double reach_pixels = 7; // Of a click, and of a handle that another snaps to.
constexpr double drag_pixels = 3;
constexpr double turn_degrees = 15;
constexpr double zoom_step = 1.25, least_zoom = 1.0 / 4096, most_zoom = 64;
constexpr double least_stretch = 1.0 / 256; // Keeps a texture from collapsing to a line.

Bounds extent_of(const Sheet& sheet) {
    Bounds extent;
    for (const Vec2& handle : sheet.handles)
        extent.add(Vec3(handle, 0));
    return extent;
}

glm::dmat2 turning(const Vec2& from, const Vec2& to, bool snaps) {
    const double step = glm::radians(turn_degrees);
    double angle = std::atan2(from.x * to.y - from.y * to.x, dot(from, to));
    if (snaps)
        angle = std::round(angle / step) * step;
    return {std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle)};
}

/// An axis along which `from` is shorter than `least` stays as it is.
glm::dmat2 stretching(const Vec2& from, const Vec2& to, double least) {
    glm::dmat2 linear(1);
    for (const int axis : {0, 1}) {
        if (std::abs(from[axis]) >= least && std::abs(to[axis] / from[axis]) >= least_stretch)
            linear[axis][axis] = to[axis] / from[axis];
    }
    return linear;
}

} // namespace

std::span<const Canvas::Item> Canvas::items() {
    static constexpr Item all[] = {
        {"Apply", "Enter", [](Canvas& canvas) { canvas.applied_.reset(); }},
        {"Revert", "Esc", nullptr},
        {"Zoom in", "Delete", [](Canvas& canvas) { canvas.zoom_by(zoom_step, canvas.size_ / 2.0); }},
        {"Zoom out", "Insert", [](Canvas& canvas) { canvas.zoom_by(1 / zoom_step, canvas.size_ / 2.0); }},
        {"Show all", "Home", [](Canvas& canvas) { canvas.frame_all(); }},
        {"Snap on or off", "S", [](Canvas& canvas) { canvas.snaps_ = !canvas.snaps_; }},
        {"Finer grid", "[", [](Canvas& canvas) { canvas.grid_ = std::max(canvas.grid_ / 2, 1.0); }},
        {"Coarser grid", "]", [](Canvas& canvas) { canvas.grid_ = std::min(canvas.grid_ * 2, 256.0); }}};
    return all;
}

const Canvas::Item* Canvas::item_at(const Vec2& pixel) const {
    if (!menu_)
        return nullptr;
    const Vec2 cell = floor((pixel - *menu_) / Vec2(item_width, item_height));
    const bool inside = cell.x == 0 && cell.y >= 0 && cell.y < static_cast<double>(items().size());
    return inside ? &items()[static_cast<std::size_t>(cell.y)] : nullptr;
}

Vec2 Canvas::anchor_in(const Sheet& sheet) const {
    return anchor_ ? sheet.handles[*anchor_] : Vec2(extent_of(sheet).center());
}

Status Canvas::follow_map(const Editor& editor, const Vec2& size) {
    bool reframe = std::exchange(size_, size) != size;
    if (const std::uint64_t now = editor.state().revision; revision_ != now) {
        BW_TRY(sheet, read_sheet(editor));
        if (sheet.pieces != sheet_.pieces) {
            picked_.assign(sheet.handles.size(), false);
            anchor_.reset();
            drag_.reset();
            reframe = true;
        }
        if (sheet.pieces != sheet_.pieces || sheet.places != sheet_.places)
            applied_.reset();
        sheet_ = std::move(sheet);
        revision_ = now;
    }
    if (reframe)
        frame_all();
    return {};
}

void Canvas::frame_all() {
    const Bounds extent = extent_of(sheet_);
    if (extent.empty())
        return;
    const Vec2 fits = 0.7 * size_ / max(Vec2(extent.size()), Vec2(1));
    center_ = Vec2(extent.center());
    zoom_ = std::clamp(std::min(fits.x, fits.y), least_zoom, most_zoom);
}

void Canvas::zoom_by(double factor, const Vec2& pixel) {
    const Vec2 held = to_texel(pixel);
    zoom_ = std::clamp(zoom_ * factor, least_zoom, most_zoom);
    center_ += held - to_texel(pixel);
}

Result<bool> Canvas::input(Session& session, const Input& input) {
    BW_CHECK(follow_map(session, input.view.size));
    if (input.type == BW_INPUT_CANCEL)
        return cancel(session);
    if (sheet_.pieces.empty())
        return false;
    switch (input.type) {
    case BW_INPUT_PRESS:
    case BW_INPUT_DOUBLE_PRESS:
        BW_CHECK(press(session, input));
        return true;
    case BW_INPUT_MOVE:
        BW_CHECK(move(session, input));
        return true;
    case BW_INPUT_RELEASE:
        BW_CHECK(release(session, input));
        return true;
    case BW_INPUT_SCROLL:
    case BW_INPUT_PINCH:
        if (!drag_)
            zoom_by(input.type == BW_INPUT_PINCH ? input.scroll.y : std::pow(zoom_step, input.scroll.y),
                    input.pixel);
        return true;
    default:
        break;
    }
    if (drag_) // A shortcut would change the map under it.
        return true;
    for (const Item& item : items()) {
        if (input.types(item.key) && item.run && !input.ctrl && !input.alt && !input.shift) {
            menu_.reset();
            item.run(*this);
            return true;
        }
    }
    return false;
}

Result<bool> Canvas::cancel(Session& session) {
    if (drag_ || menu_) {
        drag_.reset();
        menu_.reset();
        return true;
    }
    const bool reverts = applied_.has_value();
    BW_CHECK(revert(session));
    return reverts;
}

Status Canvas::revert(Session& session) {
    const std::optional<Sheet> earlier = std::exchange(applied_, std::nullopt);
    return earlier ? restore(session, sheet_, *earlier) : Status{};
}

Status Canvas::press(Session& session, const Input& input) {
    if (drag_)
        return {};
    const Item* item = item_at(input.pixel);
    const bool closes_menu = std::exchange(menu_, std::nullopt).has_value();
    if (item && !item->run)
        return revert(session);
    if (item)
        item->run(*this);
    else if (!closes_menu && input.button == BW_BUTTON_LEFT)
        drag_ = grab(input);
    else if (!closes_menu)
        drag_ = Drag{Gesture::pan, input.button, input.pixel, input.pixel};
    return {};
}

Canvas::Drag Canvas::grab(const Input& input) {
    const Vec2 texel = to_texel(input.pixel);
    Drag drag{Gesture::box, input.button, input.pixel, input.pixel};
    drag.handle = sheet_.handle_near(texel, reach_pixels / zoom_);
    const Piece* piece = sheet_.piece_at(texel);
    if (input.ctrl) {
        drag.gesture = input.shift ? Gesture::stretch : Gesture::turn;
    } else if (!input.shift && (drag.handle || piece)) {
        drag.gesture = Gesture::slide;
    } else {
        if (!input.shift)
            picked_.assign(picked_.size(), false);
        return drag;
    }

    drag.sheet = sheet_;
    drag.moving = has_picks() ? picked_ : HandleSet(picked_.size(), true);
    drag.grabbed = drag.handle ? sheet_.handles[*drag.handle] : texel;
    if (drag.gesture != Gesture::slide)
        return drag;
    if (!drag.handle) { // The nearest corner that moves is the one that snaps.
        HandleSet still = drag.moving;
        still.flip();
        drag.grabbed = sheet_.handles[sheet_.handle_near(texel, HUGE_VAL, still).value_or(0)];
    } else if (!picked_[*drag.handle] && *drag.handle >= sheet_.first_control_point) {
        // Control points that lie on each other go together, which keeps seams closed.
        for (std::size_t index = 0; index < drag.moving.size(); ++index)
            drag.moving[index] = index >= sheet_.first_control_point &&
                                 distance(sheet_.handles[index], drag.grabbed) < weld_epsilon;
    }
    return drag;
}

Motion Canvas::motion_of(const Drag& drag, bool snaps) const {
    const Vec2 anchor = anchor_in(drag.sheet);
    Vec2 target = drag.grabbed + (drag.pixel - drag.pressed) / zoom_;
    if (drag.gesture == Gesture::turn)
        return Motion::about(anchor, turning(drag.grabbed - anchor, target - anchor, snaps));
    if (snaps) {
        const std::optional<std::size_t> other =
            drag.sheet.handle_near(target, reach_pixels / zoom_, drag.moving);
        target = other ? drag.sheet.handles[*other] : round(target / grid_) * grid_;
    }
    if (drag.gesture == Gesture::stretch)
        return Motion::about(anchor,
                             stretching(drag.grabbed - anchor, target - anchor, reach_pixels / zoom_));
    return {.offset = target - drag.grabbed};
}

Status Canvas::move(Session& session, const Input& input) {
    pointer_ = input.pixel;
    if (!drag_)
        return {};
    drag_->begun = drag_->begun || distance(drag_->pressed, input.pixel) > drag_pixels;
    if (!drag_->begun)
        return {};
    const Vec2 step = input.pixel - std::exchange(drag_->pixel, input.pixel);
    if (drag_->gesture == Gesture::pan)
        center_ -= step / zoom_;
    if (drag_->gesture >= Gesture::box)
        return {};
    if (input.type == BW_INPUT_MOVE)
        session.preview();
    return move_handles(session, drag_->sheet, drag_->moving, motion_of(*drag_, snaps_ != input.alt));
}

Status Canvas::release(Session& session, const Input& input) {
    if (!drag_ || drag_->button != input.button)
        return {};
    Status moved = move(session, input);
    Drag drag = *std::exchange(drag_, std::nullopt);
    if (drag.gesture == Gesture::box) {
        if (drag.begun || input.shift)
            pick(drag);
    } else if (drag.gesture == Gesture::pan) {
        const Vec2 menu_size(item_width, item_height * static_cast<double>(items().size()));
        if (!drag.begun && drag.button == BW_BUTTON_RIGHT)
            menu_ = max(min(input.pixel, size_ - menu_size), Vec2(0));
    } else {
        if (drag.gesture == Gesture::slide && drag.handle)
            anchor_ = drag.handle;
        if (drag.begun && !applied_)
            applied_ = std::move(drag.sheet);
    }
    return moved;
}

/// A box adds the handles inside it. A click switches a handle, or a whole piece.
void Canvas::pick(const Drag& drag) {
    HandleSet touched(picked_.size());
    const Piece* piece = sheet_.piece_at(to_texel(drag.pressed));
    if (drag.begun) {
        Bounds box;
        box.add(Vec3(to_texel(drag.pressed), 0));
        box.add(Vec3(to_texel(drag.pixel), 0));
        for (std::size_t index = 0; index < touched.size(); ++index)
            touched[index] = box.contains(Vec3(sheet_.handles[index], 0));
    } else if (drag.handle) {
        touched[*drag.handle] = true;
    } else if (piece) {
        std::fill_n(touched.begin() + static_cast<std::ptrdiff_t>(piece->first), piece->count, true);
    }
    touched = sheet_.with_whole_faces(std::move(touched));
    bool adds = drag.begun;
    for (std::size_t index = 0; index < touched.size(); ++index)
        adds = adds || (touched[index] && !picked_[index]);
    for (std::size_t index = 0; index < touched.size(); ++index) {
        if (touched[index])
            picked_[index] = adds;
    }
}

} // namespace bw::textool
