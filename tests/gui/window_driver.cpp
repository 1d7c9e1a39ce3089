#include "gui/window_driver.hpp"

#include <bw/kit/text.hpp>

#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/io.hpp>
#include <boost/process/pipe.hpp>

#include <thread>

namespace bw::test {
namespace {

namespace process = boost::process;
using namespace std::chrono_literals;

constexpr auto patience = 60s; // Only a failing test uses it up.
constexpr Pixel screen_size{1366, 768};

/// Ended politely, so that an X server removes its socket.
class Background : public process::child {
public:
    using process::child::child;

    ~Background() {
        if (std::error_code ignored; running(ignored)) {
            kill(id(), SIGTERM);
            wait(ignored);
        }
    }
};

std::string xdotool(const std::vector<std::string>& arguments) {
    return run_program("xdotool", arguments).out;
}

ScreenArea area_of(std::string_view window) {
    const std::string text = run_program("xwininfo", {"-id", std::string(window)}).out;
    const auto number = [&](std::string_view label) {
        const std::size_t at = text.find(label); // Not there if the window has just gone.
        return at == std::string::npos ? 0 : std::stoi(text.substr(at + label.size()));
    };
    return {{number("Absolute upper-left X:"), number("Absolute upper-left Y:")},
            {number("Width:"), number("Height:")}};
}

} // namespace

struct WindowDriver::Programs {
    TempFolder config;
    std::optional<Background> server;
    std::optional<Background> window_manager;
    std::optional<Background> editor;
};

WindowDriver::WindowDriver(const std::vector<std::string>& arguments)
    : programs_(std::make_unique<Programs>()) {
    process::ipstream announcement;
    const std::string screen = number_text(screen_size.x) + "x" + number_text(screen_size.y) + "x24";
    programs_->server.emplace("/usr/bin/Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen",
                              "0", screen, process::std_out > announcement, process::std_err > process::null);
    std::string number;
    REQUIRE(std::getline(announcement, number));
    setenv("DISPLAY", (":" + number).c_str(), 1);
    setenv("XDG_CONFIG_HOME", programs_->config.path().c_str(), 1);
    // Nothing of the desktop that the tests were started from.
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("NO_AT_BRIDGE", "1", 1);
    setenv("GSETTINGS_BACKEND", "memory", 1);
    for (const char* name : {"WAYLAND_DISPLAY", "GDK_SCALE", "GDK_BACKEND", "SESSION_MANAGER"})
        unsetenv(name);

    programs_->window_manager.emplace("/usr/bin/openbox", process::std_out > process::null,
                                      process::std_err > process::null);
    wait_until("the window manager", [] { return !xdotool({"get_num_desktops"}).empty(); });
    restart(arguments);
}

WindowDriver::~WindowDriver() {
    unsetenv("DISPLAY");
    unsetenv("XDG_CONFIG_HOME");
}

void WindowDriver::kill_editor() {
    kill(programs_->editor->id(), SIGKILL);
    programs_->editor->wait();
}

void WindowDriver::restart(const std::vector<std::string>& arguments) {
    programs_->editor.emplace(program_folder() / "brushwork", process::args(arguments));
}

void WindowDriver::wait_until(std::string_view what, const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (true) {
        const bool gone = programs_->editor && !programs_->editor->running();
        if (holds())
            return;
        if (gone || std::chrono::steady_clock::now() > deadline)
            FAIL("Waited in vain for " << what << ". The window is " << (gone ? "gone" : title()));
        std::this_thread::sleep_for(25ms);
    }
}

std::string WindowDriver::title() {
    return xdotool({"getwindowfocus", "getwindowname"});
}

void WindowDriver::wait_for_title(std::string_view start) {
    wait_until("the title " + std::string(start), [&] { return title().starts_with(start); });
}

int WindowDriver::wait_for_exit() {
    wait_until("the exit", [&] { return !programs_->editor->running(); });
    return programs_->editor->exit_code();
}

std::vector<ScreenArea> WindowDriver::views(std::size_t count) {
    std::vector<ScreenArea> areas;
    wait_until(std::to_string(count) + " views", [&] {
        areas = visible_views();
        return areas.size() == count;
    });
    return areas;
}

std::vector<ScreenArea> WindowDriver::visible_views() {
    // A viewport that has been drawn is an X window. Those that are as tall as the main window are not.
    const ScreenArea whole = area_of(trim(xdotool({"getwindowfocus"})));
    const std::string windows = xdotool({"search", "--onlyvisible", "--name", ""});
    std::vector<ScreenArea> areas;
    for (const std::string_view window : split(windows)) {
        const ScreenArea area = area_of(window);
        if (std::min(area.size.x, area.size.y) >= 64 && area.size.y < whole.size.y)
            areas.push_back(area);
    }
    std::sort(areas.begin(), areas.end(), [](const ScreenArea& a, const ScreenArea& b) {
        return std::tie(a.corner.y, a.corner.x) < std::tie(b.corner.y, b.corner.x);
    });
    return areas;
}

void WindowDriver::key(const std::string& keys) {
    xdotool({"key", keys});
}

void WindowDriver::type(const std::string& text) {
    xdotool({"type", "--delay", "4", "--", text});
}

void WindowDriver::point_at(Pixel at) {
    xdotool({"mousemove", number_text(at.x), number_text(at.y)});
}

void WindowDriver::click(Pixel at, const std::string& held, int button) {
    drag(at, at, held, button);
}

void WindowDriver::drag(Pixel from, Pixel to, const std::string& held, int button) {
    point_at(from);
    if (!held.empty())
        xdotool({"keydown", held});
    xdotool({"mousedown", number_text(button)});
    point_at((from + to) / 2);
    point_at(to);
    xdotool({"mouseup", number_text(button)});
    if (!held.empty())
        xdotool({"keyup", held});
}

void WindowDriver::command(const std::string& line) {
    key("ctrl+shift+p");
    wait_for_title("Command Palette");
    type(line);
    key("Return");
    wait_until("the palette to close", [&] {
        const std::string now = title();
        return !trim(now).empty() && !now.starts_with("Command Palette");
    });
}

void WindowDriver::choose_file(std::string_view dialog_title, const Path& file) {
    wait_for_title(dialog_title);
    key("ctrl+a");
    type(to_utf8(file));
    key("Return");
}

} // namespace bw::test
