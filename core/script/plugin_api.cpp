// bw.plugin and bw.draw: what a plugin adds to the editor.
#include "script/handles.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw::lua {
namespace {

/// A Lua function that lives as long as its interpreter.
class Callback {
public:
    Callback(lua_State* lua, int index) : interpreter_(&Interpreter::of(lua)) {
        if (!lua_isfunction(lua, index))
            raise_expected(lua, index, "a function");
        lua_pushvalue(lua, index);
        reference_ = luaL_ref(lua, LUA_REGISTRYINDEX);
    }

    /// `push_arguments` returns how many it pushed. `take_result` finds the first result at stack index 1.
    Status operator()(const std::function<int(lua_State*)>& push_arguments = {},
                      const std::function<void(lua_State*)>& take_result = {}) const {
        return interpreter_->call([&](lua_State* lua) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, reference_);
            lua_call(lua, push_arguments ? push_arguments(lua) : 0, 1);
            if (take_result)
                take_result(lua);
        });
    }

    Result<bool> ask(const std::function<int(lua_State*)>& push_arguments = {}) const {
        bool answer = false;
        BW_CHECK((*this)(push_arguments, [&](lua_State* lua) { answer = lua_toboolean(lua, 1); }));
        return answer;
    }

    template <class Argument>
    Result<std::vector<Drawn>> paint(const Argument& argument) const {
        std::vector<Drawn> drawing;
        std::vector<Drawn>* outer = std::exchange(interpreter_->drawing, &drawing);
        const Status status = (*this)([&](lua_State* lua) { return push(lua, argument); });
        interpreter_->drawing = outer;
        if (!status)
            return status.error();
        return drawing;
    }

private:
    Interpreter* interpreter_;
    int reference_;
};

const ActiveModule& plugin(lua_State* lua) {
    const ActiveModule* module = Interpreter::of(lua).plugin();
    if (!module)
        raise(lua, "bw.plugin is only for plugins: put the file in plugins/, and enable it in the profile.");
    return *module;
}

std::string owner(lua_State* lua) {
    return lower(plugin(lua).row.version);
}

Extensions& extensions(lua_State* lua) {
    return Interpreter::of(lua).extensions();
}

std::string full_id(lua_State* lua, const Fields& fields) {
    return fmt::format("{}.{}", owner(lua), check_text(lua, fields.require("id")));
}

CommandInfo check_info(lua_State* lua, const Fields& fields) {
    CommandInfo info{.id = full_id(lua, fields),
                     .title = fields.text("title"),
                     .help = fields.text("help"),
                     .menu = fields.text("menu", "Plugins/" + plugin(lua).row.version),
                     .icon = fields.text("icon"),
                     .keys = fields.text("keys")};
    if (const int section = fields.find("section"))
        info.section = static_cast<int>(check_number(lua, section));
    if (const int needs = fields.find("needs"))
        info.needs = static_cast<Needs>(
            check_choice(lua, needs, {"nothing", "selection", "objects", "brushes", "patches", "entities"}));
    return info;
}

Parameter check_parameter(lua_State* lua, int index) {
    const Fields fields(lua, index, {"name", "type", "help", "required", "default", "choices", "min", "max"});
    Parameter parameter{.name = std::string(check_text(lua, fields.require("name"))),
                        .help = fields.text("help"),
                        .type = static_cast<ParameterType>(check_choice(
                            lua, fields.require("type"),
                            {"flag", "integer", "number", "pair", "vector", "points", "ids", "text", "choice",
                             "texture", "classname", "file_to_read", "file_to_write"})),
                        .required = fields.flag("required")};
    if (parameter.type == ParameterType::choice) {
        for_each_item(lua, fields.require("choices"),
                      [&](int item) { parameter.choices.emplace_back(check_text(lua, item)); });
        if (parameter.choices.empty())
            raise(lua, fmt::format("'{}' has no choices.", parameter.name));
    }
    if (const int least = fields.find("min"))
        parameter.least = check_number(lua, least);
    if (const int most = fields.find("max"))
        parameter.most = check_number(lua, most);
    if (parameter.least > parameter.most)
        raise(lua, fmt::format("The min of '{}' is above its max.", parameter.name));
    if (const int fallback = fields.find("default"); fallback != 0 && !parameter.required)
        parameter.fallback =
            value_or_raise(lua, checked_value(parameter, check_value(lua, fallback, parameter)));
    return parameter;
}

/// Menus ask many times a second, so a failure is reported only once.
std::function<bool(const Workspace&)> check_question(lua_State* lua, int index) {
    if (index == 0)
        return {};
    return
        [question = Callback(lua, index), reported = std::make_shared<bool>()](const Workspace& workspace) {
            const Result<bool> answer = question.ask();
            if (!answer && !std::exchange(*reported, true))
                workspace.log().error(answer.error());
            return answer && *answer;
        };
}

int add_command(lua_State* lua) {
    const Fields fields(lua, 1,
                        {"id", "title", "help", "menu", "section", "icon", "keys", "needs", "parameters",
                         "preview", "enabled", "checked", "run"});
    ExtensionCommand command{.info = check_info(lua, fields), .only_edits = fields.flag("preview")};
    command.info.enabled = check_question(lua, fields.find("enabled"));
    command.info.checked = check_question(lua, fields.find("checked"));
    if (const int list = fields.find("parameters"))
        for_each_item(lua, list, [&](int item) { command.parameters.push_back(check_parameter(lua, item)); });
    command.run = [run = Callback(lua, fields.require("run"))](Transaction&, const Arguments& arguments) {
        return run([&](lua_State* inner) {
            lua_newtable(inner);
            for (const auto& [name, value] : arguments) {
                push_value(inner, value);
                lua_setfield(inner, -2, name.c_str());
            }
            return 1;
        });
    };
    value_or_raise(lua, extensions(lua).add_command(owner(lua), std::move(command)));
    return 0;
}

void add_to_overlay(Overlay& overlay, const Drawn& drawn) {
    const auto& [shape, points] = drawn;
    const auto size = static_cast<float>(shape.size);
    if (shape.kind == Shape2D::Kind::outline)
        overlay.add_outline(points, shape.color, size);
    else if (shape.kind == Shape2D::Kind::fill)
        overlay.add_fill(points, shape.color);
    for (std::size_t index = 0; index < points.size(); ++index) {
        if (shape.kind == Shape2D::Kind::line && index > 0)
            overlay.lines.push_back({points[index - 1], points[index], shape.color, size});
        else if (shape.kind == Shape2D::Kind::handles)
            overlay.handles.push_back({points[index], shape.color, size});
        else if (shape.kind == Shape2D::Kind::text)
            overlay.labels.push_back({points[index], shape.text, shape.color});
    }
}

OverlayPainter check_painter(lua_State* lua, int index) {
    return [painter = Callback(lua, index)](const View& view, Overlay& overlay) -> Status {
        BW_TRY(drawing, painter.paint(view));
        for (const Drawn& drawn : drawing)
            add_to_overlay(overlay, drawn);
        return {};
    };
}

void push_event(lua_State* lua, const InputEvent& event) {
    constexpr std::array types{"move", "press", "double_press", "release", "scroll", "pinch", "leave"};
    constexpr std::array buttons{"none", "left", "middle", "right"};
    lua_newtable(lua);
    Modifiers modifiers;
    if (const auto* pointer = std::get_if<PointerEvent>(&event)) {
        set_field(lua, "type", types.at(static_cast<std::size_t>(pointer->type)));
        set_field(lua, "button", buttons.at(static_cast<std::size_t>(pointer->button)));
        set_field(lua, "pixel", pointer->pixel);
        set_field(lua, "scroll", pointer->scroll);
        modifiers = pointer->modifiers;
    } else if (const auto* key = std::get_if<KeyEvent>(&event)) {
        set_field(lua, "type", key->pressed ? "key_down" : "key_up");
        set_field(lua, "key", key->key);
        modifiers = key->modifiers;
    } else {
        set_field(lua, "type", "cancel");
    }
    set_field(lua, "shift", modifiers.shift);
    set_field(lua, "ctrl", modifiers.ctrl);
    set_field(lua, "alt", modifiers.alt);
}

/// `locate` adds to the event's table where it happened.
InputHandler check_handler(lua_State* lua, int index,
                           const std::function<void(lua_State*, const InputEvent&)>& locate) {
    if (index == 0)
        return {};
    return [handler = Callback(lua, index), locate](Transaction&, const InputEvent& event) {
        return handler.ask([&](lua_State* inner) {
            push_event(inner, event);
            locate(inner, event);
            return 1;
        });
    };
}

Fields interactive_fields(lua_State* lua) {
    return {
        lua, 1, {"id", "title", "help", "menu", "section", "icon", "keys", "needs", "hint", "input", "draw"}};
}

void locate_in_view(lua_State* lua, const InputEvent& event) {
    const Workspace& workspace = Interpreter::of(lua).workspace();
    const auto* pointer = std::get_if<PointerEvent>(&event);
    const View& view = pointer ? workspace.views.at(pointer->view) : workspace.active_view();
    const Vec2 pixel = pointer ? pointer->pixel : view.size / 2.0;
    const Ray ray = view.ray(pixel);
    set_field(lua, "origin", ray.origin);
    set_field(lua, "direction", ray.direction);
    if (view.flat())
        set_field(lua, "point", view.flat_point(pixel));
    push(lua, view);
    lua_setfield(lua, -2, "view");
}

int add_tool(lua_State* lua) {
    const Fields fields = interactive_fields(lua);
    ExtensionTool tool{check_info(lua, fields), fields.text("hint"),
                       check_handler(lua, fields.find("input"), locate_in_view)};
    if (const int painter = fields.find("draw"))
        tool.draw = check_painter(lua, painter);
    value_or_raise(lua, extensions(lua).add_tool(owner(lua), std::move(tool)));
    return 0;
}

int add_canvas(lua_State* lua) {
    const Fields fields = interactive_fields(lua);
    ExtensionCanvas canvas{check_info(lua, fields), fields.text("hint")};
    canvas.input =
        check_handler(lua, fields.find("input"), [id = canvas.info.id](lua_State* inner, const InputEvent&) {
            set_field(inner, "size", extensions(inner).canvas_size(id));
        });
    if (const int index = fields.find("draw"))
        canvas.draw = [painter = Callback(lua, index)](const Vec2& size, Picture& picture) -> Status {
            BW_TRY(drawing, painter.paint(size));
            for (Drawn& drawn : drawing) {
                drawn.shape.points = std::vector<Vec2>(drawn.points.begin(), drawn.points.end());
                picture.push_back(std::move(drawn.shape));
            }
            return {};
        };
    value_or_raise(lua, extensions(lua).add_canvas(owner(lua), std::move(canvas)));
    return 0;
}

int add_overlay(lua_State* lua) {
    extensions(lua).add_overlay(owner(lua), check_painter(lua, 1));
    return 0;
}

void take_findings(lua_State* lua, std::vector<Finding>& findings) {
    if (lua_isnil(lua, 1))
        return;
    for_each_item(lua, 1, [&](int item) {
        const Fields fields(lua, item, {"object", "message"});
        const int object = fields.find("object");
        findings.push_back({object != 0 ? check_target(lua, object).handle.id : no_object,
                            std::string(check_text(lua, fields.require("message")))});
    });
}

int add_check(lua_State* lua) {
    const Fields fields(lua, 1, {"id", "title", "severity", "run"});
    ExtensionCheck check{full_id(lua, fields), fields.text("title")};
    if (const int severity = fields.find("severity"))
        check.severity = static_cast<Severity>(check_choice(lua, severity, {"note", "warning", "error"}));
    check.run = [run = Callback(lua, fields.require("run"))](std::vector<Finding>& findings) {
        return run({}, [&](lua_State* inner) { take_findings(inner, findings); });
    };
    value_or_raise(lua, extensions(lua).add_check(owner(lua), std::move(check)));
    return 0;
}

int add_listener(lua_State* lua) {
    const auto wanted = static_cast<EditorEvent>(check_choice(
        lua, 1,
        {"opened", "saved", "changed", "selection", "build_started", "build_succeeded", "build_failed"}));
    extensions(lua).add_listener(
        owner(lua), [wanted, listener = Callback(lua, 2)](EditorEvent event, const std::string& path) {
            return event == wanted ? listener([&](lua_State* inner) { return push(inner, path); }) : Status{};
        });
    return 0;
}

int setting(lua_State* lua) {
    lua_settop(lua, 2);
    const std::string* value = plugin(lua).settings.find(check_text(lua, 1));
    return value ? push(lua, *value) : 1;
}

int preview_only(lua_State* lua) {
    extensions(lua).preview_only();
    return 0;
}

Color check_color(lua_State* lua, int index) {
    Color color{255};
    int channel = 0;
    if (!lua_isnoneornil(lua, index))
        for_each_item(lua, index, [&](int item) {
            if (channel == 4)
                raise(lua, "A colour is red, green, blue and perhaps alpha, each to 255.");
            color[channel++] = static_cast<std::uint8_t>(std::clamp(check_number(lua, item), 0.0, 255.0));
        });
    return color;
}

int draw(lua_State* lua, Shape2D shape, std::vector<Vec3> points) {
    std::vector<Drawn>* drawing = Interpreter::of(lua).drawing;
    if (!drawing)
        raise(lua, "bw.draw works only in the function that draws an overlay, a tool or a canvas.");
    if (!points.empty())
        drawing->push_back({std::move(shape), std::move(points)});
    return 0;
}

template <Shape2D::Kind Drawing>
int draw_points(lua_State* lua) {
    const double usual_size = Drawing == Shape2D::Kind::handles ? 4 : 1;
    return draw(lua,
                {.kind = Drawing,
                 .color = check_color(lua, 2),
                 .size = lua_isnoneornil(lua, 3) ? usual_size : check_number(lua, 3)},
                check_vectors(lua, 1, 2));
}

int draw_text(lua_State* lua) {
    return draw(
        lua,
        {.kind = Shape2D::Kind::text, .color = check_color(lua, 3), .text = std::string(check_text(lua, 2))},
        {check_vector(lua, 1, 2)});
}

template <Shape2D::Kind Drawing>
int draw_image(lua_State* lua) {
    return draw(lua, {.kind = Drawing, .color = check_color(lua, 4), .text = std::string(check_text(lua, 3))},
                {check_vector(lua, 1, 2), check_vector(lua, 2, 2)});
}

} // namespace

void open_plugin(lua_State* lua) {
    set_library(lua, "plugin",
                {{"command", add_command},
                 {"tool", add_tool},
                 {"canvas", add_canvas},
                 {"overlay", add_overlay},
                 {"check", add_check},
                 {"on", add_listener},
                 {"setting", setting},
                 {"preview_only", preview_only}});
    set_library(lua, "draw",
                {{"line", draw_points<Shape2D::Kind::line>},
                 {"outline", draw_points<Shape2D::Kind::outline>},
                 {"fill", draw_points<Shape2D::Kind::fill>},
                 {"handles", draw_points<Shape2D::Kind::handles>},
                 {"text", draw_text},
                 {"image", draw_image<Shape2D::Kind::image>},
                 {"tiles", draw_image<Shape2D::Kind::tiles>}});
}

} // namespace bw::lua
