#pragma once
#include "scene/link_rules.hpp"

namespace bw {

/// [one thread] The links and members of a map's entities. It follows a document by its differences.
class EntityIndex {
public:
    explicit EntityIndex(const Game& game) : game_(game) {}

    void update(const Document& document);

    const LinkIndex& links() const { return links_; }
    const LinkRules& rules() const { return links_.rules(); }
    /// A brush entity's brushes and patches, or a point entity itself. None for the world.
    ObjectSet bodies_of(ObjectId entity) const;
    /// Round those bodies.
    Bounds bounds_of(ObjectId entity) const;

    /// Grows whenever an entity or one of its members changed. The world's own brushes do not count.
    std::uint64_t revision() const { return revision_; }

private:
    const Game& game_;
    std::shared_ptr<const EntityClasses> classes_;
    Document document_;
    LinkIndex links_{{}};
    std::unordered_map<ObjectId, ObjectSet> members_;
    std::uint64_t revision_ = 0;
};

/// A point entity itself, or the entity of a brush or patch.
inline ObjectId entity_of(const Document& document, ObjectId body) {
    const Object& object = document.at(body);
    return object.node() ? body : object.placement.entity;
}

} // namespace bw
