// The texture browser. A click makes a texture the current one, and puts it on the selection.
#include "editor/texture_catalogue.hpp"
#include "gui/look.hpp"
#include "gui/panel.hpp"
#include "gui/preferences.hpp"
#include "gui/text.hpp"
#include "gui/texture_grid.hpp"

#include <wx/checkbox.h>
#include <wx/choice.h>
#include <wx/menu.h>
#include <wx/sizer.h>
#include <wx/srchctrl.h>
#include <wx/stattext.h>

#include <future>

namespace bw::gui {
namespace {

constexpr const char* size_key = "textures/size";

class TexturePanel : public Panel {
public:
    TexturePanel(wxWindow* parent, Context& context)
        : Panel(parent, context), search_(new wxSearchCtrl(this, wxID_ANY)),
          folder_(new wxChoice(this, wxID_ANY)), in_use_(new wxCheckBox(this, wxID_ANY, "In use")),
          grid_(
              new TextureGrid(this, editor().shared_game(),
                              {.in_use = [this](const std::string& name) { return usage_.count(name) != 0; },
                               .clicked = [this](const std::string& name) { apply(name); },
                               .menu = [this](const std::string& name) { show_menu(name); },
                               .hovered = [this](const std::string& name) { describe(name); }})),
          footer_(new wxStaticText(this, wxID_ANY, {}, wxDefaultPosition, wxDefaultSize,
                                   wxST_ELLIPSIZE_START | wxST_NO_AUTORESIZE)) {
        search_->SetDescriptiveText("Search textures");
        search_->ShowCancelButton(true);
        folder_->Append("All folders");
        folder_->SetSelection(0);
        folder_->SetMinSize({FromDIP(80), -1});
        in_use_->SetToolTip("Only the textures of this map");
        grid_->set_cell_size(static_cast<int>(
            std::clamp(context.preferences().number(size_key, grid_->cell_size()), 0.0, 1e3)));

        const int gap = FromDIP(6);
        auto* filters = new wxBoxSizer(wxHORIZONTAL);
        filters->Add(folder_, wxSizerFlags(1));
        filters->Add(in_use_, wxSizerFlags().CenterVertical().Border(wxLEFT, gap));
        SetSizer(new wxBoxSizer(wxVERTICAL));
        GetSizer()->Add(search_, wxSizerFlags().Expand().Border(wxLEFT | wxTOP | wxRIGHT, gap));
        GetSizer()->Add(filters, wxSizerFlags().Expand().Border(wxALL, gap));
        GetSizer()->Add(grid_, wxSizerFlags(1).Expand());
        GetSizer()->Add(footer_, wxSizerFlags().Expand().Border(wxALL, gap));

        const auto filter_anew = [this](wxCommandEvent&) {
            filter();
            grid_->Scroll(0, 0);
        };
        search_->Bind(wxEVT_TEXT, filter_anew);
        folder_->Bind(wxEVT_CHOICE, filter_anew);
        in_use_->Bind(wxEVT_CHECKBOX, filter_anew);
        search_->Bind(wxEVT_SEARCH, [this](wxCommandEvent&) {
            if (!search_->IsEmpty() && !grid_->names().empty())
                apply(grid_->names().front());
        });
    }

    void refresh() override {
        if (const std::uint64_t assets = editor().game().asset_revision();
            listed_assets_ != assets && !listing_.valid()) {
            listed_assets_ = assets;
            listing_ = std::async(std::launch::async, [this, game = editor().shared_game()] {
                CallAfter([this, names = browsable_textures(*game)] { take_list(names); });
            });
        }
        const bool counts_changed = usage_.update(editor().document());
        if (counts_changed || !loaded_)
            filter();
        if (current_ != editor().options.texture) {
            current_ = editor().options.texture;
            grid_->mark(current_);
            describe({});
        }
        if (grid_->cell_size() != remembered_size_)
            context().preferences().set(size_key, remembered_size_ = grid_->cell_size());
    }

private:
    void take_list(const std::vector<std::string>& names) {
        listing_.get();
        const wxString chosen = folder_->GetStringSelection();
        all_ = names;
        folders_ = folders_of(all_);
        wxArrayString titles;
        titles.push_back("All folders");
        for (const std::string& folder : folders_)
            titles.push_back(to_wx(folder).RemoveLast());
        folder_->Set(titles);
        folder_->SetSelection(std::max(folder_->FindString(chosen), 0));
        folder_->Enable(!folders_.empty());
        const bool first = !std::exchange(loaded_, true);
        filter();
        if (first)
            grid_->mark(current_);
        context().changed(); // The assets may have changed again meanwhile.
    }

    void filter() {
        const auto chosen = static_cast<std::size_t>(std::max(folder_->GetSelection(), 0));
        const bool in_use = in_use_->IsChecked();
        grid_->show(matching_textures(in_use ? usage_.names() : all_, chosen == 0 ? "" : folders_[chosen - 1],
                                      from_wx(search_->GetValue())),
                    !loaded_                  ? "Looking for textures..."
                    : all_.empty() && !in_use ? "This game's folders hold no textures."
                                              : "No texture matches.");
        describe({});
    }

    /// Without a name: the current texture, or else how many there are.
    void describe(const std::string& hovered) {
        const std::string& name = hovered.empty() ? current_ : hovered;
        std::string text = name.empty() ? counted(grid_->names().size(), "texture", "textures") : name;
        if (const Thumbnail* thumbnail = grid_->thumbnails().find(name); thumbnail && thumbnail->size)
            text += "   " + std::to_string(thumbnail->size->width) + "×" +
                    std::to_string(thumbnail->size->height);
        if (const std::size_t count = name.empty() ? 0 : usage_.count(name); count != 0)
            text += "   " + counted(count, "use", "uses");
        footer_->SetLabelText(to_wx(text));
    }

    void apply(const std::string& name) { context().run("texture.apply", {{"name", name}}); }

    void show_menu(const std::string& name) {
        wxMenu menu;
        std::function<void()> chosen;
        const auto add = [&](const char* title, bool enabled, const std::function<void()>& action) {
            wxMenuItem* item = menu.Append(wxID_ANY, title);
            item->Enable(enabled);
            menu.Bind(wxEVT_MENU, [&chosen, action](wxCommandEvent&) { chosen = action; }, item->GetId());
        };
        if (!name.empty()) {
            const bool used = usage_.count(name) != 0;
            const Arguments everywhere{
                {"find", name}, {"with", current_}, {"in", "map"}, {"wildcards", false}};
            add("Select Faces Using It", used,
                [&] { context().run("select.texture", {{"name", name}, {"faces", true}}); });
            add("Select Brushes and Patches Using It", used,
                [&] { context().run("select.texture", {{"name", name}}); });
            add("Replace It with the Current Texture", used && !current_.empty() && current_ != name,
                [this, everywhere] { context().run("texture.replace", everywhere); });
            add("Replace It with...", used,
                [this, everywhere] { context().choose("texture.replace", everywhere); });
            add("Copy Name", true, [&] { editor().clipboard.write(name); });
            menu.AppendSeparator();
        }
        add("Larger Thumbnails", true, [this] { grid_->set_cell_size(grid_->cell_size() * 3 / 2); });
        add("Smaller Thumbnails", true, [this] { grid_->set_cell_size(grid_->cell_size() * 2 / 3); });
        PopupMenu(&menu);
        if (chosen)
            chosen();
        context().changed();
    }

    wxSearchCtrl* search_;
    wxChoice* folder_;
    wxCheckBox* in_use_;
    TextureGrid* grid_;
    wxStaticText* footer_;

    std::vector<std::string> all_, folders_;
    bool loaded_ = false;
    TextureUsage usage_;
    std::string current_;
    int remembered_size_ = 0;
    std::optional<std::uint64_t> listed_assets_;
    std::future<void> listing_; // Last, so that it is waited for first.
};

} // namespace

Panel* make_texture_panel(wxWindow* parent, Context& context) {
    return new TexturePanel(parent, context);
}

} // namespace bw::gui
