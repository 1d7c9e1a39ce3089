#include "terrain.hpp"

#include "recipe_fields.hpp"
#include "solids.hpp"

#include <cmath>
#include <set>

namespace bw::gensurf {
namespace {

using namespace plugin;

/// The terrain's bounds, where its recipe puts it.
constexpr std::string_view min_key = "_gensurf_min", size_key = "_gensurf_size";
/// Marks the entity that holds a terrain's hints, with the value of its `min_key`.
constexpr std::string_view hints_key = "_gensurf_hints_of";

Result<Bounds> bounds_of(const Editor& editor, Ids primitives) {
    BW_TRY(objects, editor.describe(primitives));
    Bounds bounds;
    for (const Object& object : objects)
        bounds.add(object.bounds);
    return bounds;
}

/// The image's corner pixels lie on the terrain's corners, with its top at the high end of y.
double brightness_at(const Image& image, const Vec2& share) {
    const Vec2 last(image.width - 1, image.height - 1), place = Vec2(share.x, 1 - share.y) * last;
    const auto grey = [&](double right, double down) {
        const glm::uvec2 pixel(min(floor(place) + Vec2(right, down), last));
        const std::uint8_t* color = &image.rgba[4 * (std::size_t{pixel.y} * image.width + pixel.x)];
        return (color[0] + color[1] + color[2]) / (3 * 255.0);
    };
    const Vec2 blend = fract(place);
    return std::lerp(std::lerp(grey(0, 0), grey(1, 0), blend.x), std::lerp(grey(0, 1), grey(1, 1), blend.x),
                     blend.y);
}

Result<HeightField> heights_for(const Editor& editor, const Recipe& recipe) {
    if (recipe.waveform != Waveform::image)
        return make_height_field(recipe, {});
    if (recipe.image.empty())
        return Error{"The waveform 'image' needs an image file."};
    BW_TRY(image, editor.read_image(recipe.image));
    return make_height_field(recipe, [&](const Vec2& share) { return brightness_at(image, share); });
}

/// So that the terrain looks the same when it is made again, whatever texture is current by then.
void settle_textures(const Editor& editor, Recipe& recipe) {
    constexpr std::string_view caulk = "common/caulk";
    if (recipe.texture.empty())
        recipe.texture = view(editor.state().texture);
    if (recipe.texture.empty())
        recipe.texture = editor.rule("default-texture", caulk);
    if (recipe.other_texture.empty())
        recipe.other_texture =
            editor.rule("caulk-texture", editor.texture(caulk).missing ? recipe.texture : caulk);
    for (const int axis : {0, 1}) {
        if (recipe.scale[axis] == 0)
            recipe.scale[axis] = parse_number(editor.rule("default-texture-scale")).value_or(0.5);
    }
}

Status remove_hints(Edit& edit, const Entity& terrain, Ids primitives) {
    BW_TRY(bounds, bounds_of(edit, primitives));
    BW_TRY(nearby, edit.describe(edit.find({.kinds = brush_kind, .touching = bounds.expanded(-0.25)})));
    std::set<Id> holders;
    for (const Object& brush : nearby)
        holders.insert(brush.placement.entity);
    for (const Id id : holders) {
        BW_TRY(holder, edit.entity(id));
        if (holder.value(hints_key) == terrain.value(min_key))
            BW_CHECK(edit.remove(id));
    }
    return {};
}

/// In an entity of their own, since inside a func_detail they would do nothing.
Status add_hints(Edit& edit, const Entity& terrain, const HeightField& field, const Frame& frame) {
    Entity holder("func_group");
    holder.set(hints_key, terrain.value(min_key));
    BW_TRY(id, edit.add(holder, terrain.placement));
    const std::string hint(edit.rule("hint-texture", "common/hint"));
    const std::string skip(edit.rule("hint-skip-texture", "common/skip"));
    BW_CHECK(edit.add(hint_brushes(field, frame, hint, skip), Placement{.entity = id}));
    return {};
}

Result<std::vector<Id>> add_surface(Edit& edit, const Terrain& terrain, const HeightField& field) {
    const Placement inside{.entity = terrain.entity.id};
    if (!terrain.recipe.patches)
        return edit.add(terrain_brushes(terrain.recipe, field, terrain.frame()), inside);
    const bw_texture_info image = edit.texture(terrain.recipe.texture);
    return edit.add(terrain_patches(terrain.recipe, field, terrain.frame(), {image.width, image.height}),
                    inside);
}

Status make_detail(Edit& edit, Terrain& terrain, Ids brushes) {
    if (!(edit.state().features & BW_MAP_FACE_FLAGS)) {
        terrain.entity.set("classname", edit.rule("detail-class", "func_detail"));
        return {};
    }
    std::vector<FaceId> faces; // Selecting the brushes could bring a whole group along.
    for (const Id id : brushes)
        faces.push_back({id, 0});
    BW_CHECK(edit.select_faces(faces));
    return edit.run("brush.detail");
}

/// Keys of the mapper's own stay, and so does a class that the mapper chose.
void reset_keys(const Editor& editor, Terrain& terrain) {
    Entity& entity = terrain.entity;
    if (entity.id == no_id || (!entity.value("_gensurf_detail").empty() &&
                               entity.classname() == editor.rule("detail-class", "func_detail")))
        entity.set("classname", "func_group");
    if (terrain.recipe.terrain_key)
        entity.set("terrain", "1");
    else if (!entity.value("_gensurf_terrain_key").empty())
        entity.erase("terrain");
    std::erase_if(entity.pairs, [](const auto& pair) { return pair.first.starts_with(key_prefix); });
    append_recipe(entity, terrain.recipe);
}

} // namespace

Result<std::optional<Entity>> first_terrain(const Editor& editor, Ids entities) {
    BW_TRY(all, editor.entities(entities));
    const auto found = std::find_if(all.begin(), all.end(),
                                    [](const Entity& entity) { return !entity.value(min_key).empty(); });
    return found == all.end() ? std::nullopt : std::optional(*found);
}

Result<Terrain> read_terrain(const Editor& editor, Ids entities) {
    BW_TRY(entity, first_terrain(editor, entities));
    if (!entity)
        return Error{"Select a terrain that Generate Terrain has made."};
    BW_TRY(recipe, read_recipe(*entity));
    BW_TRY(bounds, bounds_of(editor, editor.find({.kinds = primitive_kinds, .entity = entity->id})));
    const std::optional<Vec3> corner = parse_vector(entity->value(min_key));
    const std::optional<Vec3> size = parse_vector(entity->value(size_key));
    if (!corner || !size || !(distance(*size, bounds.size()) < 0.1))
        return Error{"The terrain has been reshaped since it was made, and making it again would undo that."};
    return Terrain{std::move(recipe), std::move(*entity), round(bounds.min - *corner)};
}

Status build(Edit& edit, Terrain terrain) {
    Recipe& recipe = terrain.recipe;
    Entity& entity = terrain.entity;
    BW_TRY(field, heights_for(edit, recipe));
    settle_textures(edit, recipe);

    std::vector<Id> old;
    if (entity.id != no_id)
        old = edit.find({.kinds = primitive_kinds, .entity = entity.id});
    if (!entity.value("_gensurf_hints").empty())
        BW_CHECK(remove_hints(edit, entity, old));
    reset_keys(edit, terrain);
    if (entity.id == no_id) {
        BW_TRY(id, edit.add(entity));
        BW_TRY(placed, edit.entity(id));
        entity = std::move(placed);
    }
    BW_TRY(made, add_surface(edit, terrain, field));
    BW_CHECK(edit.remove(old)); // Only now, or the entity would go with them.

    BW_TRY(bounds, bounds_of(edit, made));
    entity.set(min_key, bounds.min - terrain.moved);
    entity.set(size_key, bounds.size());
    if (recipe.hints && !recipe.patches)
        BW_CHECK(add_hints(edit, entity, field, terrain.frame()));
    if (recipe.detail && !recipe.patches)
        BW_CHECK(make_detail(edit, terrain, made));
    BW_CHECK(edit.replace(entity));
    return edit.select(made);
}

} // namespace bw::gensurf
