// Offers a document to a map module.
#include "assets/module_host.hpp"
#include "document/map_source.hpp"
#include "io/map_file.hpp"
#include "io/map_records.hpp"

#include <bw/map.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

class DocumentSource {
public:
    explicit DocumentSource(const Document& document) : document_(document), text_(document.source()) {
        build_outline();
    }

    bw_map_source map(WriteOptions options) {
        const MapSource* source = document_.source();
        const Origin frame = source ? source->frame : Origin{};
        return {.outline = {objects_.data(), objects_.size(), nodes_.data(), nodes_.size(),
                            text(frame.source), text(frame.source_tail)},
                .source_format = source ? to_c(source->format) : bw_str{},
                .rewrite = options.rewrite,
                .converted = !source || source->format != document_.format(),
                .context = this,
                .fetch = [](void* self, const std::uint32_t* records, std::size_t count,
                            const bw_primitive_sink* sink) {
                    bw_error ignored{};
                    return guarded(&ignored, [&] {
                        return static_cast<DocumentSource*>(self)->send({records, count}, *sink);
                    });
                }};
    }

private:
    bw_str text(const SourceSpan& span) const { return to_c(text_.of(span)); }

    bool edited(ObjectId id, const Object& object) const {
        return object.edited || !document_.source() || id >= document_.source()->origins.size();
    }

    void add_node(ObjectId id, const Object& object) {
        bw_node& node = nodes_.emplace_back(to_c(*object.node()));
        node.source = text(text_.origin(id).source);
        node.source_tail = text(text_.origin(id).source_tail);
        node.line = text_.origin(id).line;
        node.edited = edited(id, object);
        node.flags |= id == document_.world() ? BW_NODE_WORLD : 0;
        node.pairs = pairs_.data() + pairs_.size();
        node.pair_count = object.node()->pairs.size();
        for (const Pair& pair : object.node()->pairs)
            pairs_.push_back({to_c(pair.key), to_c(pair.value), pair.bookkeeping});
    }

    void build_outline() {
        std::vector<std::uint32_t> index_of(document_.id_limit(), BW_NO_OBJECT);
        std::uint32_t object_count = 0;
        std::size_t pair_count = 0;
        document_.for_each([&](ObjectId id, const Object& object) {
            index_of[id] = object_count++;
            pair_count += object.node() ? object.node()->pairs.size() : 0;
        });
        objects_.reserve(object_count);
        pairs_.reserve(pair_count); // The nodes point into it.
        const auto index = [&](ObjectId id) { return id == no_object ? BW_NO_OBJECT : index_of[id]; };
        document_.for_each([&](ObjectId id, const Object& object) {
            const std::size_t record = object.node() ? nodes_.size() : primitives_.size();
            objects_.push_back({static_cast<std::uint32_t>(object.kind()), static_cast<std::uint32_t>(record),
                                index(object.placement.entity), index(object.placement.group),
                                index(object.placement.layer)});
            if (object.node())
                add_node(id, object);
            else
                primitives_.push_back(id);
        });
    }

    Status send(std::span<const std::uint32_t> records, const bw_primitive_sink& sink) const {
        std::vector<ObjectId> ids;
        ids.reserve(records.size());
        for (const std::uint32_t record : records)
            ids.push_back(primitives_.at(record));
        PrimitiveBatch batch = to_c(document_, ids);
        for (std::size_t index = 0; index < ids.size(); ++index) {
            const ObjectId id = ids[index];
            bw_primitive& primitive = batch.primitives[index];
            primitive.source = text(text_.origin(id).source);
            primitive.line = text_.origin(id).line;
            primitive.edited = edited(id, document_.at(id));
        }
        return batch.send(sink);
    }

    const Document& document_;
    SourceText text_;
    std::vector<bw_map_object> objects_;
    std::vector<bw_node> nodes_;
    std::vector<bw_pair> pairs_;
    std::vector<ObjectId> primitives_; // By record number.
};

} // namespace

bw_byte_sink sink_for(const WriteBytes& write) {
    return {const_cast<WriteBytes*>(&write), [](void* context, bw_bytes bytes) {
                return (*static_cast<const WriteBytes*>(context))(as_text(view(bytes)));
            }};
}

Status lend_map(const Document& document, const std::function<Status(const bw_map_source&)>& use) {
    DocumentSource source(document);
    return use(source.map({}));
}

Status write_map(const Game& game, const Document& document, const WriteBytes& write, Log& log,
                 WriteOptions options) {
    BW_TRY(format, find_map_format(game, document.format()));
    if (!format.writable())
        return Error{
            fmt::format("{} maps can be read but not written. Choose another format.", format.title())};
    DocumentSource source(document);
    const bw_map_source map = source.map(options);
    const ModuleHost host(format.module(), &game.files(), log);
    const bw_byte_sink sink = sink_for(write);
    return checked([&](bw_error* error) { return format.api().write(host.get(), &map, &sink, error); });
}

} // namespace bw
