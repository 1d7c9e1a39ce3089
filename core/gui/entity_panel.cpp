// The keys and flags of the selected entities, or of the world.
#include "commands/entity_editing.hpp"
#include "gui/key_property.hpp"
#include "gui/look.hpp"
#include "gui/panel.hpp"
#include "gui/text.hpp"

#include <bw/kit/text.hpp>

#include <wx/button.h>
#include <wx/menu.h>
#include <wx/sizer.h>
#include <wx/stattext.h>
#include <wx/textctrl.h>
#include <wx/textdlg.h>

namespace bw::gui {
namespace {

/// One bit of a flags key.
class FlagProperty : public wxBoolProperty {
public:
    FlagProperty(const wxString& name, const KeyDefinition& flags, int flag_bit)
        : wxBoolProperty({}, name), key(flags.key), bit(flag_bit) {
        const KeyOption& flag = flags.options[static_cast<std::size_t>(bit)];
        const std::string number = std::to_string(std::uint32_t{1} << bit);
        SetLabel(to_wx(flag.label.empty() ? number : flag.label));
        SetHelpString(to_wx(trim(flag.label + " (" + number + " in " + key + ")\n" + flag.help)));
        SetAttribute(wxPG_BOOL_USE_CHECKBOX, true);
    }

    void show(const SheetRow& row) {
        const bool any = (row.bits_of_any >> bit & 1) != 0, all = (row.bits_of_all >> bit & 1) != 0;
        SetValue(any == all ? wxVariant(all) : wxVariant());
    }

    const std::string key;
    const int bit;
};

wxString name_of(const SheetRow& row) {
    return to_wx(lower(row.definition.key) + '#' + std::to_string(row.repeat));
}

wxString name_of(const SheetRow& row, int bit) {
    return name_of(row) << ':' << bit;
}

std::string help_for(const KeyDefinition& key) {
    std::string text = key.label.empty() || key.label == key.key ? key.key : key.label + " (" + key.key + ")";
    if (!key.help.empty())
        text += "\n" + key.help;
    if (!key.default_value.empty())
        text += "\nDefault: " + key.default_value;
    return text == key.key ? "" : text;
}

class EntityPanel : public Panel {
public:
    EntityPanel(wxWindow* parent, Context& context)
        : Panel(parent, context),
          title_(new wxStaticText(this, wxID_ANY, {}, wxDefaultPosition, wxDefaultSize,
                                  wxST_ELLIPSIZE_END | wxST_NO_AUTORESIZE)),
          grid_(new wxPropertyGrid(this, wxID_ANY, wxDefaultPosition, {1, 1},
                                   wxPG_SPLITTER_AUTO_CENTER | wxPG_TOOLTIPS | wxBORDER_NONE)),
          new_key_(add_field("New key")), new_value_(add_field("Value")),
          help_(new wxTextCtrl(this, wxID_ANY, {}, wxDefaultPosition, {1, 1},
                               wxTE_MULTILINE | wxTE_READONLY | wxBORDER_NONE)) {
        title_->SetFont(GetFont().Bold());
        help_->SetFont(GetFont().Scaled(0.9F));
        style_grid();
        lay_out();
        grid_->Bind(wxEVT_PG_CHANGED, [this](wxPropertyGridEvent& event) { commit(*event.GetProperty()); });
        grid_->Bind(wxEVT_PG_SELECTED, [this](wxPropertyGridEvent&) { show_help(); });
        grid_->Bind(wxEVT_PG_RIGHT_CLICK,
                    [this](wxPropertyGridEvent&) { this->context().post([this] { show_menu(); }); });
        // By itself the grid leaves the focus in the view, where Delete would remove the entity.
        for (const auto& type : {wxEVT_LEFT_DOWN, wxEVT_RIGHT_DOWN}) {
            grid_->Bind(type, [this](wxMouseEvent& event) {
                if (!grid_->IsDescendant(FindFocus()))
                    grid_->SetFocus();
                event.Skip();
            });
        }
        grid_->Bind(wxEVT_CHAR_HOOK, &EntityPanel::on_grid_key, this);
        new_key_->Bind(wxEVT_TEXT_ENTER, [this](wxCommandEvent&) { new_value_->SetFocus(); });
        new_value_->Bind(wxEVT_TEXT_ENTER, [this](wxCommandEvent&) { add_key(); });
    }

    void refresh() override {
        const std::uint64_t revision = editor().game().asset_revision();
        if (!refused_ && shown_ == editor().state() && asset_revision_ == revision)
            return;
        // What was being typed belongs to the entities that were shown.
        if (entities_exist())
            grid_->CommitChangesFromEditor();
        shown_ = editor().state();
        refused_ = false;
        const bool same_assets = std::exchange(asset_revision_, revision) == revision;
        entities_ = selected_entities(editor());
        if (entities_.empty() && editor().document().world() != no_object)
            entities_.push_back(editor().document().world());
        show(entity_sheet(editor().document(), entities_, editor().scene().classes()), same_assets);
    }

private:
    wxTextCtrl* add_field(const char* hint) {
        auto* field = new wxTextCtrl(this, wxID_ANY, {}, wxDefaultPosition, FromDIP(wxSize(40, -1)),
                                     wxTE_PROCESS_ENTER);
        field->SetHint(hint);
        return field;
    }

    void style_grid() {
        grid_->SetVerticalSpacing(2);
        grid_->SetMarginColour(colors().paper);
        grid_->SetLineColour(blend(colors().paper, colors().text, 0.1));
        grid_->SetCaptionBackgroundColour(colors().chrome);
        grid_->SetCaptionTextColour(colors().text);
        grid_->SetCellBackgroundColour(colors().paper);
        grid_->SetEmptySpaceColour(colors().paper);
        grid_->SetCellTextColour(colors().text);
        grid_->SetCellDisabledTextColour(colors().faint_text);
        grid_->SetSelectionBackgroundColour(blend(colors().paper, colors().accent, 0.24));
        grid_->SetSelectionTextColour(colors().text);
        wxPGCell mixed("(mixed)");
        mixed.SetFgCol(colors().faint_text);
        grid_->SetUnspecifiedValueAppearance(mixed);
    }

    void lay_out() {
        const int gap = FromDIP(6);
        auto* add = new wxButton(this, wxID_ANY, "Add", wxDefaultPosition, wxDefaultSize, wxBU_EXACTFIT);
        add->Bind(wxEVT_BUTTON, [this](wxCommandEvent&) { add_key(); });
        auto* adding = new wxBoxSizer(wxHORIZONTAL);
        adding->Add(new_key_, wxSizerFlags(1).Expand());
        adding->Add(new_value_, wxSizerFlags(1).Expand().Border(wxLEFT | wxRIGHT, gap));
        adding->Add(add, wxSizerFlags().Expand());
        SetSizer(new wxBoxSizer(wxVERTICAL));
        GetSizer()->Add(title_, wxSizerFlags().Expand().Border(wxALL, gap));
        GetSizer()->Add(grid_, wxSizerFlags(7).Expand());
        GetSizer()->Add(adding, wxSizerFlags().Expand().Border(wxALL, gap));
        GetSizer()->Add(help_, wxSizerFlags(2).Expand().Border(wxLEFT | wxRIGHT | wxBOTTOM, gap));
    }

    bool entities_exist() const {
        return shown_ && shown_->document.source() == editor().document().source() &&
               std::all_of(entities_.begin(), entities_.end(),
                           [&](ObjectId id) { return editor().document().find(id); });
    }

    void show(EntitySheet sheet, bool same_assets) {
        const auto same_key = [](const SheetRow& a, const SheetRow& b) {
            return a.definition.key == b.definition.key && a.repeat == b.repeat;
        };
        // Lines that stay keep the focus and the scroll position.
        const bool same_lines = same_assets && sheet.title == sheet_.title &&
                                std::equal(sheet.rows.begin(), sheet.rows.end(), sheet_.rows.begin(),
                                           sheet_.rows.end(), same_key);
        sheet_ = std::move(sheet);
        if (!same_lines)
            make_lines();
        for (const SheetRow& row : sheet_.rows) {
            static_cast<KeyProperty*>(grid_->GetPropertyByName(name_of(row)))->show(row);
            for (int bit = 0; bit < 32 && row.definition.type == KeyType::flags; ++bit)
                static_cast<FlagProperty*>(grid_->GetPropertyByName(name_of(row, bit)))->show(row);
        }
        grid_->Refresh();
        title_->SetLabelText(to_wx(sheet_.title));
        show_help();
    }

    void make_lines() {
        const wxString selected = grid_->GetSelection() ? grid_->GetSelection()->GetName() : wxString();
        const bool had_focus = grid_->IsDescendant(FindFocus());
        grid_->Freeze();
        grid_->EditorsValueWasNotModified();
        grid_->Clear();
        for (const SheetRow& row : sheet_.rows) {
            auto* line = new KeyProperty(name_of(row), row, [this](const SheetRow& asked) { browse(asked); });
            grid_->Append(line)->SetHelpString(to_wx(help_for(row.definition)));
        }
        for (const SheetRow& row : sheet_.rows) {
            if (row.definition.type == KeyType::flags)
                add_flags(row);
        }
        grid_->Thaw();
        if (wxPGProperty* line = had_focus ? grid_->GetPropertyByName(selected) : nullptr)
            grid_->SelectProperty(line);
    }

    /// The named flags, and then the rest, folded unless one of them is set.
    void add_flags(const SheetRow& row) {
        for (const bool named : {true, false}) {
            wxPGProperty* heading = nullptr;
            bool any_set = false;
            for (int bit = 0; bit < 32; ++bit) {
                if (row.definition.options[static_cast<std::size_t>(bit)].label.empty() == named)
                    continue;
                if (!heading) {
                    const wxString title = (named ? "" : "Unnamed ") + to_wx(row.definition.key);
                    heading = grid_->Append(new wxPropertyCategory(title.Capitalize(), "/" + title));
                }
                grid_->AppendIn(heading, new FlagProperty(name_of(row, bit), row.definition, bit));
                any_set |= (row.bits_of_any >> bit & 1) != 0;
            }
            if (heading && !named && !any_set)
                grid_->Collapse(heading);
        }
    }

    void show_help() {
        const wxPGProperty* line = grid_->GetSelection();
        wxString text = line ? line->GetHelpString() : wxString();
        text += (text.empty() ? "" : "\n\n") + to_wx(sheet_.description);
        if (text != help_->GetValue())
            help_->ChangeValue(text);
    }

    bool run(std::string_view id, Arguments arguments) {
        arguments.emplace("ids", entities_);
        refused_ = !context().run(id, std::move(arguments));
        return !refused_;
    }

    bool run_on(std::string_view id, const SheetRow& row, Arguments arguments = {}) {
        arguments.insert({{"key", row.definition.key}, {"repeat", row.repeat}});
        return run(id, std::move(arguments));
    }

    void set(const SheetRow& row, const std::string& value) {
        if (iequals(row.definition.key, "classname") && row.repeat == 1)
            run("entity.set_class", {{"class", value}});
        else if (!value.empty())
            run_on("entity.set", row, {{"value", value}});
        else if (row.present)
            run_on("entity.remove_key", row);
    }

    void commit(const wxPGProperty& line) {
        if (const auto* key = dynamic_cast<const KeyProperty*>(&line))
            set(key->row(), from_wx(line.GetValue().GetString()));
        else if (const auto* flag = dynamic_cast<const FlagProperty*>(&line))
            run("entity.flag", {{"key", flag->key}, {"bit", flag->bit}, {"on", line.GetValue().GetBool()}});
    }

    /// Later, since a refresh during the dialog may delete the line whose event this is.
    void browse(const SheetRow& row) {
        context().post([this, row] {
            if (const std::optional<std::string> value = browse_value(context(), row))
                set(row, *value);
        });
    }

    void add_key() {
        const std::string key(trim(from_wx(new_key_->GetValue())));
        if (run("entity.set", {{"key", key}, {"value", from_wx(new_value_->GetValue())}})) {
            new_key_->Clear();
            new_value_->Clear();
            new_key_->SetFocus();
        }
    }

    /// Nothing unless the selected line is a key that is set.
    std::optional<SheetRow> selected_key() const {
        const auto* line = dynamic_cast<const KeyProperty*>(grid_->GetSelection());
        return line && line->row().present ? std::optional(line->row()) : std::nullopt;
    }

    void rename(const SheetRow& row) {
        const wxString name =
            wxGetTextFromUser("The key's new name:", "Rename Key", to_wx(row.definition.key), this);
        if (!name.empty())
            run_on("entity.rename_key", row, {{"to", from_wx(name)}});
    }

    void show_menu() {
        const std::optional<SheetRow> row = selected_key();
        if (!row)
            return;
        wxMenu menu;
        menu.Append(wxID_EDIT, "Rename Key...\tF2");
        menu.Append(wxID_DELETE, "Remove Key\tDelete");
        const int chosen = GetPopupMenuSelectionFromUser(menu);
        if (chosen == wxID_EDIT)
            rename(*row);
        else if (chosen == wxID_DELETE)
            run_on("entity.remove_key", *row);
    }

    void on_grid_key(wxKeyEvent& event) {
        const int key = event.GetKeyCode();
        const bool typing = grid_->IsEditorFocused();
        if (typing && key == WXK_ESCAPE) {
            // The window takes the focus away next, which would commit the text.
            grid_->EditorsValueWasNotModified();
            grid_->RefreshEditor();
        }
        // Here these keys mean the line, and must not delete the entity.
        if (typing || (key != WXK_DELETE && key != WXK_BACK && key != WXK_F2))
            return event.Skip();
        if (const std::optional<SheetRow> row = selected_key(); row && key == WXK_F2)
            context().post([this, row] { rename(*row); });
        else if (row)
            run_on("entity.remove_key", *row);
    }

    wxStaticText* title_;
    wxPropertyGrid* grid_;
    wxTextCtrl *new_key_, *new_value_;
    wxTextCtrl* help_;

    std::optional<MapState> shown_;
    std::uint64_t asset_revision_ = 0;
    bool refused_ = false; // The grid shows a value that the map did not take.
    std::vector<ObjectId> entities_;
    EntitySheet sheet_;
};

} // namespace

Panel* make_entity_panel(wxWindow* parent, Context& context) {
    return new EntityPanel(parent, context);
}

} // namespace bw::gui
