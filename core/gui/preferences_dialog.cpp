#include "gui/preferences_dialog.hpp"

#include "gui/binding_list.hpp"
#include "gui/form.hpp"
#include "gui/fuzzy.hpp"
#include "gui/look.hpp"
#include "gui/module_list.hpp"
#include "gui/profile_chooser.hpp"
#include "gui/text.hpp"
#include "registry/interfaces.hpp"
#include "registry/module_settings.hpp"
#include "registry/settings_file.hpp"

#include <bw/kit/path.hpp>
#include <bw/plugin.h>

#include <wx/button.h>
#include <wx/checkbox.h>
#include <wx/dialog.h>
#include <wx/scrolwin.h>
#include <wx/sizer.h>
#include <wx/srchctrl.h>
#include <wx/treectrl.h>

namespace bw::gui {
namespace {

constexpr int page_width = 560; // Logical pixels.

struct Page {
    std::string path;  // "Editor/Camera". Its parent is listed before it.
    std::string words; // What a search finds it by, further to its path.
    std::function<void(wxWindow* parent, wxSizer& column)> fill; // Empty for a mere heading.
    const ModuleRow* row = nullptr;
    wxTreeItemId item;
};

class PreferencesDialog : public wxDialog {
public:
    PreferencesDialog(wxWindow* parent, const Catalog& catalog, const Profile& profile,
                      const EditorPreferences* editor, const ModuleRow* first)
        : wxDialog(parent, wxID_ANY, "Preferences", wxDefaultPosition, wxDefaultSize,
                   wxDEFAULT_DIALOG_STYLE | wxRESIZE_BORDER),
          catalog_(catalog), table_(catalog.modules.get()), editor_(editor), saved_(profile),
          profile_(profile), gap_(FromDIP(12)) {
        if (editor)
            add_editor_pages();
        add_module_pages();

        search_ = new wxSearchCtrl(this, wxID_ANY);
        search_->SetDescriptiveText("Search");
        tree_ = new wxTreeCtrl(this, wxID_ANY, wxDefaultPosition, FromDIP(wxSize(230, 100)),
                               wxTR_HAS_BUTTONS | wxTR_HIDE_ROOT | wxTR_NO_LINES | wxTR_FULL_ROW_HIGHLIGHT |
                                   wxBORDER_THEME);
        heading_ = new wxStaticText(this, wxID_ANY, " ");
        heading_->SetFont(GetFont().Scaled(1.3F).Bold());
        page_ = new wxScrolledWindow(this, wxID_ANY, wxDefaultPosition, wxDefaultSize,
                                     wxVSCROLL | wxTAB_TRAVERSAL);
        page_->SetScrollRate(0, gap_);
        status_ = new Note(this, "Changes take effect at once.", 760);

        auto* grid = new wxFlexGridSizer(2, gap_ / 2, gap_ * 3 / 2);
        grid->Add(search_, wxSizerFlags().Expand());
        grid->Add(heading_, wxSizerFlags().CenterVertical());
        grid->Add(tree_, wxSizerFlags().Expand());
        grid->Add(page_, wxSizerFlags().Expand());
        grid->AddGrowableCol(1);
        grid->AddGrowableRow(1);
        auto* foot = new wxBoxSizer(wxHORIZONTAL);
        foot->Add(status_, wxSizerFlags(1).CenterVertical());
        foot->Add(new wxButton(this, wxID_CANCEL, "&Close"), wxSizerFlags().CenterVertical());
        SetSizer(new wxBoxSizer(wxVERTICAL));
        GetSizer()->Add(grid, wxSizerFlags(1).Expand().Border(wxALL, gap_));
        GetSizer()->Add(foot, wxSizerFlags().Expand().Border(wxLEFT | wxRIGHT | wxBOTTOM, gap_));
        fit_on_screen(*this, {900, 660});

        search_->Bind(wxEVT_TEXT, [this](wxCommandEvent&) { fill_tree(); });
        search_->Bind(wxEVT_SEARCH, [this](wxCommandEvent&) { page_->SetFocus(); });
        tree_->Bind(wxEVT_TREE_SEL_CHANGED, [this](wxTreeEvent& event) {
            for (const Page& page : pages_) {
                if (page.item.IsOk() && page.item == event.GetItem())
                    show_page(page.fill ? page : *(&page + 1));
            }
        });
        Bind(wxEVT_CHAR_HOOK, [this](wxKeyEvent& event) {
            // The search field would keep it.
            if (event.GetKeyCode() == WXK_ESCAPE)
                EndModal(wxID_CANCEL);
            else
                event.Skip();
        });
        fill_tree();
        search_->SetFocus();
        if (first)
            ask_to_configure(*first);
    }

    ~PreferencesDialog() override {
        forget_items();
        DestroyChildren();
    }

    std::optional<Path> run() {
        ShowModal();
        return reload_ ? std::optional(saved_.file) : std::nullopt;
    }

private:
    void add_editor_pages() {
        add_editor_page("User Input");
        add_editor_page("User Input/Mouse", Device::mouse);
        add_editor_page("User Input/Keyboard Shortcuts", Device::keyboard);
        add_editor_page("User Input/Toolbars");
        pages_.push_back({"Editor"});
        for (const char* name : {"Layout", "Rendering", "Camera", "Texturing", "Options", "Misc"})
            add_editor_page(std::string("Editor/") + name);
    }

    void add_editor_page(const std::string& path, std::optional<Device> device = {}) {
        std::vector<Preference> own;
        std::string words;
        for (const Preference& preference : editor_->all) {
            if (preference.page == path)
                words += own.emplace_back(preference).label + " " + preference.parameter.help + " ";
        }
        for (const Binding& binding :
             device ? list_bindings(editor_->editor, *device) : std::vector<Binding>())
            words += words_of(binding);
        pages_.push_back({path, words, [this, own, device](wxWindow* parent, wxSizer& column) {
                              const auto changed = [this] {
                                  report(editor_->changed());
                                  if (bindings_)
                                      bindings_->refresh();
                              };
                              column.Add(make_form(parent, own, changed), wxSizerFlags().Expand());
                              if (device) {
                                  bindings_ = new BindingList(parent, editor_->editor, *device,
                                                              from_wx(search_->GetValue()), changed);
                                  column.Add(bindings_, wxSizerFlags(1).Expand());
                              }
                          }});
    }

    void add_module_pages() {
        pages_.push_back(
            {"Modules", "", [this](wxWindow* parent, wxSizer& column) { fill_overview(parent, column); }});
        for (const Interface& known : known_interfaces()) {
            const std::string path =
                (known.name == BW_PLUGIN_INTERFACE ? "" : "Modules/") + interface_title(known.name);
            pages_.push_back({path, "order enable", [this, &known](wxWindow* parent, wxSizer& column) {
                                  auto* list =
                                      new ModuleList(parent, profile_, table_, [this] { save_changes(); });
                                  list->show_interface(known.name);
                                  column.Add(list, wxSizerFlags(1).Expand());
                              }});
            for (const ModuleRow& row : table_.rows) {
                if (row.interface_name != known.name)
                    continue;
                std::string words = row.version + " " + row.about.description;
                for (const DeclaredSetting& setting : row.about.settings)
                    words += " " + setting.name + " " + setting.label + " " + setting.help;
                std::string title = row.about.title.empty() ? row.version : row.about.title;
                std::replace(title.begin(), title.end(), '/', ' ');
                pages_.push_back(
                    {path + "/" + title, words,
                     [this, &row](wxWindow* parent, wxSizer& column) { fill_module(parent, column, row); },
                     &row});
            }
        }
    }

    void add_note(wxWindow* parent, wxSizer& column, const std::string& text, const wxColour& color) const {
        auto* note = new Note(parent, text, page_width);
        note->SetForegroundColour(color);
        column.Add(note, wxSizerFlags().Border(wxBOTTOM, gap_));
    }

    void fill_overview(wxWindow* parent, wxSizer& column) {
        add_note(parent, column,
                 "Modules read and write the game's formats. Choose an interface to tick and order "
                 "its modules, or a module for its settings.",
                 colors().text);
        add_note(parent, column,
                 "These choices belong to the profile \"" + game_title(profile_) + "\", and are saved in " +
                     to_utf8(file_for_changes(saved_, catalog_.installation)),
                 colors().faint_text);
        for (const RejectedFile& rejected : table_.rejected)
            add_note(parent, column, to_utf8(rejected.file) + " was skipped. " + rejected.reason,
                     colors().warning);
    }

    void fill_module(wxWindow* parent, wxSizer& column, const ModuleRow& row) {
        if (!row.about.description.empty())
            add_note(parent, column, row.about.description, colors().text);
        add_note(parent, column,
                 "The " + module_title(row.interface_name, row.version) + ", from " +
                     to_utf8(row.file.filename()),
                 colors().faint_text);
        auto* tick = new wxCheckBox(
            parent, wxID_ANY, "&Enabled for " + wxControl::EscapeMnemonics(to_wx(game_title(profile_))));
        for (const ModuleChoice& choice : module_choices(profile_, table_, row.interface_name)) {
            if (choice.row == &row)
                tick->SetValue(choice.enabled);
        }
        tick->Bind(wxEVT_CHECKBOX, [this, tick, &row](wxCommandEvent&) {
            const Status done =
                enable_module(profile_, table_, row.interface_name, row.version, tick->GetValue());
            if (done)
                return save_changes();
            tick->SetValue(!tick->GetValue());
            report(done);
        });
        column.Add(tick, wxSizerFlags().Border(wxBOTTOM, gap_));

        std::vector<Preference> settings;
        for (const DeclaredSetting& setting : row.about.settings) {
            if (const Result<Parameter> parameter = parameter_of(setting))
                settings.push_back(module_preference(row, setting, *parameter));
            else
                add_note(parent, column, parameter.error().message, colors().warning);
        }
        if (row.about.settings.empty())
            add_note(parent, column, "It has no settings.", colors().faint_text);
        column.Add(make_form(parent, settings, [] {}), wxSizerFlags().Expand());
    }

    Preference module_preference(const ModuleRow& row, const DeclaredSetting& setting, Parameter parameter) {
        parameter.help +=
            std::string(parameter.help.empty() ? "" : ".") + (setting.required ? " It must be set." : "") +
            (setting.global ? " For all games." : "") + (setting.needs_restart ? " Needs a restart." : "");
        const auto get = [this, &row, parameter] {
            Log quiet([](const Diagnostic&) {});
            Profile listed = profile_;
            const Settings values =
                effective_settings(row, module_settings(listed, row.interface_name, row.version), quiet);
            const std::string text(values.get(parameter.name));
            const Result<Value> value = parse_value(parameter, text);
            return value ? *value : Value(text);
        };
        const auto set = [this, &row, &setting](const Value& value) {
            restart_ |= setting.needs_restart;
            if (!setting.global) {
                module_settings(profile_, row.interface_name, row.version)
                    .set(setting.name, value_text(value));
                return save_changes();
            }
            SettingsFile file(global_settings_file(row));
            file.values().set(setting.name, value_text(value));
            const Status saved = file.save();
            reload_ |= static_cast<bool>(saved);
            report(saved);
        };
        return {"", setting.label.empty() ? from_wx(to_wx(setting.name).Capitalize()) : setting.label,
                parameter, get, set};
    }

    void save_changes() {
        const Result<Profile> saved =
            save_profile(saved_, profile_, file_for_changes(saved_, catalog_.installation));
        if (saved)
            saved_ = *saved;
        profile_ = saved_;
        reload_ |= static_cast<bool>(saved);
        report(saved ? Status() : saved.error());
    }

    void report(const Status& status) {
        if (!status)
            status_->say(describe(status.error()), colors().error);
        else if (restart_)
            status_->say("Saved. One change takes effect only when Brushwork is started again.",
                         colors().warning);
        else
            status_->say(reload_ ? "Saved. The game and the map are loaded again when you close this window."
                                 : "Saved.",
                         reload_ ? colors().warning : colors().faint_text);
    }

    void ask_to_configure(const ModuleRow& row) {
        for (const Page& page : pages_) {
            if (page.row == &row)
                tree_->SelectItem(page.item);
        }
        for (wxWindow* child : page_->GetChildren()) {
            if (auto* field = dynamic_cast<wxTextCtrl*>(child); field && field->IsEmpty()) {
                field->SetFocus();
                break;
            }
        }
        status_->say("The " + module_title(row.interface_name, row.version) +
                         " must be set up, or disabled, before this game can start.",
                     colors().warning);
    }

    /// The tree reports selections while its items go.
    void forget_items() {
        for (Page& page : pages_)
            page.item.Unset();
    }

    void fill_tree() {
        const std::string search = from_wx(search_->GetValue());
        const auto matches = [&](const Page& page) {
            return has_all_words(page.path + " " + page.words, search);
        };
        forget_items();
        tree_->DeleteAllItems();
        std::map<std::string, wxTreeItemId, std::less<>> parents{{"", tree_->AddRoot("")}};
        const Page* best = nullptr;
        for (Page& page : pages_) {
            const auto matches_below = [&](const Page& other) {
                return other.path.starts_with(page.path + "/") && matches(other);
            };
            if (!matches(page) && std::none_of(pages_.begin(), pages_.end(), matches_below))
                continue;
            const std::string above(folder_of(page.path));
            page.item = parents[page.path + "/"] =
                tree_->AppendItem(parents[above], to_wx(file_name(page.path)));
            tree_->SetItemBold(page.item, above.empty());
            if (!above.empty() && (!search.empty() || above.find('/') + 1 == above.size()))
                tree_->Expand(parents[above]);
            // One that has the words in its name comes before one that has them anywhere.
            if (matches(page) &&
                (!best || (!has_all_words(best->path, search) && has_all_words(page.path, search))))
                best = &page;
        }
        if (best)
            tree_->SelectItem(best->item);
        else
            show_page({"Nothing matches", "", [](wxWindow*, wxSizer&) {}});
    }

    void show_page(const Page& page) {
        bindings_ = nullptr;
        page_->DestroyChildren();
        page_->SetSizer(new wxBoxSizer(wxVERTICAL));
        heading_->SetLabelText(to_wx(file_name(page.path)));
        page.fill(page_, *page_->GetSizer());
        Layout();
        page_->FitInside();
        page_->Layout();
    }

    const Catalog& catalog_;
    const ModuleTable& table_;
    const EditorPreferences* editor_;
    Profile saved_;
    Profile profile_;
    bool reload_ = false;
    bool restart_ = false;
    int gap_;
    std::vector<Page> pages_;

    wxSearchCtrl* search_;
    wxTreeCtrl* tree_;
    wxStaticText* heading_;
    wxScrolledWindow* page_;
    BindingList* bindings_ = nullptr;
    Note* status_;
};

} // namespace

std::optional<Path> show_preferences(wxWindow* parent, const Catalog& catalog, const Profile& profile,
                                     const EditorPreferences* editor, const ModuleRow* first) {
    return PreferencesDialog(parent, catalog, profile, editor, first).run();
}

} // namespace bw::gui
