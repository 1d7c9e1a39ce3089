#include "script/scripts.hpp"

#include "registry/lua_plugins.hpp"
#include "script/interpreter.hpp"

#include <bw/kit/text.hpp>
#include <bw/plugin.h>

#include <fmt/core.h>

namespace bw {

struct Scripts::Plugin {
    const ActiveModule& module;
    std::string owner;
    std::optional<FileStamp> stamp;
    std::unique_ptr<lua::Interpreter> interpreter; // Null while its file is broken.
};

Status run_script(Extensions& extensions, const Path& file, const std::vector<std::string>& arguments,
                  Printer print) {
    lua::Interpreter interpreter(extensions, std::move(print));
    return extensions.transact("script", to_utf8(file.filename()),
                               [&](Transaction&) { return interpreter.run_file(file, arguments); });
}

Scripts::Scripts(Extensions& extensions, CommandTable& commands) : extensions_(extensions) {
    commands.add({.info = {.id = "script.run",
                           .title = "Run Lua Script...",
                           .help = "Run a Lua file, as one undo step.",
                           .menu = "Tools",
                           .section = 9},
                  .parameters = {{"path", "The script", ParameterType::file_to_read, true},
                                 {"arguments", "Words for the script's `arg`", ParameterType::text, false,
                                  std::string()}},
                  .act = [&extensions](Workspace&, const Arguments& arguments) {
                      const auto given = arguments.find("arguments");
                      const auto words =
                          split(given == arguments.end() ? std::string_view()
                                                         : std::get<std::string>(given->second));
                      return run_script(extensions, to_path(std::get<std::string>(arguments.at("path"))),
                                        std::vector<std::string>(words.begin(), words.end()));
                  }});
    for (const ActiveModule* module : extensions.workspace().game().modules().of(BW_PLUGIN_INTERFACE)) {
        if (is_lua_plugin(module->row.file))
            start(*plugins_.emplace_back(
                std::make_unique<Plugin>(Plugin{*module, lower(module->row.version)})));
    }
}

Scripts::~Scripts() {
    for (const auto& plugin : plugins_)
        extensions_.remove(plugin->owner);
}

void Scripts::start(Plugin& plugin) {
    const Path& file = plugin.module.row.file;
    plugin.stamp = FileStamp::of(file);
    plugin.interpreter = std::make_unique<lua::Interpreter>(extensions_, Printer(), &plugin.module);
    if (Status started = plugin.interpreter->run_file(file, {}); !started) {
        extensions_.remove(plugin.owner);
        plugin.interpreter.reset();
        Error& failure = started.error();
        failure.message = fmt::format("The plugin \"{}\" did not start. {}", plugin.owner, failure.message);
        extensions_.workspace().log().warn(std::move(failure));
    }
}

bool Scripts::reload_changed() {
    if (extensions_.busy())
        return false;
    bool reloaded = false;
    for (const auto& plugin : plugins_) {
        // A file is missing for a moment while some editors save it.
        const std::optional<FileStamp> stamp = FileStamp::of(plugin->module.row.file);
        if (!stamp || stamp == plugin->stamp)
            continue;
        extensions_.remove(plugin->owner);
        start(*plugin);
        if (plugin->interpreter)
            extensions_.workspace().log().note({fmt::format("Reloaded the plugin \"{}\".", plugin->owner)});
        reloaded = true;
    }
    return reloaded;
}

} // namespace bw
