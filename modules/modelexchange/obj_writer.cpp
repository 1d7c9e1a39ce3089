// A scene as NAME.obj, NAME.mtl and a folder of PNG files.
#include "formats.hpp"

#include <bw/kit/path.hpp>

#include <set>

namespace bw {
namespace {

/// A name that stays one word of one statement.
std::string as_word(std::string_view name) {
    std::string word(name.empty() ? "_" : name);
    const auto breaks_out = [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\' || c == 0x7F; };
    std::replace_if(word.begin(), word.end(), breaks_out, '_');
    return word;
}

void append_statement(std::string& out, std::string_view keyword, std::span<const float> numbers) {
    out += keyword;
    for (const float number : numbers) {
        char digits[64];
        const auto written = std::to_chars(digits, std::end(digits), number + 0.0F, std::chars_format::fixed);
        out += ' ';
        out.append(digits, written.ptr);
    }
    out += '\n';
}

std::vector<std::string> material_names(const bw_scene& scene) {
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const bw_scene_material& material : std::span(scene.materials, scene.material_count)) {
        std::string name = as_word(view(material.name));
        while (!taken.insert(name).second)
            name += "_" + std::to_string(names.size());
        names.push_back(std::move(name));
    }
    return names;
}

std::string library_text(const bw_scene& scene, std::span<const std::string> names,
                         std::span<const std::string> images) {
    std::string out;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const bw_scene_material& material = scene.materials[i];
        out += "newmtl " + names[i] + "\nKd 1 1 1\nKs 0 0 0\nillum 1\n";
        append_statement(out, "d", {&material.opacity, 1});
        if (!images[i].empty()) {
            out += "map_Kd " + images[i] + "\n";
            if (material.look & (BW_LOOK_MASKED | BW_LOOK_BLENDED))
                out += "map_d " + images[i] + "\n";
        }
        out += '\n';
    }
    return out;
}

/// `first` is the number that the mesh's first vertex gets in the file.
void append_mesh(std::string& out, const bw_scene_mesh& mesh, std::size_t first, bool y_up) {
    for (const auto& [position, normal, uv] : std::span(mesh.vertices, mesh.vertex_count)) {
        append_statement(out, "v", y_up ? to_y_up(position) : std::to_array(position));
        append_statement(out, "vt", std::array{uv[0], 1 - uv[1]});
        append_statement(out, "vn", y_up ? to_y_up(normal) : std::to_array(normal));
    }
    for (std::size_t triangle = 0; triangle < mesh.triangle_count; ++triangle) {
        out += 'f';
        for (const std::size_t corner : {0, 2, 1}) {
            const std::string number = std::to_string(first + mesh.indices[triangle * 3 + corner]);
            for (const char separator : {' ', '/', '/'})
                (out += separator) += number;
        }
        out += '\n';
    }
}

} // namespace

Status write_obj(Host host, const bw_scene& scene, const bw_scene_sink& sink) {
    BW_TRY(y_up, obj_is_y_up(host));
    if (view(scene.file_name).find_first_of("\r\n") != std::string_view::npos)
        return Error{"An OBJ file cannot have a line break in its name."};
    const std::vector<std::string> names = material_names(scene), portable = portable_names(scene);
    std::vector<std::string> images(names.size());
    BW_CHECK(for_each_png(host, scene, [&](std::uint32_t material, std::string_view png) {
        // A leading dash would be read as an option of map_Kd.
        const std::string path = texture_path(scene, portable[material]);
        images[material] = path.starts_with('-') ? "./" + path : path;
        return write_file(sink, path, png);
    }));
    const std::string library = std::string(without_extension(view(scene.file_name))) + ".mtl";
    BW_CHECK(write_file(sink, library, library_text(scene, names, images)));

    std::string out = "mtllib " + library + "\n";
    std::size_t first = 1;
    for (const bw_scene_object& object : std::span(scene.objects, scene.object_count)) {
        out += "o " + as_word(view(object.name)) + "\n";
        for (const bw_scene_mesh& mesh : std::span(object.meshes, object.mesh_count)) {
            out += "usemtl " + names[mesh.material] + "\n";
            append_mesh(out, mesh, first, y_up);
            first += mesh.vertex_count;
        }
    }
    return write_file(sink, view(scene.file_name), out);
}

} // namespace bw
