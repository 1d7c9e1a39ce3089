#include "gui/profile_chooser.hpp"

#include "gui/form.hpp"
#include "gui/look.hpp"
#include "gui/preferences.hpp"
#include "gui/profile_dialog.hpp"
#include "gui/row_list.hpp"
#include "gui/text.hpp"
#include "registry/installs.hpp"
#include "registry/profile_editing.hpp"

#include <bw/kit/text.hpp>

#include <wx/button.h>
#include <wx/checkbox.h>
#include <wx/dialog.h>
#include <wx/filedlg.h>
#include <wx/sizer.h>
#include <wx/statbmp.h>
#include <wx/stattext.h>

namespace bw::gui {
namespace {

constexpr int chooser_width = 640; // Logical pixels.

enum class Standing { installed, needs_no_files, not_found, unreadable };

struct Entry {
    Standing standing;
    std::string title;
    Path file;
    Result<Profile> profile;
    std::optional<Install> elsewhere; // The game was found, but not where the profile says.
};

Entry read_entry(const Path& file) {
    Log quiet([](const Diagnostic&) {}); // The chosen profile is read again, and reports then.
    const Result<Profile> profile = read_profile(file, quiet);
    if (!profile)
        return {Standing::unreadable, to_utf8(file.filename()), file, profile};
    Entry entry{Standing::installed, game_title(*profile), file, profile};
    const auto exists = [&](const std::string& path) {
        return static_cast<bool>(check_path(*profile, path));
    };
    const std::vector<std::string>& mods = profile->mod_paths;
    const bool works =
        is_installed(*profile) && (mods.empty() || std::any_of(mods.begin(), mods.end(), exists));
    if (profile->data_paths.empty()) {
        entry.standing = Standing::needs_no_files;
    } else if (!works || !exists("")) {
        const std::vector<Install> installs = find_installs(*profile);
        if (!installs.empty())
            entry.elsewhere = installs.front();
        else if (!works)
            entry.standing = Standing::not_found;
    }
    return entry;
}

std::vector<Entry> read_entries(const Catalog& catalog, const std::string& last_profile) {
    std::vector<Path> files = list_profiles(catalog.installation.config_folders);
    const Path last = to_path(last_profile);
    std::error_code ignored;
    if (is_regular_file(last, ignored) && std::find(files.begin(), files.end(), last) == files.end() &&
        last.parent_path() != catalog.installation.shipped_profiles())
        files.push_back(last);
    std::vector<Entry> entries;
    std::transform(files.begin(), files.end(), std::back_inserter(entries), read_entry);
    std::stable_sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
        return std::tie(a.standing, a.title) < std::tie(b.standing, b.title);
    });
    return entries;
}

Row row_of(const Entry& entry) {
    constexpr const char* notes[] = {"Installed", "", "Game files not found", "Cannot be read"};
    return {.text = entry.title,
            .detail = entry.profile ? entry.profile->name : "",
            .trailing = entry.elsewhere && entry.elsewhere->from_steam
                            ? "Found in Steam"
                            : notes[static_cast<int>(entry.standing)],
            .color = entry.standing < Standing::not_found ? colors().text : colors().faint_text};
}

wxSizer* make_heading(wxWindow* parent) {
    auto* name = new wxStaticText(parent, wxID_ANY, "Brushwork");
    name->SetFont(name->GetFont().Scaled(1.8F).Bold());
    auto* question = new wxStaticText(parent, wxID_ANY, "Which game are you mapping for?");
    question->SetForegroundColour(colors().faint_text);
    auto* words = new wxBoxSizer(wxVERTICAL);
    words->Add(name);
    words->Add(question);
    auto* heading = new wxBoxSizer(wxHORIZONTAL);
    heading->Add(new wxStaticBitmap(parent, wxID_ANY, icon("brushwork", 56)));
    heading->Add(words, wxSizerFlags().CenterVertical().Border(wxLEFT, parent->FromDIP(14)));
    return heading;
}

class Chooser : public wxDialog {
public:
    Chooser(wxWindow* parent, const Catalog& catalog, Preferences& preferences,
            const std::string& last_profile, const std::string& problem)
        : wxDialog(parent, wxID_ANY, "Choose a Game"), catalog_(catalog),
          list_(new RowList(
              this, [this](std::size_t index) { return row_of(entries_.at(index)); }, 5)),
          note_(new Note(this, "", chooser_width)) {
        const int gap = FromDIP(14);
        const wxSizerFlags inset = wxSizerFlags().Expand().Border(wxLEFT | wxRIGHT | wxBOTTOM, gap),
                           beside = wxSizerFlags().CenterVertical().Border(wxLEFT, gap / 2);
        list_->SetMinSize(FromDIP(wxSize(chooser_width, 120)));
        auto* profiles = new wxBoxSizer(wxHORIZONTAL);
        profiles->Add(make_button(this, "&New Profile...", [this] { create(); }));
        profiles->Add(make_button(this, "&Edit...", [this] { edit(); }), beside);
        profiles->Add(make_button(this, "&Load a File...", [this] { load(); }), beside);
        profiles->AddStretchSpacer();
        auto* again = new wxCheckBox(this, wxID_ANY, "Start with this game ne&xt time");
        again->SetValue(preferences.flag(load_last_profile_key, false));
        again->Bind(wxEVT_CHECKBOX, [&preferences](wxCommandEvent& event) {
            preferences.set_flag(load_last_profile_key, event.IsChecked());
        });
        profiles->Add(again, beside);

        show_entries(last_profile);
        auto* buttons = new wxBoxSizer(wxHORIZONTAL);
        if (const std::optional<GameChoice> sample = find_sample())
            buttons->Add(make_button(this, "Open the &Sample Map", [this, sample] { finish(*sample); }));
        buttons->AddStretchSpacer();
        buttons->Add(new wxButton(this, wxID_CANCEL, parent ? "Cancel" : "&Quit"));
        wxButton* start_button = make_button(this, "S&tart", [this] { start(); });
        start_button->SetDefault();
        buttons->Add(start_button, beside);

        SetSizer(new wxBoxSizer(wxVERTICAL));
        GetSizer()->Add(make_heading(this), wxSizerFlags().Border(wxALL, gap));
        GetSizer()->Add(list_, wxSizerFlags(inset).Proportion(1));
        GetSizer()->Add(note_, inset);
        GetSizer()->Add(profiles, inset);
        GetSizer()->Add(buttons, inset);
        fit_on_screen(*this, {chooser_width + 28, 650});
        if (!problem.empty())
            note_->say(problem, colors().error);

        list_->Bind(wxEVT_LISTBOX, [this](wxCommandEvent&) { describe_selected(); });
        list_->Bind(wxEVT_LISTBOX_DCLICK, [this](wxCommandEvent&) { start(); });
        list_->Bind(wxEVT_CHAR_HOOK, [this](wxKeyEvent& event) {
            if (event.GetKeyCode() == WXK_RETURN)
                start();
            else
                event.Skip();
        });
    }

    std::optional<GameChoice> run() { return ShowModal() == wxID_OK ? std::optional(choice_) : std::nullopt; }

private:
    const Entry* selected() const { return entries_.empty() ? nullptr : &entries_.at(list_->GetSelection()); }

    std::optional<GameChoice> find_sample() const {
        for (const Entry& entry : entries_) {
            if (entry.standing == Standing::installed && entry.profile->rules.find("sample-map"))
                return GameChoice{to_utf8(entry.file), std::string(entry.profile->rules.get("sample-map"))};
        }
        return std::nullopt;
    }

    void show_entries(const std::string& wanted) {
        entries_ = read_entries(catalog_, wanted);
        list_->show_rows(entries_.size());
        const auto entry = std::find_if(entries_.begin(), entries_.end(),
                                        [&](const Entry& each) { return to_utf8(each.file) == wanted; });
        if (!entries_.empty())
            list_->SetSelection(entry == entries_.end() ? 0 : static_cast<int>(entry - entries_.begin()));
        list_->SetFocus();
        describe_selected();
    }

    void describe_selected() {
        const Entry* entry = selected();
        if (!entry)
            note_->say("There is no profile in any configs folder.", colors().error);
        else if (!entry->profile)
            note_->say(describe(entry->profile.error()), colors().error);
        else if (entry->elsewhere)
            note_->say("Found in " + to_utf8(entry->elsewhere->folder) +
                           ". Start saves that in your profile.",
                       colors().faint_text);
        else if (entry->standing == Standing::not_found)
            note_->say("Edit the profile to say where the game is, or start without its textures.",
                       colors().faint_text);
        else
            note_->say(entry->profile->data_paths.empty() ? "It needs no game."
                                                          : "In " + to_utf8(base_of(*entry->profile)),
                       colors().faint_text);
    }

    static Path base_of(const Profile& profile) {
        const Result<Path> base = profile.resolve("");
        return base ? *base : profile.file.parent_path();
    }

    void create() {
        const Entry* entry = selected();
        if (const auto file =
                create_profile(this, catalog_, entry && entry->profile ? entry->profile->name : ""))
            show_entries(to_utf8(*file));
    }

    void edit() {
        const Entry* entry = selected();
        if (const auto file =
                entry && entry->profile ? edit_profile(this, catalog_, *entry->profile) : std::nullopt)
            show_entries(to_utf8(*file));
    }

    void load() {
        const wxString file = wxFileSelector("Load a Profile", {}, {}, {}, "Profiles (.xgc)|*.xgc;*.XGC",
                                             wxFD_OPEN | wxFD_FILE_MUST_EXIST, this);
        if (!file.empty())
            finish({from_wx(file)});
    }

    void start() {
        const Entry* entry = selected();
        if (!entry)
            return;
        if (!entry->elsewhere)
            return finish({to_utf8(entry->file)});
        const Profile& profile = *entry->profile;
        const Result<Profile> saved = save_profile(profile, with_install(profile, *entry->elsewhere),
                                                   file_for_changes(profile, catalog_.installation));
        if (saved)
            finish({to_utf8(saved->file)});
        else
            note_->say(describe(saved.error()), colors().error);
    }

    void finish(GameChoice choice) {
        choice_ = std::move(choice);
        EndModal(wxID_OK);
    }

    const Catalog& catalog_;
    std::vector<Entry> entries_;
    GameChoice choice_;
    RowList* list_;
    Note* note_;
};

} // namespace

std::string game_title(const Profile& profile) {
    const std::vector<std::string_view> lines = split(profile.comment, "\n");
    return lines.empty() ? profile.name : std::string(lines.front());
}

std::optional<GameChoice> choose_game(wxWindow* parent, const Catalog& catalog, Preferences& preferences,
                                      const std::string& last_profile, const std::string& problem) {
    return Chooser(parent, catalog, preferences, last_profile, problem).run();
}

} // namespace bw::gui
