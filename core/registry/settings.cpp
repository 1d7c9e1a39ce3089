#include "registry/profile.hpp"

namespace bw {

const std::string* Settings::find(std::string_view name) const {
    for (auto entry = values.rbegin(); entry != values.rend(); ++entry) {
        if (entry->first == name)
            return &entry->second;
    }
    return nullptr;
}

std::string_view Settings::get(std::string_view name, std::string_view fallback) const {
    const std::string* value = find(name);
    return value ? *value : fallback;
}

} // namespace bw
