#include "assets/models.hpp"

#include "assets/materials.hpp"
#include "assets/module_host.hpp"

#include <bw/kit/path.hpp>
#include <bw/model.hpp>

#include <map>
#include <set>

namespace bw {
namespace {

/// What a module offered as a mesh's material.
using MaterialNames = std::vector<std::string>;

/// One reading of a model, with all that it depends on.
struct Reading {
    Result<std::shared_ptr<const Model>> model = Error{};
    std::vector<std::string> files; // Whether they were found or not.
    std::map<MaterialNames, std::string> materials;
};

struct Received {
    Model model;
    std::vector<MaterialNames> materials; // For each mesh.
};

Result<ModelMesh> copy_mesh(const bw_model_mesh& given, std::span<const std::shared_ptr<const Image>> skins) {
    ModelMesh mesh{.triangles = {given.indices, given.indices + given.triangle_count * 3},
                   .masked = (given.look & BW_LOOK_MASKED) != 0,
                   .additive = (given.look & BW_LOOK_ADDITIVE) != 0};
    if (*std::max_element(mesh.triangles.begin(), mesh.triangles.end()) >= given.vertex_count)
        return Error{"A triangle uses a vertex that the model does not have."};
    if (given.skin != BW_NO_SKIN) {
        if (given.skin >= skins.size())
            return Error{"A mesh uses a skin that the model does not have."};
        mesh.skin = skins[given.skin];
    }
    mesh.vertices.reserve(given.vertex_count);
    for (const auto& [position, uv] : std::span(given.vertices, given.vertex_count)) {
        const glm::vec3 place(position[0], position[1], position[2]);
        if (any(isnan(place)) || any(isinf(place)))
            return Error{"A vertex of the model has a position that is not a number."};
        // Exporters leave these undefined on faces that were never mapped, and the games draw such models.
        const bool mapped = std::isfinite(uv[0]) && std::isfinite(uv[1]);
        mesh.vertices.push_back({place, mapped ? glm::vec2(uv[0], uv[1]) : glm::vec2(0)});
    }
    return mesh;
}

Status copy_model(const bw_model& given, Received& out) {
    ModelBudget budget;
    std::vector<std::shared_ptr<const Image>> skins;
    for (const auto& [rgba, width, height] : std::span(given.skins, given.skin_count)) {
        if (width == 0 || height == 0)
            return Error{"A skin of the model has no texels."};
        BW_CHECK(budget.add_skin(width, height));
        skins.push_back(
            std::make_shared<Image>(Image{{width, height}, {rgba, rgba + std::size_t{width} * height * 4}}));
    }
    out = {.model = {.billboard = given.billboard}};
    for (const bw_model_mesh& record : std::span(given.meshes, given.mesh_count)) {
        BW_CHECK(budget.add_mesh(record.vertex_count, record.triangle_count));
        if (record.triangle_count == 0)
            continue;
        BW_TRY(mesh, copy_mesh(record, skins));
        for (const std::uint32_t index : mesh.triangles)
            out.model.bounds.add(Vec3(mesh.vertices[index].position));
        out.model.meshes.push_back(std::move(mesh));
        MaterialNames& names = out.materials.emplace_back();
        for (const bw_str name : std::span(record.materials, record.material_count)) {
            if (name.size != 0)
                names.push_back(with_forward_slashes(view(name)));
        }
    }
    return {};
}

/// The first name that the game has, as written or beside the model. Failing that, the first as written.
std::string choose_material(const Materials& materials, std::string_view model, const MaterialNames& names) {
    const std::string folder = with_forward_slashes(folder_of(model));
    for (const std::string& name : names) {
        for (const std::string& candidate : {name, to_utf8(to_path(folder + name).lexically_normal()),
                                             folder + std::string(file_name(name))}) {
            if (!materials.named(candidate).missing())
                return with_forward_slashes(candidate);
        }
    }
    return names.empty() ? std::string() : names.front();
}

} // namespace

struct Models::Cache {
    struct Entry {
        std::once_flag once;
        std::atomic<bool> ready = false;
        std::string path;
        Reading reading;
    };

    AssetSource source;
    const Materials& materials;
    std::mutex mutex;
    std::map<std::tuple<std::string, int, int>, std::shared_ptr<Entry>> entries;

    Result<std::shared_ptr<const Model>> read(const ModelChoice& choice, Reading& reading) const {
        reading.files = {choice.path};
        BW_TRY(bytes, source.files.read(choice.path));
        const bw_model_request request{to_c(choice.path), to_c(as_bytes(bytes)),
                                       static_cast<std::uint32_t>(std::max(choice.skin, 0)),
                                       static_cast<std::uint32_t>(std::max(choice.frame, 0))};
        const std::vector<const ActiveModule*> modules = source.modules.of(BW_MODEL_INTERFACE);
        const auto reader = std::find_if(modules.begin(), modules.end(), [&](const ActiveModule* module) {
            const auto& api = module->api<bw_model_api>();
            return api.recognizes && api.read && api.recognizes(request.file);
        });
        if (reader == modules.end())
            return Error{.message = "No model module of this profile knows the file's format.", .offset = 0};

        Received received;
        const bw_model_sink sink{
            &received, [](void* context, const bw_model* model, bw_error* error) {
                return guarded(error, [&] { return copy_model(*model, *static_cast<Received*>(context)); });
            }};
        const ModuleHost host(**reader, &source.files, source.log, choice.path);
        const Status status = checked([&](bw_error* error) {
            return (*reader)->api<bw_model_api>().read(host.get(), &request, &sink, error);
        });
        for (std::string& file : host.files_asked_for()) {
            if (source.files.exists(file))
                received.model.companions.push_back(file);
            reading.files.push_back(std::move(file));
        }
        if (!status)
            return status.error();

        for (std::size_t i = 0; i < received.materials.size(); ++i) {
            const auto [chosen, is_new] = reading.materials.try_emplace(std::move(received.materials[i]));
            if (is_new)
                chosen->second = choose_material(materials, choice.path, chosen->first);
            received.model.meshes[i].material = chosen->second;
        }
        return std::make_shared<const Model>(std::move(received.model));
    }

    bool is_stale(const Entry& entry, const std::set<std::string>& changed) const {
        if (!entry.ready)
            return true; // It may have seen the old files.
        const Reading& reading = entry.reading;
        return std::any_of(reading.files.begin(), reading.files.end(),
                           [&](const std::string& file) { return changed.contains(path_key(file)); }) ||
               std::any_of(reading.materials.begin(), reading.materials.end(), [&](const auto& chosen) {
                   return choose_material(materials, entry.path, chosen.first) != chosen.second;
               });
    }
};

Models::Models(const AssetSource& source, const Materials& materials)
    : cache_(new Cache{source, materials}) {}

Models::~Models() = default;

Result<std::shared_ptr<const Model>> Models::get(const ModelChoice& choice) const {
    std::shared_ptr<Cache::Entry> entry;
    {
        const std::scoped_lock lock(cache_->mutex);
        auto& slot = cache_->entries[{path_key(choice.path), choice.skin, choice.frame}];
        if (!slot)
            slot = std::make_shared<Cache::Entry>();
        entry = slot;
    }
    std::call_once(entry->once, [&] {
        entry->path = choice.path;
        entry->reading.model = in_file(cache_->read(choice, entry->reading), choice.path);
        entry->ready = true;
    });
    return entry->reading.model;
}

std::shared_ptr<const Model> Models::if_read(const ModelChoice& choice) const {
    const std::scoped_lock lock(cache_->mutex);
    const auto found = cache_->entries.find({path_key(choice.path), choice.skin, choice.frame});
    const bool read = found != cache_->entries.end() && found->second->ready && found->second->reading.model;
    return read ? *found->second->reading.model : nullptr;
}

std::vector<std::string> Models::list() const {
    std::set<std::string_view> extensions;
    for (const ActiveModule* module : cache_->source.modules.of(BW_MODEL_INTERFACE)) {
        if (const auto& api = module->api<bw_model_api>(); api.read && api.traits) {
            for (const std::string_view extension : split(api.traits->extensions))
                extensions.insert(extension);
        }
    }
    std::vector<std::string> paths = cache_->source.files.list();
    std::erase_if(paths,
                  [&](const std::string& path) { return !extensions.contains(lower(extension_of(path))); });
    std::sort(paths.begin(), paths.end());
    return paths;
}

bool Models::forget(std::span<const std::string> changed_files) {
    std::set<std::string> changed;
    for (const std::string& file : changed_files)
        changed.insert(path_key(file));
    const std::scoped_lock lock(cache_->mutex);
    return std::erase_if(cache_->entries,
                         [&](const auto& entry) { return cache_->is_stale(*entry.second, changed); }) != 0;
}

} // namespace bw
