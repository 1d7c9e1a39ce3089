// Reads, changes and writes maps through the real modules.
#pragma once
#include "io/convert.hpp"
#include "io/map_file.hpp"
#include "support/test_game.hpp"

namespace bw::test {

struct MapBench {
    TestLog log;
    std::shared_ptr<Game> game = load_game("generic", log);

    MapBench() { log.text.clear(); }

    Result<Document> attempt(std::string_view bytes) { return read_map(*game, bytes, "sample", log); }
    Document read(std::string_view bytes) { return must(attempt(bytes)); }
    std::string saved(const Document& document, WriteOptions options = {}) {
        return must(map_bytes(*game, document, log, options));
    }

    /// `change` takes an Edit.
    template <class Change>
    static Document changed(const Document& document, const Change& change) {
        Edit edit({document});
        change(edit);
        return std::move(edit).finish().document;
    }

    Document converted(const Document& document, std::string_view format) {
        return changed(document,
                       [&](Edit& edit) { convert_map(edit, *game, must(find_map_format(*game, format))); });
    }
};

inline std::vector<ObjectId> ids_of(const Document& document, Kind kind) {
    std::vector<ObjectId> ids;
    document.for_each([&](ObjectId id, const Object& object) {
        if (object.kind() == kind)
            ids.push_back(id);
    });
    return ids;
}

/// The first entity whose `key` has that value.
inline ObjectId entity_with(const Document& document, std::string_view key, std::string_view value) {
    for (const ObjectId id : ids_of(document, Kind::entity)) {
        if (document.node(id)->value(key) == value)
            return id;
    }
    FAIL("No entity has " << key << " = " << value);
    return no_object;
}

inline Document with_key(const Document& document, ObjectId entity, std::string_view key,
                         std::string_view value) {
    Node node = *document.node(entity);
    node.set(key, value);
    return MapBench::changed(document, [&](Edit& edit) { edit.replace(entity, share(std::move(node))); });
}

/// "key=value;" for each pair, in order.
inline std::string keys_text(const Node& node) {
    std::string text;
    for (const Pair& pair : node.pairs)
        text += pair.key + "=" + pair.value + ";";
    return text;
}

/// "entities brushes patches faces", with only the entities that the file stores as such.
inline std::string counts_text(const Document& document) {
    std::size_t entities = 0, faces = 0;
    document.for_each([&](ObjectId, const Object& object) {
        entities += object.node() && object.node()->counted;
        faces += object.brush() ? object.brush()->faces().size() : 0;
    });
    return std::to_string(entities) + " " + std::to_string(ids_of(document, Kind::brush).size()) + " " +
           std::to_string(ids_of(document, Kind::patch).size()) + " " + std::to_string(faces);
}

} // namespace bw::test
