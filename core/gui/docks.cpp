#include "gui/docks.hpp"

#include "gui/canvas_panel.hpp"
#include "gui/look.hpp"
#include "gui/preferences.hpp"
#include "gui/text.hpp"

#include <wx/aui/auibook.h>
#include <wx/aui/dockart.h>
#include <wx/dc.h>
#include <wx/display.h>
#include <wx/sizer.h>

namespace bw::gui {
namespace {

/// Flat tabs. One that has an icon shows its title only while it is in front, so that many fit.
class TabArt : public wxAuiGenericTabArt {
public:
    wxAuiTabArt* Clone() override { return new TabArt(*this); }
    int GetIndentSize() override { return 0; }
    int GetBorderWidth(wxWindow*) override { return 0; }
    void DrawBorder(wxDC&, wxWindow*, const wxRect&) override {}

    int GetBestTabCtrlSize(wxWindow* window, const wxAuiNotebookPageArray&, const wxSize&) override {
        return height(window);
    }

    void DrawBackground(wxDC& dc, wxWindow*, const wxRect& area) override {
        fill(dc, area, colors().chrome);
        fill(dc, {area.x, area.GetBottom(), area.width, 1}, colors().line);
    }

    wxSize GetTabSize(wxDC& dc, wxWindow* window, const wxString& title, const wxBitmapBundle& picture,
                      bool active, int, int* advance) override {
        const int margin = window->FromDIP(picture.IsOk() ? 6 : 10);
        dc.SetFont(window->GetFont());
        *advance = margin;
        if (picture.IsOk())
            *advance += picture.GetPreferredLogicalSizeFor(window).x + margin;
        if (active || !picture.IsOk())
            *advance += dc.GetTextExtent(title).x + margin;
        return {*advance, height(window)};
    }

    void DrawTab(wxDC& dc, wxWindow* window, const wxAuiNotebookPage& page, const wxRect& room, int,
                 wxRect* area, wxRect*, int* advance) override {
        *area = {room.GetPosition(),
                 GetTabSize(dc, window, page.caption, page.bitmap, page.active, 0, advance)};
        const wxDCClipper clipper(dc, room);
        const int margin = window->FromDIP(page.bitmap.IsOk() ? 6 : 10), mark = window->FromDIP(2);
        if (page.hover)
            fill(dc, {area->x, area->y, area->width, area->height - 1},
                 blend(colors().chrome, colors().text, 0.08));
        if (page.active)
            fill(dc, {area->x, area->y + area->height - mark, area->width, mark}, colors().accent);
        wxRect label(area->x + margin, area->y, area->width, area->height - mark);
        if (page.bitmap.IsOk()) {
            const wxBitmap bitmap = page.bitmap.GetBitmapFor(window);
            dc.DrawBitmap(bitmap, wxRect(bitmap.GetLogicalSize()).CenterIn(label, wxVERTICAL).GetPosition() +
                                      wxPoint(label.x, 0));
            label.x += bitmap.GetLogicalSize().x + margin;
        }
        if (page.active || !page.bitmap.IsOk())
            draw_text(dc, from_wx(page.caption), label, page.active ? colors().text : colors().faint_text);
    }

private:
    static int height(const wxWindow* window) { return window->GetCharHeight() + window->FromDIP(13); }
};

class DockArt : public wxAuiDefaultDockArt {
public:
    explicit DockArt(const wxWindow& window) {
        SetMetric(wxAUI_DOCKART_PANE_BORDER_SIZE, 0);
        SetMetric(wxAUI_DOCKART_SASH_SIZE, window.FromDIP(4));
        SetMetric(wxAUI_DOCKART_GRIPPER_SIZE, window.FromDIP(6));
        SetColour(wxAUI_DOCKART_BACKGROUND_COLOUR, colors().chrome);
        SetMetric(wxAUI_DOCKART_GRADIENT_TYPE, wxAUI_GRADIENT_NONE);
        SetMetric(wxAUI_DOCKART_CAPTION_SIZE, window.GetCharHeight() + window.FromDIP(8));
        SetColour(wxAUI_DOCKART_INACTIVE_CAPTION_COLOUR, colors().chrome);
        SetColour(wxAUI_DOCKART_INACTIVE_CAPTION_TEXT_COLOUR, colors().text);
    }

    void DrawSash(wxDC& dc, wxWindow*, int, const wxRect& area) override { fill(dc, area, colors().chrome); }

    void DrawGripper(wxDC& dc, wxWindow* window, const wxRect& area, wxAuiPaneInfo& pane) override {
        fill(dc, area, colors().chrome);
        const wxSize bar = window->FromDIP(pane.HasGripperTop() ? wxSize(28, 2) : wxSize(2, 28));
        fill(dc, wxRect(bar).CenterIn(area), blend(colors().chrome, colors().text, 0.25));
    }
};

std::string front_tab_key(const wxAuiPaneInfo& pane) {
    return "docks/" + from_wx(pane.name);
}

} // namespace

Docks::Docks(wxWindow* host, wxWindow* views, Context& context) : context_(context), manager_(host) {
    manager_.SetArtProvider(new DockArt(*host));
    manager_.SetDockSizeConstraint(0.5, 0.5);
    manager_.AddPane(views, wxAuiPaneInfo().Name("views").CenterPane().PaneBorder(false));

    const bool roomy = host->ToDIP(wxDisplay().GetClientArea().GetSize()).y >= 900;
    add_dock(DockPlace::side,
             wxAuiPaneInfo().Name("side").Caption("Panels").Right().Layer(1).GripperTop().BestSize(
                 host->FromDIP(wxSize(roomy ? 360 : 330, 600))));
    add_dock(DockPlace::bottom, wxAuiPaneInfo()
                                    .Name("bottom")
                                    .Caption("Messages")
                                    .Bottom()
                                    .Show(roomy)
                                    .BestSize(host->FromDIP(wxSize(800, 180))));

    first_arrangement_ = manager_.SavePerspective();
    const wxString saved = to_wx(context.preferences().text("docks/arrangement"));
    if (!saved.empty() && !(manager_.LoadPerspective(saved, false) && manager_.GetPane(views).IsShown()))
        manager_.LoadPerspective(first_arrangement_, false);
    // Shown before the main window, a floating dock would end up behind it.
    for (const Tab& tab : tabs_) {
        if (wxAuiPaneInfo& pane = manager_.GetPane(tab.book); pane.IsFloating() && pane.IsShown())
            floating_later_.push_back(pane.Hide().window);
    }
    manager_.Update();
    manager_.Bind(wxEVT_AUI_PANE_CLOSE, [this](wxAuiManagerEvent&) { context_.changed(); });
}

void Docks::add_dock(DockPlace place, wxAuiPaneInfo pane) {
    wxWindow* host = manager_.GetManagedWindow();
    auto* book =
        new wxAuiNotebook(host, wxID_ANY, wxDefaultPosition, pane.best_size,
                          wxAUI_NB_TOP | wxAUI_NB_TAB_SPLIT | wxAUI_NB_SCROLL_BUTTONS | wxBORDER_NONE);
    book->SetArtProvider(new TabArt);
    const_cast<wxAuiManager&>(book->GetAuiManager()).SetArtProvider(new DockArt(*host));
    const std::string front = context_.preferences().text(front_tab_key(pane));
    for (const PanelInfo& info : panel_list()) {
        if (info.place != place)
            continue;
        tabs_.push_back({&info, book, new wxPanel(book)});
        book->AddPage(tabs_.back().page, to_wx(info.title), info.id == front,
                      place == DockPlace::side ? icon("panel-" + info.id) : wxBitmapBundle());
        book->SetPageToolTip(book->GetPageCount() - 1, to_wx(info.title));
    }
    book->Bind(wxEVT_AUINOTEBOOK_PAGE_CHANGED, [this](wxAuiNotebookEvent&) { context_.changed(); });
    manager_.AddPane(book, pane.FloatingSize(pane.best_size)
                               .CaptionVisible(false)
                               .Gripper()
                               .PaneBorder(false)
                               .MinSize(host->FromDIP(wxSize(200, 70))));
}

const Docks::Tab* Docks::find(std::string_view panel) const {
    const auto tab =
        std::find_if(tabs_.begin(), tabs_.end(), [&](const Tab& each) { return each.info->id == panel; });
    return tab == tabs_.end() ? nullptr : &*tab;
}

bool Docks::shown(const Tab& tab) const {
    return manager_.GetPane(tab.book).IsShown() && tab.page->IsShown();
}

bool Docks::shown(std::string_view panel) const {
    const Tab* tab = find(panel);
    return tab && shown(*tab);
}

void Docks::show(std::string_view panel) {
    const Tab* tab = find(panel);
    if (!tab)
        return;
    // Selecting a tab takes the focus, and the shortcuts with it.
    wxWindow* focus = wxWindow::FindFocus();
    tab->book->SetSelection(tab->book->GetPageIndex(tab->page));
    if (wxAuiPaneInfo& pane = manager_.GetPane(tab->book); !pane.IsShown()) {
        pane.Show();
        manager_.Update();
    }
    if (focus && focus->IsShownOnScreen())
        focus->SetFocus();
    context_.changed();
}

void Docks::toggle(std::string_view panel) {
    if (!shown(panel))
        return show(panel);
    wxAuiPaneInfo& pane = manager_.GetPane(find(panel)->book);
    pane.Hide().BestSize(pane.rect.GetSize());
    manager_.Update();
}

void Docks::show_canvas(const std::string& id) {
    const ExtensionCanvas& canvas = *context_.editor().extensions().canvas(id);
    wxWindow* host = manager_.GetManagedWindow();
    Panel*& panel = canvases_[id];
    if (!panel) {
        panel = new CanvasPanel(host, context_, id);
        const wxSize size = host->FromDIP(wxSize(420, 420));
        manager_.AddPane(
            panel,
            wxAuiPaneInfo().Name(to_wx(id)).Left().BestSize(size).FloatingSize(size).MinSize(size / 4));
    }
    const std::string title = canvas.info.title.substr(0, canvas.info.title.find("..."));
    manager_.GetPane(panel).Caption(to_wx(title)).Show();
    manager_.Update();
    panel->SetFocusIgnoringChildren();
    context_.changed();
}

void Docks::refresh_canvases() {
    for (const auto& [id, panel] : canvases_) {
        wxAuiPaneInfo& pane = manager_.GetPane(panel);
        if (!pane.IsShown())
            continue;
        if (context_.editor().extensions().canvas(id)) {
            panel->refresh();
        } else {
            pane.Hide();
            manager_.Update();
        }
    }
}

void Docks::reset() {
    manager_.LoadPerspective(first_arrangement_);
}

void Docks::refresh() {
    for (wxWindow* book : std::exchange(floating_later_, {})) {
        manager_.GetPane(book).Show();
        manager_.Update();
    }
    refresh_canvases();
    for (Tab& tab : tabs_) {
        if (!shown(tab))
            continue;
        if (!tab.panel) {
            tab.panel = tab.info->make(tab.page, context_);
            tab.page->SetSizer(new wxBoxSizer(wxVERTICAL));
            tab.page->GetSizer()->Add(tab.panel, wxSizerFlags(1).Expand());
            tab.page->Layout();
        }
        tab.panel->refresh();
    }
}

void Docks::remember() {
    context_.preferences().set("docks/arrangement", from_wx(manager_.SavePerspective()));
    for (const Tab& tab : tabs_) {
        if (tab.book->GetCurrentPage() == tab.page)
            context_.preferences().set(front_tab_key(manager_.GetPane(tab.book)), tab.info->id);
    }
}

} // namespace bw::gui
