#include "gui/profile_chooser.hpp"

#include "gui/look.hpp"
#include "gui/row_list.hpp"
#include "gui/text.hpp"

#include <bw/kit/text.hpp>

#include <wx/button.h>
#include <wx/dialog.h>
#include <wx/sizer.h>
#include <wx/statbmp.h>
#include <wx/stattext.h>

namespace bw::gui {
namespace {

constexpr int chooser_width = 560; // Logical pixels.

enum class Standing { installed, needs_no_files, not_found, unreadable };

struct Entry {
    Standing standing;
    std::string title;
    Path file;
    std::string sample_map;
};

std::vector<Entry> read_entries(const Catalog& catalog) {
    Log quiet([](const Diagnostic&) {}); // The chosen profile is read again, and reports then.
    std::vector<Entry> entries;
    for (const Path& file : list_profiles(catalog.installation.config_folders)) {
        const Result<Profile> profile = read_profile(file, quiet);
        if (!profile) {
            entries.push_back({Standing::unreadable, to_utf8(file.filename()), file});
            continue;
        }
        const Standing standing = profile->data_paths.empty() ? Standing::needs_no_files
                                  : is_installed(*profile)    ? Standing::installed
                                                              : Standing::not_found;
        entries.push_back(
            {standing, game_title(*profile), file, std::string(profile->rules.get("sample-map"))});
    }
    std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
        return std::tie(a.standing, a.title) < std::tie(b.standing, b.title);
    });
    return entries;
}

Row row_of(const Entry& entry) {
    constexpr const char* notes[] = {"Installed", "", "Game files not found", "Cannot be read"};
    return {.text = entry.title,
            .trailing = notes[static_cast<int>(entry.standing)],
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

} // namespace

std::string game_title(const Profile& profile) {
    const std::vector<std::string_view> lines = split(profile.comment, "\n");
    return lines.empty() ? profile.name : std::string(lines.front());
}

std::optional<GameChoice> choose_game(wxWindow* parent, const Catalog& catalog,
                                      const std::string& last_profile, const std::string& problem) {
    const std::vector<Entry> entries = read_entries(catalog);
    const auto sample = std::find_if(entries.begin(), entries.end(), [](const Entry& entry) {
        return entry.standing == Standing::installed && !entry.sample_map.empty();
    });
    const auto last = std::find_if(entries.begin(), entries.end(),
                                   [&](const Entry& entry) { return to_utf8(entry.file) == last_profile; });

    wxDialog dialog(parent, wxID_ANY, "Choose a Game");
    const int gap = dialog.FromDIP(18);
    auto* column = new wxBoxSizer(wxVERTICAL);
    column->Add(make_heading(&dialog), wxSizerFlags().Border(wxALL, gap));
    auto* list = new RowList(&dialog, [&](std::size_t index) { return row_of(entries[index]); }, 6);
    list->SetMinSize(dialog.FromDIP(wxSize(chooser_width, 380)));
    list->show_rows(entries.size());
    column->Add(list, wxSizerFlags(1).Expand().Border(wxLEFT | wxRIGHT, gap));
    if (!problem.empty() || entries.empty()) {
        auto* reason = new wxStaticText(&dialog, wxID_ANY, {});
        reason->SetLabelText(entries.empty() ? "There is no profile in any configs folder." : to_wx(problem));
        reason->SetForegroundColour(colors().error);
        reason->Wrap(dialog.FromDIP(chooser_width));
        column->Add(reason, wxSizerFlags().Border(wxLEFT | wxRIGHT | wxTOP, gap));
    }

    auto* buttons = new wxBoxSizer(wxHORIZONTAL);
    if (sample != entries.end())
        buttons->Add(new wxButton(&dialog, wxID_MORE, "Open the &Sample Map"));
    buttons->AddStretchSpacer();
    buttons->Add(new wxButton(&dialog, wxID_CANCEL), wxSizerFlags().Border(wxRIGHT, gap / 2));
    auto* start = new wxButton(&dialog, wxID_OK, "S&tart");
    buttons->Add(start);
    column->Add(buttons, wxSizerFlags().Expand().Border(wxALL, gap));
    dialog.SetSizerAndFit(column);
    dialog.Centre();

    start->SetDefault();
    start->Enable(!entries.empty());
    if (!entries.empty())
        list->SetSelection(last == entries.end() ? 0 : static_cast<int>(last - entries.begin()));
    list->SetFocus();
    list->Bind(wxEVT_LISTBOX_DCLICK, [&](wxCommandEvent&) { dialog.EndModal(wxID_OK); });
    list->Bind(wxEVT_CHAR_HOOK, [&](wxKeyEvent& event) {
        if (event.GetKeyCode() == WXK_RETURN && !entries.empty())
            dialog.EndModal(wxID_OK);
        else
            event.Skip();
    });
    dialog.Bind(wxEVT_BUTTON, [&](wxCommandEvent&) { dialog.EndModal(wxID_MORE); }, wxID_MORE);

    const int answer = dialog.ShowModal();
    if (answer == wxID_MORE)
        return GameChoice{to_utf8(sample->file), sample->sample_map};
    if (answer == wxID_OK)
        return GameChoice{to_utf8(entries.at(list->GetSelection()).file)};
    return std::nullopt;
}

} // namespace bw::gui
