#include "gui/picker.hpp"

#include "gui/fuzzy.hpp"
#include "gui/look.hpp"
#include "gui/text.hpp"

#include <wx/dialog.h>
#include <wx/sizer.h>
#include <wx/stattext.h>
#include <wx/textctrl.h>

#include <algorithm>

namespace bw::gui {
namespace {

class Picker : public wxDialog {
public:
    Picker(wxWindow* parent, PickerSpec spec)
        : wxDialog(parent, wxID_ANY, to_wx(spec.title), wxDefaultPosition, wxDefaultSize,
                   wxDEFAULT_DIALOG_STYLE | wxRESIZE_BORDER),
          spec_(std::move(spec)), field_(new wxTextCtrl(this, wxID_ANY)),
          list_(new RowList(this, [this](std::size_t index) { return row(index); }, 5)) {
        auto* hint = new wxStaticText(
            this, wxID_ANY, to_wx(spec_.hint.empty() ? "Type to search. Enter chooses." : spec_.hint));
        hint->SetForegroundColour(colors().faint_text);
        SetSizer(new wxBoxSizer(wxVERTICAL));
        GetSizer()->Add(field_, wxSizerFlags().Expand().Border(wxALL, FromDIP(8)));
        GetSizer()->Add(list_, wxSizerFlags(1).Expand());
        GetSizer()->Add(hint, wxSizerFlags().Border(wxALL, FromDIP(8)));
        SetClientSize(FromDIP(wxSize(760, 460)));
        CentreOnParent();

        field_->Bind(wxEVT_TEXT, [this](wxCommandEvent&) { search(); });
        list_->Bind(wxEVT_LISTBOX, [this](wxCommandEvent&) { field_->SetFocus(); });
        list_->Bind(wxEVT_LISTBOX_DCLICK, [this](wxCommandEvent&) { accept(); });
        Bind(wxEVT_CHAR_HOOK, &Picker::on_key, this);
        search();
        field_->SetFocus();
    }

    const std::string& chosen() const { return matches_.at(list_->GetSelection()).item->value; }

private:
    struct Match {
        const Pickable* item;
        int score;
    };

    Row row(std::size_t index) const {
        return matches_.empty() ? Row{.detail = "Nothing matches."} : matches_[index].item->row;
    }

    void search() {
        const std::string query = from_wx(field_->GetValue());
        matches_.clear();
        for (const Pickable& item : spec_.items) {
            if (const auto score =
                    std::max(fuzzy_score(query, item.row.text), fuzzy_score(query, item.value)))
                matches_.push_back({&item, *score});
        }
        std::stable_sort(matches_.begin(), matches_.end(),
                         [](const Match& a, const Match& b) { return a.score > b.score; });
        typed_ = spec_.from_typed ? spec_.from_typed(query) : std::nullopt;
        if (typed_)
            matches_.insert(matches_.begin(), {&*typed_});
        list_->show_rows(std::max<std::size_t>(matches_.size(), 1));
        list_->SetSelection(matches_.empty() ? wxNOT_FOUND : 0);
        list_->ScrollToRow(0);
    }

    void step(int rows) {
        if (!matches_.empty())
            list_->SetSelection(
                std::clamp(list_->GetSelection() + rows, 0, static_cast<int>(matches_.size()) - 1));
    }

    void accept() {
        if (!matches_.empty() && list_->GetSelection() != wxNOT_FOUND)
            EndModal(wxID_OK);
    }

    void on_key(wxKeyEvent& event) {
        const int page = static_cast<int>(list_->GetVisibleRowsEnd() - list_->GetVisibleRowsBegin()) - 1;
        switch (event.GetKeyCode()) {
        case WXK_UP:
            return step(-1);
        case WXK_DOWN:
            return step(1);
        case WXK_PAGEUP:
            return step(-page);
        case WXK_PAGEDOWN:
            return step(page);
        case WXK_RETURN:
        case WXK_NUMPAD_ENTER:
            return accept();
        case WXK_ESCAPE:
            return EndModal(wxID_CANCEL);
        default:
            event.Skip();
        }
    }

    PickerSpec spec_;
    std::optional<Pickable> typed_;
    std::vector<Match> matches_;
    wxTextCtrl* field_;
    RowList* list_;
};

} // namespace

std::optional<std::string> pick(wxWindow* parent, PickerSpec spec) {
    Picker picker(parent, std::move(spec));
    return picker.ShowModal() == wxID_OK ? std::optional(picker.chosen()) : std::nullopt;
}

} // namespace bw::gui
