// An editor with a plugin that the test writes on the spot. It crosses the C interface like any other.
#pragma once
#include "editor/plugin_host.hpp"
#include "support/test_mapper.hpp"

#include <bw/kit/plugin.hpp>

namespace bw::test {

namespace p = plugin;
using Catch::Contains;

class PluggedEditor : public TestMapper {
public:
    explicit PluggedEditor(std::string_view profile = "sandbox") : TestMapper(profile) {
        must(host->activate());
        sdk = activated_;
        sdk.add_command({.id = "probe.run", .title = "Probe"},
                        [this](p::Session& session) { return body_(session); });
    }

    /// Runs `body` as a command of the plugin.
    Status transact(std::function<Status(p::Session&)> body) {
        body_ = std::move(body);
        return attempt("probe.run");
    }

private:
    static inline const bw_editor* activated_ = nullptr;
    static constexpr bw_plugin_api api_{sizeof(bw_plugin_api), "Probe", "Does what a test asks.",
                                        [](const bw_editor* editor, void**, bw_error*) {
                                            activated_ = editor;
                                            return true;
                                        }};
    ActiveModule module_{.row = {.version = "probe"}, .table = &api_};
    std::function<Status(p::Session&)> body_;

public:
    std::optional<PluginHost> host{std::in_place, module_, extensions()};
    p::Editor sdk{nullptr};
};

inline Bounds cube(double x, double size = 64) {
    return {{x, 0, 0}, {x + size, size, size}};
}

} // namespace bw::test
