#include "build/game_assets.hpp"

#include <bw/build.hpp>
#include <bw/kit/path.hpp>

#include <map>

namespace bw {
namespace {

std::uint32_t features_of(const Material& material) {
    return (material.two_sided ? BW_SHADER_TWO_SIDED : 0) | (material.sky ? BW_SHADER_SKY : 0) |
           (material.nodraw ? BW_SHADER_NODRAW : 0) | (material.nonsolid ? BW_SHADER_NONSOLID : 0) |
           (material.liquid ? BW_SHADER_LIQUID : 0);
}

std::string_view from_line(std::string_view text, std::uint32_t line) {
    for (; line > 1 && !text.empty(); --line)
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    return text;
}

Status lend_image(const Game& game, std::string_view name, const bw_image_sink& sink) {
    const std::optional<std::string> path = find_image(game.source(), name);
    if (!path)
        return Error{"The game has no such image.", std::string(name)};
    BW_TRY(image, read_image(game.source(), *path));
    return checked([&](bw_error* error) {
        std::uint8_t* pixels = sink.allocate(sink.context, image.size.width, image.size.height, error);
        if (pixels)
            std::copy(image.rgba.begin(), image.rgba.end(), pixels);
        return pixels != nullptr;
    });
}

Status lend_model(const Game& game, const ModelChoice& choice, const bw_model_sink& sink) {
    BW_TRY(model, game.models().get(choice));
    std::vector<bw_str> materials;
    std::vector<bw_model_mesh> meshes;
    materials.reserve(model->meshes.size()); // The meshes point into it.
    for (const ModelMesh& mesh : model->meshes) {
        static_assert(sizeof(ModelVertex) == sizeof(bw_model_vertex));
        meshes.push_back({.vertices = reinterpret_cast<const bw_model_vertex*>(mesh.vertices.data()),
                          .vertex_count = mesh.vertices.size(),
                          .indices = mesh.triangles.data(),
                          .triangle_count = mesh.triangles.size() / 3,
                          .materials = &materials.emplace_back(to_c(mesh.material)),
                          .material_count = mesh.material.empty() ? 0U : 1U,
                          .skin = BW_NO_SKIN});
    }
    const bw_model record{
        .meshes = meshes.data(), .mesh_count = meshes.size(), .billboard = model->billboard};
    return checked([&](bw_error* error) { return sink.accept(sink.context, &record, error); });
}

} // namespace

struct GameAssetTable::Store {
    struct Entry {
        std::once_flag once;
        Material material;
        std::vector<bw_str> parameters;
        bw_build_material record{};
    };

    const Game& game;
    std::mutex mutex;
    std::map<std::pair<std::string, bool>, Entry> entries;
    std::map<std::string, std::string> scripts;

    std::string_view script_of(const Material& material) {
        if (!material.scripted)
            return {};
        const std::scoped_lock lock(mutex);
        const auto [script, added] = scripts.try_emplace(material.script_file);
        if (added) {
            if (Result<std::string> text = game.files().read(material.script_file))
                script->second = std::move(*text);
        }
        return from_line(script->second, material.script_line);
    }

    void fill(Entry& entry, std::string_view name, bool of_face) {
        const Material& material = entry.material =
            of_face ? game.materials().for_face(name) : game.materials().named(name);
        entry.parameters = borrow_all(material.surface_parameters);
        const Result<ImageHeader> header = read_image_header(game.source(), material.sizing_image);
        entry.record = {
            .name = to_c(material.name),
            .image = to_c(material.image),
            .script = to_c(script_of(material)),
            .script_file = to_c(material.script_file),
            .script_line = material.script_line,
            .width = header ? header->size.width : 0,
            .height = header ? header->size.height : 0,
            .features = features_of(material),
            .blend = static_cast<std::uint32_t>(material.blend),
            .opacity = material.opacity,
            .alpha_test = material.alpha_test.value_or(0),
            .surface_parameters = entry.parameters.data(),
            .surface_parameter_count = entry.parameters.size(),
            .defaults = {material.defaults.contents, material.defaults.flags, material.defaults.value}};
    }

    const bw_build_material* material(std::string_view name, bool of_face) {
        std::unique_lock lock(mutex);
        // By its exact spelling, so that the name given back never depends on who asked first.
        Entry& entry = entries[{std::string(name), of_face}];
        lock.unlock();
        std::call_once(entry.once, [&] { fill(entry, name, of_face); });
        return &entry.record;
    }
};

GameAssetTable::GameAssetTable(const Game& game)
    : store_(new Store{game}), table_{sizeof(bw_game_assets), store_.get()} {
    table_.material = [](void* store, bw_str name, bool of_face) {
        return static_cast<Store*>(store)->material(view(name), of_face);
    };
    table_.image = [](void* store, bw_str name, const bw_image_sink* sink, bw_error* error) {
        return guarded(error,
                       [&] { return lend_image(static_cast<Store*>(store)->game, view(name), *sink); });
    };
    table_.model = [](void* store, bw_str path, std::uint32_t skin, std::uint32_t frame,
                      const bw_model_sink* sink, bw_error* error) {
        return guarded(error, [&] {
            return lend_model(static_cast<Store*>(store)->game,
                              {std::string(view(path)), static_cast<int>(skin), static_cast<int>(frame)},
                              *sink);
        });
    };
}

GameAssetTable::~GameAssetTable() = default;

} // namespace bw
