#include "document/node.hpp"

#include <bw/kit/text.hpp>

namespace bw {

const std::string* Node::find(std::string_view key) const {
    const auto pair =
        std::find_if(pairs.rbegin(), pairs.rend(), [&](const Pair& p) { return iequals(p.key, key); });
    return pair == pairs.rend() ? nullptr : &pair->value;
}

std::string_view Node::value(std::string_view key) const {
    const std::string* found = find(key);
    return found ? *found : std::string_view{};
}

void Node::set(std::string_view key, std::string_view value) {
    if (const std::string* found = find(key))
        *const_cast<std::string*>(found) = value;
    else
        pairs.push_back({std::string(key), std::string(value)});
}

void Node::erase(std::string_view key) {
    std::erase_if(pairs, [doomed = std::string(key)](const Pair& pair) { return iequals(pair.key, doomed); });
}

std::size_t Node::bytes() const {
    std::size_t total = sizeof *this;
    for (const Pair& pair : pairs)
        total += sizeof pair + pair.key.size() + pair.value.size();
    return total;
}

Node make_entity(std::string_view classname) {
    Node entity;
    entity.set("classname", classname);
    return entity;
}

} // namespace bw
