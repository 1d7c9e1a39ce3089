#include "gui/command_dialog.hpp"

#include "gui/look.hpp"
#include "gui/map_files.hpp"
#include "gui/picker.hpp"
#include "gui/preferences.hpp"
#include "gui/text.hpp"

#include <bw/kit/text.hpp>

#include <wx/button.h>
#include <wx/checkbox.h>
#include <wx/choice.h>
#include <wx/dialog.h>
#include <wx/filedlg.h>
#include <wx/sizer.h>
#include <wx/spinctrl.h>
#include <wx/stattext.h>
#include <wx/textctrl.h>
#include <wx/timer.h>

namespace bw::gui {
namespace {

constexpr int preview_delay_ms = 120; // Lets a number be typed out before a big selection is worked on.
constexpr int field_width = 300;      // Logical pixels.
/// With more parameters, a dialog has two columns and its help in tooltips, to fit a small screen.
constexpr std::size_t most_roomy_rows = 9;
constexpr int crowded_field_width = 170;

/// "texture_lock" gives "Texture lock".
wxString label_of(const Parameter& parameter) {
    wxString label = to_wx(parameter.name).Capitalize();
    label.Replace("_", " ");
    return label;
}

bool is_automatic(const Parameter& parameter) {
    return !parameter.required && !parameter.fallback;
}

bool can_browse_for(const Parameter& parameter) {
    return parameter.type > ParameterType::choice;
}

const Parameter& first_to_fill(const Command& command) {
    const auto required =
        std::find_if(command.parameters.begin(), command.parameters.end(), std::mem_fn(&Parameter::required));
    return required == command.parameters.end() ? command.parameters.front() : *required;
}

/// Asks for a texture, a class or a file.
std::optional<std::string> browse(wxWindow* parent, const Workspace& workspace, const Parameter& parameter) {
    const Game& game = workspace.game();
    PickerSpec spec{.title = from_wx(label_of(parameter))};
    if (parameter.type == ParameterType::texture) {
        for (const Material& material : game.materials().list()) {
            if (!material.face_name.empty())
                spec.items.push_back({{material.face_name}, material.face_name});
        }
    } else if (parameter.type == ParameterType::classname) {
        const std::shared_ptr<const EntityClasses> classes = game.entity_classes();
        for (const EntityClass& each : classes->all())
            spec.items.push_back({{each.name, each.description, each.brush ? "brush" : "point"}, each.name});
    } else {
        const bool saving = parameter.type == ParameterType::file_to_write;
        wxFileDialog dialog(parent, to_wx(parameter.help), to_wx(start_folder(workspace, saving)), {}, "*",
                            saving ? wxFD_SAVE | wxFD_OVERWRITE_PROMPT : wxFD_OPEN | wxFD_FILE_MUST_EXIST);
        return dialog.ShowModal() == wxID_OK ? std::optional(from_wx(dialog.GetPath())) : std::nullopt;
    }
    return pick(parent, std::move(spec));
}

/// Gives a field's value as a command line spells it. Empty leaves the parameter out.
using Reader = std::function<std::string()>;

class CommandDialog : public wxDialog {
public:
    CommandDialog(Context& context, const Command& command, const Arguments& given)
        : wxDialog(context.window(), wxID_ANY, to_wx(command.step_title())), context_(context),
          command_(command), given_(given) {
        const int gap = FromDIP(12);
        wxWindow* first_field = nullptr;
        auto* grids = new wxBoxSizer(wxHORIZONTAL);
        wxSizer* grid = nullptr;
        for (const Parameter& parameter : command.parameters) {
            if (!grid || (crowded() && readers_.size() == (command.parameters.size() + 1) / 2)) {
                grid = new wxFlexGridSizer(2, FromDIP(wxSize(12, 2)));
                grids->Add(grid, wxSizerFlags().Border(wxLEFT | wxRIGHT, gap));
            }
            auto* row = new wxBoxSizer(wxHORIZONTAL);
            row->SetMinSize(FromDIP(crowded() ? crowded_field_width : field_width), -1);
            grid->Add(new wxStaticText(this, wxID_ANY, label_of(parameter)), wxSizerFlags().CenterVertical());
            readers_.push_back(add_field(*row, parameter, first_text(parameter)));
            grid->Add(row, wxSizerFlags().Expand());
            if (&parameter == &first_to_fill(command))
                first_field = row->GetChildren().front()->GetWindow();
            if (crowded()) {
                for (const wxSizerItem* item : row->GetChildren())
                    item->GetWindow()->SetToolTip(to_wx(parameter.help));
                continue;
            }
            grid->AddSpacer(0);
            grid->Add(note(parameter.type == ParameterType::flag && parameter.fallback ? "" : parameter.help,
                           field_width, true),
                      wxSizerFlags().Border(wxBOTTOM, gap / 2));
        }
        problem_ = new wxStaticText(this, wxID_ANY, {}, wxDefaultPosition, {0, 2 * GetCharHeight()},
                                    wxST_NO_AUTORESIZE);
        problem_->SetForegroundColour(colors().error);

        auto* column = new wxBoxSizer(wxVERTICAL);
        column->Add(note(command.info.help, field_width + 100, false), wxSizerFlags().Border(wxALL, gap));
        column->Add(grids);
        column->Add(problem_, wxSizerFlags().Expand().Border(wxLEFT | wxRIGHT, gap));
        column->Add(CreateStdDialogButtonSizer(wxOK | wxCANCEL),
                    wxSizerFlags().Expand().Border(wxBOTTOM, gap));
        SetSizerAndFit(column);
        // In a corner, clear of the views that show the preview.
        const wxRect owner = context.window()->GetScreenRect();
        Move(owner.GetRight() - GetSize().x - 2 * gap, owner.y + (crowded() ? 2 : 10) * gap);

        for (const auto& type : {wxEVT_TEXT, wxEVT_CHECKBOX, wxEVT_CHOICE})
            Bind(type, [this](wxCommandEvent&) { preview_timer_.StartOnce(preview_delay_ms); });
        preview_timer_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) { show_problem(show_preview()); });
        Bind(wxEVT_BUTTON, [this](wxCommandEvent&) { accept(); }, wxID_OK);
        [[maybe_unused]] const Status untouched = show_preview(); // Empty fields are no mistake yet.
        first_field->SetFocus();
    }

    Result<Invocation> invocation() const {
        Arguments arguments;
        for (std::size_t index = 0; index < readers_.size(); ++index) {
            const Parameter& parameter = command_.parameters[index];
            const std::string text = readers_[index]();
            if (text.empty() && !(parameter.required && parameter.type == ParameterType::text))
                continue;
            BW_TRY(value, parse_value(parameter, text));
            arguments.emplace(parameter.name, std::move(value));
        }
        return context_.editor().commands().bind(command_.info.id, std::move(arguments));
    }

private:
    bool crowded() const { return command_.parameters.size() > most_roomy_rows; }

    std::string memory_key(const Parameter& parameter) const {
        return "commands/" + command_.info.id + "/" + parameter.name;
    }

    std::string first_text(const Parameter& parameter) const {
        if (const auto value = given_.find(parameter.name); value != given_.end())
            return value_text(value->second);
        return context_.preferences().text(memory_key(parameter),
                                           parameter.fallback ? value_text(*parameter.fallback) : "");
    }

    wxStaticText* note(std::string_view text, int width, bool faint) {
        auto* label = new wxStaticText(this, wxID_ANY, wxControl::EscapeMnemonics(to_wx(text)));
        if (faint) {
            label->SetFont(GetFont().Scaled(0.9F));
            label->SetForegroundColour(colors().faint_text);
        }
        label->Wrap(FromDIP(width));
        label->Show(!text.empty());
        return label;
    }

    template <class Control>
    Control* place(wxSizer& row, Control* control) {
        row.Add(control, wxSizerFlags(1).CenterVertical().Border(wxLEFT, row.IsEmpty() ? 0 : FromDIP(6)));
        return control;
    }

    wxTextCtrl* add_text(wxSizer& row, std::string_view text) {
        return place(row,
                     new wxTextCtrl(this, wxID_ANY, to_wx(text), wxDefaultPosition, FromDIP(wxSize(60, -1))));
    }

    Reader add_components(wxSizer& row, std::size_t count, std::string_view text) {
        const std::vector<std::string_view> parts = split(text, ",");
        std::vector<wxTextCtrl*> fields;
        for (std::size_t axis = 0; axis < count; ++axis) {
            fields.push_back(add_text(row, axis < parts.size() ? parts[axis] : ""));
            fields.back()->SetHint("XYZ"[axis]);
        }
        return [fields] {
            std::string joined;
            for (const wxTextCtrl* field : fields)
                joined += (joined.empty() ? "" : ",") + (field->IsEmpty() ? "0" : from_wx(field->GetValue()));
            return std::all_of(fields.begin(), fields.end(), std::mem_fn(&wxTextCtrl::IsEmpty)) ? "" : joined;
        };
    }

    Reader add_choice(wxSizer& row, const Parameter& parameter, const std::vector<std::string>& names,
                      std::string_view text) {
        auto* choice = place(row, new wxChoice(this, wxID_ANY));
        const bool may_be_left_out = is_automatic(parameter);
        if (may_be_left_out)
            choice->Append("(automatic)");
        for (const std::string& name : names)
            choice->Append(to_wx(name));
        choice->SetSelection(std::max(choice->FindString(to_wx(text)), 0));
        return [=] {
            return may_be_left_out && choice->GetSelection() == 0 ? ""
                                                                  : from_wx(choice->GetStringSelection());
        };
    }

    Reader add_field(wxSizer& row, const Parameter& parameter, const std::string& text) {
        using Type = ParameterType;
        if (parameter.type == Type::pair || parameter.type == Type::vector)
            return add_components(row, parameter.type == Type::pair ? 2 : 3, text);
        if (parameter.type == Type::choice)
            return add_choice(row, parameter, parameter.choices, text);
        if (parameter.type == Type::flag && !parameter.fallback)
            return add_choice(row, parameter, {"true", "false"}, text);
        if (parameter.type == Type::flag) {
            const wxString label = crowded() ? wxString() : to_wx(parameter.help);
            auto* box = place(row, new wxCheckBox(this, wxID_ANY, wxControl::EscapeMnemonics(label)));
            box->SetValue(text == value_text(true));
            return [box] { return value_text(box->GetValue()); };
        }
        if (parameter.type == Type::integer && parameter.fallback) {
            auto* spin = place(row, new wxSpinCtrl(this));
            spin->SetRange(static_cast<int>(parameter.least), static_cast<int>(parameter.most));
            spin->SetValue(to_wx(text));
            return [spin] { return value_text(spin->GetValue()); };
        }
        wxTextCtrl* field = add_text(row, text);
        if (can_browse_for(parameter)) {
            auto* button = new wxButton(this, wxID_ANY, crowded() ? "..." : "Browse...", wxDefaultPosition,
                                        wxDefaultSize, crowded() ? wxBU_EXACTFIT : 0);
            row.Add(button, wxSizerFlags().Border(wxLEFT, FromDIP(6)));
            button->Bind(wxEVT_BUTTON, [this, field, &parameter](wxCommandEvent&) {
                if (const auto chosen = browse(this, context_.editor(), parameter))
                    field->SetValue(to_wx(*chosen));
            });
        }
        return [field] { return from_wx(field->GetValue()); };
    }

    Status show_preview() {
        context_.editor().end_preview();
        context_.changed();
        BW_TRY(asked, invocation());
        return command_.edit ? preview(context_.editor(), asked) : Status();
    }

    void show_problem(const Status& status) {
        const int width = problem_->GetSize().x;
        problem_->SetLabelText(status ? wxString() : to_wx(describe(status.error())));
        problem_->Wrap(width);
    }

    void accept() {
        preview_timer_.Stop();
        if (const Status outcome = show_preview(); !outcome)
            return show_problem(outcome);
        for (std::size_t index = 0; index < readers_.size(); ++index) {
            if (!given_.contains(command_.parameters[index].name))
                context_.preferences().set(memory_key(command_.parameters[index]), readers_[index]());
        }
        EndModal(wxID_OK);
    }

    Context& context_;
    const Command& command_;
    const Arguments& given_;
    std::vector<Reader> readers_; // By parameter.
    wxStaticText* problem_;
    wxTimer preview_timer_;
};

std::optional<Arguments> ask(Context& context, const Command& command, Arguments given) {
    // A file is chosen first. So is a class or a texture, if no dialog need follow.
    const Parameter& first = command.parameters.front();
    const bool nothing_else =
        std::all_of(command.parameters.begin() + 1, command.parameters.end(), is_automatic);
    if (first.required && can_browse_for(first) &&
        (nothing_else || first.type >= ParameterType::file_to_read)) {
        const std::optional<std::string> chosen = browse(context.window(), context.editor(), first);
        if (!chosen)
            return std::nullopt;
        given[first.name] = *chosen;
        if (nothing_else)
            return given;
    }
    CommandDialog dialog(context, command, given);
    return dialog.ShowModal() == wxID_OK ? std::optional(dialog.invocation()->arguments) : std::nullopt;
}

} // namespace

void ask_and_run(Context& context, const Command& command, const Arguments& given) {
    const std::optional<Arguments> arguments = ask(context, command, given);
    context.editor().end_preview();
    context.changed();
    if (arguments)
        context.run(command.info.id, *arguments);
}

} // namespace bw::gui
