// A map, as an immutable value. Copying one costs a pointer, and a copy may be read on any thread.
#pragma once
#include "document/node.hpp"
#include "document/object_set.hpp"
#include "geometry/brush.hpp"
#include "geometry/patch.hpp"

#include <cassert>
#include <functional>
#include <memory>

namespace bw {

struct MapSource;

/// What an object belongs to. A brush entity's primitives repeat its group, and everything inside a group
/// repeats the group's layer, so no reader has to climb.
struct Placement {
    ObjectId entity = no_object; // Of a primitive: the world for a loose one.
    ObjectId group = no_object;  // The innermost.
    ObjectId layer = no_object;  // None is the default layer.

    bool operator==(const Placement&) const = default;
};

struct Object {
    Ref<Record> record;
    Placement placement;
    std::uint32_t members : 31 = 0; // How many objects name this one as their entity or group.
    bool edited : 1 = false;        // The record is not the one that was read.

    Kind kind() const { return record->kind; }
    /// Each is null for another kind.
    const Brush* brush() const {
        return kind() == Kind::brush ? static_cast<const Brush*>(record.get()) : nullptr;
    }
    const Patch* patch() const {
        return kind() == Kind::patch ? static_cast<const Patch*>(record.get()) : nullptr;
    }
    const Node* node() const {
        return kind() >= Kind::entity ? static_cast<const Node*>(record.get()) : nullptr;
    }
};

class Document {
public:
    Document();

    /// Null if there is no such object.
    const Object* find(ObjectId id) const {
        const std::size_t leaf = id / leaf_size;
        if (leaf >= table_->leaves.size() || !table_->leaves[leaf])
            return nullptr;
        const Object& object = (*table_->leaves[leaf])[id % leaf_size];
        return object.record ? &object : nullptr;
    }
    const Object& at(ObjectId id) const {
        const Object* object = find(id);
        assert(object);
        return *object;
    }
    /// Each is null if there is no such object, or it is of another kind.
    const Brush* brush(ObjectId id) const { return find(id) ? at(id).brush() : nullptr; }
    const Patch* patch(ObjectId id) const { return find(id) ? at(id).patch() : nullptr; }
    const Node* node(ObjectId id) const { return find(id) ? at(id).node() : nullptr; }

    /// An entity that has no primitives and is not the world.
    bool is_point_entity(ObjectId id, const Object& object) const {
        return object.kind() == Kind::entity && object.members == 0 && id != world();
    }
    /// What can be drawn and selected: a brush, a patch or a point entity.
    bool is_body(ObjectId id, const Object& object) const {
        return object.kind() <= Kind::patch || is_point_entity(id, object);
    }

    /// Calls `visit(id, object)` in the order of ids.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (ObjectId id = 0, limit = id_limit(); id < limit; ++id) {
            if (const Object* object = find(id))
                visit(id, *object);
        }
    }

    /// Above every id in use.
    ObjectId id_limit() const { return table_->id_limit; }
    /// no_object in a file that has no world entity.
    ObjectId world() const { return table_->world; }
    /// The version name of the map module that saves it.
    const std::string& format() const { return table_->format; }
    /// Null for a map that was not read from a file.
    const MapSource* source() const { return table_->source.get(); }
    /// Where the object stood in the file when that was opened. 0 if unknown.
    std::uint32_t line_of(ObjectId id) const;

    /// Whether both are the same snapshot. Equal contents that were reached separately are not.
    bool operator==(const Document&) const = default;

    /// Calls `changed(id, old, now)`, in the order of ids, for each object whose record or placement differs,
    /// or that gained its first member or lost its last. One of the two is null for an added or removed
    /// object. The cost follows the size of the change.
    friend void diff(const Document& before, const Document& after,
                     const std::function<void(ObjectId, const Object*, const Object*)>& changed);

private:
    friend class Edit;

    static constexpr std::size_t leaf_size = 256;
    using Leaf = std::array<Object, leaf_size>;
    struct Table {
        std::vector<std::shared_ptr<Leaf>> leaves; // Null for one that was never used.
        ObjectId id_limit = 0;
        ObjectId world = no_object;
        std::string format;
        std::shared_ptr<const MapSource> source;
    };
    std::shared_ptr<Table> table_; // Only an Edit writes, and only to what it alone holds.
};

/// The bodies among `objects`.
ObjectSet bodies_among(const Document& document, const ObjectSet& objects);

} // namespace bw
