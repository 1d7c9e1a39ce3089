// Works an editor as a mapper does, with mouse and keys, but without a window.
#pragma once
#include "editor/editor.hpp"
#include "support/test_editor.hpp"

namespace bw::test {

/// Indices into Workspace::views.
enum ViewIndex : std::size_t { camera_view, top_view, front_view, side_view };

inline constexpr Modifiers shift{.shift = true}, ctrl{.ctrl = true}, alt{.alt = true};
inline constexpr Modifiers ctrl_shift{.shift = true, .ctrl = true};

/// Places are given in the world, and aimed at through the view. The flat views start round the origin, one
/// pixel to a unit.
class TestMapper : public Inspectable<Editor> {
public:
    explicit TestMapper(std::string_view profile = "sandbox");

    void click(ViewIndex view, const Vec3& at, Modifiers modifiers = {}, Button button = Button::left);
    void double_click(ViewIndex view, const Vec3& at);
    void drag(ViewIndex view, const Vec3& from, const Vec3& to, Modifiers modifiers = {},
              Button button = Button::left);
    /// A drag that is still going on, until `release`.
    void hold(ViewIndex view, const Vec3& from, const Vec3& to, Modifiers modifiers = {},
              Button button = Button::left);
    /// Takes a held drag further.
    void move_to(const Vec3& to, Modifiers modifiers = {});
    void release();

    /// "Ctrl+K". As in the window: the tools first, then the shortcuts. Fails the test if nothing takes it.
    void press(std::string_view shortcut);

    void look(const Vec3& eye, const Vec3& target);

private:
    void send(PointerEvent::Type type);

    PointerEvent last_;
};

} // namespace bw::test
