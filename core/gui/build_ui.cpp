#include "gui/build_ui.hpp"

#include "build/launch.hpp"
#include "build/package.hpp"
#include "commands/builds.hpp"
#include "gui/look.hpp"
#include "gui/picker.hpp"
#include "gui/preferences.hpp"
#include "gui/row_list.hpp"
#include "gui/text.hpp"

#include <wx/button.h>
#include <wx/checkbox.h>
#include <wx/dialog.h>
#include <wx/filedlg.h>
#include <wx/sizer.h>
#include <wx/stattext.h>
#include <wx/textctrl.h>
#include <wx/utils.h>

namespace bw::gui {
namespace {

constexpr int tick_ms = 100;
constexpr long resizable = wxDEFAULT_DIALOG_STYLE | wxRESIZE_BORDER;

wxStaticText* add_label(wxDialog& dialog, const std::string& text) {
    auto* label = new wxStaticText(&dialog, wxID_ANY, "");
    label->SetLabelText(to_wx(text));
    dialog.GetSizer()->Add(label, wxSizerFlags().Expand().DoubleBorder());
    return label;
}

wxButton* add_buttons(wxDialog& dialog, const char* accept) {
    dialog.GetSizer()->Add(dialog.CreateStdDialogButtonSizer(wxOK | wxCANCEL),
                           wxSizerFlags().Expand().DoubleBorder());
    auto* button = static_cast<wxButton*>(dialog.FindWindow(wxID_OK));
    button->SetLabel(accept);
    return button;
}

bool ask_approval(Context& context, const std::string& commands) {
    wxDialog dialog(context.window(), wxID_ANY, "Run These Commands?", wxDefaultPosition,
                    context.window()->FromDIP(wxSize(760, 400)), resizable);
    dialog.SetSizer(new wxBoxSizer(wxVERTICAL));
    add_label(dialog,
              to_utf8(context.editor().builds().profile().file) +
                  "\nThis profile did not come with Brushwork. Its commands can do anything that you can.\n"
                  "You are asked again if they change.");
    auto* text = new wxTextCtrl(&dialog, wxID_ANY, to_wx(commands), wxDefaultPosition, wxDefaultSize,
                                wxTE_MULTILINE | wxTE_READONLY);
    text->SetFont(wxFontInfo(dialog.GetFont().GetFractionalPointSize()).Family(wxFONTFAMILY_TELETYPE));
    dialog.GetSizer()->Add(text, wxSizerFlags(1).Expand().DoubleBorder(wxLEFT | wxRIGHT));
    add_buttons(dialog, "&Run");
    auto* refuse = static_cast<wxButton*>(dialog.FindWindow(wxID_CANCEL));
    refuse->SetDefault();
    refuse->SetFocus();
    dialog.CentreOnParent();
    return dialog.ShowModal() == wxID_OK;
}

Row package_row(const PackageFile& file) {
    using State = PackageFile::State;
    if (file.state == State::missing)
        return {file.path, file.reason, "missing", colors().error};
    if (file.state == State::stock)
        return {file.path, file.reason, "comes with the game", colors().faint_text};
    return {file.path, file.reason};
}

/// Returns whether the mapper wants it written.
bool preview_package(Context& context, std::vector<PackageFile> files, const std::string& warnings) {
    using State = PackageFile::State;
    const auto rank = [](State state) {
        return state == State::missing ? 0 : state == State::included ? 1 : 2;
    };
    std::sort(files.begin(), files.end(), [&](const PackageFile& a, const PackageFile& b) {
        return std::pair(rank(a.state), a.path) < std::pair(rank(b.state), b.path);
    });
    const auto count = [&](State state) {
        return static_cast<std::size_t>(std::count_if(
            files.begin(), files.end(), [&](const PackageFile& file) { return file.state == state; }));
    };
    const std::size_t missing = count(State::missing), stock = count(State::stock);

    wxDialog dialog(context.window(), wxID_ANY, "Package", wxDefaultPosition,
                    context.window()->FromDIP(wxSize(860, 540)), resizable);
    dialog.SetSizer(new wxBoxSizer(wxVERTICAL));
    add_label(dialog,
              (missing != 0
                   ? "The package cannot be made: " + counted(missing, "file is", "files are") + " missing."
                   : "The package will hold " + counted(count(State::included), "file", "files") + ".") +
                  warnings);
    auto* list = new RowList(&dialog, [&](std::size_t index) { return package_row(files[index]); }, 2);
    list->show_rows(files.size() - stock);
    dialog.GetSizer()->Add(list, wxSizerFlags(1).Expand().DoubleBorder(wxLEFT | wxRIGHT));
    auto* with_stock = new wxCheckBox(
        &dialog, wxID_ANY, to_wx("&Show what the stock game supplies (" + std::to_string(stock) + ")"));
    with_stock->Bind(wxEVT_CHECKBOX, [&](wxCommandEvent& event) {
        list->show_rows(files.size() - (event.IsChecked() ? 0 : stock));
    });
    dialog.GetSizer()->Add(with_stock, wxSizerFlags().DoubleBorder(wxLEFT | wxTOP));
    add_buttons(dialog, "Save &As...")->Enable(missing == 0);
    dialog.CentreOnParent();
    return dialog.ShowModal() == wxID_OK;
}

} // namespace

BuildWatcher::BuildWatcher(Context& context) : context_(context) {
    Builds& builds = context.editor().builds();
    builds.preset = context.preferences().text(key("preset"));
    if (!builds.preset.empty() &&
        !find_build_choice(context.editor().game(), builds.profile(), builds.preset))
        builds.preset.clear();
    builds.play_after = context.preferences().flag(key("play"), true) && find_game_program(builds.profile());
    builds.ask_approval = [this](const std::string& commands) { return ask_approval(context_, commands); };
    builds.listeners.emplace_back([this](BuildState state, const MapLocation&) {
        if (state == BuildState::running)
            timer_.Start(tick_ms);
        if (state != BuildState::succeeded && state != BuildState::cancelled)
            context_.show_panel("build");
    });
    timer_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) { tick(); });
}

std::string BuildWatcher::key(std::string_view name) const {
    return "build-" + std::string(name) + "/" + context_.editor().game().profile().name;
}

void BuildWatcher::remember() const {
    const Builds& builds = context_.editor().builds();
    context_.preferences().set(key("preset"), builds.preset);
    if (find_game_program(builds.profile()))
        context_.preferences().set_flag(key("play"), builds.play_after);
}

void BuildWatcher::tick() {
    Builds& builds = context_.editor().builds();
    context_.check(builds.follow());
    if (!builds.running())
        timer_.Stop();
}

void choose_build(Context& context) {
    PickerSpec spec{"Build With", "Preset"};
    for (const BuildChoice& choice :
         build_choices(context.editor().game(), context.editor().builds().profile()))
        spec.items.push_back({{choice.preset.name, choice.preset.description, choice.module->row.version},
                              choice.full_name()});
    if (const std::optional<std::string> picked = pick(context.window(), std::move(spec)))
        context.run("build.start", {{"preset", *picked}});
}

void show_package(Context& context) {
    const Editor& editor = context.editor();
    std::string warnings =
        editor.modified() ? "\nThe list follows the map as it is now, with its unsaved changes." : "";
    Log log([&](const Diagnostic& told) { warnings += "\n" + describe(told.what); });
    const std::vector<PackageFile> files = [&] {
        const wxBusyCursor busy;
        return plan_package(editor.game(), editor.document(), editor.location(), {}, log);
    }();
    if (!preview_package(context, files, warnings))
        return;
    const std::string extension = package_extension(editor.game());
    wxFileDialog where(context.window(), "Save the Package",
                       to_wx(to_utf8(to_path(editor.location().path).parent_path())),
                       to_wx(output_name(editor.location()) + "." + extension),
                       wxFileSelectorDefaultWildcardStr, wxFD_SAVE | wxFD_OVERWRITE_PROMPT);
    if (where.ShowModal() != wxID_OK)
        return;
    const wxBusyCursor busy;
    if (context.run("build.package", {{"path", from_wx(where.GetPath())}}))
        editor.log().note({"Wrote " + from_wx(where.GetPath())});
}

} // namespace bw::gui
