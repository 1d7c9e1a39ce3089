#pragma once
#include "script.hpp"

#include <bw/shader.hpp>

namespace bw::q3 {

/// What an editor needs of a definition. Unknown keywords are skipped, since every engine adds its own.
Shader interpret(const Definition& definition);

} // namespace bw::q3
