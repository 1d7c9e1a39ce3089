#include "records.hpp"

namespace {

constexpr std::uint32_t features = BW_MAP_LAYERS | BW_MAP_GROUPS | BW_MAP_FLOATS;

constexpr bw_map_traits rmf_traits{"Worldcraft RMF",   "rmf rmx", "rmf",
                                   BW_PROJECTION_AXES, features,  bw::rmf::texture_name_size - 1};
// A JMF may hold patches and face flags too, but nearly all are Half-Life's, and are best saved as such.
constexpr bw_map_traits jmf_traits{"J.A.C.K. JMF", "jmf jmx", "rmf", BW_PROJECTION_AXES, features, 63};

/// The mark follows a version number, whose last byte tells the file from a text that has "RMF" there.
bool is_rmf(bw::Bytes file) {
    return file.size() >= 7 && bw::as_text(file).substr(4, 3) == "RMF" &&
           (file[3] == 0x3F || file[3] == 0x40);
}

bool is_jmf(bw::Bytes file) {
    return bw::as_text(file).starts_with("JHMF");
}

} // namespace

BW_MODULE("maprmf", bw::provide_map<rmf_traits, is_rmf, bw::rmf::read_rmf, bw::rmf::write_rmf>("rmf"),
          bw::provide_map<jmf_traits, is_jmf, bw::rmf::read_jmf>("jmf"));
