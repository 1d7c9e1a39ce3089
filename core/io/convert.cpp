#include "io/convert.hpp"

#include "base/parallel.hpp"
#include "document/map_source.hpp"
#include "geometry/projection.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

#include <bit>

namespace bw {
namespace {

/// A texture coordinate that moves by less, in texels, has been kept.
constexpr double texel_tolerance = 0.01;

struct Conversion {
    const Game& game;
    MapFormat target;
    std::optional<Projection> only_projection;
    bool same_family;  // The target's module understands the source's bytes.
    bool keeps_extras; // And the dialect's own words on a face.
};

/// What became of one object.
struct Outcome {
    Ref<Record> record; // Null if it has to go.
    std::vector<std::string> losses;

    void lose(std::string what) {
        if (std::find(losses.begin(), losses.end(), what) == losses.end())
            losses.push_back(std::move(what));
    }
};

Surface with_fitting_name_and_flags(Surface surface, const Conversion& conversion, Outcome& outcome) {
    const MapFormat& target = conversion.target;
    const std::size_t longest = target.traits().longest_texture;
    if (longest != 0 && surface.texture.text().size() > longest)
        outcome.lose(fmt::format("the texture name '{}' is longer than {} characters", surface.texture.text(),
                                 longest));
    if (surface.flags && !target.has(BW_MAP_FACE_FLAGS)) {
        if (*surface.flags != FaceFlags{})
            outcome.lose("its face flags, such as detail, are dropped");
        surface.flags.reset();
    } else if (!surface.flags && target.has(BW_MAP_FLAGS_BY_DEFAULT)) {
        surface.flags.emplace();
    }
    if (!conversion.keeps_extras && surface.extra != Name()) {
        outcome.lose(fmt::format("the words '{}' after a face are dropped", surface.extra.text()));
        surface.extra = {};
    }
    return surface;
}

Surface reprojected(const Surface& surface, const Brush& brush, std::size_t face,
                    const Conversion& conversion, Outcome& outcome) {
    const MapFormat& target = conversion.target;
    const Projection projection = conversion.only_projection.value_or(
        target.stores(Projection::axes) ? Projection::axes : target.projection());
    Vec2 size(64);
    if (surface.projection == Projection::matrix || projection == Projection::matrix) {
        if (const std::optional<ImageSize> known =
                conversion.game.materials().size_for_face(surface.texture.text()))
            size = {known->width, known->height};
        else
            outcome.lose(fmt::format("the size of the image '{}' is unknown, so its scale is a guess",
                                     surface.texture.text()));
    }
    const Plane plane = plane_through(brush.faces()[face].points).value_or(Plane{Vec3(0, 0, 1), 0});
    const Surface converted = with_projection(surface, projection, plane, size, brush.face_center(face));
    const TextureMap before = texture_map(surface, plane, size), after = texture_map(converted, plane, size);
    for (const std::uint16_t corner : brush.loop(face)) {
        if (!(distance(before.at(brush.corners()[corner]), after.at(brush.corners()[corner])) <=
              texel_tolerance)) {
            outcome.lose(fmt::format("the texture of face {} is sheared, and will be distorted", face));
            break;
        }
    }
    return converted;
}

void check_precision(const Brush& brush, Outcome& outcome) {
    std::vector<Face> faces(brush.faces().begin(), brush.faces().end());
    for (Face& face : faces) {
        for (Vec3& point : face.points)
            point = glm::vec3(point);
    }
    if (brush.valid() && !Brush::make(faces)->valid())
        outcome.lose("it does not survive rounding to single precision");
}

void convert_brush(const Brush& brush, const Conversion& conversion, SurfacePool& pool, Outcome& outcome) {
    std::vector<Face> faces(brush.faces().begin(), brush.faces().end());
    for (std::size_t i = 0; i < faces.size(); ++i) {
        Surface surface = with_fitting_name_and_flags(*faces[i].surface, conversion, outcome);
        if (!conversion.target.stores(surface.projection) ||
            surface.projection != conversion.only_projection.value_or(surface.projection))
            surface = reprojected(surface, brush, i, conversion, outcome);
        if (surface != *faces[i].surface)
            faces[i].surface = pool.intern(surface);
    }
    if (!std::equal(faces.begin(), faces.end(), brush.faces().begin()))
        outcome.record = Brush::make(faces);
    if (conversion.target.has(BW_MAP_FLOATS))
        check_precision(brush, outcome);
}

void convert_node(const Node& node, const Conversion& conversion, Outcome& outcome) {
    if (node.kind != Kind::entity &&
        !conversion.target.has(node.kind == Kind::layer ? BW_MAP_LAYERS : BW_MAP_GROUPS)) {
        outcome.lose(fmt::format("'{}' is dissolved; what it holds stays", node.name));
        outcome.record = nullptr;
    } else if (!conversion.same_family) {
        if (!node.link.empty() && !conversion.target.has(BW_MAP_TEXT))
            outcome.lose(fmt::format("'{}' no longer follows its linked copies", node.name));
        const auto is_own_key = [](const Pair& pair) {
            return !pair.bookkeeping && !iequals(pair.key, "classname");
        };
        if (node.kind != Kind::entity && !conversion.target.has(BW_MAP_TEXT) &&
            std::any_of(node.pairs.begin(), node.pairs.end(), is_own_key))
            outcome.lose(fmt::format("the keys of '{}' are dropped", node.name));
        const bool named_group = node.kind == Kind::group && !node.name.empty();
        if ((named_group || node.locked || node.omitted) && !conversion.target.has(BW_MAP_TEXT))
            outcome.lose(named_group ? fmt::format("the name '{}' is dropped", node.name)
                                     : "its layer is no longer locked or left out of builds");
        Node plain = node;
        if (std::erase_if(plain.pairs, [](const Pair& pair) { return pair.bookkeeping; }) != 0)
            outcome.record = share(std::move(plain));
    }
}

Outcome convert_object(const Object& object, const Conversion& conversion, SurfacePool& pool) {
    Outcome outcome{object.record};
    if (object.brush()) {
        convert_brush(*object.brush(), conversion, pool, outcome);
    } else if (object.node()) {
        convert_node(*object.node(), conversion, outcome);
    } else if (object.patch() && conversion.target.has(BW_MAP_PATCHES)) {
        Patch patch = *object.patch();
        patch.surface = with_fitting_name_and_flags(*patch.surface, conversion, outcome);
        if (patch.surface != object.patch()->surface)
            outcome.record = share(std::move(patch));
    } else if (object.patch() || !conversion.same_family) {
        outcome = {nullptr, {"it is dropped"}};
    }
    return outcome;
}

/// Takes objects out of the layers and groups that have to go, and then removes all that has to.
void remove_dropped(Edit& edit, const ObjectSet& dropped) {
    const Document before = edit.document();
    before.for_each([&](ObjectId id, const Object& object) {
        Placement placement = object.placement;
        for (ObjectId* holder : {&placement.group, &placement.layer})
            *holder = dropped.contains(*holder) ? no_object : *holder;
        edit.place(id, placement);
    });
    dropped.for_each([&](ObjectId id) { edit.remove(id); });
}

} // namespace

std::vector<Loss> convert_map(Edit& edit, const Game& game, const MapFormat& target,
                              std::optional<Projection> projection) {
    const Document before = edit.document();
    if (before.format() == target.name() && !projection)
        return {};
    const auto in_family = [&](const std::string& name) {
        const Result<MapFormat> format = find_map_format(game, name);
        return format && std::string_view(format->traits().family) == target.traits().family;
    };
    const Conversion conversion{game, target, projection,
                                !before.source() || in_family(before.source()->format),
                                in_family(before.format())};

    std::vector<Outcome> outcomes(before.id_limit());
    parallel_for(outcomes.size(), 1024, [&](std::size_t begin, std::size_t end) {
        SurfacePool pool;
        for (std::size_t id = begin; id < end; ++id) {
            if (const Object* object = before.find(static_cast<ObjectId>(id)))
                outcomes[id] = convert_object(*object, conversion, pool);
        }
    });

    std::vector<Loss> losses;
    ObjectSet dropped;
    before.for_each([&](ObjectId id, const Object& object) {
        constexpr const char* kinds[] = {"Brush", "Patch", "Unreadable text", "Entity", "Layer", "Group"};
        for (const std::string& what : outcomes[id].losses)
            losses.push_back(
                {id, fmt::format("{} (object {}) in {}: {}.", kinds[static_cast<int>(object.kind())], id,
                                 target.title(), what)});
        if (outcomes[id].record)
            edit.replace(id, std::move(outcomes[id].record));
        else
            dropped.insert(id);
    });
    remove_dropped(edit, dropped);
    edit.set_format(target.name());
    return losses;
}

std::optional<Projection> chosen_projection(const Document& document, const MapFormat& format) {
    if (std::has_single_bit(format.traits().projections))
        return {};
    for (ObjectId id = 0; id < document.id_limit(); ++id) {
        if (const Brush* brush = document.brush(id); brush && !brush->faces().empty()) {
            const Projection first = brush->faces().front().surface->projection;
            return format.stores(first) ? first : format.projection();
        }
    }
    return {};
}

Status report_losses(const std::vector<Loss>& losses, const Document& original, const std::string& file,
                     bool allowed, Log& log) {
    for (const Loss& loss : losses)
        log.report({allowed ? Severity::warning : Severity::error,
                    {loss.what, file, original.line_of(loss.object)}});
    if (!losses.empty() && !allowed)
        return Error{
            fmt::format("The format cannot hold all of this map ({} listed). Nothing was written. To go on, "
                        "allow the loss with --allow-loss or allow_loss=true.",
                        losses.size()),
            file};
    return {};
}

} // namespace bw
