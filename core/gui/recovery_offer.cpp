#include "gui/recovery_offer.hpp"

#include "gui/text.hpp"

#include <bw/kit/path.hpp>

#include <wx/filename.h>
#include <wx/msgdlg.h>

namespace bw::gui {

std::optional<WorkCopy> offer_recovery() {
    for (WorkCopy& copy : abandoned_work()) {
        const std::string& path = copy.note.location.path;
        wxMessageDialog dialog(nullptr,
                               "Recover the unsaved work on " +
                                   (path.empty() ? "an untitled map" : to_wx(file_name(path))) + "?",
                               "Recover Unsaved Work", wxYES_NO | wxCANCEL | wxICON_QUESTION);
        dialog.SetExtendedMessage(
            "Brushwork was stopped before it was saved. The copy is from " +
            wxFileName(to_wx(to_utf8(copy.file()))).GetModificationTime().FormatISOCombined(' ') + "." +
            (path.empty() ? "" : "\n" + to_wx(path) + " stays as it is until you save."));
        dialog.SetYesNoCancelLabels("&Recover", "&Discard", "&Later");
        const int answer = dialog.ShowModal();
        if (answer == wxID_YES)
            return std::move(copy);
        if (answer == wxID_NO)
            copy.discard();
    }
    return std::nullopt;
}

} // namespace bw::gui
