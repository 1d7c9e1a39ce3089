// An entity, a layer or a group.
#pragma once
#include "geometry/shared.hpp"
#include "geometry/transform.hpp"

#include <bw/kit/vector_text.hpp>

#include <string>
#include <vector>

namespace bw {

struct Pair {
    std::string key;
    std::string value;        // Raw: backslashes belong to the game.
    bool bookkeeping = false; // The file format's own record of layers and groups: not for the mapper.

    bool operator==(const Pair&) const = default;
};

struct Node final : Record {
    explicit Node(Kind node_kind = Kind::entity) : Record(node_kind) {}

    std::vector<Pair> pairs; // In file order, repeats included.

    // A layer or a group. The world entity holds the default layer's state.
    std::string name;
    std::optional<glm::u8vec3> color;
    bool hidden = false;
    bool locked = false;
    bool omitted = false; // From builds.
    bool counted = true;  // The file stores it as an entity.

    // A linked group.
    std::string link;    // Shared by the copies. Empty for none.
    Transform transform; // From the shared contents to this copy.

    /// As the games read it: the last of a repeated key, ignoring case. Null if it is not set.
    const std::string* find(std::string_view key) const;
    std::string_view value(std::string_view key) const;
    std::string_view classname() const { return value("classname"); }

    /// Changes the pair that `find` gives, or adds one.
    void set(std::string_view key, std::string_view value);
    /// Every repeat.
    void erase(std::string_view key);

    std::size_t bytes() const override;
};

Node make_entity(std::string_view classname);

} // namespace bw
