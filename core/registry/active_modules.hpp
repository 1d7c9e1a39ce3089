// The modules that one profile uses, loaded into this process.
#pragma once
#include "registry/module_table.hpp"
#include "registry/profile.hpp"

#include <memory>

namespace bw {

struct ActiveModule {
    ModuleRow row;
    Settings settings;
    const void* table = nullptr;   // The interface's function table, at least as large as revision 1's.
    std::shared_ptr<void> library; // Keeps it loaded.

    template <class Api>
    const Api& api() const {
        return *static_cast<const Api*>(table);
    }
};

struct ActiveModules {
    std::vector<ActiveModule> all; // In the profile's order; plugins last.

    /// In the profile's order.
    std::vector<const ActiveModule*> of(std::string_view interface_name) const;
};

/// Loads just what the profile lists. Fails if that breaks an interface's rules: the profile is unusable.
Result<ActiveModules> activate(const ModuleTable& table, const Profile& profile, Log& log);

} // namespace bw
