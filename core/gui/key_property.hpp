// An entity's key as a line of a property grid, with the editor that its type calls for.
#pragma once
#include "commands/entity_sheet.hpp"
#include "gui/context.hpp"

#include <wx/propgrid/propgrid.h>
#include <wx/propgrid/props.h>

namespace bw::gui {

class KeyProperty : public wxStringProperty {
public:
    /// `browse` is called when the mapper presses the button beside the value.
    KeyProperty(const wxString& name, const SheetRow& row, std::function<void(const SheetRow&)> browse);

    const SheetRow& row() const { return row_; }
    /// Once it is in a grid. `row` has the same definition as before.
    void show(const SheetRow& row);

    wxString ValueToString(wxVariant& value, int flags) const override;
    bool StringToValue(wxVariant& value, const wxString& text, int flags) const override;
    bool IntToValue(wxVariant& value, int choice, int flags) const override;
    int GetChoiceSelection() const override;
    bool OnEvent(wxPropertyGrid* grid, wxWindow* editor, wxEvent& event) override;
    wxSize OnMeasureImage(int item) const override;
    void OnCustomPaint(wxDC& dc, const wxRect& area, wxPGPaintData& data) override;

private:
    const wxPGEditor* DoGetEditorClass() const override;
    /// The option's index, or wxNOT_FOUND.
    int choice_for(std::string_view value) const;

    SheetRow row_;
    std::vector<KeyOption> options_; // Offered in a list. Anything else may be typed.
    std::function<void(const SheetRow&)> browse_;
};

/// Shows the dialog for a key that has a button. Nothing if the mapper backs out.
std::optional<std::string> browse_value(Context& context, const SheetRow& row);

} // namespace bw::gui
