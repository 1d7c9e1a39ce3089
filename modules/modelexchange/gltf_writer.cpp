// A scene as one .glb, or as NAME.gltf, NAME.bin and a folder of PNG files.
#include "formats.hpp"

#include <bw/kit/math.hpp>
#include <bw/kit/path.hpp>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <boost/locale/encoding_utf.hpp>

namespace bw {
namespace {

namespace json = boost::json;

// The format takes these numbers from OpenGL.
constexpr int uint32_components = 5125, float_components = 5126;
constexpr int vertex_target = 34962, index_target = 34963;

struct Vertex {
    std::array<float, 3> position, normal;
    std::array<float, 2> uv;
};

/// JSON is UTF-8, and a map need not be.
std::string json_text(bw_str name) {
    return boost::locale::conv::utf_to_utf<char>(name.data, name.data + name.size);
}

std::string as_uri(std::string_view path) {
    constexpr std::string_view plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    constexpr std::string_view hex = "0123456789ABCDEF";
    std::string uri;
    for (const char c : path) {
        if (plain.find(c) != std::string_view::npos)
            uri += c;
        else
            uri += {'%', hex[c >> 4 & 15], hex[c & 15]};
    }
    return uri;
}

template <class Record>
std::string_view bytes_of(const std::vector<Record>& records) {
    return {reinterpret_cast<const char*>(records.data()), records.size() * sizeof(Record)};
}

void pad(std::string& chunk, char filler) {
    chunk.append(-chunk.size() % 4, filler);
}

struct Asset {
    json::object root{{"asset", json::object{{"version", "2.0"}, {"generator", "Brushwork"}}}, {"scene", 0}};
    std::string buffer;

    /// Returns the item's index. The format allows no empty list, so each appears with its first item.
    std::size_t add(std::string_view list, json::object item) {
        json::array& items = root.emplace(list, json::array()).first->value().as_array();
        items.emplace_back(std::move(item));
        return items.size() - 1;
    }

    std::size_t add_view(std::string_view bytes, json::object view = {}) {
        view.insert({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
        buffer += bytes;
        pad(buffer, '\0');
        return add("bufferViews", std::move(view));
    }

    json::object add_primitive(const bw_scene_mesh& mesh) {
        std::vector<Vertex> vertices;
        Bounds bounds;
        for (const auto& [position, normal, uv] : std::span(mesh.vertices, mesh.vertex_count)) {
            const auto [x, y, z] = to_y_up(position);
            vertices.push_back({{x, y, z}, to_y_up(normal), std::to_array(uv)});
            bounds.add(Vec3(x, y, z));
        }
        std::vector<std::uint32_t> indices(mesh.indices, mesh.indices + mesh.triangle_count * 3);
        for (std::size_t i = 0; i < indices.size(); i += 3)
            std::swap(indices[i + 1], indices[i + 2]);

        const std::size_t vertex_view =
            add_view(bytes_of(vertices), {{"target", vertex_target}, {"byteStride", sizeof(Vertex)}});
        const auto attribute = [&](std::size_t offset, const char* type, json::object accessor = {}) {
            accessor.insert({{"bufferView", vertex_view},
                             {"byteOffset", offset},
                             {"componentType", float_components},
                             {"count", vertices.size()},
                             {"type", type}});
            return add("accessors", std::move(accessor));
        };
        const json::object extent{{"min", json::array{bounds.min.x, bounds.min.y, bounds.min.z}},
                                  {"max", json::array{bounds.max.x, bounds.max.y, bounds.max.z}}};
        const json::object attributes{{"POSITION", attribute(offsetof(Vertex, position), "VEC3", extent)},
                                      {"NORMAL", attribute(offsetof(Vertex, normal), "VEC3")},
                                      {"TEXCOORD_0", attribute(offsetof(Vertex, uv), "VEC2")}};
        const std::size_t index_view = add_view(bytes_of(indices), {{"target", index_target}});
        return {{"attributes", attributes},
                {"material", mesh.material},
                {"indices", add("accessors", {{"bufferView", index_view},
                                              {"componentType", uint32_components},
                                              {"count", indices.size()},
                                              {"type", "SCALAR"}})}};
    }

    void add_objects(const bw_scene& scene) {
        json::array nodes;
        for (const bw_scene_object& object : std::span(scene.objects, scene.object_count)) {
            json::array primitives;
            for (const bw_scene_mesh& mesh : std::span(object.meshes, object.mesh_count))
                primitives.emplace_back(add_primitive(mesh));
            const std::string name = json_text(object.name);
            const std::size_t mesh = add("meshes", {{"name", name}, {"primitives", std::move(primitives)}});
            nodes.emplace_back(add("nodes", {{"name", name}, {"mesh", mesh}}));
        }
        add("scenes", {{"nodes", std::move(nodes)}});
    }

    void add_material(const bw_scene_material& material, std::optional<std::size_t> texture) {
        json::object surface{{"baseColorFactor", json::array{1, 1, 1, material.opacity}},
                             {"metallicFactor", 0}};
        if (texture)
            surface["baseColorTexture"] = json::object{{"index", *texture}};
        json::object item{{"name", json_text(material.name)},
                          {"doubleSided", (material.look & BW_LOOK_TWO_SIDED) != 0},
                          {"pbrMetallicRoughness", std::move(surface)}};
        if (material.look & BW_LOOK_MASKED)
            item.insert({{"alphaMode", "MASK"}, {"alphaCutoff", material.alpha_cutoff}});
        else if (material.look & (BW_LOOK_BLENDED | BW_LOOK_ADDITIVE))
            item["alphaMode"] = "BLEND";
        add("materials", std::move(item));
    }
};

Result<std::string> as_glb(Asset asset) {
    std::string text = json::serialize(asset.root);
    pad(text, ' ');
    constexpr std::size_t headings = 28;
    const std::uint64_t length = headings + text.size() + asset.buffer.size();
    if (length > UINT32_MAX)
        return Error{"A .glb file holds at most 4 GiB. Export as .gltf instead."};
    const auto word = [](std::uint64_t number) {
        return std::string(bytes_of(std::vector{static_cast<std::uint32_t>(number)}));
    };
    asset.buffer.insert(0, "glTF" + word(2) + word(length) + word(text.size()) + "JSON" + text +
                               word(asset.buffer.size()) + std::string("BIN\0", 4));
    return std::move(asset.buffer);
}

} // namespace

Status write_gltf(Host host, const bw_scene& scene, const bw_scene_sink& sink) {
    const std::string_view file = view(scene.file_name);
    const bool one_file = iequals(extension_of(file), "glb");
    Asset asset;
    asset.add_objects(scene);

    const std::vector<std::string> portable = portable_names(scene);
    std::vector<std::optional<std::size_t>> textures(scene.material_count);
    BW_CHECK(for_each_png(host, scene, [&](std::uint32_t material, std::string_view png) -> Status {
        json::object image{{"name", portable[material]}, {"mimeType", "image/png"}};
        if (one_file) {
            image["bufferView"] = asset.add_view(png);
        } else {
            const std::string path = texture_path(scene, portable[material]);
            BW_CHECK(write_file(sink, path, png));
            image["uri"] = as_uri(path);
        }
        textures[material] = asset.add("textures", {{"source", asset.add("images", std::move(image))}});
        return {};
    }));
    for (std::size_t i = 0; i < scene.material_count; ++i)
        asset.add_material(scene.materials[i], textures[i]);

    if (one_file) {
        asset.add("buffers", {{"byteLength", asset.buffer.size()}});
        BW_TRY(glb, as_glb(std::move(asset)));
        return write_file(sink, file, glb);
    }
    const std::string buffer_file = std::string(without_extension(file)) + ".bin";
    asset.add("buffers", {{"byteLength", asset.buffer.size()}, {"uri", as_uri(buffer_file)}});
    BW_CHECK(write_file(sink, buffer_file, asset.buffer));
    return write_file(sink, file, json::serialize(asset.root) + "\n");
}

} // namespace bw
