#include "base/version.hpp"

namespace bw {

const char* product_version() {
    return BW_VERSION;
}

} // namespace bw
