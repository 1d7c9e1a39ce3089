// The outliner: layers with their switches, and the groups, entities and brushes in them.
#include "document/layers.hpp"
#include "gui/look.hpp"
#include "gui/outline_list.hpp"
#include "gui/panel.hpp"
#include "gui/text.hpp"

#include <wx/bmpbuttn.h>
#include <wx/colordlg.h>
#include <wx/menu.h>
#include <wx/sizer.h>
#include <wx/srchctrl.h>

namespace bw::gui {
namespace {

using Type = OutlineRow::Type;
using Part = OutlineList::Part;

Arguments layer_argument(ObjectId layer) {
    return {{"layer", layer == no_object ? "Default" : "#" + std::to_string(layer)}};
}

Arguments with(Arguments arguments, const char* name, Value value) {
    arguments.emplace(name, std::move(value));
    return arguments;
}

/// A popup menu whose chosen action runs once the menu has gone.
class ActionMenu {
public:
    void add(const wxString& title, bool enabled, std::function<void()> action) {
        menu_.Append(first_id + static_cast<int>(actions_.size()), title)->Enable(enabled);
        actions_.push_back(std::move(action));
    }
    void separate() { menu_.AppendSeparator(); }
    void show(wxWindow& window) {
        if (const int id = window.GetPopupMenuSelectionFromUser(menu_); id != wxID_NONE)
            actions_.at(static_cast<std::size_t>(id - first_id))();
    }

private:
    static constexpr int first_id = 1;

    wxMenu menu_;
    std::vector<std::function<void()>> actions_;
};

class OutlinerPanel : public Panel {
public:
    OutlinerPanel(wxWindow* parent, Context& context)
        : Panel(parent, context), search_(new wxSearchCtrl(this, wxID_ANY)),
          list_(new OutlineList(this, editor(), outline_)) {
        search_->SetDescriptiveText("Search names and values");
        search_->ShowCancelButton(true);
        auto* add = new wxBitmapButton(this, wxID_ANY, icon("layer-add"), wxDefaultPosition, wxDefaultSize,
                                       wxBORDER_NONE);
        add->SetToolTip("Add a layer");
        auto* bar = new wxBoxSizer(wxHORIZONTAL);
        bar->Add(search_, wxSizerFlags(1).CenterVertical());
        bar->Add(add, wxSizerFlags().CenterVertical().Border(wxLEFT, FromDIP(4)));
        SetSizer(new wxBoxSizer(wxVERTICAL));
        GetSizer()->Add(bar, wxSizerFlags().Expand().Border(wxALL, FromDIP(6)));
        GetSizer()->Add(list_, wxSizerFlags(1).Expand());

        add->Bind(wxEVT_BUTTON,
                  [this](wxCommandEvent&) { this->context().choose("layer.add", {{"name", ""}}); });
        search_->Bind(wxEVT_TEXT, [this](wxCommandEvent&) {
            outline_.search(editor().scene(), from_wx(search_->GetValue()));
            list_->show_rows();
            list_->ScrollToRow(0);
        });
        for (const auto& type : {wxEVT_LEFT_DOWN, wxEVT_LEFT_DCLICK, wxEVT_RIGHT_DOWN})
            list_->Bind(type, &OutlinerPanel::on_click, this);
        list_->Bind(wxEVT_MOTION, &OutlinerPanel::on_motion, this);
        list_->Bind(wxEVT_KEY_DOWN, &OutlinerPanel::on_key, this);
        list_->Bind(wxEVT_LISTBOX,
                    [this](wxCommandEvent& event) { pick(static_cast<std::size_t>(event.GetInt())); });
    }

    void refresh() override {
        const Options& options = editor().options;
        const Look look{options.layer, {options.filters, options.region, options.open_group}};
        const bool new_layer = look_.first != options.layer;
        const bool looks_different = std::exchange(look_, look) != look;
        if (outline_.update(editor().scene()) || looks_different)
            list_->show_rows();
        if (new_layer)
            reveal_current_layer();
        if (revealed_ == editor().selection())
            return;
        revealed_ = editor().selection();
        const std::optional<std::size_t> row =
            outline_.reveal_selection(editor().scene(), options.open_group);
        list_->show_rows();
        list_->SetSelection(row ? static_cast<int>(*row) : wxNOT_FOUND);
    }

private:
    /// What shows in the rows, apart from the map.
    using Look = std::pair<ObjectId, Focus>;

    void reveal_current_layer() {
        const std::vector<OutlineRow>& rows = outline_.rows();
        const auto current = std::find_if(rows.begin(), rows.end(), [&](const OutlineRow& row) {
            return row.type == Type::layer && row.id == editor().options.layer;
        });
        list_->SetSelection(static_cast<int>(current - rows.begin()));
    }

    /// Opens and closes groups until the object can be selected by itself.
    void reach(ObjectId id) {
        const ObjectId group = id == no_object ? no_object : editor().document().at(id).placement.group;
        if (group != no_object && group != editor().options.open_group)
            context().run("group.open", {{"id", static_cast<int>(group)}});
        while (group == no_object && editor().options.open_group != no_object)
            context().run("group.close");
    }

    void select_rows(std::span<const OutlineRow> rows, const char* mode) {
        std::vector<ObjectId> ids;
        for (const OutlineRow& row : rows) {
            if (row.type == Type::loose && (rows.size() == 1 || !row.expanded)) {
                const std::vector<ObjectId>& loose = editor().scene().hierarchy().children(row.id).primitives;
                ids.insert(ids.end(), loose.begin(), loose.end());
            } else if (row.type != Type::loose && row.type != Type::layer) {
                ids.push_back(row.id);
            }
        }
        context().run("select.objects", {{"ids", std::move(ids)}, {"mode", mode}});
        revealed_ = editor().selection(); // The list must not move under the pointer.
    }

    void pick(std::size_t index) {
        const OutlineRow row = outline_.rows().at(index);
        anchor_ = index;
        list_->SetSelection(static_cast<int>(index));
        if (row.type == Type::layer) {
            context().run("layer.current", layer_argument(row.id));
            return;
        }
        reach(row.type == Type::loose ? no_object : row.id);
        select_rows({&row, 1}, "replace");
    }

    void frame(const OutlineRow& row) {
        if (row.type == Type::layer)
            context().run("layer.select", layer_argument(row.id));
        revealed_ = editor().selection();
        if (!editor().selection().empty())
            context().run("view.frame");
    }

    void expand(const OutlineRow& row, bool expanded) {
        outline_.expand(editor().scene(), row, expanded);
        list_->show_rows();
    }

    void on_click(wxMouseEvent& event) {
        list_->SetFocus();
        refresh();
        const std::optional<OutlineList::Place> place = list_->place_at(event.GetPosition());
        if (!place)
            return;
        const OutlineRow row = outline_.rows()[place->row];
        if (event.RightDown()) {
            if (row.type != Type::layer && (row.expanded || !outline_.holds_selection(row)))
                pick(place->row);
            if (row.type == Type::layer)
                show_layer_menu(row.id);
            else
                show_object_menu(row);
        } else if (place->part == Part::arrow) {
            expand(row, !row.expanded);
        } else if (place->part != Part::text) {
            context().run(place->part == Part::shown    ? "layer.hide"
                          : place->part == Part::locked ? "layer.lock"
                                                        : "layer.omit",
                          layer_argument(row.id));
        } else if (event.ShiftDown() && anchor_ < outline_.rows().size()) {
            const auto [first, last] = std::minmax(anchor_, place->row);
            select_rows(std::span(outline_.rows()).subspan(first, last - first + 1), "add");
        } else if (event.ControlDown()) {
            anchor_ = place->row;
            select_rows({&row, 1}, "toggle");
        } else if (event.LeftDClick()) {
            frame(row);
        } else {
            pick(place->row);
        }
    }

    void on_motion(wxMouseEvent& event) {
        constexpr const char* tips[] = {"", "", "Hide or show the layer", "Lock or unlock the layer",
                                        "Leave the layer out of builds, or put it back"};
        const std::optional<OutlineList::Place> place = list_->place_at(event.GetPosition());
        const wxString tip = tips[static_cast<int>(place ? place->part : Part::text)];
        if (tip.empty())
            list_->UnsetToolTip();
        else if (tip != list_->GetToolTipText())
            list_->SetToolTip(tip);
    }

    void on_key(wxKeyEvent& event) {
        refresh();
        const auto index = static_cast<std::size_t>(list_->GetSelection());
        const int key = index < outline_.rows().size() ? event.GetKeyCode() : WXK_NONE;
        if (key == WXK_LEFT || key == WXK_RIGHT)
            expand(OutlineRow(outline_.rows()[index]), key == WXK_RIGHT);
        else if (key == WXK_RETURN)
            frame(OutlineRow(outline_.rows()[index]));
        else
            event.Skip();
    }

    /// An item for a command, under the command's own title unless another is given.
    void offer(ActionMenu& menu, const char* id, const Arguments& given = {}, const char* title = nullptr,
               bool enabled = true) {
        const Command& command = *editor().commands().find(id);
        menu.add(to_wx(title ? title : command.info.title), enabled && check_available(command, editor()),
                 [this, id, given] { context().choose(id, given); });
    }

    void choose_color(ObjectId layer) {
        const Node* node = layer_node(editor().document(), layer);
        const glm::u8vec3 old = node && node->color ? *node->color : glm::u8vec3(128);
        if (const wxColour color = wxGetColourFromUser(this, {old.r, old.g, old.b}, "Layer Colour");
            color.IsOk())
            context().run("layer.color", with(layer_argument(layer), "color",
                                              Vec3(color.Red(), color.Green(), color.Blue())));
    }

    void show_layer_menu(ObjectId layer) {
        const Arguments which = layer_argument(layer);
        ActionMenu menu;
        offer(menu, "layer.move_selection", which, "Move Selection Here");
        offer(menu, "layer.select", which, "Select Objects");
        menu.separate();
        offer(menu, "layer.rename", with(which, "name", std::string(layer_name(editor().document(), layer))),
              "Rename...", layer != no_object);
        menu.add("Colour...", true, [this, layer] { choose_color(layer); });
        offer(menu, "layer.remove", which, nullptr, layer != no_object);
        menu.show(*list_);
    }

    void show_object_menu(const OutlineRow& row) {
        ActionMenu menu;
        if (row.type == Type::group) {
            const Node& group = *editor().document().node(row.id);
            const Arguments which{{"id", static_cast<int>(row.id)}};
            offer(menu, "group.open", which);
            offer(menu, "group.rename", with(which, "name", group.name));
            offer(menu, "group.ungroup");
            menu.separate();
            offer(menu, "group.duplicate_linked");
            for (const char* id : {"group.select_linked", "group.unlink"})
                offer(menu, id, {}, nullptr, !group.link.empty());
            menu.separate();
        }
        offer(menu, "group.create");
        offer(menu, "layer.move_selection", {}, "Move to Current Layer");
        menu.separate();
        for (const char* id : {"view.frame", "view.hide", "view.isolate", "selection.delete"})
            offer(menu, id);
        menu.show(*list_);
    }

    Outline outline_;
    wxSearchCtrl* search_;
    OutlineList* list_;
    Look look_;
    Selection revealed_;
    std::size_t anchor_ = 0; // The row that a Shift+click extends from.
};

} // namespace

Panel* make_outliner_panel(wxWindow* parent, Context& context) {
    return new OutlinerPanel(parent, context);
}

} // namespace bw::gui
