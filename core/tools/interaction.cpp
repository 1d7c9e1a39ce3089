#include "tools/interaction.hpp"

#include "commands/follow_links.hpp"
#include "tools/dragging.hpp"
#include "tools/toolbox.hpp"

namespace bw {
namespace {

/// A press that moves further, in pixels, is a drag.
constexpr double drag_threshold = 4;

/// A gesture, with the last thing that it proposed and that could be done.
struct Drag {
    Gesture gesture;
    MouseAction action;
    PointerEvent last;
    Document document; // That it started on.
    Proposal accepted;
    std::string refusal;
};

MenuRequest menu_request(const ToolContext& context, const PointerEvent& event) {
    const View& view = context.view(event);
    if (view.flat()) {
        Vec3 point = view.flat_point(event.pixel);
        point[view.depth_axis()] = context.workspace.work_bounds().center()[view.depth_axis()];
        return {event.view, event.pixel, snapped(point, context.grid()), Vec3(0)};
    }
    if (const std::optional<Hit> hit = context.workspace.scene().pick(context.ray(event)))
        return {event.view, event.pixel, snapped_on_plane(hit->point, hit->normal, context.grid()),
                hit->normal};
    return {event.view, event.pixel, snapped(context.ray(event).at(256), context.grid()), Vec3(0)};
}

} // namespace

struct Interaction::State : Toolbox {
    using Toolbox::Toolbox;

    std::optional<PointerEvent> press; // Of the button that is down.
    bool moved = false;                // The press has become a drag, or was cancelled.
    bool free_look = false;            // The drag goes on with no button down.
    std::optional<Drag> drag;
    std::optional<Button> taken; // Whose press the tool in hand took.
    std::optional<MenuRequest> menu;

    Workspace& workspace() const { return context.workspace; }

    void start_drag(MouseAction action, const PointerEvent& start) {
        Gesture gesture = navigation.drag(action, start);
        if (!gesture && active != &select)
            gesture = active->drag(action, start);
        if (!gesture)
            gesture = select.drag(action, start);
        if (gesture)
            drag = Drag{std::move(gesture), action, start, workspace().document()};
    }

    Status show(const Proposal& proposal) const {
        if (proposal.command.empty()) {
            workspace().end_preview();
            return {};
        }
        if (proposal.transform && !inside_linked_group(workspace())) {
            workspace().preview(*proposal.transform);
            return {};
        }
        BW_TRY(invocation, context.commands.bind(proposal.command, proposal.arguments));
        return preview(workspace(), invocation);
    }

    void follow(const PointerEvent& event) {
        // A shortcut changed the map under an editing drag, whose numbers are now stale.
        if (drag->document != workspace().document() && !turns_camera())
            return end_drag();
        drag->last = event;
        Proposal proposal = drag->gesture(event);
        const bool same =
            proposal.command == drag->accepted.command && proposal.arguments == drag->accepted.arguments;
        const Status shown = same ? Status{} : show(proposal);
        drag->refusal = shown ? "" : shown.error().message;
        if (shown)
            drag->accepted = std::move(proposal);
    }

    void end_drag() {
        if (drag && !drag->accepted.command.empty())
            workspace().end_preview();
        drag.reset();
        free_look = false;
    }

    void finish_drag() {
        const Proposal proposal = drag->accepted;
        end_drag();
        const Status status =
            proposal.command.empty() ? Status{} : context.attempt(proposal.command, proposal.arguments);
        if (!status)
            workspace().log().warn(status.error());
        else if (proposal.finished)
            proposal.finished();
    }

    void click(const PointerEvent& event) {
        const MouseAction action =
            click_action(workspace().options.controls, navigation.settings, event, context.view(event));
        if (action == MouseAction::menu) {
            menu = menu_request(context, event);
        } else if (action == MouseAction::free_look) {
            start_drag(MouseAction::look, event);
            free_look = true;
        } else if (const Gesture once = navigation.drag(action, event)) {
            once(event);
        } else if (!active->click(action, event)) {
            select.click(action, event);
        }
    }

    void move(const PointerEvent& event) {
        if (press && !moved && distance(event.pixel, press->pixel) > drag_threshold) {
            moved = true;
            start_drag(
                drag_action(workspace().options.controls, navigation.settings, *press, context.view(*press)),
                *press);
        }
        if (drag && event.view == drag->last.view)
            follow(event);
    }

    void release(const PointerEvent& event) {
        move(event);
        const PointerEvent start = *std::exchange(press, std::nullopt);
        if (drag)
            finish_drag();
        else if (!moved)
            click(start);
    }

    bool offer_to_tool(const PointerEvent& event) {
        using Type = PointerEvent::Type;
        if (press || drag || !(active->pointer(event) || taken))
            return false;
        if (!taken && (event.type == Type::press || event.type == Type::double_press))
            taken = event.button;
        else if (event.type == Type::release && event.button == taken)
            taken.reset();
        return true;
    }

    /// Whether the tool in hand had taken a press.
    bool interrupt_tool() {
        if (!std::exchange(taken, std::nullopt))
            return false;
        active->clear();
        return true;
    }

    bool turns_camera() const {
        return drag && (drag->action == MouseAction::look || drag->action == MouseAction::orbit);
    }

    /// One step back each time: the gesture, the tool's points, the tool.
    bool escape() {
        if (drag || press) {
            end_drag();
            moved = true;
            return true;
        }
        if (interrupt_tool() || active->clear())
            return true;
        return std::exchange(active, &select) != &select;
    }
};

Interaction::Interaction(Workspace& workspace, CommandTable& commands)
    : state_(std::make_unique<State>(workspace, commands)) {}

Interaction::~Interaction() = default;

void Interaction::pointer(const PointerEvent& event) {
    using enum PointerEvent::Type;
    State& state = *state_;
    if (!state.press && !state.drag && event.type != leave)
        state.workspace().active_view_index = event.view;
    state.workspace().pointer = event.type == leave ? std::nullopt : std::optional(event.pixel);
    if (state.offer_to_tool(event))
        return;
    if (event.type == move) {
        state.move(event);
    } else if ((event.type == press || event.type == double_press) && !state.press) {
        state.press = event;
        state.moved = state.free_look; // The press that ends free look does nothing else.
        state.end_drag();
    } else if (event.type == release && state.press && state.press->button == event.button) {
        state.release(event);
    } else if ((event.type == scroll || event.type == pinch) && (!state.drag || state.turns_camera())) {
        state.navigation.scroll(event);
    }
}

bool Interaction::key(const KeyEvent& event) {
    State& state = *state_;
    if (event.pressed && event.key == "Esc" && state.escape())
        return true;
    if (!state.drag && (state.active->key(event) || (state.taken && event.pressed)))
        return true;
    if (state.navigation.key(event, state.turns_camera()))
        return true;
    if (!state.drag || state.turns_camera())
        return false;
    PointerEvent again = state.drag->last;
    again.modifiers = event.modifiers;
    state.follow(again);
    return true; // No shortcut interrupts an editing drag.
}

void Interaction::cancel() {
    state_->end_drag();
    state_->interrupt_tool();
    state_->press.reset();
    state_->navigation.release_keys();
}

InputSettings& Interaction::settings() {
    return state_->navigation.settings;
}

const InputSettings& Interaction::settings() const {
    return state_->navigation.settings;
}

void Interaction::choose(Tool& tool) {
    cancel();
    state_->choose(tool);
}

bool Interaction::in_hand(const Tool& tool) const {
    return state_->active == &tool;
}

bool Interaction::flying() const {
    return state_->navigation.flying();
}

void Interaction::advance(double seconds) {
    state_->navigation.advance(seconds);
}

bool Interaction::dragging() const {
    return state_->press || state_->drag || state_->taken;
}

bool Interaction::holds_pointer() const {
    return state_->turns_camera();
}

void Interaction::draw(const View& view, Overlay& overlay) const {
    const State& state = *state_;
    if (settings().show_size)
        state.select.draw(view, overlay);
    if (state.active != &state.select)
        state.active->draw(view, overlay);
    if (!state.drag)
        return;
    const Drag& drag = *state.drag;
    const bool here = view == state.context.view(drag.last);
    const Overlay& extra = drag.accepted.overlay;
    if (here || !drag.accepted.command.empty()) {
        overlay.lines.insert(overlay.lines.end(), extra.lines.begin(), extra.lines.end());
        overlay.triangles.insert(overlay.triangles.end(), extra.triangles.begin(), extra.triangles.end());
        overlay.handles.insert(overlay.handles.end(), extra.handles.begin(), extra.handles.end());
    }
    const std::string& text = drag.refusal.empty() ? drag.accepted.label : drag.refusal;
    if (here && !text.empty())
        overlay.labels.push_back(
            {view.flat() ? view.flat_point(drag.last.pixel) : view.ray(drag.last.pixel).at(64),
             text,
             drag.refusal.empty() ? colors::text : colors::refused,
             {0, -28}});
}

std::string Interaction::status() const {
    const State& state = *state_;
    if (state.turns_camera())
        return "W, A, S and D fly, Q and X go up and down, Shift is faster.";
    if (!state.drag)
        return state.active->hint();
    return state.drag->refusal.empty() ? state.drag->accepted.label : state.drag->refusal;
}

std::optional<MenuRequest> Interaction::take_menu_request() {
    return std::exchange(state_->menu, std::nullopt);
}

} // namespace bw
