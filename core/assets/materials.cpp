#include "assets/materials.hpp"

#include "assets/module_host.hpp"

#include <bw/abi.hpp>
#include <bw/kit/path.hpp>
#include <bw/shader.h>

#include <map>
#include <shared_mutex>
#include <unordered_map>
#include <unordered_set>

namespace bw {
namespace {

/// A module's answer: a material whose images, the sky box's too, are still names to look for.
struct Definition {
    Material material;
    std::vector<std::string> images;
    std::string original_image;
};

/// By path_key of the name.
using Scripts = std::unordered_map<std::string, Definition>;

std::vector<std::string> copied(const bw_str* texts, std::size_t count) {
    std::vector<std::string> out;
    out.reserve(count);
    for (const bw_str text : std::span(texts, count))
        out.emplace_back(view(text));
    return out;
}

Blend blend_from_c(std::uint32_t blend) {
    switch (blend) {
    case BW_BLEND_ALPHA:
        return Blend::alpha;
    case BW_BLEND_ADD:
        return Blend::add;
    case BW_BLEND_MULTIPLY:
        return Blend::multiply;
    default:
        return Blend::opaque;
    }
}

Definition definition_from_c(const bw_shader& shader) {
    Material material{.name = with_forward_slashes(view(shader.name)),
                      .blend = blend_from_c(shader.blend),
                      .opacity = shader.opacity,
                      .alpha_test = shader.alpha_test > 0 ? std::optional(shader.alpha_test) : std::nullopt,
                      .two_sided = (shader.features & BW_SHADER_TWO_SIDED) != 0,
                      .sky = (shader.features & BW_SHADER_SKY) != 0,
                      .nodraw = (shader.features & BW_SHADER_NODRAW) != 0,
                      .nonsolid = (shader.features & BW_SHADER_NONSOLID) != 0,
                      .liquid = (shader.features & BW_SHADER_LIQUID) != 0,
                      .surface_parameters = copied(shader.surface_parameters, shader.surface_parameter_count),
                      .script_file = std::string(view(shader.file)),
                      .script_line = shader.line,
                      .stage_maps = copied(shader.stage_maps, shader.stage_count),
                      .used_images = copied(shader.used_images, shader.used_image_count)};
    for (std::size_t side = 0; side < material.sky_box.size(); ++side)
        material.sky_box[side] = view(shader.sky_box[side]);
    return {std::move(material), copied(shader.images, shader.image_count),
            std::string(view(shader.original_image))};
}

Scripts read_scripts(const AssetSource& source, const ActiveModule* module) {
    Scripts scripts;
    if (!module || !module->api<bw_shader_api>().read_scripts)
        return scripts;
    const ModuleHost host(*module, &source.files, source.log);
    const bw_shader_sink sink{&scripts, [](void* context, const bw_shader* shader) {
                                  const auto [place, added] = static_cast<Scripts*>(context)->try_emplace(
                                      path_key(view(shader->name)));
                                  if (!added)
                                      return;
                                  place->second = definition_from_c(*shader);
                                  place->second.material.scripted = true;
                              }};
    const Status status = checked(
        [&](bw_error* error) { return module->api<bw_shader_api>().read_scripts(host.get(), &sink, error); });
    if (!status)
        source.log.error(status.error());
    return scripts;
}

/// Image sizes by a face's own spelling. In shards, so that threads in hot loops seldom share a lock.
class SizeMemo {
public:
    template <class Measure>
    std::optional<ImageSize> get(std::string_view texture, const Measure& measure) {
        Shard& shard = shards_[Hash{}(texture) % shards_.size()];
        std::shared_lock reading(shard.mutex);
        if (const auto known = shard.sizes.find(texture); known != shard.sizes.end())
            return known->second;
        const std::uint64_t generation = shard.generation;
        reading.unlock();

        const std::optional<ImageSize> size = measure();
        const std::scoped_lock writing(shard.mutex);
        if (generation == shard.generation) // Otherwise the file may have changed meanwhile.
            shard.sizes.emplace(texture, size);
        return size;
    }

    void clear() {
        for (Shard& shard : shards_) {
            const std::scoped_lock writing(shard.mutex);
            shard.sizes.clear();
            ++shard.generation;
        }
    }

private:
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };
    struct alignas(64) Shard {
        std::shared_mutex mutex;
        std::uint64_t generation = 0;
        std::unordered_map<std::string, std::optional<ImageSize>, Hash, std::equal_to<>> sizes;
    };
    std::array<Shard, 32> shards_;
};

} // namespace

struct Materials::Catalogue {
    explicit Catalogue(const AssetSource& game)
        : log([this, &game_log = game.log](const Diagnostic& diagnostic) {
              if (reported.insert(describe(diagnostic)).second)
                  game_log.report(diagnostic);
          }),
          source{game.profile, game.modules, game.files, log} {
        if (const auto modules = game.modules.of(BW_SHADER_INTERFACE); !modules.empty()) {
            module = modules.front();
            traits = *module->api<bw_shader_api>().traits;
        }
    }

    std::shared_ptr<const Scripts> scripts() {
        const std::scoped_lock lock(scripts_mutex);
        if (!loaded_scripts)
            loaded_scripts = std::make_shared<Scripts>(read_scripts(source, module));
        return loaded_scripts;
    }

    Definition unscripted(std::string_view name, SurfaceBits bits) {
        Definition definition{.material = {.name = std::string(name)}, .images = {std::string(name)}};
        if (!module)
            return definition;
        const bw_shader_sink sink{&definition, [](void* context, const bw_shader* shader) {
                                      *static_cast<Definition*>(context) = definition_from_c(*shader);
                                  }};
        const bw_surface_bits record{bits.contents, bits.flags, bits.value};
        const Status status = checked([&](bw_error* error) {
            return module->api<bw_shader_api>().describe(to_c(name), &record, &sink, error);
        });
        if (!status)
            log.error(status.error());
        return definition;
    }

    Material with_files(Definition definition) const {
        Material& material = definition.material;
        if (istarts_with(material.name, traits.texture_folder))
            material.face_name = material.name.substr(std::strlen(traits.texture_folder));
        for (const std::string& name : definition.images) {
            material.image = find_image(source, name).value_or("");
            if (!material.image.empty())
                break;
        }
        const std::string& original = definition.original_image;
        const bool replaced =
            !original.empty() && is_image(source, original) && source.files.exists(original);
        material.sizing_image = replaced ? original : material.image;
        for (std::string& side : material.sky_box)
            side = find_image(source, side).value_or("");
        return std::move(material);
    }

    /// Reports a file that cannot be read.
    std::optional<ImageHeader> header(const Material& material) {
        if (material.sizing_image.empty())
            return std::nullopt;
        const Result<ImageHeader> read = read_image_header(source, material.sizing_image);
        if (read)
            return *read;
        log.warn(read.error());
        return std::nullopt;
    }

    /// Flags change how a material is drawn, never its files, so those are not looked for again.
    Material drawn_with(Material material, SurfaceBits bits) {
        Material drawn = unscripted(material.name, bits).material;
        drawn.face_name = std::move(material.face_name);
        drawn.image = std::move(material.image);
        drawn.sizing_image = std::move(material.sizing_image);
        drawn.sky_box = std::move(material.sky_box);
        drawn.defaults = material.defaults;
        return drawn;
    }

    Material from_image(std::string_view path) {
        const bool has_extension = is_image(source, path);
        Definition definition = unscripted(has_extension ? without_extension(path) : path, {});
        if (has_extension)
            definition.images.emplace(definition.images.begin(), path);
        Material material = with_files(std::move(definition));
        if (!traits.drawn_by_flags)
            return material;
        const SurfaceBits defaults = header(material).value_or(ImageHeader{}).defaults;
        material.defaults = defaults;
        return drawn_with(std::move(material), defaults);
    }

    bool is_script(std::string_view path) const {
        const auto recognizes = module ? module->api<bw_shader_api>().is_script : nullptr;
        return recognizes && recognizes(to_c(path));
    }

    /// A setting may name a file that a decoder reads, such as a palette.
    bool is_image_setting(std::string_view path) const {
        for (const ActiveModule* decoder : source.modules.of(BW_IMAGE_INTERFACE))
            for (const auto& setting : decoder->settings.values)
                if (path_key(setting.second) == path_key(path))
                    return true;
        return false;
    }

    void forget_scripts() {
        const std::scoped_lock lock(scripts_mutex);
        loaded_scripts.reset();
    }

    // Each message is passed on once: a missing palette is not news for every texture, nor an old fault in
    // a script for every reload.
    std::unordered_set<std::string> reported; // Guarded by `log`.
    Log log;
    AssetSource source;
    const ActiveModule* module = nullptr; // A profile for UI files has none.
    bw_shader_traits traits{.texture_folder = ""};

    std::mutex scripts_mutex;
    std::shared_ptr<const Scripts> loaded_scripts;
    SizeMemo sizes;
};

Materials::Materials(const AssetSource& source) : catalogue_(std::make_unique<Catalogue>(source)) {}

Materials::~Materials() = default;

std::vector<Material> Materials::list() const {
    std::map<std::string, std::string> names; // By path_key.
    const std::shared_ptr<const Scripts> scripts = catalogue_->scripts();
    for (const auto& [key, script] : *scripts)
        names.emplace(key, script.material.name);
    for (const std::string& path : catalogue_->source.files.list(catalogue_->traits.texture_folder))
        if (is_image(catalogue_->source, path))
            names.emplace(path_key(without_extension(path)), without_extension(path));

    std::vector<Material> materials;
    materials.reserve(names.size());
    for (const auto& [key, name] : names) {
        const auto script = scripts->find(key);
        materials.push_back(script != scripts->end() ? catalogue_->with_files(script->second)
                                                     : catalogue_->from_image(name));
    }
    return materials;
}

Material Materials::for_face(std::string_view texture) const {
    const std::string name = with_forward_slashes(texture);
    const std::string folder = catalogue_->traits.texture_folder;
    Material material = named(folder + name);
    if (material.missing() && istarts_with(name, folder))
        return named(name);
    return material;
}

Material Materials::named(std::string_view name) const {
    const std::string path = with_forward_slashes(name);
    const std::shared_ptr<const Scripts> scripts = catalogue_->scripts();
    for (const std::string_view spelling : {std::string_view(path), without_extension(path)})
        if (const auto script = scripts->find(path_key(spelling)); script != scripts->end())
            return catalogue_->with_files(script->second);
    return catalogue_->from_image(path);
}

Material Materials::with_face_flags(Material material, std::uint32_t flags, std::uint32_t contents) const {
    if (!catalogue_->traits.drawn_by_flags || material.scripted)
        return material;
    const SurfaceBits defaults = material.defaults;
    return catalogue_->drawn_with(std::move(material), {contents != 0 ? contents : defaults.contents,
                                                        flags != 0 ? flags : defaults.flags, defaults.value});
}

Result<Image> Materials::image(const Material& material) const {
    if (material.image.empty())
        return Error{"There is no image for " + material.name + ".", material.script_file,
                     material.script_line};
    return read_image(catalogue_->source, material.image);
}

std::optional<ImageSize> Materials::size_for_face(std::string_view texture) const {
    return catalogue_->sizes.get(texture, [&] {
        const std::optional<ImageHeader> header = catalogue_->header(for_face(texture));
        return header ? std::optional(header->size) : std::nullopt;
    });
}

std::vector<SurfaceFlag> Materials::surface_flags() const {
    const bw_shader_traits& traits = catalogue_->traits;
    std::vector<SurfaceFlag> flags;
    for (const bw_surface_flag& flag : std::span(traits.surface_flags, traits.surface_flag_count))
        flags.push_back({flag.name, flag.bit, flag.contents});
    return flags;
}

bool Materials::forget(std::span<const std::string> changed_files) {
    bool stale = false;
    for (const std::string& path : changed_files) {
        if (catalogue_->is_script(path)) {
            forget_all();
            return true;
        }
        stale = stale || is_image(catalogue_->source, path) || catalogue_->is_image_setting(path);
    }
    if (stale)
        catalogue_->sizes.clear();
    return stale;
}

void Materials::forget_all() {
    catalogue_->forget_scripts();
    catalogue_->sizes.clear();
}

} // namespace bw
