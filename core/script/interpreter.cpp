#include "script/interpreter.hpp"

#include "geometry/projection.hpp"
#include "script/handles.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>
#include <lualib.h>

namespace bw::lua {
namespace {

constexpr std::size_t max_bytes = std::size_t{2} << 30;
constexpr int instructions_between_polls = 1000;
constexpr std::chrono::milliseconds poll_interval{100};
constexpr double default_time_limit = 10; // Seconds.

void hook(lua_State* lua, lua_Debug*) {
    Interpreter::of(lua).poll(lua);
}

/// Calls the function that it closes over.
int forward(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

/// Lua turns hooks off while it handles a hook's error, so a script's own handler could never be stopped.
int guarded_xpcall(lua_State* lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(
        lua, [](lua_State* inner) { return Interpreter::of(inner).stopping() ? 1 : forward(inner); }, 1);
    lua_replace(lua, 2);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    const auto finish = [](lua_State* inner, int, lua_KContext) { return lua_gettop(inner); };
    lua_callk(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0, finish);
    return lua_gettop(lua);
}

int print_values(lua_State* lua) {
    std::string line;
    for (int index = 1, count = lua_gettop(lua); index <= count; ++index) {
        luaL_tolstring(lua, index, nullptr);
        line.append(index > 1 ? "\t" : "").append(check_text(lua, -1));
        lua_pop(lua, 1);
    }
    Interpreter::of(lua).print(line);
    return 0;
}

/// Without what would end the editor, change how it reads numbers, or undo the checks on handles.
void open_standard_libraries(lua_State* lua) {
    luaL_openlibs(lua);
    lua_register(lua, "print", print_values);
    lua_getglobal(lua, "xpcall");
    lua_pushcclosure(lua, guarded_xpcall, 1);
    lua_setglobal(lua, "xpcall");
    const auto drop = [lua](const char* library, std::initializer_list<const char*> names) {
        lua_getglobal(lua, library);
        for (const char* name : names) {
            lua_pushnil(lua);
            lua_setfield(lua, -2, name);
        }
        lua_pop(lua, 1);
    };
    drop("os", {"exit", "setlocale"});
    drop("debug", {"debug", "getlocal", "getmetatable", "getregistry", "getupvalue", "sethook", "setlocal",
                   "setmetatable", "setupvalue", "upvalueid", "upvaluejoin"});
}

/// Lua's message starts with a file's name, which may be cut short, and ":LINE: ".
Error syntax_error(std::string_view message, const Path& file) {
    for (std::size_t end = message.find(": "); end != std::string_view::npos;
         end = message.find(": ", end + 1)) {
        const std::size_t start = message.substr(0, end).rfind(':') + 1;
        if (const auto line = parse_number<std::uint32_t>(message.substr(start, end - start)))
            return {std::string(message.substr(end + 2)), to_utf8(file), *line};
    }
    return {std::string(message), to_utf8(file)};
}

} // namespace

NewSurfaces::NewSurfaces(const Workspace& workspace)
    : workspace_(workspace), recipe_(workspace.new_surface_recipe()) {}

SurfaceRef NewSurfaces::make(std::string_view texture, const PlanePoints& points) {
    const auto& [plain, projection] = recipe_;
    if (texture.empty())
        texture = plain.texture.text();
    if (!upright_ || upright_->texture.text() != texture) {
        Surface surface = plain;
        surface.texture = Name(texture);
        upright_ = pool_.intern(surface);
        if (projection == Projection::matrix)
            image_size_ = workspace_.image_size(surface.texture);
    }
    const std::optional<Plane> plane = projection == plain.projection ? std::nullopt : plane_through(points);
    if (!plane)
        return upright_;
    return pool_.intern(
        with_projection(*upright_, projection, *plane, image_size_, plane->normal * plane->distance));
}

Interpreter::Interpreter(Extensions& extensions, Printer print, const ActiveModule* plugin)
    : extensions_(extensions), print_(std::move(print)), plugin_(plugin),
      time_limit_(parse_number<double>(plugin ? plugin->settings.get("time-limit") : "")
                      .value_or(default_time_limit)),
      maps_opened_(workspace().maps_opened()), lua_(lua_newstate(allocate, this)) {
    if (!lua_)
        throw std::bad_alloc();
    if (!print_)
        print_ = [this](std::string_view text) { workspace().log().note({std::string(text)}); };
    *static_cast<Interpreter**>(lua_getextraspace(lua_)) = this;
    open_standard_libraries(lua_);
    lua_newtable(lua_);
    for (const auto open : {open_vectors, open_handles, open_document, open_game, open_plugin, open_commands})
        open(lua_);
    lua_setglobal(lua_, "bw");
}

Interpreter::~Interpreter() {
    plugin_ = nullptr; // A finalizer must not add anything.
    lua_close(lua_);
}

void* Interpreter::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
    std::size_t& bytes = static_cast<Interpreter*>(self)->bytes_;
    const std::size_t others = bytes - (block ? old_size : 0);
    if (size == 0) {
        std::free(block);
        bytes = others;
        return nullptr;
    }
    void* resized = size <= max_bytes - others ? std::realloc(block, size) : nullptr;
    if (resized)
        bytes = others + size;
    return resized;
}

/// The place is the one that the message blames, or else the innermost line of Lua.
int Interpreter::locate_error(lua_State* lua) {
    constexpr int deepest_blame = 16;
    std::string_view message = luaL_tolstring(lua, 1, nullptr);
    Error where;
    lua_Debug frame;
    for (int level = 1; level < deepest_blame && lua_getstack(lua, level, &frame); ++level) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.currentline <= 0)
            continue;
        const std::string prefix = fmt::format("{}:{}: ", +frame.short_src, frame.currentline);
        const bool blamed = message.starts_with(prefix);
        if (blamed || where.line == 0)
            where = {{},
                     frame.source[0] == '@' ? frame.source + 1 : +frame.short_src,
                     static_cast<std::uint32_t>(frame.currentline)};
        if (blamed) {
            message.remove_prefix(prefix.size());
            break;
        }
    }
    luaL_traceback(lua, lua, std::string(message).c_str(), 1);
    std::string_view traced = check_text(lua, -1);
    if (constexpr std::string_view own_frame = "\n\t[C]: in ?"; traced.ends_with(own_frame))
        traced.remove_suffix(own_frame.size());
    push(lua, where.line > 0 ? traced : message);
    of(lua).where_ = std::move(where);
    return 1;
}

Status Interpreter::call(const std::function<void(lua_State*)>& body) {
    if (timed_out_)
        return Error{"It was stopped for taking too long. Save its file to start it again."};
    if (!lua_checkstack(lua_, 3))
        return Error{"Its calls are nested too deeply."};
    const Clock::time_point outer_start = std::exchange(started_, Clock::now());
    if (depth_++ == 0) {
        stop_reason_ = nullptr;
        progress = 0;
        next_poll_ = started_ + poll_interval;
        lua_sethook(lua_, hook, LUA_MASKCOUNT, instructions_between_polls);
    }
    catch_up();
    const ObjectId first_new = document().id_limit();
    const int top = lua_gettop(lua_);
    lua_pushcfunction(lua_, locate_error);
    lua_pushcfunction(lua_, [](lua_State* lua) {
        const auto* job = static_cast<const std::function<void(lua_State*)>*>(lua_touserdata(lua, 1));
        lua_pop(lua, 1);
        (*job)(lua);
        return 0;
    });
    lua_pushlightuserdata(lua_, const_cast<void*>(static_cast<const void*>(&body)));
    where_ = {};
    Status status;
    if (lua_pcall(lua_, 1, 0, top + 1) != LUA_OK) {
        where_.message = lua_type(lua_, -1) == LUA_TSTRING ? lua_tostring(lua_, -1) : "It failed.";
        status = std::exchange(where_, {});
    } else if (stop_reason_) {
        status = Error{stop_reason_};
    }
    if (!status && document().id_limit() > first_new)
        begin_epoch(first_new);
    lua_settop(lua_, top);
    started_ = outer_start;
    --depth_;
    return status;
}

Status Interpreter::run_file(const Path& file, const std::vector<std::string>& arguments) {
    BW_TRY(bytes, read_file(file));
    if (is_utf16(bytes))
        return Error{"It is in UTF-16. Save it as UTF-8.", to_utf8(file)};
    std::string_view code = without_bom(bytes);
    if (code.starts_with('#'))
        code.remove_prefix(std::min(code.find('\n'), code.size()));
    Status compiled;
    const Status ran = call([&](lua_State* lua) {
        if (luaL_loadbufferx(lua, code.data(), code.size(), ("@" + to_utf8(file)).c_str(), "t") != LUA_OK) {
            compiled = syntax_error(check_text(lua, -1), file);
            return;
        }
        lua_getglobal(lua, "package");
        set_field(lua, "path", to_utf8(std::filesystem::absolute(file).parent_path() / "?.lua"));
        set_field(lua, "cpath", ""); // A C module would bring the other build of Lua.
        push_list(lua, arguments);
        push(lua, to_utf8(file));
        lua_rawseti(lua, -2, 0);
        lua_setglobal(lua, "arg");
        lua_pop(lua, 1);
        luaL_checkstack(lua, static_cast<int>(arguments.size()), "too many arguments");
        for (const std::string& argument : arguments)
            push(lua, argument);
        lua_call(lua, static_cast<int>(arguments.size()), 0);
    });
    return in_file(compiled ? ran : compiled, to_utf8(file));
}

void Interpreter::poll(lua_State* lua) {
    if (const Clock::time_point now = Clock::now(); !stop_reason_ && now >= next_poll_) {
        next_poll_ = now + poll_interval;
        timed_out_ = plugin_ && !extensions_.transaction() && now - started_ > time_limit_;
        if (timed_out_)
            stop_reason_ = "It took too long.";
        else if (!extensions_.progress(progress))
            stop_reason_ = "It was cancelled.";
    }
    if (!stop_reason_)
        return;
    // Every instruction now fails, so a pcall only hands the error to the code round it.
    lua_sethook(lua, hook, LUA_MASKCOUNT, 1);
    lua_sethook(lua_, hook, LUA_MASKCOUNT, 1);
    raise(lua, stop_reason_);
}

const Selection& Interpreter::selection() const {
    return extensions_.transaction() ? extensions_.transaction()->selection() : workspace().shown().selection;
}

const Scene& Interpreter::scene() const {
    return (extensions_.transaction() ? extensions_.transaction()->settled() : workspace()).scene();
}

Transaction& Interpreter::transaction(lua_State* lua) const {
    if (!extensions_.transaction())
        raise(lua, "The map can be changed only by a script, a command, or the input of a tool or canvas.");
    return *extensions_.transaction();
}

NewSurfaces& Interpreter::new_surfaces() {
    return new_surfaces_ ? *new_surfaces_ : new_surfaces_.emplace(workspace());
}

void Interpreter::catch_up() {
    new_surfaces_.reset();
    if (std::exchange(maps_opened_, workspace().maps_opened()) != workspace().maps_opened())
        begin_epoch(0);
}

void Interpreter::begin_epoch(ObjectId first_id) {
    const std::uint32_t epoch = (epochs_.back().epoch + 1) % Handle::epoch_count;
    std::erase_if(epochs_, [&](const Epoch& span) { return span.first_id >= first_id; });
    epochs_.push_back({first_id, epoch});
}

} // namespace bw::lua
