// Text maps through the real module and the real document.
#pragma once
#include "document/edit.hpp"
#include "io/map_file.hpp"
#include "support/test_game.hpp"

namespace bw::test {

/// Has every map module.
const Game& generic_game();

/// A map, with what was reported while it was read.
struct OpenMap {
    explicit OpenMap(std::string_view text);

    /// In file order.
    std::vector<ObjectId> ids(Kind kind) const;
    std::size_t count(Kind kind) const { return ids(kind).size(); }
    ObjectId brush_id(std::size_t number) const { return ids(Kind::brush).at(number); }
    const Brush& brush(std::size_t number) const { return *document.brush(brush_id(number)); }
    const Node& entity(std::size_t number) const { return *document.node(ids(Kind::entity).at(number)); }
    /// The layer or group with this name, or the entity with this `targetname`.
    ObjectId named(std::string_view name) const;
    const Placement& placement(ObjectId id) const { return document.at(id).placement; }

    void edit(const std::function<void(Edit&)>& change);
    void change_node(ObjectId id, const std::function<void(Node&)>& change);
    void change_faces(std::size_t brush_number, const std::function<void(std::vector<Face>&)>& change);
    /// To the world.
    ObjectId add_box(std::string_view texture, Placement where = {});

    Result<std::string> try_saving(WriteOptions options = {}) const;
    std::string saved(WriteOptions options = {}) const { return must(try_saving(options)); }

    Document document;
    std::string messages;
};

/// Every key, number and name, and what each object belongs to. Equal for maps that hold the same.
std::string contents(const Document& document);

void change_surface(Face& face, const std::function<void(Surface&)>& change);

/// `text` with the first `from` changed to `to`. There must be one.
std::string replaced(std::string text, std::string_view from, std::string_view to);
std::string with_line_ends(std::string_view text, std::string_view line_end);

} // namespace bw::test
