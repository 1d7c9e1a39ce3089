#pragma once
#include <memory>
#include <vector>

namespace bw {

class Extensions;
class PluginHost;

/// The profile's native plugins, started in its order and stopped in the reverse.
class RunningPlugins {
public:
    /// A plugin that fails to start is reported and left out. `extensions` outlives this.
    explicit RunningPlugins(Extensions& extensions);
    ~RunningPlugins();

private:
    std::vector<std::unique_ptr<PluginHost>> running_;
};

} // namespace bw
