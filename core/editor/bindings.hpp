// Every key and mouse gesture as something that can be rebound.
#pragma once
#include <string>
#include <vector>

namespace bw {

class Editor;

enum class Device { keyboard, mouse };

struct Binding {
    std::string id;
    std::string title;
    std::string group; // A command's menu, or where a gesture works.
    std::string usual; // Space-separated, as is `bound`.
    std::string bound;
    bool held = false; // A flying key, which takes no modifier.
    /// Each names a key or button, and what else has it: "Ctrl+S is also Save".
    std::vector<std::string> conflicts;
};

/// In the editor's current controls. Commands that share a key by design do not conflict.
std::vector<Binding> list_bindings(const Editor& editor, Device device);

/// `bound` is space-separated, and may be empty.
void rebind(Editor& editor, const Binding& binding, const std::string& bound);

} // namespace bw
