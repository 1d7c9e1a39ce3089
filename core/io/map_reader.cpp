// Builds a document from what a map module sends.
#include "assets/module_host.hpp"
#include "base/parallel.hpp"
#include "document/edit.hpp"
#include "document/map_source.hpp"
#include "io/map_file.hpp"
#include "io/map_records.hpp"

#include <bw/abi.hpp>
#include <bw/kit/text.hpp>

#include <fmt/core.h>

#include <deque>

namespace bw {
namespace {

constexpr std::size_t max_reported_objects = 100;

/// Primitives whose polygons are built on a worker while the module reads on.
struct Batch {
    std::vector<bw_primitive> primitives;
    std::vector<bw_face> faces;
    std::vector<bw_control_point> points;
    std::vector<SurfaceRef> surfaces;
    std::vector<Ref<Record>> records;
};

Ref<Record> build_record(const Batch& batch, const bw_primitive& primitive, std::vector<Face>& faces) {
    if (primitive.kind == BW_KIND_BRUSH) {
        faces.clear();
        for (const bw_face& face : std::span(batch.faces).subspan(primitive.first, primitive.count))
            faces.push_back({points_of(face), batch.surfaces[face.surface]});
        return Brush::make(faces);
    }
    if (primitive.kind == BW_KIND_OPAQUE)
        return new Record(Kind::opaque);
    return share(patch_from(primitive, batch.points, batch.surfaces[primitive.surface]));
}

void build_records(Batch& batch) {
    std::vector<Ref<Record>> records;
    records.reserve(batch.primitives.size());
    std::vector<Face> faces;
    for (const bw_primitive& primitive : batch.primitives)
        records.push_back(build_record(batch, primitive, faces));
    batch = {.records = std::move(records)};
}

bool fits_together(const bw_map_outline& outline, const std::vector<Ref<Record>>& primitives) {
    const std::span objects(outline.objects, outline.object_count);
    const auto names = [&](std::uint32_t index, std::uint32_t kind) {
        return index == BW_NO_OBJECT || (index < objects.size() && objects[index].kind == kind);
    };
    return std::all_of(objects.begin(), objects.end(), [&](const bw_map_object& object) {
        const bool has_record = object.kind >= BW_KIND_ENTITY
                                    ? object.kind <= BW_KIND_GROUP && object.record < outline.node_count
                                    : object.record < primitives.size() &&
                                          primitives[object.record]->kind == static_cast<Kind>(object.kind);
        return has_record && names(object.entity, BW_KIND_ENTITY) && names(object.group, BW_KIND_GROUP) &&
               names(object.layer, BW_KIND_LAYER) &&
               (object.kind > BW_KIND_PATCH || object.entity != BW_NO_OBJECT);
    });
}

class DocumentSink {
public:
    DocumentSink(const Game& game, const MapFormat& format, std::string_view file, Progress* progress)
        : game_(game), format_(format), file_(file), progress_(progress) {}

    Result<Document> read(const std::string& name, Log& log) {
        jobs_.run([this] { source_->file = PackedText(file_); });
        const ModuleHost host(format_.module(), &game_.files(), log, name);
        const bw_map_sink sink{{this,
                                [](void* self, const bw_primitive_batch* batch) {
                                    auto& reader = *static_cast<DocumentSink*>(self);
                                    return guarded(&reader.refusal_, [&] { return reader.add(*batch); });
                                }},
                               [](void* self, const bw_map_outline* outline, bw_str likely, bw_str possible) {
                                   auto& reader = *static_cast<DocumentSink*>(self);
                                   return guarded(&reader.refusal_, [&] {
                                       return reader.finish(*outline, view(likely), view(possible));
                                   });
                               }};
        const Status status = checked([&](bw_error* error) {
            return format_.api().read(host.get(), to_c(as_bytes(file_)), &sink, error);
        });
        if (refusal_.message[0] != '\0')
            return from_c(refusal_);
        BW_CHECK(status);
        if (!document_)
            return module_fault();
        return *document_;
    }

private:
    Error module_fault() const {
        return {fmt::format("The map module '{}' sent data that does not fit together.", format_.name())};
    }

    SourceSpan keep(bw_str bytes) {
        const auto size = static_cast<std::uint32_t>(bytes.size);
        const std::uintptr_t offset =
            reinterpret_cast<std::uintptr_t>(bytes.data) - reinterpret_cast<std::uintptr_t>(file_.data());
        if (offset <= file_.size() && size <= file_.size() - offset)
            return {static_cast<std::uint32_t>(offset), size};
        const std::size_t start = file_.size() + source_->extra.size();
        if (start + bytes.size > UINT32_MAX)
            throw std::length_error("The map is too large to keep its text.");
        source_->extra += view(bytes);
        return {static_cast<std::uint32_t>(start), size};
    }

    Status add(const bw_primitive_batch& sent) {
        if (progress_ && progress_->cancelled)
            return Error{"Opening was cancelled."};
        if (!is_consistent(sent))
            return module_fault();
        Batch& batch = batches_.emplace_back(Batch{{sent.primitives, sent.primitives + sent.primitive_count},
                                                   {sent.faces, sent.faces + sent.face_count},
                                                   {sent.points, sent.points + sent.point_count}});
        batch.surfaces.reserve(sent.surface_count);
        for (const bw_surface& surface : std::span(sent.surfaces, sent.surface_count))
            batch.surfaces.push_back(pool_.intern(from_c(surface)));
        for (const bw_primitive& primitive : batch.primitives)
            primitive_origins_.push_back({.source = keep(primitive.source), .line = primitive.line});
        if (progress_ && !primitive_origins_.empty() &&
            primitive_origins_.back().source.offset < file_.size())
            progress_->fraction = static_cast<float>(primitive_origins_.back().source.offset) /
                                  static_cast<float>(file_.size());

        // When the workers fall behind, help them: waiting batches are as large as the brushes they become.
        if (waiting_ >= 8) {
            build_records(batch);
            return {};
        }
        ++waiting_;
        jobs_.run([this, &batch] {
            build_records(batch);
            --waiting_;
        });
        return {};
    }

    Result<std::string> choose_format(std::string_view likely, std::string_view possible) const {
        if (likely.empty() && possible.empty())
            return format_.name();
        for (const std::string_view list : {likely, possible}) {
            const std::vector<std::string_view> names = split(list);
            for (const MapFormat& format : map_formats(game_)) {
                if (std::find(names.begin(), names.end(), format.name()) != names.end())
                    return format.name();
            }
        }
        return Error{fmt::format("The map's format is '{}', which the profile '{}' does not use.",
                                 split(likely.empty() ? possible : likely).at(0), game_.profile().name)};
    }

    Status finish(const bw_map_outline& outline, std::string_view likely, std::string_view possible) {
        jobs_.wait();
        std::vector<Ref<Record>> primitives;
        primitives.reserve(primitive_origins_.size());
        for (Batch& batch : batches_)
            std::move(batch.records.begin(), batch.records.end(), std::back_inserter(primitives));
        if (document_ || !fits_together(outline, primitives))
            return module_fault();
        BW_TRY(format, choose_format(likely, possible));

        Edit edit;
        ObjectId world = no_object;
        source_->origins.reserve(outline.object_count);
        for (const bw_map_object& object : std::span(outline.objects, outline.object_count)) {
            const Placement placement{object.entity, object.group, object.layer};
            if (object.kind < BW_KIND_ENTITY) {
                edit.add(primitives[object.record], placement);
                source_->origins.push_back(primitive_origins_[object.record]);
                continue;
            }
            const bw_node& node = outline.nodes[object.record];
            const ObjectId id = edit.add(share(from_c(node, static_cast<Kind>(object.kind))), placement);
            source_->origins.push_back({keep(node.source), keep(node.source_tail), node.line});
            if (world == no_object && object.kind == BW_KIND_ENTITY && (node.flags & BW_NODE_WORLD))
                world = id;
        }
        source_->frame = {keep(outline.source), keep(outline.source_tail)};
        source_->format = format;
        edit.set_format(format);
        edit.set_source(source_, world);
        document_ = std::move(edit).finish().document;
        return {};
    }

    const Game& game_;
    MapFormat format_;
    std::string_view file_;
    Progress* progress_;
    std::shared_ptr<MapSource> source_ = std::make_shared<MapSource>();
    SurfacePool pool_;
    std::deque<Batch> batches_;
    std::vector<Origin> primitive_origins_;
    std::atomic<int> waiting_ = 0;
    std::optional<Document> document_;
    bw_error refusal_{};
    JobGroup jobs_; // Last, so that the jobs end before what they use.
};

void report_invalid_objects(const Document& document, const std::string& name, Log& log) {
    std::size_t count = 0;
    document.for_each([&](ObjectId id, const Object& object) {
        const bool bad_brush = object.brush() && !object.brush()->valid();
        if ((!bad_brush && (!object.patch() || object.patch()->valid())) || ++count > max_reported_objects)
            return;
        const std::string fault = bad_brush ? fmt::format("brush {}", describe(object.brush()->fault()))
                                            : "patch has an impossible size, or reaches outside the world";
        log.warn({fmt::format("The {}. It is kept, but not drawn.", fault), name, document.line_of(id)});
    });
    if (count > max_reported_objects)
        log.warn(
            {fmt::format("{} more brushes or patches are invalid.", count - max_reported_objects), name});
}

} // namespace

Result<Document> read_map(const Game& game, std::string_view bytes, const std::string& name, Log& log,
                          Progress* progress) {
    for (const MapFormat& format : map_formats(game)) {
        if (!format.api().recognizes(to_c(as_bytes(bytes))))
            continue;
        BW_TRY(document, in_file(DocumentSink(game, format, bytes, progress).read(name, log), name));
        report_invalid_objects(document, name, log);
        return document;
    }
    return Error{
        fmt::format("This is not a map in any format that the profile '{}' uses.", game.profile().name), name,
        1};
}

} // namespace bw
