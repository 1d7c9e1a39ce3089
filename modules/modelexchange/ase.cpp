// ASCII Scene Export: nested blocks of `*KEYWORD arguments`. Vertices are already in the scene's space.
#include "formats.hpp"

#include <bw/kit/scanner.hpp>

#include <glm/glm.hpp>

#include <map>

namespace bw {
namespace {

using std::uint32_t;
using Triple = std::array<uint32_t, 3>;

constexpr uint32_t none = UINT32_MAX;

struct Look {
    std::string_view name, bitmap;
    glm::vec2 offset{0}, tiling{1};
    float angle = 0; // Radians.
};

struct Material {
    Look own;
    std::vector<Look> parts; // Its submaterials, which faces choose among.
};

struct Face {
    Triple vertices{};
    Triple coordinates{none, none, none};
    uint32_t part = 0;
    uint32_t line = 0;
};

struct Object {
    std::vector<glm::vec3> vertices;
    std::vector<glm::vec2> coordinates;
    std::vector<Face> faces;
    uint32_t material = 0;
};

/// Stops at the first failure: after it, every read gives nothing.
class Parser {
public:
    explicit Parser(std::string_view text) : scanner_(text) {}

    std::map<uint32_t, Material> materials;
    std::vector<Object> objects;

    Status parse() {
        // A group adds nothing to its objects, so its braces are only counted.
        std::size_t open_groups = 0;
        for (std::string_view word = next(); !word.empty(); word = next()) {
            if (word == "*MATERIAL_LIST") {
                list("*MATERIAL", [&] { material(materials[index()]); });
            } else if (word == "*GEOMOBJECT") {
                object(objects.emplace_back());
            } else if (word == "*GROUP") {
                open_block();
                ++open_groups;
            } else if (word == "}" && open_groups != 0) {
                --open_groups;
            } else if (word == "{") {
                skip_block();
            }
        }
        if (open_groups != 0)
            fail(cut_off);
        return status_;
    }

private:
    static constexpr const char* cut_off = "The file is cut off: a closing brace is missing.";

    void fail(std::string message) {
        if (status_)
            status_ = scanner_.error(std::move(message));
    }

    /// A word, a brace, or a string with its opening quote. Empty at the end.
    std::string_view next() {
        scanner_.take_while(is_space);
        if (!status_)
            return {};
        if (scanner_.peek() == '{' || scanner_.peek() == '}')
            return scanner_.take(1);
        const std::string_view rest = scanner_.rest();
        if (scanner_.peek() == '"') {
            const std::string_view text = scanner_.take(rest.find_first_of("\"\r\n", 1));
            scanner_.accept("\"");
            return text;
        }
        // "A:12" is two words.
        const std::size_t size =
            scanner_.take_while([](char c) { return !is_space(c) && c != '{' && c != '}' && c != ':'; })
                .size();
        return rest.substr(0, size + scanner_.accept(":"));
    }

    std::string_view text() {
        const std::string_view word = next();
        return word.substr(word.starts_with('"'));
    }

    uint32_t index() {
        const std::string_view word = next();
        const auto value = parse_number<uint32_t>(word.substr(0, word.find(':')));
        if (!value)
            fail("A whole number is missing here.");
        return value.value_or(0);
    }

    float number() {
        const std::optional<float> value = parse_float(next());
        if (!value)
            fail("A number is missing here.");
        return value.value_or(0);
    }

    /// 3ds Max writes "1.#QNAN" for one that was never set.
    float coordinate() { return parse_float(next()).value_or(0); }

    /// Lists are numbered from 0, in order.
    void expect_index(std::size_t expected) {
        if (index() != expected)
            fail("This entry should have the number " + std::to_string(expected) + ".");
    }

    void open_block() {
        for (std::string_view word = next(); word != "{"; word = next()) {
            if (word.empty() || word.starts_with('*'))
                return fail("An opening brace is missing here.");
        }
    }

    void skip_block() {
        for (std::size_t depth = 1; depth != 0;) {
            const std::string_view word = next();
            if (word.empty())
                return fail(cut_off);
            depth = depth + (word == "{") - (word == "}");
        }
    }

    /// Calls `entry` with each word of a block, and skips the inner blocks that it leaves unread.
    template <class Entry>
    void block(const Entry& entry) {
        open_block();
        for (std::string_view word = next(); word != "}"; word = next()) {
            if (word.empty())
                return fail(cut_off);
            if (word == "{")
                skip_block();
            else
                entry(word);
        }
    }

    template <class Entry>
    void list(std::string_view keyword, const Entry& entry) {
        block([&](std::string_view word) {
            if (word == keyword)
                entry();
        });
    }

    void look_entry(std::string_view word, Look& look) {
        if (word == "*MATERIAL_NAME")
            look.name = text();
        if (word != "*MAP_DIFFUSE")
            return;
        block([&](std::string_view key) {
            if (key == "*BITMAP")
                look.bitmap = text();
            else if (key == "*UVW_U_OFFSET")
                look.offset.x = -number();
            else if (key == "*UVW_V_OFFSET")
                look.offset.y = number();
            else if (key == "*UVW_U_TILING")
                look.tiling.x = number();
            else if (key == "*UVW_V_TILING")
                look.tiling.y = number();
            else if (key == "*UVW_ANGLE")
                look.angle = number();
        });
    }

    void material(Material& out) {
        block([&](std::string_view word) {
            if (word == "*SUBMATERIAL")
                block([&, &part = out.parts.emplace_back()](std::string_view key) { look_entry(key, part); });
            else
                look_entry(word, out.own);
        });
    }

    void face_entry(std::string_view word, std::vector<Face>& faces) {
        if (word == "*MESH_FACE") {
            expect_index(faces.size());
            Face& face = faces.emplace_back(Face{.line = scanner_.line()});
            for (uint32_t& vertex : face.vertices) {
                next(); // "A:", "B:" or "C:"
                vertex = index();
            }
        } else if (word == "*MESH_MTLID" && !faces.empty()) {
            faces.back().part = index();
        }
    }

    void mesh_entry(std::string_view word, Object& out) {
        if (word == "*MESH_VERTEX_LIST") {
            list("*MESH_VERTEX", [&] {
                expect_index(out.vertices.size());
                out.vertices.push_back(glm::vec3{number(), number(), number()});
            });
        } else if (word == "*MESH_TVERTLIST") {
            list("*MESH_TVERT", [&] {
                expect_index(out.coordinates.size());
                out.coordinates.push_back(glm::vec2{coordinate(), 1 - coordinate()});
            });
        } else if (word == "*MESH_FACE_LIST") {
            block([&](std::string_view key) { face_entry(key, out.faces); });
        } else if (word == "*MESH_TFACELIST") {
            list("*MESH_TFACE", [&] {
                if (const uint32_t face = index(); face < out.faces.size())
                    out.faces[face].coordinates = {index(), index(), index()};
                else
                    fail("These texture coordinates are for a face that the mesh does not have.");
            });
        }
    }

    void object(Object& out) {
        block([&](std::string_view word) {
            if (word == "*MESH")
                block([&](std::string_view key) { mesh_entry(key, out); });
            else if (word == "*MATERIAL_REF")
                out.material = index();
        });
    }

    Scanner scanner_;
    Status status_;
};

glm::vec2 mapped(glm::vec2 uv, const Look& look) {
    uv = uv * look.tiling + look.offset;
    const float sine = std::sin(look.angle), cosine = std::cos(look.angle);
    return {uv.x * cosine + uv.y * sine, uv.y * cosine - uv.x * sine};
}

/// One mesh for each look, whichever objects wear it.
class Assembly {
public:
    Status add(const Object& object, const Material& material) {
        for (const Face& face : object.faces) {
            const Look& look =
                material.parts.empty() ? material.own : material.parts[face.part % material.parts.size()];
            const auto [known, is_new] = mesh_of_.try_emplace(&look, meshes_.size());
            if (is_new) {
                BW_CHECK(budget_.add_mesh(0, 0));
                std::vector<std::string>& names = meshes_.emplace_back().mesh.materials;
                names = shader_names_in(look.bitmap);
                names.emplace_back(look.name);
                names.emplace_back(look.bitmap);
            }
            BW_CHECK(budget_.add_geometry(0, 1));
            BW_CHECK(add_face(object, face, look, meshes_[known->second]));
        }
        vertices_before_ += static_cast<uint32_t>(object.vertices.size());
        return {};
    }

    ModelData finish() {
        ModelData model;
        for (WeldedMesh& welded : meshes_)
            model.meshes.push_back(std::move(welded.mesh));
        return model;
    }

private:
    Status add_face(const Object& object, const Face& face, const Look& look, WeldedMesh& out) const {
        for (const int corner : {0, 2, 1}) {
            const uint32_t vertex = face.vertices[corner];
            const uint32_t coordinate = object.coordinates.empty() ? none : face.coordinates[corner];
            if (vertex >= object.vertices.size() ||
                (coordinate != none && coordinate >= object.coordinates.size()))
                return Error{.message = "This face uses a vertex that its mesh does not have.",
                             .line = face.line};
            const glm::vec3 place = object.vertices[vertex];
            const glm::vec2 uv =
                coordinate == none ? glm::vec2(0) : mapped(object.coordinates[coordinate], look);
            out.add_corner(vertices_before_ + vertex, coordinate,
                           {{place.x, place.y, place.z}, {uv.x, uv.y}});
        }
        return {};
    }

    std::vector<WeldedMesh> meshes_;
    std::map<const Look*, std::size_t> mesh_of_;
    uint32_t vertices_before_ = 0;
    ModelBudget budget_;
};

} // namespace

bool is_ase(Bytes file) {
    using namespace std::string_view_literals;
    const std::string_view text = as_text(file);
    return trim(without_bom(text)).starts_with("*3DSMAX") || text.starts_with("\xFF\xFE*\0"sv);
}

Result<ModelData> read_ase(Host, const ModelRequest& request) {
    BW_CHECK(expect_plain_text(request.file));
    Parser parser(as_text(request.file));
    BW_CHECK(parser.parse());
    Assembly assembly;
    for (const Object& object : parser.objects)
        BW_CHECK(assembly.add(object, parser.materials[object.material]));
    return assembly.finish();
}

} // namespace bw
