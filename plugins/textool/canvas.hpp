// TexTool's panel.
#pragma once
#include "sheet.hpp"

namespace bw::textool {

class Canvas {
public:
    Result<bool> input(plugin::Session& session, const plugin::Input& input);
    Status draw(const plugin::Editor& editor, plugin::Picture& picture);
    /// For another map, whose ids mean other objects.
    void forget() { applied_.reset(); }

private:
    enum class Gesture { slide, turn, stretch, box, pan };

    struct Drag {
        Gesture gesture;
        std::uint32_t button;
        Vec2 pressed, pixel; // Where the pointer went down, and where it is.
        bool begun = false;  // It has gone too far to be a click.
        Sheet sheet{};       // As it was at the press.
        HandleSet moving{};
        std::optional<std::size_t> handle{}; // Under the press.
        Vec2 grabbed{0};                     // The texel that snaps.

        bool uses_anchor() const { return gesture == Gesture::turn || gesture == Gesture::stretch; }
    };

    /// A line of the right button's menu, which its key also runs.
    struct Item {
        const char* title;
        std::string_view key;
        void (*run)(Canvas&); // Null for Revert, whose key arrives as BW_INPUT_CANCEL.
    };
    static std::span<const Item> items();

    static constexpr double item_width = 200, item_height = 22; // In pixels.

    Vec2 to_pixel(const Vec2& texel) const { return (texel - center_) * zoom_ + size_ / 2.0; }
    Vec2 to_texel(const Vec2& pixel) const { return (pixel - size_ / 2.0) / zoom_ + center_; }
    bool has_picks() const { return std::find(picked_.begin(), picked_.end(), true) != picked_.end(); }
    /// The one whose texture is shown: the first with a picked handle, or else the first.
    const Piece& leading_piece() const;
    Vec2 anchor_in(const Sheet& sheet) const;
    const Item* item_at(const Vec2& pixel) const;

    Status follow_map(const plugin::Editor& editor, const Vec2& size);
    void frame_all();
    void zoom_by(double factor, const Vec2& pixel);

    Status press(plugin::Session& session, const plugin::Input& input);
    Drag grab(const plugin::Input& input);
    Status move(plugin::Session& session, const plugin::Input& input);
    Status release(plugin::Session& session, const plugin::Input& input);
    Result<bool> cancel(plugin::Session& session);
    Status revert(plugin::Session& session);
    void pick(const Drag& drag);
    Motion motion_of(const Drag& drag, bool snaps) const;

    void draw_grid(plugin::Picture& picture) const;
    void draw_piece(plugin::Picture& picture, const Piece& piece, plugin::Color color) const;
    void draw_status(plugin::Picture& picture) const;
    void draw_menu(plugin::Picture& picture) const;

    Sheet sheet_;
    std::optional<std::uint64_t> revision_; // That `sheet_` was read at.
    std::optional<Sheet> applied_;          // Before the first drag since Enter.
    HandleSet picked_;                      // With none picked, a drag takes everything.
    std::optional<std::size_t> anchor_;     // A handle. Without one, the middle of the sheet serves.
    std::optional<Drag> drag_;
    std::optional<Vec2> menu_; // Its top left pixel.
    Vec2 pointer_{0};

    Vec2 size_{0}, center_{0}; // In pixels, and in texels.
    double zoom_ = 1;          // Pixels to a texel.
    double grid_ = 8;          // In texels.
    bool snaps_ = true;
};

} // namespace bw::textool
