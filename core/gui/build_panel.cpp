// The latest build: its stages, what it found, and its log.
#include "commands/builds.hpp"
#include "gui/look.hpp"
#include "gui/panel.hpp"
#include "gui/row_list.hpp"
#include "gui/text.hpp"

#include <fmt/core.h>

#include <bw/kit/text.hpp>

#include <wx/button.h>
#include <wx/choice.h>
#include <wx/gauge.h>
#include <wx/sizer.h>
#include <wx/srchctrl.h>
#include <wx/stattext.h>

#include <deque>

namespace bw::gui {
namespace {

std::string time_text(double seconds) {
    const int whole = static_cast<int>(seconds);
    return seconds < 60 ? fmt::format("{:.1f} s", seconds)
                        : fmt::format("{} min {:02} s", whole / 60, whole % 60);
}

/// The log's latest lines, or those of them that hold a word.
class LogView : public wxPanel {
public:
    LogView(wxWindow* parent, Editor& editor)
        : wxPanel(parent), editor_(editor),
          list_(new RowList(
              this, [this](std::size_t index) { return Row{*shown_[index]}; }, 0, wxLB_MULTIPLE)) {
        SetSizer(new wxBoxSizer(wxVERTICAL));
        GetSizer()->Add(list_, wxSizerFlags(1).Expand());
        list_->Bind(wxEVT_CHAR_HOOK, [this](wxKeyEvent& event) {
            if (event.GetModifiers() == wxMOD_CONTROL && event.GetKeyCode() == 'C')
                copy();
            else
                event.Skip();
        });
    }

    void clear() {
        lines_.clear();
        search(wanted_);
    }

    void search(std::string_view text) {
        wanted_ = lower(text);
        shown_.clear();
        for (const std::string& line : lines_)
            show_if_wanted(line);
        list_->show_rows(shown_.size());
    }

    void append(std::vector<std::string> fresh) {
        if (fresh.empty())
            return;
        const bool at_end = list_->GetVisibleRowsEnd() >= shown_.size();
        for (std::string& text : fresh)
            show_if_wanted(lines_.emplace_back(std::move(text)));
        for (; lines_.size() > remembered_log_lines; lines_.pop_front()) {
            if (!shown_.empty() && shown_.front() == &lines_.front())
                shown_.pop_front();
        }
        list_->show_rows(shown_.size());
        if (at_end && !shown_.empty())
            list_->ScrollToRow(shown_.size() - 1);
    }

private:
    void show_if_wanted(const std::string& line) {
        if (wanted_.empty() || lower(line).find(wanted_) != std::string::npos)
            shown_.push_back(&line);
    }

    /// The selected lines, or else all that are shown.
    void copy() {
        std::string text;
        for (std::size_t index = 0; index < shown_.size(); ++index) {
            if (list_->GetSelectedCount() == 0 || list_->IsSelected(index))
                text += *shown_[index] + '\n';
        }
        editor_.clipboard.write(text);
    }

    Editor& editor_;
    std::deque<std::string> lines_;
    std::deque<const std::string*> shown_;
    std::string wanted_;
    RowList* list_;
};

class BuildPanel : public Panel {
public:
    BuildPanel(wxWindow* parent, Context& context)
        : Panel(parent, context), presets_(new wxChoice(this, wxID_ANY)),
          stages_(new RowList(
              this, [this](std::size_t index) { return stage_row(index); }, 2)),
          findings_(new RowList(
              this, [this](std::size_t index) { return finding_row(index); }, 2)),
          log_(new LogView(this, editor())), gauge_(new wxGauge(this, wxID_ANY, 100)),
          status_(new wxStaticText(this, wxID_ANY, "", wxDefaultPosition, {1, -1},
                                   wxST_NO_AUTORESIZE | wxST_ELLIPSIZE_END)) {
        auto* bar = new wxBoxSizer(wxHORIZONTAL);
        const wxSizerFlags in_bar = wxSizerFlags().CentreVertical().Border(wxLEFT);
        bar->Add(presets_, in_bar);
        for (const auto& [label, id] : {std::pair{"Build", "build.repeat"},
                                        {"Cancel", "build.cancel"},
                                        {"Run", "build.play"},
                                        {"Presets...", "build.presets"}}) {
            bar->Add(command_button(label, id), in_bar);
        }
        bar->Add(status_, wxSizerFlags(1).CentreVertical().DoubleBorder(wxLEFT));
        auto* search = new wxSearchCtrl(this, wxID_ANY, "", wxDefaultPosition, FromDIP(wxSize(180, -1)));
        search->SetDescriptiveText("Search the log");
        bar->Add(search, wxSizerFlags().CentreVertical().Border(wxLEFT | wxRIGHT));

        auto* left = new wxBoxSizer(wxVERTICAL);
        left->Add(stages_, wxSizerFlags(1).Expand());
        left->Add(gauge_, wxSizerFlags().Expand());
        stages_->SetMinSize(FromDIP(wxSize(220, 20)));
        auto* lists = new wxBoxSizer(wxHORIZONTAL);
        lists->Add(left, wxSizerFlags().Expand());
        lists->Add(findings_, wxSizerFlags(1).Expand().Border(wxLEFT | wxRIGHT));
        lists->Add(log_, wxSizerFlags(1).Expand());
        SetSizer(new wxBoxSizer(wxVERTICAL));
        GetSizer()->Add(bar, wxSizerFlags().Expand().Border(wxTOP | wxBOTTOM));
        GetSizer()->Add(lists, wxSizerFlags(1).Expand());

        search->Bind(wxEVT_TEXT,
                     [this, search](wxCommandEvent&) { log_->search(from_wx(search->GetValue())); });
        presets_->Bind(wxEVT_CHOICE, [this](wxCommandEvent& event) {
            editor().builds().preset = preset_names_.at(static_cast<std::size_t>(event.GetInt()));
        });
        findings_->Bind(wxEVT_LISTBOX, [this](wxCommandEvent& event) {
            this->context().run("build.show", {{"number", event.GetInt() + 1}});
        });
        status_->SetLabelText("Nothing has been built yet. F5 builds the map.");
    }

    void refresh() override {
        show_presets();
        for (const auto& [button, command] : buttons_)
            button->Enable(static_cast<bool>(check_available(*command, editor())));
        const Builds& builds = editor().builds();
        if (std::exchange(shown_build_, builds.count()) != builds.count()) {
            report_ = {};
            next_line_ = 0;
            log_->clear();
            findings_->show_rows(0);
        }
        if (builds.latest() && report_.state == BuildState::running)
            show_build(*builds.latest());
    }

private:
    wxButton* command_button(const char* label, const char* id) {
        const Command* command = editor().commands().find(id);
        auto* button = new wxButton(this, wxID_ANY, label, wxDefaultPosition, wxDefaultSize, wxBU_EXACTFIT);
        button->SetToolTip(to_wx(command->info.help));
        button->Bind(wxEVT_BUTTON, [this, id](wxCommandEvent&) { context().choose(id); });
        return buttons_.emplace_back(button, command).first;
    }

    void show_presets() {
        const Builds& builds = editor().builds();
        const std::vector<BuildChoice> choices = build_choices(editor().game(), builds.profile());
        std::vector<std::string> names(choices.size());
        std::transform(choices.begin(), choices.end(), names.begin(), std::mem_fn(&BuildChoice::full_name));
        if (names != preset_names_) {
            preset_names_ = names;
            presets_->Clear();
            for (const BuildChoice& choice : choices)
                presets_->Append(to_wx(choice.preset.name));
            Layout();
        }
        const auto chosen = std::find(names.begin(), names.end(), builds.preset);
        const int index = chosen == names.end() ? 0 : static_cast<int>(chosen - names.begin());
        if (!names.empty() && presets_->GetSelection() != index)
            presets_->SetSelection(index);
    }

    void show_build(const Build& build) {
        const std::size_t known_findings = report_.findings.size();
        report_ = build.report();
        log_->append(build.log_lines(next_line_));
        stages_->show_rows(report_.stages.size());
        if (report_.findings.size() != known_findings)
            findings_->show_rows(report_.findings.size());
        const bool running = report_.state == BuildState::running;
        if (!report_.stages.empty()) {
            stages_->ScrollToRow(report_.stages.size() - 1);
            gauge_->SetValue(static_cast<int>(report_.stages.back().fraction * 100));
        }
        const bool bad = report_.state == BuildState::failed || report_.state == BuildState::leaked;
        if (bad && !report_.findings.empty())
            findings_->ScrollToRow(report_.findings.size() - 1);
        status_->SetForegroundColour(bad ? colors().error : colors().text);
        status_->SetLabelText(to_wx(fmt::format(
            "{} ({})", running ? "Building " + report_.name : report_.summary, time_text(report_.seconds))));
        if (!running)
            status_->SetToolTip(to_wx(report_.summary + "\nThe whole log is " + to_utf8(report_.log_file)));
    }

    Row stage_row(std::size_t index) const {
        if (index >= report_.stages.size())
            return {};
        const BuildStage& stage = report_.stages[index];
        if (stage.skipped)
            return {stage.name, "", "unchanged", colors().faint_text};
        if (index + 1 < report_.stages.size() || report_.state == BuildState::succeeded)
            return {stage.name, "", time_text(stage.seconds)};
        if (report_.state == BuildState::running)
            return {stage.name, fmt::format("{:.0f}%", stage.fraction * 100), time_text(stage.seconds),
                    colors().accent};
        return {stage.name, state_name(report_.state), time_text(stage.seconds), colors().error};
    }

    Row finding_row(std::size_t index) const {
        if (index >= report_.findings.size())
            return {};
        const BuildFinding& finding = report_.findings[index];
        return {.text = finding.text,
                .trailing = finding.object != no_object ? "select"
                            : finding.place.empty()     ? ""
                                                        : "show",
                .color = colors().of(finding.severity)};
    }

    wxChoice* presets_;
    RowList *stages_, *findings_;
    LogView* log_;
    wxGauge* gauge_;
    wxStaticText* status_;
    std::vector<std::pair<wxButton*, const Command*>> buttons_;
    std::vector<std::string> preset_names_;
    std::size_t shown_build_ = 0;
    std::size_t next_line_ = 0;
    BuildReport report_;
};

} // namespace

Panel* make_build_panel(wxWindow* parent, Context& context) {
    return new BuildPanel(parent, context);
}

} // namespace bw::gui
