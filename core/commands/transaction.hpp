// Many edits and commands that stand or fall together, for code that the editor cannot trust.
#pragma once
#include "commands/command.hpp"
#include "commands/workspace.hpp"

#include <span>

namespace bw {

/// Members that are left alone ask for nothing.
struct ObjectQuery {
    unsigned kinds = 0;             // Bits: 1 << Kind.
    bool selected = false;          // A brush entity counts if one of its primitives is.
    bool visible = false;           // Bodies that can be selected.
    std::optional<Bounds> touching; // Bodies, by their bounds.
    std::optional<ObjectId> entity; // Its primitives.
    std::string_view classname;     // Entities of this class.
};

/// `kinds` has a bit for each Kind, or none for all.
inline bool is_among(Kind kind, unsigned kinds) {
    return kinds == 0 || (kinds >> static_cast<unsigned>(kind) & 1) != 0;
}

/// In the order of ids. `scene` may be null unless the query is for what is visible or touching.
std::vector<ObjectId> find_objects(const Document& document, const Selection& selection,
                                   const ObjectQuery& query, const Scene* scene);

/// The object, if it exists and is of one of `kinds`. The failure speaks of the id.
Result<const Object*> object_named(const Document& document, ObjectId id,
                                   std::initializer_list<Kind> kinds = {});

/// [one thread] Destroying it before `finish` leaves the map and its history as they were. Unlike an Edit's,
/// its functions check their arguments, and change nothing when they fail.
class Transaction {
public:
    /// With `only_edits`, it refuses commands that would do more than change the map and the selection.
    Transaction(Workspace& workspace, bool only_edits);
    Transaction(const Transaction&) = delete;
    ~Transaction();

    /// With the changes so far.
    const Document& document() const { return pending_ ? pending_->document() : workspace_.document(); }
    /// It may still name objects that have been removed.
    const Selection& selection() { return pending_ ? pending_->selection() : workspace_.selection(); }
    /// The workspace once it shows the changes so far, for its scene. That costs as much as a commit.
    const Workspace& settled();

    /// Brushes, patches and entities. Without a placement they go to the current layer and open group.
    Result<std::vector<ObjectId>> add(std::span<const Ref<Record>> records,
                                      const std::optional<Placement>& placement = {});
    /// A record that equals the old one changes nothing. An entity keeps its bookkeeping pairs.
    Status replace(std::span<const ObjectId> ids, std::span<const Ref<Record>> records);
    /// no_object as the entity is the world. A brush entity decides its primitives' group and layer, and a
    /// group its members' layer.
    Status place(std::span<const ObjectId> ids, const Placement& placement);
    /// An entity takes its primitives along.
    Status remove(std::span<const ObjectId> ids);
    /// As clicks would: see bodies_for. One of the two lists is empty.
    Status select(std::span<const ObjectId> objects, std::span<const FaceId> faces);
    Status run(const Invocation& invocation);

    /// All that was done, to commit or preview; the workspace is back where it started. If a command opened
    /// another map, that stays, and only what was done since is in its history.
    Edit finish() &&;

private:
    Edit& edit();
    Status check_fit(const Record& record, const Object* replaced) const;
    Result<Placement> completed(Placement placement) const;
    Status check_movable(std::span<const ObjectId> ids) const;
    /// Of the brush entities among `ids`.
    std::vector<ObjectId> members_of(std::span<const ObjectId> ids) const;
    void branch();
    void leave_branch();

    Workspace& workspace_;
    bool only_edits_;
    std::optional<Edit> pending_;
    std::optional<History> outer_; // While the workspace is on a branch.
};

} // namespace bw
