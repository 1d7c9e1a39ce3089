// Choosing one of many things by typing part of its name.
#pragma once
#include "gui/row_list.hpp"

#include <vector>

namespace bw::gui {

struct Pickable {
    Row row;
    std::string value; // What `pick` returns. It is searched too, like the row's text.
};

struct PickerSpec {
    std::string title;
    std::string hint; // Shown below the list, in place of the usual one.
    std::vector<Pickable> items;
    /// May offer what was typed as an item of its own, which is listed first.
    std::function<std::optional<Pickable>(std::string_view typed)> from_typed;
};

/// Shows a modal, searchable list. Nothing if the mapper backs out.
std::optional<std::string> pick(wxWindow* parent, PickerSpec spec);

} // namespace bw::gui
