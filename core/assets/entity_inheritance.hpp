// From classes as their files state them to classes that stand alone.
#pragma once
#include "assets/entity_classes.hpp"

namespace bw {

struct StatedClass {
    EntityClass definition;
    std::vector<std::string> bases;
    bool is_base = false;
    bool has_color = false;
    bool has_box = false;
    std::size_t set = 0; // Numbers a file together with its includes. Lower numbers win.
    std::string file;
    std::uint32_t line = 0;
};

/// The classes that can be placed, one for each name. `classes` is in reading order. A base that is missing
/// or leads in a circle is reported and passed over.
std::vector<EntityClass> resolve_inheritance(std::vector<StatedClass> classes, Log& log);

} // namespace bw
