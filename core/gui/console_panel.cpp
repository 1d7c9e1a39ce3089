// The log's messages, newest last.
#include "gui/look.hpp"
#include "gui/messages.hpp"
#include "gui/panel.hpp"
#include "gui/row_list.hpp"

#include <bw/kit/path.hpp>
#include <bw/kit/text.hpp>

#include <wx/menu.h>
#include <wx/sizer.h>
#include <wx/timer.h>

namespace bw::gui {
namespace {

/// A flood of messages repaints the list no more often than this.
constexpr int pause_ms = 100;

class ConsolePanel : public Panel {
public:
    ConsolePanel(wxWindow* parent, Context& context)
        : Panel(parent, context),
          list_(new RowList(this, [this](std::size_t index) { return row(index); }, 1, wxLB_MULTIPLE)) {
        SetSizer(new wxBoxSizer(wxVERTICAL));
        GetSizer()->Add(list_, wxSizerFlags(1).Expand());
        pause_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) { refresh(); });
        list_->Bind(wxEVT_CONTEXT_MENU, [this](wxContextMenuEvent&) { show_menu(); });
        list_->Bind(wxEVT_CHAR_HOOK, [this](wxKeyEvent& event) {
            if (event.GetModifiers() == wxMOD_CONTROL && event.GetKeyCode() == 'C')
                copy();
            else if (event.GetModifiers() == wxMOD_CONTROL && event.GetKeyCode() == 'A')
                list_->SelectAll();
            else
                event.Skip();
        });
    }

    void refresh() override {
        if (pause_.IsRunning())
            return;
        std::deque<Diagnostic> fresh = context().messages().take();
        if (fresh.empty())
            return;
        const bool at_end = list_->GetVisibleRowsEnd() >= lines_.size();
        for (const Diagnostic& message : fresh)
            add_lines(message);
        while (lines_.size() > Messages::capacity)
            lines_.pop_front();
        list_->show_rows(lines_.size());
        if (at_end)
            list_->ScrollToRow(lines_.size() - 1);
        pause_.StartOnce(pause_ms);
    }

private:
    /// A traceback has several.
    void add_lines(const Diagnostic& message) {
        const std::string& text = message.what.message;
        const std::size_t first_end = std::min(text.find('\n'), text.size());
        lines_.push_back(message);
        lines_.back().what.message.resize(first_end);
        for (const std::string_view line : split(std::string_view(text).substr(first_end), "\n"))
            lines_.push_back({Severity::note, {std::string(line)}});
    }

    Row row(std::size_t index) const {
        Diagnostic line = lines_[index];
        line.what.file = std::string(file_name(line.what.file));
        return {.text = line.severity == Severity::note ? describe(line.what) : describe(line),
                .color = colors().of(line.severity)};
    }

    /// The selected lines, or else all, with their files' full paths.
    void copy() {
        std::string text;
        for (std::size_t index = 0; index < lines_.size(); ++index) {
            if (list_->GetSelectedCount() == 0 || list_->IsSelected(index))
                text += describe(lines_[index]) + '\n';
        }
        editor().clipboard.write(text);
    }

    void show_menu() {
        wxMenu menu;
        menu.Append(wxID_COPY);
        menu.Append(wxID_CLEAR);
        const int chosen = GetPopupMenuSelectionFromUser(menu);
        if (chosen == wxID_COPY)
            copy();
        if (chosen == wxID_CLEAR) {
            lines_.clear();
            list_->show_rows(0);
        }
    }

    std::deque<Diagnostic> lines_;
    RowList* list_;
    wxTimer pause_;
};

} // namespace

Panel* make_console_panel(wxWindow* parent, Context& context) {
    return new ConsolePanel(parent, context);
}

} // namespace bw::gui
