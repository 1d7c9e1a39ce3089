#include "gui/menus.hpp"

#include "gui/look.hpp"
#include "gui/picker.hpp"
#include "gui/text.hpp"

#include <bw/kit/path.hpp>

#include <wx/control.h>
#include <wx/frame.h>
#include <wx/menu.h>

namespace bw::gui {
namespace {

struct KnownMenu {
    std::string_view name;
    const char* label;
};

/// Any other menu goes where the nameless one stands.
constexpr KnownMenu known_menus[] = {
    {"File", "&File"},   {"Edit", "&Edit"},       {"Select", "&Select"},   {"Selection", "Selecti&on"},
    {"Brush", "&Brush"}, {"Patch", "&Patch"},     {"Texture", "Te&xture"}, {"Entity", "E&ntity"},
    {"Tools", "&Tools"}, {"Grid", "&Grid"},       {"View", "&View"},       {"Build", "B&uild"},
    {"", nullptr},       {"Plugins", "P&lugins"}, {"Window", "&Window"},   {"Help", "&Help"}};

const KnownMenu* known_menu(std::string_view name) {
    const auto found = std::find_if(std::begin(known_menus), std::end(known_menus),
                                    [&](const KnownMenu& menu) { return menu.name == name; });
    return found == std::end(known_menus) ? known_menu("") : found;
}

wxString literal(std::string_view text) {
    return wxControl::EscapeMnemonics(to_wx(text));
}

/// A menu item's id is its command's place in the table, plus this.
constexpr int first_command_id = wxID_HIGHEST + 1;

int id_of(const CommandTable& table, const Command& command) {
    const auto& all = table.all();
    const auto place =
        std::find_if(all.begin(), all.end(), [&](const Command& each) { return &each == &command; });
    return first_command_id + static_cast<int>(std::distance(all.begin(), place));
}

const Command* command_of(const CommandTable& table, int id) {
    const int place = id - first_command_id;
    return place >= 0 && place < std::ssize(table.all()) ? &*std::next(table.all().begin(), place) : nullptr;
}

/// GTK will not show these in the shortcut column.
bool suits_shortcut_column(std::string_view keys) {
    constexpr std::array refused{"Left", "Right", "Up", "Down"};
    return !keys.ends_with("Tab") && std::find(refused.begin(), refused.end(), keys) == refused.end();
}

void append_command(wxMenu& menu, const Editor& editor, const Command& command) {
    wxString label = literal(command.info.title);
    if (const std::string_view keys = shortcut_of(editor, command); !keys.empty())
        label += suits_shortcut_column(keys) ? "\t" + to_wx(keys) : "  (" + to_wx(keys) + ")";
    menu.Append(id_of(editor.commands(), command), label, wxString(),
                command.info.checked ? wxITEM_CHECK : wxITEM_NORMAL);
}

/// Appends those of `commands` that lie in or below the menu `path`.
void fill_menu(wxMenu& menu, const Editor& editor, const std::vector<const Command*>& commands,
               const std::string& path) {
    std::vector<std::string> submenus;
    std::optional<int> section;
    for (const Command* command : commands) {
        const std::string& place = command->info.menu;
        if (place != path && !place.starts_with(path + '/'))
            continue;
        const std::string below = place.substr(0, place.find('/', path.size() + 1));
        if (std::find(submenus.begin(), submenus.end(), below) != submenus.end())
            continue;
        if (section && section != command->info.section)
            menu.AppendSeparator();
        section = command->info.section;
        if (place == path) {
            append_command(menu, editor, *command);
        } else {
            auto* submenu = new wxMenu;
            fill_menu(*submenu, editor, commands, submenus.emplace_back(below));
            menu.AppendSubMenu(submenu, literal(file_name(below)));
        }
    }
}

/// Returns whether any item can be chosen.
bool show_states(wxMenu& menu, const Editor& editor) {
    bool any_enabled = false;
    for (wxMenuItem* item : menu.GetMenuItems()) {
        if (item->IsSeparator())
            continue;
        if (item->IsSubMenu()) {
            item->Enable(show_states(*item->GetSubMenu(), editor));
        } else if (const Command* command = command_of(editor.commands(), item->GetId())) {
            item->Enable(static_cast<bool>(check_available(*command, editor)));
            if (command->info.checked)
                item->Check(command->info.checked(editor));
        }
        any_enabled |= item->IsEnabled();
    }
    return any_enabled;
}

Pickable palette_entry(const Editor& editor, const Command& command) {
    std::string keys;
    for (const std::string_view key : editor.keys_of(command))
        keys.append(keys.empty() ? "" : "  or  ").append(key);
    return {{.text = command.info.title,
             .detail = command.info.help,
             .trailing = keys,
             .color = check_available(command, editor) ? colors().text : colors().faint_text},
            command.info.id};
}

/// Those of the command's parameters that say where something new goes.
Arguments place_arguments(const Command& command, const MenuRequest& request) {
    Arguments arguments;
    for (const Parameter& parameter : command.parameters) {
        if (parameter.type == ParameterType::vector && parameter.name == "at")
            arguments.emplace(parameter.name, request.point);
        if (parameter.type == ParameterType::vector && parameter.name == "normal" &&
            request.normal != Vec3(0))
            arguments.emplace(parameter.name, request.normal);
    }
    return arguments;
}

/// The brush classes or the point classes. Several with one prefix, such as "weapon", share a submenu.
void append_classes(wxMenu& parent, const char* title, bool brush, Context& context,
                    const MenuRequest& request) {
    const Command* create = context.editor().commands().find("entity.create");
    const std::shared_ptr<const EntityClasses> classes = context.editor().game().entity_classes();
    std::map<std::string, std::vector<std::string>> by_prefix;
    for (const EntityClass& each : classes->all()) {
        if (each.brush == brush && !iequals(each.name, "worldspawn"))
            by_prefix[each.name.substr(0, each.name.find('_'))].push_back(each.name);
    }
    if (!create || by_prefix.empty())
        return;
    auto* menu = new wxMenu;
    for (const auto& [prefix, names] : by_prefix) {
        wxMenu* holder = names.size() > 1 ? new wxMenu : menu;
        for (const std::string& name : names) {
            Arguments arguments = brush ? Arguments() : place_arguments(*create, request);
            arguments.emplace("class", name);
            const auto make = [&context, create, arguments](wxCommandEvent&) {
                context.run(create->info.id, arguments);
            };
            holder->Bind(wxEVT_MENU, make, holder->Append(wxID_ANY, literal(name))->GetId());
        }
        if (holder != menu)
            menu->AppendSubMenu(holder, literal(prefix));
    }
    parent.AppendSubMenu(menu, title);
}

} // namespace

std::string_view top_menu(const Command& command) {
    return std::string_view(command.info.menu).substr(0, command.info.menu.find('/'));
}

std::string_view shortcut_of(const Editor& editor, const Command& command) {
    const std::vector<std::string_view> keys = editor.keys_of(command);
    return keys.empty() ? std::string_view() : keys.front();
}

std::vector<const Command*> in_menu_order(const CommandTable& table) {
    std::vector<const Command*> commands;
    for (const Command& command : table.all())
        commands.push_back(&command);
    const auto rank = [](const Command* command) {
        const std::string_view menu = top_menu(*command);
        return std::tuple(menu.empty(), known_menu(menu), menu, command->info.section);
    };
    std::stable_sort(commands.begin(), commands.end(), [&](auto* a, auto* b) { return rank(a) < rank(b); });
    return commands;
}

MenuBar::MenuBar(wxFrame& frame, Context& context, std::function<void(const std::string&)> open_recent)
    : context_(context), bar_(new wxMenuBar), open_recent_(std::move(open_recent)) {
    arrange(in_menu_order(context.editor().commands()));
    frame.SetMenuBar(bar_);
    frame.Bind(wxEVT_MENU_OPEN, [this](wxMenuEvent& event) {
        key_passing_ = false;
        context_.editor().interaction().cancel(); // The menu takes the keys' releases.
        if (event.GetMenu() && event.GetMenu()->IsAttached())
            show_states(*event.GetMenu(), context_.editor());
    });
    bar_->Bind(wxEVT_MENU, [this](wxCommandEvent& event) {
        const Command* command = command_of(context_.editor().commands(), event.GetId());
        if (command && !key_passing_)
            context_.choose(command->info.id);
    });
}

void MenuBar::arrange(const std::vector<const Command*>& commands) {
    std::vector<std::string> names;
    for (const Command* command : commands) {
        if (const std::string_view name = top_menu(*command);
            !name.empty() && (names.empty() || names.back() != name))
            names.emplace_back(name);
    }
    if (names == names_)
        return;
    names_ = std::move(names);
    while (bar_->GetMenuCount() > 0)
        delete bar_->Remove(0);
    for (const std::string& name : names_) {
        const char* label = known_menu(name)->label;
        bar_->Append(new wxMenu, label ? wxString(label) : literal(name));
    }
}

void MenuBar::ignore_current_key() {
    key_passing_ = true;
    bar_->CallAfter([this] { key_passing_ = false; });
}

void MenuBar::refresh(const std::vector<std::string>& recent_files) {
    const Editor& editor = context_.editor();
    Contents now{editor.options.controls, editor.interaction().settings().rebound,
                 editor.commands().revision(), recent_files};
    if (now == contents_)
        return;
    contents_ = std::move(now);
    const std::vector<const Command*> commands = in_menu_order(editor.commands());
    arrange(commands);
    for (std::size_t index = 0; index < names_.size(); ++index) {
        wxMenu& menu = *bar_->GetMenu(index);
        while (menu.GetMenuItemCount() > 0)
            menu.Destroy(menu.FindItemByPosition(0));
        fill_menu(menu, editor, commands, names_[index]);
        if (names_[index] == "File")
            add_recent_files(menu);
    }
}

void MenuBar::add_recent_files(wxMenu& file_menu) {
    auto* recent = new wxMenu;
    for (const std::string& file : contents_->recent_files) {
        const int id = recent->Append(wxID_ANY, literal(file))->GetId();
        // Posted, since opening the file rebuilds this menu.
        recent->Bind(
            wxEVT_MENU,
            [this, file](wxCommandEvent&) { context_.post([this, file] { open_recent_(file); }); }, id);
    }
    std::size_t first_section = 0;
    while (first_section < file_menu.GetMenuItemCount() &&
           !file_menu.FindItemByPosition(first_section)->IsSeparator())
        ++first_section;
    file_menu.Insert(first_section, wxID_ANY, "Open &Recent", recent);
}

std::unique_ptr<wxMenu> make_view_menu(Context& context, const MenuRequest& request) {
    const Editor& editor = context.editor();
    const std::vector<const Command*> commands = in_menu_order(editor.commands());
    auto menu = std::make_unique<wxMenu>();
    const auto end_section = [&] {
        if (menu->GetMenuItemCount() > 0 && !menu->GetMenuItems().back()->IsSeparator())
            menu->AppendSeparator();
    };
    append_classes(*menu, "Add Entity", false, context, request);
    if (const SelectionSummary& selected = editor.scene().selection();
        selected.brushes + selected.patches > 0)
        append_classes(*menu, "Make Brush Entity", true, context, request);
    end_section();
    for (const Command* command : commands) {
        if (command->info.menu == "Edit" && command->info.section > 0 && check_available(*command, editor))
            append_command(*menu, editor, *command);
    }
    end_section();
    for (const char* name : {"Select", "Selection", "Brush", "Patch", "Texture", "Entity", "View"}) {
        auto submenu = std::make_unique<wxMenu>();
        fill_menu(*submenu, editor, commands, name);
        if (show_states(*submenu, editor))
            menu->AppendSubMenu(submenu.release(), name);
    }
    menu->Bind(wxEVT_MENU, [&context, request](wxCommandEvent& event) {
        const Command* command = command_of(context.editor().commands(), event.GetId());
        context.post([&context, command, request] {
            context.choose(command->info.id, place_arguments(*command, request));
        });
    });
    return menu;
}

void show_palette(Context& context) {
    const Editor& editor = context.editor();
    PickerSpec spec{.title = "Command Palette",
                    .hint = "Type part of a name, or a whole line such as: selection.move by=0,0,16"};
    for (const Command* command : in_menu_order(editor.commands()))
        spec.items.push_back(palette_entry(editor, *command));
    spec.from_typed = [&](std::string_view typed) -> std::optional<Pickable> {
        const std::vector<std::string_view> words = split(typed);
        const Command* command = words.size() > 1 ? editor.commands().find(words[0]) : nullptr;
        if (!command)
            return std::nullopt;
        const Result<Invocation> parsed = editor.commands().parse(typed);
        return Pickable{parsed ? Row{"Run " + std::string(typed), command->info.help}
                               : Row{.text = parsed.error().message, .color = colors().error},
                        std::string(typed)};
    };
    const std::optional<std::string> line = pick(context.window(), std::move(spec));
    if (line && editor.commands().find(*line))
        context.choose(*line);
    else if (line)
        context.run(*line);
}

void show_shortcuts(Context& context) {
    const Editor& editor = context.editor();
    PickerSpec spec{.title = "Shortcuts"};
    for (const Command* command : in_menu_order(editor.commands())) {
        if (shortcut_of(editor, *command).empty())
            continue;
        Row& row = spec.items.emplace_back(palette_entry(editor, *command)).row;
        row.detail = command->info.menu;
        row.color.reset();
    }
    if (const std::optional<std::string> id = pick(context.window(), std::move(spec)))
        context.choose(*id);
}

} // namespace bw::gui
