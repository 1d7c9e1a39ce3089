#include "io/mesh_export.hpp"

#include "assets/module_host.hpp"
#include "io/mesh_scene.hpp"

#include <bw/abi.hpp>
#include <bw/kit/path.hpp>

namespace bw {
namespace {

std::vector<const ActiveModule*> writers(const Game& game) {
    std::vector<const ActiveModule*> modules = game.modules().of(BW_MODEL_INTERFACE);
    std::erase_if(modules, [](const ActiveModule* module) {
        return !module->api<bw_model_api>().write || !module->api<bw_model_api>().traits;
    });
    return modules;
}

Result<const ActiveModule*> writer_for(const Game& game, std::string_view name) {
    std::string known;
    for (const ActiveModule* module : writers(game)) {
        for (const std::string_view extension : split(module->api<bw_model_api>().traits->extensions)) {
            if (iequals(extension, extension_of(name)))
                return module;
            known.append(known.empty() ? "." : ", .").append(extension);
        }
    }
    return Error{known.empty() ? "The profile has no model module that writes meshes."
                               : "The file's name must end in one of " + known + "."};
}

bw_scene_material to_record(const Material& material) {
    const bool blended = material.blend == Blend::alpha || material.opacity < 1;
    const auto look = (material.alpha_test ? BW_LOOK_MASKED : 0) | (blended ? BW_LOOK_BLENDED : 0) |
                      (material.blend == Blend::add ? BW_LOOK_ADDITIVE : 0) |
                      (material.two_sided ? BW_LOOK_TWO_SIDED : 0);
    return {to_c(material.name), static_cast<std::uint32_t>(look), std::clamp(material.opacity, 0.0F, 1.0F),
            material.alpha_test.value_or(0)};
}

/// What the module's calls back to the host need.
struct Export {
    const Game& game;
    const MeshScene& scene;
    Path folder;

    /// Null if there is none.
    std::shared_ptr<const Image> image(std::uint32_t index) const {
        const MeshScene::Look& look = scene.looks.at(index);
        if (look.skin)
            return look.skin;
        Result<Image> image = game.materials().image(look.material);
        if (image)
            return std::make_shared<Image>(std::move(*image));
        game.source().log.warn(image.error());
        return nullptr;
    }

    Status write(std::string_view name, std::string_view bytes) const {
        const Path relative = to_path(name).lexically_normal();
        if (relative.empty() || relative.has_root_path() || *relative.begin() == "..")
            return Error{"The model module tried to write outside the export's folder.", std::string(name)};
        std::error_code failure;
        if (relative.has_parent_path())
            std::filesystem::create_directories(folder / relative.parent_path(), failure);
        if (failure)
            return Error{"Cannot make the folder: " + failure.message() + ".",
                         to_utf8(folder / relative.parent_path())};
        // Waiting for the disk after each of hundreds of textures would take longer than the export.
        return replace_file(folder / relative, bytes, {.sync = !relative.has_parent_path()});
    }
};

void lend_image(void* context, std::uint32_t material, void (*use)(void*, const bw_model_skin*), void* data) {
    const auto& job = *static_cast<const Export*>(context);
    bw_error error{};
    const bool lent = guarded(&error, [&]() -> Status {
        if (const std::shared_ptr<const Image> image = job.image(material)) {
            const bw_model_skin skin{image->rgba.data(), image->size.width, image->size.height};
            use(data, &skin);
        }
        return {};
    });
    if (!lent)
        job.game.source().log.warn(from_c(error));
}

Status write_scene(const ActiveModule& module, Export job, const std::string& name) {
    std::vector<bw_scene_material> materials;
    for (const MeshScene::Look& look : job.scene.looks)
        materials.push_back(to_record(look.material));
    std::vector<std::vector<bw_scene_mesh>> meshes;
    std::vector<bw_scene_object> objects;
    for (const auto& [id, entity] : job.scene.entities) {
        std::vector<bw_scene_mesh>& own = meshes.emplace_back();
        for (const auto& [look, mesh] : entity.meshes)
            own.push_back({mesh.vertices.data(), mesh.vertices.size(), mesh.indices.data(),
                           mesh.indices.size() / 3, look});
        objects.push_back({to_c(entity.name), own.data(), own.size()});
    }
    const bw_scene scene{to_c(name),       objects.data(), objects.size(), materials.data(),
                         materials.size(), &job,           lend_image};
    const bw_scene_sink sink{&job, [](void* context, bw_str file, bw_bytes bytes, bw_error* error) {
                                 return guarded(error, [&] {
                                     return static_cast<Export*>(context)->write(view(file),
                                                                                 as_text(view(bytes)));
                                 });
                             }};
    const ModuleHost host(module, &job.game.files(), job.game.source().log, name);
    return checked(
        [&](bw_error* error) { return module.api<bw_model_api>().write(host.get(), &scene, &sink, error); });
}

Status export_to(const Game& game, const Document& document, const ObjectSet* only, const Path& file) {
    const std::string name = to_utf8(file.filename());
    BW_TRY(module, writer_for(game, name));
    if (std::error_code ignored; file.has_parent_path() && !is_directory(file.parent_path(), ignored))
        return Error{"The file's folder does not exist."};
    BW_TRY(scene, build_mesh_scene(game, document, only));
    if (scene.entities.empty())
        return Error{"There is nothing to export: no model, and no face or patch that the game draws."};
    return write_scene(*module, {game, scene, file.parent_path()}, name);
}

} // namespace

std::vector<MeshFormat> mesh_formats(const Game& game) {
    std::vector<MeshFormat> formats;
    for (const ActiveModule* module : writers(game)) {
        const bw_model_traits& traits = *module->api<bw_model_api>().traits;
        const std::vector<std::string_view> extensions = split(traits.extensions);
        formats.push_back({traits.title, {extensions.begin(), extensions.end()}});
    }
    return formats;
}

Status export_mesh(const Game& game, const Document& document, const ObjectSet* only, const Path& file) {
    return in_file(export_to(game, document, only, file), to_utf8(file));
}

} // namespace bw
