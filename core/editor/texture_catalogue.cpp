#include "editor/texture_catalogue.hpp"

#include <bw/kit/path.hpp>

#include <unordered_set>

namespace bw {

std::vector<std::string> browsable_textures(const Game& game) {
    const std::vector<std::string_view> suffixes = split(game.profile().rules.get(
        "companion-suffixes", "_norm _bump _gloss _glow _luma _reflect _pants _shirt .blend .glow"));
    const std::vector<Material> materials = game.materials().list();
    std::unordered_set<std::string> keys;
    for (const Material& material : materials)
        keys.insert(path_key(material.face_name));

    std::vector<std::string> names;
    for (const Material& material : materials) {
        const std::string key = path_key(material.face_name);
        const auto marks_companion = [&](std::string_view suffix) {
            return iends_with(key, suffix) && keys.contains(key.substr(0, key.size() - suffix.size()));
        };
        if (!key.empty() &&
            (material.scripted || std::none_of(suffixes.begin(), suffixes.end(), marks_companion)))
            names.push_back(material.face_name);
    }
    sort_by_folder(names);
    return names;
}

void sort_by_folder(std::vector<std::string>& names) {
    std::vector<std::tuple<bool, std::string, std::string, std::string>> keyed;
    for (std::string& name : names)
        keyed.push_back(
            {folder_of(name).empty(), path_key(folder_of(name)), lower(file_name(name)), std::move(name)});
    std::sort(keyed.begin(), keyed.end());
    for (std::size_t i = 0; i < names.size(); ++i)
        names[i] = std::move(std::get<3>(keyed[i]));
}

std::vector<std::string> folders_of(const std::vector<std::string>& names) {
    std::vector<std::string> folders;
    for (const std::string& name : names) {
        const std::string_view folder = folder_of(name);
        if (!folder.empty() && (folders.empty() || !iequals(folders.back(), folder)))
            folders.emplace_back(folder);
    }
    return folders;
}

std::vector<std::string> matching_textures(const std::vector<std::string>& names, std::string_view folder,
                                           std::string_view search) {
    std::vector<std::string> patterns;
    for (const std::string_view word : split(search))
        patterns.push_back("*" + with_forward_slashes(word) + "*");
    std::vector<std::string> found;
    for (const std::string& name : names) {
        const auto fits = [&](const std::string& pattern) { return matches_wildcard(pattern, name); };
        if (istarts_with(name, folder) && std::all_of(patterns.begin(), patterns.end(), fits))
            found.push_back(name);
    }
    return found;
}

bool TextureUsage::update(const Document& document) {
    std::unordered_map<std::uint32_t, Use> changes; // By Name::index.
    const auto tally = [&](const Object* object, int step) {
        const auto add = [&](Name texture) {
            changes.try_emplace(texture.index(), Use{texture}).first->second.count += step;
        };
        if (object && object->patch())
            add(object->patch()->surface->texture);
        if (object && object->brush()) {
            for (const Face& face : object->brush()->faces())
                add(face.surface->texture);
        }
    };
    diff(counted_, document, [&](ObjectId, const Object* old, const Object* now) {
        tally(old, -1);
        tally(now, 1);
    });
    counted_ = document;

    std::erase_if(changes, [](const auto& change) { return change.second.count == 0; });
    for (const auto& [index, change] : changes)
        uses_.try_emplace(path_key(change.spelling.text()), Use{change.spelling}).first->second.count +=
            change.count;
    return !changes.empty();
}

std::size_t TextureUsage::count(std::string_view name) const {
    const auto use = uses_.find(path_key(name));
    return use == uses_.end() ? 0 : static_cast<std::size_t>(use->second.count);
}

std::vector<std::string> TextureUsage::names() const {
    std::vector<std::string> names;
    for (const auto& [key, use] : uses_) {
        if (use.count > 0)
            names.push_back(with_forward_slashes(use.spelling.text()));
    }
    sort_by_folder(names);
    return names;
}

} // namespace bw
