// Saving safely, and changing format.
#include "support/random_brushes.hpp"
#include "support/test_editor.hpp"

#include <sys/resource.h>

using namespace bw;
using namespace bw::test;
using Catch::Contains;
namespace fs = std::filesystem;

static std::ptrdiff_t file_count(const TempFolder& folder) {
    return std::distance(fs::directory_iterator(folder.path()), {});
}

static void move_everything(TestEditor& editor) {
    editor.run("select.all");
    editor.run("selection.move by=16,0,0");
}

/// Each corner's texel, face after face.
static std::vector<Vec2> texels(const TestEditor& editor) {
    std::vector<Vec2> all;
    for (const ObjectId id : editor.ids(Kind::brush)) {
        const Brush& brush = *editor.document().brush(id);
        for (std::size_t i = 0; i < brush.faces().size(); ++i) {
            const Face& face = brush.faces()[i];
            const TextureMap map =
                texture_map(*face.surface, face.plane(), editor.image_size(face.surface->texture));
            std::vector<Vec3> polygon = brush.polygon(i);
            std::sort(polygon.begin(), polygon.end(),
                      [](const Vec3& a, const Vec3& b) { return dot(a - b, Vec3(1, 0.37, 0.11)) < 0; });
            for (const Vec3& corner : polygon)
                all.push_back(map.at(corner));
        }
    }
    return all;
}

TEST_CASE("a save keeps one backup, the file's permissions, and a link to it") {
    const TempFolder folder;
    const std::string original = map_text({{Vec3(0), Vec3(64)}});
    const Path file = folder.write("ä b.map", original);
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read);
    fs::create_symlink(file, folder / "link.map");
    TestEditor editor;
    editor.open(folder / "link.map");
    move_everything(editor);
    editor.run("file.save");
    const std::string first = must(read_file(file));
    CHECK(first == editor.saved_text());
    CHECK(must(read_file(folder / "ä b.map.bak")) == original);
    CHECK_FALSE(editor.modified());

    move_everything(editor);
    editor.run("file.save");
    CHECK(must(read_file(folder / "ä b.map.bak")) == first);
    CHECK(fs::is_symlink(folder / "link.map"));
    CHECK((fs::status(file).permissions() & fs::perms::others_read) == fs::perms::none);
    CHECK(file_count(folder) == 3);
}

TEST_CASE("a save that fails says so, and leaves the old file and the unsaved edits") {
    const TempFolder folder;
    const std::string original = map_text(std::vector<Bounds>(100, {Vec3(0), Vec3(64)}));
    const Path file = folder.write("a.map", original);
    TestEditor editor;
    editor.open(file);
    move_everything(editor);

    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlimit small{4096, limit.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    const Status saved = editor.attempt("file.save");
    setrlimit(RLIMIT_FSIZE, &limit);

    CHECK_THAT(failure_of(saved), Contains("a.map: Cannot write the file"));
    CHECK(must(read_file(file)) == original);
    CHECK(file_count(folder) == 1);
    CHECK(editor.modified());
    CHECK_THAT(failure_of(editor.attempt("file.save_as path=" + to_utf8(folder / "none/a.map"))),
               Contains("Cannot write"));
    CHECK_THAT(failure_of(editor.attempt("file.new")), Contains("unsaved changes"));
}

TEST_CASE("a map that someone else changed is not overwritten unasked") {
    const TempFolder folder;
    TestEditor editor;
    editor.open(folder.write("a.map", map_text({{Vec3(0), Vec3(64)}})));
    move_everything(editor);
    const Path file = folder.write("a.map", map_text({}));
    CHECK_THAT(failure_of(editor.attempt("file.save")), Contains("Another program changed"));
    CHECK(must(read_file(file)) == map_text({}));
    editor.run("file.save overwrite=true");
    editor.run("file.save");
}

TEST_CASE("an invalid brush is reported, and survives a move and a save") {
    std::string open_box = box_text({Vec3(0), Vec3(64)});
    open_box.erase(2, open_box.find('\n', 2) - 1);
    TestEditor editor, reloaded;
    editor.open_text("{\n\"classname\" \"worldspawn\"\n" + open_box + "}\n");
    CHECK_THAT(editor.messages.text, Contains("test.map:3: warning: The brush is not closed"));
    move_everything(editor);
    reloaded.open_text(editor.saved_text());
    CHECK(reloaded.brush(0).faces().size() == 5);
    CHECK(reloaded.brush(0).faces()[0].points[0].x == 80);
}

TEST_CASE("conversion there and back keeps every texture coordinate") {
    const std::string format =
        GENERATE("quake1", "quake2", "quake3bp", "wolf", "stvef", "hl", "quake2valve", "quake3valve");
    INFO(format);
    TestEditor editor, other;
    Dice dice(9);
    Edit edit = editor.history().edit();
    for (int i = 0; i < 40; ++i) {
        const Ref<Brush> shape = dice.brush(true, dice.grid_point(100, 16));
        std::vector<Face> faces(shape->faces().begin(), shape->faces().end());
        for (Face& face : faces) {
            Surface surface = *face.surface;
            surface.texture = Name("common/caulk");
            face.surface = surface;
        }
        edit.add(Brush::make(faces), {edit.world()});
    }
    editor.commit(std::move(edit), "Add");
    const std::vector<Vec2> expected = texels(editor);
    const auto check_texels = [&](const TestEditor& converted) {
        const std::vector<Vec2> found = texels(converted);
        CHECK(std::equal(found.begin(), found.end(), expected.begin(), expected.end(),
                         [](const Vec2& a, const Vec2& b) { return near(a, b, 0.01); }));
    };
    editor.run("map.convert format=" + format);
    other.open_text(editor.saved_text());
    check_texels(other);
    other.run("map.convert format=quake3");
    editor.open_text(other.saved_text());
    check_texels(editor);
}

TEST_CASE("what a format cannot hold is listed object by object, and refused unless allowed") {
    std::string sheared = box_text({Vec3(0), Vec3(64)});
    for (std::size_t at; (at = sheared.find("wall 0 0 0")) != std::string::npos;)
        sheared.replace(at, 10, "wall [ 1 0.5 0.25 0 ] [ 0 1 1 0 ] 0");
    const std::string row = "( ( 0 0 0 0 0 ) ( 0 8 0 0 0 ) ( 0 16 0 0 0 ) )\n";
    TestEditor editor;
    editor.open_text("{\n\"classname\" \"worldspawn\"\n" + sheared +
                     "{\npatchDef2\n{\nwall\n( 3 3 0 0 0 )\n(\n" + row + row + row + ")\n}\n}\n}\n");
    const std::string original = editor.saved_text();

    CHECK_THAT(failure_of(editor.attempt("map.convert format=quake1")), Contains("--allow-loss"));
    CHECK_THAT(editor.messages.text, Contains("line 3: error: Brush (object 1)") && Contains("sheared") &&
                                         Contains("line 11: error: Patch (object 2)"));
    CHECK_FALSE(editor.attempt("map.convert format=quake3bp"));
    CHECK_THAT(editor.messages.text, Contains("size of the image 'wall' is unknown"));
    CHECK(editor.saved_text() == original);

    editor.run("map.convert format=quake1 allow_loss=true");
    CHECK(editor.ids(Kind::patch).empty());
    editor.run("map.convert format=hl");
    CHECK_THAT(editor.saved_text(), Contains("\"mapversion\" \"220\""));
    editor.run("edit.undo steps=2");
    CHECK(editor.saved_text() == original);
}

TEST_CASE("diagonal faces keep their coordinates through conversion and a quarter turn") {
    NEEDS_SHARED();
    TestEditor editor("generic"), reloaded("generic");
    editor.open(shared_path("cases/reported/diagonal-face-projection.map"));
    if (GENERATE(false, true))
        editor.run("map.convert format=hl");
    const auto texel = [&](std::size_t brush, const char* texture, const Vec3& point) {
        reloaded.open_text(editor.saved_text());
        for (const Face& face : reloaded.brush(brush).faces()) {
            if (face.surface->texture == Name(texture))
                return texture_map(*face.surface, face.plane(), Vec2(1)).at(point);
        }
        return Vec2(-1);
    };
    CHECK(near(texel(0, "slant", {0, 64, 64}), Vec2(72, -64)));
    CHECK(near(texel(0, "slant", {64, 0, 0}), Vec2(8, 0)));
    CHECK(near(texel(1, "ramp", {192, 64, 0}), Vec2(192, -60)));
    editor.run("select.objects ids=1");
    editor.run("selection.rotate axis=z degrees=90 about=0,0,0");
    CHECK(near(texel(0, "slant", {-64, 0, 64}), Vec2(72, -64)));
    CHECK(near(texel(0, "slant", {0, 64, 0}), Vec2(8, 0)));
}
