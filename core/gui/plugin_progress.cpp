#include "gui/plugin_progress.hpp"

#include "gui/text.hpp"
#include "tools/extensions.hpp"

#include <wx/progdlg.h>

#include <chrono>

namespace bw::gui {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds patience{500}, update_interval{50};
constexpr int steps = 1000;

struct Watch {
    std::optional<Clock::time_point> next_update; // Nothing between calls.
    std::unique_ptr<wxProgressDialog> dialog;
};

} // namespace

void show_plugin_progress(Extensions& extensions, wxWindow* parent) {
    extensions.show_progress = [parent, watch = std::make_shared<Watch>()](const std::string& title,
                                                                           std::optional<double> fraction) {
        if (!fraction) {
            *watch = {};
            return true;
        }
        const Clock::time_point now = Clock::now();
        if (!watch->next_update)
            watch->next_update = now + patience;
        if (now < *watch->next_update)
            return true;
        watch->next_update = now + update_interval;
        if (!watch->dialog)
            watch->dialog =
                std::make_unique<wxProgressDialog>(to_wx(title.substr(0, title.find("..."))), "Working...",
                                                   steps, parent, wxPD_APP_MODAL | wxPD_CAN_ABORT);
        // At its last step the dialog would wait to be closed.
        return watch->dialog->Update(static_cast<int>(*fraction * (steps - 1)));
    };
}

} // namespace bw::gui
