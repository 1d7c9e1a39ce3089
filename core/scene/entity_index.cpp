#include "scene/entity_index.hpp"

#include "scene/scene.hpp"

namespace bw {

void EntityIndex::update(const Document& document) {
    if (std::shared_ptr<const EntityClasses> classes = game_.entity_classes(); classes != classes_) {
        classes_ = std::move(classes);
        links_ = LinkIndex(link_rules(game_));
        ++revision_;
    }
    links_.update(document);
    if (document.world() != document_.world()) {
        document_ = {};
        members_.clear();
    }
    diff(document_, document, [&](ObjectId id, const Object* old, const Object* now) {
        for (const Object* object : {old, now}) {
            revision_ += entity_in(object) != nullptr;
            if (!object || object->kind() > Kind::patch || object->placement.entity == document.world())
                continue;
            ObjectSet& members = members_[object->placement.entity];
            members.set(id, object == now);
            if (members.empty())
                members_.erase(object->placement.entity);
            ++revision_;
        }
    });
    document_ = document;
}

ObjectSet EntityIndex::bodies_of(ObjectId entity) const {
    if (const auto members = members_.find(entity); members != members_.end())
        return members->second;
    ObjectSet itself;
    itself.set(entity, document_.is_point_entity(entity, document_.at(entity)));
    return itself;
}

Bounds EntityIndex::bounds_of(ObjectId entity) const {
    Bounds box;
    bodies_of(entity).for_each([&](ObjectId id) { box.add(body_bounds(document_.at(id), *classes_)); });
    return box;
}

} // namespace bw
