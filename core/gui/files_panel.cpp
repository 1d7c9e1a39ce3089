// The game's merged files, with the archive or folder that supplies each and the copies that it hides.
#include "gui/fuzzy.hpp"
#include "gui/look.hpp"
#include "gui/panel.hpp"
#include "gui/row_list.hpp"
#include "gui/text.hpp"

#include <bw/kit/path.hpp>

#include <wx/checkbox.h>
#include <wx/sizer.h>
#include <wx/srchctrl.h>
#include <wx/textctrl.h>

namespace bw::gui {
namespace {

class FilesPanel : public Panel {
public:
    FilesPanel(wxWindow* parent, Context& context)
        : Panel(parent, context), search_(new wxSearchCtrl(this, wxID_ANY)),
          hiding_(new wxCheckBox(this, wxID_ANY, "Only files that hide a copy")),
          list_(new RowList(this, [this](std::size_t index) { return row(shown_.at(index)); })),
          details_(new wxTextCtrl(this, wxID_ANY, {}, wxDefaultPosition, FromDIP(wxSize(100, 150)),
                                  wxTE_MULTILINE | wxTE_READONLY)) {
        search_->SetDescriptiveText("Search the game's files");
        const wxSizerFlags spaced = wxSizerFlags().Expand().Border(wxALL, FromDIP(4));
        SetSizer(new wxBoxSizer(wxVERTICAL));
        GetSizer()->Add(search_, spaced);
        GetSizer()->Add(hiding_, spaced);
        GetSizer()->Add(list_, wxSizerFlags(1).Expand());
        GetSizer()->Add(details_, spaced);
        search_->Bind(wxEVT_TEXT, [this](wxCommandEvent&) { list_files(); });
        hiding_->Bind(wxEVT_CHECKBOX, [this](wxCommandEvent&) { list_files(); });
        list_->Bind(wxEVT_LISTBOX, [this](wxCommandEvent&) { show_details(); });
        list_->Bind(wxEVT_LISTBOX_DCLICK,
                    [this](wxCommandEvent& event) { enter(shown_.at(event.GetInt())); });
    }

    void refresh() override {
        if (std::exchange(revision_, editor().game().asset_revision()) != editor().game().asset_revision())
            list_files();
    }

private:
    struct Entry {
        std::string path; // A folder's ends in a slash.
        std::size_t files = 0;
        bool goes_up = false;
    };

    FileSources sources_of(const std::string& path) const {
        return editor().game().files().which(path).value_or(FileSources{});
    }

    Row row(const Entry& entry) const {
        if (entry.goes_up)
            return {.text = "..", .detail = folder_};
        const std::string name = flat_ ? entry.path : entry.path.substr(folder_.size());
        if (entry.files > 0)
            return {
                .text = name, .trailing = counted(entry.files, "file", "files"), .color = colors().accent};
        const FileSources sources = sources_of(entry.path);
        return {.text = name,
                .trailing = std::string(file_name(sources.source)) +
                            (sources.shadowed.empty() ? "" : " +" + std::to_string(sources.shadowed.size()))};
    }

    void enter(const Entry& entry) {
        if (entry.files == 0 && !entry.goes_up)
            return;
        folder_ = entry.path;
        list_files();
    }

    void list_files() {
        const std::string search = from_wx(search_->GetValue());
        flat_ = !search.empty() || hiding_->GetValue();
        // Folders first. Archives may spell one folder in different cases.
        std::map<std::pair<bool, std::string>, Entry> entries;
        for (std::string& path : editor().game().files().list(flat_ ? "" : folder_)) {
            if (!has_all_words(path, search) || (hiding_->GetValue() && sources_of(path).shadowed.empty()))
                continue;
            const std::size_t slash = flat_ ? std::string::npos : path.find('/', folder_.size());
            const bool is_file = slash == std::string::npos;
            path.resize(is_file ? path.size() : slash + 1);
            entries.try_emplace({is_file, lower(path)}, Entry{path}).first->second.files += is_file ? 0 : 1;
        }
        shown_.clear();
        if (!flat_ && !folder_.empty())
            shown_.push_back(
                {std::string(folder_of(std::string_view(folder_).substr(0, folder_.size() - 1))), 0, true});
        for (auto& entry : entries)
            shown_.push_back(std::move(entry.second));
        list_->show_rows(shown_.size());
        if (!shown_.empty())
            list_->SetSelection(0);
        show_details();
    }

    void show_details() {
        const int selected = list_->GetSelection();
        if (shown_.empty() || selected < 0)
            return details_->ChangeValue(flat_ ? "No file matches." : "The profile's paths hold no files.");
        const Entry& entry = shown_.at(selected);
        if (entry.files > 0 || entry.goes_up)
            return details_->ChangeValue(
                "Double-click a folder to open it. Choose a file to see where it comes from.");
        const FileSources sources = sources_of(entry.path);
        std::string text = entry.path + "\nFrom " + sources.source;
        for (const std::string& source : sources.shadowed)
            text += "\nHides the copy in " + source;
        details_->ChangeValue(to_wx(text));
    }

    wxSearchCtrl* search_;
    wxCheckBox* hiding_;
    RowList* list_;
    wxTextCtrl* details_;
    std::optional<std::uint64_t> revision_;
    std::string folder_;
    bool flat_ = false; // Matches from every folder are listed.
    std::vector<Entry> shown_;
};

} // namespace

Panel* make_files_panel(wxWindow* parent, Context& context) {
    return new FilesPanel(parent, context);
}

} // namespace bw::gui
