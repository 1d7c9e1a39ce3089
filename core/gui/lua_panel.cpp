// A prompt for Lua, under what was typed and printed so far.
#include "gui/look.hpp"
#include "gui/panel.hpp"
#include "gui/preferences.hpp"
#include "gui/text.hpp"

#include <wx/sizer.h>
#include <wx/stattext.h>
#include <wx/textctrl.h>

namespace bw::gui {
namespace {

constexpr std::size_t max_history = 200;
constexpr long max_transcript = 200'000; // Characters.
constexpr const char* history_key = "lua/history";

std::string common_start(const std::vector<std::string>& sorted) {
    const std::string &first = sorted.front(), &last = sorted.back();
    return {first.begin(), std::mismatch(first.begin(), first.end(), last.begin(), last.end()).first};
}

class LuaPanel : public Panel {
public:
    LuaPanel(wxWindow* parent, Context& context)
        : Panel(parent, context),
          console_(editor().extensions(), [this](std::string_view text) { hold(text); }),
          history_(context.preferences().list(history_key)), recalled_(history_.size()),
          transcript_(new wxTextCtrl(this, wxID_ANY, {}, wxDefaultPosition, wxDefaultSize,
                                     wxTE_MULTILINE | wxTE_READONLY | wxTE_RICH2 | wxBORDER_NONE)),
          prompt_(new wxStaticText(this, wxID_ANY, " >")),
          input_(new wxTextCtrl(this, wxID_ANY, {}, wxDefaultPosition, wxDefaultSize,
                                wxTE_PROCESS_ENTER | wxTE_PROCESS_TAB)) {
        const wxFont font(wxFontInfo(GetFont().GetFractionalPointSize()).Family(wxFONTFAMILY_TELETYPE));
        for (wxWindow* each : std::initializer_list<wxWindow*>{transcript_, prompt_, input_})
            each->SetFont(font);
        auto* row = new wxBoxSizer(wxHORIZONTAL);
        row->Add(prompt_, wxSizerFlags().CenterVertical().Border(wxLEFT | wxRIGHT));
        row->Add(input_, wxSizerFlags(1));
        SetSizer(new wxBoxSizer(wxVERTICAL));
        GetSizer()->Add(transcript_, wxSizerFlags(1).Expand());
        GetSizer()->Add(row, wxSizerFlags().Expand());
        write("Tab completes a name, such as bw.doc.brushes. Up and Down recall earlier lines.",
              colors().faint_text);
        input_->Bind(wxEVT_CHAR_HOOK, &LuaPanel::on_key, this);
        Bind(wxEVT_SHOW, [this](wxShowEvent& event) {
            event.Skip();
            appearing_ |= !event.IsShown();
        });
    }

    /// It takes the keyboard when the mapper calls it up, but not when the window opens with it.
    void refresh() override {
        if (std::exchange(appearing_, false) && editor().maps_opened() > 0)
            input_->SetFocus();
    }

private:
    void on_key(wxKeyEvent& event) {
        const int key = event.HasAnyModifiers() ? WXK_NONE : event.GetKeyCode();
        if (key == WXK_RETURN || key == WXK_NUMPAD_ENTER)
            enter();
        else if (key == WXK_TAB)
            complete();
        else if (key == WXK_UP || key == WXK_DOWN)
            recall(key == WXK_UP);
        else
            event.Skip();
    }

    /// A script may print much faster than the control can follow.
    void hold(std::string_view line) {
        printed_.append(printed_.empty() ? "" : "\n").append(line);
        if (printed_.size() > 2 * max_transcript)
            printed_.erase(0, printed_.size() - max_transcript);
    }

    void write(std::string_view text, const wxColour& color) {
        transcript_->SetDefaultStyle(wxTextAttr(color, wxNullColour, input_->GetFont()));
        transcript_->AppendText((transcript_->IsEmpty() ? "" : "\n") + to_wx(text));
        if (const long excess = transcript_->GetLastPosition() - max_transcript; excess > 0)
            transcript_->Remove(0, excess);
        transcript_->ShowPosition(transcript_->GetLastPosition());
    }

    void remember(const std::string& line) {
        if (!line.empty()) {
            std::erase(history_, line);
            history_.push_back(line);
            if (history_.size() > max_history)
                history_.erase(history_.begin());
            context().preferences().set(history_key, history_);
        }
        recalled_ = history_.size();
    }

    void enter() {
        if (editor().extensions().busy())
            return;
        const std::string line = from_wx(input_->GetValue());
        input_->Clear();
        remember(line);
        write((unfinished_.empty() ? "> " : ">> ") + line, colors().accent);
        unfinished_ += line + '\n';
        if (line.empty() || console_.is_whole(unfinished_)) {
            const Status status = console_.run(std::exchange(unfinished_, {}));
            if (!printed_.empty())
                write(std::exchange(printed_, {}), colors().text);
            if (!status)
                write(describe(status.error()), colors().error);
            context().changed();
        }
        prompt_->SetLabel(unfinished_.empty() ? " >" : ">>");
    }

    void complete() {
        const auto [typed, names] =
            console_.complete(from_wx(input_->GetRange(0, input_->GetInsertionPoint())));
        if (names.empty())
            return;
        const std::string more = common_start(names).substr(typed);
        input_->WriteText(to_wx(more));
        if (!more.empty() || names.size() == 1)
            return;
        std::string list;
        for (const std::string& name : names)
            list += name + "  ";
        write(list, colors().faint_text);
    }

    void recall(bool earlier) {
        if (recalled_ == (earlier ? 0 : history_.size()))
            return;
        if (recalled_ == history_.size())
            draft_ = input_->GetValue();
        recalled_ = earlier ? recalled_ - 1 : recalled_ + 1;
        input_->ChangeValue(recalled_ == history_.size() ? draft_ : to_wx(history_[recalled_]));
        input_->SetInsertionPointEnd();
    }

    std::string printed_; // Before the console, whose finalizers may print.
    ScriptConsole console_;
    std::vector<std::string> history_;
    std::size_t recalled_;
    wxString draft_;         // What was being typed before the first recall.
    std::string unfinished_; // The lines so far of a statement.
    bool appearing_ = true;
    wxTextCtrl* transcript_;
    wxStaticText* prompt_;
    wxTextCtrl* input_;
};

} // namespace

Panel* make_lua_panel(wxWindow* parent, Context& context) {
    return new LuaPanel(parent, context);
}

} // namespace bw::gui
