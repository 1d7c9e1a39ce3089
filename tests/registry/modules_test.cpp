#include "base/system.hpp"
#include "editor/editor.hpp"
#include "support/test_game.hpp"

#include <bw/plugin.hpp>

#include <cstdlib>

namespace bw::test {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;

/// A module folder with a cache of its own, into which sample libraries are copied.
class SampleFolder {
public:
    SampleFolder(std::initializer_list<std::string> names) {
        setenv("XDG_CACHE_HOME", (folder_ / "cache").c_str(), 1);
        setenv("BW_SAMPLE_TRACE", (folder_ / "trace").c_str(), 1);
        unsetenv("BW_SAMPLE_RAN_HERE");
        for (const std::string& name : names)
            install(name, name);
    }
    ~SampleFolder() { setenv("XDG_CACHE_HOME", usual_cache_.c_str(), 1); }

    const TempFolder& folder() const { return folder_; }

    void install(const std::string& sample, const std::string& as) const {
        folder_.write(as + ".so", must(read_file(Path(BW_SAMPLES_FOLDER) / ("sample_" + sample + ".so"))));
    }

    ModuleTable scan() const { return scan_modules({.module_folders = {folder_.path()}}); }

    /// What the libraries noted since the last call.
    std::string take_trace() const {
        const Result<std::string> text = read_file(folder_ / "trace");
        fs::remove(folder_ / "trace");
        return text ? *text : "";
    }

    /// `items` start on line 2.
    Profile profile(const std::string& items) const {
        TestLog log;
        return must(read_profile(folder_.write("p.xgc", "<game>\n" + items + "</game>"), log));
    }

private:
    TempFolder folder_;
    Path usual_cache_ = user_cache_folder().parent_path();
};

bool sample_ran_here() {
    return std::getenv("BW_SAMPLE_RAN_HERE") != nullptr;
}

std::string reason_for(const ModuleTable& table, const std::string& file_name) {
    for (const RejectedFile& rejected : table.rejected) {
        if (rejected.file.filename() == file_name)
            return rejected.reason;
    }
    return "It was accepted.";
}

std::string use(const std::string& kind, const std::string& version, const std::string& more = "") {
    return "<use interface='" + kind + " module' version='" + version + "' " + more + "/>\n";
}

std::string required_uses() {
    return use("filesystem", "disc") + use("map", "plain") + use("shader", "matt");
}

std::string versions(const ActiveModules& modules) {
    std::string text;
    for (const ActiveModule& module : modules.all)
        text += module.row.version + " ";
    return text;
}

struct CountedPlugin {
    static constexpr const char* title = "Counted";
    static constexpr const char* description = "Refuses to run twice at once.";
    static inline int alive = 0;

    CountedPlugin() { ++alive; }
    ~CountedPlugin() { --alive; }

    Status activate(const bw_editor*) {
        if (alive > 1)
            throw std::runtime_error("It is running already.");
        return {};
    }
};

} // namespace

TEST_CASE("every shipped library is accepted") {
    for (const RejectedFile& rejected : installed_modules().rejected)
        FAIL_CHECK(rejected.file << ": " << rejected.reason);
    CHECK(installed_modules().find("filesystem module", "stdio"));
}

TEST_CASE("a bad library is named with its reason, and the others are kept") {
    const SampleFolder samples{"game",         "chatty",     "no_entry",          "new_abi",
                               "new_revision", "wrong_guid", "unknown_interface", "no_table",
                               "small_table",  "row_twice",  "crashes",           "crashes_on_unload",
                               "exits"};
    samples.install("game", "game_copy");
    samples.folder().write("text.so", "This is no library.");
    samples.folder().write("cut_off.so", must(read_file(samples.folder() / "game.so")).substr(0, 100));
    samples.folder().write("notes.txt", "This is not looked at.");
    fs::create_symlink("nowhere", samples.folder() / "dangling.so");
    const std::map<std::string, std::string> reasons = {
        {"no_entry.so", "no entry point"},
        {"new_abi.so", "ABI revision 99"},
        {"new_revision.so", "of revision 99"},
        {"wrong_guid.so", "GUID"},
        {"unknown_interface.so", "sound module"},
        {"no_table.so", "no function table"},
        {"small_table.so", "too small"},
        {"row_twice.so", "twice"},
        {"crashes.so", "crashed"},
        {"crashes_on_unload.so", "crashed"},
        {"exits.so", "ended the process"},
        {"game_copy.so", "duplicates the filesystem module \"disc\""},
        {"text.so", "not a library"},
        {"cut_off.so", "not a library"},
        {"dangling.so", "not a library"}};

    for (const char* cache : {"cold", "warm"}) {
        CAPTURE(cache);
        const ModuleTable table = samples.scan();
        for (const auto& [file, reason] : reasons)
            CHECK_THAT(reason_for(table, file), Contains(reason) && !Contains("boost"));
        CHECK(table.rejected.size() == reasons.size());
        CHECK(table.rows.size() == 6);
        CHECK(table.find("plugin", "sample"));
    }
    CHECK_FALSE(sample_ran_here());
}

TEST_CASE("a library that hangs is given up on, and tried again when it changes") {
    const SampleFolder samples{"game", "hangs"};
    const ModuleTable table = samples.scan();
    CHECK_THAT(reason_for(table, "hangs.so"), Contains("hung"));
    CHECK(table.rows.size() == 5);

    samples.install("plugins", "hangs");
    CHECK(samples.scan().rejected.empty());
}

TEST_CASE("a missing module folder is reported, and one named twice is read once") {
    const SampleFolder samples{"game"};
    const ModuleTable table = scan_modules(
        {.module_folders = {samples.folder().path(), samples.folder() / "absent", samples.folder() / "."}});
    REQUIRE(table.rejected.size() == 1);
    CHECK_THAT(reason_for(table, "absent"), Contains("module folder"));
    CHECK(table.rows.size() == 5);
}

TEST_CASE("a library is probed only when it is new or changed") {
    const SampleFolder samples{"game", "plugins"};
    const Path cache = user_cache_folder() / "modules.xml";
    samples.scan();
    CHECK(samples.take_trace() == "loaded;loaded;");
    CHECK(samples.scan().rows.size() == 9);
    CHECK(samples.take_trace().empty());

    SECTION("changed") {
        const Path file = samples.folder() / "game.so";
        fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
        samples.scan();
        CHECK(samples.take_trace() == "loaded;");
    }
    SECTION("removed") {
        fs::remove(samples.folder() / "plugins.so");
        CHECK(samples.scan().rows.size() == 5);
        CHECK_THAT(must(read_file(cache)), Contains("game.so") && !Contains("plugins.so"));
    }
    SECTION("with a cut-off cache") {
        fs::resize_file(cache, fs::file_size(cache) / 2);
        CHECK(samples.scan().rows.size() == 9);
    }
    SECTION("with a cache that cannot be written") {
        fs::remove_all(samples.folder() / "cache");
        samples.folder().write("cache", "A file is in the folder's way.");
        CHECK(samples.scan().rows.size() == 9);
    }
}

TEST_CASE("a probe that gave no answer is believed only the second time") {
    const SampleFolder samples{"exits"};
    for (int i = 0; i < 3; ++i)
        CHECK(samples.scan().rejected.size() == 1);
    CHECK(samples.take_trace() == "loaded;loaded;");
}

TEST_CASE("a library is accepted once what it links against is installed") {
    const SampleFolder samples{"needs_helper"};
    for (int i = 0; i < 2; ++i)
        CHECK_THAT(reason_for(samples.scan(), "needs_helper.so"), Contains("helper.dependency"));
    fs::copy(Path(BW_SAMPLES_FOLDER) / "helper.dependency", samples.folder().path());
    CHECK(samples.scan().rows.size() == 1);
}

TEST_CASE("only what the profile enables is loaded, in its order") {
    const SampleFolder samples{"game", "plugins"};
    const ModuleTable table = samples.scan();
    samples.take_trace();
    CHECK_FALSE(sample_ran_here());

    TestLog log;
    const Profile profile = samples.profile("<plugin name='first' enabled='false'/>" + use("Map", "FANCY") +
                                            use("shader", "gloss", "enabled='false'") + required_uses());
    const ActiveModules modules = must(activate(table, profile, log));
    CHECK(versions(modules) == "fancy disc plain matt ");
    CHECK(modules.of("map module").size() == 2);
    CHECK(samples.take_trace() == "loaded;");
    CHECK(sample_ran_here());
    CHECK(log.text.empty());
}

TEST_CASE("the rules of the interfaces are enforced") {
    const SampleFolder samples{"game"};
    TestLog log;
    const auto activated = [&](const std::string& items) {
        return activate(samples.scan(), samples.profile(items), log);
    };

    SECTION("a required interface is left empty") {
        CHECK_THAT(failure_of(activated(use("filesystem", "disc") + use("map", "doom") +
                                        use("map", "plain", "enabled='false'") + use("shader", "matt"))),
                   Contains("p.xgc:3: The profile needs a map module") &&
                       Contains("doom, plain (disabled)") && Contains("Available: plain, fancy"));
        CHECK_THAT(failure_of(activated("")), Contains("filesystem module"));
        CHECK_THAT(failure_of(activated(use("filesystem", "disc"))), Contains("map module"));
    }
    SECTION("two shader modules") {
        CHECK_THAT(failure_of(activated(required_uses() + use("shader", "gloss"))),
                   Contains("p.xgc:5: Only one shader module"));
    }
    SECTION("a profile for UI files alone") {
        CHECK(activated(use("filesystem", "disc") + use("ui format", "fdf")));
        CHECK_FALSE(activated(use("filesystem", "disc") + use("ui format", "fdf") + use("map", "plain")));
    }
    SECTION("anything else that is missing or repeated is a warning") {
        CHECK(versions(must(activated(required_uses() + use("build", "all") + use("sound", "wav") +
                                      use("map", "plain") + "<plugin name='gensurf'/>"))) ==
              "disc plain matt ");
        CHECK_THAT(log.text,
                   Contains("p.xgc:5: warning: The build module \"all\" is not installed") &&
                       Contains("p.xgc:6: warning: There is no interface") &&
                       Contains("p.xgc:7: warning: The map module \"plain\" is already listed on line 3") &&
                       Contains("p.xgc:8: warning: The plugin \"gensurf\" is not installed"));
    }
}

TEST_CASE("a library that changed after the scan is checked again before it is loaded") {
    const SampleFolder samples{"game", "plugins"};
    const ModuleTable table = samples.scan();
    const auto [replacement, warning] = GENERATE(Catch::Generators::table<std::string, std::string>(
        {{"crashes", "crashed"}, {"game", "no longer in"}, {"", "not a library"}}));
    if (replacement.empty())
        fs::remove(samples.folder() / "plugins.so");
    else
        samples.install(replacement, "plugins");

    TestLog log;
    CHECK(
        must(activate(table, samples.profile(required_uses() + "<plugin name='first'/>"), log)).all.size() ==
        3);
    CHECK_THAT(log.text, Contains(warning));
}

TEST_CASE("plugins start in order, stop in reverse, and fail alone") {
    const SampleFolder samples{"plugins"};
    const ModuleTable table = scan_modules(find_installation({samples.folder().path()}));
    const Profile profile =
        samples.profile(use("filesystem", "stdio") + use("map", "quake3") + use("shader", "quake3") + R"(
        <plugin name="third"><set name="label" value="c"/></plugin>
        <plugin name="second"/>
        <plugin name="first"><set name="label" value="a"/></plugin>)");
    samples.take_trace();

    TestLog log;
    auto editor = std::make_unique<Editor>(must(Game::load(table, profile, log)), log);
    CHECK(samples.take_trace() == "loaded;start c;start a;");
    CHECK_THAT(log.text, Contains("The plugin \"second\" did not start. It has no label."));
    editor.reset();
    CHECK(samples.take_trace() == "stop a;stop c;");
}

TEST_CASE("a C++ plugin lives while it is active, and its exception becomes a failure") {
    const auto& api = *static_cast<const bw_plugin_api*>(provide_plugin<CountedPlugin>("counted").api);
    void* state = nullptr;
    const auto activate = [&](bw_error* error) { return api.activate(nullptr, &state, error); };
    must(checked(activate));
    CHECK(failure_of(checked(activate)) == "It is running already.");
    CHECK(CountedPlugin::alive == 1);
    api.deactivate(state);
    CHECK(CountedPlugin::alive == 0);
}

} // namespace bw::test
