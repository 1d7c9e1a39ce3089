// The parts that the profile dialog and the preferences are made of.
#pragma once
#include "editor/preferences.hpp"

#include <wx/stattext.h>

class wxButton;
class wxSizer;

namespace bw::gui {

/// Text that is wrapped at a width in logical pixels.
class Note : public wxStaticText {
public:
    Note(wxWindow* parent, std::string_view text, int width);

    /// Lays the parent out again.
    void say(std::string_view text, const wxColour& color);

private:
    int width_;
};

wxButton* make_button(wxWindow* parent, const char* label, std::function<void()> action);

/// A field for each preference. A value is set as soon as it is valid, and then `changed` is called.
wxSizer* make_form(wxWindow* parent, const std::vector<Preference>& preferences,
                   const std::function<void()>& changed);

/// Gives a dialog this size in logical pixels, or as much as the screen has, and centres it.
void fit_on_screen(wxWindow& dialog, wxSize size);

} // namespace bw::gui
