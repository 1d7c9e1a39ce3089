// Draws a compiled map's portals over the views.
#include "portal_file.hpp"

#include <bw/kit/path.hpp>
#include <bw/kit/plugin.hpp>
#include <bw/settings.hpp>

#include <fmt/core.h>

namespace bw::prtview {
namespace {

using namespace plugin;

constexpr bw_setting look(bw_parameter parameter) {
    return {"prtview", parameter, BW_SETTING_GLOBAL};
}

constexpr bw_setting color_look(const char* name, const char* label, const char* fallback) {
    return look(typed_parameter(BW_TYPE_VECTOR, name, label, "Red, green and blue, to 255", fallback));
}

/// The plugin's settings, and the parameters of prtview.style, in the order of Look.
constexpr bw_setting looks[] = {
    color_look("color_2d", "2D colour", "70,150,255"),
    look(number_parameter("width_2d", "2D line width", "In pixels", "1.5", 0.5, 10)),
    color_look("color_3d", "3D colour", "255,230,60"),
    look(number_parameter("width_3d", "3D line width", "In pixels", "2", 0.5, 10)),
    look(flag_parameter("outlines", "Outlines", "Draw each portal's edges in the camera", true)),
    look(flag_parameter("polygons", "Polygons", "Fill each portal with a colour of its own", true)),
    look(integer_parameter("transparency", "Transparency", "Of the polygons, in percent", "75", 0, 100)),
    look(flag_parameter("depth_cue", "Depth cue", "Fade far portals to the cue's colour", false)),
    color_look("cue_color", "Cue colour", "60,60,70"),
    look(flag_parameter("clip", "Clip", "Draw only what reaches into a cube round the camera", true)),
    look(integer_parameter("reach", "Reach", "From the camera to the cube's sides, and of the cue", "1024",
                           64, 8192)),
    look(flag_parameter("depth_test", "Depth test", "Let walls cover the portals behind them", true)),
    look(flag_parameter("ghosts", "Ghosts", "Show covered portals faintly", true)),
    look(flag_parameter("smooth_2d", "2D anti-aliasing", "Smooth the lines", true)),
    look(flag_parameter("smooth_3d", "3D anti-aliasing", "Smooth the outlines", true))};

enum class Look {
    color_2d,
    width_2d,
    color_3d,
    width_3d,
    outlines,
    polygons,
    transparency,
    depth_cue,
    cue_color,
    clip,
    reach,
    depth_test,
    ghosts,
    smooth_2d,
    smooth_3d
};

struct Style {
    std::array<Vec3, std::size(looks)> values{};

    const Vec3& color(Look which) const { return values[static_cast<std::size_t>(which)]; }
    double number(Look which) const { return color(which).x; }
    bool flag(Look which) const { return number(which) != 0; }
};

/// Its default is the setting's value.
Field<Style> style_field(Host host, std::size_t index) {
    const bw_parameter& parameter = looks[index].parameter;
    return {parameter, std::string(host.setting(parameter.name, parameter.fallback)),
            [index](Style& style, const bw_value& value) { style.values[index] = to_vec3(value.numbers); }};
}

Color color_of(const Vec3& rgb, double opacity = 1) {
    return Color(round(clamp(Vec4(rgb, 255 * opacity), 0.0, 255.0)));
}

/// Hues a golden angle apart, so that neighbours in the file differ.
Vec3 own_color(std::size_t index) {
    return 150.0 + 105.0 * cos(Vec3(0, 2.094, 4.189) + 2.4 * static_cast<double>(index));
}

struct LoadArgs {
    std::string path;
};

class PrtView {
public:
    static constexpr const char* title = "Portal Viewer";
    static constexpr const char* description = "Shows the portals that a compiler cut the map into.";

    Status activate(Editor editor) {
        const auto loaded = [this] { return !path_.empty(); };
        editor.add_command({.id = "prtview.load",
                            .title = "Load This Map's Portals",
                            .help = "Show the portal file that the last build left beside the map."},
                           [this](Session& session) -> Status {
                               const std::string map(view(session.state().path));
                               if (map.empty())
                                   return Error{"Save and build the map first."};
                               return show(session, std::string(without_extension(map)) + ".prt");
                           });
        editor.add_command(
            {.id = "prtview.open", .title = "Open Portal File...", .help = "Show any portal file."},
            [this](Session& session, const LoadArgs& args) { return show(session, args.path); },
            required(&LoadArgs::path, "path", "A portal file").as(BW_TYPE_FILE_TO_READ));
        editor.add_command({.id = "prtview.unload",
                            .title = "Unload Portals",
                            .help = "Forget the portals.",
                            .enabled = loaded},
                           [this](Session&) { return unload(); });

        add_switch(editor, "prtview.show_2d", "Show in 2D", "Switch the portals in the 2D views.", in_2d_);
        add_switch(editor, "prtview.show_3d", "Show in 3D", "Switch the portals in the camera.", in_3d_);
        add_switch(editor, "prtview.hints_only", "Only Hint Portals",
                   "Switch whether only the portals that hint brushes made are shown.", hints_only_);
        add_style(editor, std::make_index_sequence<std::size(looks)>());

        editor.add_overlay([this](Overlay& overlay) {
            if (portals_.empty())
                return Status{};
            if (overlay.view.flat() && in_2d_)
                draw_flat(overlay);
            else if (!overlay.view.flat() && in_3d_)
                draw_deep(overlay);
            return Status{};
        });
        editor.add_listener([this, host = editor.host()](std::uint32_t event, std::string_view) {
            if (event == BW_EVENT_OPENED)
                return unload();
            if (event != BW_EVENT_BUILD_SUCCEEDED || path_.empty())
                return Status{};
            portals_.clear(); // They would mislead, if the build left no new ones.
            return load(host, std::string(path_));
        });
        return {};
    }

private:
    static void add_switch(Editor editor, const char* id, const char* name, const char* help, bool& on) {
        editor.add_command(
            {.id = id, .title = name, .help = help, .section = 1, .checked = [&on] { return on; }},
            [&on](Session&) {
                on = !on;
                return Status{};
            });
    }

    template <std::size_t... Index>
    void add_style(Editor editor, std::index_sequence<Index...>) {
        editor.add_command(
            {.id = "prtview.style",
             .title = "Portal Style...",
             .help = "Change how portals are drawn, until the editor closes.",
             .section = 2},
            [this](Session&, const Style& style) {
                style_ = style;
                return Status{};
            },
            style_field(editor.host(), Index)...);
    }

    Status show(Session& session, const std::string& path) {
        if (!style_)
            BW_CHECK(session.run("prtview.style")); // The editor parses the defaults.
        return load(session.host(), path);
    }

    Status load(Host host, const std::string& path) {
        BW_TRY(text, host.read_file(path));
        BW_TRY(portals, in_file(parse_portals(text), path));
        portals_ = std::move(portals);
        path_ = path;
        const auto hints = std::count_if(portals_.begin(), portals_.end(), std::mem_fn(&Portal::hint));
        host.note({fmt::format("Portals: {}. From hints: {}.", portals_.size(), hints), path});
        return {};
    }

    Status unload() {
        portals_ = std::vector<Portal>();
        path_.clear();
        return {};
    }

    void draw_flat(Overlay& overlay) const {
        overlay.style = style_->flag(Look::smooth_2d) ? 0 : BW_STYLE_JAGGED;
        const View& seen = overlay.view;
        const Vec3 across = abs(seen.right), up = abs(cross(seen.right, seen.forward));
        const Vec3 half = (across * seen.size.x + up * seen.size.y) / (2 * seen.zoom) +
                          abs(seen.forward) * 4.0 * world_limit;
        const Bounds in_view{seen.position - half, seen.position + half};
        for (const Portal& portal : portals_) {
            const Vec2 pixels =
                Vec2(dot(portal.bounds.size(), across), dot(portal.bounds.size(), up)) * seen.zoom;
            if ((hints_only_ && !portal.hint) || pixels.x + pixels.y < 1 ||
                !in_view.intersects(portal.bounds))
                continue;
            const Color color = color_of(style_->color(Look::color_2d));
            const double width = style_->number(Look::width_2d);
            if (std::min(pixels.x, pixels.y) < 0.5) // Most are seen edge-on.
                overlay.line(portal.bounds.min, portal.bounds.max, color, width);
            else
                overlay.outline(portal.corners, color, width);
        }
    }

    void draw_deep(Overlay& overlay) const {
        const Style& style = *style_;
        overlay.style = (style.flag(Look::smooth_3d) ? 0 : BW_STYLE_JAGGED) |
                        (!style.flag(Look::depth_test) ? BW_STYLE_THROUGH_WALLS
                         : style.flag(Look::ghosts)    ? 0
                                                       : BW_STYLE_HIDDEN_BY_WALLS);
        const Vec3 eye = overlay.view.position;
        const double reach = style.number(Look::reach);
        const Bounds cube = Bounds{eye, eye}.expanded(reach);
        std::vector<std::pair<double, std::size_t>> by_distance;
        for (std::size_t index = 0; index < portals_.size(); ++index) {
            const Portal& portal = portals_[index];
            if ((portal.hint || !hints_only_) && (!style.flag(Look::clip) || cube.intersects(portal.bounds)))
                by_distance.emplace_back(distance(eye, portal.bounds.center()), index);
        }
        std::sort(by_distance.rbegin(), by_distance.rend()); // Near ones are blended over far ones.
        for (const auto& [away, index] : by_distance) {
            const double fade = style.flag(Look::depth_cue) ? std::min(away / reach, 1.0) : 0;
            const auto cued = [&](const Vec3& rgb) { return mix(rgb, style.color(Look::cue_color), fade); };
            const std::vector<Vec3>& corners = portals_[index].corners;
            if (style.flag(Look::polygons))
                overlay.fill(corners,
                             color_of(cued(own_color(index)), 1 - style.number(Look::transparency) / 100));
            if (style.flag(Look::outlines))
                overlay.outline(corners, color_of(cued(style.color(Look::color_3d))),
                                style.number(Look::width_3d));
        }
    }

    std::string path_; // Empty while none is loaded.
    std::vector<Portal> portals_;
    std::optional<Style> style_; // Set before the first portals are.
    bool in_2d_ = true, in_3d_ = true, hints_only_ = false;
};

} // namespace
} // namespace bw::prtview

BW_MODULE_WITH_SETTINGS("prtview", bw::prtview::looks, bw::provide_plugin<bw::prtview::PrtView>("prtview"));
