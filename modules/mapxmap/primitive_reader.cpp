#include "primitive_reader.hpp"

#include <bw/kit/text.hpp>

namespace bw::xmap {
namespace {

Result<std::vector<double>> numbers_in(const std::optional<std::string>& text, std::string_view element,
                                       std::uint64_t count) {
    const auto failure = [&](const std::string& what) {
        return Error{"<" + std::string(element) + "> " + what + "."};
    };
    if (!text)
        return failure("is missing");
    std::vector<double> numbers;
    numbers.reserve(std::min<std::uint64_t>(count, text->size()));
    for (std::string_view rest = trim(*text); !rest.empty();) {
        const std::string_view word(rest.begin(), std::find_if(rest.begin(), rest.end(), is_space));
        rest = trim(rest.substr(word.size()));
        const std::optional<double> number = parse_number(word);
        if (!number)
            return failure("holds \"" + std::string(word.substr(0, 32)) + "\", which is not a number");
        numbers.push_back(*number);
    }
    if (numbers.size() != count)
        return failure("holds " + std::to_string(numbers.size()) + " numbers instead of " +
                       std::to_string(count));
    return numbers;
}

Status read_flags(const Fields& fields, bw_surface& surface) {
    if (!fields.flags)
        return {};
    BW_TRY(numbers, numbers_in(fields.flags, "flags", 3));
    for (const double bits : {numbers[0], numbers[1]}) {
        if (bits != std::trunc(bits) || bits < INT32_MIN || bits > UINT32_MAX)
            return Error{"<flags> must start with two whole numbers of 32 bits."};
    }
    surface.contents = static_cast<std::int64_t>(numbers[0]);
    surface.flags = static_cast<std::int64_t>(numbers[1]);
    surface.value = numbers[2];
    surface.has_flags = true;
    return {};
}

} // namespace

std::optional<std::string>* Fields::find(std::string_view element) {
    return element == "shader"     ? &shader
           : element == "planepts" ? &planepts
           : element == "texdef"   ? &texdef
           : element == "bpmatrix" ? &bpmatrix
           : element == "flags"    ? &flags
           : element == "matrix"   ? &matrix
                                   : nullptr;
}

Result<bw_surface> PrimitiveReader::read_surface(const Fields& fields) {
    if (!fields.shader)
        return Error{"<shader> is missing."};
    const std::string_view shader = shaders_.emplace_back(trim(*fields.shader));
    bw_surface surface{.texture = to_c(shader), .projection = BW_PROJECTION_STANDARD};
    if (istarts_with(shader, texture_folder))
        surface.texture = to_c(shader.substr(texture_folder.size()));
    else
        surface.extra = surface.texture; // So that it is saved without the folder again.
    BW_CHECK(read_flags(fields, surface));
    return surface;
}

Status PrimitiveReader::add_face(const Fields& fields) {
    BW_TRY(points, numbers_in(fields.planepts, "planepts", 9));
    BW_TRY(surface, read_surface(fields));
    if (fields.bpmatrix) {
        BW_TRY(rows, numbers_in(fields.bpmatrix, "bpmatrix", 6));
        surface.projection = BW_PROJECTION_MATRIX;
        std::copy_n(&rows[0], 3, surface.u);
        std::copy_n(&rows[3], 3, surface.v);
    } else {
        BW_TRY(numbers, numbers_in(fields.texdef, "texdef", 5));
        std::copy_n(&numbers[0], 2, surface.shift);
        surface.rotation = numbers[2];
        std::copy_n(&numbers[3], 2, surface.scale);
    }
    bw_face& face =
        batch_.faces.emplace_back(bw_face{.surface = static_cast<std::uint32_t>(batch_.surfaces.size())});
    std::memcpy(face.points, points.data(), sizeof face.points);
    batch_.surfaces.push_back(surface);
    return {};
}

Status PrimitiveReader::add_brush(std::span<const Fields> planes, bw_primitive brush) {
    brush.kind = BW_KIND_BRUSH;
    brush.first = static_cast<std::uint32_t>(batch_.faces.size());
    brush.count = static_cast<std::uint32_t>(planes.size());
    for (const Fields& plane : planes)
        BW_CHECK(add_face(plane));
    batch_.primitives.push_back(brush);
    return {};
}

Status PrimitiveReader::add_patch(const Fields& fields, bool columns_first, bw_primitive patch) {
    patch.kind = BW_KIND_PATCH;
    patch.width = parse_number<std::uint16_t>(trim(fields.width)).value_or(0);
    patch.height = parse_number<std::uint16_t>(trim(fields.height)).value_or(0);
    patch.count = patch.width * patch.height;
    if (patch.count == 0)
        return Error{"A patch needs a <matrix> with a width and a height."};
    BW_TRY(numbers, numbers_in(fields.matrix, "matrix", std::uint64_t{patch.count} * 5));
    BW_TRY(surface, read_surface(fields));

    patch.first = static_cast<std::uint32_t>(batch_.points.size());
    batch_.points.resize(batch_.points.size() + patch.count);
    for (std::size_t i = 0; i < patch.count; ++i) {
        bw_control_point& point = batch_.points[patch.first + point_index(i, patch, columns_first)];
        std::copy_n(&numbers[i * 5], 3, point.position);
        std::copy_n(&numbers[i * 5 + 3], 2, point.uv);
    }
    patch.surface = static_cast<std::uint32_t>(batch_.surfaces.size());
    batch_.surfaces.push_back(surface);
    batch_.primitives.push_back(patch);
    return {};
}

void PrimitiveReader::add_opaque(bw_primitive opaque) {
    opaque.kind = BW_KIND_OPAQUE;
    batch_.primitives.push_back(opaque);
}

Status PrimitiveReader::send(const bw_primitive_sink& sink) {
    Status sent = batch_.send(sink);
    shaders_.clear();
    return sent;
}

} // namespace bw::xmap
