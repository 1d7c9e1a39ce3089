#include "maps.hpp"

#include <bw/kit/text.hpp>

namespace bw::test {
namespace {

void append_numbers(std::string& out, std::initializer_list<double> numbers) {
    for (const double number : numbers)
        append_number(out.append(" "), number);
}

void append_surface(std::string& out, const Surface& s) {
    out += " [" + s.texture.text() + "] [" + s.extra.text() + "]";
    append_numbers(out, {1.0 * static_cast<int>(s.projection), s.u.x, s.u.y, s.u.z, s.v.x, s.v.y, s.v.z,
                         s.shift.x, s.shift.y, s.scale.x, s.scale.y, s.rotation});
    if (s.flags)
        append_numbers(out, {static_cast<double>(s.flags->contents), static_cast<double>(s.flags->flags),
                             s.flags->value});
}

std::string name_of(const Document& document, ObjectId id) {
    const Node* node = document.node(id);
    return !node ? "" : node->kind == Kind::entity ? std::string(node->classname()) : node->name;
}

} // namespace

const Game& generic_game() {
    static TestLog log;
    static const std::shared_ptr<Game> game = load_game("generic", log);
    return *game;
}

OpenMap::OpenMap(std::string_view text) {
    TestLog log;
    document = must(read_map(generic_game(), text, "test.map", log));
    messages = log.text;
}

std::vector<ObjectId> OpenMap::ids(Kind kind) const {
    std::vector<ObjectId> found;
    document.for_each([&](ObjectId id, const Object& object) {
        if (object.kind() == kind)
            found.push_back(id);
    });
    return found;
}

ObjectId OpenMap::named(std::string_view name) const {
    for (ObjectId id = 0; id < document.id_limit(); ++id) {
        if (const Node* node = document.node(id);
            node && (node->name == name || node->value("targetname") == name))
            return id;
    }
    FAIL("Nothing is named " << name);
    return no_object;
}

void OpenMap::edit(const std::function<void(Edit&)>& change) {
    Edit edit({document});
    change(edit);
    document = std::move(edit).finish().document;
}

void OpenMap::change_node(ObjectId id, const std::function<void(Node&)>& change) {
    Node node = *document.node(id);
    change(node);
    edit([&](Edit& edit) { edit.replace(id, share(node)); });
}

void OpenMap::change_faces(std::size_t brush_number, const std::function<void(std::vector<Face>&)>& change) {
    std::vector<Face> faces(brush(brush_number).faces().begin(), brush(brush_number).faces().end());
    change(faces);
    edit([&](Edit& edit) { edit.replace(brush_id(brush_number), Brush::make(faces)); });
}

ObjectId OpenMap::add_box(std::string_view texture, Placement where) {
    std::vector<Face> faces;
    for (const PlanePoints& points : box_points({Vec3(-8), Vec3(8)}))
        faces.push_back({points, Surface{.texture = Name(texture), .scale = Vec2(1)}});
    ObjectId id = no_object;
    edit([&](Edit& edit) {
        if (where.entity == no_object)
            where.entity = edit.world();
        id = edit.add(Brush::make(faces), where);
    });
    return id;
}

Result<std::string> OpenMap::try_saving(WriteOptions options) const {
    TestLog log;
    return map_bytes(generic_game(), document, log, options);
}

std::string contents(const Document& document) {
    std::vector<std::string> lines;
    document.for_each([&](ObjectId, const Object& object) {
        const auto [entity, group, layer] = object.placement;
        std::string& line = lines.emplace_back(name_of(document, entity) + "/" + name_of(document, group) +
                                               "/" + name_of(document, layer) + ":");
        if (const Node* node = object.node()) {
            line += node->name;
            for (const Pair& pair : node->pairs) {
                if (!pair.bookkeeping && pair.value != "func_group")
                    line += " [" + pair.key + "]=[" + pair.value + "]";
            }
        } else if (const Brush* brush = object.brush()) {
            for (const Face& face : brush->faces()) {
                for (const Vec3& point : face.points)
                    append_numbers(line, {point.x, point.y, point.z});
                append_surface(line, *face.surface);
            }
        } else if (const Patch* patch = object.patch()) {
            append_numbers(line, {1.0 * patch->width});
            append_surface(line, *patch->surface);
            for (const auto& [position, uv] : patch->points)
                append_numbers(line, {position.x, position.y, position.z, uv.x, uv.y});
        }
    });
    std::sort(lines.begin(), lines.end()); // New objects are saved inside their entity, and so change places.
    std::string text;
    for (const std::string& line : lines)
        text += line + "\n";
    return text;
}

void change_surface(Face& face, const std::function<void(Surface&)>& change) {
    Surface surface = *face.surface;
    change(surface);
    face.surface = surface;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    const std::size_t place = text.find(from);
    REQUIRE(place != std::string::npos);
    return text.replace(place, from.size(), to);
}

std::string with_line_ends(std::string_view text, std::string_view line_end) {
    std::string out;
    for (const char& c : text)
        out += c == '\n' ? line_end : std::string_view(&c, 1);
    return out;
}

} // namespace bw::test
