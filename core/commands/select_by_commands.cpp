// Selecting by what things are, and by what they touch.
#include "commands/selecting.hpp"
#include "geometry/contact.hpp"

#include <bw/kit/path.hpp>

#include <set>

namespace bw {
namespace {

struct ByArgs {
    std::string name;
    bool faces = false;
    bool remove = false;
    SelectMode mode = SelectMode::replace;
};

using TextTest = std::function<bool(std::string_view)>;

template <class Test>
void select_where(Edit& edit, const Workspace& workspace, SelectMode mode, const Test& test) {
    const Scene& scene = workspace.scene();
    ObjectSet found;
    scene.document().for_each([&](ObjectId id, const Object& object) {
        if (scene.selectable(id) && test(object))
            found.insert(id);
    });
    select(edit, workspace, bodies_for(workspace, found), mode);
}

std::string_view class_of(const Document& document, const Object& body) {
    return (body.node() ? body.node() : document.node(body.placement.entity))->classname();
}

/// Asks about each texture once.
class TextureTest {
public:
    explicit TextureTest(TextTest test) : test_(std::move(test)) {}

    bool accepts(const Surface& surface) {
        const auto [answer, added] = answers_.try_emplace(surface.texture.index());
        if (added)
            answer->second = test_(path_key(surface.texture.text()));
        return answer->second;
    }

private:
    TextTest test_;
    std::unordered_map<std::uint32_t, bool> answers_;
};

/// Whether `test` is true of any of the body's surfaces.
template <class Test>
bool any_surface(const Object& body, const Test& test) {
    if (const Brush* brush = body.brush())
        return std::any_of(brush->faces().begin(), brush->faces().end(),
                           [&](const Face& face) { return test(*face.surface); });
    return body.patch() && test(*body.patch()->surface);
}

void select_textured(Edit& edit, const Workspace& workspace, TextureTest test, bool faces, SelectMode mode) {
    const auto accepts = [&](const Surface& surface) { return test.accepts(surface); };
    if (!faces)
        return select_where(edit, workspace, mode,
                            [&](const Object& body) { return any_surface(body, accepts); });
    const Scene& scene = workspace.scene();
    std::vector<FaceId> found;
    scene.document().for_each([&](ObjectId id, const Object& object) {
        const Brush* brush = scene.selectable(id) ? object.brush() : nullptr;
        for (std::uint32_t face = 0; brush && face < brush->faces().size(); ++face) {
            if (accepts(*brush->faces()[face].surface))
                found.push_back({id, face});
        }
    });
    select(edit, workspace, found, mode);
}

Status by_class(Edit& edit, const Workspace& workspace, const ByArgs& args) {
    select_where(edit, workspace, args.mode, [&](const Object& body) {
        return matches_wildcard(args.name, class_of(workspace.document(), body));
    });
    return {};
}

Status by_texture(Edit& edit, const Workspace& workspace, const ByArgs& args) {
    const std::string pattern =
        path_key(args.name.empty() ? workspace.new_surface({Vec3(0, 0, 1), 0}).texture.text() : args.name);
    const TextureTest test([&](std::string_view texture) { return matches_wildcard(pattern, texture); });
    select_textured(edit, workspace, test, args.faces, args.mode);
    return {};
}

Status same_type(Edit& edit, const Workspace& workspace) {
    const Document& document = workspace.document();
    const Selection& selection = workspace.selection();
    std::set<std::string, std::less<>> classes, textures;
    const auto note_texture = [&](const Surface& surface) {
        textures.insert(path_key(surface.texture.text()));
        return false;
    };
    for (const FaceId& face : selection.faces)
        note_texture(*document.brush(face.brush)->faces()[face.face].surface);
    selection.objects.for_each([&](ObjectId id) {
        if (const Object& body = document.at(id); body.node() || body.placement.entity != document.world())
            classes.insert(lower(class_of(document, body)));
        else
            any_surface(body, note_texture);
    });
    if (classes.empty())
        select_textured(edit, workspace,
                        TextureTest([&](std::string_view name) { return textures.contains(name); }),
                        !selection.faces.empty(), SelectMode::replace);
    else
        select_where(edit, workspace, SelectMode::replace,
                     [&](const Object& body) { return classes.contains(lower(class_of(document, body))); });
    return {};
}

Status whole_entity(Edit& edit, const Workspace& workspace) {
    select(edit, workspace, bodies_for(workspace, selected_units(workspace)), SelectMode::add);
    return {};
}

bool touches(const ConvexVolume& volume, const Object& body, const Bounds& box) {
    if (body.brush())
        return volume.touches(*body.brush());
    return body.patch() ? volume.touches(*body.patch()) : volume.touches(box);
}

bool encloses(const ConvexVolume& volume, const Object& body, const Bounds& box) {
    std::vector<Vec3> points;
    if (body.brush()) {
        points.assign(body.brush()->corners().begin(), body.brush()->corners().end());
    } else if (body.patch()) {
        for (const ControlPoint& point : tessellate(*body.patch()).points)
            points.push_back(point.position);
    } else {
        for (int corner = 0; corner < 8; ++corner)
            points.push_back(box.corner(corner));
    }
    return std::all_of(points.begin(), points.end(),
                       [&](const Vec3& point) { return volume.contains(point); });
}

template <auto Test>
Status by_volume(Edit& edit, const Workspace& workspace, const ByArgs& args) {
    const Scene& scene = workspace.scene();
    const ObjectSet& selected = workspace.selection().objects;
    ObjectSet found;
    selected.for_each([&](ObjectId id) {
        const Brush* brush = scene.document().brush(id);
        if (!brush || !brush->valid())
            return;
        const ConvexVolume volume(*brush);
        for (const ObjectId other : scene.touching(brush->bounds())) {
            if (!selected.contains(other) && !found.contains(other) && scene.selectable(other) &&
                Test(volume, scene.document().at(other), scene.bounds_of(other)))
                found.insert(other);
        }
        if (args.remove)
            edit.remove(id);
    });
    select(edit, workspace, bodies_for(workspace, found), SelectMode::replace);
    return {};
}

} // namespace

void add_select_by_commands(CommandTable& table) {
    const auto mode = select_mode(&ByArgs::mode);
    const auto remove = option(&ByArgs::remove, "remove", "Delete the brushes that did the selecting");
    table.add<same_type>(
        {.id = "select.same_type",
         .title = "Select Same Type",
         .help = "Select the entities of the selected classes, or else what has the selected textures.",
         .menu = "Select",
         .section = 1,
         .keys = "Shift+A",
         .trenchbroom_keys = "",
         .needs = Needs::selection});
    table.add<whole_entity>({.id = "select.entity",
                             .title = "Select Whole Entity",
                             .help = "Add the rest of the selected brush entities.",
                             .menu = "Select",
                             .section = 1,
                             .keys = "Shift+E",
                             .needs = Needs::objects});
    table.add<by_class>(
        {.id = "select.class",
         .title = "Select by Class...",
         .help = "Select the entities of a class.",
         .menu = "Select",
         .section = 1},
        required(&ByArgs::name, "name", "With wildcards, such as light*").as(ParameterType::classname), mode);
    table.add<by_texture>(
        {.id = "select.texture",
         .title = "Select by Texture...",
         .help = "Select the brushes and patches, or the faces, that have a texture.",
         .menu = "Select",
         .section = 1},
        option(&ByArgs::name, "name", "With wildcards; else the current texture").as(ParameterType::texture),
        option(&ByArgs::faces, "faces", "Select faces instead of objects"), mode);
    table.add<by_volume<touches>>({.id = "select.touching",
                                   .title = "Select Touching",
                                   .help = "Select what touches the selected brushes, in their place.",
                                   .menu = "Select",
                                   .section = 2,
                                   .trenchbroom_keys = "Ctrl+T",
                                   .needs = Needs::brushes},
                                  remove);
    table.add<by_volume<encloses>>(
        {.id = "select.inside",
         .title = "Select Inside",
         .help = "Select what lies wholly inside one of the selected brushes, in their place.",
         .menu = "Select",
         .section = 2,
         .trenchbroom_keys = "Ctrl+E",
         .needs = Needs::brushes},
        remove);
}

} // namespace bw
