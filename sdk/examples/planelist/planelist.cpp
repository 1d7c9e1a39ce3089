// A map module in C++, for a format with one thing on each line. The first entity is the world.
//
//     planelist
//     entity
//     key "classname" "worldspawn"
//     brush
//     face NINE COORDINATES  SHIFT SHIFT  ROTATION  SCALE SCALE  "TEXTURE"
//
// It keeps no source text, so a save spells every line afresh.
#include <bw/map.hpp>

#include <array>
#include <charconv>
#include <deque>
#include <iomanip>
#include <sstream>

namespace {

using namespace bw;

constexpr std::string_view signature = "planelist";

constexpr bw_map_traits traits{.title = "Plane list",
                               .extensions = "planes",
                               .family = "planelist",
                               .projections = BW_PROJECTION_STANDARD};

/// In the order of a `face` line.
template <class Face, class Surface>
auto numbers_of(Face& face, Surface& surface) {
    auto& [a, b, c] = face.points;
    return std::array{&a[0],
                      &a[1],
                      &a[2],
                      &b[0],
                      &b[1],
                      &b[2],
                      &c[0],
                      &c[1],
                      &c[2],
                      &surface.shift[0],
                      &surface.shift[1],
                      &surface.rotation,
                      &surface.scale[0],
                      &surface.scale[1]};
}

bool recognizes(Bytes file) {
    return as_text(file).starts_with(signature);
}

class Reader {
public:
    /// False if the line makes no sense here.
    bool add_line(std::istream& words, std::uint32_t line) {
        std::string keyword;
        if (!(words >> keyword) || line == 1)
            return true;
        if (keyword == "entity") {
            entity_ = static_cast<std::uint32_t>(objects_.size());
            add_object(BW_KIND_ENTITY, nodes_.size(), BW_NO_OBJECT);
            const std::uint32_t world = nodes_.empty() ? BW_NODE_WORLD : 0;
            nodes_.push_back({.flags = BW_NODE_COUNTED | world, .line = line});
            pairs_.emplace_back();
        } else if (keyword == "key" && !nodes_.empty()) {
            pairs_.back().push_back({.key = quoted(words), .value = quoted(words)});
        } else if (keyword == "brush" && !nodes_.empty()) {
            add_object(BW_KIND_BRUSH, batch_.primitives.size(), entity_);
            batch_.primitives.push_back({.kind = BW_KIND_BRUSH,
                                         .line = line,
                                         .first = static_cast<std::uint32_t>(batch_.faces.size())});
        } else if (keyword == "face" && !batch_.primitives.empty()) {
            bw_face face{.surface = static_cast<std::uint32_t>(batch_.surfaces.size())};
            bw_surface surface{.projection = BW_PROJECTION_STANDARD};
            for (double* number : numbers_of(face, surface))
                words >> *number;
            surface.texture = quoted(words);
            batch_.faces.push_back(face);
            batch_.surfaces.push_back(surface);
            ++batch_.primitives.back().count;
        } else {
            return false;
        }
        return !words.fail();
    }

    Status send(const bw_map_sink& sink) {
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            nodes_[index].pairs = pairs_[index].data();
            nodes_[index].pair_count = pairs_[index].size();
        }
        BW_CHECK(batch_.send(sink.primitives));
        return finish(sink, {objects_.data(), objects_.size(), nodes_.data(), nodes_.size()});
    }

private:
    void add_object(std::uint32_t kind, std::size_t record, std::uint32_t entity) {
        objects_.push_back({kind, static_cast<std::uint32_t>(record), entity, BW_NO_OBJECT, BW_NO_OBJECT});
    }

    bw_str quoted(std::istream& words) {
        words >> std::quoted(strings_.emplace_back());
        return to_c(strings_.back());
    }

    std::deque<std::string> strings_; // The records point into these.
    PrimitiveBatch batch_;
    std::vector<bw_map_object> objects_;
    std::vector<bw_node> nodes_;
    std::vector<std::vector<bw_pair>> pairs_; // By node.
    std::uint32_t entity_ = BW_NO_OBJECT;
};

Status read_file(Host, Bytes file, const bw_map_sink& sink) {
    Reader reader;
    std::istringstream lines{std::string(as_text(file))};
    std::uint32_t number = 0;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        words.imbue(std::locale::classic());
        if (!reader.add_line(words, ++number))
            return Error{.message = "This is not an entity, key, brush or face that can stand here.",
                         .line = number};
    }
    return reader.send(sink);
}

Status write_brushes(const bw_primitive_batch& batch, std::ostream& text) {
    for (const bw_primitive& brush : std::span(batch.primitives, batch.primitive_count)) {
        if (brush.kind != BW_KIND_BRUSH)
            return Error{"A plane list holds only brushes."};
        text << "brush\n";
        for (const bw_face& face : std::span(batch.faces + brush.first, brush.count)) {
            const bw_surface& surface = batch.surfaces[face.surface];
            text << "face ";
            for (const double* number : numbers_of(face, surface)) {
                char digits[32];
                text << std::string_view(digits, std::to_chars(digits, std::end(digits), *number).ptr) << ' ';
            }
            text << std::quoted(view(surface.texture)) << '\n';
        }
    }
    return {};
}

Status write_file(Host, const bw_map_source& map, const bw_byte_sink& out) {
    const std::span objects(map.outline.objects, map.outline.object_count);
    std::vector<std::size_t> entities;
    std::vector<std::vector<std::uint32_t>> primitives_of(objects.size());
    for (std::size_t index = 0; index < objects.size(); ++index) {
        const bw_map_object& object = objects[index];
        if (object.kind == BW_KIND_ENTITY) {
            const bool world = map.outline.nodes[object.record].flags & BW_NODE_WORLD;
            entities.insert(world ? entities.begin() : entities.end(), index);
        } else if (object.kind < BW_KIND_ENTITY && object.entity != BW_NO_OBJECT) {
            primitives_of[object.entity].push_back(object.record);
        } else {
            return Error{"A plane list holds only entities and their brushes."};
        }
    }

    std::ostringstream text;
    text << signature << '\n';
    for (const std::size_t index : entities) {
        const bw_node& node = map.outline.nodes[objects[index].record];
        text << "entity\n";
        for (const bw_pair& pair : std::span(node.pairs, node.pair_count))
            text << "key " << std::quoted(view(pair.key)) << ' ' << std::quoted(view(pair.value)) << '\n';
        BW_CHECK(fetch(map, primitives_of[index],
                       [&](const bw_primitive_batch& batch) { return write_brushes(batch, text); }));
    }
    return write(out, text.view());
}

} // namespace

BW_MODULE("planelist", bw::provide_map<traits, recognizes, read_file, write_file>("planelist"));
