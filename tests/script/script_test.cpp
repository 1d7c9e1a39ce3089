// Scripts and the console: the document, commands, undo, errors and cancelling.
#include "scripted_editor.hpp"

using namespace bw;
using namespace bw::test;
using Catch::Contains;
using Words = std::vector<std::string>;

static const std::string two_boxes = map_text({{Vec3(0), Vec3(64)}, {Vec3(128, 0, 0), Vec3(192, 64, 64)}});

TEST_CASE("vectors do arithmetic with vectors, tables and numbers") {
    ScriptedEditor editor;
    CHECK(editor.lua("(bw.vec(1, 2, 3) + {1, 1, 1}) * 2 - {x = 1, y = 0, z = 0}") == "3 6 8");
    CHECK(editor.lua("-(2 * bw.vec(1, 0, 3) / 4)") == "-0.5 0 -1.5");
    CHECK(editor.lua("bw.vec(1, 0, 0):cross{0, 1, 0} == bw.vec(0, 0, 1)") == "true");
    CHECK(editor.lua("bw.vec(3, 4):length(), bw.vec(0, 5, 0):normalized().y, bw.vec(7)[3]") ==
          "5.0\n1.0\n7.0");
    CHECK_THAT(editor.lua_failure("bw.vec().x = 1"), Contains("cannot change"));
}

TEST_CASE("commands take Lua's values, typed by their parameters") {
    ScriptedEditor editor;
    editor.open_text(two_boxes);
    editor.lua("bw.select.objects{ids = bw.doc.brushes()[2]} bw.selection.move{by = {0, 0, 16}}");
    editor.lua(
        "bw.selection.rotate{axis = 'z', degrees = 90, about = bw.vec()} bw.run('selection.move by=0,0,1')");
    CHECK(editor.brush(1).bounds() == Bounds{{-64, 128, 17}, {0, 192, 81}});
    CHECK_THAT(editor.lua_failure("bw.selection.move{by = true}"), Contains("'vector' for 'by'"));
    CHECK_THAT(editor.lua_failure("bw.selection.move{bye = 1}"), Contains("no parameter 'bye'"));
    CHECK_THAT(editor.lua_failure("bw.selection.move{}"), Contains("needs 'by'"));
    CHECK_THAT(editor.lua_failure("bw.selection.move{by = {0/0, 0, 0}}"), Contains("out of range"));
    CHECK_THAT(editor.lua_failure("bw.brush.prism{sides = 4.5}"), Contains("sides"));
    for (const Command& command : editor.commands().all()) {
        INFO(command.info.id);
        CHECK(editor.lua("local at = bw for word in ('" + command.info.id +
                         "'):gmatch('[^.]+') do at = at[word] end print(type(at))") == "function");
    }
}

TEST_CASE("brushes and faces are made, read and changed") {
    ScriptedEditor editor;
    editor.lua("box = bw.doc.add_box({64, 64, 32}, {0, 0, 0}, 'stone')");
    CHECK(editor.lua("box.kind, box.face_count, #box:corners(), box:bounds()") ==
          "brush\n6\n8\n0 0 0\n64 64 32");
    editor.lua("_, point, top = bw.doc.pick({8, 8, 100}, {0, 0, -1})");
    CHECK(editor.lua(
              "point, top.normal, top.center, top.brush == box, #top:polygon(), select(4, top:plane())") ==
          "8 8 32\n0 0 1\n32 32 32\ntrue\n4\n32.0");
    editor.lua(
        R"(top.texture, top.shift, top.scale, top.rotation, top.contents = 'grass', {3, 4}, {2, 2}, 45, 8
                  local p = top.points
                  top.points = {p[1] + {0, 0, 8}, p[2] + {0, 0, 8}, p[3] + {0, 0, 8}})");
    CHECK_THAT(editor.saved_text(), Contains("grass 3 4 45 2 2 8 0 0"));
    CHECK(editor.brush(0).bounds().max.z == 40);

    editor.lua(R"(local wedge = bw.doc.add_hull{{0, 0, 0}, {64, 0, 0}, {0, 64, 0}, {0, 0, 64}}
                  local faces = {}
                  for face in wedge:faces() do faces[face.index] = face.points end
                  faces[1].texture = 'odd'
                  bw.doc.add_brush(faces, 'even'):move{0, 0, 100}
                  box:set_faces(faces)
                  wedge:rotate({0, 0, 1}, 180, {0, 0, 0}))");
    CHECK(editor.brush(0).faces().size() == 4);
    CHECK(editor.brush(1).bounds() == Bounds{{-64, -64, 0}, {0, 0, 64}});
    CHECK(editor.brush(2).bounds().min.z == 100);
    CHECK(editor.brush(2).faces()[0].surface->texture.text() == "odd");
    CHECK(editor.brush(2).faces()[1].surface->texture.text() == "even");
    CHECK_THAT(editor.lua_failure("bw.doc.add_box({0, 0, 0}, {8, 8, 0})"), Contains("The brush"));
    CHECK_THAT(editor.lua_failure("box:face(5)"), Contains("from 1 to 4"));
    CHECK_THAT(editor.lua_failure("box.valid = false"), Contains("cannot be set"));
}

TEST_CASE("new faces are in the map's own dialect") {
    ScriptedEditor editor("halflife");
    editor.lua("bw.doc.add_box({0, 0, 0}, {8, 8, 8})");
    for (const Face& face : editor.brush(0).faces())
        CHECK(*face.surface == editor.new_surface(face.plane()));
}

TEST_CASE("entities, patches, layers, groups and the selection are read and changed") {
    ScriptedEditor editor;
    editor.open_text(two_boxes);
    editor.lua(R"(lamp = bw.doc.add_entity('light', {origin = {1, 2, 3}, light = 300, style = 0.5})
                  lamp.origin = lamp.origin * 2
                  lamp:set('style', nil)
                  first, second = table.unpack(bw.doc.brushes())
                  door = bw.doc.add_entity('func_door')
                  second.entity = door)");
    CHECK_THAT(editor.saved_text(),
               Contains("\"classname\" \"light\"\n\"light\" \"300\"\n\"origin\" \"2 4 6\"\n}"));
    CHECK(editor.lua("lamp:keys().light, lamp:get('none'), door:children()[1] == second, door:bounds()") ==
          "300\nnil\ntrue\n128 0 0\n192 64 64");
    CHECK(editor.lua("#bw.doc.entities{classname = 'LIGHT'}, #bw.doc.brushes{touching = {{130, 8, 8}}}") ==
          "1\n1");
    CHECK_THAT(editor.lua_failure("lamp:set('message', 'a\"b')"), Contains("quot"));

    editor.lua(R"(local columns = {}
                  for x = 1, 3 do columns[x] = {{x * 8, 0, 0}, {x * 8, 8, 0}, {x * 8, 16, 0}} end
                  patch = bw.doc.add_patch(columns, 'cloth')
                  patch:set_point(2, 3, {16, 16, 9}))");
    CHECK(editor.lua("patch.width, patch.texture, patch:point(2, 3)") == "3\ncloth\n16 16 9\n0.5 1 0");

    editor.lua("bw.layer.add{name = 'Upper'} layer = bw.doc.layers()[1] door.layer = layer");
    editor.lua("bw.layer.rename{layer = layer, name = 'Top'} bw.doc.select{first, lamp} bw.group.create()");
    CHECK(editor.lua("second.layer.name, first.group == lamp.group, #bw.doc.groups()[1]:children()") ==
          "Top\ntrue\n2");
    CHECK(editor.lua("#bw.doc.selection(), first.selected, door.selected") == "2\ntrue\nfalse");
    editor.lua("bw.doc.select{second:face(2)}");
    CHECK(editor.lua("bw.doc.selected_faces()[1] == second:face(2), second:face(2).selected") ==
          "true\ntrue");
}

TEST_CASE("a stale handle is an error, though its id is used again") {
    ScriptedEditor editor;
    editor.open_text(two_boxes);
    editor.lua("kept, gone = table.unpack(bw.doc.brushes()) face = gone:face(6) gone:remove()");
    for (const char* code : {"gone.id", "gone:faces()", "face.texture", "face.texture = 'x'", "gone:remove()",
                             "bw.doc.select{gone}", "bw.select.objects{ids = {gone}}"})
        CHECK_THAT(editor.lua_failure(code), Contains("no longer in the map"));
    editor.run("edit.undo");
    CHECK(editor.lua("face:exists()") == "true");

    editor.lua_failure("dropped = bw.doc.add_box({0, 0, 0}, {8, 8, 8}) error('stop')");
    editor.lua("fresh = bw.doc.add_box({0, 0, 0}, {8, 8, 8})");
    CHECK(editor.lua("dropped:exists(), fresh:exists(), kept == bw.doc.brushes()[1]") == "false\ntrue\ntrue");

    editor.open_text(two_boxes);
    CHECK(editor.lua("kept:exists()") == "false");
}

TEST_CASE("no function crashes on wrong arguments") {
    ScriptedEditor editor;
    editor.open_text(two_boxes);
    const std::string calls = editor.lua(R"(
        math.randomseed(1)
        local box, calls = bw.doc.add_box({0, 0, 0}, {8, 8, 8}), 0
        local values = {box, box:face(1), bw.doc.world(), bw.vec(1e300), bw.vec(1, 2, 3), 0, -1, 2, 0/0, '', 'x',
                        {}, {{}}, {1, 2, 3}, {box}, {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}}, true, print, io.stdout}
        local functions = {bw.vec, box.faces, box.face, box.set_faces, box.corners, box.bounds, box.move,
                           box.rotate, box.children, box:face(1).polygon, bw.doc.world().set, (box:faces())}
        for _, library in ipairs{bw.doc, bw.draw, bw.plugin} do
            for _, each in pairs(library) do functions[#functions + 1] = each end
        end
        local function any() return values[math.random(#values + 1)] end
        for _, each in ipairs(functions) do
            for _ = 1, 300 do pcall(each, any(), any(), any(), any()) calls = calls + 1 end
        end
        print(calls))");
    CHECK(std::stoi(calls) > 10000);
}

TEST_CASE("a script is one undo step, and gets its arguments and its neighbours") {
    const TempFolder folder;
    folder.write("steps.lua", "return 3");
    const Path file = folder.write("stairs.lua", "\xEF\xBB\xBF#!/usr/bin/env lua\r\n"
                                                 "for i = 1, require 'steps' do\r\n"
                                                 "  bw.doc.add_box({0, 0, -i * 8}, {8, 8, 0}, arg[1])\r\n"
                                                 "  bw.select.all() bw.selection.move{by = {8, 0, 0}}\r\n"
                                                 "end\r\n");
    ScriptedEditor editor;
    editor.open_text(two_boxes);
    must(editor.Editor::run("script.run", {{"path", to_utf8(file)}, {"arguments", std::string("oak")}}));
    CHECK(editor.ids(Kind::brush).size() == 5);
    CHECK(editor.brush(4).faces()[0].surface->texture.text() == "oak");
    editor.run("edit.undo");
    CHECK(editor.saved_text() == two_boxes);
    CHECK(!editor.undo());
}

TEST_CASE("an error gives file, line and traceback, and rolls the script back") {
    const TempFolder folder;
    ScriptedEditor editor;
    editor.open_text(two_boxes);
    const std::string name = std::string(70, 'n') + ".lua"; // Lua itself cuts long names short.
    const auto failure = [&](std::string_view code) {
        return failure_of(run_script(editor.extensions(), folder.write(name, code)));
    };
    const std::string message = failure("bw.select.all() bw.selection.delete()\n"
                                        "local function inner()\n  bw.doc.add_box(1)\nend\ninner()\n");
    CHECK_THAT(message, Catch::StartsWith(to_utf8(folder / name) + ":3: script: Expected a vector"));
    CHECK_THAT(message, Contains("stack traceback") && Contains("in local 'inner'") && Contains(".lua:5:"));
    CHECK(editor.saved_text() == two_boxes);
    CHECK(!editor.undo());
    CHECK_THAT(failure("\nlocal x = = 1"), Contains(name + ":2: script: unexpected symbol"));
    CHECK_THAT(failure("local function f() return 1 + f() end f()"), Contains("stack overflow"));
    CHECK_THAT(failure("error({})"), Contains(name + ":1:"));
    CHECK_THAT(failure("os.exit()"), Contains("exit"));
    CHECK_THAT(failure("\x1bLua"), Contains("binary"));
}

TEST_CASE("a runaway script is cancelled, however it catches errors") {
    ScriptedEditor editor;
    editor.open_text(two_boxes);
    editor.extensions().show_progress = [](const std::string&, std::optional<double>) { return false; };
    editor.lua("function spin() while true do end end");
    for (const std::string loop :
         {"spin()", "while true do pcall(spin) end", "while true do xpcall(spin, spin) end",
          "while true do pcall(coroutine.wrap(function() while true do pcall(spin) end end)) end",
          "local _ <close> = setmetatable({}, {__close = spin}) spin()", "return pcall(spin)",
          "while true do pcall(bw.select.all) end"}) {
        CHECK_THAT(editor.lua_failure("bw.doc.brushes()[1]:remove() " + loop), Contains("cancelled"));
        CHECK(editor.saved_text() == two_boxes);
    }
    CHECK(editor.lua("xpcall(error, function(text) return text .. '!' end, 'again')") == "false\nagain!");
}

TEST_CASE("the console completes names, and knows an unfinished statement") {
    ScriptedEditor editor;
    editor.lua("box = bw.doc.add_box({0, 0, 0}, {8, 8, 8})");
    CHECK(editor.console.complete("x = pri").names == Words{"print"});
    CHECK(editor.console.complete("x = pri").typed == 3);
    CHECK(editor.console.complete("bw.sel").names == Words{"select", "selection"});
    CHECK(editor.console.complete("print(bw.selection.mo").names == Words{"move"});
    CHECK(editor.console.complete("box:fa").names == Words{"face", "faces"});
    CHECK(editor.console.complete("bw.selection.rotate{about = {0, 0, 0}, de").names == Words{"degrees"});
    CHECK(editor.console.complete("no.such.th").names.empty());
    CHECK(!editor.console.is_whole("for i = 1, 2 do\n"));
    CHECK(editor.console.is_whole("for i = = 1"));
    CHECK(editor.lua("{1, box, n = 2}") == "{1, brush 1, n = 2}");
}

TEST_CASE("the annotations name everything that the API has") {
    ScriptedEditor editor("quake3");
    const std::string written = must(read_file(source_path("sdk/lua/bw.lua")));
    const std::string generated = lua_annotations(editor.commands());
    const auto declared = [&](const std::string& path) {
        return written.find("function " + path + "(") != std::string::npos ||
               generated.find("\n" + path + " = function(") != std::string::npos;
    };
    std::size_t count = 0;
    for (const std::string& library : editor.console.complete("bw.").names) {
        const Words names = editor.console.complete("bw." + library + ".").names;
        CHECK((!names.empty() || declared("bw." + library)));
        for (const std::string& name : names) {
            INFO(library << "." << name);
            CHECK(
                (declared("bw." + library + "." + name) || declared("bw." + library + "[\"" + name + "\"]")));
            ++count;
        }
    }
    CHECK(count > editor.commands().all().size());

    editor.lua(R"(Vector, Brush, Entity = bw.vec(), bw.doc.add_box({0, 0, 0}, {8, 8, 8}), bw.doc.world()
                  local column = {{0, 0, 0}, {0, 8, 0}, {0, 16, 0}}
                  Face, Patch = Brush:face(1), bw.doc.add_patch{column, column, column}
                  bw.layer.add{name = 'L'} Holder = bw.doc.layers()[1])");
    const auto in_class = [&](const std::string& type, const std::string& name) {
        const std::size_t start = written.find("---@class bw." + type);
        return written.find("---@field " + name + " ", start) < written.find("\n\n", start) ||
               declared(type + ":" + name);
    };
    for (const std::string type : {"Vector", "Brush", "Entity", "Face", "Patch", "Holder"}) {
        const Words names = editor.console.complete(type + ".").names;
        CHECK(names.size() > 5);
        for (const std::string& name : names) {
            INFO(type << "." << name);
            CHECK((in_class(type, name) || in_class("Handle", name) || in_class("Object", name)));
        }
    }
    CHECK_THAT(generated, Contains("---@field by bw.Point") && Contains("\"x\"|\"y\"|\"z\""));
    CHECK(editor.lua("load([====[" + generated + "]====]) ~= nil") == "true");
}

TEST_CASE("the command line runs scripts in order with commands, and passes arguments") {
    const TempFolder folder;
    const std::string map = folder.write("in.map", two_boxes), out = folder / "out.map";
    const std::string count = folder.write("count.lua", "print(#bw.doc.selection(), ...)");
    const Path program = program_folder() / "brushwork-cli";
    const ProgramRun ran = run_program(
        program, {"run", map, "--script", count, "-c", "select.all", "--script", count, "--", "-o", "a b"});
    CHECK(ran.status == 0);
    CHECK(ran.out == "0\t-o\ta b\n2\t-o\ta b\n");

    const ProgramRun failed =
        run_program(program, {"run", "--script", folder.write("bad.lua", "\nerror('no')"), "-o", out});
    CHECK(failed.status == 1);
    CHECK_THAT(failed.err, Contains("bad.lua:2: error: script: no"));
    CHECK(!std::filesystem::exists(out));
    CHECK_THAT(run_program(program, {"commands", "--lua"}).out,
               Contains("bw.selection.move = function(args)"));
}

TEST_CASE("Ctrl+C cancels a script on the command line") {
    const TempFolder folder;
    // The signal is caught from the first time that progress is asked for.
    const Path script = folder.write("spin.lua", R"(
        os.execute('sleep 0.2') bw.progress(0)
        io.popen('kill -INT $PPID'):close()
        while true do pcall(function() while true do end end) end)");
    const ProgramRun ran = run_program(program_folder() / "brushwork-cli", {"run", "--script", script});
    CHECK(ran.status == 1);
    CHECK_THAT(ran.err, Contains("cancelled"));
}
