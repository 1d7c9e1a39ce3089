// Between the plain records of map.h and the kit's vectors.
#pragma once
#include <bw/kit/math.hpp>
#include <bw/map.h>

#include <cstring>

namespace bw {

inline PlanePoints points_of(const bw_face& face) {
    return {to_vec3(face.points[0]), to_vec3(face.points[1]), to_vec3(face.points[2])};
}

inline bw_face face_record(const PlanePoints& points, std::uint32_t surface) {
    bw_face face{{}, surface};
    static_assert(sizeof face.points == sizeof points);
    std::memcpy(face.points, points.data(), sizeof face.points);
    return face;
}

} // namespace bw
