// The prefab browser. A double click inserts one in the middle of the active view.
#include "commands/prefabs.hpp"
#include "editor/wireframe.hpp"
#include "gui/fuzzy.hpp"
#include "gui/look.hpp"
#include "gui/panel.hpp"
#include "gui/row_list.hpp"
#include "gui/text.hpp"

#include <bw/kit/path.hpp>

#include <wx/button.h>
#include <wx/choice.h>
#include <wx/dcbuffer.h>
#include <wx/sizer.h>
#include <wx/srchctrl.h>
#include <wx/timer.h>

#include <future>
#include <set>

namespace bw::gui {
namespace {

constexpr int rescan_milliseconds = 1500;

/// What the worker found on the disk.
struct Findings {
    std::vector<std::string> names;
    std::string previewed;
    std::optional<FileStamp> stamp; // Of that prefab.
    Result<Wireframe> preview = Error{};
};

Result<Wireframe> preview_of(const Game& game, const Path& file) {
    Log quiet([](const Diagnostic&) {}); // Inserting it will report its faults.
    BW_TRY(map, open_map(game, to_utf8(file), quiet));
    return wireframe_of(map.document, *game.entity_classes());
}

/// Reads the prefab `chosen` only if `last` does not show it as it is.
Findings look_again(const Game& game, Findings last, const std::string& chosen) {
    last.names = list_prefabs(game);
    const Result<Path> folder = prefab_folder(game.profile());
    if (!folder || chosen.empty())
        return {std::move(last.names)};
    const Path file = *folder / to_path(chosen);
    if (const std::optional<FileStamp> stamp = FileStamp::of(file);
        stamp != last.stamp || chosen != last.previewed)
        return {std::move(last.names), chosen, stamp, preview_of(game, file)};
    return last;
}

class PrefabPanel : public Panel {
public:
    PrefabPanel(wxWindow* parent, Context& context)
        : Panel(parent, context), search_(new wxSearchCtrl(this, wxID_ANY)),
          folder_(new wxChoice(this, wxID_ANY)),
          list_(new RowList(this, [this](std::size_t index) { return row(index); })),
          preview_(new wxWindow(this, wxID_ANY, wxDefaultPosition, FromDIP(wxSize(100, 190)),
                                wxFULL_REPAINT_ON_RESIZE)) {
        search_->SetDescriptiveText("Search prefabs");
        search_->ShowCancelButton(true);
        folder_->SetMinSize({FromDIP(80), -1});
        preview_->SetBackgroundStyle(wxBG_STYLE_PAINT);
        auto* buttons = new wxBoxSizer(wxHORIZONTAL);
        const auto button = [&](const char* label, const char* tip, std::function<void()> action) {
            auto* made = new wxButton(this, wxID_ANY, label, wxDefaultPosition, wxDefaultSize, wxBU_EXACTFIT);
            made->SetToolTip(tip);
            made->Bind(wxEVT_BUTTON, [action = std::move(action)](wxCommandEvent&) { action(); });
            buttons->Add(made, wxSizerFlags(1).Border(wxLEFT, buttons->IsEmpty() ? 0 : FromDIP(4)));
            return made;
        };
        insert_ = button("Insert", "Add it as a group", [this] { insert("prefab.insert"); });
        instance_ = button("Instance", "Add it as a group that can be reloaded from its file",
                           [this] { insert("instance.insert"); });
        save_ = button("Save...", "Save the selection as a prefab",
                       [this] { this->context().choose("prefab.save", {{"path", chosen_folder()}}); });

        const int gap = FromDIP(6);
        SetSizer(new wxBoxSizer(wxVERTICAL));
        GetSizer()->Add(search_, wxSizerFlags().Expand().Border(wxLEFT | wxTOP | wxRIGHT, gap));
        GetSizer()->Add(folder_, wxSizerFlags().Expand().Border(wxALL, gap));
        GetSizer()->Add(list_, wxSizerFlags(1).Expand());
        GetSizer()->Add(preview_, wxSizerFlags().Expand());
        GetSizer()->Add(buttons, wxSizerFlags().Expand().Border(wxALL, gap));

        search_->Bind(wxEVT_TEXT, [this](wxCommandEvent&) { filter(); });
        search_->Bind(wxEVT_SEARCH, [this](wxCommandEvent&) { insert("prefab.insert"); });
        folder_->Bind(wxEVT_CHOICE, [this](wxCommandEvent&) { filter(); });
        list_->Bind(wxEVT_LISTBOX, [this](wxCommandEvent&) { scan(); });
        list_->Bind(wxEVT_LISTBOX_DCLICK, [this](wxCommandEvent&) { insert("prefab.insert"); });
        preview_->Bind(wxEVT_PAINT, [this](wxPaintEvent&) { paint_preview(); });
        timer_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) {
            if (IsShownOnScreen())
                scan();
        });
        timer_.Start(rescan_milliseconds);
        list_folders();
        scan();
    }

    void refresh() override {
        insert_->Enable(!chosen().empty());
        instance_->Enable(!chosen().empty());
        save_->Enable(!editor().selection().objects.empty());
    }

private:
    Row row(std::size_t index) const {
        const std::string& name = shown_.at(index);
        return {.text = std::string(without_extension(file_name(name))),
                .detail = std::string(folder_of(name).substr(chosen_folder().size())),
                .trailing = std::string(extension_of(name))};
    }

    std::string chosen() const {
        const auto index = static_cast<std::size_t>(list_->GetSelection());
        return index < shown_.size() ? shown_[index] : "";
    }

    std::string chosen_folder() const {
        return folder_->GetSelection() > 0 ? from_wx(folder_->GetStringSelection()) + '/' : "";
    }

    void insert(const char* command) {
        if (!chosen().empty())
            context().run(command, {{"path", chosen()}});
    }

    void scan() {
        if (scan_.valid())
            return;
        scan_ = std::async(
            std::launch::async, [this, game = editor().shared_game(), last = found_, name = chosen()] {
                CallAfter([this, findings = look_again(*game, last, name)] { take(findings); });
            });
    }

    void take(const Findings& findings) {
        scan_.get();
        const Findings old = std::exchange(found_, findings);
        if (found_.names != old.names) {
            list_folders();
            filter();
        }
        if (found_.previewed != old.previewed || found_.stamp != old.stamp || found_.names != old.names)
            preview_->Refresh();
        if (found_.previewed != chosen())
            scan();
        refresh();
    }

    void list_folders() {
        std::set<std::string_view> folders;
        for (const std::string& name : found_.names) {
            for (std::size_t end = 0; (end = name.find('/', end + 1)) != std::string::npos;)
                folders.insert(std::string_view(name).substr(0, end));
        }
        const wxString before = folder_->GetStringSelection();
        folder_->Clear();
        folder_->Append("All folders");
        for (const std::string_view folder : folders)
            folder_->Append(to_wx(folder));
        folder_->SetSelection(std::max(folder_->FindString(before, true), 0));
        folder_->Enable(!folders.empty());
    }

    void filter() {
        const std::string before = chosen(), folder = chosen_folder(), query = from_wx(search_->GetValue());
        shown_ = found_.names;
        std::erase_if(shown_, [&](const std::string& name) {
            return !name.starts_with(folder) || !fuzzy_score(query, without_extension(name));
        });
        list_->show_rows(shown_.size());
        const auto kept = std::find(shown_.begin(), shown_.end(), before);
        if (!shown_.empty())
            list_->SetSelection(kept == shown_.end() ? 0 : static_cast<int>(kept - shown_.begin()));
        scan();
    }

    /// Two lines, for when there is nothing to draw.
    std::array<std::string, 2> explanation() const {
        const Result<Path> folder = prefab_folder(editor().game().profile());
        if (!folder)
            return {"There is no prefab folder.", folder.error().message};
        if (found_.names.empty())
            return {"Save a selection, or put maps in", to_utf8(*folder)};
        if (shown_.empty())
            return {"No prefab matches."};
        return {found_.preview.error().message};
    }

    void paint_preview() {
        wxAutoBufferedPaintDC dc(preview_);
        wxRect area = preview_->GetClientRect();
        fill(dc, area, colors().chrome);
        fill(dc, {0, 0, area.width, 1}, colors().line);
        area.Deflate(FromDIP(8));
        dc.SetFont(GetFont());
        std::array<std::string, 2> caption;
        const int line_height = GetCharHeight();
        if (found_.preview) {
            const Wireframe& drawing = *found_.preview;
            const double radius = std::min(area.width, area.height - 2 * line_height - FromDIP(6)) / 2.0;
            const auto pixel = [&](const Vec2& point) {
                const glm::ivec2 place =
                    round(Vec2(area.x + area.width / 2, area.y + radius) + point * radius);
                return wxPoint(place.x, place.y);
            };
            const wxPen pens[] = {wxPen(colors().faint_text), wxPen(colors().accent)};
            for (const Wireframe::Line& line : drawing.lines) {
                dc.SetPen(pens[line.of_entity]);
                dc.DrawLine(pixel(line.from), pixel(line.to));
            }
            const Vec3 size = drawing.bounds.empty() ? Vec3(0) : round(drawing.bounds.size());
            caption = {number_text(size.x) + " × " + number_text(size.y) + " × " + number_text(size.z),
                       counted(drawing.primitives, "brush", "brushes") + ", " +
                           counted(drawing.entities, "entity", "entities")};
        } else {
            caption = explanation();
        }
        for (int y = area.GetBottom() - 2 * line_height; const std::string& text : caption)
            draw_text(dc, text, {area.x, std::exchange(y, y + line_height), area.width, line_height},
                      colors().faint_text);
    }

    wxSearchCtrl* search_;
    wxChoice* folder_;
    RowList* list_;
    wxWindow* preview_;
    wxButton *insert_, *instance_, *save_;
    wxTimer timer_;
    Findings found_;
    std::vector<std::string> shown_;
    std::future<void> scan_; // Last, so that it ends first.
};

} // namespace

Panel* make_prefab_panel(wxWindow* parent, Context& context) {
    return new PrefabPanel(parent, context);
}

} // namespace bw::gui
