#pragma once
#include "registry/profile_editing.hpp"

#include <wx/panel.h>

class wxButton;
class wxCheckListBox;
class wxTextCtrl;

namespace bw::gui {

class Note;

/// "Filesystem modules"
std::string interface_title(std::string_view interface_name);

/// One interface's modules in a profile: a tick enables each, and Up and Down order them.
class ModuleList : public wxPanel {
public:
    /// Edits `profile`, and then calls `changed`. Both references outlive it.
    ModuleList(wxWindow* parent, Profile& profile, const ModuleTable& table, std::function<void()> changed);

    void show_interface(std::string_view interface_name);

private:
    void fill(int selected);
    void update_buttons();
    void enable(const std::string& version, bool enabled, int row);
    void move(int by);
    void add_named();

    Profile& profile_;
    const ModuleTable& table_;
    std::function<void()> changed_;
    std::string interface_name_;
    std::vector<ModuleChoice> choices_;
    Note* note_;
    wxCheckListBox* list_;
    wxButton* up_;
    wxButton* down_;
    wxTextCtrl* names_;
};

} // namespace bw::gui
