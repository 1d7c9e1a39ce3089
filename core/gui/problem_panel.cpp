// The live list of problems. The map is checked only while this is shown.
#include "commands/builds.hpp"
#include "gui/look.hpp"
#include "gui/panel.hpp"
#include "gui/row_list.hpp"
#include "gui/text.hpp"
#include "scene/live_check.hpp"
#include "scene/live_leak.hpp"

#include <wx/button.h>
#include <wx/choice.h>
#include <wx/sizer.h>
#include <wx/timer.h>

namespace bw::gui {
namespace {

constexpr int poll_interval_ms = 40;
/// A map that was just opened gets its first picture before it is checked.
constexpr int opening_pause_ms = 500;

class ProblemPanel : public Panel {
public:
    ProblemPanel(wxWindow* parent, Context& context)
        : Panel(parent, context), list_(new RowList(
                                      this, [this](std::size_t index) { return row(index); }, 2)),
          filter_(new wxChoice(this, wxID_ANY, wxDefaultPosition, FromDIP(wxSize(230, -1)))),
          fix_(new wxButton(this, wxID_ANY, "Fix")), fix_all_(new wxButton(this, wxID_ANY, "Fix All Such")),
          leak_search_(context.editor().game()) {
        const int gap = FromDIP(6);
        auto* buttons = new wxBoxSizer(wxHORIZONTAL);
        buttons->Add(fix_, wxSizerFlags(1));
        buttons->Add(fix_all_, wxSizerFlags(1).Border(wxLEFT, gap));
        auto* side = new wxBoxSizer(wxVERTICAL);
        side->Add(filter_, wxSizerFlags().Expand().Border(wxALL, gap));
        side->Add(buttons, wxSizerFlags().Expand().Border(wxLEFT | wxRIGHT, gap));
        SetSizer(new wxBoxSizer(wxHORIZONTAL));
        GetSizer()->Add(list_, wxSizerFlags(1).Expand());
        GetSizer()->Add(side, wxSizerFlags().Expand());

        for (wxTimer* timer : {&timer_, &opening_pause_})
            timer->Bind(wxEVT_TIMER, [this](wxTimerEvent&) { refresh(); });
        for (const auto& type : {wxEVT_LISTBOX, wxEVT_LISTBOX_DCLICK})
            list_->Bind(type, [this](wxCommandEvent&) { go_to_chosen(); });
        filter_->Bind(wxEVT_CHOICE, [this](wxCommandEvent& event) {
            only_ = filters_.at(static_cast<std::size_t>(event.GetInt()));
            list_->SetSelection(wxNOT_FOUND);
            show_problems();
        });
        fix_->Bind(wxEVT_BUTTON, [this](wxCommandEvent&) { fix(false); });
        fix_all_->Bind(wxEVT_BUTTON, [this](wxCommandEvent&) { fix(true); });
        show_problems();
    }

    void refresh() override {
        if (std::exchange(source_, editor().document().source()) != editor().document().source())
            opening_pause_.StartOnce(opening_pause_ms);
        const std::shared_ptr<const Problems> problems = opening_pause_.IsRunning() ? nullptr : poll();
        const std::vector<CheckOutcome> outcomes =
            opening_pause_.IsRunning() ? std::vector<CheckOutcome>() : editor().extensions().check();
        const bool leak_changed = !opening_pause_.IsRunning() && follow_leak();
        if (problems == checked_ && !leak_changed && outcomes == outcomes_ &&
            lines_known_ == editor().file_as_opened())
            return;
        outcomes_ = outcomes;
        checked_ = problems;
        problems_ = problems ? std::make_shared<const Problems>(with_leak(*problems, leak_)) : nullptr;
        lines_known_ = editor().file_as_opened();
        show_problems();
    }

private:
    /// Null while the newest report is of another map, whose ids would lead to the wrong objects.
    std::shared_ptr<const Problems> poll() {
        const LiveCheck::Report& report = editor().check().poll(editor().document());
        if (editor().check().busy() && !timer_.IsRunning())
            timer_.StartOnce(poll_interval_ms);
        return report.document.source() == source_ ? report.problems : nullptr;
    }

    /// Returns whether the leak came, went or moved. Only then does its trail replace that of a build.
    bool follow_leak() {
        const std::optional<Leak>& leak = leak_search_.poll(editor().document());
        if (leak_search_.busy() && !timer_.IsRunning())
            timer_.StartOnce(poll_interval_ms);
        if (leak == leak_)
            return false;
        leak_ = leak;
        editor().builds().show_leak(leak_);
        context().changed();
        return true;
    }

    /// Notes are listed only by their own rule.
    static bool passes(const Problem& problem, std::optional<Rule> only) {
        return only ? problem.rule == *only : info_of(problem.rule).severity != Severity::note;
    }

    const Problem* chosen() const {
        const auto index = static_cast<std::size_t>(list_->GetSelection());
        return index < shown_.size() ? shown_[index] : nullptr;
    }

    Row row(std::size_t index) const {
        if (index - shown_.size() < findings_.size()) {
            const auto [finding, severity] = findings_[index - shown_.size()];
            return row_of(finding->message, finding->object, severity);
        }
        if (index >= shown_.size())
            return {.text = !problems_           ? "Checking..."
                            : problems_->empty() ? "No problems."
                                                 : "None of these.",
                    .color = colors().faint_text};
        const Problem& problem = *shown_[index];
        return row_of(problem.message, problem.object, info_of(problem.rule).severity);
    }

    Row row_of(const std::string& message, ObjectId object, Severity severity) const {
        const std::uint32_t line = lines_known_ ? editor().document().line_of(object) : 0;
        return {.text = message,
                .trailing = line == 0 ? "" : "line " + std::to_string(line),
                .color = colors().of(severity)};
    }

    void show_problems() {
        const std::span<const Problem> all = problems_ ? std::span(*problems_) : std::span<const Problem>{};
        std::map<std::optional<Rule>, std::size_t> counts{{std::nullopt, 0}, {only_, 0}};
        shown_.clear();
        for (const Problem& problem : all) {
            ++counts[problem.rule];
            counts[std::nullopt] += passes(problem, std::nullopt);
            if (passes(problem, only_))
                shown_.push_back(&problem);
        }
        findings_.clear();
        for (const CheckOutcome& outcome : outcomes_) {
            counts[std::nullopt] += outcome.findings.size();
            for (const Finding& finding : only_ ? std::span<const Finding>() : outcome.findings)
                findings_.emplace_back(&finding, outcome.severity);
        }
        filter_->Clear();
        filters_.clear();
        for (const auto& [rule, count] : counts) {
            filters_.push_back(rule);
            const int item = filter_->Append(
                wxString::Format("%s (%zu)", rule ? info_of(*rule).title : "Errors and warnings", count));
            if (rule == only_)
                filter_->SetSelection(item);
        }
        // After a fix the next problem moves into its place, but is not chosen until the mapper has seen it.
        list_->show_rows(std::max<std::size_t>(shown_.size() + findings_.size(), 1));
        const auto same = std::find_if(shown_.begin(), shown_.end(), [&](const Problem* problem) {
            return chosen_ == std::pair(problem->rule, problem->object);
        });
        list_->SetSelection(same == shown_.end() ? wxNOT_FOUND : static_cast<int>(same - shown_.begin()));
        show_buttons();
    }

    /// Of the chosen problem, or else of the filter.
    std::optional<Rule> rule_at_hand() const { return chosen() ? chosen()->rule : only_; }

    void show_buttons() {
        const char* fix = rule_at_hand() && !shown_.empty() ? info_of(*rule_at_hand()).fix : nullptr;
        fix_->Enable(fix && chosen());
        fix_all_->Enable(fix != nullptr);
        for (wxButton* button : {fix_, fix_all_})
            button->SetToolTip(fix ? fix : "");
    }

    void go_to_chosen() {
        show_buttons();
        const std::size_t index = static_cast<std::size_t>(list_->GetSelection()) - shown_.size();
        if (index < findings_.size() && editor().document().find(findings_[index].first->object))
            context().run("go.objects", {{"ids", std::vector{findings_[index].first->object}}});
        const Problem* problem = chosen();
        if (!problem)
            return;
        chosen_ = {problem->rule, problem->object};
        if (problem->rule == Rule::leak)
            editor().builds().show_leak(leak_); // The mapper may have hidden it.
        std::vector<ObjectId> ids =
            problem->sharing.empty() ? std::vector{problem->object} : problem->sharing.ids();
        std::erase_if(ids, [&](ObjectId id) { return !editor().document().find(id); });
        if (!ids.empty())
            context().run("go.objects", {{"ids", std::move(ids)}});
    }

    void fix(bool all) {
        Arguments arguments{{"rule", std::string(info_of(rule_at_hand().value()).name)}};
        if (!all && chosen()->object != no_object)
            arguments.emplace("ids", std::vector{chosen()->object});
        context().run("problems.fix", std::move(arguments));
    }

    RowList* list_;
    wxChoice* filter_;
    wxButton *fix_, *fix_all_;
    wxTimer timer_, opening_pause_;
    const MapSource* source_ = nullptr; // Only compared, to notice another map.

    LiveLeak leak_search_;
    std::optional<Leak> leak_;
    std::shared_ptr<const Problems> checked_;  // Null until the map has been checked.
    std::shared_ptr<const Problems> problems_; // Those, and the leak.
    bool lines_known_ = true;
    std::vector<std::optional<Rule>> filters_; // By item of `filter_`.
    std::optional<Rule> only_;
    std::vector<const Problem*> shown_;
    std::vector<CheckOutcome> outcomes_;                        // Of the plugins' checks.
    std::vector<std::pair<const Finding*, Severity>> findings_; // Listed after `shown_`.
    std::optional<std::pair<Rule, ObjectId>> chosen_;           // Outlasts a new list.
};

} // namespace

Panel* make_problem_panel(wxWindow* parent, Context& context) {
    return new ProblemPanel(parent, context);
}

} // namespace bw::gui
