// The text .map formats of the Quake family. One reader serves every row, and tells the dialect from the
// content.
#include "reader.hpp"
#include "writer.hpp"

namespace {

using namespace bw::textmap;

template <std::size_t Index>
constexpr bw_map_traits traits_of = dialects[Index].traits;

template <std::size_t Index>
bw::Status write_as(bw::Host host, const bw_map_source& map, const bw_byte_sink& out) {
    return write_map(dialects[Index], host, map, out);
}

template <std::size_t Index>
constexpr bw_row row =
    bw::provide_map<traits_of<Index>, recognizes_map, read_map, write_as<Index>>(dialects[Index].name);

} // namespace

BW_MODULE("map", row<0>, row<1>, row<2>, row<3>, row<4>, row<5>, row<6>, row<7>, row<8>);
static_assert(std::size(bw_rows) == std::size(dialects));
