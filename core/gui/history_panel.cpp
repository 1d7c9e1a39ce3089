// The undo steps. Choosing one goes back, or forward, to just after it.
#include "gui/look.hpp"
#include "gui/panel.hpp"
#include "gui/row_list.hpp"

#include <wx/sizer.h>

namespace bw::gui {
namespace {

class HistoryPanel : public Panel {
public:
    HistoryPanel(wxWindow* parent, Context& context)
        : Panel(parent, context), list_(new RowList(this, [this](std::size_t index) { return row(index); })) {
        SetSizer(new wxBoxSizer(wxVERTICAL));
        GetSizer()->Add(list_, wxSizerFlags(1).Expand());
        list_->Bind(wxEVT_LISTBOX, [this](wxCommandEvent& event) { jump_to(event.GetInt()); });
    }

    void refresh() override {
        if (shown_ == editor().document())
            return;
        shown_ = editor().document();
        list_->show_rows(editor().history().steps().size() + 1);
        list_->SetSelection(static_cast<int>(editor().history().done()));
    }

private:
    Row row(std::size_t index) const {
        const History& history = editor().history();
        if (index == 0)
            return {"Start"};
        if (index > history.steps().size())
            return {}; // Painted between a change and its refresh.
        return {.text = history.steps()[index - 1].title,
                .color = index > history.done() ? colors().faint_text : colors().text};
    }

    void jump_to(int index) {
        const int steps = index - static_cast<int>(editor().history().done());
        if (steps != 0)
            context().run(steps < 0 ? "edit.undo" : "edit.redo", {{"steps", std::abs(steps)}});
    }

    RowList* list_;
    std::optional<Document> shown_;
};

} // namespace

Panel* make_history_panel(wxWindow* parent, Context& context) {
    return new HistoryPanel(parent, context);
}

} // namespace bw::gui
