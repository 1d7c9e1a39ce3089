#include "build/dependencies.hpp"

#include "build/workshop.hpp"
#include "io/map_summary.hpp"

#include <boost/container_hash/hash.hpp>
#include <fmt/core.h>

#include <bw/kit/path.hpp>

#include <map>
#include <set>

namespace bw {
namespace {

bool is_listed(std::string_view word, std::string_view list) {
    const std::vector<std::string_view> patterns = split(list);
    return std::any_of(patterns.begin(), patterns.end(),
                       [&](std::string_view pattern) { return matches_wildcard(pattern, word); });
}

/// Of the archive, or of the file in the folder. Empty if neither is a plain file on the disk.
std::string stamp_in(const std::string& source, std::string_view path) {
    return stamp_text(to_path(source)) + stamp_text(to_path(source) / to_path(path));
}

class Collector {
public:
    explicit Collector(const Game& game) : game_(game), rules_(game.profile().rules) {}

    void add_texture(const std::string& texture) {
        const Material material = game_.materials().for_face(texture);
        if (!is_listed(texture, rules_.get("textures-without-files", "NULL __TB_empty noshader")))
            add_material(material, "texture " + texture, rules_.get("textures-compiled-in") == "true");
    }

    void add_entity(const Node& entity, const EntityClass* definition) {
        for (const Pair& pair : entity.pairs) {
            std::string value = with_forward_slashes(trim(pair.value));
            value.erase(0, value.find_first_not_of('/')); // As the games do.
            // A star names a part of the map itself, or a sound of the player's model.
            if (pair.bookkeeping || value.empty() || value.starts_with('*'))
                continue;
            const std::string reason = fmt::format("{} of {}", pair.key, entity.classname());
            const KeyDefinition* key = definition ? definition->find_key(pair.key) : nullptr;
            const KeyType type = key ? key->type : KeyType::text;
            if (type == KeyType::model || type == KeyType::sprite ||
                is_listed(pair.key, rules_.get("model-keys", "model model2")))
                add_model(entity, pair.key, value, reason);
            else if (type == KeyType::sound ||
                     is_listed(pair.key, rules_.get("sound-keys", "noise noise? music")))
                add_sounds(value, reason);
            else if (is_listed(pair.key, rules_.get("material-keys", "targetShaderNewName")))
                add_material(game_.materials().named(value), reason, false);
            else if (istarts_with(pair.key, "_remap") && value.find(';') != std::string::npos)
                add_material(game_.materials().named(value.substr(value.find(';') + 1)), reason, false);
            else if (iequals(entity.classname(), "worldspawn") && is_listed(pair.key, rules_.get("sky-keys")))
                add_sky(value, reason);
        }
    }

    std::vector<Dependency> sorted() && {
        std::vector<Dependency> all;
        all.reserve(found_.size());
        for (auto& entry : found_)
            all.push_back(std::move(entry.second));
        return all;
    }

private:
    void add(Dependency dependency) {
        // A map must not be able to draw the mapper's other files into a release.
        const Path path = to_path(with_forward_slashes(dependency.path));
        dependency.missing |= path.has_root_path() || std::count(path.begin(), path.end(), "..") != 0;
        Dependency& kept = found_.try_emplace(path_key(dependency.path), dependency).first->second;
        if (kept.compiled_in && !dependency.compiled_in)
            kept = std::move(dependency);
    }

    void add_image(const std::string& name, const std::string& reason, const std::string& named_in = {}) {
        const std::optional<std::string> file = find_image(game_.source(), name);
        add({file.value_or(name), reason, !file, false, named_in});
        for (const std::string_view suffix : split(rules_.get("image-companions"))) {
            const std::string stem(without_extension(file.value_or(name)));
            if (const std::optional<std::string> companion =
                    find_image(game_.source(), stem + std::string(suffix)))
                add({*companion, "goes with " + stem});
        }
    }

    void add_material(const Material& material, const std::string& reason, bool compiled_in,
                      const std::string& named_in = {}) {
        if (material.scripted) {
            add({material.script_file, fmt::format("defines {}, the {}", material.name, reason)});
            for (const std::string& image : material.used_images)
                add_image(image, "image of the shader " + material.name, material.script_file);
        } else if (!compiled_in && !material.nodraw) {
            add_image(material.image.empty() ? material.name : material.image, reason, named_in);
        }
        if (!material.image.empty())
            add({material.image, reason, false, true});
        if (!material.sizing_image.empty()) // The game reads an original's size even where it shows another.
            add({material.sizing_image, reason, false, material.scripted || compiled_in || material.nodraw});
    }

    void add_model(const Node& entity, std::string_view key, const std::string& path,
                   const std::string& reason) {
        if (extension_of(path).empty())
            return;
        const bool compiled_in =
            iequals(key, "model") &&
            is_listed(entity.classname(), rules_.get("models-compiled-in", "misc_model"));
        add({path, reason, !game_.files().exists(path), compiled_in});

        std::string remapped;
        for (const Pair& pair : entity.pairs) {
            if (istarts_with(pair.key, "_remap"))
                remapped += with_forward_slashes(pair.value.substr(0, pair.value.find(';'))) + " ";
        }
        const int skin = parse_number<int>(entity.value(entity.find("_skin") ? "_skin" : "skin")).value_or(0);
        if (!models_.emplace(path_key(path), skin, remapped).second)
            return;
        const Result<std::shared_ptr<const Model>> model = game_.models().get({path, skin});
        if (!model)
            return;
        for (const std::string& file : (*model)->companions)
            add({file, "part of the model " + path, false, compiled_in});
        for (const ModelMesh& mesh : (*model)->meshes) {
            if (!mesh.skin && !mesh.material.empty() && !is_listed(mesh.material, remapped) &&
                !is_listed(without_extension(mesh.material), remapped))
                add_material(game_.materials().named(mesh.material), "skin of the model " + path, false,
                             path);
        }
    }

    /// The games look with and without the sound folder, and under any of their extensions.
    std::optional<std::string> find_sound(std::string_view name) const {
        for (const char* folder : {"", "sound/"}) {
            const std::string path = folder + std::string(name);
            if (game_.files().exists(path))
                return path;
            for (const std::string_view extension :
                 split(rules_.get("sound-extensions", "wav ogg opus mp3"))) {
                if (std::string other = fmt::format("{}.{}", without_extension(path), extension);
                    game_.files().exists(other))
                    return other;
            }
        }
        return std::nullopt;
    }

    /// Music may be an introduction and a loop.
    void add_sounds(const std::string& value, const std::string& reason) {
        for (const std::string_view name :
             find_sound(value) ? std::vector<std::string_view>{value} : split(value)) {
            if (const std::optional<std::string> file = find_sound(name))
                add({*file, reason});
            else if (!parse_number(name) && !name.starts_with('!')) // A number is a track, and ! a sentence.
                add({std::string(name), reason, true});
        }
    }

    void add_sky(const std::string& name, const std::string& reason) {
        for (const char* side : {"rt", "lf", "ft", "bk", "up", "dn"}) {
            const std::string start = std::string(rules_.get("sky-folder", "env/")) + name;
            add_image(find_image(game_.source(), start + "_" + side) ? start + "_" + side : start + side,
                      reason);
        }
    }

    const Game& game_;
    const Settings& rules_;
    std::map<std::string, Dependency> found_;
    std::set<std::tuple<std::string, int, std::string>> models_;
};

} // namespace

std::vector<Dependency> dependencies_of(const Game& game, const Document& document) {
    Collector collector(game);
    for (const std::string& texture : summarize(document).textures)
        collector.add_texture(texture);
    const std::shared_ptr<const EntityClasses> classes = game.entity_classes();
    document.for_each([&](ObjectId, const Object& object) {
        if (object.kind() == Kind::entity)
            collector.add_entity(*object.node(), classes->find(object.node()->classname()));
    });
    return std::move(collector).sorted();
}

std::size_t fingerprint_of_assets(const Game& game, const Document& document) {
    std::size_t hash = 0;
    for (const Dependency& dependency : dependencies_of(game, document)) {
        boost::hash_combine(hash, dependency.path);
        const std::optional<FileSources> sources = game.files().which(dependency.path);
        if (!sources)
            continue;
        boost::hash_combine(hash, sources->source);
        if (const std::string stamp = stamp_in(sources->source, dependency.path); !stamp.empty())
            boost::hash_combine(hash, stamp);
        else if (const Result<std::string> bytes = game.files().read(dependency.path))
            boost::hash_combine(hash, *bytes);
    }
    for (const std::string_view path : split(game.profile().rules.get(
             "compiler-files", "scripts/shaderlist.txt scripts/custinfoparms.txt lights.rad"))) {
        // A compiler may read the hidden copies too.
        FileSources copies = game.files().which(path).value_or(FileSources{});
        if (!copies.source.empty())
            copies.shadowed.push_back(copies.source);
        for (const std::string& source : copies.shadowed)
            boost::hash_combine(hash, source + stamp_in(source, path));
    }
    return hash;
}

} // namespace bw
