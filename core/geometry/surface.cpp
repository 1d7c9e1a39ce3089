#include "geometry/surface.hpp"

#include <boost/container_hash/hash.hpp>

namespace bw {

SurfaceRef SurfacePool::intern(const Surface& surface) {
    std::size_t hash = surface.texture.index();
    for (const double number : {surface.shift.x, surface.shift.y, surface.rotation, surface.u.z, surface.v.z})
        boost::hash_combine(hash, number);
    SurfaceRef& slot = recent_[hash % recent_.size()];
    if (!slot || *slot != surface)
        slot = surface;
    return slot;
}

} // namespace bw
