// bw.game, bw.editor and bw.log: what lies round the map.
#include "script/interpreter.hpp"

#include <fmt/core.h>

namespace bw::lua {
namespace {

Workspace& workspace(lua_State* lua) {
    return Interpreter::of(lua).workspace();
}

const Game& game(lua_State* lua) {
    return workspace(lua).game();
}

int read(lua_State* lua) {
    const Result<std::string> bytes = game(lua).files().read(check_text(lua, 1));
    if (bytes)
        return push(lua, *bytes);
    lua_pushnil(lua);
    return 1 + push(lua, describe(bytes.error()));
}

int write(lua_State* lua) {
    if (workspace(lua).previewing)
        raise(lua, "A preview cannot write files.");
    value_or_raise(lua, replace_file(to_path(check_text(lua, 1)), check_text(lua, 2)));
    return 0;
}

int image(lua_State* lua) {
    const Image found = value_or_raise(lua, read_image(game(lua).source(), check_text(lua, 1)));
    return push_all(lua, found.size.width, found.size.height,
                    std::string_view(reinterpret_cast<const char*>(found.rgba.data()), found.rgba.size()));
}

int textures(lua_State* lua) {
    std::vector<std::string> names;
    for (Material& each : game(lua).materials().list()) {
        if (!each.face_name.empty())
            names.push_back(std::move(each.face_name));
    }
    return push_list(lua, names);
}

int material(lua_State* lua) {
    const Material found = game(lua).materials().for_face(check_text(lua, 1));
    lua_newtable(lua);
    set_field(lua, "name", found.name);
    set_field(lua, "image", found.image);
    set_field(lua, "missing", found.missing());
    set_field(lua, "nodraw", found.nodraw);
    set_field(lua, "nonsolid", found.nonsolid);
    set_field(lua, "sky", found.sky);
    set_field(lua, "liquid", found.liquid);
    set_field(lua, "translucent", found.blend != Blend::opaque || found.opacity < 1 || found.alpha_test);
    push_list(lua, found.surface_parameters);
    lua_setfield(lua, -2, "surface_parameters");
    return 1;
}

int rule(lua_State* lua) {
    lua_settop(lua, 2);
    const std::string* value = game(lua).profile().rules.find(check_text(lua, 1));
    return value ? push(lua, *value) : 1;
}

template <Severity Level>
int log(lua_State* lua) {
    const ActiveModule* plugin = Interpreter::of(lua).plugin();
    const std::string text(check_text(lua, 1));
    workspace(lua).log().report({Level, {plugin ? fmt::format("{}: {}", plugin->row.version, text) : text}});
    return 0;
}

int progress(lua_State* lua) {
    Interpreter::of(lua).progress = check_number(lua, 1);
    Interpreter::of(lua).poll(lua);
    return 0;
}

} // namespace

int push(lua_State* lua, const View& view) {
    constexpr std::array kinds{"camera", "top", "front", "side"};
    lua_newtable(lua);
    set_field(lua, "kind", kinds.at(static_cast<std::size_t>(view.kind)));
    set_field(lua, "position", view.position);
    set_field(lua, "forward", view.forward());
    set_field(lua, "right", view.right());
    set_field(lua, "size", view.size);
    set_field(lua, "zoom", view.zoom);
    return 1;
}

void open_game(lua_State* state) {
    set_library(
        state, "game",
        {{"read", read},
         {"write", write},
         {"exists", [](lua_State* lua) { return push(lua, game(lua).files().exists(check_text(lua, 1))); }},
         {"list",
          [](lua_State* lua) { return push_list(lua, game(lua).files().list(optional_text(lua, 1))); }},
         {"image", image},
         {"textures", textures},
         {"material", material},
         {"texture_size",
          [](lua_State* lua) { return push(lua, workspace(lua).image_size(Name(check_text(lua, 1)))); }},
         {"rule", rule},
         {"name", [](lua_State* lua) { return push(lua, game(lua).profile().name); }}});
    set_library(
        state, "editor",
        {{"grid", [](lua_State* lua) { return push(lua, workspace(lua).options.grid); }},
         {"texture",
          [](lua_State* lua) { return push(lua, workspace(lua).new_surface_recipe().first.texture.text()); }},
         {"camera", [](lua_State* lua) { return push(lua, workspace(lua).camera()); }},
         {"active_view", [](lua_State* lua) { return push(lua, workspace(lua).active_view()); }},
         {"previewing", [](lua_State* lua) { return push(lua, workspace(lua).previewing); }}});
    set_library(
        state, "log",
        {{"note", log<Severity::note>}, {"warn", log<Severity::warning>}, {"error", log<Severity::error>}});
    set_functions(state, {{"progress", progress}});
}

} // namespace bw::lua
