#include "editor/bindings.hpp"
#include "editor/preferences.hpp"
#include "registry/module_settings.hpp"
#include "registry/profile_editing.hpp"
#include "registry/settings_file.hpp"
#include "support/test_game.hpp"
#include "support/test_mapper.hpp"

namespace bw::test {
namespace {

using Catch::Contains;
using Texts = std::vector<std::string>;

const ModuleTable& with_surveyor() {
    static const ModuleTable table =
        scan_modules(find_installation({program_folder().parent_path() / "test-plugins"}));
    return table;
}

Profile sandbox() {
    TestLog log;
    return must(find_profile("sandbox", find_installation().config_folders, log));
}

Binding binding(const Editor& editor, Device device, std::string_view id) {
    for (const Binding& each : list_bindings(editor, device)) {
        if (each.id == id)
            return each;
    }
    FAIL("There is no binding " << id);
    return {};
}

void drag(Editor& editor, Button button, Modifiers modifiers, Vec2 by) {
    using Type = PointerEvent::Type;
    editor.interaction().pointer({Type::press, 0, Vec2(100), button, modifiers});
    editor.interaction().pointer({Type::release, 0, Vec2(100) + by, button, modifiers});
}

} // namespace

TEST_CASE("a profile on a machine with more plugins enables none of them") {
    REQUIRE(with_surveyor().find("plugin", "surveyor"));
    const TempFolder folder;
    Profile profile = sandbox();
    profile.plugins.clear();
    module_settings(profile, "plugin", "surveyor").set("step", "20"); // Its page was only looked at.
    TestLog log;
    for (const Profile& each : {must(save_profile(sandbox(), profile, folder / "copy.xgc")), sandbox()}) {
        for (const ActiveModule& module : must(activate(with_surveyor(), each, log)).all)
            CHECK(module.row.version != "surveyor");
    }
    CHECK(log.text == "");
}

TEST_CASE("a plugin's settings are known without activating it, and it stays off until it is configured") {
    const ModuleRow& row = *with_surveyor().find("plugin", "surveyor");
    CHECK(row.about.title == "Surveyor");
    REQUIRE(row.about.settings.size() == 3);
    CHECK(must(parameter_of(row.about.settings[1])).most == 64);
    CHECK(row.about.settings[2].needs_restart);

    Profile profile = sandbox();
    profile.plugins = {{"surveyor", true, {{{"step", "24"}}}}};
    TestLog log;
    CHECK(find_unconfigured(profile, with_surveyor()).value().row == &row);
    CHECK(must(activate(with_surveyor(), profile, log)).of("plugin").empty());
    CHECK_THAT(log.text, Contains("needs its setting \"author\""));

    SettingsFile global(global_settings_file(row));
    global.values().set("author", "Ada");
    must(global.save());
    CHECK_FALSE(find_unconfigured(profile, with_surveyor()));
    const Settings settings = must(activate(with_surveyor(), profile, log)).all.back().settings;
    remove(global_settings_file(row));
    CHECK(settings.get("author") == "Ada");
    CHECK(settings.get("step") == "24");
    CHECK(settings.get("units") == "metres");
}

TEST_CASE("every <set> of a shipped profile's modules is declared, and fits its type") {
    TestLog log;
    for (const Path& file : list_profiles({source_path("configs")})) {
        for (const ModuleUse& use : must(read_profile(file, log)).modules) {
            if (use.interface_name == "build module")
                continue; // Any of its settings is a variable for its presets.
            for (const auto& set : use.settings.values) {
                CAPTURE(file, use.version, set.first);
                const auto& declared =
                    installed_modules().find(use.interface_name, use.version)->about.settings;
                const auto setting =
                    std::find_if(declared.begin(), declared.end(),
                                 [&](const DeclaredSetting& each) { return each.name == set.first; });
                REQUIRE(setting != declared.end());
                must(parse_value(must(parameter_of(*setting)), set.second));
            }
        }
    }
}

TEST_CASE("keys are rebound, conflicts are named, and both survive a restart") {
    TestMapper editor;
    for (const Device device : {Device::keyboard, Device::mouse}) {
        for (const Binding& each : list_bindings(editor, device))
            CHECK(each.conflicts.empty());
    }
    rebind(editor, binding(editor, Device::keyboard, "edit.undo"), "F24 Ctrl+S");
    CHECK(editor.command_for({"F24"})->info.id == "edit.undo");
    CHECK_FALSE(editor.command_for({"Z", true, {.ctrl = true}}));
    CHECK(binding(editor, Device::keyboard, "file.save").conflicts == Texts{"Ctrl+S is also Undo"});

    Settings stored;
    record_preferences(editor_preferences(editor), editor, stored);
    CHECK(stored.values.size() == 1);
    TestMapper next;
    restore_preferences(editor_preferences(next), next, stored);
    const Binding undo = binding(next, Device::keyboard, "edit.undo");
    CHECK(undo.bound == "F24 Ctrl+S");
    rebind(next, undo, undo.usual);
    record_preferences({}, next, stored);
    CHECK(stored.values.empty());
}

TEST_CASE("gestures, flying keys and speeds follow the preferences") {
    TestMapper editor;
    restore_preferences(editor_preferences(editor), editor,
                        {{{"mouse/invert_look", "true"},
                          {"camera/look_speed", "1"},
                          {"camera/flying_speed", "100"},
                          {"camera/field_of_view", "900"},
                          {"mouse/two_buttons", "true"}}});
    CHECK(editor.camera().field_of_view == 90);
    CHECK(binding(editor, Device::mouse, "mouse.pick").bound == "Ctrl+Right");
    rebind(editor, binding(editor, Device::mouse, "mouse.look"), "Middle");
    editor.camera().pitch = 0;
    drag(editor, Button::right, {}, {0, 20});
    CHECK(editor.camera().pitch == 0);
    drag(editor, Button::middle, {}, {0, 20});
    CHECK(editor.camera().pitch == -20);
    rebind(editor, binding(editor, Device::mouse, "mouse.look"), "Left");
    CHECK(binding(editor, Device::mouse, "mouse.select").conflicts.size() == 1);

    rebind(editor, binding(editor, Device::keyboard, "walk.up"), "U");
    const double height = editor.camera().position.z;
    CHECK_FALSE(editor.interaction().key({"PageUp"}));
    CHECK(editor.interaction().key({"U"}));
    editor.interaction().advance(0.25);
    CHECK(editor.camera().position.z == height + 25);
}

} // namespace bw::test
