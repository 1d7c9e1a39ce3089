#include "formats.hpp"

#include <bw/kit/path.hpp>

namespace bw {

/// Quake 3 marks the coarser versions of a model, and their surfaces, with "_1" and "_2".
static std::string_view without_detail_level(std::string_view name) {
    return name.size() > 2 && name[name.size() - 2] == '_' ? name.substr(0, name.size() - 2) : name;
}

static std::string read_skin_file(Host host, std::string_view model, std::uint32_t skin) {
    const std::string stem(without_extension(model)), numbered = "_" + std::to_string(skin) + ".skin";
    // The names that q3map2, DarkPlaces and Quake 3 look for.
    std::vector<std::string> paths{stem + numbered, std::string(model) + numbered};
    if (skin == 0)
        paths.insert(paths.end(),
                     {stem + "_default.skin", std::string(without_detail_level(stem)) + "_default.skin"});
    for (const std::string& path : paths) {
        if (!host.has_file(path))
            continue;
        Result<std::string> text = in_file(host.read_file(path), path);
        if (text && !is_utf16(*text))
            return std::move(*text);
        host.warn(text ? Error{"The skin is saved as UTF-16, which no game reads.", path} : text.error());
    }
    return skin == 0 ? std::string() : read_skin_file(host, model, 0);
}

SkinFile::SkinFile(Host host, const ModelRequest& request) : model_name_(without_extension(request.path)) {
    const std::string text = read_skin_file(host, request.path, request.skin);
    for (const std::string_view line : split(without_bom(text), "\r\n")) {
        // Either `surface,shader` or `replace surface shader`.
        const std::string_view content = line.substr(0, line.find("//"));
        const bool commas = content.find(',') != std::string_view::npos;
        std::vector<std::string_view> words = split(content, commas ? ",\"" : " \t\"");
        if (!commas && words.size() == 3 && iequals(words[0], "replace"))
            words.erase(words.begin());
        if (words.size() >= 2)
            shaders_.try_emplace(lower(words[0]), words[1].substr(0, longest_name));
    }
}

std::vector<std::string> SkinFile::materials(std::string_view surface, std::string_view shader) const {
    auto replaced = shaders_.find(lower(surface));
    if (replaced == shaders_.end())
        replaced = shaders_.find(lower(without_detail_level(surface)));
    std::vector<std::string> names;
    const auto offer = [&](std::string_view name) {
        names.emplace_back(name);
        if (folder_of(name).empty()) // Where DarkPlaces looks for a bare name.
            names.push_back("textures/" + std::string(name));
    };
    if (replaced != shaders_.end())
        offer(replaced->second);
    offer(shader.empty() ? model_name_ : shader);
    return names;
}

Result<std::vector<std::uint32_t>> read_triangles(Bytes file, std::uint64_t offset, std::uint32_t count,
                                                  std::uint32_t first_vertex, std::uint32_t vertex_count) {
    BW_TRY(indices, read_array<std::uint32_t>(file, offset, count * std::uint64_t{3}, "the triangles"));
    for (std::size_t i = 0; i < indices.size(); ++i) {
        indices[i] -= first_vertex;
        if (indices[i] >= vertex_count)
            return missing_at(offset + i * sizeof(std::uint32_t), "vertex");
    }
    return std::move(indices);
}

static bool is_md3(Bytes file) {
    return as_text(file).starts_with("IDP3");
}
static bool is_iqm(Bytes file) {
    return as_text(file).starts_with("INTERQUAKEMODEL");
}
static bool is_zym(Bytes file) {
    return as_text(file).starts_with("ZYMOTICMODEL");
}
static bool is_dpm(Bytes file) {
    return as_text(file).starts_with("DARKPLACESMODEL");
}

constexpr bw_model_traits md3{"Quake 3 model", "md3"};
constexpr bw_model_traits iqm{"Inter-Quake model", "iqm"};
constexpr bw_model_traits zym{"Zymotic model", "zym"};
constexpr bw_model_traits dpm{"DarkPlaces model", "dpm"};

} // namespace bw

BW_MODULE("modelq3", bw::provide_model<bw::md3, bw::is_md3, bw::read_md3>("md3"),
          bw::provide_model<bw::iqm, bw::is_iqm, bw::read_iqm>("iqm"),
          bw::provide_model<bw::zym, bw::is_zym, bw::read_zym>("zym"),
          bw::provide_model<bw::dpm, bw::is_dpm, bw::read_dpm>("dpm"));
