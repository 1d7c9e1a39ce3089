#include "commands/skins.hpp"

#include "base/parallel.hpp"

#include <bw/kit/text.hpp>

namespace bw {
namespace {

/// `ids[begin]` up to `ids[end]` are skins of `object`. Null if none of them changes.
Ref<Record> reskinned(const Object& object, std::span<const FaceId> ids, std::size_t begin, std::size_t end,
                      const std::function<Skin(std::size_t)>& skin, SurfacePool& pool) {
    if (const Patch* old = object.patch()) {
        Skin changed = skin(begin);
        if (changed.surface == *old->surface && changed.patch->points == old->points)
            return nullptr;
        changed.patch->surface = pool.intern(changed.surface);
        return share(std::move(*changed.patch));
    }
    const std::span<const Face> old = object.brush()->faces();
    std::vector<Face> faces;
    for (std::size_t i = begin; i < end; ++i) {
        const Surface surface = skin(i).surface;
        if (surface == *old[ids[i].face].surface)
            continue;
        if (faces.empty())
            faces.assign(old.begin(), old.end());
        faces[ids[i].face].surface = pool.intern(surface);
    }
    return faces.empty() ? nullptr : Brush::make(faces);
}

} // namespace

void append_skins(const Document& document, ObjectId id, std::vector<FaceId>& skins) {
    const Brush* brush = document.brush(id);
    const std::size_t count = brush ? brush->faces().size() : document.patch(id) ? 1 : 0;
    for (std::uint32_t face = 0; face < count; ++face)
        skins.push_back({id, face});
}

std::vector<FaceId> selected_skins(const Workspace& workspace) {
    std::vector<FaceId> skins = workspace.selection().faces;
    workspace.selection().objects.for_each(
        [&](ObjectId id) { append_skins(workspace.document(), id, skins); });
    return skins;
}

bool has_selected_skins(const Workspace& workspace) {
    const SelectionSummary& selection = workspace.scene().selection();
    return selection.faces + selection.brushes + selection.patches != 0;
}

const Surface& surface_of(const Document& document, FaceId id) {
    const Object& object = document.at(id.brush);
    return object.patch() ? *object.patch()->surface : *object.brush()->faces()[id.face].surface;
}

Skin skin_of(const Workspace& workspace, FaceId id) {
    const Vec2 image_size = workspace.image_size(surface_of(workspace.document(), id).texture);
    const Object& object = workspace.document().at(id.brush);
    return object.patch() ? patch_skin(*object.patch(), image_size)
                          : face_skin(*object.brush(), id.face, image_size);
}

void replace_skins(Edit& edit, std::span<const FaceId> ids, const std::function<Skin(std::size_t)>& skin) {
    std::vector<std::size_t> starts; // Of each object's run in `ids`.
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (i == 0 || ids[i].brush != ids[i - 1].brush)
            starts.push_back(i);
    }
    std::vector<Ref<Record>> records(starts.size());
    starts.push_back(ids.size());
    parallel_for(records.size(), 512, [&](std::size_t begin, std::size_t end) {
        SurfacePool pool;
        for (std::size_t i = begin; i < end; ++i)
            records[i] = reskinned(edit.document().at(ids[starts[i]].brush), ids, starts[i], starts[i + 1],
                                   skin, pool);
    });
    for (std::size_t i = 0; i < records.size(); ++i) {
        if (records[i])
            edit.replace(ids[starts[i]].brush, std::move(records[i]));
    }
}

void change_skins(Edit& edit, const Workspace& workspace, std::span<const FaceId> ids,
                  const std::function<void(Skin&)>& change) {
    replace_skins(edit, ids, [&](std::size_t i) {
        Skin skin = skin_of(workspace, ids[i]);
        change(skin);
        return skin;
    });
}

CommandInfo skin_command(CommandInfo info) {
    info.needs = Needs::selection;
    info.enabled = has_selected_skins;
    return info;
}

double default_texture_scale(const Workspace& workspace) {
    const double scale =
        parse_number(workspace.game().profile().rules.get("default-texture-scale")).value_or(0.5);
    return scale == 0 ? 1 : scale;
}

FaceFlags FlagResolver::in_effect(const Surface& surface) const {
    if (surface.flags)
        return *surface.flags;
    const std::scoped_lock lock(mutex_);
    const auto [entry, fresh] = defaults_.try_emplace(surface.texture.index());
    if (fresh) {
        const SurfaceBits bits = materials_.for_face(surface.texture.text()).defaults;
        entry->second = {bits.contents, bits.flags, static_cast<double>(bits.value)};
    }
    return entry->second;
}

void FlagResolver::set(Surface& surface, const FaceFlags& flags) const {
    if (flags != in_effect(surface))
        surface.flags = flags;
}

SkinSummary summarize_skins(const Workspace& workspace, std::span<const FaceId> ids) {
    const FlagResolver resolver(workspace.game().materials());
    const bool has_flags = workspace.format().has(BW_MAP_FACE_FLAGS);
    SkinSummary summary;
    const Surface* previous = nullptr;
    for (const FaceId id : ids) {
        const Surface& surface = surface_of(workspace.document(), id);
        const bool patch = workspace.document().patch(id.brush) != nullptr;
        ++(patch ? summary.patches : summary.faces);
        const bool derived = patch || surface.projection == Projection::matrix;
        if (std::exchange(previous, &surface) == &surface && !derived)
            continue;
        summary.texture.add(surface.texture);
        if (std::any_of(summary.numbers.begin(), summary.numbers.end(),
                        [](const Common<double>& number) { return !number.mixed; })) {
            const auto [shift, scale, rotation] =
                derived ? numbers_of(skin_of(workspace, id)) : stored_numbers(surface);
            const std::array numbers{shift.x, shift.y, scale.x, scale.y, rotation};
            for (std::size_t i = 0; i < numbers.size(); ++i)
                summary.numbers[i].add(numbers[i]);
        }
        const FaceFlags flags = has_flags ? resolver.in_effect(surface) : FaceFlags{};
        summary.contents.add(flags.contents);
        summary.flags.add(flags.flags);
        summary.value.add(flags.value);
    }
    return summary;
}

} // namespace bw
