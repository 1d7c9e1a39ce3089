#include "solid_writer.hpp"

namespace bw::rmf {
namespace {

std::array<double, 11> numbers_of(const bw_surface& s) {
    return {s.u[0], s.u[1],     s.u[2],     s.shift[0], s.v[0],    s.v[1],
            s.v[2], s.shift[1], s.rotation, s.scale[0], s.scale[1]};
}

Status put_texture(std::string& out, const bw_surface& surface, const FaceRecord& old) {
    const std::string_view name = view(surface.texture);
    if (name != view(old.surface.texture) && up_to_nul(name).substr(0, texture_name_size - 1) != name)
        return Error{"RMF cannot store the texture name \"" + std::string(up_to_nul(name).substr(0, 64)) +
                     "\"."};
    const std::array<double, 11> numbers = numbers_of(surface);
    if (surface.projection != BW_PROJECTION_AXES ||
        !std::all_of(numbers.begin(), numbers.end(), fits_a_float))
        return Error{"RMF cannot store a face's texture alignment."};

    put_name(out, name, texture_name_size, old.name_bytes);
    if (!old.number_bytes.empty() && numbers == numbers_of(old.surface)) {
        out += old.number_bytes;
    } else {
        for (const double number : numbers)
            put(out, static_cast<float>(number));
    }
    put_unknown(out, old.unknown_bytes, 16);
    return {};
}

} // namespace

Status SolidWriter::put_faces(std::string& out, const bw_primitive_batch& batch, const bw_primitive& brush,
                              std::span<const FaceRecord> old) {
    const std::span faces(batch.faces + brush.first, brush.count);
    planes_.clear();
    for (const bw_face& face : faces) {
        planes_.push_back({to_vec3(face.points[0]), to_vec3(face.points[1]), to_vec3(face.points[2])});
        for (const Vec3& point : planes_.back()) {
            if (!fits_a_float(point.x) || !fits_a_float(point.y) || !fits_a_float(point.z))
                return Error{"A brush lies further out than RMF can store."};
        }
    }
    const bool same_shape =
        std::equal(planes_.begin(), planes_.end(), old.begin(), old.end(),
                   [](const PlanePoints& now, const FaceRecord& was) { return now == was.points; });
    const Polyhedron* shape = same_shape ? nullptr : &builder_.build(planes_);

    static const FaceRecord no_record;
    put_count(out, faces.size());
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const FaceRecord& was = i < old.size() ? old[i] : no_record;
        BW_CHECK(put_texture(out, batch.surfaces[faces[i].surface], was));
        if (!shape) {
            out.append(was.vertex_bytes).append(was.point_bytes);
            continue;
        }
        put_count(out, shape->loop(i).size());
        for (const std::uint16_t corner : shape->loop(i))
            put_vector(out, shape->corners[corner]);
        for (const Vec3& point : planes_[i])
            put_vector(out, point);
    }
    return {};
}

} // namespace bw::rmf
