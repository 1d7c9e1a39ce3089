#include "scene/class_picture.hpp"

#include "geometry/brush.hpp"
#include "scene/view.hpp"

namespace bw {
namespace {

struct Corner {
    Vec3 position;
    Vec2 uv{0};
};

/// Skins are painted dark, for the game's lights to brighten.
Vec3 lifted(const Vec3& color) {
    return pow(color / 255.0, Vec3(0.6)) * 255.0;
}

struct Paint {
    Vec3 color{200};
    const Image* skin = nullptr;
    bool has_holes = false;

    /// Nothing in a hole.
    std::optional<Vec3> at(const Vec2& uv) const {
        if (!skin || skin->rgba.empty() || !std::isfinite(uv.x + uv.y))
            return color;
        const glm::uvec2 size(skin->size.width, skin->size.height);
        const glm::uvec2 texel = min(glm::uvec2(fract(uv) * Vec2(size)), size - 1U);
        const std::uint8_t* rgba = &skin->rgba[(std::size_t{texel.y} * size.x + texel.x) * 4];
        return has_holes && rgba[3] < 128 ? std::nullopt
                                          : std::optional(lifted(Vec3(rgba[0], rgba[1], rgba[2])));
    }
};

/// Draws triangles without perspective, with a depth buffer.
class Sketch {
public:
    /// `subject` fills the picture, as `eye` sees it.
    Sketch(std::uint32_t side, const View& eye, std::span<const Vec3> subject)
        : side_(side), to_eye_(transpose(Mat3(eye.right(), -eye.up(), eye.forward()))),
          picture_{{side, side}, std::vector<std::uint8_t>(std::size_t{side} * side * 4)},
          depths_(std::size_t{side} * side, std::numeric_limits<double>::infinity()) {
        Bounds seen;
        for (const Vec3& point : subject)
            seen.add(to_eye_ * point);
        center_ = seen.center();
        scale_ = side / std::max({seen.size().x, seen.size().y, weld_epsilon});
    }

    void draw(const std::array<Corner, 3>& corners, const Paint& paint) {
        std::array<Vec3, 3> at;
        Bounds box;
        for (std::size_t i = 0; i < 3; ++i)
            box.add(at[i] = (to_eye_ * corners[i].position - center_) * scale_ + side_ / 2.0);
        const Vec3 normal = cross(at[1] - at[0], at[2] - at[0]);
        if (!(std::abs(normal.z) > noise_epsilon))
            return;
        const double light = 0.6 + 0.6 * std::abs(dot(normalize(normal), normalize(Vec3(0.35, 0.7, 0.6))));
        const glm::uvec2 first(clamp(Vec2(box.min), 0.0, side_ - 1.0)),
            last(clamp(Vec2(box.max), 0.0, side_ - 1.0));
        for (std::uint32_t y = first.y; y <= last.y; ++y) {
            for (std::uint32_t x = first.x; x <= last.x; ++x) {
                const Vec3 pixel(x + 0.5, y + 0.5, 0);
                const auto weight = [&](const Vec3& a, const Vec3& b) {
                    return cross(a - pixel, b - pixel).z;
                };
                const Vec3 weights =
                    Vec3(weight(at[1], at[2]), weight(at[2], at[0]), weight(at[0], at[1])) / normal.z;
                const double depth = dot(weights, Vec3(at[0].z, at[1].z, at[2].z));
                const std::size_t place = std::size_t{y} * side_ + x;
                if (any(lessThan(weights, Vec3(-noise_epsilon))) || depth >= depths_[place])
                    continue;
                const Vec2 uv =
                    corners[0].uv * weights.x + corners[1].uv * weights.y + corners[2].uv * weights.z;
                if (const std::optional<Vec3> color = paint.at(uv)) {
                    depths_[place] = depth;
                    const glm::u8vec4 rgba(clamp(*color * light, 0.0, 255.0), 255);
                    std::copy_n(&rgba.r, 4, &picture_.rgba[place * 4]);
                }
            }
        }
    }

    Image finish() && { return std::move(picture_); }

private:
    std::uint32_t side_;
    Mat3 to_eye_;
    Vec3 center_;
    double scale_;
    Image picture_;
    std::vector<double> depths_;
};

/// Before the entity, a little above it and to one side.
const View three_quarter_view{.pitch = 25, .yaw = 215};

Image model_picture(const Game& game, const Model& model, std::uint32_t side) {
    std::vector<Vec3> points;
    for (const ModelMesh& mesh : model.meshes) {
        for (const ModelVertex& vertex : mesh.vertices)
            points.emplace_back(vertex.position);
    }
    Sketch sketch(side, model.billboard ? View{.yaw = 180} : three_quarter_view, points);
    for (const ModelMesh& mesh : model.meshes) {
        const Material material = mesh.skin ? Material{} : game.materials().named(mesh.material);
        // A glowing shell would hide what it surrounds.
        if (model.meshes.size() > 1 && (mesh.additive || material.blend == Blend::add))
            continue;
        const Result<Image> read = game.materials().image(material);
        const Paint paint{.skin = read ? &*read : mesh.skin.get(),
                          .has_holes = mesh.masked || material.alpha_test};
        const auto corner = [&](std::size_t index) {
            const ModelVertex& vertex = mesh.vertices[mesh.triangles[index]];
            return Corner{vertex.position, vertex.uv};
        };
        for (std::size_t first = 0; first + 2 < mesh.triangles.size(); first += 3)
            sketch.draw({corner(first), corner(first + 1), corner(first + 2)}, paint);
    }
    return std::move(sketch).finish();
}

Image box_picture(const Bounds& box, const Vec3& color, std::uint32_t side) {
    std::array<Vec3, 8> room;
    for (int corner = 0; corner < 8; ++corner)
        room[static_cast<std::size_t>(corner)] = mix(box.center(), box.corner(corner), 1.2);
    Sketch sketch(side, three_quarter_view, room);
    for (const auto& [a, b, c] : box_points(box)) {
        // Three corners of a rectangle: the fourth lies across the longest side of their triangle.
        for (const auto& [near, one, other] :
             {std::array{a, b, c}, std::array{b, c, a}, std::array{c, a, b}}) {
            if (dot(one - near, other - near) == 0) {
                sketch.draw({{{near}, {one}, {other}}}, {color});
                sketch.draw({{{one + other - near}, {one}, {other}}}, {color});
            }
        }
    }
    return std::move(sketch).finish();
}

} // namespace

Image class_picture(const Game& game, const EntityClass& definition, std::uint32_t side) {
    if (const auto choice = model_of(&definition, [](std::string_view) { return std::string_view(); })) {
        if (const auto model = game.models().get(*choice); model && !(*model)->bounds.empty())
            return model_picture(game, **model, side);
    }
    const Bounds slab{Vec3(0), {1, 4, 4}}; // Stands for brushes.
    return box_picture(definition.brush ? slab : definition.box, Vec3(definition.color) * 190.0 + 20.0, side);
}

} // namespace bw
