// The game's entity classes, with a picture of each.
#include "base/parallel.hpp"
#include "gui/class_picker.hpp"
#include "gui/fuzzy.hpp"
#include "gui/look.hpp"
#include "gui/panel.hpp"
#include "gui/text.hpp"
#include "scene/class_picture.hpp"

#include <bw/kit/text.hpp>

#include <wx/button.h>
#include <wx/dc.h>
#include <wx/image.h>
#include <wx/sizer.h>
#include <wx/textctrl.h>
#include <wx/vlbox.h>

#include <climits>

namespace bw::gui {
namespace {

constexpr int picture_side = 40, row_margin = 3; // Logical pixels.

/// Half the size, which smooths the edges.
wxBitmap shrunk(const Image& picture, double scale) {
    wxImage image(static_cast<int>(picture.size.width), static_cast<int>(picture.size.height));
    image.InitAlpha();
    for (std::size_t pixel = 0; pixel < picture.rgba.size() / 4; ++pixel) {
        std::copy_n(&picture.rgba[pixel * 4], 3, image.GetData() + pixel * 3);
        image.GetAlpha()[pixel] = picture.rgba[pixel * 4 + 3];
    }
    return {image.Scale(image.GetWidth() / 2, image.GetHeight() / 2, wxIMAGE_QUALITY_BOX_AVERAGE), -1, scale};
}

/// Pictures are drawn on workers, when their rows first come into sight.
class ClassList : public wxVListBox {
public:
    ClassList(wxWindow* parent, Context& context)
        : wxVListBox(parent, wxID_ANY, wxDefaultPosition, wxDefaultSize, wxBORDER_NONE), context_(context) {
        SetBackgroundColour(colors().paper);
    }

    void set_classes(std::shared_ptr<const EntityClasses> classes) {
        rows_.clear();
        pictures_.clear();
        classes_ = std::move(classes);
    }

    /// Names that match come before descriptions that do.
    void search(const std::string& query) {
        std::vector<std::pair<int, const EntityClass*>> matches;
        for (const EntityClass& each : classes_->all()) {
            const std::optional<int> score = fuzzy_score(query, each.name);
            if (can_be_created(each) &&
                (score || lower(each.description).find(lower(query)) != std::string::npos))
                matches.emplace_back(score.value_or(INT_MIN), &each);
        }
        if (!query.empty())
            std::stable_sort(matches.begin(), matches.end(),
                             [](auto a, auto b) { return a.first > b.first; });
        rows_.clear();
        for (const auto& match : matches)
            rows_.push_back(match.second);
        SetItemCount(rows_.size());
        SetSelection(rows_.empty() ? wxNOT_FOUND : 0);
        Refresh();
    }

    /// Null if there is none.
    const EntityClass* chosen() const {
        const auto row = static_cast<std::size_t>(GetSelection());
        return row < rows_.size() ? rows_[row] : nullptr;
    }

private:
    wxCoord OnMeasureItem(std::size_t) const override {
        return std::max(FromDIP(picture_side), 2 * GetCharHeight()) + 2 * FromDIP(row_margin);
    }

    void OnDrawBackground(wxDC& dc, const wxRect& area, std::size_t row) const override {
        if (IsSelected(row))
            fill(dc, area, blend(colors().paper, colors().accent, 0.24));
    }

    void OnDrawItem(wxDC& dc, const wxRect& area, std::size_t row) const override {
        const EntityClass& definition = *rows_[row];
        const int gap = FromDIP(8), side = FromDIP(picture_side), line = GetCharHeight();
        if (const wxBitmap& picture = picture_of(definition); picture.IsOk())
            dc.DrawBitmap(picture, area.x + gap, area.y + (area.height - side) / 2);
        wxRect text(area.x + side + 2 * gap, area.y + area.height / 2 - line, area.width - side - 3 * gap,
                    line);
        dc.SetFont(GetFont());
        wxRect name = text;
        if (definition.brush)
            name.width -= draw_text(dc, "brush", text, colors().faint_text, wxALIGN_RIGHT) + gap;
        draw_text(dc, definition.name, name, colors().text);
        text.y += line;
        dc.SetFont(GetFont().Scaled(0.9F));
        draw_text(dc, summary_of(definition), text, colors().faint_text);
    }

    /// Not yet IsOk while it is being drawn.
    const wxBitmap& picture_of(const EntityClass& definition) const {
        const auto [entry, added] = pictures_.try_emplace(&definition);
        if (!added)
            return entry->second;
        const double scale = GetContentScaleFactor();
        const auto side = static_cast<std::uint32_t>(2 * FromDIP(picture_side) * scale);
        // The job keeps `classes`, which owns `definition`. Posts are dropped once the window closes.
        jobs_.run_unattended(
            [list = const_cast<ClassList*>(this), classes = classes_, &definition, side, scale] {
                Context& context = list->context_;
                Image picture = class_picture(context.editor().game(), definition, side);
                context.post([list, classes, scale, &definition, picture = std::move(picture)] {
                    if (classes == list->classes_)
                        list->pictures_[&definition] = shrunk(picture, scale);
                    list->Refresh();
                });
            });
        return entry->second;
    }

    Context& context_;
    std::shared_ptr<const EntityClasses> classes_;
    std::vector<const EntityClass*> rows_;
    mutable std::map<const EntityClass*, wxBitmap> pictures_;
    mutable JobGroup jobs_; // Last, so that the jobs end before what they use.
};

class ClassPanel : public Panel {
public:
    ClassPanel(wxWindow* parent, Context& context)
        : Panel(parent, context), search_(new wxTextCtrl(this, wxID_ANY)),
          list_(new ClassList(this, context)),
          help_(new wxTextCtrl(this, wxID_ANY, {}, wxDefaultPosition, {-1, 6 * GetCharHeight()},
                               wxTE_MULTILINE | wxTE_READONLY | wxBORDER_NONE)),
          create_(new wxButton(this, wxID_ANY, "Place")) {
        search_->SetHint("Search classes");
        help_->SetFont(GetFont().Scaled(0.9F));
        const wxSizerFlags spaced = wxSizerFlags().Expand().Border(wxALL, FromDIP(6));
        SetSizer(new wxBoxSizer(wxVERTICAL));
        GetSizer()->Add(search_, spaced);
        GetSizer()->Add(list_, wxSizerFlags(1).Expand());
        GetSizer()->Add(help_, wxSizerFlags(spaced).Border(wxLEFT | wxRIGHT | wxTOP, FromDIP(6)));
        GetSizer()->Add(create_, spaced);

        search_->Bind(wxEVT_TEXT, [this](wxCommandEvent&) { search(); });
        search_->Bind(wxEVT_CHAR_HOOK, &ClassPanel::on_search_key, this);
        list_->Bind(wxEVT_LISTBOX, [this](wxCommandEvent&) { refresh(); });
        list_->Bind(wxEVT_LISTBOX_DCLICK, [this](wxCommandEvent&) { create(); });
        create_->Bind(wxEVT_BUTTON, [this](wxCommandEvent&) { create(); });
    }

    void refresh() override {
        if (const std::uint64_t revision = editor().game().asset_revision(); revision != asset_revision_) {
            asset_revision_ = revision;
            list_->set_classes(editor().game().entity_classes());
            return search();
        }
        const EntityClass* chosen = list_->chosen();
        const SelectionSummary& selected = editor().scene().selection();
        const bool lacks_brushes = chosen && chosen->brush && selected.brushes + selected.patches == 0;
        const char* label = lacks_brushes             ? "Select Brushes to Make One"
                            : chosen && chosen->brush ? "Make from Selected Brushes"
                                                      : "Place in the Middle of the View";
        if (create_->GetLabel() != label)
            create_->SetLabel(label);
        create_->Enable(chosen && !lacks_brushes);
        if (const wxString help = to_wx(help_for(chosen)); help != help_->GetValue())
            help_->ChangeValue(help);
    }

private:
    std::string help_for(const EntityClass* chosen) const {
        if (chosen)
            return chosen->description;
        return editor().scene().classes().all().empty() ? "The profile names no entity definitions. Entity > "
                                                          "Create Entity takes any class by name."
                                                        : "No class matches.";
    }

    void search() {
        list_->search(from_wx(search_->GetValue()));
        refresh();
    }

    void create() {
        if (const EntityClass* chosen = list_->chosen())
            context().run("entity.create", {{"class", chosen->name}});
    }

    void on_search_key(wxKeyEvent& event) {
        const int key = event.GetKeyCode(), last = static_cast<int>(list_->GetItemCount()) - 1;
        if (key == WXK_RETURN || key == WXK_NUMPAD_ENTER) {
            create();
        } else if ((key == WXK_UP || key == WXK_DOWN) && last >= 0) {
            list_->SetSelection(std::clamp(list_->GetSelection() + (key == WXK_UP ? -1 : 1), 0, last));
            refresh();
        } else {
            event.Skip();
        }
    }

    wxTextCtrl* search_;
    ClassList* list_;
    wxTextCtrl* help_;
    wxButton* create_;
    std::optional<std::uint64_t> asset_revision_;
};

} // namespace

Panel* make_class_panel(wxWindow* parent, Context& context) {
    return new ClassPanel(parent, context);
}

} // namespace bw::gui
