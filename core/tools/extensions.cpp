#include "tools/extensions.hpp"

#include "tools/tool.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

constexpr int max_call_depth = 32;

Arguments with_defaults(Arguments arguments, const std::vector<Parameter>& parameters) {
    for (const Parameter& parameter : parameters) {
        if (parameter.fallback)
            arguments.emplace(parameter.name, *parameter.fallback);
    }
    return arguments;
}

/// A command that hands over a finished edit, which then gets all that any command's does.
Command command_giving(Edit& finished, const std::string& title) {
    return {.info = {.title = title}, .edit = [&finished](Edit& edit, const Workspace&, const Arguments&) {
                edit = std::move(finished);
                return Status{};
            }};
}

Status commit(Workspace& workspace, Edit& edit, const std::string& title) {
    const Command command = command_giving(edit, title);
    return run(workspace, {&command});
}

bool changes(Edit& edit, const MapState& state) {
    return edit.document() != state.document || edit.selection() != state.selection ||
           edit.hidden() != state.hidden;
}

} // namespace

struct Extensions::Canvas {
    Owner* owner;
    ExtensionCanvas declared;
    std::shared_ptr<const Picture> picture;
    // What the picture is of.
    Vec2 size{0};
    MapState state;
    std::size_t activity = 0;
};

class Extensions::HandTool : public Tool {
public:
    HandTool(Extensions& extensions, Owner& owner, ExtensionTool tool)
        : Tool({extensions.workspace_, extensions.commands_}), extensions_(extensions), owner_(owner),
          tool_(std::move(tool)) {}

    bool pointer(const PointerEvent& event) override { return send(event); }
    bool key(const KeyEvent& event) override { return send(event); }
    bool clear() override { return send(CancelEvent{}); }
    Gesture drag(MouseAction, const PointerEvent&) override { return {}; }
    std::string hint() const override { return tool_.hint; }

    void draw(const View& view, Overlay& overlay) const override {
        if (tool_.draw && !extensions_.call_)
            extensions_.read(owner_, [&] { return tool_.draw(view, overlay); });
    }

private:
    bool send(const InputEvent& event);

    Extensions& extensions_;
    Owner& owner_;
    ExtensionTool tool_;
};

/// Lists, since an extension may add to them while they are walked.
struct Extensions::Owner {
    std::string name;
    std::vector<std::string> command_ids;
    std::list<std::shared_ptr<ExtensionCommand>> commands; // The table's commands point here weakly.
    std::list<std::shared_ptr<HandTool>> tools;
    mutable std::list<Canvas> canvases;
    std::list<ExtensionCheck> checks;
    std::list<OverlayPainter> overlays;
    std::list<EventListener> listeners;
    std::string last_failure; // Drawing fails many times a second, and is reported once.
};

bool Extensions::HandTool::send(const InputEvent& event) {
    return extensions_.handle(owner_.name, tool_.info, tool_.input, event);
}

Extensions::Extensions(Workspace& workspace, CommandTable& commands, Interaction& interaction)
    : workspace_(workspace), commands_(commands), interaction_(interaction) {}

Extensions::~Extensions() {
    while (!owners_.empty())
        remove(std::string(owners_.back().name));
}

Extensions::Owner& Extensions::owner_named(const std::string& name) {
    ++activity_;
    checked_.stale = true;
    const auto found =
        std::find_if(owners_.begin(), owners_.end(), [&](const Owner& owner) { return owner.name == name; });
    return found != owners_.end() ? *found : owners_.emplace_back(Owner{name});
}

Status Extensions::check_id(const std::string& owner, const std::string& id) const {
    if (!id.starts_with(owner + ".") || id.ends_with('.') ||
        id.find_first_of(whitespace) != std::string::npos)
        return Error{fmt::format("The id '{}' must be '{}.' and a word.", id, owner)};
    if (commands_.find(id))
        return Error{fmt::format("The id '{}' is taken.", id)};
    return {};
}

Status Extensions::add_action(const std::string& owner, Command command) {
    BW_CHECK(check_id(owner, command.info.id));
    if (command.info.title.empty())
        return Error{fmt::format("'{}' has no title.", command.info.id)};
    for (auto each = command.parameters.begin(); each != command.parameters.end(); ++each) {
        if (std::any_of(command.parameters.begin(), each,
                        [&](const Parameter& earlier) { return earlier.name == each->name; }))
            return Error{fmt::format("'{}' has two parameters called '{}'.", command.info.id, each->name)};
    }
    owner_named(owner).command_ids.push_back(command.info.id);
    commands_.add(std::move(command));
    return {};
}

Status Extensions::add_command(const std::string& owner, ExtensionCommand command) {
    if (!command.run)
        return Error{fmt::format("'{}' has no function to run.", command.info.id)};
    const auto kept = std::make_shared<ExtensionCommand>(std::move(command));
    const std::weak_ptr weak = kept;
    Command entry{kept->info, kept->parameters};
    for (const auto member : {&CommandInfo::enabled, &CommandInfo::checked}) {
        if (kept->info.*member)
            entry.info.*member = [this, weak, owner, member](const Workspace& workspace) {
                bool answer = false;
                Call call{};
                const auto alive = weak.lock();
                const auto ask = [&] {
                    answer = (alive->info.*member)(workspace);
                    return Status{};
                };
                return alive && perform(owner, call, ask) && answer;
            };
    }
    const auto rehearsal = [this, weak, owner](const Arguments& arguments) -> Result<Edit> {
        const auto alive = weak.lock();
        if (!alive)
            return Error{fmt::format("The plugin \"{}\" has stopped.", owner)};
        checked_.stale |= !alive->only_edits; // It may change what a check looks for.
        Call call{.title = alive->info.title};
        return rehearse(owner, call, alive->only_edits, [&](Transaction& transaction) {
            return alive->run(transaction, with_defaults(arguments, alive->parameters));
        });
    };
    if (kept->only_edits)
        entry.edit = [rehearsal](Edit& edit, const Workspace&, const Arguments& arguments) -> Status {
            BW_TRY(done, rehearsal(arguments));
            edit = std::move(done);
            return {};
        };
    else
        entry.act = [rehearsal, title = kept->info.title](Workspace& workspace,
                                                          const Arguments& arguments) -> Status {
            BW_TRY(done, rehearsal(arguments));
            return commit(workspace, done, title);
        };
    BW_CHECK(add_action(owner, std::move(entry)));
    owner_named(owner).commands.push_back(kept);
    return {};
}

Status Extensions::add_tool(const std::string& owner, ExtensionTool tool) {
    Command entry{tool.info};
    const auto kept = std::make_shared<HandTool>(*this, owner_named(owner), std::move(tool));
    const std::weak_ptr weak = kept;
    entry.info.checked = [this, weak](const Workspace&) {
        return !weak.expired() && interaction_.in_hand(*weak.lock());
    };
    entry.act = [this, weak](Workspace&, const Arguments&) {
        if (const auto alive = weak.lock())
            interaction_.choose(*alive);
        return Status{};
    };
    BW_CHECK(add_action(owner, std::move(entry)));
    owner_named(owner).tools.push_back(kept);
    return {};
}

Status Extensions::add_canvas(const std::string& owner, ExtensionCanvas canvas) {
    const auto show = [this, id = canvas.info.id](Workspace&, const Arguments&) {
        if (show_canvas)
            show_canvas(id);
        return Status{};
    };
    BW_CHECK(add_action(owner, {.info = canvas.info, .act = show}));
    owner_named(owner).canvases.push_back({&owner_named(owner), std::move(canvas)});
    return {};
}

Status Extensions::add_check(const std::string& owner, ExtensionCheck check) {
    BW_CHECK(check_id(owner, check.id));
    if (!check.run)
        return Error{fmt::format("'{}' has no function to run.", check.id)};
    owner_named(owner).checks.push_back(std::move(check));
    return {};
}

void Extensions::add_overlay(const std::string& owner, OverlayPainter draw) {
    owner_named(owner).overlays.push_back(std::move(draw));
}

void Extensions::add_listener(const std::string& owner, EventListener listen) {
    owner_named(owner).listeners.push_back(std::move(listen));
}

void Extensions::remove(const std::string& owner) {
    const Owner& leaving = owner_named(owner);
    for (const auto& tool : leaving.tools) {
        if (interaction_.in_hand(*tool))
            interaction_.choose(*tool);
    }
    for (const std::string& id : leaving.command_ids)
        commands_.remove(id);
    owners_.remove_if([&](const Owner& each) { return &each == &leaving; });
}

Status Extensions::perform(const std::string& owner, Call& call, const std::function<Status()>& body) {
    int depth = 0;
    for (const Call* outer = call_; outer; outer = outer->outer)
        ++depth;
    call.outer = std::exchange(call_, &call);
    Status status;
    try {
        status = depth < max_call_depth ? body() : Error{"Its commands run each other without end."};
    } catch (const std::exception& exception) {
        status = Error{exception.what()};
    } catch (...) {
        status = Error{"It failed without giving a reason."};
    }
    call_ = call.outer;
    if (!call_ && std::exchange(shows_progress_, false))
        show_progress(call.title, std::nullopt);
    if (call.cancelled)
        status = Error{"It was cancelled."};
    if (const std::string label = owner + ": "; !status && !status.error().message.starts_with(label))
        status.error().message.insert(0, label);
    return status;
}

Result<Edit> Extensions::rehearse(const std::string& owner, Call& call, bool only_edits,
                                  const std::function<Status(Transaction&)>& body) {
    ++activity_;
    Transaction transaction(workspace_, only_edits);
    call.transaction = &transaction;
    const Status status = perform(owner, call, [&] { return body(transaction); });
    call.transaction = nullptr;
    BW_CHECK(status);
    return std::move(transaction).finish();
}

void Extensions::read(Owner& owner, const std::function<Status()>& body) {
    Call call{.title = owner.name};
    if (const Status status = perform(owner.name, call, body);
        !status && std::exchange(owner.last_failure, status.error().message) != status.error().message)
        workspace_.log().error(status.error());
}

bool Extensions::handle(const std::string& owner, const CommandInfo& info, const InputHandler& handler,
                        const InputEvent& event) {
    if (!handler)
        return false;
    bool taken = false;
    Call call{.title = info.title};
    Result<Edit> edit = rehearse(owner, call, false, [&](Transaction& transaction) -> Status {
        BW_TRY(answer, handler(transaction, event));
        taken = answer;
        return {};
    });
    const auto* pointer = std::get_if<PointerEvent>(&event);
    const bool ends_gesture = std::holds_alternative<CancelEvent>(event) ||
                              (pointer && pointer->type == PointerEvent::Type::release);
    if ((ends_gesture || !edit) && std::exchange(shows_preview_, false))
        workspace_.end_preview();

    Status status = edit ? Status{} : edit.error();
    if (edit && call.preview) {
        const Command command = command_giving(*edit, info.title);
        status = preview(workspace_, {&command});
        shows_preview_ = true;
    } else if (edit && changes(*edit, workspace_.state())) {
        status = commit(workspace_, *edit, info.title);
    }
    if (!status)
        workspace_.log().error(status.error());
    announce_changes();
    return taken || !status;
}

void Extensions::preview_only() {
    if (call_)
        call_->preview = true;
}

bool Extensions::progress(double fraction) {
    if (!call_)
        return true;
    if (!call_->cancelled && show_progress && call_->transaction) {
        shows_progress_ = true;
        if (!show_progress(call_->title, fraction > 0 ? std::min(fraction, 1.0) : 0)) {
            for (Call* call = call_; call; call = call->outer)
                call->cancelled = true;
        }
    }
    return !call_->cancelled;
}

Status Extensions::run(const Invocation& invocation) {
    announce_changes(); // A map that was adopted without a command.
    Status status = bw::run(workspace_, invocation);
    announce_changes();
    return status;
}

Status Extensions::transact(const std::string& owner, const std::string& title,
                            const std::function<Status(Transaction&)>& body) {
    const Command command{.act = [&](Workspace& workspace, const Arguments&) -> Status {
        Call call{.title = title};
        BW_TRY(edit, rehearse(owner, call, false, body));
        return commit(workspace, edit, title);
    }};
    return run({&command});
}

void Extensions::announce_changes() {
    const MapState& state = workspace_.state();
    if (call_ || owners_.empty()) // What a running transaction has done may yet be dropped.
        return;
    const bool opened = workspace_.maps_opened() != announced_.maps_opened;
    const std::pair<bool, EditorEvent> events[] = {
        {opened, EditorEvent::opened},
        {!opened && state.document != announced_.state.document, EditorEvent::changed},
        {state.selection != announced_.state.selection, EditorEvent::selection},
        {workspace_.saves() != announced_.saves, EditorEvent::saved}};
    for (const auto& [happened, event] : events) {
        if (happened) {
            announced_ = {workspace_.maps_opened(), workspace_.saves(), {state.document, state.selection}};
            announce(event, workspace_.location().path);
        }
    }
}

void Extensions::announce(EditorEvent event, const std::string& map_path) {
    ++activity_;
    for (Owner& owner : owners_) {
        for (const EventListener& listen : owner.listeners)
            read(owner, [&] { return listen(event, map_path); });
    }
}

void Extensions::draw(const View& view, Overlay& overlay) {
    if (call_) // The window repaints while it shows a plugin's progress.
        return;
    for (Owner& owner : owners_) {
        for (const OverlayPainter& paint : owner.overlays)
            read(owner, [&] { return paint(view, overlay); });
    }
}

const std::vector<CheckOutcome>& Extensions::check() {
    const Document& document = workspace_.document();
    const bool in_preview = workspace_.shown().document != document;
    if (call_ || in_preview || (checked_.document == document && !checked_.stale))
        return checked_.outcomes;
    Checked fresh{document};
    for (Owner& owner : owners_) {
        for (const ExtensionCheck& each : owner.checks) {
            std::vector<Finding> findings;
            read(owner, [&] { return each.run(findings); });
            for (Finding& finding : findings)
                finding.object = document.find(finding.object) ? finding.object : no_object;
            if (!findings.empty())
                fresh.outcomes.push_back({each.id, each.title, each.severity, std::move(findings)});
        }
    }
    checked_ = std::move(fresh);
    return checked_.outcomes;
}

Extensions::Canvas* Extensions::find_canvas(std::string_view id) const {
    for (const Owner& owner : owners_) {
        for (Canvas& each : owner.canvases) {
            if (each.declared.info.id == id)
                return &each;
        }
    }
    return nullptr;
}

const ExtensionCanvas* Extensions::canvas(std::string_view id) const {
    const Canvas* found = find_canvas(id);
    return found ? &found->declared : nullptr;
}

Vec2 Extensions::canvas_size(std::string_view canvas) const {
    const Canvas* found = find_canvas(canvas);
    return found ? found->size : Vec2(0);
}

std::shared_ptr<const Picture> Extensions::picture(std::string_view canvas, const Vec2& size) {
    static const auto blank = std::make_shared<const Picture>();
    Canvas* found = find_canvas(canvas);
    if (!found || !found->declared.draw)
        return blank;
    if (!call_ &&
        (found->size != size || found->activity != activity_ || found->state != workspace_.shown())) {
        Picture picture;
        found->size = size;
        read(*found->owner, [&] { return found->declared.draw(size, picture); });
        found->activity = activity_;
        found->state = workspace_.shown();
        if (!found->picture || *found->picture != picture)
            found->picture = std::make_shared<const Picture>(std::move(picture));
    }
    return found->picture ? found->picture : blank;
}

bool Extensions::send(std::string_view canvas, const InputEvent& event) {
    const Canvas* found = find_canvas(canvas);
    return found && !call_ && handle(found->owner->name, found->declared.info, found->declared.input, event);
}

} // namespace bw
