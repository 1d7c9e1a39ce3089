#include "gui/main_window.hpp"

#include "gui/command_dialog.hpp"
#include "gui/keys.hpp"
#include "gui/look.hpp"
#include "gui/messages.hpp"
#include "gui/plugin_progress.hpp"
#include "gui/preferences.hpp"
#include "gui/profile_chooser.hpp"
#include "gui/status_bar.hpp"
#include "gui/text.hpp"
#include "gui/tool_bar.hpp"
#include "gui/view_area.hpp"

#include <wx/clipbrd.h>
#include <wx/display.h>
#include <wx/dnd.h>
#include <wx/icon.h>
#include <wx/infobar.h>
#include <wx/menu.h>
#include <wx/sizer.h>

namespace bw::gui {
namespace {

constexpr int reload_interval_ms = 1500;

Clipboard system_clipboard() {
    const auto read = [] {
        const wxClipboardLocker lock;
        wxTextDataObject text;
        return !lock || !wxTheClipboard->GetData(text) ? std::string() : from_wx(text.GetText());
    };
    const auto write = [](const std::string& text) {
        if (const wxClipboardLocker lock; !!lock)
            wxTheClipboard->SetData(new wxTextDataObject(to_wx(text)));
    };
    return {read, write};
}

wxSize least_size() {
    return wxWindow::FromDIP(wxSize(640, 400), nullptr);
}

wxSize first_size(const Preferences& preferences) {
    const wxSize screen = wxDisplay().GetClientArea().GetSize();
    const auto length = [&](const char* key, double shortest, double longest) {
        return static_cast<int>(
            std::max(std::min(preferences.number(key, longest * 0.85), longest), shortest));
    };
    return {length("window/width", least_size().x, screen.x),
            length("window/height", least_size().y, screen.y)};
}

class FileDrop : public wxFileDropTarget {
public:
    explicit FileDrop(std::function<void(const std::string&)> dropped) : dropped_(std::move(dropped)) {}

    bool OnDropFiles(wxCoord, wxCoord, const wxArrayString& files) override {
        if (!files.empty())
            dropped_(from_wx(files[0]));
        return !files.empty();
    }

private:
    std::function<void(const std::string&)> dropped_;
};

} // namespace

MainWindow::MainWindow(std::shared_ptr<Session> session, std::optional<MapOpening> first_map,
                       Messages& messages, Preferences& preferences, SwitchGame switch_game)
    : wxFrame(nullptr, wxID_ANY, "Brushwork"), session_(std::move(session)), first_map_(std::move(first_map)),
      messages_(messages), preferences_(preferences), switch_game_(std::move(switch_game)),
      editor_(session_->game, messages.log()), files_(*this, session_, file_hooks()) {
    editor_.clipboard = system_clipboard();
    add_profile_commands();
    add_file_commands();
    add_view_commands();
    add_window_commands();
    add_help_commands();
    add_build_commands();
    restore_preferences();

    wxIcon picture;
    picture.CopyFromBitmap(icon("brushwork").GetBitmap({64, 64}));
    SetIcon(picture);
    menu_bar_.emplace(*this, *this, [this](const std::string& file) { files_.open(file); });
    SetClientSize(first_size(preferences_));
    auto* middle = new wxPanel(this, wxID_ANY, wxDefaultPosition, GetClientSize()); // The docks need a size.
    views_ = new ViewArea(middle, *this, *session_, [this] { start(); });
    docks_.emplace(middle, views_, *this);
    editor_.extensions().show_canvas = [this](const std::string& id) { docks_->show_canvas(id); };
    show_plugin_progress(editor_.extensions(), this);
    tool_bar_ = new ToolBar(this, *this);
    status_bar_ = new StatusBar(this, editor_);
    SetSizer(new wxBoxSizer(wxVERTICAL));
    GetSizer()->Add(tool_bar_, wxSizerFlags().Expand());
    GetSizer()->Add(middle, wxSizerFlags(1).Expand());
    GetSizer()->Add(status_bar_, wxSizerFlags().Expand());

    // Posted, so that the program which dropped the file does not wait for our questions.
    SetDropTarget(new FileDrop([this](const std::string& file) {
        if (!opening_)
            post([this, file] { files_.open(file); });
    }));
    Bind(wxEVT_CHAR_HOOK, &MainWindow::on_key, this);
    Bind(wxEVT_CLOSE_WINDOW, &MainWindow::on_close, this);
    Bind(wxEVT_ACTIVATE, [this](wxActivateEvent& event) {
        event.Skip();
        if (!event.GetActive() && !IsBeingDeleted()) {
            editor_.interaction().cancel();
            changed();
        }
    });
    reload_timer_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) { reload_assets(); });
    apply_preferences();
    tool_bar_->refresh();
    views_->focus();
}

MainWindow::~MainWindow() {
    SendDestroyEvent();
    if (first_map_)
        first_map_->progress->cancelled = true;
    first_map_.reset();
    // The children use the editor, so they go before it does.
    docks_.reset();
    DestroyChildren();
}

MapFiles::Hooks MainWindow::file_hooks() {
    return {.while_opening =
                [this](const std::function<void()>& open) {
                    editor_.interaction().cancel();
                    opening_ = true;
                    views_->while_opening(open);
                    opening_ = false;
                },
            .opened = [this](std::size_t errors) { show_map_errors(errors); },
            .saved =
                [this](const std::string& path) {
                    editor_.log().note({"Saved " + path});
                    status_bar_->notify({Severity::note, {"Saved " + path}});
                    changed();
                }};
}

void MainWindow::restore_preferences() {
    bw::restore_preferences(editor_preferences_, editor_, preferences_.values());
    SetMinSize(least_size());
    if (preferences_.number("window/maximised", 1) != 0)
        Maximize();
}

void MainWindow::remember() {
    record_preferences(editor_preferences_, editor_, preferences_.values());
    preferences_.set(last_profile_key, to_utf8(profile_file_));
    preferences_.set("window/maximised", IsMaximized());
    if (!IsMaximized() && !IsFullScreen()) {
        preferences_.set("window/width", GetClientSize().x);
        preferences_.set("window/height", GetClientSize().y);
    }
    views_->remember();
    docks_->remember();
    build_watcher_.remember();
    check(preferences_.save());
}

/// The window is on the screen, and the views know their sizes.
void MainWindow::start() {
    messages_.arrived.answer_with([this] { post([] {}); });
    menu_bar_->refresh(files_.recent()); // While the worker is still reading.
    if (std::optional<MapOpening> opening = std::exchange(first_map_, std::nullopt))
        files_.finish(std::move(*opening));
    else
        files_.new_map();
    reload_timer_.Start(reload_interval_ms);
    if (!first_script_.empty())
        post([this] { run("script.run", {{"path", first_script_}}); });
}

bool MainWindow::check(const Status& status) {
    if (!status) {
        editor_.log().error(status.error());
        status_bar_->notify({Severity::error, status.error()});
    }
    changed();
    return static_cast<bool>(status);
}

void MainWindow::choose(std::string_view id, const Arguments& given) {
    const Command* command = editor_.commands().find(id);
    if (opening_)
        return;
    status_bar_->drop_notice();
    if (!command) {
        run(id, given);
    } else if (const Status available = check_available(*command, editor_); !available) {
        // A key pressed at the wrong moment is not worth a line in the console.
        status_bar_->notify({Severity::warning, available.error()});
    } else if (const auto own = own_dialogs_.find(id); own != own_dialogs_.end()) {
        own->second();
    } else if (command->info.title.ends_with("...") && !command->parameters.empty()) {
        editor_.interaction().cancel();
        views_->refresh(); // Frees the pointer.
        ask_and_run(*this, *command, given);
    } else {
        run(id, given);
    }
    changed();
}

void MainWindow::changed() {
    if (!std::exchange(refresh_posted_, true))
        CallAfter([this] { refresh(); });
}

void MainWindow::post(std::function<void()> job) {
    CallAfter([this, job = std::move(job)] {
        if (IsBeingDeleted() || !IsShown())
            return;
        job();
        changed();
    });
}

void MainWindow::refresh() {
    refresh_posted_ = false;
    if (opening_ || !IsShown() || editor_.extensions().busy())
        return;
    editor_.extensions().announce_changes();
    session_->keeper.follow(editor_);
    views_->refresh();
    docks_->refresh();
    tool_bar_->refresh();
    status_bar_->refresh();
    menu_bar_->refresh(files_.recent());
    const wxString title = to_wx(map_title(editor_) + (editor_.modified() ? "* - " : " - ") +
                                 game_title(editor_.game().profile()) + " - Brushwork");
    if (title != GetTitle())
        SetTitle(title);
    if (const std::optional<MenuRequest> request = editor_.interaction().take_menu_request())
        views_->show_menu(*request, *make_view_menu(*this, *request));
}

void MainWindow::on_key(wxKeyEvent& event) {
    if (event.GetEventObject() == GetMenuBar())
        return event.Skip(); // A menu is open.
    if (use_key(event))
        return changed();
    menu_bar_->ignore_current_key();
    event.Skip();
}

bool MainWindow::use_key(const wxKeyEvent& event) {
    if (opening_)
        return false;
    if (is_text_field(FindFocus())) {
        if (event.GetKeyCode() == WXK_ESCAPE)
            views_->focus();
        return event.GetKeyCode() == WXK_ESCAPE;
    }
    const bool in_view = views_->has_focus();
    for (const KeyEvent& key : key_readings(event, true)) {
        if (!in_view && works_controls(key))
            return false;
        if (in_view && editor_.interaction().key(key))
            return true;
        if (const Command* command = editor_.command_for(key)) {
            choose(command->info.id);
            return true;
        }
    }
    changed(); // A modifier changes what the mouse would do.
    return false;
}

void MainWindow::on_close(wxCloseEvent& event) {
    if (event.CanVeto() && ((opening_ && !first_map_) || !files_.may_close()))
        return event.Veto();
    if (event.CanVeto()) // Else nobody was asked, and the next start offers the work.
        session_->keeper.give_up();
    remember();
    messages_.arrived.answer_with({});
    // Freeing a big map piece by piece would only keep the mapper waiting.
    [[maybe_unused]] static const History* const kept_until_exit = new History(editor_.history());
    Destroy();
}

void MainWindow::show_map_errors(std::size_t count) {
    if (count == 0) {
        if (error_bar_ && error_bar_->IsShown())
            error_bar_->Dismiss();
        return;
    }
    if (!error_bar_) {
        error_bar_ = new wxInfoBar(this);
        GetSizer()->Insert(1, error_bar_, wxSizerFlags().Expand());
    }
    error_bar_->ShowMessage(to_wx(map_title(editor_) + " has " + counted(count, "error", "errors") +
                                  ", listed in the console. What could not be read is kept as it is."),
                            wxICON_WARNING);
    show_panel("console");
}

void MainWindow::reload_assets() {
    const bool running =
        reload_.valid() && reload_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
    if (running || opening_ || editor_.interaction().dragging() || editor_.interaction().flying())
        return;
    if (editor_.scripts().reload_changed())
        changed();
    reload_ = std::async(std::launch::async, [this] {
        if (editor_.game().reload_changed())
            post([] {});
    });
}

} // namespace bw::gui
