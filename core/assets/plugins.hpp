#pragma once
#include "assets/asset_source.hpp"

namespace bw {

/// The profile's plugins, started in its order and stopped in the reverse.
class RunningPlugins {
public:
    /// A plugin that fails to start is reported and left out. What `source` refers to outlives this.
    explicit RunningPlugins(const AssetSource& source);
    ~RunningPlugins();

private:
    struct Plugin;
    std::vector<std::unique_ptr<Plugin>> running_;
};

} // namespace bw
