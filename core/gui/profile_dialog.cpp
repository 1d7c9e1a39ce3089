#include "gui/profile_dialog.hpp"

#include "gui/form.hpp"
#include "gui/look.hpp"
#include "gui/module_list.hpp"
#include "gui/path_field.hpp"
#include "gui/profile_chooser.hpp"
#include "gui/text.hpp"
#include "registry/installs.hpp"
#include "registry/interfaces.hpp"
#include "registry/profile_import.hpp"

#include <bw/kit/path.hpp>
#include <bw/plugin.h>

#include <wx/button.h>
#include <wx/choicdlg.h>
#include <wx/choice.h>
#include <wx/dialog.h>
#include <wx/filedlg.h>
#include <wx/listbox.h>
#include <wx/notebook.h>
#include <wx/sizer.h>
#include <wx/textctrl.h>
#include <wx/timer.h>

#include <deque>

namespace bw::gui {
namespace {

constexpr int mark_delay_ms = 200; // Looking for a path may wake a disc or a server.

struct PathRow {
    const char* label;
    PathKind kind;
    std::string Profile::* one = nullptr;
    std::vector<std::string> Profile::* many = nullptr;
};

constexpr PathRow path_rows[] = {{"&Base path", PathKind::base, &Profile::base_path},
                                 {"E&xecutable", PathKind::program, &Profile::executable},
                                 {"&Mod paths", PathKind::folders, nullptr, &Profile::mod_paths},
                                 {"&Data paths", PathKind::folders, nullptr, &Profile::data_paths},
                                 {"Map sou&rces", PathKind::folder, &Profile::map_source_path},
                                 {"&Prefabs", PathKind::folder, &Profile::prefab_path}};

bool user_has(const std::string& name) {
    const Result<Path> file = user_profile_file(name);
    std::error_code ignored;
    return file && exists(*file, ignored);
}

std::string unused_name(const std::string& name) {
    std::string unused = name;
    for (int number = 2; user_has(unused); ++number)
        unused = name + "-" + std::to_string(number);
    return unused;
}

class ProfileDialog : public wxDialog {
public:
    ProfileDialog(wxWindow* parent, const Catalog& catalog, bool is_new)
        : wxDialog(parent, wxID_ANY, is_new ? "New Profile" : "Edit Profile", wxDefaultPosition,
                   wxDefaultSize, wxDEFAULT_DIALOG_STYLE | wxRESIZE_BORDER),
          catalog_(catalog), is_new_(is_new), gap_(FromDIP(12)) {
        SetSizer(new wxBoxSizer(wxVERTICAL));
        GetSizer()->Add(make_heading(), wxSizerFlags().Expand().Border(wxALL, gap_));
        book_ = new wxNotebook(this, wxID_ANY);
        book_->AddPage(make_paths_page(), "Paths");
        book_->AddPage(make_modules_page(), "Modules");
        book_->AddPage(make_plugins_page(), "Plugins");
        GetSizer()->Add(book_, wxSizerFlags(1).Expand().Border(wxLEFT | wxRIGHT, gap_));

        status_ = new Note(this, "", 600);
        auto* foot = new wxBoxSizer(wxHORIZONTAL);
        foot->Add(status_, wxSizerFlags(1).CenterVertical());
        foot->Add(new wxButton(this, wxID_CANCEL, "Cancel"),
                  wxSizerFlags().CenterVertical().Border(wxRIGHT, gap_ / 2));
        wxButton* save_button = make_button(this, "&Save", [this] { save(); });
        save_button->SetDefault();
        foot->Add(save_button, wxSizerFlags().CenterVertical());
        GetSizer()->Add(foot, wxSizerFlags().Expand().Border(wxALL, gap_));
        fit_on_screen(*this, {860, 660});
        mark_timer_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) { mark_paths(); });
    }

    void start_from(const Profile& original, const Profile& edited) {
        original_ = original;
        profile_ = edited;
        name_->ChangeValue(to_wx(is_new_ ? unused_name(edited.name) : edited.name));
        comment_->ChangeValue(to_wx(game_title(edited)));
        installs_ = find_installs(original);
        show_installs();
        show_paths();
        modules_->show_interface(known_interfaces()[interfaces_->GetSelection()].name);
        plugins_->show_interface(BW_PLUGIN_INTERFACE);
        show_target();
    }

    void start_from_example(std::string_view name) {
        const auto named = std::find_if(examples_.begin(), examples_.end(),
                                        [&](const Profile& each) { return each.name == name; });
        const auto index = named == examples_.end() ? 0 : static_cast<int>(named - examples_.begin());
        if (examples_.empty())
            return start_from({}, {});
        example_->SetSelection(index);
        const Profile& example = examples_[index];
        const std::vector<Install> installs = find_installs(example);
        start_from(example,
                   made_movable(installs.empty() ? example : with_install(example, installs.front())));
    }

    std::optional<Path> run() { return ShowModal() == wxID_OK ? std::optional(saved_) : std::nullopt; }

private:
    void add_label(wxWindow* parent, wxSizer& sizer, const char* label) {
        sizer.Add(new wxStaticText(parent, wxID_ANY, label), wxSizerFlags().CenterVertical());
    }

    wxSizer* make_heading() {
        auto* grid = new wxFlexGridSizer(2, gap_ / 2, gap_);
        grid->AddGrowableCol(1);
        if (is_new_) {
            add_label(this, *grid, "Start &from");
            grid->Add(make_examples(), wxSizerFlags().Expand());
        }
        add_label(this, *grid, "&Name");
        auto* row = new wxBoxSizer(wxHORIZONTAL);
        row->Add(name_ = new wxTextCtrl(this, wxID_ANY), wxSizerFlags(1).Border(wxRIGHT, gap_));
        add_label(this, *row, "&Comment");
        row->Add(comment_ = new wxTextCtrl(this, wxID_ANY), wxSizerFlags(2).Border(wxLEFT, gap_));
        grid->Add(row, wxSizerFlags().Expand());
        name_->Bind(wxEVT_TEXT, [this](wxCommandEvent&) { show_target(); });
        comment_->Bind(wxEVT_TEXT, [this](wxCommandEvent&) {
            // The field holds only the first line.
            profile_.comment.replace(0, profile_.comment.find('\n'), from_wx(comment_->GetValue()));
        });
        return grid;
    }

    wxSizer* make_examples() {
        example_ = new wxChoice(this, wxID_ANY);
        Log quiet([](const Diagnostic&) {});
        for (const Path& file : list_profiles({catalog_.installation.shipped_profiles()})) {
            if (const Result<Profile> example = read_profile(file, quiet))
                example_->Append(to_wx(game_title(examples_.emplace_back(*example))));
        }
        example_->Bind(wxEVT_CHOICE, [this](wxCommandEvent& event) {
            start_from_example(examples_.at(event.GetInt()).name);
        });
        auto* row = new wxBoxSizer(wxHORIZONTAL);
        row->Add(example_, wxSizerFlags(1).Border(wxRIGHT, gap_));
        row->Add(make_button(this, "&Import a File...", [this] { ask_to_import(); }));
        return row;
    }

    wxPanel* page_with(wxPanel* page, wxSizer* contents) const {
        page->SetSizer(new wxBoxSizer(wxVERTICAL));
        page->GetSizer()->Add(contents, wxSizerFlags(1).Expand().Border(wxALL, gap_));
        return page;
    }

    wxPanel* make_paths_page() {
        auto* page = new wxPanel(book_);
        auto* grid = new wxFlexGridSizer(4, gap_ / 2, gap_ / 2);
        grid->AddGrowableCol(1);
        add_label(page, *grid, "Ins&talled in");
        grid->Add(install_ = new wxChoice(page, wxID_ANY, wxDefaultPosition, FromDIP(wxSize(200, -1))),
                  wxSizerFlags().Expand());
        grid->Add(new wxStaticText(page, wxID_ANY, "M&od"), wxSizerFlags().CenterVertical().Right());
        grid->Add(mod_ = new wxChoice(page, wxID_ANY, wxDefaultPosition, FromDIP(wxSize(130, -1))),
                  wxSizerFlags().Expand());
        for (const PathRow& row : path_rows)
            fields_.emplace_back(page, *grid, row.label, row.kind, profile_);

        page->Bind(wxEVT_TEXT, [this](wxCommandEvent&) { read_paths(); });
        install_->Bind(wxEVT_CHOICE, [this](wxCommandEvent& event) {
            profile_ = with_install(profile_, installs_.at(event.GetInt()));
            show_installs();
            show_paths();
        });
        mod_->Bind(wxEVT_CHOICE, [this](wxCommandEvent& event) { choose_mod(event.GetInt()); });
        return page_with(page, grid);
    }

    wxPanel* make_modules_page() {
        auto* page = new wxPanel(book_);
        auto* column = new wxBoxSizer(wxVERTICAL);
        column->Add(new wxStaticText(page, wxID_ANY, "Int&erface"),
                    wxSizerFlags().Border(wxBOTTOM, gap_ / 2));
        interfaces_ = new wxListBox(page, wxID_ANY, wxDefaultPosition, FromDIP(wxSize(190, 100)));
        for (const Interface& known : known_interfaces()) {
            if (known.name != BW_PLUGIN_INTERFACE)
                interfaces_->Append(to_wx(interface_title(known.name)));
        }
        interfaces_->SetSelection(0);
        modules_ = new ModuleList(page, profile_, catalog_.modules.get(), [] {});
        interfaces_->Bind(wxEVT_LISTBOX, [this](wxCommandEvent& event) {
            if (event.GetInt() >= 0)
                modules_->show_interface(known_interfaces()[event.GetInt()].name);
        });
        auto* row = new wxBoxSizer(wxHORIZONTAL);
        column->Add(interfaces_, wxSizerFlags(1));
        row->Add(column, wxSizerFlags().Expand().Border(wxRIGHT, gap_));
        row->Add(modules_, wxSizerFlags(1).Expand());
        return page_with(page, row);
    }

    wxPanel* make_plugins_page() {
        auto* page = new wxPanel(book_);
        auto* row = new wxBoxSizer(wxHORIZONTAL);
        row->Add(plugins_ = new ModuleList(page, profile_, catalog_.modules.get(), [] {}),
                 wxSizerFlags(1).Expand());
        return page_with(page, row);
    }

    void show_installs() {
        const Result<Path> base = profile_.resolve("");
        install_->Clear();
        mod_->Clear();
        mod_->Append("None");
        mod_->SetSelection(profile_.mod_paths.empty() ? 0 : wxNOT_FOUND);
        for (const Install& install : installs_) {
            const int index =
                install_->Append(to_wx(to_utf8(install.folder) + (install.from_steam ? "  (Steam)" : "")));
            if (!base || *base != install.folder)
                continue;
            install_->SetSelection(index);
            for (const std::string& mod : install.mods)
                mod_->Append(to_wx(mod));
        }
        if (!profile_.mod_paths.empty())
            mod_->SetStringSelection(to_wx(file_name(profile_.mod_paths.front())));
        if (installs_.empty())
            install_->SetSelection(install_->Append("No install was found: set the base path"));
        install_->Enable(!installs_.empty());
        mod_->Enable(mod_->GetCount() > 1);
    }

    void choose_mod(int index) {
        const std::string mod = index == 0 ? "" : from_wx(mod_->GetString(index));
        profile_ = with_mod(profile_, mod);
        show_paths();
        if (is_new_ && !name_->IsModified())
            name_->SetValue(to_wx(unused_name(mod.empty() ? original_.name : lower(mod))));
        if (is_new_ && !comment_->IsModified())
            comment_->SetValue(to_wx(game_title(original_) + (mod.empty() ? "" : ": " + mod)));
    }

    void show_paths() {
        auto field = fields_.begin();
        for (const PathRow& row : path_rows)
            field++->show(row.one ? std::vector{profile_.*row.one} : profile_.*row.many);
        mark_paths();
    }

    void read_paths() {
        auto field = fields_.begin();
        for (const PathRow& row : path_rows) {
            const std::vector<std::string> paths = field++->paths();
            if (row.one)
                profile_.*row.one = paths.empty() ? "" : paths.front();
            else
                profile_.*row.many = paths;
        }
        mark_timer_.StartOnce(mark_delay_ms);
    }

    void mark_paths() {
        for (PathField& field : fields_)
            field.mark();
    }

    void ask_to_import() {
        const wxString file =
            wxFileSelector("Import a Project", {}, {}, {},
                           "Projects and profiles|*.qe4;*.QE4;*.qpr;*.proj;*.game;*.xgc|All files|*",
                           wxFD_OPEN | wxFD_FILE_MUST_EXIST, this);
        if (const Status done = file.empty() ? Status() : import_file(to_path(from_wx(file))); !done)
            status_->say(describe(done.error()), colors().error);
    }

    /// Empty for the file's first.
    std::string ask_which_game(const Path& file) {
        Log quiet([](const Diagnostic&) {}); // The import reads it again.
        const Result<std::vector<Project>> projects = read_projects(file, quiet);
        if (!projects || projects->size() < 2)
            return {};
        wxArrayString games;
        for (const Project& project : *projects)
            games.push_back(to_wx(game_of(project)));
        return from_wx(wxGetSingleChoice("The file holds several games. Which one is this?", "Import a Game",
                                         games, this));
    }

    Status import_file(const Path& file) {
        std::string notes;
        Log log([&](const Diagnostic& diagnostic) { notes += diagnostic.what.message + "\n"; });
        if (iequals(to_utf8(file.extension()), ".xgc")) {
            BW_TRY(other, read_profile(file, log));
            start_from(other, made_movable(other));
        } else {
            BW_TRY(imported, import_profile(file, ask_which_game(file), catalog_.installation,
                                            catalog_.modules.get(), log));
            start_from(imported.example, imported.profile);
            notes += imported.not_carried.empty() ? "" : "\nNot carried over:\n";
            for (const std::string& item : imported.not_carried)
                notes += "    " + item + "\n";
        }
        example_->SetSelection(wxNOT_FOUND);
        if (!report_) {
            report_ = new wxTextCtrl(book_, wxID_ANY, {}, wxDefaultPosition, wxDefaultSize,
                                     wxTE_MULTILINE | wxTE_READONLY);
            book_->AddPage(report_, "Import Notes");
        }
        report_->ChangeValue(to_wx("From " + to_utf8(file) + "\n\n" +
                                   (notes.empty() ? "Everything was carried over." : notes)));
        book_->SetSelection(notes.empty() ? 0 : book_->GetPageCount() - 1);
        return {};
    }

    Result<Path> target() const {
        const std::string name(trim(from_wx(name_->GetValue())));
        if (!is_new_ && iequals(name, original_.name))
            return file_for_changes(original_, catalog_.installation);
        if (user_has(name))
            return Error{"You already have a profile called \"" + name + "\". Choose another name."};
        return user_profile_file(name);
    }

    void show_target() {
        const Result<Path> file = target();
        status_->say(file ? "Saves to " + to_utf8(*file) : file.error().message,
                     file ? colors().faint_text : colors().error);
    }

    void save() {
        const Result<Path> file = target();
        const Result<Profile> saved = file ? save_profile(original_, profile_, *file) : file.error();
        if (!saved)
            return status_->say(describe(saved.error()), colors().error);
        saved_ = saved->file;
        EndModal(wxID_OK);
    }

    const Catalog& catalog_;
    bool is_new_;
    int gap_;
    std::vector<Profile> examples_;
    std::vector<Install> installs_;
    Profile original_;
    Profile profile_;
    Path saved_;

    wxChoice* example_ = nullptr;
    wxTextCtrl* name_ = nullptr;
    wxTextCtrl* comment_ = nullptr;
    wxNotebook* book_ = nullptr;
    wxChoice* install_ = nullptr;
    wxChoice* mod_ = nullptr;
    std::deque<PathField> fields_; // By path_rows.
    wxListBox* interfaces_ = nullptr;
    ModuleList* modules_ = nullptr;
    ModuleList* plugins_ = nullptr;
    wxTextCtrl* report_ = nullptr;
    Note* status_ = nullptr;
    wxTimer mark_timer_;
};

} // namespace

std::optional<Path> edit_profile(wxWindow* parent, const Catalog& catalog, const Profile& profile) {
    ProfileDialog dialog(parent, catalog, false);
    dialog.start_from(profile, profile);
    return dialog.run();
}

std::optional<Path> create_profile(wxWindow* parent, const Catalog& catalog, std::string_view example) {
    ProfileDialog dialog(parent, catalog, true);
    dialog.start_from_example(example);
    return dialog.run();
}

} // namespace bw::gui
