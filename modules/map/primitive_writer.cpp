#include "primitive_writer.hpp"

#include "layer_comments.hpp"

#include <bw/kit/math.hpp>

namespace bw::textmap {
namespace {

constexpr std::string_view no_texture = "__TB_empty";

std::array<double, 9> numbers_of(const bw_face& face) {
    std::array<double, 9> numbers;
    std::memcpy(numbers.data(), face.points, sizeof face.points);
    return numbers;
}

std::array<double, 5> numbers_of(const bw_control_point& point) {
    return {point.position[0], point.position[1], point.position[2], point.uv[0], point.uv[1]};
}

struct ProjectionNumbers {
    std::array<double, 11> values{};
    std::size_t count = 0;

    explicit ProjectionNumbers(const bw_surface& surface) {
        for (const double* number : pattern_numbers(surface)) {
            if (number)
                values[count++] = *number;
        }
    }
    bool operator==(const ProjectionNumbers&) const = default;
};

/// QuArK's //TX1 or //TX2 after a face, with the spaces before it. Empty if there is none.
std::string_view quark_mark(std::string_view face, std::string_view source) {
    Cursor cursor({end_of(face), end_of(source)});
    cursor.skip_spaces();
    if (!cursor.rest().starts_with("//TX1") && !cursor.rest().starts_with("//TX2"))
        return {};
    cursor.skip_to_line_end();
    return cursor.since(end_of(face));
}

/// The mark makes a compiler take the texture's placement from the three points instead of the numbers. That
/// stays right while the points move as one piece, and goes wrong when the texture is aligned anew or they
/// are replaced.
bool quark_mark_holds(const bw_face& old, const bw_surface& old_surface, const bw_face& face,
                      const bw_surface& surface) {
    if (surface.projection != old_surface.projection)
        return false;
    if (numbers_of(old) == numbers_of(face))
        return ProjectionNumbers(old_surface) == ProjectionNumbers(surface);
    const auto side = [](const bw_face& of, int i) {
        return distance(to_vec3(of.points[i]), to_vec3(of.points[(i + 1) % 3]));
    };
    constexpr double tolerance = 0.01; // Map units: far below a texel.
    for (int i = 0; i < 3; ++i) {
        if (std::abs(side(old, i) - side(face, i)) > tolerance)
            return false;
    }
    return true;
}

} // namespace

void learn_brush_manner(std::string_view source, Manner& manner) {
    PrimitiveBatch batch;
    PrimitiveLayout layout;
    if (Cursor cursor(source); !PrimitiveParser{batch, nullptr, &layout}.parse(cursor))
        return;
    manner.numbers_brushes = lead_of(source).find("// brush ") != std::string_view::npos;
    manner.brush_indent = Splicer::indent_before(layout.open.data(), source);
    if (!layout.faces.empty())
        manner.face_indent = Splicer::indent_before(layout.faces.front().text.data(), source);
}

Status PrimitiveWriter::write(const bw_primitive_batch& batch, const bw_primitive& primitive,
                              std::string_view source, std::size_t number, std::string& out) {
    if (source.empty() || !parse(source, primitive.kind)) {
        // A blank patch parses as far as its inner brace, which is all that is needed of it.
        parse(blank_text(primitive.kind, number), primitive.kind);
        layout_.patch = {};
    }
    line_end_ = line_end_of(source_, manner_.line_end);
    Splicer splicer(source_, out, line_end_);
    if (primitive.kind == BW_KIND_BRUSH)
        write_brush(batch, {batch.faces + primitive.first, primitive.count}, splicer);
    else
        write_patch(batch, primitive, splicer);
    splicer.finish();
    if (!problem_.empty())
        return Error{std::exchange(problem_, {})};
    return {};
}

bool PrimitiveWriter::parse(std::string_view source, std::uint32_t kind) {
    source_ = source;
    old_.primitives.clear();
    old_.faces.clear();
    old_.points.clear();
    old_.surfaces.clear();
    Cursor cursor(source);
    return PrimitiveParser{old_, nullptr, &layout_}.parse(cursor) && old_.primitives.front().kind == kind;
}

/// A new primitive is written as an edit of one with nothing in it.
std::string_view PrimitiveWriter::blank_text(std::uint32_t kind, std::size_t number) {
    blank_.clear();
    if (manner_.numbers_brushes)
        blank_.append("// brush ").append(std::to_string(number)).append(manner_.line_end);
    const auto add = [&](std::string_view indent, std::string_view text) {
        blank_.append(indent).append(text).append(manner_.line_end);
    };
    add(manner_.brush_indent, "{");
    if (kind == BW_KIND_PATCH) {
        for (const std::string_view line : {"patchDef2", "{", "}"})
            add(manner_.face_indent, line);
    }
    add(manner_.brush_indent, "}");
    return blank_;
}

void PrimitiveWriter::write_brush(const bw_primitive_batch& batch, std::span<const bw_face> faces,
                                  Splicer& splicer) {
    const auto is_matrix = [&](const bw_face& face) {
        return batch.surfaces[face.surface].projection == BW_PROJECTION_MATRIX;
    };
    const bool was_wrapped = !layout_.keyword.empty();
    const bool wrapped = faces.empty() ? was_wrapped : is_matrix(faces.front());
    if (!std::all_of(faces.begin(), faces.end(),
                     [&](const bw_face& face) { return is_matrix(face) == wrapped; }))
        problem_ = "only some of its faces have a texture matrix";

    const std::string_view indent = layout_.faces.empty()
                                        ? std::string_view(manner_.face_indent)
                                        : Splicer::indent_before(layout_.faces.front().text.data(), source_);
    std::string_view anchor = was_wrapped ? layout_.inner_open : layout_.open;
    if (wrapped && !was_wrapped) {
        splicer.add_line(anchor, indent).append("brushDef").append(line_end_);
        splicer.add_line(anchor, indent).append("{").append(line_end_);
    } else if (was_wrapped && !wrapped) {
        splicer.erase(layout_.keyword);
        splicer.erase(layout_.inner_open);
    }

    const auto same_plane = [&](std::size_t before, std::size_t after) {
        return std::memcmp(old_.faces[before].points, faces[after].points, sizeof(bw_face::points)) == 0;
    };
    align(old_.faces.size(), faces.size(), same_plane, matches_);
    for (const auto [before, after] : matches_) {
        if (before != Match::none)
            anchor = layout_.faces[before].text;
        if (after == Match::none) {
            splicer.erase(anchor);
            continue;
        }
        const bw_surface& surface = batch.surfaces[faces[after].surface];
        if (before != Match::none) {
            edit_face(before, faces[after], surface, splicer);
            continue;
        }
        std::string& out = splicer.add_line(anchor, indent);
        append_pattern(out, points_pattern, numbers_of(faces[after]).data());
        append_surface(out.append(" "), surface);
        out.append(line_end_);
    }

    if (wrapped && !was_wrapped)
        splicer.add_line(anchor, indent).append("}").append(line_end_);
    else if (was_wrapped && !wrapped)
        splicer.erase(layout_.inner_close);
}

void PrimitiveWriter::edit_face(std::size_t old_index, const bw_face& face, const bw_surface& surface,
                                Splicer& splicer) {
    const PrimitiveLayout::Face& place = layout_.faces[old_index];
    const bw_surface& old = old_.surfaces[old_.faces[old_index].surface];
    const Token* token = &layout_.tokens[place.first_token];
    edit_tokens(token, numbers_of(face), splicer);
    token += 9;

    if (old.projection != surface.projection || old.has_flags != surface.has_flags ||
        view(old.extra) != view(surface.extra)) {
        append_surface(splicer.replace({place.surface, end_of(place.text)}), surface);
    } else {
        const ProjectionNumbers numbers(surface);
        if (token->is_name)
            edit_name(*token++, old, surface, splicer);
        edit_tokens(token, {numbers.values.data(), numbers.count}, splicer);
        token += numbers.count;
        if (surface.projection == BW_PROJECTION_MATRIX)
            edit_name(*token++, old, surface, splicer);
        if (surface.has_flags)
            edit_tokens(token, flags_of(surface), splicer);
    }

    const std::string_view mark = quark_mark(place.text, source_);
    if (!mark.empty() && !quark_mark_holds(old_.faces[old_index], old, face, surface))
        splicer.replace(mark);
}

void PrimitiveWriter::write_patch(const bw_primitive_batch& batch, const bw_primitive& patch,
                                  Splicer& splicer) {
    const bw_surface& surface = batch.surfaces[patch.surface];
    const std::span points(batch.points + patch.first, patch.count);
    if (!is_patch_size(patch.width) || !is_patch_size(patch.height) ||
        points.size() != std::size_t{patch.width} * patch.height) {
        problem_ = "its width and height must be odd, and 3 or more";
        return;
    }

    const bool is_new = layout_.patch.empty();
    if (!is_new && old_.primitives.front().width == patch.width &&
        old_.primitives.front().height == patch.height &&
        (old_.surfaces.front().has_flags || !surface.has_flags) &&
        view(old_.surfaces.front().extra) == view(surface.extra)) {
        const Token* token = layout_.tokens.data();
        edit_name(token[0], old_.surfaces.front(), surface, splicer);
        edit_tokens(token + 1, std::array<double, 2>{1.0 * patch.width, 1.0 * patch.height}, splicer);
        if (old_.surfaces.front().has_flags)
            edit_tokens(token + 3, flags_of(surface), splicer);
        token += layout_.tokens.size() - 5 * points.size();
        for (std::size_t i = 0; i < points.size(); ++i)
            edit_tokens(token + 5 * i, numbers_of(points[i]), splicer);
        return;
    }

    const std::string_view indent = is_new ? std::string_view(manner_.face_indent)
                                           : Splicer::indent_before(layout_.patch.data(), source_);
    std::string& out = is_new ? splicer.add_line(layout_.inner_open, indent) : splicer.replace(layout_.patch);
    const auto next_line = [&]() -> std::string& { return out.append(line_end_).append(indent); };
    append_name(out, view(surface.texture));
    next_line().append("( " + std::to_string(patch.width) + " " + std::to_string(patch.height));
    bw_surface with_flags = surface; // The compilers expect five numbers.
    with_flags.has_flags = true;
    append_flags(out, with_flags);
    out.append(" )");
    next_line().append("(");
    for (std::size_t first = 0; first < points.size(); first += patch.height) {
        next_line().append("(");
        for (const bw_control_point& point : points.subspan(first, patch.height))
            append_pattern(out.append(" "), control_point_pattern, numbers_of(point).data());
        out.append(" )");
    }
    next_line().append(")").append(is_new ? line_end_ : "");
}

void PrimitiveWriter::edit_tokens(const Token* tokens, std::span<const double> numbers, Splicer& splicer) {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (respell_ || tokens[i].value != numbers[i])
            append_finite(splicer.replace(tokens[i].text), numbers[i]);
    }
}

void PrimitiveWriter::edit_name(const Token& token, const bw_surface& old, const bw_surface& surface,
                                Splicer& splicer) {
    if (view(old.texture) != view(surface.texture))
        append_name(splicer.replace(token.text), view(surface.texture), !is_blank(*end_of(token.text)));
}

void PrimitiveWriter::append_pattern(std::string& out, std::string_view pattern, const double* numbers,
                                     std::string_view texture) {
    for (const char part : pattern) {
        if (part == '#')
            append_finite(out, *numbers++);
        else if (part == '$')
            append_name(out, texture);
        else
            out += part;
    }
}

void PrimitiveWriter::append_surface(std::string& out, const bw_surface& surface) {
    append_pattern(out, surface_pattern(surface.projection), ProjectionNumbers(surface).values.data(),
                   view(surface.texture));
    append_flags(out, surface);
}

void PrimitiveWriter::append_flags(std::string& out, const bw_surface& surface) {
    const std::size_t start = out.size();
    if (surface.has_flags)
        append_pattern(out, " # # #", flags_of(surface).data());
    const std::string_view extra = view(surface.extra);
    if (extra.empty())
        return;
    out.append(" ").append(extra);
    Cursor cursor(std::string_view(out).substr(start));
    bw_surface read{};
    parse_flags(cursor, read);
    if (view(read.extra) != extra)
        problem_ = "a face ends in \"" + std::string(extra) + "\", which would read back as something else";
}

void PrimitiveWriter::append_name(std::string& out, std::string_view name, bool in_quotes) {
    if (name.empty())
        name = no_texture;
    if (!in_quotes && name.front() != '"' && !Cursor(name).at_comment() && !is_lone_bracket(name) &&
        std::none_of(name.begin(), name.end(), is_blank)) {
        out.append(name);
        return;
    }
    if (name.find_first_of("\"\r\n") != std::string_view::npos || name.ends_with('\\'))
        problem_ = "the texture name \"" + std::string(name) + "\" cannot be put in quotes";
    out.append("\"").append(name).append("\"");
}

std::array<double, 3> PrimitiveWriter::flags_of(const bw_surface& surface) {
    const std::array numbers{static_cast<double>(surface.contents), static_cast<double>(surface.flags),
                             surface.value};
    if (std::abs(numbers[0]) >= flags_limit || std::abs(numbers[1]) >= flags_limit)
        problem_ = "its flags are too large";
    return numbers;
}

void PrimitiveWriter::append_finite(std::string& out, double number) {
    if (std::isfinite(number))
        append_number(out, number);
    else
        problem_ = "one of its numbers is infinite or undefined";
}

} // namespace bw::textmap
