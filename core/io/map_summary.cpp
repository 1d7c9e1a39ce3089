#include "io/map_summary.hpp"

#include <bw/kit/path.hpp>

#include <map>

namespace bw {

MapSummary summarize(const Document& document) {
    MapSummary summary;
    std::vector<bool> seen;
    std::map<std::string, std::string> textures;
    const auto note_texture = [&](Name texture) {
        if (texture.index() >= seen.size())
            seen.resize(texture.index() + 1);
        if (!seen[texture.index()])
            textures.emplace(path_key(texture.text()), texture.text());
        seen[texture.index()] = true;
    };
    document.for_each([&](ObjectId, const Object& object) {
        if (const Brush* brush = object.brush()) {
            ++summary.brushes;
            summary.invalid_brushes += !brush->valid();
            summary.faces += brush->faces().size();
            summary.bounds.add(brush->bounds());
            for (const Face& face : brush->faces())
                note_texture(face.surface->texture);
        } else if (const Patch* patch = object.patch()) {
            ++summary.patches;
            summary.bounds.add(patch->valid() ? patch->bounds() : Bounds{});
            note_texture(patch->surface->texture);
        } else if (const Node* node = object.node()) {
            summary.entities += node->counted;
            summary.layers += node->kind == Kind::layer;
            summary.groups += node->kind == Kind::group;
        } else {
            ++summary.unreadable;
        }
    });
    for (auto& [key, name] : textures)
        summary.textures.push_back(std::move(name));
    return summary;
}

} // namespace bw
