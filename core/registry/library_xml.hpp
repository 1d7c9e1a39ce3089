// What a probe found out, and its spelling on the probe's pipe and in the cache.
#pragma once
#include "registry/library.hpp"

#include <tinyxml2.h>

namespace bw {

enum class ProbeOutcome {
    loaded,     // The answer depends on the file alone.
    not_loaded, // It may load later: what it links against can be installed meanwhile.
    no_answer   // It crashed or hung, or the machine was too busy.
};

struct ProbeAnswer {
    ProbeOutcome outcome = ProbeOutcome::no_answer;
    Declaration declaration;
};

/// Adds attributes, then children, to the element that `out` has open.
void write_answer(tinyxml2::XMLPrinter& out, const ProbeAnswer& answer);
ProbeAnswer read_answer(const tinyxml2::XMLElement& element);

/// Empty if there is none.
std::string attribute_text(const tinyxml2::XMLElement& element, const char* name);

/// The child elements called `name`, or all of them.
std::vector<const tinyxml2::XMLElement*> child_elements(const tinyxml2::XMLNode& parent,
                                                        const char* name = nullptr);

} // namespace bw
