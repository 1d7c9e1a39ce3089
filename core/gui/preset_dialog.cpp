// Editing the profile's build presets.
#include "build/preset_form.hpp"
#include "build/trust.hpp"
#include "commands/builds.hpp"
#include "gui/build_ui.hpp"
#include "gui/look.hpp"
#include "gui/row_list.hpp"
#include "gui/text.hpp"
#include "registry/profile_editing.hpp"

#include <wx/button.h>
#include <wx/checkbox.h>
#include <wx/choice.h>
#include <wx/dialog.h>
#include <wx/sizer.h>
#include <wx/statline.h>
#include <wx/stattext.h>
#include <wx/textctrl.h>

namespace bw::gui {
namespace {

/// A list whose items can be added, removed and moved.
template <class Item>
class ListEditor {
public:
    /// `items` gives null while there is no list. `fresh` makes an item from the chosen one, which may be
    /// null.
    ListEditor(wxWindow* parent, std::function<std::vector<Item>*()> items,
               std::function<Row(const Item&)> row, std::function<Item(const Item*)> fresh,
               std::function<void()> changed)
        : items_(std::move(items)), changed_(std::move(changed)),
          list_(new RowList(
              parent,
              [this, row](std::size_t index) { return index < size() ? row((*items_())[index]) : Row{}; },
              3)) {
        list_->Bind(wxEVT_LISTBOX,
                    [this](wxCommandEvent& event) { choose(static_cast<std::size_t>(event.GetInt())); });
        auto* buttons = new wxBoxSizer(wxHORIZONTAL);
        const auto add_button = [&](const char* label, std::function<void(std::vector<Item>&)> act) {
            auto* button =
                new wxButton(parent, wxID_ANY, label, wxDefaultPosition, wxDefaultSize, wxBU_EXACTFIT);
            button->Bind(wxEVT_BUTTON, [this, act](wxCommandEvent&) {
                if (items_())
                    act(*items_());
                choose(index_);
            });
            buttons->Add(button, wxSizerFlags().Border(wxRIGHT));
        };
        add_button("Add", [this, fresh](std::vector<Item>& all) {
            Item item = fresh(chosen());
            index_ = std::min(index_ + 1, all.size());
            all.insert(all.begin() + static_cast<std::ptrdiff_t>(index_), std::move(item));
        });
        add_button("Remove", [this](std::vector<Item>& all) {
            if (chosen())
                all.erase(all.begin() + static_cast<std::ptrdiff_t>(index_));
        });
        add_button("Up", [this](std::vector<Item>&) { move_to(index_ - 1); });
        add_button("Down", [this](std::vector<Item>&) { move_to(index_ + 1); });
        sizer->Add(list_, wxSizerFlags(1).Expand());
        sizer->Add(buttons, wxSizerFlags().Border(wxTOP));
    }

    Item* chosen() const { return index_ < size() ? &(*items_())[index_] : nullptr; }
    void repaint() { list_->Refresh(); }

    void choose(std::size_t index) {
        index_ = std::min(index, std::max<std::size_t>(size(), 1) - 1);
        list_->show_rows(size());
        list_->SetSelection(chosen() ? static_cast<int>(index_) : wxNOT_FOUND);
        changed_();
    }

    wxSizer* const sizer = new wxBoxSizer(wxVERTICAL);

private:
    std::size_t size() const { return items_() ? items_()->size() : 0; }

    void move_to(std::size_t place) {
        if (place < size())
            std::swap((*items_())[std::exchange(index_, place)], (*items_())[place]);
    }

    std::function<std::vector<Item>*()> items_;
    std::function<void()> changed_;
    RowList* list_;
    std::size_t index_ = 0;
};

class PresetDialog : public wxDialog {
public:
    PresetDialog(Context& context, std::vector<std::string> modules)
        : wxDialog(context.window(), wxID_ANY, "Build Presets", wxDefaultPosition,
                   context.window()->FromDIP(wxSize(1000, 720)), wxDEFAULT_DIALOG_STYLE | wxRESIZE_BORDER),
          editor_(context.editor()), modules_(std::move(modules)),
          forms_(preset_forms(editor_.builds().profile(), modules_)) {
        auto* right = new wxBoxSizer(wxVERTICAL);
        right->Add(preset_fields(), wxSizerFlags().Expand());
        right->Add(new wxStaticLine(this), wxSizerFlags().Expand().Border(wxTOP | wxBOTTOM));
        right->Add(steps_.sizer, wxSizerFlags(1).Expand().Border(wxBOTTOM));
        right->Add(step_fields(), wxSizerFlags().Expand());
        auto* columns = new wxBoxSizer(wxHORIZONTAL);
        presets_.sizer->SetMinSize(FromDIP(250), -1);
        columns->Add(presets_.sizer, wxSizerFlags().Expand().DoubleBorder(wxRIGHT));
        columns->Add(right, wxSizerFlags(1).Expand());
        fault_->SetForegroundColour(colors().error);
        auto* foot = new wxBoxSizer(wxHORIZONTAL);
        foot->Add(fault_, wxSizerFlags(1).CentreVertical());
        foot->Add(CreateStdDialogButtonSizer(wxOK | wxCANCEL));
        SetSizer(new wxBoxSizer(wxVERTICAL));
        GetSizer()->Add(columns, wxSizerFlags(1).Expand().DoubleBorder());
        GetSizer()->Add(foot, wxSizerFlags().Expand().DoubleBorder(wxLEFT | wxBOTTOM));
        Bind(
            wxEVT_BUTTON,
            [this](wxCommandEvent&) {
                if (const Status saved = save())
                    EndModal(wxID_OK);
                else
                    fault_->SetLabelText(to_wx(describe(saved.error())));
            },
            wxID_OK);
        const auto current = std::find_if(forms_.begin(), forms_.end(), [&](const PresetForm& form) {
            return form.module + "/" + form.name == editor_.builds().preset;
        });
        presets_.choose(current == forms_.end() ? 0 : static_cast<std::size_t>(current - forms_.begin()));
        CentreOnParent();
    }

private:
    static Row step_row(const StepForm& form) {
        constexpr const char* verbs[] = {"", "copy ", "delete "};
        const std::string line = verbs[static_cast<int>(form.step.action)] + form.command;
        return {form.step.name.empty() ? line : form.step.name, form.step.name.empty() ? "" : line,
                phase_names.at(static_cast<std::size_t>(form.step.phase))};
    }

    PresetForm fresh_preset(const PresetForm* model) const {
        PresetForm form = model ? *model : PresetForm{modules_.front()};
        form.name = model ? model->name + "-copy" : "new";
        return form;
    }

    /// Keeps a control and a member of the list's chosen item alike. `member` gives a reference to it.
    template <class Item, class Control, class Show, class Take>
    Control* tie(ListEditor<Item>& list, Control* control, const wxEventTypeTag<wxCommandEvent>& event,
                 Show show, Take take) {
        shows_.emplace_back([&list, control, show] {
            Item blank;
            control->Enable(list.chosen() != nullptr);
            show(list.chosen() ? *list.chosen() : blank);
        });
        control->Bind(event, [&list, take](wxCommandEvent&) {
            if (list.chosen())
                take(*list.chosen());
            list.repaint();
        });
        return control;
    }

    template <class Item, class Member>
    wxWindow* text(ListEditor<Item>& list, Member member, const char* hint, bool lines = false) {
        auto* field = new wxTextCtrl(this, wxID_ANY, "", wxDefaultPosition,
                                     {-1, lines ? GetCharHeight() * 3 : -1}, lines ? wxTE_MULTILINE : 0);
        field->SetToolTip(hint);
        if (!lines)
            field->SetHint(hint);
        return tie(
            list, field, wxEVT_TEXT,
            [=](Item& item) { field->ChangeValue(to_wx(std::invoke(member, item))); },
            [=](Item& item) { std::invoke(member, item) = from_wx(field->GetValue()); });
    }

    template <class Enum>
    wxWindow* step_choice(Enum BuildStep::* member, std::initializer_list<const char*> labels) {
        auto* field = new wxChoice(this, wxID_ANY);
        for (const char* label : labels)
            field->Append(label);
        return tie(
            steps_, field, wxEVT_CHOICE,
            [=](StepForm& form) { field->SetSelection(static_cast<int>(form.step.*member)); },
            [=](StepForm& form) { form.step.*member = static_cast<Enum>(field->GetSelection()); });
    }

    wxWindow* step_switch(bool BuildStep::* member, const char* label) {
        auto* field = new wxCheckBox(this, wxID_ANY, label);
        return tie(
            steps_, field, wxEVT_CHECKBOX, [=](StepForm& form) { field->SetValue(form.step.*member); },
            [=](StepForm& form) { form.step.*member = field->GetValue(); });
    }

    wxWindow* module_choice() {
        auto* field = new wxChoice(this, wxID_ANY);
        for (const std::string& module : modules_)
            field->Append(to_wx(module));
        return tie(
            presets_, field, wxEVT_CHOICE,
            [=](PresetForm& form) { field->SetStringSelection(to_wx(form.module)); },
            [=](PresetForm& form) { form.module = from_wx(field->GetStringSelection()); });
    }

    /// Each row's first control takes the spare room.
    wxSizer* grid(std::initializer_list<std::pair<const char*, std::vector<wxWindow*>>> rows) {
        auto* table = new wxFlexGridSizer(2, FromDIP(wxSize(8, 4)));
        table->AddGrowableCol(1);
        for (const auto& [label, controls] : rows) {
            table->Add(new wxStaticText(this, wxID_ANY, label, wxDefaultPosition, {FromDIP(95), -1}),
                       wxSizerFlags().CentreVertical());
            auto* line = new wxBoxSizer(wxHORIZONTAL);
            for (wxWindow* control : controls)
                line->Add(control,
                          line->IsEmpty() ? wxSizerFlags(1) : wxSizerFlags().CentreVertical().Border(wxLEFT));
            table->Add(line, wxSizerFlags().Expand());
        }
        return table;
    }

    wxSizer* preset_fields() {
        return grid(
            {{"Preset", {text(presets_, &PresetForm::name, "Its name"), module_choice()}},
             {"Description", {text(presets_, &PresetForm::description, "")}},
             {"Launcher", {text(presets_, &PresetForm::launcher, "To compile elsewhere: ssh host")}},
             {"Settings",
              {text(presets_, &PresetForm::settings, "One a line, such as: tools = /opt/compilers", true)}},
             {"Patterns",
              {text(presets_, &PresetForm::patterns, "One a line, such as: error = ^Fatal", true)}}});
    }

    wxSizer* step_fields() {
        const auto of_step = [](std::string BuildStep::* member) {
            return [member](StepForm& form) -> std::string& { return form.step.*member; };
        };
        return grid(
            {{"Step",
              {text(steps_, of_step(&BuildStep::name), "Its name in the build panel"),
               step_choice(&BuildStep::action, {"Run", "Copy", "Delete"}),
               step_choice(&BuildStep::phase, {"Before the build", "In the build", "After the build"})}},
             {"Command",
              {text(steps_, &StepForm::command,
                    "A program and its arguments, such as ${map}; or the files. No shell reads it")}},
             {"Folder", {text(steps_, of_step(&BuildStep::folder), "To work in; else the scratch folder")}},
             {"Environment", {text(steps_, &StepForm::environment, "NAME=value ...")}},
             {"Time limit",
              {text(steps_, &StepForm::time_limit, "In seconds; else none"),
               step_switch(&BuildStep::optional, "May fail"),
               step_switch(&BuildStep::local, "Not through the launcher")}}});
    }

    void show_fields() const {
        for (const std::function<void()>& show : shows_)
            show();
    }

    Status save() {
        Builds& builds = editor_.builds();
        const Profile before = builds.profile();
        BW_TRY(edited, with_presets(before, modules_, forms_));
        BW_TRY(saved, save_profile(before, edited, file_for_changes(before, find_installation())));
        BW_CHECK(carry_over_approval(editor_.game(), before, saved));
        builds.use_presets_of(saved);
        if (!find_build_choice(editor_.game(), saved, builds.preset))
            builds.preset.clear();
        return {};
    }

    Editor& editor_;
    std::vector<std::string> modules_;
    std::vector<PresetForm> forms_;
    std::vector<std::function<void()>> shows_;
    ListEditor<PresetForm> presets_{this, [this] { return &forms_; },
                                    [](const PresetForm& form) { return Row{form.name, "", form.module}; },
                                    [this](const PresetForm* model) { return fresh_preset(model); },
                                    [this] { steps_.choose(0); }};
    ListEditor<StepForm> steps_{
        this, [this] { return presets_.chosen() ? &presets_.chosen()->steps : nullptr; }, step_row,
        [](const StepForm* model) {
            return StepForm{{.phase = model ? model->step.phase : StepPhase::build}};
        },
        [this] { show_fields(); }};
    wxStaticText* fault_ = new wxStaticText(this, wxID_ANY, "", wxDefaultPosition, {1, -1},
                                            wxST_NO_AUTORESIZE | wxST_ELLIPSIZE_END);
};

} // namespace

bool edit_presets(Context& context) {
    std::vector<std::string> modules;
    for (const ActiveModule* module : context.editor().game().modules().of(BW_BUILD_INTERFACE)) {
        if (const bw_build_traits* traits = module->api<bw_build_api>().traits;
            traits && (traits->features & BW_BUILD_RUNS_STEPS) != 0)
            modules.push_back(module->row.version);
    }
    if (modules.empty())
        return context.check(
            Error{"The profile has no build module that runs outside tools. Enable \"all\" in it."});
    return PresetDialog(context, std::move(modules)).ShowModal() == wxID_OK;
}

} // namespace bw::gui
