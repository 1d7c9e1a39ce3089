// Changing a map: an Edit works on its own copy, which is then committed whole or dropped.
#pragma once
#include "document/document.hpp"

namespace bw {

struct FaceId {
    ObjectId brush;
    std::uint32_t face;

    auto operator<=>(const FaceId&) const = default;
};

/// Bodies (see Document::is_body), or faces, but not both. A brush entity or a group is selected through its
/// bodies.
struct Selection {
    ObjectSet objects;
    std::vector<FaceId> faces; // Sorted.

    bool empty() const { return objects.empty() && faces.empty(); }
    bool operator==(const Selection&) const = default;
};

/// All that undo restores.
struct MapState {
    Document document;
    Selection selection;
    ObjectSet hidden; // By the mapper, for now. It is not saved.

    bool operator==(const MapState&) const = default;
};

/// [one thread] What was read from the starting state stays valid while that state is kept.
class Edit {
public:
    /// New objects are numbered from `first_free`, or from the document's limit if that is higher.
    /// `changed_bytes` are those of earlier changes that are to count as part of this one.
    explicit Edit(MapState state = {}, ObjectId first_free = 0, std::size_t changed_bytes = 0);

    /// With the changes so far.
    const Document& document() const { return state_.document; }
    Selection& selection() { return state_.selection; }
    ObjectSet& hidden() { return state_.hidden; }

    /// The world entity, which is added if there is none.
    ObjectId world();
    ObjectId add(Ref<Record> record, const Placement& placement = {});
    /// The object keeps its place, and its comments in the file.
    void replace(ObjectId id, Ref<Record> record);
    /// Changes this object alone: see Placement for what its members must repeat.
    void place(ObjectId id, const Placement& placement);
    /// Remove an entity's or group's members instead: it goes with the last of them, in `finish`.
    void remove(ObjectId id);

    void set_format(std::string format);
    /// For a map that was just read. Its objects have been added in file order.
    void set_source(std::shared_ptr<const MapSource> source, ObjectId world);

    /// Roughly how much memory the starting state no longer shares with this one.
    std::size_t changed_bytes() const { return changed_bytes_; }

    /// Removes the brush entities and groups that have lost their last member.
    void drop_emptied();
    /// Drops those, and what no longer exists from the selection.
    MapState finish() &&;

private:
    Document::Table& own_table();
    Object& own(ObjectId id);
    void count_member(const Placement& placement, bool joins);
    void drop_stale_selection();

    MapState state_;
    ObjectId first_free_;
    std::vector<ObjectId> emptied_;
    std::size_t changed_bytes_;
};

} // namespace bw
