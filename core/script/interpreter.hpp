// One Lua state with the `bw` table in it.
#pragma once
#include "script/scripts.hpp"
#include "script/values.hpp"
#include "tools/extensions.hpp"

#include <chrono>

namespace bw::lua {

/// Makes the surfaces of new faces without asking the workspace for each.
class NewSurfaces {
public:
    explicit NewSurfaces(const Workspace& workspace);

    /// An empty name is the current texture.
    SurfaceRef make(std::string_view texture, const PlanePoints& points);

private:
    const Workspace& workspace_;
    std::pair<Surface, Projection> recipe_;
    SurfaceRef upright_; // With the last texture that was asked for.
    Vec2 image_size_{1};
    SurfacePool pool_;
};

/// What `bw.draw` hands to an overlay or a canvas.
struct Drawn {
    Shape2D shape; // Without its points.
    std::vector<Vec3> points;
};

/// [one thread] Nothing that was added to the extensions may call it after its end.
class Interpreter {
public:
    /// `plugin` is null for a script. Without `print`, it prints to the log.
    Interpreter(Extensions& extensions, Printer print, const ActiveModule* plugin = nullptr);
    Interpreter(const Interpreter&) = delete;
    ~Interpreter();

    static Interpreter& of(lua_State* lua) { return **static_cast<Interpreter**>(lua_getextraspace(lua)); }

    /// The only way in. `body` starts with an empty stack, and may raise Lua errors.
    Status call(const std::function<void(lua_State*)>& body);
    /// Its folder is searched by `require`.
    Status run_file(const Path& file, const std::vector<std::string>& arguments);
    /// Raises an error, and goes on raising it, once the mapper has cancelled or time is up.
    void poll(lua_State* lua);
    bool stopping() const { return stop_reason_ != nullptr; }

    Extensions& extensions() const { return extensions_; }
    Workspace& workspace() const { return extensions_.workspace(); }
    const ActiveModule* plugin() const { return plugin_; }
    void print(std::string_view text) const { print_(text); }

    /// With the changes so far.
    const Document& document() const {
        const Transaction* open = extensions_.transaction();
        return open ? open->document() : workspace().shown().document;
    }
    const Selection& selection() const;
    const Scene& scene() const;
    /// Raises an error in a call that may only read.
    Transaction& transaction(lua_State* lua) const;
    NewSurfaces& new_surfaces();
    /// A command may have changed the options or opened another map.
    void catch_up();

    /// Tells this object from others that had its id, in another map or in a call that was rolled back.
    std::uint32_t epoch_of(ObjectId id) const {
        auto span = epochs_.rbegin();
        while (span->first_id > id)
            ++span;
        return span->epoch;
    }

    double progress = 0;
    std::vector<Drawn>* drawing = nullptr; // While a painter runs.

private:
    using Clock = std::chrono::steady_clock;
    struct Epoch {
        ObjectId first_id;
        std::uint32_t epoch;
    };

    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
    static int locate_error(lua_State* lua);
    void begin_epoch(ObjectId first_id);

    Extensions& extensions_;
    Printer print_;
    const ActiveModule* plugin_;
    std::chrono::duration<double> time_limit_; // Of a call that only reads, and so shows no Cancel button.
    std::size_t bytes_ = 0;
    int depth_ = 0;
    Clock::time_point started_, next_poll_;
    const char* stop_reason_ = nullptr;
    bool timed_out_ = false;
    Error where_; // Of the last error.
    std::size_t maps_opened_;
    std::vector<Epoch> epochs_{{0, 0}};
    std::optional<NewSurfaces> new_surfaces_;
    lua_State* lua_;
};

int push(lua_State* lua, const View& view);
int push_value(lua_State* lua, const Value& value);
Value check_value(lua_State* lua, int index, const Parameter& parameter);

/// What may follow `prefix`, which is empty or ends in a dot, up to the next dot of a command's id.
std::vector<std::string> command_words(const CommandTable& commands, std::string_view prefix);

// Each adds to the `bw` table on top of the stack.
void open_commands(lua_State* lua);
void open_document(lua_State* lua);
void open_game(lua_State* lua);
void open_plugin(lua_State* lua);

} // namespace bw::lua
