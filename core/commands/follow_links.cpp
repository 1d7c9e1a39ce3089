#include "commands/follow_links.hpp"

#include "document/linked_groups.hpp"

#include <set>

namespace bw {

Status follow_linked_groups(Edit& edit, const Workspace& workspace) {
    const Document& before = workspace.document();
    if (edit.document().format() != before.format())
        return {}; // Each copy has been converted by itself.
    edit.drop_emptied();
    const std::vector<ObjectId> edited = edited_linked_groups(before, edit.document());
    if (edited.empty())
        return {};

    const Document after = edit.document();
    const Scene& scene = workspace.scene();
    std::map<std::string_view, ObjectId> open_copies;
    for (ObjectId id = workspace.options.open_group; id != no_object; id = before.at(id).placement.group) {
        if (std::find(edited.begin(), edited.end(), id) != edited.end())
            open_copies[before.node(id)->link] = id;
    }
    std::map<std::string_view, std::vector<ObjectId>> new_copies;
    diff(before, after, [&](ObjectId id, const Object* old, const Object* now) {
        if (!old && now->kind() == Kind::group)
            new_copies[now->node()->link].push_back(id);
    });

    GroupMirror mirror(edit, before, scene.hierarchy(), workspace.links_in(after));
    std::set<std::string_view> done;
    for (const ObjectId group : edited) {
        const std::string& link = after.node(group)->link;
        const ObjectId leader = open_copies.contains(link) ? open_copies[link] : group;
        if (!done.insert(link).second || !edit.document().find(leader))
            continue;
        std::vector<ObjectId>& copies = new_copies[link];
        for (const ObjectId id : scene.hierarchy().copies(link)) {
            if (after.node(id) && after.node(id)->link == link)
                copies.push_back(id);
        }
        BW_CHECK(mirror.mirror(leader, copies));
    }
    return {};
}

bool inside_linked_group(const Workspace& workspace) {
    const Document& document = workspace.document();
    for (ObjectId id = workspace.options.open_group; id != no_object; id = document.at(id).placement.group) {
        if (!document.node(id)->link.empty())
            return true;
    }
    return false;
}

} // namespace bw
