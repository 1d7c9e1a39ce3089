#include "writer.hpp"

#include "layer_comments.hpp"
#include "plan.hpp"
#include "primitive_writer.hpp"
#include "sources.hpp"

namespace bw::textmap {
namespace {

// Together these bound the text in memory, to about 5 MB for ordinary brushes.
constexpr std::size_t parts_in_chunk = 512;
constexpr std::size_t chunks_at_once = 16;

/// The text of consecutive parts.
struct Chunk {
    std::span<Part> parts;
    std::string text;
    Status status;
};

std::string title_of(const bw_primitive_batch& batch, const bw_primitive& primitive) {
    const bool is_patch = primitive.kind == BW_KIND_PATCH;
    std::string title = is_patch ? "patch" : "brush";
    if (primitive.line == 0 && primitive.count > 0) {
        title += " near";
        for (const double number :
             is_patch ? batch.points[primitive.first].position : batch.faces[primitive.first].points[0])
            title += " " + (std::isfinite(number) ? number_text(number) : "?");
    }
    return title;
}

Status format_parts(const bw_map_source& map, const Plan& plan, const bw_primitive_batch& batch,
                    Chunk& chunk) {
    PrimitiveWriter writer(plan.manner, map.rewrite);
    std::vector<std::size_t> ends;
    const bw_primitive* next = batch.primitives;
    chunk.text.clear();
    for (Part& part : chunk.parts) {
        if (part.record != Part::none) {
            const bw_primitive& primitive = *next++;
            part.text = plan.keeps_sources ? view(primitive.source) : std::string_view();
            part.starts_line = part.text.empty();
            if (primitive.kind == BW_KIND_OPAQUE) {
                part.is_cut_off = part.text.ends_with(cut_off_mark);
                part.text.remove_suffix(part.is_cut_off);
            } else if (primitive.edited || part.text.empty() || map.rewrite) {
                const std::string_view source = std::exchange(part.text, {});
                if (const Status status = writer.write(batch, primitive, source, part.number, chunk.text);
                    !status)
                    return unwritable(title_of(batch, primitive), primitive.line, status.error());
            }
        }
        ends.push_back(chunk.text.append(part.text).size());
    }
    for (std::size_t i = 0, start = 0; i < ends.size(); start = ends[i++])
        chunk.parts[i].text = std::string_view(chunk.text).substr(start, ends[i] - start);
    return {};
}

/// [any thread] Points each part's text into the chunk's.
Status format_chunk(const bw_map_source& map, const Plan& plan, Chunk& chunk) {
    std::vector<std::uint32_t> records;
    for (const Part& part : chunk.parts) {
        if (part.record != Part::none)
            records.push_back(part.record);
    }
    if (records.empty())
        return format_parts(map, plan, {}, chunk);
    return fetch(map, records,
                 [&](const bw_primitive_batch& batch) { return format_parts(map, plan, batch, chunk); });
}

/// Writes chunks in order, adding what depends on the text before: line ends and layer comments.
class Joiner {
public:
    Joiner(const Plan& plan, const bw_byte_sink& out) : plan_(plan), out_(out) {}

    Status add(const Chunk& chunk) {
        std::string joined;
        Splicer splicer(chunk.text, joined, plan_.manner.line_end);
        bool changed = false;
        for (const Part& part : chunk.parts) {
            if (part.text.empty())
                continue;
            const std::optional<std::string> lead = corrected_lead(part);
            const bool breaks_line = !at_line_start_ && (part.starts_line || after_cut_off_ || lead);
            if (breaks_line)
                splicer.replace(part.text.substr(0, 0)).append(plan_.manner.line_end);
            if (lead)
                splicer.replace(lead_of(part.text)).append(*lead);
            changed |= breaks_line || lead;
            at_line_start_ = ends_line(part.text) || without_bom(part.text).empty();
            after_cut_off_ = part.is_cut_off;
        }
        if (changed)
            splicer.finish();
        return write(out_, changed ? joined : chunk.text);
    }

private:
    /// New comments for a part that its own would put in the wrong layer.
    std::optional<std::string> corrected_lead(const Part& part) {
        if (!part.is_object || (plan_.comment_layer_count == 0 && !plan_.renumbers_layers))
            return std::nullopt;
        const std::string_view lead = lead_of(part.text);
        const std::uint32_t before = std::exchange(layer_, layer_after(lead, layer_));
        const std::uint32_t reached =
            layer_ < plan_.comment_layer_count ? layer_ : 0; // As the reader has it.
        const bool is_stale = reached != layer_ && plan_.renumbers_layers;
        if (!is_stale && (part.layer == Part::none || part.layer == reached))
            return std::nullopt;
        layer_ = part.layer == Part::none ? before : part.layer;
        return lead_to_layer(lead, before, layer_, line_end_of(part.text, plan_.manner.line_end));
    }

    const Plan& plan_;
    const bw_byte_sink& out_;
    bool at_line_start_ = true, after_cut_off_ = false;
    std::uint32_t layer_ = 0;
};

} // namespace

Status write_map(const Dialect& dialect, Host host, const bw_map_source& map, const bw_byte_sink& out) {
    Plan plan;
    BW_CHECK(make_plan(map, dialect, plan));
    Joiner joiner(plan, out);
    std::vector<Chunk> chunks(chunks_at_once);
    for (std::span<Part> rest = plan.parts; !rest.empty();) {
        std::size_t count = 0;
        for (; count < chunks.size() && !rest.empty(); ++count) {
            chunks[count].parts = rest.first(std::min(rest.size(), parts_in_chunk));
            rest = rest.subspan(chunks[count].parts.size());
        }
        host.parallel_for(count,
                          [&](std::size_t i) { chunks[i].status = format_chunk(map, plan, chunks[i]); });
        for (const Chunk& chunk : std::span(chunks).first(count)) {
            BW_CHECK(chunk.status);
            BW_CHECK(joiner.add(chunk));
        }
    }
    return write(out, plan.ending);
}

} // namespace bw::textmap
