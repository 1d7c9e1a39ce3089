#include "formats.hpp"

#include <bw/kit/path.hpp>
#include <bw/settings.hpp>

#include <png.h>

#include <set>

namespace bw {

std::optional<float> parse_float(std::string_view word) {
    std::string spelling(word);
    std::replace(spelling.begin(), spelling.end(), ',', '.');
    // As a double, because exporters write remainders such as 1e-60.
    const std::optional<double> number = parse_number(spelling);
    if (!number || std::abs(*number) > std::numeric_limits<float>::max())
        return std::nullopt;
    return static_cast<float>(*number);
}

std::vector<std::string> shader_names_in(std::string_view path) {
    constexpr std::size_t longest_name = 255;
    std::vector<std::string> names;
    const std::string key = path_key(path);
    for (std::size_t at = key.size() - std::min(key.size(), longest_name); at < key.size(); ++at) {
        const std::string_view tail = std::string_view(key).substr(at);
        if ((at == 0 || key[at - 1] == '/') && (tail.starts_with("textures/") || tail.starts_with("models/")))
            names.emplace_back(path.substr(at));
    }
    return names;
}

Status expect_plain_text(Bytes file) {
    if (is_utf16(as_text(file)))
        return Error{.message = "The file is saved as UTF-16, which no game or compiler reads.", .line = 1};
    return {};
}

std::vector<std::string> portable_names(const bw_scene& scene) {
    constexpr std::size_t longest_name = 120;
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const bw_scene_material& material : std::span(scene.materials, scene.material_count)) {
        std::string name(view(material.name).substr(0, longest_name));
        const auto is_foreign = [](char c) {
            return (lower(c) < 'a' || lower(c) > 'z') && (c < '0' || c > '9') && c != '-';
        };
        std::replace_if(name.begin(), name.end(), is_foreign, '_');
        while (name.empty() || !taken.insert(lower(name)).second)
            name += "_" + std::to_string(names.size());
        names.push_back(std::move(name));
    }
    return names;
}

static Result<std::string> encode_png(const bw_model_skin& skin) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = skin.width,
                    .height = skin.height,
                    .format = PNG_FORMAT_RGBA,
                    .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string png(size, '\0');
    if (!png_image_write_to_memory(&image, png.data(), &size, 0, skin.rgba, 0, nullptr))
        return Error{"A texture cannot be written as PNG: " + std::string(image.message) + "."};
    png.resize(size);
    return png;
}

Status for_each_png(Host host, const bw_scene& scene,
                    const std::function<Status(std::uint32_t material, std::string_view png)>& use) {
    constexpr std::size_t batch_size = 16; // Bounds the memory that waits to be written.
    for (std::uint32_t first = 0; first < scene.material_count; first += batch_size) {
        std::vector<Result<std::string>> batch(std::min(batch_size, scene.material_count - first),
                                               std::string());
        host.parallel_for(batch.size(), [&](std::size_t i) {
            with_image(scene, first + static_cast<std::uint32_t>(i),
                       [&](const bw_model_skin& image) { batch[i] = encode_png(image); });
        });
        for (std::uint32_t i = 0; i < batch.size(); ++i) {
            BW_TRY(png, std::move(batch[i]));
            if (!png.empty())
                BW_CHECK(use(first + i, png));
        }
    }
    return {};
}

std::string texture_path(const bw_scene& scene, std::string_view portable_name) {
    return std::string(without_extension(view(scene.file_name))) + "_textures/" + std::string(portable_name) +
           ".png";
}

constexpr bw_model_traits ase{"ASCII Scene Export", "ase"};
constexpr bw_model_traits obj{"Wavefront OBJ", "obj"};
constexpr bw_model_traits gltf{"glTF 2.0", "glb gltf"};

} // namespace bw

constexpr bw_setting settings[] = {
    {"obj", bw::choice_parameter("up", "Up axis", "In OBJ files, read or written", "y z", "y")}};

BW_MODULE_WITH_SETTINGS("modelexchange", settings,
                        bw::provide_model<bw::ase, bw::is_ase, bw::read_ase>("ase"),
                        bw::provide_model<bw::obj, bw::is_obj, bw::read_obj, bw::write_obj>("obj"),
                        bw::provide_model<bw::gltf, nullptr, nullptr, bw::write_gltf>("gltf"));
