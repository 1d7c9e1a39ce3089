#include "assets/plugins.hpp"

#include "assets/module_host.hpp"

#include <fmt/core.h>

#include <bw/abi.hpp>
#include <bw/plugin.h>

namespace bw {

struct RunningPlugins::Plugin {
    Plugin(const ActiveModule& module, const AssetSource& source)
        : api(module.api<bw_plugin_api>()), host(module, &source.files, source.log, module.row.version) {}

    Status activate() {
        if (!api.activate)
            return Error{"It has no activate function."};
        return checked([&](bw_error* error) { return api.activate(host.get(), &state, error); });
    }

    const bw_plugin_api& api;
    ModuleHost host;
    void* state = nullptr;
};

RunningPlugins::RunningPlugins(const AssetSource& source) {
    for (const ActiveModule* module : source.modules.of(BW_PLUGIN_INTERFACE)) {
        auto plugin = std::make_unique<Plugin>(*module, source);
        if (Status started = plugin->activate()) {
            running_.push_back(std::move(plugin));
        } else {
            Error& failure = started.error();
            failure.message =
                fmt::format("The plugin \"{}\" did not start. {}", module->row.version, failure.message);
            source.log.warn(std::move(failure));
        }
    }
}

RunningPlugins::~RunningPlugins() {
    for (auto plugin = running_.rbegin(); plugin != running_.rend(); ++plugin) {
        if ((*plugin)->api.deactivate)
            (*plugin)->api.deactivate((*plugin)->state);
    }
}

} // namespace bw
