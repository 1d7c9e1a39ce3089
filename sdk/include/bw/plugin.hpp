// A plugin in C++: an object that lives for as long as the plugin is active. See plugin.h for threads.
//
//     struct Greeter {
//         static constexpr const char* title = "Greeter";
//         static constexpr const char* description = "Says hello.";
//         bw::Status activate(const bw_editor* editor); // Or the bw::plugin::Editor of kit/plugin.hpp.
//     };
//     BW_MODULE("greeter", bw::provide_plugin<Greeter>("greeter"));
#pragma once
#include <bw/host.hpp>
#include <bw/plugin.h>

#include <memory>

namespace bw {
namespace detail {

template <class Plugin>
bool activate_plugin(const bw_editor* editor, void** state, bw_error* error) {
    return guarded(error, [&]() -> Status {
        auto plugin = std::make_unique<Plugin>();
        BW_CHECK(plugin->activate(editor));
        *state = plugin.release();
        return {};
    });
}

template <class Plugin>
inline constexpr bw_plugin_api plugin_api{sizeof(bw_plugin_api), Plugin::title, Plugin::description,
                                          activate_plugin<Plugin>,
                                          [](void* state) { delete static_cast<Plugin*>(state); }};

} // namespace detail

template <class Plugin>
constexpr bw_row provide_plugin(const char* name) {
    return {BW_PLUGIN_GUID, BW_PLUGIN_INTERFACE, name, BW_PLUGIN_REVISION, &detail::plugin_api<Plugin>};
}

} // namespace bw
