// Lua plugins: what they can add, and the two that are shipped.
#include "scripted_editor.hpp"

using namespace bw;
using namespace bw::test;
using Catch::Contains;

namespace {

/// The sandbox, with only these plugins, which lie in a folder of their own.
struct PluginFolder : TempFolder, WithMessages {
    std::shared_ptr<Game> game_with(const std::map<std::string, std::string>& plugins) {
        Profile profile = must(find_profile("sandbox", find_installation().config_folders, messages));
        profile.plugins.clear();
        for (const auto& [name, code] : plugins) {
            write(name + ".lua", code);
            profile.plugins.push_back({name, true, {{{"time-limit", "0.2"}, {"greeting", "hello"}}}});
        }
        return must(Game::load(scan_modules(find_installation({path()})), profile, messages));
    }
};

struct PluggedEditor : PluginFolder, Editor {
    explicit PluggedEditor(std::initializer_list<std::pair<const std::string, std::string>> plugins)
        : Editor(game_with({plugins.begin(), plugins.end()}), messages) {
        must(run("file.new"));
    }
    std::size_t brushes_shown() const { return ids_of(shown().document, Kind::brush).size(); }
};

std::size_t caulked(const Brush& brush) {
    return std::count_if(brush.faces().begin(), brush.faces().end(),
                         [](const Face& face) { return face.surface->texture.text() == "common/caulk"; });
}

constexpr std::string_view caulk_shaders = R"(
textures/t/stone
{
{ map $whiteimage }
}
textures/t/glass
{
surfaceparm trans
{ map $whiteimage
blendFunc add }
}
textures/t/clip
{
surfaceparm nodraw
}
)";

/// A shipped profile whose game is one folder.
struct GameEditor : TempFolder, WithMessages, Editor {
    GameEditor(std::string_view profile, std::string_view file, std::string_view text)
        : Editor((write(file, text), load_game_at(profile, path(), messages)), messages) {
        lua("function box(min, max, texture) return bw.doc.add_box(min, max, texture or 't/stone') end");
    }
    void lua(std::string_view code) { must(console.run(code)); }

    ScriptConsole console{extensions(), {}};
};

} // namespace

TEST_CASE("a Lua command has typed parameters, defaults, a preview and one undo step") {
    PluggedEditor editor({{"posts", R"(
        bw.plugin.command{id = 'row', title = 'Row...', preview = true,
            parameters = {{name = 'count', type = 'integer', default = 2, min = 1, max = 9},
                          {name = 'step', type = 'vector', default = {16, 0, 0}}},
            run = function(args)
                for i = 1, args.count do bw.doc.add_box(args.step * i, args.step * i + 8) end
                assert(args.count ~= 7, 'unlucky')
                bw.log.note(bw.plugin.setting('greeting'))
            end})"}});
    must(preview(editor, must(editor.commands().parse("posts.row count=5"))));
    CHECK(editor.brushes_shown() == 5);
    CHECK(!editor.modified());
    must(editor.run("posts.row"));
    CHECK(editor.scene().bounds() == Bounds{{16, 0, 0}, {40, 8, 8}});
    CHECK_THAT(editor.messages.text, Contains("posts: hello"));
    CHECK_THAT(failure_of(editor.run("posts.row count=10")), Contains("from 1 to 9"));
    CHECK_THAT(failure_of(editor.run("posts.row count=7")), Contains("posts.lua:7: posts: unlucky"));
    CHECK(editor.brushes_shown() == 2);
    must(editor.run("edit.undo"));
    CHECK(editor.brushes_shown() == 0);
}

TEST_CASE("a Lua plugin adds a tool, an overlay, a canvas, a check and listeners") {
    PluggedEditor editor({{"kit", R"(
        local clicks = 0
        bw.plugin.tool{id = 'stamp', title = 'Stamp', input = function(event)
            if event.type ~= 'move' and event.type ~= 'press' then return false end
            if event.type == 'move' then bw.plugin.preview_only() end
            bw.doc.add_box(event.point, event.point + 8)
            return true
        end}
        bw.plugin.overlay(function(view) bw.draw.text({0, 0, 0}, view.kind .. #bw.doc.brushes()) end)
        bw.plugin.canvas{id = 'pad', title = 'Pad', input = function() clicks = clicks + 1 return true end,
            draw = function(size) bw.draw.line({{clicks, 0}, size}, {255, 0, 0}, 2) end}
        bw.plugin.check{id = 'any', title = 'Brushes', severity = 'error', run = function()
            return {{object = bw.doc.brushes()[1], message = 'A brush.'}}
        end}
        bw.plugin.on('changed', function() print('heard', pcall(bw.select.all)) end))"}});
    must(editor.run("kit.stamp"));
    editor.interaction().pointer({.type = PointerEvent::Type::move, .view = top_view});
    CHECK(editor.brushes_shown() == 1);
    CHECK(!editor.modified());
    editor.interaction().pointer(
        {.type = PointerEvent::Type::press, .view = top_view, .button = Button::left});
    REQUIRE(ids_of(editor.document(), Kind::brush).size() == 1);
    CHECK_THAT(editor.messages.text, Contains("heard\tfalse\tThe map can be changed only"));

    Overlay overlay;
    editor.extensions().draw(editor.views[top_view], overlay);
    CHECK(overlay.labels.at(0).text == "top1");

    CHECK(editor.extensions().send("kit.pad", KeyEvent{"A"}));
    CHECK(*editor.extensions().picture("kit.pad", {40, 30}) ==
          Picture{{Shape2D::Kind::line, {{1, 0}, {40, 30}}, {255, 0, 0, 255}, 2}});

    const CheckOutcome outcome = editor.extensions().check().at(0);
    CHECK(outcome.severity == Severity::error);
    CHECK(outcome.findings == std::vector<Finding>{{ids_of(editor.document(), Kind::brush)[0], "A brush."}});
}

TEST_CASE("a broken Lua plugin is reported and left out, and saving one reloads it") {
    const auto plugin = [](const std::string& id) {
        return "bw.plugin.command{id = '" + id + "', title = 'T', run = print}\n";
    };
    PluggedEditor editor({{"broken", plugin("half") + "error('oops')"},
                          {"endless", "while true do end"},
                          {"good", plugin("old")}});
    CHECK_THAT(editor.messages.text,
               Contains("broken.lua:2: warning: The plugin \"broken\" did not start. oops"));
    CHECK_THAT(editor.messages.text, Contains("\"endless\" did not start. It took too long."));
    CHECK(!editor.commands().find("broken.half"));
    must(editor.run("good.old"));

    CHECK(!editor.scripts().reload_changed());
    editor.write("good.lua", plugin("newer"));
    editor.write("broken.lua", plugin("mended"));
    CHECK(editor.scripts().reload_changed());
    CHECK(!editor.commands().find("good.old"));
    must(editor.run("good.newer"));
    must(editor.run("broken.mended"));
}

TEST_CASE("an overlay that never ends stops its plugin") {
    PluggedEditor editor({{"stuck", "bw.plugin.overlay(function() while true do end end)"}});
    editor.frame(0);
    CHECK_THAT(editor.messages.text, Contains("stuck: It took too long."));
    editor.frame(0);
    CHECK_THAT(editor.messages.text, Contains("Save its file"));
}

TEST_CASE("no Lua runs when plugins are listed, or a map is opened") {
    const TempFolder folder;
    const std::string trap = "io.open([[" + to_utf8(folder / "ran") + "]], 'w')";
    folder.write("trap.lua", trap);
    const Path map =
        folder.write("trap.map", "{\n\"classname\" \"worldspawn\"\n\"script\" \"trap.lua\"\n}\n");
    const Path program = program_folder() / "brushwork-cli";
    CHECK_THAT(run_program(program, {"--module-dir", folder.path(), "modules"}).out, Contains("trap.lua"));
    CHECK(run_program(program, {"--module-dir", folder.path(), "run", map}).status == 0);
    CHECK(!std::filesystem::exists(folder / "ran"));
}

TEST_CASE("a Lua plugin declares its page in its first comments") {
    const TempFolder folder;
    folder.write("page.lua",
                 "-- title: A Page\r\n-- setting: height integer=128 How tall\r\n"
                 "-- global setting: shape round|square=round\r\nx = 1\r\n-- title: Too late\r\n");
    folder.write("wrong.lua", "-- setting: height tall\n");
    const ModuleTable table = scan_modules(find_installation({folder.path()}));
    const ModuleAbout& about = table.find("plugin", "page")->about;
    CHECK(about.title == "A Page");
    REQUIRE(about.settings.size() == 2);
    CHECK(about.settings[0].fallback == "128");
    CHECK(about.settings[0].help == "How tall");
    CHECK(about.settings[1].choices == "round square");
    CHECK(about.settings[1].global);
    CHECK_THAT(table.rejected.at(0).reason, Contains("unknown type 'tall'"));
}

TEST_CASE("autocaulk caulks only what opaque brushes cover wholly") {
    const auto [others, hidden] = GENERATE(table<std::string, std::size_t>({
        {"box({0, 0, 64}, {64, 64, 80})", 1},
        {"box({0, 0, 64}, {32, 64, 80}) box({32, -8, 60}, {64, 72, 80})", 1},
        {"box({0, 0, 64}, {32, 64, 80}) box({33, 0, 64}, {64, 64, 80})", 0},
        {"box({0, 0, 65}, {64, 64, 80})", 0},
        {"box({-8, -8, -8}, {72, 72, 72})", 6},
        {"box({-8, -8, -8}, {72, 72, 64})", 5},
        {"box({0, 0, 0}, {64, 64, 64})", 0},
        {"box({0, 0, 64}, {64, 64, 80}) bw.select.all() bw.selection.rotate{axis = 'x', degrees = 31}", 1},
        {"box({0, 0, 64}, {64, 64, 80}, 't/glass')", 0},
        {"box({0, 0, 64}, {64, 64, 80}, 't/clip')", 0},
        {"box({0, 0, 64}, {64, 64, 80}, 't/unknown')", 0},
        {"box({0, 0, 64}, {64, 64, 80}, 'common/caulk')", 0},
        {"box({0, 0, 64}, {64, 64, 80}).entity = bw.doc.add_entity('func_door')", 0},
        {"box({0, 0, 64}, {64, 64, 80}).entity = bw.doc.add_entity('func_group')", 1},
        {"bw.layer.add{name = 'Draft'} box({0, 0, 64}, {64, 64, 80}) bw.layer.omit()", 0},
        {"bw.doc.select{box({0, 0, 64}, {64, 64, 80})}", 0},
    }));
    INFO(others);
    GameEditor editor("quake3", "scripts/t.shader", caulk_shaders);
    editor.lua("box({0, 0, 0}, {64, 64, 64}) " + others);
    must(editor.run("autocaulk.run"));
    CHECK(caulked(*editor.document().brush(ids_of(editor.document(), Kind::brush)[0])) == hidden);
    CHECK(!editor.commands().find("radfile.set"));
}

TEST_CASE("autocaulk leaves just the outside of a block of cubes") {
    GameEditor editor("quake3", "scripts/t.shader", caulk_shaders);
    editor.lua("for i = 0, 63 do local at = bw.vec(i % 4, i // 4 % 4, i // 16) * 16 box(at, at + 16) end");
    must(editor.run("autocaulk.select"));
    CHECK(editor.selection().faces.size() == 64 * 6 - 16 * 6);
}

TEST_CASE("radfile edits lights and keeps every other byte") {
    GameEditor editor("halflife", "lights.rad", "LAMP 1 2 3 4\nUNUSED 5\n");
    const auto rad = [&] { return must(read_file(editor / "room.rad")); };
    CHECK(!editor.commands().find("autocaulk.run"));
    editor.lua("for _, name in ipairs{'lamp', '~tube', 'WALL'} do box({0, 0, 0}, {8, 8, 8}, name) end");
    CHECK_THAT(failure_of(editor.run("radfile.create")), Contains("Save the map first"));
    must(editor.run("file.save_as", {{"path", to_utf8(editor / "room.map")}}));
    must(editor.run("radfile.create"));
    CHECK(rad() == "lamp             1 2 3 4\n~tube            255 255 255 1000\n");

    editor.write("room.rad",
                 "\xEF\xBB\xBF~TUBE\t10 20  30\t40 // cold\r\n\r\n// lamp 9\r\nodd line\r\nGREY 80");
    must(editor.run("radfile.set texture=~tube brightness=500"));
    must(editor.run("radfile.set texture=grey brightness=2.5"));
    editor.lua("bw.doc.select{bw.doc.brushes()[3]:face(1)} bw.radfile.set{color = {255, 128, 0}}");
    const std::string rest =
        "\r\n// lamp 9\r\nodd line\r\nGREY 80 80 80 2.5\r\nWALL             255 128 0 1000\r\n";
    CHECK(rad() == "\xEF\xBB\xBF~TUBE\t10 20 30 500 // cold\r\n" + rest);
    must(editor.run("radfile.list"));
    CHECK_THAT(editor.messages.text, Contains("~tube 10 20 30 500") && Contains("lights 2 of"));

    must(editor.run("radfile.remove texture=~tube"));
    CHECK_THAT(failure_of(editor.run("radfile.remove texture=lamp")), Contains("no line for lamp"));
    CHECK_THAT(failure_of(editor.run("radfile.set color=0,0,300")), Contains("0 to 255"));
    CHECK(rad() == "\xEF\xBB\xBF" + rest);
}
