#include "document/fingerprint.hpp"

#include "base/parallel.hpp"
#include "document/map_source.hpp"

#include <bw/kit/text.hpp>

#include <mutex>

namespace bw {
namespace {

/// Corners that two editors derive from different points of the same planes agree to this many parts of a
/// unit.
constexpr double corner_steps = 1024;

Hash hash_of(double number) {
    return std::bit_cast<Hash>(number + 0.0); // Without the sign of a zero.
}

Hash hash_of(const Vec3& point, double steps) {
    return mixed(mixed(hash_of(rounded(point.x, steps)), hash_of(rounded(point.y, steps))),
                 hash_of(rounded(point.z, steps)));
}

// Sums are used wherever order means nothing.
Fingerprint of_brush(const Brush& brush) {
    Fingerprint print;
    for (const Vec3& corner : brush.corners()) {
        print.place += hash_of(corner, corner_steps);
        print.form += hash_of(corner - brush.bounds().min, corner_steps);
    }
    for (std::size_t i = 0; i < brush.faces().size(); ++i) {
        const Face& face = brush.faces()[i];
        Hash where =
            hash_of(brush.face_center(i), corner_steps / 3); // A step that no usual centre falls between.
        if (brush.loop(i).empty())
            print.place += where =
                mixed(mixed(where, hash_of(face.points[0], 1e9)), hash_of(face.points[2], 1e9));
        print.whole += mixed(where, surface_hash(*face.surface));
        const auto alike = [&](const Face& other) { return other.surface->texture == face.surface->texture; };
        if (std::none_of(brush.faces().begin(), brush.faces().begin() + static_cast<std::ptrdiff_t>(i),
                         alike))
            print.skin += mixed(face.surface->texture.index(), 0);
    }
    print.whole = mixed(print.whole, print.place);
    return print;
}

Fingerprint of_patch(const Patch& patch) {
    Fingerprint print{surface_hash(*patch.surface), patch.width, patch.width, patch.surface->texture.index()};
    for (const auto& [position, uv] : patch.points) {
        print.whole = mixed(print.whole, hash_of(Vec3(uv, 0), 1e9));
        print.place = mixed(print.place, hash_of(position, 1e9));
        print.form = mixed(print.form, hash_of(position - patch.points[0].position, corner_steps));
    }
    print.whole = mixed(print.whole, print.place);
    return print;
}

Fingerprint of_node(const Node& node) {
    Fingerprint print{.skin = bw::hash_of(node.classname())};
    Hash origin = 0;
    for (const Pair& pair : node.pairs) {
        if (!pair.bookkeeping)
            (iequals(pair.key, "origin") ? origin : print.form) +=
                mixed(bw::hash_of(pair.key), value_hash(pair.value));
    }
    print.place = mixed(mixed(print.skin, origin), bw::hash_of(node.name));
    print.whole = mixed(mixed(print.place, print.form), bw::hash_of(node.link));
    print.whole = mixed(print.whole, node.hidden + 2 * node.locked + 4 * node.omitted);
    print.whole = mixed(print.whole, node.color ? hash_of(Vec3(*node.color), 1) : 0);
    for (const Vec3& column : {node.transform.linear[0], node.transform.linear[1], node.transform.linear[2],
                               node.transform.offset})
        print.whole = mixed(print.whole, hash_of(column, 1e6));
    return print;
}

} // namespace

Hash mixed(Hash first, Hash second) {
    Hash hash = (std::rotl(first, 23) + 0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9;
    hash = (hash ^ hash >> 31 ^ second) * 0x94D049BB133111EB;
    hash = (hash ^ hash >> 32) * 0xBF58476D1CE4E5B9;
    return hash ^ hash >> 29;
}

Hash hash_of(std::string_view text) {
    return std::hash<std::string_view>{}(text);
}

Hash value_hash(std::string_view value) {
    constexpr double exact_below = 1e15; // Longer numbers, such as ids, would lose digits.
    Hash hash = 0;
    for (const std::string_view word : split(value)) {
        const std::optional<double> number = parse_number(word);
        if (!number || std::abs(*number) >= exact_below)
            return hash_of(value);
        hash = mixed(hash, hash_of(*number));
    }
    return hash;
}

Hash surface_hash(const Surface& surface) {
    const FaceFlags flags = surface.flags.value_or(FaceFlags{});
    Hash hash = mixed(Hash{surface.texture.index()} << 32 | surface.extra.index(), surface.flags.has_value());
    hash = mixed(hash, Hash{static_cast<std::uint32_t>(flags.contents)} << 32 |
                           static_cast<std::uint32_t>(flags.flags));
    for (const double number :
         {surface.shift.x, surface.shift.y, surface.scale.x, surface.scale.y, surface.rotation, flags.value})
        hash = mixed(hash, hash_of(number));
    return surface.projection == Projection::standard
               ? hash
               : mixed(mixed(hash, hash_of(surface.u, 1e12)), hash_of(surface.v, 1e12));
}

std::vector<Fingerprint> fingerprints(const Document& document) {
    std::vector<Fingerprint> prints(document.id_limit());
    std::once_flag unpacked;
    SourceText text;
    parallel_for(prints.size(), 4096, [&](std::size_t begin, std::size_t end) {
        for (auto id = static_cast<ObjectId>(begin); id < end; ++id) {
            const Object* object = document.find(id);
            if (object && object->kind() == Kind::opaque) {
                std::call_once(unpacked, [&] { text = SourceText(document.source()); });
                const Hash hash = hash_of(trim(text.of(text.origin(id).source)));
                prints[id] = {hash, hash, hash, hash};
            } else if (object) {
                prints[id] = object->brush()   ? of_brush(*object->brush())
                             : object->patch() ? of_patch(*object->patch())
                                               : of_node(*object->node());
            }
        }
    });
    return prints;
}

} // namespace bw
