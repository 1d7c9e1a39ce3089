#include "gui/form.hpp"

#include "gui/look.hpp"
#include "gui/text.hpp"

#include <wx/button.h>
#include <wx/checkbox.h>
#include <wx/choice.h>
#include <wx/display.h>
#include <wx/filedlg.h>
#include <wx/sizer.h>
#include <wx/textctrl.h>

namespace bw::gui {
namespace {

// In logical pixels.
constexpr int help_width = 380, short_field_width = 170;

using Entered = std::function<void(const wxString&)>;

void add_text_field(wxWindow* parent, wxSizer& row, const Preference& preference, const Entered& entered) {
    const ParameterType type = preference.parameter.type;
    auto* field = new wxTextCtrl(parent, wxID_ANY, to_wx(value_text(preference.get())), wxDefaultPosition,
                                 parent->FromDIP(wxSize(short_field_width, -1)));
    field->Bind(wxEVT_TEXT, [=](wxCommandEvent&) { entered(field->GetValue()); });
    row.Add(field, wxSizerFlags(type > ParameterType::number ? 1 : 0));
    if (type < ParameterType::file_to_read)
        return;
    const auto browse = [=, title = to_wx(preference.label)] {
        wxFileDialog dialog(parent, title, {}, {}, "*",
                            type == ParameterType::file_to_read ? wxFD_OPEN : wxFD_SAVE);
        if (dialog.ShowModal() == wxID_OK)
            field->SetValue(dialog.GetPath());
    };
    row.Add(make_button(parent, "Browse...", browse), wxSizerFlags().Border(wxLEFT));
}

wxSizer* make_field(wxWindow* parent, const Preference& preference, const Entered& entered) {
    auto* row = new wxBoxSizer(wxHORIZONTAL);
    const Parameter& parameter = preference.parameter;
    if (parameter.type == ParameterType::flag) {
        auto* box = new wxCheckBox(parent, wxID_ANY, wxControl::EscapeMnemonics(to_wx(preference.label)));
        box->SetValue(preference.get() == Value(true));
        box->Bind(wxEVT_CHECKBOX, [=](wxCommandEvent&) { entered(value_text(box->GetValue())); });
        row->Add(box);
    } else if (parameter.type == ParameterType::choice) {
        auto* choice =
            new wxChoice(parent, wxID_ANY, wxDefaultPosition, parent->FromDIP(wxSize(short_field_width, -1)));
        for (const std::string& name : parameter.choices)
            choice->Append(to_wx(name));
        choice->SetStringSelection(to_wx(value_text(preference.get())));
        choice->Bind(wxEVT_CHOICE, [=](wxCommandEvent&) { entered(choice->GetStringSelection()); });
        row->Add(choice);
    } else {
        add_text_field(parent, *row, preference, entered);
    }
    return row;
}

} // namespace

Note::Note(wxWindow* parent, std::string_view text, int width)
    : wxStaticText(parent, wxID_ANY, {}), width_(width) {
    SetForegroundColour(colors().faint_text);
    SetLabelText(to_wx(text));
    Wrap(FromDIP(width_));
}

void Note::say(std::string_view text, const wxColour& color) {
    SetForegroundColour(color);
    SetLabelText(to_wx(text));
    Wrap(FromDIP(width_));
    GetParent()->Layout();
}

wxButton* make_button(wxWindow* parent, const char* label, std::function<void()> action) {
    auto* button = new wxButton(parent, wxID_ANY, label);
    button->Bind(wxEVT_BUTTON, [action = std::move(action)](wxCommandEvent&) { action(); });
    return button;
}

wxSizer* make_form(wxWindow* parent, const std::vector<Preference>& preferences,
                   const std::function<void()>& changed) {
    const int gap = parent->FromDIP(8);
    auto* column = new wxBoxSizer(wxVERTICAL);
    for (const Preference& preference : preferences) {
        const bool flag = preference.parameter.type == ParameterType::flag;
        auto* row = new wxBoxSizer(wxHORIZONTAL);
        if (!flag) {
            auto* label = new Note(parent, preference.label, short_field_width - 10);
            label->SetForegroundColour(colors().text);
            label->SetMinSize({parent->FromDIP(short_field_width), -1});
            row->Add(label, wxSizerFlags().CenterVertical());
        }
        auto* help = new Note(parent, preference.parameter.help,
                              flag ? help_width + short_field_width - 40 : help_width);
        const auto entered = [=](const wxString& text) {
            Parameter named = preference.parameter;
            named.name = preference.label;
            const Result<Value> value = parse_value(named, from_wx(text));
            help->say(value ? named.help : value.error().message,
                      value ? colors().faint_text : colors().error);
            if (value) {
                preference.set(*value);
                changed();
            }
        };
        row->Add(make_field(parent, preference, entered), wxSizerFlags(1));
        column->Add(row, wxSizerFlags().Expand());
        column->Add(help,
                    wxSizerFlags().Expand().Border(wxLEFT, parent->FromDIP(flag ? 24 : short_field_width)));
        help->Show(!flag || !preference.parameter.help.empty());
        column->AddSpacer(gap);
    }
    return column;
}

void fit_on_screen(wxWindow& dialog, wxSize size) {
    size = dialog.FromDIP(size);
    size.DecTo(wxDisplay().GetClientArea().GetSize() - dialog.FromDIP(wxSize(20, 50)));
    dialog.SetSize(size);
    dialog.SetMinSize(size * 0.8);
    dialog.CentreOnParent();
}

} // namespace bw::gui
