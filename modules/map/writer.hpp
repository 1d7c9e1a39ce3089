#pragma once
#include "dialects.hpp"

namespace bw::textmap {

Status write_map(const Dialect& dialect, Host host, const bw_map_source& map, const bw_byte_sink& out);

} // namespace bw::textmap
