// What plugins add to an editor, whatever language they are in. Everything is kept under its owner's name, so
// that it can be taken out again, and so that a failure or an exception is reported under that name.
#pragma once
#include "commands/transaction.hpp"
#include "tools/interaction.hpp"

namespace bw {

struct ExtensionCommand {
    CommandInfo info; // The id is the owner's name, a dot, and a word.
    std::vector<Parameter> parameters;
    bool only_edits = false; // As for a Transaction. It gives the command a live preview.
    /// Gets the arguments that were given, and the defaults of the rest.
    std::function<Status(Transaction&, const Arguments&)> run;
};

/// Esc, a lost pointer, or a tool being put down.
struct CancelEvent {};
using InputEvent = std::variant<PointerEvent, KeyEvent, CancelEvent>;
/// Returns whether it took the event. What it changes is one undo step, or see Extensions::preview_only.
using InputHandler = std::function<Result<bool>(Transaction&, const InputEvent&)>;
using OverlayPainter = std::function<Status(const View&, Overlay&)>;

struct ExtensionTool {
    CommandInfo info; // Of the command that takes it in hand.
    std::string hint;
    InputHandler input; // Either of these may be empty.
    OverlayPainter draw;
};

/// Part of a canvas's picture, in pixels from the top left.
struct Shape2D {
    /// Those of plugin.h's BW_SHAPE_.
    enum class Kind { line, outline, fill, handles, text, image, tiles };

    Kind kind = Kind::line;
    std::vector<Vec2> points;
    Color color{255};
    double size = 1;  // A line's width, or a handle's radius.
    std::string text; // Or an image's texture.

    bool operator==(const Shape2D&) const = default;
};
using Picture = std::vector<Shape2D>;

struct ExtensionCanvas {
    CommandInfo info; // Of the command that shows it.
    std::string hint;
    InputHandler input; // Either of these may be empty.
    std::function<Status(const Vec2& size, Picture&)> draw;
};

struct Finding {
    ObjectId object = no_object; // None for a problem of the whole map.
    std::string message;

    bool operator==(const Finding&) const = default;
};

struct ExtensionCheck {
    std::string id; // As a command's.
    std::string title;
    Severity severity = Severity::warning;
    std::function<Status(std::vector<Finding>&)> run;
};

struct CheckOutcome {
    std::string id, title;
    Severity severity;
    std::vector<Finding> findings;

    bool operator==(const CheckOutcome&) const = default;
};

/// Those of plugin.h's BW_EVENT_.
enum class EditorEvent { opened, saved, changed, selection, build_started, build_succeeded, build_failed };
using EventListener = std::function<Status(EditorEvent, const std::string& map_path)>;

/// [one thread] Its arguments outlive it.
class Extensions {
public:
    Extensions(Workspace& workspace, CommandTable& commands, Interaction& interaction);
    ~Extensions();

    Workspace& workspace() const { return workspace_; }
    const CommandTable& commands() const { return commands_; }

    Status add_command(const std::string& owner, ExtensionCommand command);
    Status add_tool(const std::string& owner, ExtensionTool tool);
    Status add_canvas(const std::string& owner, ExtensionCanvas canvas);
    Status add_check(const std::string& owner, ExtensionCheck check);
    void add_overlay(const std::string& owner, OverlayPainter draw);
    void add_listener(const std::string& owner, EventListener listen);
    /// Destroys the owner's functions, so none of them may be running.
    void remove(const std::string& owner);

    // For an extension that is being called.

    /// Null in a call that may only read: that one sees Workspace::shown().
    Transaction* transaction() const { return call_ ? call_->transaction : nullptr; }
    /// In an InputHandler: its changes are shown but not kept.
    void preview_only();
    /// False once the mapper has cancelled. The transaction is then dropped, whatever its function returns.
    bool progress(double fraction);

    // For the editor and the window.

    /// An extension is being called, so the workspace may be in the middle of a transaction.
    bool busy() const { return call_ != nullptr; }
    /// Runs any command, then `announce_changes`.
    Status run(const Invocation& invocation);
    /// Runs `body` as a command of `owner`'s would be run: one undo step called `title`, or nothing.
    Status transact(const std::string& owner, const std::string& title,
                    const std::function<Status(Transaction&)>& body);
    /// Tells the listeners what has become of the map since the last time. It is cheap if nothing has.
    void announce_changes();
    /// For the events of a build.
    void announce(EditorEvent event, const std::string& map_path);
    void draw(const View& view, Overlay& overlay);
    /// Of the checks that find something. They run again only once the map or the extensions have changed.
    const std::vector<CheckOutcome>& check();

    /// Null if there is none.
    const ExtensionCanvas* canvas(std::string_view id) const;
    /// The same pointer for as long as the picture is the same. Empty for an unknown canvas.
    std::shared_ptr<const Picture> picture(std::string_view canvas, const Vec2& size);
    /// Whether the canvas took the event.
    bool send(std::string_view canvas, const InputEvent& event);
    /// As of its last `picture`.
    Vec2 canvas_size(std::string_view canvas) const;

    /// The window's. `show_progress` returns false to cancel, and gets nothing when the call has ended.
    std::function<void(const std::string& id)> show_canvas;
    std::function<bool(const std::string& title, std::optional<double> fraction)> show_progress;

private:
    struct Owner;
    struct Canvas;
    class HandTool;
    struct Call {
        Call* outer;
        Transaction* transaction;
        std::string title;
        bool preview = false;
        bool cancelled = false;
    };

    Owner& owner_named(const std::string& name);
    Status check_id(const std::string& owner, const std::string& id) const;
    Status add_action(const std::string& owner, Command command);
    Canvas* find_canvas(std::string_view id) const;
    Status perform(const std::string& owner, Call& call, const std::function<Status()>& body);
    Result<Edit> rehearse(const std::string& owner, Call& call, bool only_edits,
                          const std::function<Status(Transaction&)>& body);
    void read(Owner& owner, const std::function<Status()>& body);
    bool handle(const std::string& owner, const CommandInfo& info, const InputHandler& handler,
                const InputEvent& event);

    Workspace& workspace_;
    CommandTable& commands_;
    Interaction& interaction_;
    std::list<Owner> owners_;
    Call* call_ = nullptr;
    std::size_t activity_ = 0; // Grows whenever an extension may have changed its mind.
    bool shows_preview_ = false;
    bool shows_progress_ = false;

    struct Announced {
        std::size_t maps_opened = 0, saves = 0;
        MapState state;
    } announced_;
    struct Checked {
        Document document;
        bool stale = false;
        std::vector<CheckOutcome> outcomes;
    } checked_;
};

} // namespace bw
