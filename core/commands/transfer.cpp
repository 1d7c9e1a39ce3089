#include "commands/transfer.hpp"

#include "commands/selecting.hpp"
#include "document/copy_objects.hpp"
#include "document/links.hpp"
#include "io/convert.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

/// How far ahead of the camera things go when no surface is there, in units.
constexpr double camera_reach = 256;

Result<Document> converted(const Workspace& workspace, const Document& document, const MapFormat& format,
                           const std::string& name, std::optional<Projection> projection = {}) {
    Edit edit({document});
    BW_CHECK(report_losses(convert_map(edit, workspace.game(), format, projection), document, name, true,
                           workspace.log()));
    return std::move(edit).finish().document;
}

/// Finds or adds a layer for each of `other`'s.
std::unordered_map<ObjectId, ObjectId> merge_layers(Edit& edit, const Workspace& workspace,
                                                    const Document& other) {
    std::unordered_map<std::string_view, ObjectId> by_name;
    for (const ObjectId id : workspace.scene().hierarchy().layers())
        by_name.emplace(workspace.document().node(id)->name, id);
    std::unordered_map<ObjectId, ObjectId> layers;
    other.for_each([&](ObjectId id, const Object& object) {
        if (object.kind() != Kind::layer)
            return;
        const auto same = by_name.find(object.node()->name);
        layers[id] = same != by_name.end() ? same->second : edit.add(record_for_copy(object));
    });
    return layers;
}

bool takes_a_name(const Workspace& workspace, const Document& document, const ObjectSet& objects) {
    bool taken = false;
    objects.for_each([&](ObjectId id) {
        if (const Node* entity = document.node(id); entity && !taken) {
            const LinkIndex& names = workspace.links_in(workspace.document());
            taken = !names.named(names.rules().name_of(*entity)).empty() ||
                    !names.team(names.rules().team_of(*entity)).empty();
        }
    });
    return taken;
}

} // namespace

Result<ObjectSet> merge_map(Edit& edit, const Workspace& workspace, const Document& other,
                            const std::string& name, const MergeOptions& options) {
    BW_TRY(fitting, converted(workspace, other, workspace.format(), name,
                              chosen_projection(workspace.document(), workspace.format())));
    ObjectSet bodies, groups;
    fitting.for_each([&](ObjectId id, const Object& object) {
        if (object.kind() == Kind::opaque)
            workspace.log().warn({"Text that cannot be read is left out.", name, fitting.line_of(id)});
        bodies.set(id, fitting.is_body(id, object));
        groups.set(id, object.kind() == Kind::group && object.members != 0);
    });
    ObjectSet objects = with_holders(fitting, bodies);
    if (objects.empty())
        return Error{"There is no brush, patch or entity in it.", name};
    groups.for_each([&](ObjectId id) { objects.insert(id); }); // Also those that hold something left out.

    const Placement placement = workspace.new_placement(edit, Kind::entity);
    Destination destination{options.group != no_object ? options.group : placement.group, placement.layer};
    if (destination.group == no_object)
        destination.layers = merge_layers(edit, workspace, fitting);
    const ObjectSet copies = copy_objects(edit, fitting, objects, destination);

    if (options.names == Names::fresh ||
        (options.names == Names::unique && takes_a_name(workspace, fitting, objects))) {
        const LinkIndex& names = workspace.links_in(edit.document());
        FreshNames fresh(names);
        rename_links(edit, copies, names.rules(), fresh);
    }
    return bodies_among(edit.document(), copies);
}

Result<Document> selection_as_map(const Workspace& workspace, const std::string& name) {
    BW_TRY(format, format_for_saving(workspace.game(), workspace.document().format(), name));
    Edit edit;
    edit.set_format(workspace.document().format());
    edit.world();
    copy_objects(edit, workspace.document(), selected_with_holders(workspace), Destination{});
    return converted(workspace, std::move(edit).finish().document, format, name);
}

Vec3 offset_to_pointer(const Workspace& workspace, const Bounds& box) {
    if (box.empty())
        return Vec3(0);
    const View& view = workspace.active_view();
    const Vec2 pixel = workspace.pointer.value_or(view.size / 2.0);
    const double grid = workspace.options.grid;
    if (view.flat()) {
        Vec3 offset = snapped(view.flat_point(pixel) - box.center(), grid);
        offset[view.depth_axis()] = 0;
        return offset;
    }
    const std::optional<Hit> hit = workspace.scene().pick(view.ray(pixel));
    if (!hit)
        return snapped(view.ray(pixel).at(camera_reach + length(box.size()) / 2) - box.center(), grid);
    Vec3 offset = snapped(hit->point - box.center(), grid);
    // Away from the surface rather than into it, if the two do not meet on the grid.
    const int axis = dominant_axis(hit->normal);
    const double side = std::copysign(1, hit->normal[axis]);
    const double gap = side * (hit->point[axis] - (side > 0 ? box.min : box.max)[axis]);
    offset[axis] = side * std::ceil((gap - weld_epsilon) / grid) * grid;
    return offset;
}

Status check_format_holds(const Workspace& workspace, std::uint32_t feature, std::string_view what) {
    if (!workspace.format().has(feature))
        return Error{fmt::format("{} maps cannot hold {}. Convert the map to another format first.",
                                 workspace.format().title(), what)};
    return {};
}

Status check_name(std::string_view name) {
    if (trim(name).empty() || name.find_first_of("\"\r\n") != std::string_view::npos || name.ends_with('\\'))
        return Error{"A name cannot be empty, hold a quote or a line break, or end in a backslash."};
    return {};
}

ObjectId add_group(Edit& edit, const Workspace& workspace, std::string name) {
    Node group(Kind::group);
    group.name = std::move(name);
    return edit.add(share(std::move(group)), workspace.new_placement(edit, Kind::group));
}

} // namespace bw
