// Drawing the surfaces of a compiled Quake 3 or Wolfenstein map that the engine may draw from one place.
#include "bobtoolz.hpp"

#include <bw/kit/binary.hpp>
#include <bw/kit/path.hpp>

#include <map>

namespace bw::bobtoolz {
namespace {

constexpr Color surface_color{90, 255, 140, 230}, eye_color{255, 230, 80, 255};
/// Records read for one view. Lists may overlap, so a small damaged file could otherwise ask for any number.
constexpr std::size_t most_records = 8'000'000;

enum Lump {
    planes = 2,
    nodes = 3,
    leaves = 4,
    leaf_surfaces = 5,
    vertices = 10,
    indices = 11,
    surfaces = 13,
    visibility = 16
};

struct Header {
    char magic[4];
    std::int32_t version;
    struct {
        std::uint32_t offset, size;
    } lumps[17];
};
struct BspPlane {
    float normal[3], distance;
};
struct BspNode {
    std::uint32_t plane;
    std::int32_t children[2], bounds[6];
};
struct BspLeaf {
    std::int32_t cluster, area, bounds[6];
    std::uint32_t first_surface, surface_count, first_brush, brush_count;
};
struct BspVertex {
    float position[3], rest[8];
};
struct BspSurface {
    static constexpr std::int32_t patch = 2;

    std::int32_t shader, fog, type;
    std::uint32_t first_vertex, vertex_count, first_index, index_count, lighting[17], width, height;
};
static_assert(sizeof(BspNode) == 36 && sizeof(BspLeaf) == 48 && sizeof(BspVertex) == 44 &&
              sizeof(BspSurface) == 104);

/// Reads only the records that are asked for.
struct Bsp {
    Bytes file;
    Header header;
    std::size_t records_read = 0;

    static Result<Bsp> open(Bytes file) {
        BW_TRY(header, read_at<Header>(file, 0, "a header"));
        if (field_text(header.magic) != "IBSP" || (header.version != 46 && header.version != 47))
            return Error{"This is not a compiled Quake 3 or Wolfenstein map."};
        for (const auto& lump : header.lumps)
            BW_CHECK(slice(file, lump.offset, lump.size, 1, "one of its lists"));
        return Bsp{file, header};
    }

    template <class Record>
    std::size_t count(Lump lump) const {
        return header.lumps[lump].size / sizeof(Record);
    }

    template <class Record>
    Result<Record> read(Lump lump, std::uint64_t index) {
        if (index >= count<Record>(lump))
            return error_at(header.lumps[lump].offset,
                            "The file is damaged: it points past the end of a list.");
        if (++records_read > most_records)
            return Error{"The file is damaged, or too much is visible to draw."};
        return read_at<Record>(file, header.lumps[lump].offset + index * sizeof(Record), "a record");
    }

    Result<Vec3> position(const BspSurface& surface, std::uint64_t index) {
        BW_TRY(vertex, read<BspVertex>(vertices, surface.first_vertex + index));
        const Vec3 point(vertex.position[0], vertex.position[1], vertex.position[2]);
        if (!std::isfinite(point.x + point.y + point.z))
            return error_at(header.lumps[vertices].offset, "The file is damaged: a vertex is not a number.");
        return point;
    }
};

/// Negative inside a wall.
Result<std::int32_t> cluster_at(Bsp& bsp, const Vec3& point) {
    std::int32_t index = 0;
    for (std::size_t depth = 0; index >= 0; ++depth) {
        if (depth > bsp.count<BspNode>(nodes))
            return Error{"The file is damaged: its tree has a loop."};
        BW_TRY(node, bsp.read<BspNode>(nodes, static_cast<std::uint32_t>(index)));
        BW_TRY(plane, bsp.read<BspPlane>(planes, node.plane));
        const Vec3 normal(plane.normal[0], plane.normal[1], plane.normal[2]);
        index = node.children[dot(normal, point) >= plane.distance ? 0 : 1];
    }
    BW_TRY(leaf, bsp.read<BspLeaf>(leaves, static_cast<std::uint32_t>(~index)));
    return leaf.cluster;
}

Result<bool> sees(Bsp& bsp, std::uint64_t from, std::uint64_t to) {
    if (bsp.header.lumps[visibility].size == 0)
        return true;
    BW_TRY(row_bytes, bsp.read<std::uint32_t>(visibility, 1));
    BW_TRY(bits, bsp.read<std::uint8_t>(visibility, 8 + from * row_bytes + to / 8));
    return (bits >> to % 8 & 1) != 0;
}

/// The curves along the edges of a patch's pieces.
Status trace_patch(Bsp& bsp, const BspSurface& surface, std::vector<Stroke>& strokes) {
    const auto trace = [&](std::uint64_t first, std::uint64_t stride) -> Status {
        std::array<Vec3, 3> controls;
        for (std::size_t step = 0; step < 3; ++step) {
            BW_TRY(point, bsp.position(surface, first + step * stride));
            controls[step] = point;
        }
        strokes.push_back({bezier_points(controls, 4), surface_color});
        return {};
    };
    for (std::uint64_t row = 0; surface.width >= 3 && row < surface.height; row += 2) {
        for (std::uint64_t column = 0; column < surface.width; column += 2) {
            if (column + 2 < surface.width)
                BW_CHECK(trace(row * surface.width + column, 1));
            if (row + 2 < surface.height)
                BW_CHECK(trace(row * surface.width + column, surface.width));
        }
    }
    return {};
}

/// The edges that only one of the surface's triangles has.
Status trace_rim(Bsp& bsp, const BspSurface& surface, std::vector<Stroke>& strokes) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> uses;
    for (std::uint64_t corner = 0; corner < surface.index_count / 3 * std::uint64_t{3}; ++corner) {
        BW_TRY(from, bsp.read<std::uint32_t>(indices, surface.first_index + corner));
        BW_TRY(to, bsp.read<std::uint32_t>(indices, surface.first_index + corner / 3 * 3 + (corner + 1) % 3));
        ++uses[std::minmax(from, to)];
    }
    for (const auto& [edge, count] : uses) {
        if (count > 1)
            continue;
        BW_TRY(from, bsp.position(surface, edge.first));
        BW_TRY(to, bsp.position(surface, edge.second));
        strokes.push_back({{from, to}, surface_color});
    }
    return {};
}

struct Sight {
    Vec3 eye{0};
    std::vector<Stroke> strokes;
    std::string summary;
};

Result<Sight> sight_from(Bytes file, const Vec3& eye) {
    BW_TRY(bsp, Bsp::open(file));
    BW_TRY(cluster, cluster_at(bsp, eye));
    if (cluster < 0)
        return Error{"That place is inside a wall of the compiled map, or outside it."};
    Sight sight{eye};
    std::unordered_set<std::uint32_t> seen;
    for (std::size_t index = 0; index < bsp.count<BspLeaf>(leaves); ++index) {
        BW_TRY(leaf, bsp.read<BspLeaf>(leaves, index));
        if (leaf.cluster < 0)
            continue;
        BW_TRY(visible,
               sees(bsp, static_cast<std::uint32_t>(cluster), static_cast<std::uint32_t>(leaf.cluster)));
        for (std::uint64_t entry = 0; visible && entry < leaf.surface_count; ++entry) {
            BW_TRY(number, bsp.read<std::uint32_t>(leaf_surfaces, leaf.first_surface + entry));
            if (!seen.insert(number).second)
                continue;
            BW_TRY(surface, bsp.read<BspSurface>(surfaces, number));
            BW_CHECK(
                (surface.type == BspSurface::patch ? trace_patch : trace_rim)(bsp, surface, sight.strokes));
        }
    }
    sight.summary = fmt::format("{} of {} surfaces{}", seen.size(), bsp.count<BspSurface>(surfaces),
                                bsp.header.lumps[visibility].size == 0 ? " (vis was not run)" : "");
    return sight;
}

struct VisArgs {
    std::optional<std::string> path;
    std::optional<Vec3> at;
};

/// Beside the map, or else in the game's maps folder.
Result<std::string> compiled_path(const Editor& editor) {
    const std::string map(view(editor.state().path));
    if (map.empty())
        return Error{"Save and build the map first."};
    const std::string beside = std::string(without_extension(map)) + ".bsp";
    for (const std::string& path : {beside, "maps/" + std::string(file_name(beside))}) {
        if (editor.host().has_file(path))
            return path;
    }
    return Error{fmt::format("There is no {}. Build the map first.", file_name(beside))};
}

Result<Sight> look(const Editor& editor, const VisArgs& args) {
    BW_TRY(path, args.path ? Result<std::string>(*args.path) : compiled_path(editor));
    BW_TRY(selection, selection_bounds(editor));
    const Vec3 eye =
        args.at.value_or(selection.empty() ? to_vec3(editor.state().camera.position) : selection.center());
    BW_TRY(file, editor.host().read_file(path));
    return in_file(sight_from(as_bytes(file), eye), path);
}

} // namespace

void add_vis_viewer(Editor editor) {
    const auto shown = std::make_shared<std::optional<Sight>>();
    editor.add_command(
        {.id = "bobtoolz.show_vis",
         .title = "Show Visible Surfaces",
         .help = "Outline what the compiled map may draw from the selection's middle, or from the camera.",
         .section = plot_section},
        [shown](Session& session, const VisArgs& args) -> Status {
            BW_TRY(sight, look(session, args));
            session.host().note({fmt::format("Visible: {}.", sight.summary)});
            *shown = std::move(sight);
            return {};
        },
        option(&VisArgs::path, "path", "The compiled map. Else this map's").as(BW_TYPE_FILE_TO_READ),
        option(&VisArgs::at, "at", "The place to look from"));
    editor.add_command({.id = "bobtoolz.hide_vis",
                        .title = "Hide Visible Surfaces",
                        .help = "Stop outlining the compiled map's surfaces.",
                        .section = plot_section,
                        .enabled = [shown] { return shown->has_value(); }},
                       [shown](Session&) {
                           shown->reset();
                           return Status{};
                       });
    editor.add_overlay([shown](Overlay& overlay) {
        if (const std::optional<Sight>& sight = *shown) {
            draw_strokes(overlay, sight->strokes);
            overlay.text(sight->eye, sight->summary, eye_color);
        }
        return Status{};
    });
    on_opening(editor, [shown] { shown->reset(); });
}

} // namespace bw::bobtoolz
