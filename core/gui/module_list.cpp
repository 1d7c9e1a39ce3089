#include "gui/module_list.hpp"

#include "gui/form.hpp"
#include "gui/look.hpp"
#include "gui/text.hpp"
#include "registry/interfaces.hpp"

#include <bw/kit/text.hpp>
#include <bw/plugin.h>

#include <wx/button.h>
#include <wx/checklst.h>
#include <wx/sizer.h>
#include <wx/textctrl.h>

namespace bw::gui {
namespace {

std::string rules_of(const Interface& known) {
    if (known.name == BW_PLUGIN_INTERFACE)
        return "Only the plugins that are ticked run with this profile.";
    if (!known.several)
        return "Exactly one is used.";
    return std::string(known.ordered ? "Higher ones come first. " : "") +
           (known.required == Required::no ? "Any number can be ticked." : "At least one stays ticked.");
}

std::string label_of(const ModuleChoice& choice) {
    if (!choice.row)
        return choice.version + "   (not installed: it is kept, with a warning)";
    const ModuleAbout& about = choice.row->about;
    return about.title.empty() ? choice.version
                               : about.title + " (" + choice.version + "): " + about.description;
}

} // namespace

std::string interface_title(std::string_view interface_name) {
    return interface_name == ui_format_interface ? "UI format modules"
                                                 : from_wx(to_wx(interface_name).Capitalize()) + "s";
}

ModuleList::ModuleList(wxWindow* parent, Profile& profile, const ModuleTable& table,
                       std::function<void()> changed)
    : wxPanel(parent), profile_(profile), table_(table), changed_(std::move(changed)),
      note_(new Note(this, "", 520)), list_(new wxCheckListBox(this, wxID_ANY)),
      up_(make_button(this, "&Up", [this] { move(-1); })),
      down_(make_button(this, "Do&wn", [this] { move(1); })) {
    auto* prompt = new wxStaticText(this, wxID_ANY, "Not installed here? &Add by name");
    names_ = new wxTextCtrl(this, wxID_ANY, {}, wxDefaultPosition, wxDefaultSize, wxTE_PROCESS_ENTER);
    list_->SetMinSize(FromDIP(wxSize(200, 120)));

    const int gap = FromDIP(6);
    auto* buttons = new wxBoxSizer(wxVERTICAL);
    buttons->Add(up_, wxSizerFlags().Border(wxBOTTOM, gap));
    buttons->Add(down_);
    auto* adding = new wxBoxSizer(wxHORIZONTAL);
    adding->Add(prompt, wxSizerFlags().CenterVertical().Border(wxRIGHT, gap));
    adding->Add(names_, wxSizerFlags(1));
    auto* grid = new wxFlexGridSizer(2, gap, gap);
    grid->Add(list_, wxSizerFlags().Expand());
    grid->Add(buttons);
    grid->Add(adding, wxSizerFlags().Expand());
    grid->Add(make_button(this, "Add", [this] { add_named(); }));
    grid->AddGrowableCol(0);
    grid->AddGrowableRow(0);
    SetSizer(new wxBoxSizer(wxVERTICAL));
    GetSizer()->Add(note_, wxSizerFlags().Expand().Border(wxBOTTOM, gap));
    GetSizer()->Add(grid, wxSizerFlags(1).Expand());

    names_->Bind(wxEVT_TEXT_ENTER, [this](wxCommandEvent&) { add_named(); });
    list_->Bind(wxEVT_LISTBOX, [this](wxCommandEvent&) { update_buttons(); });
    list_->Bind(wxEVT_CHECKLISTBOX, [this](wxCommandEvent& event) {
        // Later, since the list is filled again.
        CallAfter(
            [this, row = event.GetInt()] { enable(choices_.at(row).version, list_->IsChecked(row), row); });
    });
}

void ModuleList::show_interface(std::string_view interface_name) {
    interface_name_ = interface_name;
    const Interface& known = *find_interface(interface_name);
    up_->Show(known.ordered);
    down_->Show(known.ordered);
    note_->say(rules_of(known), colors().faint_text);
    fill(0);
}

void ModuleList::fill(int selected) {
    choices_ = module_choices(profile_, table_, interface_name_);
    list_->Clear();
    for (const ModuleChoice& choice : choices_)
        list_->Check(list_->Append(to_wx(label_of(choice))), choice.enabled);
    if (selected < std::ssize(choices_))
        list_->SetSelection(selected);
    update_buttons();
}

void ModuleList::update_buttons() {
    const int row = list_->GetSelection();
    up_->Enable(row > 0);
    down_->Enable(row >= 0 && row + 1 < std::ssize(choices_));
}

void ModuleList::enable(const std::string& version, bool enabled, int row) {
    const Status done = enable_module(profile_, table_, interface_name_, version, enabled);
    note_->say(done ? rules_of(*find_interface(interface_name_)) : done.error().message,
               done ? colors().faint_text : colors().error);
    if (done)
        changed_();
    fill(row);
}

void ModuleList::move(int by) {
    const int row = list_->GetSelection();
    move_module(profile_, table_, interface_name_, choices_.at(row).version, row + by);
    changed_();
    fill(row + by);
    list_->SetFocus();
}

void ModuleList::add_named() {
    const std::string names = lower(from_wx(names_->GetValue()));
    names_->Clear();
    for (const std::string_view name : split(names, ",; "))
        enable(std::string(name), true, 0);
}

} // namespace bw::gui
