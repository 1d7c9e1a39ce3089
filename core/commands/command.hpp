// Every operation is a command. Menus, keys, dialogs, the command line and the reference derive from the
// table.
#pragma once
#include "commands/parameter.hpp"

#include <functional>
#include <list>

namespace bw {

class Edit;
class Workspace;

/// What must be selected.
enum class Needs { nothing, selection, objects, brushes, patches, entities };

struct CommandInfo {
    std::string id;    // "selection.move"
    std::string title; // Ends in "..." if choosing it in a menu asks for its parameters.
    std::string help;  // One sentence.
    std::string menu;  // "Brush" or "Brush/CSG". Empty for none.
    int section = 0;   // Orders a menu, with a line between sections.
    std::string icon;  // A name in core/gui/icons, or an SVG's text. It puts the command on the toolbar.
    /// Space-separated, such as "Ctrl+Shift+Z Ctrl+Y".
    std::string keys;
    /// In the TrenchBroom controls, where they differ. Empty for none.
    std::optional<std::string> trenchbroom_keys;
    Needs needs = Needs::nothing;
    /// Further to `needs`.
    std::function<bool(const Workspace&)> enabled;
    /// For a switch, or one of several choices.
    std::function<bool(const Workspace&)> checked;
};

struct Command {
    CommandInfo info;
    std::vector<Parameter> parameters;
    /// One of these two is set. `edit` changes only the Edit, which becomes one undo step or a preview.
    std::function<Status(Edit&, const Workspace&, const Arguments&)> edit;
    std::function<Status(Workspace&, const Arguments&)> act;

    /// The title without its dots, for the undo history.
    std::string step_title() const;
};

/// A command with its arguments.
struct Invocation {
    const Command* command;
    Arguments arguments;
};

class CommandTable {
public:
    /// Declares a command. `Function` is one of
    ///     Status(Edit&, const Workspace&[, const Args&])
    ///     Status(Workspace&[, const Args&])
    /// and each of `fields` binds a member of Args. Defined in commands/declare.hpp.
    template <auto Function, class... Fields>
    void add(CommandInfo info, Fields... fields);

    void add(Command command);
    /// A command that is another with fixed arguments, such as "grid.set size=8".
    void add_alias(CommandInfo info, std::string_view line);

    /// Pointers to the command stay valid, though the table no longer has it.
    void remove(std::string_view id);
    /// Grows with each command that is added or removed.
    std::size_t revision() const { return commands_.size() + 2 * removed_.size(); }

    /// In the order of declaration. References stay valid.
    const std::list<Command>& all() const { return commands_; }
    const Command* find(std::string_view id) const;

    /// Checks names, types and limits, and that no required argument is missing.
    Result<Invocation> bind(std::string_view id, Arguments arguments) const;
    /// Reads `id key=value key="a value"`. Backslashes are ordinary characters.
    Result<Invocation> parse(std::string_view line) const;

private:
    std::list<Command> commands_, removed_;
    std::map<std::string, const Command*, std::less<>> by_id_;
};

/// Why the command cannot run now, if it cannot.
Status check_available(const Command& command, const Workspace& workspace);

/// Success makes at most one undo step; failure changes nothing.
Status run(Workspace& workspace, const Invocation& invocation);
/// Shows what an `edit` command would do, until the next preview, change or Workspace::end_preview.
Status preview(Workspace& workspace, const Invocation& invocation);

} // namespace bw
