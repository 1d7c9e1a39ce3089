#include "gui/app.hpp"

#include "gui/main_window.hpp"
#include "gui/preferences_dialog.hpp"
#include "gui/profile_chooser.hpp"
#include "gui/recovery_offer.hpp"
#include "gui/text.hpp"
#include "gui/viewport.hpp"
#include "registry/module_settings.hpp"

#include <wx/app.h>
#include <wx/log.h>

#include <cstdio>

namespace bw::gui {
namespace {

/// Puts the toolkit's complaints in the console, instead of in dialogs.
class ToolkitLog : public wxLog {
public:
    explicit ToolkitLog(Log& log) : log_(log) {}

private:
    void DoLogRecord(wxLogLevel level, const wxString& text, const wxLogRecordInfo&) override {
        if (level <= wxLOG_Warning)
            log_.warn({from_wx(text)});
    }

    Log& log_;
};

class App : public wxApp {
public:
    App(Startup& startup, int& status) : startup_(startup), status_(status) {
        SetAppName("brushwork");
        SetAppDisplayName("Brushwork");
    }

    bool OnInit() override {
        delete wxLog::SetActiveTarget(new ToolkitLog(startup_.messages.log()));
        wxUpdateUIEvent::SetMode(wxUPDATE_UI_PROCESS_SPECIFIED);
        if (!display_can_draw()) {
            constexpr const char* reason = "This display offers no OpenGL at all.";
            std::fprintf(stderr, "Brushwork needs OpenGL 3.3. %s\n", reason);
            explain_missing_opengl(nullptr, reason);
            return false;
        }
        if (const Status& read = startup_.preferences.status(); !read)
            startup_.messages.log().warn(read.error());
        status_ = 0;
        if (std::optional<WorkCopy> copy = offer_recovery())
            startup_.launch = start_recovery(startup_.catalog, std::move(*copy), startup_.messages.log());
        return open_window(nullptr, std::exchange(startup_.launch, std::nullopt), startup_.map);
    }

    /// The toolkit asserts on things that are no fault of ours, such as a display without GLX.
    void OnAssertFailure(const wxChar*, int, const wxChar* function, const wxChar* condition,
                         const wxChar* text) override {
        wxLogWarning("wxWidgets, in %s: %s %s", wxString(function), wxString(condition), wxString(text));
    }

private:
    Launch launch_of(const GameChoice& choice) {
        return start_launch(startup_.catalog, choice, startup_.preferences, startup_.messages.log());
    }

    /// Shows the page of a module that needs configuring. Returns the profile's file if the mapper changed
    /// anything.
    std::optional<Path> configure(wxWindow* parent, const std::string& name) {
        Log quiet([](const Diagnostic&) {});
        const Result<Profile> profile =
            find_profile(name, startup_.catalog.installation.config_folders, quiet);
        const auto waiting =
            profile ? find_unconfigured(*profile, startup_.catalog.modules.get()) : std::nullopt;
        return waiting ? show_preferences(parent, startup_.catalog, *profile, nullptr, waiting->row)
                       : std::nullopt;
    }

    /// Asks for a game until one can be used. False if the mapper gives up.
    bool open_window(wxWindow* parent, std::optional<Launch> launch, const std::string& map) {
        Preferences& preferences = startup_.preferences;
        while (!launch || !launch->session.get()) {
            if (const std::optional<Path> file =
                    launch ? configure(parent, launch->choice.profile) : std::nullopt) {
                launch = launch_of({to_utf8(*file), launch->choice.map});
                continue;
            }
            const std::string problem = launch ? describe(launch->session.get().error()) : "";
            if (launch)
                std::fprintf(stderr, "%s\n", problem.c_str());
            const std::optional<GameChoice> choice =
                choose_game(parent, startup_.catalog, preferences,
                            launch ? launch->choice.profile : preferences.text(last_profile_key), problem);
            if (!choice) {
                status_ = launch && !parent ? 2 : 0;
                return false;
            }
            launch = launch_of({choice->profile, choice->map.empty() ? map : choice->map});
        }
        for (const RejectedFile& rejected : startup_.catalog.modules.get().rejected)
            startup_.messages.log().warn({rejected.reason, to_utf8(rejected.file)});
        startup_.messages.arrived.answer_with({});
        auto* window = new MainWindow(
            *launch->session.get(), std::move(launch->opening), startup_.messages, preferences,
            [this](wxWindow* old, const std::optional<GameChoice>& choice) {
                return open_window(old, choice ? std::optional(launch_of(*choice)) : std::nullopt, {});
            });
        window->run_at_start(std::exchange(startup_.script, {}));
        SetTopWindow(window);
        window->Show();
        return true;
    }

    Startup& startup_;
    int& status_;
};

} // namespace

int run_app(char* program_name, Startup& startup) {
    int status = 1; // Until the toolkit and OpenGL are known to work.
    wxApp::SetInstance(new App(startup, status));
    // The toolkit sees none of the arguments. It also leaves the locale as "C", which modules rely on.
    int count = 1;
    std::array<char*, 2> arguments{program_name, nullptr};
    wxEntry(count, arguments.data());
    return status;
}

} // namespace bw::gui
