#include "commands/builds.hpp"
#include "plugged_editor.hpp"

namespace bw::test {
namespace {

enum class Side { left, right };

struct RowArgs {
    int count = 2;
    Side side = Side::right;
    Vec3 step{128, 0, 0};
    std::optional<std::string> texture;
};

Status add_row(p::Edit& edit, const RowArgs& args) {
    for (int index = 0; index < args.count; ++index) {
        const Vec3 corner = args.step * (args.side == Side::left ? -1.0 : 1.0) * static_cast<double>(index);
        BW_CHECK(edit.add(p::make_box({corner, corner + 64.0}, {args.texture.value_or("plain")})));
        BW_CHECK(edit.progress(static_cast<double>(index) / args.count));
    }
    return {};
}

void add_row_command(const p::Editor& editor) {
    editor.add_command({.id = "probe.row", .title = "Row...", .keys = "Ctrl+Alt+Shift+J"}, add_row,
                       p::option(&RowArgs::count, "count", "How many").within(1, 100),
                       p::choice(&RowArgs::side, "side", "Which way", "left right"),
                       p::option(&RowArgs::step, "step", "Between boxes"),
                       p::option(&RowArgs::texture, "texture", "Of every face").as(BW_TYPE_TEXTURE));
}

/// Draws a box from the press to the pointer.
struct BoxDrawer {
    std::optional<Vec2> start;

    Result<bool> operator()(p::Session& session, const p::Input& input) {
        const Vec2 at = input.view.kind == BW_VIEW_CANVAS ? input.pixel : Vec2(input.ray.origin);
        if (input.type == BW_INPUT_CANCEL)
            return std::exchange(start, std::nullopt).has_value();
        if (input.presses(BW_BUTTON_LEFT))
            start = at;
        if (!start || at == *start || input.type >= BW_INPUT_KEY_DOWN)
            return start.has_value();
        BW_CHECK(session.add(p::make_box({Vec3(*start, 0), Vec3(at, 8)})));
        if (input.type == BW_INPUT_RELEASE)
            start.reset();
        else
            session.preview();
        return true;
    }
};

std::size_t labels_saying(const Frame& frame, std::string_view text) {
    return std::count_if(frame.overlay.labels.begin(), frame.overlay.labels.end(),
                         [&](const Overlay::Label& label) { return label.text == text; });
}

} // namespace

TEST_CASE("a plugin's command has typed parameters, a menu, a shortcut and a preview") {
    PluggedEditor editor;
    add_row_command(editor.sdk);
    const Command& command = *editor.commands().find("probe.row");
    CHECK(command.info.menu == "Plugins/Probe");
    CHECK(command.parameters.at(2).fallback == Value(Vec3(128, 0, 0)));
    CHECK(command.parameters.at(3).type == ParameterType::texture);
    CHECK_THAT(failure_of(editor.attempt("probe.row count=0")), Contains("from 1 to 100"));

    must(preview(editor, must(editor.commands().parse("probe.row count=5"))));
    CHECK(ids_of(editor.shown().document, Kind::brush).size() == 5);
    CHECK(editor.ids(Kind::brush).empty());

    editor.run("probe.row count=3 side=left texture=trim");
    CHECK(editor.bounds() == Bounds{{-256, 0, 0}, Vec3(64)});
    CHECK(editor.brush(2).faces()[0].surface->texture.text() == "trim");
    editor.press("Ctrl+Alt+Shift+J");
    CHECK(editor.ids(Kind::brush).size() == 5);
    CHECK(editor.history().steps().back().title == "Row");
}

TEST_CASE("a command with a preview runs only edits, and no command runs itself for ever") {
    PluggedEditor editor;
    editor.sdk.add_command({.id = "probe.grid", .title = "Grid"},
                           [](p::Edit& edit) { return edit.run("grid.set size=2"); });
    editor.sdk.add_command({.id = "probe.loop", .title = "Loop"},
                           [](p::Edit& edit) { return edit.run("probe.loop"); });
    CHECK_THAT(failure_of(editor.attempt("probe.grid")), Contains("does more than edit"));
    CHECK(failure_of(editor.attempt("probe.loop")) == "probe: Its commands run each other without end.");
    must(editor.transact([](p::Session& session) { return session.run("grid.set size=2"); }));
    CHECK(editor.options.grid == 2);
}

TEST_CASE("a declaration that breaks the rules is refused with its reason") {
    const PluggedEditor editor;
    const auto add = [&](const p::Action& action) {
        editor.sdk.add_command(action, [](p::Edit&) { return Status{}; });
    };
    CHECK_THROWS_WITH(add({.id = "edit.undo", .title = "Mine"}), Contains("must be 'probe.'"));
    CHECK_THROWS_WITH(add({.id = "probe.run", .title = "Again"}), Contains("taken"));
    CHECK_THROWS_WITH(add({.id = "probe.nameless"}), Contains("no title"));
    CHECK_THROWS_WITH(editor.sdk.add_command({.id = "probe.row", .title = "Row"}, add_row,
                                             p::option(&RowArgs::count, "count", "How many").within(5, 9)),
                      Contains("from 5 to 9"));
}

TEST_CASE("cancelling drops the transaction, even if the plugin goes on") {
    PluggedEditor editor;
    add_row_command(editor.sdk);
    std::vector<std::optional<double>> shown;
    editor.extensions().show_progress = [&](const std::string&, std::optional<double> fraction) {
        shown.push_back(fraction);
        return fraction < 0.5;
    };
    CHECK(failure_of(editor.attempt("probe.row count=4")) == "probe: It was cancelled.");
    CHECK(shown == std::vector<std::optional<double>>{0, 0.25, 0.5, std::nullopt});
    CHECK_FALSE(editor.transact([](p::Session& session) {
        CHECK_FALSE(session.run("probe.row count=4"));
        return session.run("brush.box min=0,0,0 max=8,8,8");
    }));
    CHECK(editor.history().steps().empty());
}

TEST_CASE("a plugin's tool previews a drag, commits it once, and is put down by Esc") {
    PluggedEditor editor;
    editor.sdk.add_tool({.id = "probe.tool", .title = "Boxes"},
                        {.hint = "Drag a box.", .input = BoxDrawer{}, .draw = [](p::Overlay& overlay) {
                             overlay.text(Vec3(0), "In hand", p::Color(255));
                             return Status{};
                         }});
    editor.run("probe.tool");
    CHECK(editor.interaction().status() == "Drag a box.");
    CHECK(labels_saying(editor.frame(top_view), "In hand") == 1);

    editor.hold(top_view, Vec3(0), {50, 30, 0});
    CHECK(editor.interaction().dragging());
    CHECK(ids_of(editor.shown().document, Kind::brush).size() == 1);
    CHECK(editor.ids(Kind::brush).empty());
    editor.release();
    CHECK(editor.bounds() == Bounds{Vec3(0), {50, 30, 8}});
    CHECK(editor.history().steps().size() == 1);

    editor.hold(top_view, {100, 0, 0}, {150, 30, 0});
    editor.press("Esc");
    CHECK(editor.shown() == editor.state());
    editor.release();
    const Vec3 centre = editor.views[top_view].position;
    editor.drag(top_view, Vec3(0), {40, 0, 0}, {}, Button::right);
    CHECK(editor.views[top_view].position != centre);
    editor.press("Esc");
    CHECK(labels_saying(editor.frame(top_view), "In hand") == 0);
    CHECK(editor.history().steps().size() == 1);
}

TEST_CASE("a plugin's canvas takes input, and is drawn again only after a change") {
    PluggedEditor editor;
    int drawings = 0;
    const auto draw = [&](p::Picture& picture) {
        ++drawings;
        picture.tiles("wall", Vec2(0), picture.view.size / 2.0);
        return editor.sdk.for_each<p::Brush>(editor.sdk.find({.kinds = p::brush_kind}), [&](p::Brush& brush) {
            picture.line(brush.bounds.min, brush.bounds.max, p::Color(255), 2);
            return Status{};
        });
    };
    editor.sdk.add_canvas({.id = "probe.canvas", .title = "Sketch"}, {.input = BoxDrawer{}, .draw = draw});
    Extensions& extensions = editor.extensions();
    std::string opened;
    extensions.show_canvas = [&](const std::string& id) { opened = id; };
    editor.run("probe.canvas");
    CHECK(opened == "probe.canvas");

    const auto picture = [&] { return *extensions.picture("probe.canvas", {200, 100}); };
    CHECK(picture().at(0) == Shape2D{Shape2D::Kind::tiles, {Vec2(0), {100, 50}}, Color(255), 0, "wall"});
    CHECK(picture().size() == 1);
    CHECK(drawings == 1);

    using enum PointerEvent::Type;
    const auto send = [&](PointerEvent::Type type, Vec2 pixel) {
        return extensions.send("probe.canvas",
                               PointerEvent{.type = type, .pixel = pixel, .button = Button::left});
    };
    CHECK_FALSE(send(move, Vec2(5)));
    CHECK(send(press, Vec2(10)));
    send(move, Vec2(30));
    CHECK(picture().at(1).points == std::vector{Vec2(10), Vec2(30)});
    send(release, Vec2(40));
    CHECK(editor.history().steps().back().title == "Sketch");
    editor.run("edit.undo");
    CHECK(picture().size() == 1);

    send(press, Vec2(10));
    send(release, {10, 20});
    CHECK_THAT(editor.messages.text, Contains("error: probe: The brush"));
}

TEST_CASE("a plugin's overlay is in every frame, and its failure is reported once") {
    PluggedEditor editor;
    editor.sdk.add_overlay([](p::Overlay& overlay) {
        overlay.text(Vec3(0), overlay.view.flat() ? "Flat" : "Deep", p::Color(255));
        overlay.line(Vec3(0), Vec3(std::nan("")), p::Color(255));
        return Status{};
    });
    CHECK(labels_saying(editor.frame(top_view), "Flat") == 1);
    CHECK(labels_saying(editor.frame(camera_view), "Deep") == 1);
    CHECK(editor.messages.error_count() == 1);
    CHECK_THAT(editor.messages.text, Contains("probe: It drew a shape"));
}

TEST_CASE("a plugin hears of opening, changes, selection, saving and builds") {
    const TempFolder folder;
    PluggedEditor editor;
    std::vector<std::uint32_t> heard;
    std::string last_path;
    editor.sdk.add_listener([&](std::uint32_t event, std::string_view path) {
        heard.push_back(event);
        last_path = path;
        return Status{};
    });
    editor.run("brush.box min=0,0,0 max=8,8,8");
    editor.run("select.none");
    CHECK_FALSE(editor.transact([](p::Session& session) -> Status {
        BW_CHECK(session.run("select.all"));
        return Error{"Nobody hears of this."};
    }));
    must(editor.Editor::run("file.save_as", {{"path", to_utf8(folder / "a.map")}}));
    CHECK(last_path == to_utf8(folder / "a.map"));
    CHECK_FALSE(editor.builds().start()); // Nothing seals the map.
    editor.run("file.new");
    CHECK(heard == std::vector<std::uint32_t>{BW_EVENT_OPENED, BW_EVENT_CHANGED, BW_EVENT_SELECTION,
                                              BW_EVENT_SELECTION, BW_EVENT_SAVED, BW_EVENT_BUILD_STARTED,
                                              BW_EVENT_BUILD_FAILED, BW_EVENT_OPENED});
}

TEST_CASE("a plugin's check follows the map") {
    PluggedEditor editor;
    editor.sdk.add_check("probe.any", "Brushes", BW_WARNING, [&]() -> Result<std::vector<p::Problem>> {
        std::vector<p::Problem> problems;
        for (const p::Id id : editor.sdk.find({.kinds = p::brush_kind}))
            problems.push_back({id, "It is a brush."});
        return problems;
    });
    CHECK(editor.extensions().check().empty());
    editor.run("brush.box min=0,0,0 max=8,8,8");
    CHECK(editor.extensions().check().at(0).findings ==
          std::vector<Finding>{{editor.ids(Kind::brush)[0], "It is a brush."}});
}

TEST_CASE("a plugin that stops takes all its additions along, and can start again") {
    PluggedEditor editor;
    const auto token = std::make_shared<int>();
    add_row_command(editor.sdk);
    editor.sdk.add_overlay([token](p::Overlay&) { return Status{}; });
    editor.sdk.add_tool({.id = "probe.tool", .title = "Boxes"},
                        {.hint = "Drag a box.", .input = BoxDrawer{}});
    editor.run("probe.tool");
    editor.hold(top_view, Vec3(0), {50, 30, 0});
    const Invocation stale = must(editor.commands().parse("probe.row"));
    const std::size_t revision = editor.commands().revision();

    editor.host.reset();
    CHECK(token.use_count() == 1);
    CHECK(editor.shown() == editor.state());
    CHECK(editor.interaction().status() != "Drag a box.");
    CHECK_FALSE(editor.commands().find("probe.row"));
    CHECK(editor.commands().revision() > revision);
    CHECK_THAT(failure_of(run(editor, stale)), Contains("has stopped"));
    must(editor.extensions().add_command("probe",
                                         {.info = {.id = "probe.row", .title = "Row"},
                                          .run = [](Transaction&, const Arguments&) { return Status{}; }}));
    editor.run("probe.row");
}

} // namespace bw::test
