#include "gui/path_field.hpp"

#include "gui/form.hpp"
#include "gui/look.hpp"
#include "gui/text.hpp"
#include "registry/profile_editing.hpp"

#include <bw/kit/text.hpp>

#include <wx/button.h>
#include <wx/dirdlg.h>
#include <wx/filedlg.h>
#include <wx/sizer.h>
#include <wx/textctrl.h>

namespace bw::gui {
namespace {

wxString lines_of(const std::vector<std::string>& paths) {
    wxString text;
    for (const std::string& path : paths)
        text += (text.empty() ? "" : "\n") + to_wx(path);
    return text;
}

} // namespace

PathField::PathField(wxWindow* parent, wxFlexGridSizer& grid, const char* label, PathKind kind,
                     const Profile& profile)
    : kind_(kind), profile_(profile) {
    const bool list = kind == PathKind::folders;
    const wxSizerFlags level = wxSizerFlags().Border(wxTOP, parent->FromDIP(8));
    grid.Add(new wxStaticText(parent, wxID_ANY, label), level);
    text_ =
        new wxTextCtrl(parent, wxID_ANY, {}, wxDefaultPosition, parent->FromDIP(wxSize(200, list ? 60 : -1)),
                       list ? wxTE_MULTILINE | wxTE_DONTWRAP : 0);
    grid.Add(text_, wxSizerFlags().Expand());

    auto* buttons = new wxBoxSizer(wxVERTICAL);
    buttons->Add(make_button(parent, list ? "Add..." : "Browse...", [this] { browse(); }),
                 wxSizerFlags().Expand());
    if (list) {
        text_->SetToolTip("One on each line, or with , or ; between them. The first is searched first.");
        auto* arrows = new wxBoxSizer(wxHORIZONTAL);
        for (const int by : {-1, 1}) {
            auto* button = new wxButton(parent, wxID_ANY, by < 0 ? "Up" : "Down", wxDefaultPosition,
                                        wxDefaultSize, wxBU_EXACTFIT);
            button->Bind(wxEVT_BUTTON, [this, by](wxCommandEvent&) { move_current(by); });
            arrows->Add(button, wxSizerFlags(1));
        }
        buttons->Add(arrows, wxSizerFlags().Expand().Border(wxTOP, parent->FromDIP(2)));
        grid.AddGrowableRow(grid.GetItemCount() / grid.GetCols());
    }
    grid.Add(buttons, wxSizerFlags().Expand());
    mark_ = new wxStaticText(parent, wxID_ANY, {}, wxDefaultPosition, parent->FromDIP(wxSize(130, -1)),
                             wxST_NO_AUTORESIZE);
    grid.Add(mark_, level);
}

void PathField::show(const std::vector<std::string>& paths) {
    whole_ = paths;
    text_->ChangeValue(lines_of(paths));
}

std::vector<std::string> PathField::paths() const {
    const std::string text = from_wx(text_->GetValue());
    std::vector<std::string> paths;
    for (const std::string_view line : split(text, "\n")) {
        if (kind_ != PathKind::folders || std::find(whole_.begin(), whole_.end(), line) != whole_.end()) {
            paths.emplace_back(line);
        } else {
            const std::vector<std::string> parts = split_paths(line);
            paths.insert(paths.end(), parts.begin(), parts.end());
        }
    }
    return paths;
}

Status PathField::check(const std::string& path) const {
    if (kind_ == PathKind::program) {
        wxPathList programs;
        programs.AddEnvList("PATH");
        if (!programs.FindValidPath(to_wx(path)).empty())
            return {};
    }
    return check_path(profile_, kind_ == PathKind::base ? "" : path);
}

void PathField::mark() {
    const std::vector<std::string> all = paths();
    const wxString text = text_->GetValue();
    std::size_t missing = 0, at = 0;
    std::string reasons;
    for (const std::string& path : all) {
        const Status found = check(path);
        missing += found ? 0 : 1;
        reasons += found ? "" : found.error().message + "\n";
        const wxColour& color = found ? colors().text : colors().warning;
        const std::size_t start = text.find(to_wx(path), at);
        at = start + to_wx(path).length();
        if (kind_ == PathKind::folders)
            text_->SetStyle(static_cast<long>(start), static_cast<long>(at), wxTextAttr(color));
    }
    const std::string count =
        all.size() == 1 ? "Not" : std::to_string(missing) + " of " + std::to_string(all.size()) + " not";
    mark_->SetLabelText(to_wx(all.empty() ? "" : missing == 0 ? "✓ Found" : "✗ " + count + " found"));
    mark_->SetForegroundColour(missing == 0 ? colors().faint_text : colors().warning);
    mark_->SetToolTip(to_wx(trim(reasons)));
}

void PathField::browse() {
    const Result<Path> base = profile_.resolve("");
    const wxString start = base ? to_wx(to_utf8(*base)) : wxString();
    const wxString chosen =
        kind_ == PathKind::program
            ? wxFileSelector("The Game's Program", start, {}, {}, "*", wxFD_OPEN | wxFD_FILE_MUST_EXIST,
                             text_)
            : wxDirSelector("Choose a Folder", start, wxDD_DEFAULT_STYLE, wxDefaultPosition, text_);
    if (chosen.empty())
        return;
    // What lies in the game's folder goes along when that is changed.
    std::string path = from_wx(chosen);
    if (base && kind_ != PathKind::base && path.starts_with(to_utf8(*base) + '/'))
        path.erase(0, to_utf8(*base).size() + 1);
    whole_ = kind_ == PathKind::folders ? paths() : std::vector<std::string>();
    whole_.push_back(path);
    text_->SetValue(lines_of(whole_));
}

void PathField::move_current(int by) {
    long column = 0, row = 0;
    text_->PositionToXY(text_->GetInsertionPoint(), &column, &row);
    std::vector<std::string> all = paths();
    if (std::min(row, row + by) < 0 || std::max(row, row + by) >= std::ssize(all))
        return;
    std::swap(all[row], all[row + by]);
    text_->SetValue(lines_of(all));
    const long start = text_->XYToPosition(0, row + by);
    text_->SetFocus();
    text_->SetSelection(start, start + text_->GetLineLength(row + by));
}

} // namespace bw::gui
