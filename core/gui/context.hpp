// What the parts of the window, panels among them, may ask of it.
#pragma once
#include "editor/editor.hpp"

class wxWindow;

namespace bw::gui {

class Messages;
class Preferences;

/// [main thread, but for `post`] It outlives every panel.
class Context {
public:
    virtual Editor& editor() = 0;
    virtual Messages& messages() = 0;
    /// Saved when the window closes.
    virtual Preferences& preferences() = 0;
    /// The parent for dialogs.
    virtual wxWindow* window() = 0;

    /// Shows a failure in the status bar and the console, and calls `changed`. Returns whether it succeeded.
    virtual bool check(const Status& status) = 0;
    /// Runs `id key=value ...`, and checks the outcome.
    bool run(std::string_view line) { return check(editor().run(line)); }
    bool run(std::string_view id, Arguments arguments) {
        return check(editor().run(id, std::move(arguments)));
    }
    /// As if from a menu: the command may ask for its parameters first, starting from `given`.
    virtual void choose(std::string_view id, const Arguments& given = {}) = 0;

    /// Has the views, bars and panels catch up with the editor soon. It is cheap, and needed only after a
    /// change that no command made.
    virtual void changed() = 0;
    /// [any thread] Runs `job` on the main thread, and then `changed`. It is dropped if the window closes.
    virtual void post(std::function<void()> job) = 0;

    virtual void show_panel(std::string_view id) = 0;

protected:
    ~Context() = default;
};

} // namespace bw::gui
