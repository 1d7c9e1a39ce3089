#include "xmap.hpp"

#include <bw/kit/text.hpp>

#include <array>
#include <filesystem>

namespace bw::xmap {
namespace {

constexpr std::size_t batch_size = 512;
constexpr std::size_t flush_size = std::size_t{1} << 20;

/// Nothing if `text` is not UTF-8.
std::optional<std::u32string> code_points(std::string_view text) {
    try {
        return std::filesystem::path(std::u8string(text.begin(), text.end())).u32string();
    } catch (const std::system_error&) {
        return std::nullopt;
    }
}

/// As ASCII, which is right whatever encoding the file declares.
Status append_escaped(std::string& out, std::string_view text) {
    const auto is_plain = [](char32_t c) {
        return c >= ' ' && c < 0x7F && c != '&' && c != '<' && c != '>' && c != '"';
    };
    const auto is_allowed = [](char32_t c) {
        return c == '\t' || c == '\n' || c == '\r' || (c >= ' ' && c != 0xFFFE && c != 0xFFFF);
    };
    if (std::all_of(text.begin(), text.end(), is_plain)) {
        out += text;
        return {};
    }
    const std::optional<std::u32string> characters = code_points(text);
    if (!characters || !std::all_of(characters->begin(), characters->end(), is_allowed))
        return Error{"XML cannot store \"" + std::string(text.substr(0, 64)) +
                     "\": it is not UTF-8, or holds a control character."};
    for (const char32_t c : *characters)
        out += is_plain(c) ? std::string(1, static_cast<char>(c)) : "&#" + std::to_string(c) + ";";
    return {};
}

/// The comments, unknown elements and spaces before the element `name`, with which `source` ends.
std::string_view lead_of(std::string_view source, std::string_view name) {
    std::size_t start = 0;
    for (std::size_t tag = next_tag(source, 0); tag != std::string_view::npos;
         tag = next_tag(source, tag + 1)) {
        const std::string_view rest = source.substr(tag + 1);
        if (rest.substr(0, rest.find_first_of(" \t\r\n/>")) == name)
            start = tag;
    }
    return source.substr(0, start);
}

class Writer {
public:
    Writer(Host host, const bw_map_source& map, const bw_byte_sink& sink)
        : host_(host), map_(map), sink_(sink), objects_(map.outline.objects, map.outline.object_count),
          // <mapq3/> has no inside to write into.
          own_sources_(view(map.source_format) == "xmap" &&
                       (objects_.empty() || !view(map.outline.source).ends_with("/>"))),
          prolog_(own_sources_ ? view(map.outline.source) : "<?xml version=\"1.0\"?>\n<mapq3>"),
          newline_(prolog_.find("\r\n") == std::string_view::npos ? "\n" : "\r\n"),
          columns_first_(lists_columns_first(prolog_)) {}

    Status write() {
        std::vector<std::uint32_t> entities;
        std::vector<std::vector<std::uint32_t>> primitives(objects_.size());
        bool has_holders = false;
        for (std::uint32_t index = 0; index < objects_.size(); ++index) {
            const bw_map_object& object = objects_[index];
            if (object.kind == BW_KIND_ENTITY)
                entities.push_back(index);
            else if (object.kind > BW_KIND_ENTITY)
                has_holders = true;
            else if (object.kind != BW_KIND_OPAQUE || own_sources_)
                primitives.at(object.entity).push_back(object.record);
        }
        if (has_holders)
            host_.warn({"XMAP does not store layers and groups. What they hold is saved without them."});
        // The compilers take the first entity for the world.
        std::stable_partition(entities.begin(), entities.end(), [&](std::uint32_t index) {
            return (node(index).flags & BW_NODE_WORLD) && source(node(index).source).empty();
        });

        out_ = prolog_;
        for (const std::uint32_t index : entities)
            BW_CHECK(write_entity(node(index), primitives[index], index == entities.back()));
        out_ += own_sources_ ? view(map_.outline.source_tail) : "\n</mapq3>\n";
        return bw::write(sink_, out_);
    }

private:
    const bw_node& node(std::uint32_t index) const { return map_.outline.nodes[objects_[index].record]; }
    std::string_view source(bw_str bytes) const { return own_sources_ ? view(bytes) : ""; }

    void start_line(std::size_t depth) { out_.append(newline_).append(2 * depth, ' '); }

    /// Writes the object's old text if that still holds, and otherwise what leads up to its element.
    bool keeps_text(std::string_view old, bool edited, std::string_view element, std::size_t depth) {
        const bool keeps = !old.empty() && !edited && !map_.rewrite;
        if (old.empty())
            start_line(depth);
        out_ += keeps ? old : lead_of(old, element);
        return keeps;
    }

    Status write_keys(const bw_node& entity) {
        out_ += "<entity>";
        for (const bw_pair& pair : std::span(entity.pairs, entity.pair_count)) {
            if (pair.bookkeeping)
                continue;
            start_line(2);
            out_ += "<epair key=\"";
            BW_CHECK(append_escaped(out_, view(pair.key)));
            out_ += "\" value=\"";
            BW_CHECK(append_escaped(out_, view(pair.value)));
            out_ += "\"/>";
        }
        return {};
    }

    Status write_entity(const bw_node& entity, std::span<const std::uint32_t> records, bool is_last) {
        if (!keeps_text(source(entity.source), entity.edited, "entity", 1))
            BW_CHECK(write_keys(entity));
        for (std::size_t first = 0; first < records.size(); first += batch_size)
            BW_CHECK(fetch(map_, records.subspan(first, std::min(batch_size, records.size() - first)),
                           [&](const bw_primitive_batch& batch) { return write_batch(batch); }));

        // Where a damaged file stopped being read, its rest follows as it was.
        const bool was_left_open = !source(entity.source).empty() && is_last;
        out_ += source(entity.source_tail);
        if (source(entity.source_tail).empty() && !was_left_open) {
            start_line(1);
            out_ += "</entity>";
        }
        return {};
    }

    Status write_batch(const bw_primitive_batch& batch) {
        for (const bw_primitive& primitive : std::span(batch.primitives, batch.primitive_count)) {
            const std::string_view old = source(primitive.source);
            const bool is_brush = primitive.kind == BW_KIND_BRUSH;
            if (primitive.kind == BW_KIND_OPAQUE)
                out_ += old;
            else if (!keeps_text(old, primitive.edited, is_brush ? "brush" : "patch", 2))
                BW_CHECK(is_brush ? write_brush(batch, primitive) : write_patch(batch, primitive));
        }
        if (out_.size() >= flush_size) {
            BW_CHECK(bw::write(sink_, out_));
            out_.clear();
        }
        return {};
    }

    void append_numbers(std::span<const double> numbers) {
        for (const double& number : numbers) {
            out_ += &number == numbers.data() ? "" : " ";
            append_number(out_, number);
        }
    }

    void write_numbers(std::string_view element, std::initializer_list<double> numbers, std::size_t depth) {
        start_line(depth);
        out_.append("<").append(element).append(">");
        append_numbers(numbers);
        out_.append("</").append(element).append(">");
    }

    Status write_shader(const bw_surface& surface, std::size_t depth) {
        start_line(depth);
        out_ += "<shader>";
        if (surface.extra.size == 0 || view(surface.extra) != view(surface.texture))
            out_ += texture_folder;
        BW_CHECK(append_escaped(out_, view(surface.texture)));
        out_ += "</shader>";
        return {};
    }

    void write_flags(const bw_surface& surface, std::size_t depth) {
        write_numbers(
            "flags",
            {static_cast<double>(surface.contents), static_cast<double>(surface.flags), surface.value},
            depth);
    }

    Status write_plane(const bw_face& face, const bw_surface& surface) {
        start_line(3);
        out_ += "<plane>";
        BW_CHECK(write_shader(surface, 4));
        const auto& [a, b, c] = face.points;
        write_numbers("planepts", {a[0], a[1], a[2], b[0], b[1], b[2], c[0], c[1], c[2]}, 4);
        if (surface.projection == BW_PROJECTION_MATRIX)
            write_numbers(
                "bpmatrix",
                {surface.u[0], surface.u[1], surface.u[2], surface.v[0], surface.v[1], surface.v[2]}, 4);
        else if (surface.projection == BW_PROJECTION_STANDARD)
            write_numbers(
                "texdef",
                {surface.shift[0], surface.shift[1], surface.rotation, surface.scale[0], surface.scale[1]},
                4);
        else
            return Error{"XMAP cannot store a face with Valve 220 texture axes."};
        if (surface.has_flags)
            write_flags(surface, 4);
        start_line(3);
        out_ += "</plane>";
        return {};
    }

    Status write_brush(const bw_primitive_batch& batch, const bw_primitive& brush) {
        out_ += "<brush>";
        for (const bw_face& face : std::span(batch.faces + brush.first, brush.count))
            BW_CHECK(write_plane(face, batch.surfaces[face.surface]));
        start_line(2);
        out_ += "</brush>";
        return {};
    }

    Status write_patch(const bw_primitive_batch& batch, const bw_primitive& patch) {
        const bw_surface& surface = batch.surfaces[patch.surface];
        out_ += "<patch>";
        BW_CHECK(write_shader(surface, 3));
        start_line(3);
        out_ += "<matrix width=\"" + std::to_string(patch.width) + "\" height=\"" +
                std::to_string(patch.height) + "\">";
        for (std::size_t i = 0; i < patch.count; ++i) {
            const auto& [position, uv] = batch.points[patch.first + point_index(i, patch, columns_first_)];
            start_line(4);
            append_numbers(std::array{position[0], position[1], position[2], uv[0], uv[1]});
        }
        start_line(3);
        out_ += "</matrix>";
        // Radiant gives a patch no flags, so they are added only when they say something.
        if (surface.contents != 0 || surface.flags != 0 || surface.value != 0)
            write_flags(surface, 3);
        start_line(2);
        out_ += "</patch>";
        return {};
    }

    Host host_;
    const bw_map_source& map_;
    const bw_byte_sink& sink_;
    std::span<const bw_map_object> objects_;
    bool own_sources_;
    std::string_view prolog_;
    std::string_view newline_;
    bool columns_first_;
    std::string out_;
};

} // namespace

Status write(Host host, const bw_map_source& map, const bw_byte_sink& out) {
    return Writer(host, map, out).write();
}

} // namespace bw::xmap
