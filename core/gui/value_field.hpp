#pragma once
#include <wx/textctrl.h>

#include <functional>

namespace bw::gui {

/// Shows a value that many objects may or may not share. An edit counts on Enter, or when the focus leaves.
class ValueField : public wxTextCtrl {
public:
    /// `stepped`, which may be empty, gets 1 or -1 for the Up and Down keys and the wheel.
    ValueField(wxWindow* parent, std::function<void(const std::string&)> entered,
               std::function<void(int)> stepped = {});

    /// Drops what was being typed.
    void show(const std::string& value, bool mixed);

private:
    void commit();

    std::function<void(const std::string&)> entered_;
    wxString shown_;
};

/// A narrow pair of arrows, which repeat while held. `stepped` gets 1 or -1.
wxWindow* make_stepper(wxWindow* parent, std::function<void(int)> stepped);

} // namespace bw::gui
