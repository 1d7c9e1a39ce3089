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

std::optional<Vec3> parse_vector(std::string_view text) {
    Vec3 vector;
    for (int axis = 0; axis < 3; ++axis) {
        text = trim(text);
        const std::string_view word = text.substr(0, text.find_first_of(whitespace));
        const std::optional<double> number = parse_number(word);
        if (!number)
            return std::nullopt;
        vector[axis] = *number;
        text.remove_prefix(word.size());
    }
    return text.empty() ? std::optional(vector) : std::nullopt;
}

std::string vector_text(const Vec3& vector) {
    return number_text(vector.x) + ' ' + number_text(vector.y) + ' ' + number_text(vector.z);
}

} // namespace bw
