#include "gui/key_property.hpp"

#include "gui/class_picker.hpp"
#include "gui/look.hpp"
#include "gui/picker.hpp"
#include "gui/text.hpp"
#include "scene/entity_index.hpp"

#include <bw/kit/path.hpp>

#include <wx/colordlg.h>
#include <wx/dc.h>
#include <wx/propgrid/editors.h>

namespace bw::gui {
namespace {

bool is_color(KeyType type) {
    return type == KeyType::color1 || type == KeyType::color255;
}

bool is_classname(const KeyDefinition& key) {
    return iequals(key.key, "classname");
}

bool has_dialog(const KeyDefinition& key) {
    constexpr KeyType picked[] = {KeyType::model, KeyType::sprite, KeyType::sound, KeyType::texture,
                                  KeyType::link_target};
    return is_classname(key) || is_color(key.type) ||
           std::find(std::begin(picked), std::end(picked), key.type) != std::end(picked);
}

std::vector<KeyOption> options_of(const KeyDefinition& key) {
    if (key.type == KeyType::boolean)
        return {{"0", "No"}, {"1", "Yes"}};
    if (key.type == KeyType::angle)
        return {{"0", "East"},   {"45", "North-east"},  {"90", "North"},  {"135", "North-west"},
                {"180", "West"}, {"225", "South-west"}, {"270", "South"}, {"315", "South-east"},
                {"-1", "Up"},    {"-2", "Down"}};
    if (key.type == KeyType::angles)
        return {{"0 0 0", "East"},    {"0 90 0", "North"}, {"0 180 0", "West"},
                {"0 270 0", "South"}, {"-90 0 0", "Up"},   {"90 0 0", "Down"}};
    return key.type == KeyType::choice ? key.options : std::vector<KeyOption>{};
}

/// "90 (North)"
wxString caption_of(const KeyOption& option) {
    return to_wx(option.label.empty() || option.label == option.value
                     ? option.value
                     : option.value + " (" + option.label + ")");
}

std::optional<std::string> browse_color(Context& context, const SheetRow& row) {
    const std::string& value = row.value.empty() ? row.definition.default_value : row.value;
    const glm::u8vec3 old = color_of(value, row.definition.type).value_or(glm::u8vec3(255));
    const wxColour chosen =
        wxGetColourFromUser(context.window(), {old.r, old.g, old.b}, to_wx(row.definition.key));
    if (!chosen.IsOk())
        return std::nullopt;
    return with_color(value, row.definition.type, {chosen.Red(), chosen.Green(), chosen.Blue()});
}

std::vector<Pickable> entity_names(const Editor& editor) {
    std::map<std::string_view, std::string_view> classes; // By name.
    const LinkRules& rules = editor.entities().rules();
    editor.document().for_each([&](ObjectId, const Object& object) {
        if (const Node* entity = entity_in(&object); entity && !rules.name_of(*entity).empty())
            classes.emplace(rules.name_of(*entity), entity->classname());
    });
    std::vector<Pickable> items;
    for (const auto& [name, classname] : classes)
        items.push_back({{std::string(name), std::string(classname)}, std::string(name)});
    return items;
}

std::vector<std::string> asset_names(const Game& game, KeyType type) {
    if (type == KeyType::model || type == KeyType::sprite)
        return game.models().list();
    std::vector<std::string> names;
    if (type == KeyType::texture) {
        for (Material& material : game.materials().list())
            names.push_back(std::move(material.face_name));
        std::erase(names, "");
        return names;
    }
    const std::vector<std::string> wildcards = rule_words(game.profile(), "sound-files", "*.wav *.ogg *.mp3");
    const std::string_view folder = game.profile().rules.get("sound-folder");
    for (const std::string& path : game.files().list(folder)) {
        if (matches_any(wildcards, path))
            names.push_back(path.substr(folder.size()));
    }
    std::sort(names.begin(), names.end());
    return names;
}

} // namespace

KeyProperty::KeyProperty(const wxString& name, const SheetRow& row,
                         std::function<void(const SheetRow&)> browse)
    : wxStringProperty(to_wx(row.definition.key), name), row_(row), options_(options_of(row.definition)),
      browse_(std::move(browse)) {
    for (const KeyOption& option : options_)
        m_choices.Add(caption_of(option));
    ChangeFlag(wxPG_PROP_READONLY, row.definition.read_only);
}

void KeyProperty::show(const SheetRow& row) {
    row_ = row;
    wxVariant fallback(to_wx(row.definition.default_value));
    SetAttribute(wxPG_ATTR_HINT, row.mixed     ? wxString("(mixed)")
                                 : row.present ? wxString()
                                               : ValueToString(fallback, 0));
    GetOrCreateCell(0).SetFgCol(row.present ? colors().text : colors().faint_text);
    SetValue(to_wx(row.value));
}

int KeyProperty::choice_for(std::string_view value) const {
    const auto option = std::find_if(options_.begin(), options_.end(),
                                     [&](const KeyOption& each) { return each.value == value; });
    return option == options_.end() ? wxNOT_FOUND : static_cast<int>(option - options_.begin());
}

int KeyProperty::GetChoiceSelection() const {
    return choice_for(from_wx(m_value.GetString()));
}

wxString KeyProperty::ValueToString(wxVariant& value, int) const {
    const int choice = choice_for(from_wx(value.GetString()));
    return choice == wxNOT_FOUND ? value.GetString() : m_choices.GetLabel(static_cast<unsigned>(choice));
}

bool KeyProperty::StringToValue(wxVariant& value, const wxString& text, int flags) const {
    if (const int choice = m_choices.Index(text); choice != wxNOT_FOUND)
        return IntToValue(value, choice, flags);
    return wxStringProperty::StringToValue(value, text, flags);
}

bool KeyProperty::IntToValue(wxVariant& value, int choice, int flags) const {
    const auto index = static_cast<std::size_t>(choice);
    return index < options_.size() &&
           wxStringProperty::StringToValue(value, to_wx(options_[index].value), flags);
}

const wxPGEditor* KeyProperty::DoGetEditorClass() const {
    return !options_.empty()             ? wxPGEditor_ComboBox
           : has_dialog(row_.definition) ? wxPGEditor_TextCtrlAndButton
                                         : wxPGEditor_TextCtrl;
}

bool KeyProperty::OnEvent(wxPropertyGrid* grid, wxWindow*, wxEvent& event) {
    if (grid->IsMainButtonEvent(event))
        browse_(row_);
    return false;
}

wxSize KeyProperty::OnMeasureImage(int) const {
    return is_color(row_.definition.type) ? wxPG_DEFAULT_IMAGE_SIZE : wxSize(0, 0);
}

void KeyProperty::OnCustomPaint(wxDC& dc, const wxRect& area, wxPGPaintData&) {
    const auto color =
        color_of(row_.present ? row_.value : row_.definition.default_value, row_.definition.type);
    dc.SetPen(colors().line);
    dc.SetBrush(color ? wxBrush(wxColour(color->r, color->g, color->b)) : *wxTRANSPARENT_BRUSH);
    dc.DrawRectangle(area);
}

std::optional<std::string> browse_value(Context& context, const SheetRow& row) {
    const KeyDefinition& key = row.definition;
    if (is_classname(key))
        return pick_class(context);
    if (is_color(key.type))
        return browse_color(context, row);
    PickerSpec spec{.title = "Choose " + key.key, .hint = "Search"};
    if (key.type == KeyType::link_target) {
        spec.items = entity_names(context.editor());
    } else {
        for (const std::string& name : asset_names(context.editor().game(), key.type))
            spec.items.push_back({{name}, name});
    }
    return pick(context.window(), std::move(spec));
}

} // namespace bw::gui
