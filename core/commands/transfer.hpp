// Bringing objects into the open map from another, and taking them out as one.
#pragma once
#include "commands/declare.hpp"

namespace bw {

/// What becomes of the link names in a copy.
enum class Names {
    keep,
    fresh,
    unique // Fresh if the map already has one of them.
};

template <class Args>
Field<Args> names_choice(Names Args::* member) {
    return choice(member, "names", "Keep the link names, make fresh ones, or do that only if one is taken",
                  {"keep", "fresh", "unique"});
}

struct MergeOptions {
    Names names = Names::unique;
    ObjectId group = no_object; // A new group that receives everything; else the open group or the layers do.
};

/// Copies all of `other`, which was read from `name`, into the edit in the edit's format, and returns the new
/// bodies. Its world joins ours, and its layers those of the same name. What is lost is logged as warnings.
Result<ObjectSet> merge_map(Edit& edit, const Workspace& workspace, const Document& other,
                            const std::string& name, const MergeOptions& options = {});

/// The selection as a map of its own, in the format that suits a file called `name`. Losses are logged too.
Result<Document> selection_as_map(const Workspace& workspace, const std::string& name);

/// The offset, in whole grid steps, that takes `box` to the pointer, or without one to the middle of the
/// active view. In the camera it comes to rest against the surface there.
Vec3 offset_to_pointer(const Workspace& workspace, const Bounds& box);

/// Fails, naming `what`, unless the map's format has `feature`, a BW_MAP_ bit.
Status check_format_holds(const Workspace& workspace, std::uint32_t feature, std::string_view what);

/// Fails if no map file could hold it as the name of a layer or group.
Status check_name(std::string_view name);

/// Adds an empty group in the current layer and the open group.
ObjectId add_group(Edit& edit, const Workspace& workspace, std::string name);

} // namespace bw
