// Fixing what the checker finds.
#include "commands/declare.hpp"
#include "commands/entity_editing.hpp"
#include "document/entity_pose.hpp"
#include "geometry/reshape.hpp"
#include "scene/live_check.hpp"
#include "scene/start_view.hpp"
#include "scene/walls.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

struct FixArgs {
    Rule rule = Rule::unreadable;
    std::vector<ObjectId> ids;
};

void add_player_start(Edit& edit, const Workspace& workspace) {
    const Profile& profile = workspace.game().profile();
    const View& camera = workspace.camera();
    const ObjectId id = add_point_entity(edit, workspace, player_start_classes(profile).front(),
                                         snapped(camera.position - Vec3(0, 0, eye_height(profile)), 1));
    const double yaw = std::round(camera.yaw - 360 * std::floor(camera.yaw / 360));
    change_keys(edit, id, [&](Node& entity) { entity.set("angle", number_text(yaw)); });
    edit.selection() = {};
    edit.selection().objects.insert(id);
}

bool snap_corners(Edit& edit, ObjectId id) {
    const Brush& brush = *edit.document().brush(id);
    std::vector<Vec3> corners(brush.corners().begin(), brush.corners().end());
    for (Vec3& corner : corners)
        corner = snapped(corner, 1);
    const Ref<Brush> result = with_corners(brush, corners);
    if (result)
        edit.replace(id, result);
    return result != nullptr;
}

bool dig_out(Edit& edit, const Workspace& workspace, Walls& walls, ObjectId id) {
    const Vec3 origin = origin_of(*edit.document().node(id));
    const Bounds box = workspace.scene().bounds_of(id);
    const std::optional<Vec3> free = walls.way_out(origin, {box.min - origin, box.max - origin});
    if (free)
        change_keys(edit, id, [&](Node& entity) { entity.set("origin", vector_text(tidy(*free))); });
    return free.has_value();
}

/// False if this one cannot be fixed.
bool fix_one(Edit& edit, const Workspace& workspace, Walls& walls, Rule rule, ObjectId id) {
    if (rule == Rule::off_grid)
        return snap_corners(edit, id);
    if (rule == Rule::buried_entity)
        return dig_out(edit, workspace, walls, id);
    if (rule == Rule::no_player_start) {
        add_player_start(edit, workspace);
    } else if (rule == Rule::dangling_link) {
        const LinkIndex& index = workspace.entities().links();
        remove_links(edit, id, index.rules(),
                     [&](const Link& link) { return index.named(link.name).empty(); });
    } else {
        edit.remove(id);
    }
    return true;
}

Status fix(Edit& edit, const Workspace& workspace, const FixArgs& args) {
    const RuleInfo& rule = info_of(args.rule);
    if (!rule.fix)
        return Error{fmt::format("{} have no automatic fix.", rule.title)};
    ObjectSet wanted;
    for (const ObjectId id : args.ids)
        wanted.set(id, workspace.document().find(id) != nullptr);
    std::vector<ObjectId> ids;
    for (const Problem& problem : workspace.check().finish(workspace.document())) {
        if (problem.rule == args.rule && (args.ids.empty() || wanted.contains(problem.object)))
            ids.push_back(problem.object);
    }
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    if (ids.empty() && !args.ids.empty())
        return Error{"There is no such problem there."};

    Walls walls(workspace.game(), workspace.scene());
    std::size_t left = 0;
    for (const ObjectId id : ids)
        left += !fix_one(edit, workspace, walls, args.rule, id);
    if (left == 0)
        return {};
    Error cause{fmt::format("{} of {} could not be fixed: {}.", left, ids.size(),
                            args.rule == Rule::off_grid ? "snapping would ruin the brush"
                                                        : "there is no room nearby")};
    if (left == ids.size())
        return cause;
    workspace.log().warn(std::move(cause));
    return {};
}

} // namespace

void add_problem_commands(CommandTable& table) {
    std::vector<std::string> names;
    for (const RuleInfo& rule : problem_rules())
        names.emplace_back(rule.name);
    Field<FixArgs> rule = choice(&FixArgs::rule, "rule", "The kind of problem", names);
    rule.parameter.required = true;
    rule.parameter.fallback.reset();
    table.add<fix>({.id = "problems.fix",
                    .title = "Fix Problems...",
                    .help = "Fix the problems of one rule, as one undo step."},
                   rule, option(&FixArgs::ids, "ids", "The objects that have them; else all"));
}

} // namespace bw
