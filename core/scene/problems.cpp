#include "scene/problems.hpp"

#include "document/entity_pose.hpp"
#include "scene/brush_checks.hpp"
#include "scene/entity_index.hpp"
#include "scene/start_view.hpp"
#include "scene/walls.hpp"

#include <bw/kit/path.hpp>

#include <fmt/core.h>

#include <set>

namespace bw {
namespace {

using enum Severity;
constexpr RuleInfo rules[] = {
    {"unreadable", "Unreadable text", error, "Remove the text"},
    {"invalid-brush", "Invalid brushes", error, "Delete the brush"},
    {"invalid-patch", "Invalid patches", error, "Delete the patch"},
    {"leak", "Leaks", error, nullptr},
    {"no-player-start", "No player start", warning, "Add one at the camera"},
    {"missing-texture", "Missing textures", warning, nullptr},
    {"missing-model", "Missing models", warning, nullptr},
    {"unknown-class", "Unknown classes", warning, nullptr},
    {"dangling-link", "Dangling links", warning, "Remove the key"},
    {"buried-entity", "Buried entities", warning, "Move it out of the wall"},
    {"duplicate-brush", "Duplicate brushes", warning, "Delete the copy"},
    {"tiny-brush", "Tiny brushes", warning, "Delete the brush"},
    {"off-grid", "Off-grid corners", note, "Snap the corners to whole units"},
};

/// Past this many changed brushes, looking at every entity is cheaper than finding those near them.
constexpr std::size_t max_local_changes = 2000;

/// A name that objects use and the game lacks.
using Subject = std::pair<Rule, std::string>;

std::string describe(const Subject& subject, std::size_t users) {
    const auto& [rule, name] = subject;
    const std::string count = users == 1 ? "" : fmt::format(" {} objects use it.", users);
    if (rule == Rule::missing_texture)
        return fmt::format("The texture '{}' is not among the game's files.{}", name, count);
    if (rule == Rule::missing_model)
        return fmt::format("The model '{}' is not among the game's files.{}", name, count);
    return fmt::format("The class '{}' is not defined.{}", name, count);
}

/// What a change gives cause to look at again.
struct Suspects {
    ObjectSet objects;
    std::vector<Bounds> places;
    std::set<std::string> names;
    std::vector<std::size_t> fingerprints;
    std::vector<ObjectId> reclassed; // Brush entities, which may have become walls or stopped being so.
};

} // namespace

struct Checker::State {
    explicit State(const Game& checked_game)
        : game(checked_game), asset_revision(game.asset_revision()), classes(game.entity_classes()),
          scene(game), entities(game), walls(game, scene),
          start_classes(player_start_classes(game.profile())),
          may_be_buried(
              rule_words(game.profile(), "may-be-buried",
                         "_* ambient_* env_* func_* game_* info_null info_notnull info_target *_manager "
                         "multisource misc_* "
                         "path_* script_* shooter_* target_* trap_* trigger_* *model* *sound* *decal*")) {}

    const Document& document() const { return scene.document(); }

    bool is_missing(Name texture) {
        if (texture.index() >= missing_textures.size())
            missing_textures.resize(texture.index() + 1);
        std::optional<bool>& missing = missing_textures[texture.index()];
        if (!missing)
            missing = has_game_data(game.profile()) && game.materials().for_face(texture.text()).missing();
        return *missing;
    }

    /// Empty unless the entity itself names the model: a class's own is not the map's fault.
    std::string missing_model(const Node& entity, const EntityClass* definition) const {
        const auto model = model_of(definition, [&](std::string_view key) { return entity.value(key); });
        if (!model || !has_game_data(game.profile()) || game.files().exists(model->path))
            return {};
        const bool own = std::any_of(entity.pairs.begin(), entity.pairs.end(), [&](const Pair& pair) {
            return with_forward_slashes(pair.value) == model->path;
        });
        return own && !game.models().get(*model) ? model->path : "";
    }

    /// Enters the object among the users of whatever it names and the game lacks, or takes it out.
    void tally(ObjectId id, const Object& object, bool present) {
        const auto enter = [&](Rule rule, std::string_view name) {
            const auto row = users.try_emplace({rule, std::string(name)}).first;
            row->second.set(id, present);
            if (row->second.empty())
                users.erase(row);
            stale = true;
        };
        const auto enter_surface = [&](const Surface& surface) {
            if (is_missing(surface.texture))
                enter(Rule::missing_texture, surface.texture.text());
        };
        if (const Brush* brush = object.brush()) {
            for (const Face& face : brush->faces())
                enter_surface(*face.surface);
        } else if (const Patch* patch = object.patch()) {
            enter_surface(*patch->surface);
        } else if (const Node* entity = entity_in(&object)) {
            const std::string_view name = entity->classname();
            const EntityClass* definition = classes->find(name);
            if (!definition && !classes->all().empty() && !name.empty() && !iequals(name, "worldspawn"))
                enter(Rule::unknown_class, name);
            if (const std::string model = missing_model(*entity, definition); !model.empty())
                enter(Rule::missing_model, model);
            if (std::any_of(start_classes.begin(), start_classes.end(),
                            [&](std::string_view start) { return iequals(start, name); })) {
                starts.set(id, present);
                stale = true;
            }
        }
    }

    /// The origin of a point entity that does not work from inside a wall.
    std::optional<Vec3> exposed_origin(const Document& map, ObjectId id, const Object& object) const {
        if (!map.is_point_entity(id, object) || !object.node()->find("origin") ||
            matches_any(may_be_buried, object.node()->classname()))
            return std::nullopt;
        return clamp(origin_of(*object.node()), -2 * world_limit, 2 * world_limit);
    }

    /// Follows one side of a change: the object as it was, or as it is.
    void follow(const Document& map, ObjectId id, const Object& object, bool present, Suspects& suspects) {
        tally(id, object, present);
        if (const Brush* brush = object.brush(); brush && brush->valid()) {
            const std::size_t fingerprint = brush_fingerprint(object);
            if (present)
                shapes.emplace(fingerprint, id);
            else
                shapes.erase({fingerprint, id});
            suspects.fingerprints.push_back(fingerprint);
            suspects.places.push_back(brush->bounds());
        } else if (const Node* entity = entity_in(&object)) {
            suspects.names.emplace(entities.rules().name_of(*entity));
            if (const std::optional<Vec3> origin = exposed_origin(map, id, object)) {
                exposed.set(id, present);
                if (present)
                    origins.insert({id, {*origin, *origin}});
                else
                    origins.erase({id, {*origin, *origin}});
            }
        }
    }

    void add_neighbours(Suspects& suspects) {
        const auto suspect = [&](ObjectId id) { suspects.objects.insert(id); };
        for (const std::string& name : suspects.names) {
            for (const ObjectId id : entities.links().mentioning(name))
                suspect(id);
        }
        // Of equal brushes all but the first are duplicates, so only the first two can have swapped roles.
        for (const std::size_t fingerprint : suspects.fingerprints) {
            auto shape = shapes.lower_bound({fingerprint, 0});
            for (int rank = 0; rank < 2 && shape != shapes.end() && shape->first == fingerprint; ++rank)
                suspect(shape++->second);
        }
        for (const ObjectId id : suspects.reclassed)
            suspects.places.push_back(entities.bounds_of(id));
        if (suspects.places.size() > max_local_changes)
            return exposed.for_each(suspect);
        for (const Bounds& place : suspects.places) {
            for (const ObjectId id : origins.touching(place.expanded(Walls::reach)))
                suspect(id);
        }
    }

    bool is_duplicate(ObjectId id, const Object& object) const {
        const ObjectId first = shapes.lower_bound({brush_fingerprint(object), 0})->second;
        return first != id &&
               document().brush(first)->bounds().expanded(1).contains(object.brush()->bounds());
    }

    void check_entity(ObjectId id, const Object& object, Problems& found) {
        const Node& entity = *object.node();
        if (entity.classname().empty())
            found.push_back({Rule::unknown_class, "The entity has no classname.", id});
        for (const Link& link : links_of(entity, entities.rules())) {
            if (entities.links().named(link.name).empty())
                found.push_back({Rule::dangling_link,
                                 fmt::format("No entity is named '{}', which this {} has as {}.", link.name,
                                             entity.classname(),
                                             link.in_key ? "a key" : "its " + entity.pairs[link.pair].key),
                                 id});
        }
        if (const std::optional<Vec3> origin = exposed_origin(document(), id, object);
            origin && walls.enclose(*origin))
            found.push_back(
                {Rule::buried_entity,
                 fmt::format("The {} at ({}) is inside a wall.", entity.classname(), vector_text(*origin)),
                 id});
    }

    Problems problems_of(ObjectId id, const Object& object) {
        Problems found;
        if (const Brush* brush = object.brush()) {
            check_brush(id, *brush, found);
            if (brush->valid() && is_duplicate(id, object))
                found.push_back(
                    {Rule::duplicate_brush, "The brush is a copy of another in the same place.", id});
        } else if (object.patch() && !object.patch()->valid()) {
            found.push_back(
                {Rule::invalid_patch, "The patch has an impossible size, or reaches outside the world.", id});
        } else if (object.kind() == Kind::opaque) {
            found.push_back(
                {Rule::unreadable, "This part of the file could not be read. It is kept as it is.", id});
        } else if (object.kind() == Kind::entity) {
            check_entity(id, object, found);
        }
        return found;
    }

    void update(const Document& after) {
        const Document before = document();
        scene.update({after});
        entities.update(after);
        Suspects suspects;
        diff(before, after, [&](ObjectId id, const Object* old, const Object* now) {
            if (old)
                follow(before, id, *old, false, suspects);
            if (now)
                follow(after, id, *now, true, suspects);
            if (entity_in(old) && entity_in(now) && old->node()->classname() != now->node()->classname())
                suspects.reclassed.push_back(id);
            suspects.objects.insert(id);
        });
        add_neighbours(suspects);
        suspects.objects.for_each([&](ObjectId id) {
            Problems found = after.find(id) ? problems_of(id, after.at(id)) : Problems{};
            if (found.empty()) {
                stale |= by_object.erase(id) != 0;
            } else if (Problems& known = by_object[id]; known != found) {
                known = std::move(found);
                stale = true;
            }
        });
    }

    Problems listed() const {
        Problems all;
        if (starts.empty() && !start_classes.empty())
            all.push_back({Rule::no_player_start, fmt::format("The map has no {}.", start_classes.front())});
        for (const auto& [subject, ids] : users)
            all.push_back({subject.first, describe(subject, ids.size()), ids.ids().front(), ids});
        for (const auto& [id, found] : by_object)
            all.insert(all.end(), found.begin(), found.end());
        std::stable_sort(all.begin(), all.end(), [](const Problem& a, const Problem& b) {
            return std::tie(a.rule, a.object) < std::tie(b.rule, b.object);
        });
        return all;
    }

    const Game& game;
    std::uint64_t asset_revision;
    std::shared_ptr<const EntityClasses> classes;
    Scene scene;
    EntityIndex entities;
    Walls walls;
    std::vector<std::string_view> start_classes;
    std::vector<std::string> may_be_buried;

    std::vector<std::optional<bool>> missing_textures; // By Name::index.
    std::set<std::pair<std::size_t, ObjectId>> shapes; // Valid brushes, by fingerprint.
    ObjectSet exposed;                                 // See exposed_origin.
    SpatialIndex origins{{}};                          // Of those.
    ObjectSet starts;

    std::map<Subject, ObjectSet> users;
    std::map<ObjectId, Problems> by_object;
    bool stale = true; // `report` may lack a change.
    std::shared_ptr<const Problems> report;
};

std::span<const RuleInfo> problem_rules() {
    return rules;
}

bool has_game_data(const Profile& profile) {
    return !profile.data_paths.empty() || !profile.mod_paths.empty();
}

Checker::Checker(const Game& game) : game_(game) {}

Checker::~Checker() = default;

std::shared_ptr<const Problems> Checker::check(const Document& document) {
    if (!state_ || state_->asset_revision != game_.asset_revision() ||
        state_->document().source() != document.source())
        state_ = std::make_unique<State>(game_);
    state_->update(document);
    if (std::exchange(state_->stale, false))
        state_->report = std::make_shared<const Problems>(state_->listed());
    return state_->report;
}

} // namespace bw
