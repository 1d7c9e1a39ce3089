#include "commands/command.hpp"

#include "commands/follow_links.hpp"
#include "commands/workspace.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

Result<const Command*> command_named(const CommandTable& table, std::string_view id) {
    if (const Command* command = table.find(id))
        return command;
    return Error{fmt::format("There is no command '{}'.", id)};
}

Result<const Parameter*> parameter_named(const Command& command, std::string_view name) {
    std::string names;
    for (const Parameter& parameter : command.parameters) {
        if (parameter.name == name)
            return &parameter;
        names += (names.empty() ? "" : ", ") + parameter.name;
    }
    return Error{fmt::format("{} has no parameter '{}'. It takes {}.", command.info.id, name,
                             names.empty() ? "none" : names)};
}

std::string_view take_word(std::string_view& line) {
    const std::string_view word = line.substr(0, line.find_first_of(whitespace));
    line = trim(line.substr(word.size()));
    return word;
}

Result<std::string_view> take_value(std::string_view& line) {
    if (!line.starts_with('"') && !line.starts_with('\''))
        return take_word(line);
    const std::size_t end = line.find(line.front(), 1);
    if (end == std::string_view::npos)
        return Error{fmt::format("The quote in {} is not closed.", line)};
    const std::string_view value = line.substr(1, end - 1);
    line = trim(line.substr(end + 1));
    return value;
}

Result<Edit> edited_by(const Workspace& workspace, const Invocation& invocation) {
    Edit edit = workspace.history().edit();
    BW_CHECK(invocation.command->edit(edit, workspace, invocation.arguments));
    BW_CHECK(follow_linked_groups(edit, workspace));
    return edit;
}

} // namespace

std::string Command::step_title() const {
    return info.title.substr(0, info.title.find("..."));
}

void CommandTable::add(Command command) {
    const Command& added = commands_.emplace_back(std::move(command));
    [[maybe_unused]] const bool fresh = by_id_.emplace(added.info.id, &added).second;
    assert(fresh);
}

void CommandTable::add_alias(CommandInfo info, std::string_view line) {
    const Result<Invocation> parsed = parse(line);
    assert(parsed);
    const Invocation& target = *parsed;
    Command alias{std::move(info)};
    if (alias.info.needs == Needs::nothing)
        alias.info.needs = target.command->info.needs;
    if (!alias.info.enabled)
        alias.info.enabled = target.command->info.enabled;
    if (alias.info.help.empty())
        alias.info.help = fmt::format("The same as `{}`.", line);
    if (target.command->edit)
        alias.edit = [target](Edit& edit, const Workspace& workspace, const Arguments&) {
            return target.command->edit(edit, workspace, target.arguments);
        };
    else
        alias.act = [target](Workspace& workspace, const Arguments&) {
            return target.command->act(workspace, target.arguments);
        };
    add(std::move(alias));
}

void CommandTable::remove(std::string_view id) {
    const auto command = std::find_if(commands_.begin(), commands_.end(),
                                      [&](const Command& each) { return each.info.id == id; });
    assert(command != commands_.end());
    by_id_.erase(command->info.id);
    removed_.splice(removed_.end(), commands_, command);
}

const Command* CommandTable::find(std::string_view id) const {
    const auto entry = by_id_.find(id);
    return entry == by_id_.end() ? nullptr : entry->second;
}

Result<Invocation> CommandTable::bind(std::string_view id, Arguments arguments) const {
    BW_TRY(command, command_named(*this, id));
    for (auto& [name, value] : arguments) {
        BW_TRY(parameter, parameter_named(*command, name));
        BW_TRY(checked, checked_value(*parameter, std::move(value)));
        value = std::move(checked);
    }
    for (const Parameter& parameter : command->parameters) {
        if (parameter.required && !arguments.contains(parameter.name))
            return Error{fmt::format("{} needs '{}': {}.", id, parameter.name, parameter.help)};
    }
    return Invocation{command, std::move(arguments)};
}

Result<Invocation> CommandTable::parse(std::string_view line) const {
    line = trim(line);
    BW_TRY(command, command_named(*this, take_word(line)));
    Arguments arguments;
    while (!line.empty()) {
        const std::string_view name =
            line.substr(0, std::min(line.find('='), line.find_first_of(whitespace)));
        if (!line.substr(name.size()).starts_with('='))
            return Error{fmt::format(
                "'{}' is not of the form key=value. Put quotes round a value with spaces.", name)};
        line.remove_prefix(name.size() + 1);
        BW_TRY(parameter, parameter_named(*command, name));
        BW_TRY(text, take_value(line));
        BW_TRY(value, parse_value(*parameter, text));
        if (!arguments.emplace(name, std::move(value)).second)
            return Error{fmt::format("'{}' is given twice.", name)};
    }
    return bind(command->info.id, std::move(arguments));
}

Status check_available(const Command& command, const Workspace& workspace) {
    const auto summary = [&]() -> const SelectionSummary& { return workspace.scene().selection(); };
    const Needs needs = command.info.needs;
    const char* missing = nullptr;
    if (needs == Needs::selection && workspace.selection().empty())
        missing = "something";
    else if (needs == Needs::objects && workspace.selection().objects.empty())
        missing = "a brush, patch or entity";
    else if (needs == Needs::brushes && summary().brushes == 0)
        missing = "a brush";
    else if (needs == Needs::patches && summary().patches == 0)
        missing = "a patch";
    else if (needs == Needs::entities && summary().point_entities + summary().entity_primitives == 0)
        missing = "an entity";
    if (missing)
        return Error{fmt::format("{}: select {} first.", command.step_title(), missing)};
    if (command.info.enabled && !command.info.enabled(workspace))
        return Error{fmt::format("{}: there is nothing to do now.", command.step_title())};
    return {};
}

Status run(Workspace& workspace, const Invocation& invocation) {
    workspace.end_preview();
    BW_CHECK(check_available(*invocation.command, workspace));
    if (invocation.command->act)
        return invocation.command->act(workspace, invocation.arguments);
    BW_TRY(edit, edited_by(workspace, invocation));
    workspace.commit(std::move(edit), invocation.command->step_title());
    return {};
}

Status preview(Workspace& workspace, const Invocation& invocation) {
    assert(invocation.command->edit);
    BW_CHECK(check_available(*invocation.command, workspace));
    const bool outer = std::exchange(workspace.previewing, true);
    Result<Edit> edit = edited_by(workspace, invocation);
    workspace.previewing = outer;
    if (!edit)
        return edit.error();
    workspace.preview(std::move(*edit).finish());
    return {};
}

} // namespace bw
