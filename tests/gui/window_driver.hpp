// The real program on a display of its own, worked by mouse and keyboard.
#pragma once
#include "support/files.hpp"

#include <functional>
#include <memory>

#define NEEDS_DISPLAY_TOOLS()                                                                                \
    NEEDS_PACKAGE("xvfb", "/usr/bin/Xvfb");                                                                  \
    NEEDS_PACKAGE("openbox", "/usr/bin/openbox");                                                            \
    NEEDS_PACKAGE("x11-utils", "/usr/bin/xwininfo");                                                         \
    NEEDS_PACKAGE("xdotool", "/usr/bin/xdotool")

namespace bw::test {

/// On the screen, from its top left.
using Pixel = glm::ivec2;

struct ScreenArea {
    Pixel corner;
    Pixel size;

    Pixel center() const { return corner + size / 2; }
};

/// Input reaches the program in order, so a test waits only for a dialog to open or for an outcome. A wait
/// that runs out fails the test. One driver at a time: it sets DISPLAY for the process.
class WindowDriver {
public:
    /// Starts Xvfb, openbox and `brushwork ARGUMENTS`, with fresh preferences.
    explicit WindowDriver(const std::vector<std::string>& arguments);
    ~WindowDriver();

    /// As `kill -9` does.
    void kill_editor();
    /// Once it has exited: starts the program again, with the preferences that it left.
    void restart(const std::vector<std::string>& arguments);

    /// Of the window that has the keyboard.
    std::string title();
    void wait_until(std::string_view what, const std::function<bool()>& holds);
    /// Until the title of the window that has the keyboard starts with `start`.
    void wait_for_title(std::string_view start);
    /// Returns the exit status.
    int wait_for_exit();

    /// Waits until this many viewports are drawn. They are listed by rows, from the top left.
    std::vector<ScreenArea> views(std::size_t count = 4);

    /// As xdotool names it: "ctrl+z", "Escape".
    void key(const std::string& keys);
    void type(const std::string& text);
    void point_at(Pixel at);
    /// `held` is a modifier such as "shift", or empty. Button 1 is the left and 3 the right.
    void click(Pixel at, const std::string& held = {}, int button = 1);
    void drag(Pixel from, Pixel to, const std::string& held = {}, int button = 1);

    /// Types a command line into the palette.
    void command(const std::string& line);
    /// Answers the file dialog with this title.
    void choose_file(std::string_view dialog_title, const Path& file);

private:
    std::vector<ScreenArea> visible_views();

    struct Programs;
    std::unique_ptr<Programs> programs_;
};

} // namespace bw::test
