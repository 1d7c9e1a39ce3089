// A plugin with a command, an overlay and a check.
#include <bw/kit/plugin.hpp>

#include <numbers>

namespace {

using namespace bw;
using namespace bw::plugin;

constexpr const char* ring_icon = R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">
    <path d="M2 3h16M2 17h16M5 3v14M10 3v14M15 3v14" stroke="currentColor" stroke-width="1.5"/></svg>)";

struct RingArgs {
    int count = 8;
    double width = 16;
};

/// It takes an Edit, so its dialog shows a live preview.
Status make_ring(Edit& edit, const RingArgs& args) {
    BW_TRY(brushes, edit.brushes(edit.selected(brush_kind)));
    std::vector<Id> made;
    for (const Brush& brush : brushes) {
        const Vec3 half(args.width / 2, args.width / 2, brush.bounds.size().z / 2);
        const Vec3 radius = brush.bounds.size() / 2.0 - half;
        if (radius.x <= 0 || radius.y <= 0)
            return Error{"The pillars are wider than the brush."};

        std::vector<Brush> ring;
        for (int index = 0; index < args.count; ++index) {
            const double angle = 2 * std::numbers::pi * index / args.count;
            const Vec3 center =
                brush.bounds.center() + round(radius * Vec3(std::cos(angle), std::sin(angle), 0));
            ring.push_back(make_box({center - half, center + half}, {brush.faces[0].surface.texture}));
        }
        BW_TRY(ids, edit.add(ring, brush.placement));
        BW_CHECK(edit.remove(brush.id));
        made.insert(made.end(), ids.begin(), ids.end());
    }
    return edit.select(made);
}

Status draw_heights(const Editor& editor, Overlay& overlay) {
    constexpr std::size_t most = 64; // More would only hide each other.
    constexpr Color color{255, 210, 60, 255};
    const std::vector<Id> ids = editor.selected(brush_kind);
    BW_TRY(objects, editor.describe(Ids(ids).first(std::min(ids.size(), most))));
    for (const Object& object : objects) {
        const Vec3 up(0, 0, object.bounds.size().z / 2), center = object.bounds.center();
        overlay.line(center - up, center + up, color, 2);
        overlay.text(center + up, number_text(object.bounds.size().z), color);
    }
    return {};
}

Result<std::vector<Problem>> find_spindly(const Editor& editor) {
    BW_TRY(objects, editor.describe(editor.find({.kinds = brush_kind})));
    std::vector<Problem> problems;
    for (const Object& object : objects) {
        const Vec3 size = object.bounds.size();
        if (object.valid && size.z > 32 * std::max(size.x, size.y))
            problems.push_back({object.id, "The pillar is more than 32 times as high as it is wide."});
    }
    return problems;
}

struct Pillars {
    static constexpr const char* title = "Pillars";
    static constexpr const char* description = "Turns brushes into rings of pillars.";

    bool show_heights = false;

    Status activate(Editor editor) {
        editor.add_command({.id = "pillars.ring",
                            .title = "Ring of Pillars...",
                            .help = "Turn each selected brush into a ring of pillars.",
                            .icon = ring_icon,
                            .needs = BW_NEEDS_BRUSHES},
                           make_ring, option(&RingArgs::count, "count", "Pillars in a ring").within(2, 64),
                           option(&RingArgs::width, "width", "Of each pillar").within(1, 1024));

        editor.add_command({.id = "pillars.heights",
                            .title = "Show Heights",
                            .help = "Switch whether selected brushes show their height.",
                            .checked = [this] { return show_heights; }},
                           [this](Session&) {
                               show_heights = !show_heights;
                               return Status{};
                           });
        editor.add_overlay([this, editor](Overlay& overlay) {
            return show_heights ? draw_heights(editor, overlay) : Status{};
        });

        editor.add_check("pillars.spindly", "Spindly pillars", BW_WARNING,
                         [editor] { return find_spindly(editor); });
        return {};
    }
};

} // namespace

BW_MODULE("pillars", bw::provide_plugin<Pillars>("pillars"));
