#include "commands/transaction.hpp"

#include "commands/selecting.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

const char* kind_name(Kind kind) {
    constexpr const char* names[] = {"a brush",   "a patch", "unreadable text",
                                     "an entity", "a layer", "a group"};
    return names[static_cast<int>(kind)];
}

std::vector<Pair> mapper_pairs(const Node& entity) {
    std::vector<Pair> pairs = entity.pairs;
    std::erase_if(pairs, [](const Pair& pair) { return pair.bookkeeping; });
    return pairs;
}

/// What to store in the place of `old`: its own record if `record` says the same.
Ref<Record> successor(const Object& old, const Ref<Record>& record) {
    const Object now{record};
    if (const Brush* brush = old.brush()) {
        const std::span<const Face> a = brush->faces(), b = now.brush()->faces();
        return std::equal(a.begin(), a.end(), b.begin(), b.end()) ? old.record : record;
    }
    if (const Patch* patch = old.patch()) {
        const bool same = patch->width == now.patch()->width && patch->points == now.patch()->points &&
                          patch->surface == now.patch()->surface;
        return same ? old.record : record;
    }
    Node entity = *old.node();
    entity.pairs = mapper_pairs(*now.node());
    if (entity.pairs == mapper_pairs(*old.node()))
        return old.record;
    std::copy_if(old.node()->pairs.begin(), old.node()->pairs.end(), std::back_inserter(entity.pairs),
                 [](const Pair& pair) { return pair.bookkeeping; });
    return share(std::move(entity));
}

/// `placement` as an object of this kind holds it.
Placement placement_for(Edit& edit, Kind kind, Placement placement) {
    if (kind == Kind::entity)
        placement.entity = no_object;
    else if (placement.entity == no_object)
        placement.entity = edit.world();
    return placement;
}

} // namespace

std::vector<ObjectId> find_objects(const Document& document, const Selection& selection,
                                   const ObjectQuery& query, const Scene* scene) {
    ObjectSet selected;
    if (query.selected) {
        selected = selection.objects;
        selection.objects.for_each([&](ObjectId id) {
            if (const Object* object = document.find(id);
                object && object->kind() < Kind::entity && object->placement.entity != document.world())
                selected.insert(object->placement.entity);
        });
    }
    std::vector<ObjectId> found;
    const auto consider = [&](ObjectId id) {
        const Object* object = document.find(id);
        if (!object || !is_among(object->kind(), query.kinds) || (query.selected && !selected.contains(id)) ||
            (query.entity && object->placement.entity != *query.entity) ||
            (query.visible && !(scene->document().find(id) && scene->selectable(id))))
            return;
        if (query.classname.empty() ||
            (object->kind() == Kind::entity && iequals(object->node()->classname(), query.classname)))
            found.push_back(id);
    };
    if (query.touching) {
        for (const ObjectId id : scene->touching(*query.touching))
            consider(id);
    } else if (query.selected) {
        selected.for_each(consider);
    } else {
        document.for_each([&](ObjectId id, const Object&) { consider(id); });
    }
    return found;
}

Result<const Object*> object_named(const Document& document, ObjectId id, std::initializer_list<Kind> kinds) {
    const Object* object = document.find(id);
    if (!object)
        return Error{fmt::format("The map has no object {}. It may have been removed.", id)};
    if (kinds.size() > 0 && std::find(kinds.begin(), kinds.end(), object->kind()) == kinds.end())
        return Error{fmt::format("Object {} is {}, where {} is needed.", id, kind_name(object->kind()),
                                 kind_name(*kinds.begin()))};
    return object;
}

Transaction::Transaction(Workspace& workspace, bool only_edits)
    : workspace_(workspace), only_edits_(only_edits) {}

Transaction::~Transaction() {
    leave_branch();
}

void Transaction::branch() {
    if (!outer_)
        outer_ = workspace_.exchange_history(workspace_.history().branch());
}

void Transaction::leave_branch() {
    if (outer_)
        workspace_.exchange_history(*std::exchange(outer_, std::nullopt));
}

Edit& Transaction::edit() {
    return pending_ ? *pending_ : pending_.emplace(workspace_.history().edit());
}

const Workspace& Transaction::settled() {
    if (pending_) {
        branch();
        workspace_.commit(*std::exchange(pending_, std::nullopt), "Edit");
    }
    return workspace_;
}

Status Transaction::run(const Invocation& invocation) {
    if (only_edits_ && !invocation.command->edit)
        return Error{fmt::format("{} does more than edit the map, so a command with a preview cannot run it.",
                                 invocation.command->info.id)};
    settled();
    branch();
    const std::size_t maps_opened = workspace_.maps_opened();
    Status status = bw::run(workspace_, invocation);
    if (workspace_.maps_opened() != maps_opened)
        outer_.reset(); // It belongs to the map that has gone.
    return status;
}

Edit Transaction::finish() && {
    if (!outer_)
        return std::move(edit());
    Edit whole = settled().history().merged();
    leave_branch();
    return whole;
}

Status Transaction::check_fit(const Record& record, const Object* replaced) const {
    const Object object{&record};
    if (const Brush* brush = object.brush()) {
        if (!brush->valid() && (!replaced || replaced->brush()->valid()))
            return Error{fmt::format("The brush {}.", describe(brush->fault()))};
    } else if (const Patch* patch = object.patch()) {
        if (!replaced && !workspace_.format().has(BW_MAP_PATCHES))
            return Error{fmt::format("{} maps cannot hold patches.", workspace_.format().title())};
        if (!patch->valid() && (!replaced || replaced->patch()->valid()))
            return Error{fmt::format("A patch needs an odd number of columns and of rows, from 3 to {}, and "
                                     "must lie inside the world.",
                                     max_patch_side)};
    } else if (record.kind != Kind::entity) {
        return Error{"Only brushes, patches and entities can be written."};
    } else if (object.node()->classname().empty() && (!replaced || !replaced->node()->classname().empty())) {
        return Error{"An entity needs a classname."};
    }
    return {};
}

Result<Placement> Transaction::completed(Placement placement) const {
    if (placement.entity != no_object && placement.entity != document().world()) {
        BW_TRY(entity, object_named(document(), placement.entity, {Kind::entity}));
        return Placement{placement.entity, entity->placement.group, entity->placement.layer};
    }
    if (placement.group != no_object) {
        BW_TRY(group, object_named(document(), placement.group, {Kind::group}));
        placement.layer = group->placement.layer;
    } else if (placement.layer != no_object) {
        BW_CHECK(object_named(document(), placement.layer, {Kind::layer}));
    }
    return placement;
}

Result<std::vector<ObjectId>> Transaction::add(std::span<const Ref<Record>> records,
                                               const std::optional<Placement>& placement) {
    for (const Ref<Record>& record : records)
        BW_CHECK(check_fit(*record, nullptr));
    BW_TRY(place, completed(placement ? *placement : workspace_.new_placement(edit(), Kind::entity)));
    std::vector<ObjectId> ids;
    ids.reserve(records.size());
    for (const Ref<Record>& record : records)
        ids.push_back(edit().add(record, placement_for(edit(), record->kind, place)));
    return ids;
}

Status Transaction::replace(std::span<const ObjectId> ids, std::span<const Ref<Record>> records) {
    assert(ids.size() == records.size());
    for (std::size_t index = 0; index < ids.size(); ++index) {
        BW_TRY(old, object_named(document(), ids[index], {records[index]->kind}));
        BW_CHECK(check_fit(*records[index], old));
    }
    for (std::size_t index = 0; index < ids.size(); ++index)
        edit().replace(ids[index], successor(document().at(ids[index]), records[index]));
    return {};
}

Status Transaction::check_movable(std::span<const ObjectId> ids) const {
    for (const ObjectId id : ids) {
        BW_CHECK(object_named(document(), id, {Kind::brush, Kind::patch, Kind::opaque, Kind::entity}));
        if (id == document().world())
            return Error{"The world entity cannot be moved or removed."};
    }
    return {};
}

std::vector<ObjectId> Transaction::members_of(std::span<const ObjectId> ids) const {
    ObjectSet holders;
    for (const ObjectId id : ids) {
        if (document().at(id).members > 0)
            holders.insert(id);
    }
    std::vector<ObjectId> members;
    if (!holders.empty())
        document().for_each([&](ObjectId id, const Object& object) {
            if (holders.contains(object.placement.entity))
                members.push_back(id);
        });
    return members;
}

Status Transaction::place(std::span<const ObjectId> ids, const Placement& placement) {
    BW_CHECK(check_movable(ids));
    BW_TRY(place, completed(placement));
    for (const ObjectId id : members_of(ids))
        edit().place(id, {document().at(id).placement.entity, place.group, place.layer});
    for (const ObjectId id : ids)
        edit().place(id, placement_for(edit(), document().at(id).kind(), place));
    return {};
}

Status Transaction::remove(std::span<const ObjectId> ids) {
    BW_CHECK(check_movable(ids));
    for (const ObjectId id : members_of(ids))
        edit().remove(id);
    for (const ObjectId id : ids) {
        if (document().find(id)) // It may be listed twice, or beside its entity.
            edit().remove(id);
    }
    return {};
}

Status Transaction::select(std::span<const ObjectId> objects, std::span<const FaceId> faces) {
    if (!objects.empty() && !faces.empty())
        return Error{"A selection holds objects or faces, but not both."};
    const Workspace& workspace = settled();
    ObjectSet ids;
    for (const ObjectId id : objects) {
        BW_CHECK(object_named(document(), id));
        ids.insert(id);
    }
    for (const FaceId& face : faces) {
        BW_TRY(object, object_named(document(), face.brush, {Kind::brush}));
        if (face.face >= object->brush()->faces().size())
            return Error{fmt::format("Brush {} has no face {}.", face.brush, face.face)};
    }
    bw::select(edit(), workspace, bodies_for(workspace, ids), SelectMode::replace);
    std::copy_if(faces.begin(), faces.end(), std::back_inserter(edit().selection().faces),
                 [&](const FaceId& face) { return workspace.scene().selectable(face.brush); });
    return {};
}

} // namespace bw
