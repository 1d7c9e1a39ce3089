#include "build/subjects.hpp"

#include <boost/container_hash/hash.hpp>

#include <algorithm>
#include <map>

namespace bw {
namespace {

/// Equal for an object and what it becomes in a file, even one of single precision.
std::size_t signature(const Object& object) {
    std::size_t hash = static_cast<std::size_t>(object.kind());
    const auto add = [&](const Vec3& point) {
        for (int axis = 0; axis < 3; ++axis)
            boost::hash_combine(hash, static_cast<float>(point[axis]) + 0.0F);
    };
    if (const Brush* brush = object.brush()) {
        for (const Face& face : brush->faces())
            std::for_each(face.points.begin(), face.points.end(), add);
    } else if (const Patch* patch = object.patch()) {
        for (const auto& point : patch->points)
            add(point.position);
    } else if (object.kind() == Kind::entity) {
        for (const char* key : {"classname", "origin", "targetname"})
            boost::hash_combine(hash, object.node()->value(key));
    }
    return hash;
}

} // namespace

Subjects::Subjects(const Document& exported, const Document& read_back) {
    std::multimap<std::size_t, ObjectId> unmatched; // Equal objects are matched in order.
    exported.for_each([&](ObjectId id, const Object& object) { unmatched.emplace(signature(object), id); });

    read_back.for_each([&](ObjectId read_id, const Object& object) {
        ObjectId id = no_object;
        const std::size_t wanted = signature(object);
        if (const auto match = unmatched.lower_bound(wanted);
            match != unmatched.end() && match->first == wanted) {
            id = match->second;
            unmatched.erase(match);
        }
        by_index_.push_back(id);
        lines_.push_back(std::max(read_back.line_of(read_id), lines_.empty() ? 0 : lines_.back()));
        if (object.node() && object.node()->counted)
            entities_.push_back({id});
        else if (object.kind() <= Kind::patch && !entities_.empty())
            entities_.back().primitives.push_back(id);
    });
}

ObjectId Subjects::find(const BuildEntry& entry) const {
    switch (entry.subject) {
    case BW_SUBJECT_OBJECT:
        return entry.number < by_index_.size() ? by_index_[entry.number] : no_object;
    case BW_SUBJECT_ENTITY:
    case BW_SUBJECT_BRUSH: {
        if (entry.number >= entities_.size())
            return no_object;
        const FileEntity& entity = entities_[entry.number];
        if (entry.subject == BW_SUBJECT_ENTITY || entity.primitives.empty())
            return entity.id;
        return entry.primitive < entity.primitives.size() ? entity.primitives[entry.primitive] : no_object;
    }
    case BW_SUBJECT_LINE: {
        const auto after = std::upper_bound(lines_.begin(), lines_.end(), entry.number);
        return after == lines_.begin() ? no_object : by_index_[after - lines_.begin() - 1];
    }
    default:
        return no_object;
    }
}

} // namespace bw
