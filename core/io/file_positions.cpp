#include "io/file_positions.hpp"

#include "document/map_source.hpp"

#include <fmt/core.h>

namespace bw {
namespace {

/// The node in whose entity the file stores a primitive.
ObjectId stored_in(const Document& document, const Placement& placement) {
    if (placement.entity == document.world()) {
        for (const ObjectId holder : {placement.group, placement.layer}) {
            if (document.node(holder) && document.node(holder)->counted)
                return holder;
        }
    }
    return placement.entity;
}

std::size_t count_lines(const PackedText& file) {
    std::string text(file.size(), '\0');
    file.unpack(text.data());
    const char line_end = text.find('\n') == std::string::npos ? '\r' : '\n';
    return static_cast<std::size_t>(std::count(text.begin(), text.end(), line_end)) +
           !text.ends_with(line_end);
}

bool same_keys(const Node& a, const Node& b) {
    const auto own_pairs = [](std::vector<Pair> pairs) {
        std::erase_if(pairs, [](const Pair& pair) { return pair.bookkeeping; });
        return pairs;
    };
    return a.kind == Kind::entity ? a.classname() == b.classname() && own_pairs(a.pairs) == own_pairs(b.pairs)
                                  : a.name == b.name;
}

/// Some formats store numbers in single precision.
bool same_point(const Vec3& a, const Vec3& b) {
    return glm::vec3(a) == glm::vec3(b);
}

bool same_contents(const Object& a, const Object& b) {
    if (a.kind() != b.kind())
        return false;
    if (a.brush()) {
        const std::span<const Face> ours = a.brush()->faces(), theirs = b.brush()->faces();
        return std::equal(
            ours.begin(), ours.end(), theirs.begin(), theirs.end(), [](const Face& x, const Face& y) {
                return x.surface->texture == y.surface->texture &&
                       std::equal(x.points.begin(), x.points.end(), y.points.begin(), same_point);
            });
    }
    if (a.patch()) {
        const std::vector<ControlPoint>&ours = a.patch()->points, &theirs = b.patch()->points;
        return std::equal(
            ours.begin(), ours.end(), theirs.begin(), theirs.end(),
            [](const ControlPoint& x, const ControlPoint& y) { return same_point(x.position, y.position); });
    }
    return !a.node() || same_keys(*a.node(), *b.node());
}

/// The objects of `document` that equal the object `id` of `model`, and lie in equal holders.
std::vector<ObjectId> lookalikes(const Document& document, const Document& model, ObjectId id) {
    const Object& wanted = model.at(id);
    const auto same_holder = [&](ObjectId ours, ObjectId theirs) {
        if (ours == no_object || theirs == no_object)
            return ours == theirs;
        return (ours == document.world() && theirs == model.world()) ||
               same_contents(document.at(ours), model.at(theirs));
    };
    std::vector<ObjectId> found;
    document.for_each([&](ObjectId candidate, const Object& object) {
        if (same_contents(object, wanted) && same_holder(object.placement.entity, wanted.placement.entity) &&
            same_holder(object.placement.group, wanted.placement.group) &&
            same_holder(object.placement.layer, wanted.placement.layer))
            found.push_back(candidate);
    });
    return found;
}

} // namespace

Result<ObjectId> object_at_line(const Document& read, std::uint32_t line) {
    ObjectId best = no_object, first = no_object;
    read.for_each([&](ObjectId id, const Object&) {
        const std::uint32_t start = read.line_of(id);
        if (start != 0 && first == no_object)
            first = id;
        if (start != 0 && start <= line && start > read.line_of(best))
            best = id;
    });
    if (first == no_object)
        return Error{"The map's file has no lines with objects on them."};
    if (const std::size_t lines = count_lines(read.source()->file); line > lines)
        return Error{fmt::format("The map's file has only {} lines.", lines)};
    return best == no_object ? first : best;
}

Result<ObjectId> object_by_number(const Document& read, std::uint32_t entity,
                                  std::optional<std::uint32_t> brush) {
    std::vector<ObjectId> entities, members;
    read.for_each([&](ObjectId id, const Object& object) {
        if (object.node() && object.node()->counted)
            entities.push_back(id);
    });
    if (entity >= entities.size())
        return Error{fmt::format("The map's file has {} entities, numbered from 0.", entities.size())};
    if (!brush)
        return entities[entity];
    read.for_each([&](ObjectId id, const Object& object) {
        if (!object.node() && stored_in(read, object.placement) == entities[entity])
            members.push_back(id);
    });
    if (*brush >= members.size())
        return Error{fmt::format("Entity {} has {} brushes, numbered from 0.", entity, members.size())};
    return members[*brush];
}

ObjectId counterpart(const Document& read, ObjectId id, const Document& written) {
    if (id == read.world())
        return written.world();
    // A writer may regroup objects, but it keeps the order of those that it stores alike.
    const std::vector<ObjectId> twins = lookalikes(read, read, id), originals = lookalikes(written, read, id);
    const auto rank = static_cast<std::size_t>(std::find(twins.begin(), twins.end(), id) - twins.begin());
    return twins.size() == originals.size() ? originals[rank] : no_object;
}

} // namespace bw
