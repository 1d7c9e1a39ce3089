// Lua as the rest of the editor meets it: script files, plugins and the console.
#pragma once
#include "base/files.hpp"

#include <memory>
#include <vector>

namespace bw {

class CommandTable;
class Extensions;

namespace lua {
class Interpreter;
}

/// Takes what one `print` wrote, without the line's end.
using Printer = std::function<void(std::string_view)>;

/// One undo step, or nothing. Without `print`, it prints to the log.
Status run_script(Extensions& extensions, const Path& file, const std::vector<std::string>& arguments = {},
                  Printer print = {});

/// The commands, for the Lua language server.
std::string lua_annotations(const CommandTable& commands);

/// [one thread] The profile's Lua plugins, each in a state of its own, and the command `script.run`.
class Scripts {
public:
    /// A plugin that fails to start is reported and left out. The arguments outlive this.
    Scripts(Extensions& extensions, CommandTable& commands);
    ~Scripts();

    /// Restarts the plugins whose files were saved. Returns whether there was one.
    bool reload_changed();

private:
    struct Plugin;
    void start(Plugin& plugin);

    Extensions& extensions_;
    std::vector<std::unique_ptr<Plugin>> plugins_;
};

/// [one thread] Runs what a mapper types. Globals last from one entry to the next.
class ScriptConsole {
public:
    ScriptConsole(Extensions& extensions, Printer print);
    ~ScriptConsole();

    /// False if the code stops in the middle of a statement.
    bool is_whole(std::string_view code);
    /// One undo step, or nothing. The values of an expression are printed.
    Status run(std::string_view code);

    struct Completions {
        std::size_t typed = 0;          // How much of each name the text ends in.
        std::vector<std::string> names; // Sorted.
    };
    /// For the name at the end of `text`: a global, a member, or a command's parameter.
    Completions complete(std::string_view text);

private:
    std::unique_ptr<lua::Interpreter> interpreter_;
};

} // namespace bw
