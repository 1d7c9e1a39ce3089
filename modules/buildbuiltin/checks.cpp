#include "checks.hpp"

namespace bw::compiler {
namespace {

constexpr std::string_view unsupported_entity_keys[] = {
    "_indexmap", "alphamap",      "_celshader", "_clone",       "_ins",       "_instance",
    "_foghull",  "_farplanedist", "fogclip",    "distancecull", "_floodlight"};

Status within(std::size_t count, std::size_t limit, std::string_view what) {
    if (count <= limit)
        return {};
    return Error{"The map has " + std::to_string(count) + " " + std::string(what) + ", and the limit is " +
                 std::to_string(limit) + "."};
}

Status check_entities(std::span<const Entity> entities) {
    constexpr std::size_t slots = 1022, player_slots = 64;
    std::size_t spawned = 0;
    for (const Entity& entity : entities) {
        if (is_compiled_away(entity) || entity.is("light") || entity.is("info_null") ||
            entity.is("worldspawn"))
            continue;
        ++spawned;
        BW_CHECK(within(entity.pairs.size(), 64, "keys in one " + std::string(entity.text("classname"))));
    }
    return within(spawned, slots - player_slots, "entities for the game");
}

} // namespace

Status check_limits(const Output& output, const Space& space, bool roomy) {
    for (const Material& material : output.lighting.materials)
        BW_CHECK(within(material.name.size(), sizeof(BspShader::name) - 1,
                        "characters in the name '" + material.name + "'"));
    BW_CHECK(within(space.cluster_count, 16384, "clusters (make small brushes detail)"));
    BW_CHECK(within(std::count_if(space.portals.all.begin(), space.portals.all.end(),
                                  [&](const Portal& portal) { return space.is_window(portal); }),
                    65536, "portals (make small brushes detail)"));
    if (roomy)
        return {};
    BW_CHECK(within(output.bsp.models.size(), 256, "brush models, counting the world"));
    BW_CHECK(within(space.area_count, 256, "areas"));
    BW_CHECK(within(output.fogs.size(), 31, "fog brushes"));
    return check_entities(output.lighting.entities);
}

void warn_of_unsupported(const Source& source, Dialect dialect, BuildJob job) {
    std::map<std::string, BuildEntry> warnings;
    const auto add = [&](const std::string& what, const std::string& where, BuildEntry entry) {
        entry.text = "The built-in compiler ignores " + what + ", first met in " + where + ".";
        warnings.emplace(what, std::move(entry));
    };
    for (const Material& material : source.materials.all()) {
        for (const std::string& key : unsupported_in(material, dialect))
            add(key, material.name, {});
    }
    for (const Entity& entity : source.entities) {
        const std::string classname(entity.text("classname"));
        const BuildEntry entry{.subject = BW_SUBJECT_OBJECT, .number = entity.object};
        if (entity.is("_decal") || entity.is("_skybox"))
            add("the class " + lower(classname), "this entity", entry);
        for (const std::string_view key : unsupported_entity_keys) {
            if (!entity.text(key).empty())
                add("the key " + std::string(key), "a " + classname, entry);
        }
    }
    for (const auto& [what, entry] : warnings)
        job.entry(entry);
}

} // namespace bw::compiler
