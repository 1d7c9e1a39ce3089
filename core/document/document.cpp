#include "document/document.hpp"

#include "document/map_source.hpp"

namespace bw {

Document::Document() : table_(std::make_shared<Table>()) {}

std::uint32_t Document::line_of(ObjectId id) const {
    return source() && id < source()->origins.size() ? source()->origins[id].line : 0;
}

static bool alike(const Object& a, const Object& b) {
    return a.record == b.record && a.placement == b.placement && (a.members == 0) == (b.members == 0);
}

void diff(const Document& before, const Document& after,
          const std::function<void(ObjectId, const Object*, const Object*)>& changed) {
    if (before == after)
        return;
    const auto &old_leaves = before.table_->leaves, &new_leaves = after.table_->leaves;
    for (std::size_t leaf = 0; leaf < std::max(old_leaves.size(), new_leaves.size()); ++leaf) {
        const auto leaf_of = [&](const auto& leaves) {
            return leaf < leaves.size() ? leaves[leaf].get() : nullptr;
        };
        if (leaf_of(old_leaves) == leaf_of(new_leaves))
            continue;
        for (std::size_t slot = 0; slot < Document::leaf_size; ++slot) {
            const auto id = static_cast<ObjectId>(leaf * Document::leaf_size + slot);
            const Object *old = before.find(id), *now = after.find(id);
            if (old && now ? !alike(*old, *now) : old != now)
                changed(id, old, now);
        }
    }
}

ObjectSet bodies_among(const Document& document, const ObjectSet& objects) {
    ObjectSet bodies;
    objects.for_each([&](ObjectId id) {
        if (const Object* object = document.find(id); object && document.is_body(id, *object))
            bodies.insert(id);
    });
    return bodies;
}

} // namespace bw
