#pragma once
#include "editor/bindings.hpp"

#include <wx/panel.h>

#include <functional>

class wxSearchCtrl;

namespace bw::gui {

class Note;
class RowList;

/// The keys or the mouse gestures, with their conflicts, and buttons to rebind them.
class BindingList : public wxPanel {
public:
    /// Starts with those that match `search`, if any do. `changed` follows each rebinding.
    BindingList(wxWindow* parent, Editor& editor, Device device, const std::string& search,
                std::function<void()> changed);

    /// Reads the bindings again.
    void refresh();

private:
    const Binding* selected() const;
    void describe_selected();
    void ask(bool keep_others);
    void set(const std::string& bound);

    Editor& editor_;
    Device device_;
    std::function<void()> changed_;
    std::vector<Binding> shown_;
    wxSearchCtrl* search_ = nullptr;
    RowList* list_;
    Note* note_;
};

/// What a search is matched against.
std::string words_of(const Binding& binding);

} // namespace bw::gui
