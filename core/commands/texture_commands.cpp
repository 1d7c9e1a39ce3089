// Which texture a surface has: applying, picking and pasting, and replacing.
#include "commands/skins.hpp"
#include "geometry/skin_transfer.hpp"

#include <bw/kit/path.hpp>

#include <fmt/core.h>

#include <numeric>
#include <set>

namespace bw {
namespace {

enum class PasteMode { values, wrap, project, name };
enum class Scope { automatic, selection, map };

struct ApplyArgs {
    std::string name;
};

struct PasteArgs {
    std::vector<ObjectId> ids;
    std::vector<ObjectId> faces;
    PasteMode mode = PasteMode::values;
};

struct ReplaceArgs {
    std::string find, with;
    Scope scope = Scope::automatic;
    bool wildcards = true;
};

/// `typed` as a face spells it, if the map's format can hold that.
Result<Name> face_name(const Workspace& workspace, std::string_view typed) {
    const Material material = workspace.game().materials().for_face(trim(typed));
    const std::string name = material.missing() || material.face_name.empty()
                                 ? with_forward_slashes(trim(typed))
                                 : material.face_name;
    if (name.empty() || name.find_first_of("\"\r\n\t") != std::string::npos)
        return Error{fmt::format("'{}' cannot be a texture's name.", typed)};
    const MapFormat format = workspace.format();
    if (const std::uint32_t longest = format.traits().longest_texture; longest != 0 && name.size() > longest)
        return Error{fmt::format("'{}' is too long: a texture's name in a {} map has at most {} characters.",
                                 name, format.title(), longest)};
    return Name(name);
}

void rename_skins(Edit& edit, const Workspace& workspace, std::span<const FaceId> ids, Name texture) {
    const Vec2 image_size = workspace.image_size(texture);
    change_skins(edit, workspace, ids, [&](Skin& skin) { set_texture(skin, texture, image_size); });
}

Status apply(Workspace& workspace, const ApplyArgs& args) {
    BW_TRY(texture, face_name(workspace, args.name));
    Edit edit = workspace.history().edit();
    rename_skins(edit, workspace, selected_skins(workspace), texture);
    workspace.commit(std::move(edit), "Apply Texture");
    workspace.options.texture = texture.text();
    workspace.options.picked.reset();
    return {};
}

/// In the order given, each once. Without `ids`, the selected ones.
Result<std::vector<FaceId>> named_skins(const Workspace& workspace, const PasteArgs& args) {
    if (args.ids.empty() && !has_selected_skins(workspace))
        return Error{"Select a face, a brush or a patch first."};
    if (args.ids.empty())
        return selected_skins(workspace);
    if (!args.faces.empty() && args.faces.size() != args.ids.size())
        return Error{"'faces' takes one number for each of 'ids'."};
    std::vector<FaceId> named;
    for (std::size_t i = 0; i < args.ids.size(); ++i) {
        const ObjectId id = args.ids[i];
        const Brush* brush = workspace.document().brush(id);
        if (!brush && !workspace.document().patch(id))
            return Error{fmt::format("Object {} is not a brush or a patch.", id)};
        if (!brush || args.faces.empty())
            append_skins(workspace.document(), id, named);
        else if (args.faces[i] < brush->faces().size())
            named.push_back({id, args.faces[i]});
        else
            return Error{fmt::format("Brush {} has no face {}.", id, args.faces[i])};
    }
    std::set<FaceId> seen;
    std::erase_if(named, [&](FaceId id) { return !seen.insert(id).second; });
    return named;
}

Status pick(Workspace& workspace, const PasteArgs& args) {
    BW_TRY(ids, named_skins(workspace, args));
    for (const FaceId id : ids) {
        if (Skin skin = skin_of(workspace, id); skin.has_shape()) {
            workspace.options.texture = skin.surface.texture.text();
            workspace.options.picked = std::make_shared<Skin>(std::move(skin));
            return {};
        }
    }
    return Error{"That surface has no area, so its texture cannot be picked."};
}

/// Each continues the latest one before it that it meets, or else simply the one before.
void wrap_along_stroke(const Skin& source, std::vector<Skin>& skins) {
    constexpr std::size_t memory = 64;
    for (std::size_t i = 0; i < skins.size(); ++i) {
        const Skin* from = i == 0 || skins_meet(source, skins[i]) ? &source : &skins[i - 1];
        for (std::size_t back = 1; back <= std::min(i, memory); ++back) {
            if (skins_meet(skins[i - back], skins[i])) {
                from = &skins[i - back];
                break;
            }
        }
        wrap_texture(*from, skins[i]);
    }
}

/// Spreads from the source to its neighbours, and on to theirs. `ids` is sorted.
void wrap_outward(const Scene& scene, const Skin& source, std::span<const FaceId> ids,
                  std::vector<Skin>& skins) {
    std::vector<Bounds> boxes(skins.size());
    std::transform(skins.begin(), skins.end(), boxes.begin(), skin_bounds);
    std::vector<bool> done(skins.size());
    std::deque<const Skin*> frontier{&source};
    const auto reach = [&](const Skin& from, std::size_t i) {
        wrap_texture(from, skins[i]);
        done[i] = true;
        frontier.push_back(&skins[i]);
    };
    for (std::size_t unreached = 0; !frontier.empty(); frontier.pop_front()) {
        const Skin& from = *frontier.front();
        const Bounds box = skin_bounds(from);
        for (const ObjectId neighbour : scene.touching(box)) {
            auto i = static_cast<std::size_t>(std::lower_bound(ids.begin(), ids.end(), FaceId{neighbour, 0}) -
                                              ids.begin());
            for (; i < ids.size() && ids[i].brush == neighbour; ++i) {
                if (!done[i] && box.intersects(boxes[i]) && skins_meet(from, skins[i]))
                    reach(from, i);
            }
        }
        while (unreached < skins.size() && done[unreached])
            ++unreached;
        if (frontier.size() == 1 && unreached < skins.size()) // An island starts from the source again.
            reach(source, unreached);
    }
}

/// `skins[i]` becomes `ids[i]`, in whatever order those are.
void store_in_any_order(Edit& edit, const std::vector<FaceId>& ids, std::vector<Skin> skins) {
    std::vector<std::size_t> order(ids.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return ids[a] < ids[b]; });
    std::vector<FaceId> sorted;
    for (const std::size_t i : order)
        sorted.push_back(ids[i]);
    replace_skins(edit, sorted, [&](std::size_t i) { return std::move(skins[order[i]]); });
}

Status paste(Edit& edit, const Workspace& workspace, const PasteArgs& args) {
    const Options& options = workspace.options;
    if (options.texture.empty())
        return Error{"Pick a texture first."};
    BW_TRY(ids, named_skins(workspace, args));
    BW_TRY(texture, face_name(workspace, options.texture));
    if (args.mode == PasteMode::name || !options.picked) {
        std::sort(ids.begin(), ids.end());
        rename_skins(edit, workspace, ids, texture);
        return {};
    }

    Skin source = *options.picked;
    source.image_size = workspace.image_size(texture); // The image may have been reloaded since.
    const FlagResolver resolver(workspace.game().materials());
    const FaceFlags source_flags = resolver.in_effect(source.surface);
    const bool has_flags = workspace.format().has(BW_MAP_FACE_FLAGS);
    const auto cover = [&](Skin& skin) {
        set_texture(skin, source.surface.texture, source.image_size);
        if (has_flags)
            resolver.set(skin.surface,
                         {resolver.in_effect(skin.surface).contents, source_flags.flags, source_flags.value});
    };
    if (args.mode != PasteMode::wrap) {
        std::sort(ids.begin(), ids.end());
        change_skins(edit, workspace, ids, [&](Skin& skin) {
            cover(skin);
            if (skin.has_shape())
                (args.mode == PasteMode::values ? copy_numbers : project_texture)(source, skin);
        });
        return {};
    }

    std::vector<Skin> skins;
    std::vector<FaceId> shaped;
    for (const FaceId id : ids) {
        if (Skin skin = skin_of(workspace, id); skin.has_shape()) {
            cover(skins.emplace_back(std::move(skin)));
            shaped.push_back(id);
        }
    }
    if (args.ids.empty())
        wrap_outward(workspace.scene(), source, shaped, skins);
    else
        wrap_along_stroke(source, skins);
    store_in_any_order(edit, shaped, std::move(skins));
    return {};
}

/// What a matching `name` becomes. A `*` in `with` stands for what the only `*` in `find` matched.
std::string substituted(std::string_view name, std::string_view find, std::string_view with) {
    const std::size_t star = find.find('*'), slot = with.find('*');
    if (slot == std::string_view::npos || star == std::string_view::npos || star != find.rfind('*'))
        return std::string(with);
    return std::string(with).replace(slot, 1, name.substr(star, name.size() + 1 - find.size()));
}

std::vector<FaceId> unlocked_skins(const Document& document) {
    std::vector<FaceId> skins;
    document.for_each([&](ObjectId id, const Object& object) {
        if (const Node* layer = layer_of(document, object); !layer || !layer->locked)
            append_skins(document, id, skins);
    });
    return skins;
}

Status replace(Edit& edit, const Workspace& workspace, const ReplaceArgs& args) {
    const Document& document = workspace.document();
    const bool whole_map =
        args.scope == Scope::map || (args.scope == Scope::automatic && !has_selected_skins(workspace));
    const std::string find = with_forward_slashes(trim(args.find));
    // Quake's liquids start with an asterisk.
    const bool literal_with = !args.wildcards || !workspace.game().materials().for_face(args.with).missing();

    std::unordered_map<std::uint32_t, std::optional<Name>> replacements; // By Name::index.
    std::vector<FaceId> found;
    for (const FaceId id : whole_map ? unlocked_skins(document) : selected_skins(workspace)) {
        const Name old = surface_of(document, id).texture;
        const auto [entry, fresh] = replacements.try_emplace(old.index());
        if (fresh) {
            const std::string name = with_forward_slashes(old.text());
            if (args.wildcards ? matches_wildcard(find, name) : iequals(find, name)) {
                BW_TRY(texture,
                       face_name(workspace, literal_with ? args.with : substituted(name, find, args.with)));
                entry->second = texture;
            }
        }
        if (entry->second)
            found.push_back(id);
    }
    if (found.empty())
        return Error{
            fmt::format("No surface of the {} has the texture '{}'.", whole_map ? "map" : "selection", find)};
    change_skins(edit, workspace, found, [&](Skin& skin) {
        const Name texture = *replacements.at(skin.surface.texture.index());
        set_texture(skin, texture, workspace.image_size(texture));
    });
    workspace.log().note({fmt::format("Surfaces that match '{}': {}.", find, found.size())});
    return {};
}

} // namespace

void add_texture_commands(CommandTable& table) {
    table.add<apply>({.id = "texture.apply",
                      .title = "Apply Texture...",
                      .help = "Choose the current texture, and put it on the selection.",
                      .menu = "Texture"},
                     required(&ApplyArgs::name, "name", "As a face spells it").as(ParameterType::texture));

    const auto ids = option(&PasteArgs::ids, "ids", "Brushes or patches; else the selection");
    const auto faces = option(&PasteArgs::faces, "faces", "One face of each of them, from 0; else all");
    table.add<pick>({.id = "texture.pick",
                     .title = "Pick Texture",
                     .help = "Make a surface's texture the current one, and remember how it lies.",
                     .menu = "Texture",
                     .section = 1},
                    ids, faces);
    table.add<paste>({.id = "texture.paste",
                      .title = "Paste Texture...",
                      .help = "Put the picked texture on surfaces. Their content flags stay."},
                     ids, faces,
                     choice(&PasteArgs::mode, "mode",
                            "With the same numbers, without a seam, as if projected, or the name alone",
                            {"values", "wrap", "project", "name"}));
    const std::array<std::string, 2> modes[] = {{"values", "Paste Texture"},
                                                {"wrap", "Paste Texture Seamlessly"},
                                                {"project", "Paste Texture Projected"},
                                                {"name", "Paste Texture's Name"}};
    for (const auto& [mode, title] : modes)
        table.add_alias(
            skin_command({.id = "texture.paste_" + mode, .title = title, .menu = "Texture", .section = 1}),
            "texture.paste mode=" + mode);

    table.add<replace>(
        {.id = "texture.replace",
         .title = "Find and Replace Textures...",
         .help = "Swap one texture, or all that match a pattern, for another.",
         .menu = "Texture"},
        required(&ReplaceArgs::find, "find", "A name, or a pattern with * and ?").as(ParameterType::texture),
        required(&ReplaceArgs::with, "with", "A * here stands for what the * of the pattern matched")
            .as(ParameterType::texture),
        choice(&ReplaceArgs::scope, "in", "Auto is the selection if there is one; locked layers are left out",
               {"auto", "selection", "map"}),
        option(&ReplaceArgs::wildcards, "wildcards", "Otherwise * and ? are ordinary characters"));
}

} // namespace bw
