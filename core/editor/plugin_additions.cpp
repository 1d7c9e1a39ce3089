// A native plugin's commands, tools, canvases, overlays, checks and listeners, as extensions.
#include "commands/parameter_records.hpp"
#include "editor/plugin_host.hpp"

#include <bw/parameter.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

static_assert(static_cast<int>(Needs::entities) == BW_NEEDS_ENTITIES &&
              static_cast<int>(ViewKind::side) == BW_VIEW_SIDE &&
              static_cast<int>(Shape2D::Kind::tiles) == BW_SHAPE_TILES &&
              static_cast<int>(PointerEvent::Type::leave) == BW_INPUT_LEAVE &&
              static_cast<int>(Button::right) == BW_BUTTON_RIGHT &&
              static_cast<int>(EditorEvent::build_failed) == BW_EVENT_BUILD_FAILED &&
              static_cast<int>(Severity::error) == BW_ERROR);

/// The plugin's data, released with the last function that uses it.
using Data = std::shared_ptr<void>;

Data adopt(const bw_closure& closure) {
    return {closure.data, [release = closure.release](void* data) {
                if (release)
                    release(data);
            }};
}

template <class Record>
Result<Data> adopt_from(const Record* record) {
    BW_CHECK(require(record));
    if (record->struct_size < sizeof(Record))
        return Error{"A record's struct_size is too small."};
    return adopt(record->closure);
}

Result<CommandInfo> info_from(const PluginHost& host, const bw_action& action) {
    const auto text = [](const char* given) { return std::string(text_or_empty(given)); };
    if (action.needs > BW_NEEDS_ENTITIES)
        return Error{fmt::format("'{}' needs something unknown.", text(action.id))};
    return CommandInfo{.id = text(action.id),
                       .title = text(action.title),
                       .help = text(action.help),
                       .menu = action.menu ? action.menu : host.own_menu(),
                       .section = action.section,
                       .icon = text(action.icon),
                       .keys = text(action.keys),
                       .needs = static_cast<Needs>(action.needs)};
}

using ShapeReceiver = std::function<void(const bw_shape&, std::span<const Vec3> points)>;

Status draw_shapes(bw_draw draw, const Data& data, const bw_view& view, const ShapeReceiver& receive) {
    struct Drawing {
        const ShapeReceiver& receive;
        std::vector<Vec3> points;
        Status status;

        void add(const bw_shape& shape) {
            points.clear();
            for (std::size_t index = 0; shape.points && index < shape.count; ++index)
                points.emplace_back(shape.points[3 * index], shape.points[3 * index + 1],
                                    shape.points[3 * index + 2]);
            const auto finite = [](const Vec3& point) { return std::isfinite(point.x + point.y + point.z); };
            if (shape.kind > BW_SHAPE_TILES || points.size() != shape.count || !std::isfinite(shape.size) ||
                (shape.kind >= BW_SHAPE_IMAGE && points.size() != 2) ||
                !std::all_of(points.begin(), points.end(), finite))
                status = Error{"It drew a shape of no known kind, or with impossible points."};
            else if (!points.empty())
                receive(shape, points);
        }
    } drawing{receive};
    const bw_shape_sink sink{&drawing, [](void* context, const bw_shape* shapes, std::size_t count) {
                                 for (const bw_shape& shape : std::span(shapes, shapes ? count : 0))
                                     static_cast<Drawing*>(context)->add(shape);
                             }};
    BW_CHECK(checked([&](bw_error* error) { return draw(data.get(), &view, &sink, error); }));
    return drawing.status;
}

Color color_of(const bw_shape& shape) {
    return {shape.color[0], shape.color[1], shape.color[2], shape.color[3]};
}

void add_shape(Overlay& overlay, const bw_shape& shape, std::span<const Vec3> points) {
    const Color color = color_of(shape);
    const auto size = static_cast<float>(shape.size);
    const auto style = static_cast<std::uint8_t>(shape.style);
    if (shape.kind == BW_SHAPE_LINE) {
        for (std::size_t index = 1; index < points.size(); ++index)
            overlay.lines.push_back({points[index - 1], points[index], color, size, style});
    } else if (shape.kind == BW_SHAPE_OUTLINE) {
        overlay.add_outline(points, color, size, style);
    } else if (shape.kind == BW_SHAPE_FILL) {
        overlay.add_fill(points, color, style);
    } else if (shape.kind == BW_SHAPE_HANDLES) {
        for (const Vec3& point : points)
            overlay.handles.push_back({point, color, size});
    } else if (shape.kind == BW_SHAPE_TEXT) {
        overlay.labels.push_back({points[0], std::string(text_of(shape.text)), color});
    }
}

OverlayPainter painter_from(bw_draw draw, const Data& data) {
    if (!draw)
        return {};
    return [=](const View& view, Overlay& overlay) {
        return draw_shapes(draw, data, to_c(view), [&](const bw_shape& shape, std::span<const Vec3> points) {
            add_shape(overlay, shape, points);
        });
    };
}

bw_view canvas_view(const Vec2& size) {
    return {.kind = BW_VIEW_CANVAS, .size = {size.x, size.y}};
}

/// Without its view and ray. It points into `event`.
bw_input input_record(const InputEvent& event) {
    bw_input input{.type = BW_INPUT_CANCEL};
    Modifiers modifiers;
    if (const auto* pointer = std::get_if<PointerEvent>(&event)) {
        input = {.type = static_cast<std::uint32_t>(pointer->type),
                 .button = static_cast<std::uint32_t>(pointer->button),
                 .pixel = {pointer->pixel.x, pointer->pixel.y},
                 .scroll = {pointer->scroll.x, pointer->scroll.y}};
        modifiers = pointer->modifiers;
    } else if (const auto* key = std::get_if<KeyEvent>(&event)) {
        input.type = key->pressed ? BW_INPUT_KEY_DOWN : BW_INPUT_KEY_UP;
        input.key = to_c(key->key);
        modifiers = key->modifiers;
    }
    input.shift = modifiers.shift;
    input.ctrl = modifiers.ctrl;
    input.alt = modifiers.alt;
    return input;
}

/// `locate` fills in where the event happened.
InputHandler handler_from(const bw_interactive& record, const Data& data,
                          const std::function<void(const InputEvent&, bw_input&)>& locate) {
    if (!record.input)
        return {};
    return [=, handle = record.input](Transaction&, const InputEvent& event) -> Result<bool> {
        bw_input input = input_record(event);
        locate(event, input);
        bool taken = false;
        BW_CHECK(checked([&](bw_error* error) { return handle(data.get(), &input, &taken, error); }));
        return taken;
    };
}

Status add_command(PluginHost& host, const bw_editor_command* record) {
    BW_TRY(data, adopt_from(record));
    BW_TRY(info, info_from(host, record->action));
    ExtensionCommand command{.info = std::move(info), .only_edits = record->only_edits};
    BW_CHECK(require(record->parameters, record->parameter_count));
    for (const bw_parameter& declared : std::span(record->parameters, record->parameter_count)) {
        BW_TRY(parameter, from_c(declared));
        command.parameters.push_back(std::move(parameter));
    }
    if (const auto enabled = record->enabled)
        command.info.enabled = [=](const Workspace&) { return enabled(data.get()); };
    if (const auto is_checked = record->checked)
        command.info.checked = [=](const Workspace&) { return is_checked(data.get()); };
    if (const auto run = record->run)
        command.run = [=](Transaction&, const Arguments& arguments) {
            const std::vector<bw_argument> records = to_c(arguments);
            return checked(
                [&](bw_error* error) { return run(data.get(), records.data(), records.size(), error); });
        };
    return host.extensions().add_command(host.name(), std::move(command));
}

Status add_tool(PluginHost& host, const bw_interactive* record) {
    BW_TRY(data, adopt_from(record));
    BW_TRY(info, info_from(host, record->action));
    const auto locate = [&workspace = host.workspace()](const InputEvent& event, bw_input& input) {
        const auto* pointer = std::get_if<PointerEvent>(&event);
        const View& view = pointer ? workspace.views.at(pointer->view) : workspace.active_view();
        const Ray ray = view.ray(pointer ? pointer->pixel : view.size / 2.0);
        input.view = to_c(view);
        store(input.ray.origin, ray.origin);
        store(input.ray.direction, ray.direction);
    };
    return host.extensions().add_tool(host.name(), {std::move(info), std::string(text_or_empty(record->hint)),
                                                    handler_from(*record, data, locate),
                                                    painter_from(record->draw, data)});
}

Status add_canvas(PluginHost& host, const bw_interactive* record) {
    BW_TRY(data, adopt_from(record));
    BW_TRY(info, info_from(host, record->action));
    const auto locate = [&host, id = info.id](const InputEvent&, bw_input& input) {
        input.view = canvas_view(host.extensions().canvas_size(id));
    };
    ExtensionCanvas canvas{std::move(info), std::string(text_or_empty(record->hint)),
                           handler_from(*record, data, locate)};
    if (const bw_draw draw = record->draw)
        canvas.draw = [=](const Vec2& size, Picture& picture) {
            const auto add = [&](const bw_shape& shape, std::span<const Vec3> points) {
                picture.push_back({static_cast<Shape2D::Kind>(shape.kind),
                                   std::vector<Vec2>(points.begin(), points.end()), color_of(shape),
                                   shape.size, std::string(text_of(shape.text))});
            };
            return draw_shapes(draw, data, canvas_view(size), add);
        };
    return host.extensions().add_canvas(host.name(), std::move(canvas));
}

Status add_overlay(PluginHost& host, bw_closure closure, bw_draw draw) {
    const Data data = adopt(closure);
    if (!draw)
        return Error{"An overlay has no function to draw it."};
    host.extensions().add_overlay(host.name(), painter_from(draw, data));
    return {};
}

Status add_check(PluginHost& host, const bw_check* record) {
    BW_TRY(data, adopt_from(record));
    ExtensionCheck check{std::string(text_or_empty(record->id)), std::string(text_or_empty(record->title)),
                         static_cast<Severity>(std::min<std::uint32_t>(record->severity, BW_ERROR))};
    if (const auto run = record->run)
        check.run = [=](std::vector<Finding>& findings) {
            const bw_problem_sink sink{&findings, [](void* context, std::uint32_t object, bw_str message) {
                                           static_cast<std::vector<Finding>*>(context)->push_back(
                                               {object, std::string(text_of(message))});
                                       }};
            return checked([&](bw_error* error) { return run(data.get(), &sink, error); });
        };
    return host.extensions().add_check(host.name(), std::move(check));
}

Status add_listener(PluginHost& host, bw_closure closure, bw_listen listen) {
    const Data data = adopt(closure);
    if (!listen)
        return Error{"A listener has no function to call."};
    host.extensions().add_listener(host.name(), [=](EditorEvent event, const std::string& path) {
        return checked([&](bw_error* error) {
            return listen(data.get(), static_cast<std::uint32_t>(event), to_c(path), error);
        });
    });
    return {};
}

} // namespace

void serve_additions(bw_editor& table) {
    table.add_command = Served<add_command>::call;
    table.add_tool = Served<add_tool>::call;
    table.add_canvas = Served<add_canvas>::call;
    table.add_overlay = Served<add_overlay>::call;
    table.add_check = Served<add_check>::call;
    table.add_listener = Served<add_listener>::call;
}

} // namespace bw
