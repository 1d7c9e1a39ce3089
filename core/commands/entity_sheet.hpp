// The keys of some entities, as an inspector lists them.
#pragma once
#include "assets/entity_classes.hpp"
#include "document/document.hpp"

namespace bw {

struct SheetRow {
    /// From the class, or else guessed from the key's name. A flags key has all 32 options, in order.
    KeyDefinition definition;
    int repeat = 1;                                 // Which of a repeated key, from 1.
    bool present = false;                           // On any of the entities.
    bool mixed = false;                             // They differ in it, or some lack it.
    std::string value;                              // Unless it is mixed.
    std::uint32_t bits_of_any = 0, bits_of_all = 0; // Of a flags key.
};

struct EntitySheet {
    std::string title;       // "3 × light"
    std::string description; // Of the class, if they all have the same.
    /// The classname, the keys that all their classes define, and then the others that any entity has.
    std::vector<SheetRow> rows;
};

EntitySheet entity_sheet(const Document& document, std::span<const ObjectId> entities,
                         const EntityClasses& classes);

/// Of a color255 or color1 value. Nothing unless it starts with three numbers.
std::optional<glm::u8vec3> color_of(std::string_view value, KeyType type);
/// `value` with another colour. What follows the three numbers, such as a brightness, stays.
std::string with_color(std::string_view value, KeyType type, glm::u8vec3 color);

} // namespace bw
