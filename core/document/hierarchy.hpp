// What holds what: layers hold groups, groups hold entities, and entities hold primitives.
#pragma once
#include "document/document.hpp"

#include <map>
#include <span>
#include <unordered_map>

namespace bw {

/// The object's brush entity, or else its group, or else its layer. no_object for the default layer.
ObjectId parent_of(const Document& document, const Object& object);

/// Whether `group` is one of the groups round the object.
bool lies_in_group(const Document& document, const Object& object, ObjectId group);

/// The node that holds a layer's state: the world entity for the default layer, no_object. May be null.
const Node* layer_node(const Document& document, ObjectId layer);
/// That of the object's layer.
const Node* layer_of(const Document& document, const Object& object);

/// [one thread] Placement turned round, so that members are found without walking the map. The world entity
/// and the layers are nobody's children. Every list is in the order of ids.
class Hierarchy {
public:
    struct Children {
        std::vector<ObjectId> nodes;
        std::vector<ObjectId> primitives;
    };

    explicit Hierarchy(const Document& document);

    /// Follows one object that `diff` reported.
    void follow(ObjectId id, const Document& before, const Document& after);

    /// `parent` is as `parent_of` gives it.
    const Children& children(ObjectId parent) const;
    /// Each comes after its parent.
    std::vector<ObjectId> descendants(ObjectId parent) const;
    /// Without the default layer.
    std::span<const ObjectId> layers() const { return layers_; }
    /// The groups that have this Node::link.
    std::span<const ObjectId> copies(std::string_view link) const;

private:
    /// The lists that an object belongs in. Either may be null.
    std::array<std::vector<ObjectId>*, 2> lists_for(const Document& document, ObjectId id);

    std::unordered_map<ObjectId, Children> children_;
    std::vector<ObjectId> layers_;
    std::map<std::string, std::vector<ObjectId>, std::less<>> copies_;
};

} // namespace bw
