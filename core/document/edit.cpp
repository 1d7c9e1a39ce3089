#include "document/edit.hpp"

namespace bw {

Edit::Edit(MapState state, ObjectId first_free, std::size_t changed_bytes)
    : state_(std::move(state)), first_free_(first_free), changed_bytes_(changed_bytes) {}

Document::Table& Edit::own_table() {
    std::shared_ptr<Document::Table>& table = state_.document.table_;
    if (table.use_count() > 1) {
        table = std::make_shared<Document::Table>(*table);
        changed_bytes_ += table->leaves.size() * sizeof table->leaves[0];
    }
    return *table;
}

Object& Edit::own(ObjectId id) {
    auto& leaves = own_table().leaves;
    const std::size_t index = id / Document::leaf_size;
    if (index >= leaves.size())
        leaves.resize(index + 1);
    std::shared_ptr<Document::Leaf>& leaf = leaves[index];
    if (!leaf) {
        leaf = std::make_shared<Document::Leaf>();
    } else if (leaf.use_count() > 1) {
        leaf = std::make_shared<Document::Leaf>(*leaf);
        changed_bytes_ += sizeof *leaf;
    }
    return (*leaf)[id % Document::leaf_size];
}

void Edit::count_member(const Placement& placement, bool joins) {
    for (const ObjectId holder : {placement.entity, placement.group}) {
        if (holder == no_object)
            continue;
        // While a map is being read, the holder may come later in the file.
        Object& object = own(holder);
        object.members = joins ? object.members + 1 : object.members - 1;
        if (object.members == 0)
            emptied_.push_back(holder);
        state_.hidden.erase(holder); // It is no point entity now.
    }
}

ObjectId Edit::world() {
    if (document().world() == no_object) {
        const ObjectId id = add(share(make_entity("worldspawn")));
        own_table().world = id;
    }
    return document().world();
}

ObjectId Edit::add(Ref<Record> record, const Placement& placement) {
    assert(record->kind > Kind::patch || placement.entity != no_object);
    const ObjectId id = std::max(first_free_, document().id_limit());
    own_table().id_limit = id + 1;
    count_member(placement, true);
    Object& object = own(id);
    object.record = std::move(record);
    object.placement = placement;
    return id;
}

void Edit::replace(ObjectId id, Ref<Record> record) {
    assert(document().at(id).kind() == record->kind);
    if (document().at(id).record == record)
        return;
    Object& object = own(id);
    changed_bytes_ += object.record->bytes();
    object.record = std::move(record);
    object.edited = true;
}

void Edit::place(ObjectId id, const Placement& placement) {
    const Placement old = document().at(id).placement;
    if (old == placement)
        return;
    count_member(placement, true);
    count_member(old, false);
    own(id).placement = placement;
}

void Edit::remove(ObjectId id) {
    assert(document().at(id).members == 0 && id != document().world());
    place(id, {});
    Object& object = own(id);
    changed_bytes_ += object.record->bytes();
    object = {};
    state_.hidden.erase(id);
}

void Edit::set_format(std::string format) {
    if (format != document().format())
        own_table().format = std::move(format);
}

void Edit::set_source(std::shared_ptr<const MapSource> source, ObjectId world) {
    own_table().source = std::move(source);
    own_table().world = world;
}

void Edit::drop_stale_selection() {
    const Document& map = document();
    state_.selection.objects = bodies_among(map, state_.selection.objects);

    std::vector<FaceId>& faces = state_.selection.faces;
    std::erase_if(faces, [&](const FaceId& id) {
        return !map.brush(id.brush) || id.face >= map.brush(id.brush)->faces().size();
    });
    std::sort(faces.begin(), faces.end());
    faces.erase(std::unique(faces.begin(), faces.end()), faces.end());
}

void Edit::drop_emptied() {
    while (!emptied_.empty()) {
        const ObjectId id = emptied_.back();
        emptied_.pop_back();
        if (const Object* object = document().find(id);
            object && object->members == 0 && id != document().world())
            remove(id);
    }
}

MapState Edit::finish() && {
    drop_emptied();
    drop_stale_selection();
    return std::move(state_);
}

} // namespace bw
