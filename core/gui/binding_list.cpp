#include "gui/binding_list.hpp"

#include "gui/form.hpp"
#include "gui/fuzzy.hpp"
#include "gui/keys.hpp"
#include "gui/look.hpp"
#include "gui/row_list.hpp"
#include "gui/text.hpp"
#include "tools/controls.hpp"

#include <bw/kit/text.hpp>

#include <wx/button.h>
#include <wx/dialog.h>
#include <wx/sizer.h>
#include <wx/srchctrl.h>

namespace bw::gui {
namespace {

std::string joined(const auto& items, std::string_view separator) {
    std::string text;
    for (const auto& item : items)
        text.append(text.empty() ? "" : separator).append(item);
    return text;
}

Row row_of(const Binding& binding) {
    const bool clashes = !binding.conflicts.empty();
    return {.text = binding.title,
            .detail = clashes ? binding.conflicts.front() : binding.group,
            .trailing = joined(split(binding.bound), "  or  "),
            .color = clashes                          ? colors().error
                     : binding.bound != binding.usual ? colors().accent
                                                      : colors().text};
}

/// Every key counts, Esc too, so only the button backs out.
std::optional<std::string> capture(wxWindow* parent, const Binding& binding, Device device) {
    const bool mouse = device == Device::mouse;
    wxDialog dialog(parent, wxID_ANY, mouse ? "Press a Button" : "Press a Key");
    const wxSizerFlags spaced = wxSizerFlags().Border(wxALL, dialog.FromDIP(12));
    auto* pad =
        new wxWindow(&dialog, wxID_ANY, wxDefaultPosition, dialog.FromDIP(wxSize(380, mouse ? 110 : 1)),
                     mouse ? wxBORDER_THEME : wxBORDER_NONE);
    const std::string request =
        mouse          ? "Click in the box with the button, holding any of Ctrl, Alt and Shift, for: "
        : binding.held ? "Press the key for: "
                       : "Press the key, with any of Ctrl, Alt and Shift, for: ";
    auto* note = new Note(&dialog, request + binding.title, 380);
    note->SetForegroundColour(colors().text);
    auto* column = new wxBoxSizer(wxVERTICAL);
    column->Add(note, spaced);
    column->Add(pad, wxSizerFlags().Expand().Border(wxLEFT | wxRIGHT, dialog.FromDIP(12)));
    column->Add(new wxButton(&dialog, wxID_CANCEL, "Cancel"), wxSizerFlags(spaced).Right());
    dialog.SetSizerAndFit(column);
    dialog.CentreOnParent();

    std::optional<std::string> pressed;
    const auto finish = [&](std::string text) {
        pressed = std::move(text);
        dialog.EndModal(wxID_OK);
    };
    if (mouse) {
        pad->SetBackgroundColour(colors().paper);
        for (const auto& [type, button] : {std::pair(wxEVT_LEFT_UP, Button::left),
                                           {wxEVT_MIDDLE_UP, Button::middle},
                                           {wxEVT_RIGHT_UP, Button::right}})
            pad->Bind(type, [&finish, which = button](wxMouseEvent& event) {
                finish(button_text(which, modifiers_of(event)));
            });
    } else {
        dialog.Bind(wxEVT_CHAR_HOOK, [&](wxKeyEvent& event) {
            const std::vector<KeyEvent> keys = key_readings(event, true);
            if (!keys.empty() && !is_among({"Shift", "Ctrl", "Alt"}, keys.front().key))
                finish(binding.held ? keys.front().key : shortcut_text(keys.front()));
        });
    }
    dialog.ShowModal();
    return pressed;
}

} // namespace

std::string words_of(const Binding& binding) {
    return binding.title + " " + binding.group + " " + binding.id + " " + binding.bound +
           (binding.conflicts.empty() ? " " : " conflict ");
}

BindingList::BindingList(wxWindow* parent, Editor& editor, Device device, const std::string& search,
                         std::function<void()> changed)
    : wxPanel(parent), editor_(editor), device_(device), changed_(std::move(changed)) {
    const int gap = FromDIP(6);
    SetSizer(new wxBoxSizer(wxVERTICAL));
    if (device == Device::keyboard) {
        search_ = new wxSearchCtrl(this, wxID_ANY, to_wx(search));
        search_->SetDescriptiveText("A command, a key, or \"conflict\"");
        search_->Bind(wxEVT_TEXT, [this](wxCommandEvent&) { refresh(); });
        GetSizer()->Add(search_, wxSizerFlags().Expand().Border(wxBOTTOM, gap));
    }
    list_ = new RowList(this, [this](std::size_t index) { return row_of(shown_.at(index)); });
    list_->SetMinSize(FromDIP(wxSize(200, 120)));
    note_ = new Note(this, "", 560);

    auto* buttons = new wxBoxSizer(wxHORIZONTAL);
    const auto add = [&](const char* label, std::function<void()> action) {
        buttons->Add(make_button(this, label,
                                 [this, action = std::move(action)] {
                                     if (selected())
                                         action();
                                 }),
                     wxSizerFlags().Border(wxRIGHT, gap));
    };
    add("C&hange...", [this] { ask(false); });
    add("&Add...", [this] { ask(true); });
    add("&Remove", [this] { set(""); });
    add("&Default", [this] { set(selected()->usual); });
    GetSizer()->Add(list_, wxSizerFlags(1).Expand());
    GetSizer()->Add(note_, wxSizerFlags().Expand().Border(wxTOP | wxBOTTOM, gap));
    GetSizer()->Add(buttons);
    list_->Bind(wxEVT_LISTBOX, [this](wxCommandEvent&) { describe_selected(); });
    list_->Bind(wxEVT_LISTBOX_DCLICK, [this](wxCommandEvent&) { CallAfter([this] { ask(false); }); });

    refresh();
    if (shown_.empty() && search_)
        search_->Clear();
}

void BindingList::refresh() {
    const std::string id = selected() ? selected()->id : "",
                      search = search_ ? from_wx(search_->GetValue()) : "";
    shown_ = list_bindings(editor_, device_);
    std::erase_if(shown_, [&](const Binding& binding) { return !has_all_words(words_of(binding), search); });
    list_->show_rows(shown_.size());
    const auto same =
        std::find_if(shown_.begin(), shown_.end(), [&](const Binding& each) { return each.id == id; });
    if (!shown_.empty())
        list_->SetSelection(same == shown_.end() ? 0 : static_cast<int>(same - shown_.begin()));
    describe_selected();
}

const Binding* BindingList::selected() const {
    const int row = list_->GetSelection();
    return row >= 0 && row < std::ssize(shown_) ? &shown_[row] : nullptr;
}

void BindingList::describe_selected() {
    const Binding* binding = selected();
    if (binding && !binding->conflicts.empty())
        note_->say("Conflict: " + joined(binding->conflicts, "; ") + ".", colors().error);
    else if (binding)
        note_->say("Default: " + (binding->usual.empty() ? "none" : joined(split(binding->usual), " or ")),
                   colors().faint_text);
    else
        note_->say("Nothing matches.", colors().faint_text);
}

void BindingList::ask(bool keep_others) {
    const Binding binding = *selected();
    const std::optional<std::string> pressed = capture(this, binding, device_);
    if (pressed && !(keep_others && is_among(split(binding.bound), *pressed)))
        set(keep_others ? binding.bound + " " + *pressed : *pressed);
}

void BindingList::set(const std::string& bound) {
    rebind(editor_, *selected(), std::string(trim(bound)));
    changed_();
    refresh();
}

} // namespace bw::gui
