// Map text for entities.
#pragma once
#include "support/test_editor.hpp"

namespace bw::test {

using Keys = std::vector<std::pair<std::string, std::string>>;

/// `brushes` is as `box_text` gives it.
inline std::string entity_text(std::string_view classname, const Keys& keys = {},
                               std::string_view brushes = {}) {
    std::string text = "{\n\"classname\" \"" + std::string(classname) + "\"\n";
    for (const auto& [key, value] : keys)
        text += '"' + key + "\" \"" + value + "\"\n";
    return text + std::string(brushes) + "}\n";
}

/// The keys of the entity, but for its class.
inline Keys keys_of(const Workspace& workspace, ObjectId id) {
    Keys keys;
    for (const Pair& pair : workspace.document().node(id)->pairs) {
        if (pair.key != "classname")
            keys.emplace_back(pair.key, pair.value);
    }
    return keys;
}

} // namespace bw::test
