#include "light_sources.hpp"

#include <map>
#include <numbers>
#include <set>

namespace bw::compiler {

namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float point_scale = 7500, linear_scale = point_scale / 8000, area_scale = 0.75F;
/// A source ends where it gives less than this. Maps were lit with such a limit, and look washed out without.
constexpr float faintest_point = 1, faintest_area = 1;
constexpr float splash_scale = 7.5F; // Fitted to the glow that q3map2 leaves round a lamp.
constexpr int most_sky_directions = 256;
constexpr float smallest_piece = 16;

enum LightFlag : std::uint8_t { linear_flag = 1, no_angle_flag = 2, no_grid_flag = 16, raw_color_flag = 32 };

using Outline = std::vector<glm::vec3>;

bool is_light(const Entity& entity) {
    return istarts_with(entity.text("classname"), "light");
}

float number_of(const Entity& entity, std::string_view key, double fallback = 0) {
    return static_cast<float>(std::clamp(entity.number(key, fallback), -1e9, 1e9));
}

/// For keys where 0 means the same as no value.
float nonzero(float value, float fallback) {
    return value != 0 ? value : fallback;
}

glm::vec3 color_of(const Directive& line) {
    return full_strength(Vec3(line.number(0), line.number(1), line.number(2)));
}

glm::vec3 shining_color(const Material& material, const Optics& optics) {
    const Directive* given = material.find("q3map_lightrgb");
    return given ? color_of(*given) : full_strength(optics.color);
}

LightSource point_source(const glm::vec3& position, const glm::vec3& color, float strength) {
    return {.position = position,
            .reach = std::sqrt(std::abs(strength) / faintest_point),
            .color = color,
            .strength = strength};
}

LightSource entity_source(const Entity& entity, const Entity* target, Dialect dialect) {
    const int flags = static_cast<int>(number_of(entity, "spawnflags")) ^
                      (dialect == Dialect::wolf ? linear_flag | no_angle_flag : 0);
    const float value = nonzero(number_of(entity, "_light"), nonzero(number_of(entity, "light"), 300)) *
                        nonzero(number_of(entity, "scale"), 1);
    const glm::vec3 color = entity.vector("_color", Vec3(1));
    LightSource source =
        point_source(entity.vector("origin"), (flags & raw_color_flag) != 0 ? color : full_strength(color),
                     value * point_scale);
    source.lights_surfaces = !entity.is("lightJunior");
    source.lights_grid = (flags & no_grid_flag) == 0;
    if (target) {
        const glm::vec3 axis = glm::vec3(target->vector("origin")) - source.position;
        source.direction = unit_or(axis, {0, 0, -1});
        if (number_of(entity, "_sun") != 0) {
            source.kind = SourceKind::sun;
            source.direction = -source.direction;
            source.strength = value;
        } else {
            source.spread = (nonzero(number_of(entity, "radius"), 64) + 16) / nonzero(length(axis), 64);
        }
        return source;
    }
    source.by_angle = (flags & no_angle_flag) == 0;
    if ((flags & linear_flag) != 0) {
        source.kind = SourceKind::linear;
        source.by_angle = source.by_angle && dialect == Dialect::wolf;
        source.strength = value * linear_scale;
        source.fade = std::abs(nonzero(number_of(entity, "fade"), 1));
        source.reach = std::abs(source.strength) / source.fade;
    }
    return source;
}

/// Adds the triangle to the outline if they share an edge and stay flat and convex.
bool absorb(Outline& outline, const glm::vec3& normal, const std::array<glm::vec3, 3>& triangle) {
    const std::size_t count = outline.size();
    const auto bends_outward = [&](const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
        return dot(area_normal({a, b, c}), normal) > -0.01F;
    };
    for (std::size_t i = 0; i < count; ++i) {
        const glm::vec3 &from = outline[i], &to = outline[(i + 1) % count];
        for (std::size_t k = 0; k < 3; ++k) {
            const glm::vec3& tip = triangle[(k + 2) % 3];
            if (triangle[k] == to && triangle[(k + 1) % 3] == from &&
                std::abs(dot(tip - from, normal)) < 0.1F &&
                bends_outward(outline[(i + count - 1) % count], from, tip) &&
                bends_outward(tip, to, outline[(i + 2) % count])) {
                outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(i) + 1, tip);
                return true;
            }
        }
    }
    return false;
}

/// Fewer, larger sources need fewer rays.
std::vector<Outline> convex_outlines(const LightMesh& mesh) {
    std::vector<Outline> outlines;
    glm::vec3 normal(0);
    for (const glm::ivec3& triangle : mesh.triangles) {
        const std::array<glm::vec3, 3> corners = mesh.corners(triangle);
        if (length(area_normal(corners)) < 0.01F ||
            (!outlines.empty() && absorb(outlines.back(), normal, corners)))
            continue;
        outlines.emplace_back(corners.begin(), corners.end());
        normal = normalize(area_normal(corners));
    }
    return outlines;
}

/// Halves the outline until no piece is longer than `size` along any axis.
void subdivide(const Outline& outline, float size, std::vector<Outline>& pieces) {
    Bounds bounds;
    for (const glm::vec3& corner : outline)
        bounds.add(Vec3(corner));
    const int axis = dominant_axis(bounds.size());
    if (!(bounds.size()[axis] > size)) {
        pieces.push_back(outline);
        return;
    }
    const auto middle = static_cast<float>(bounds.center()[axis]);
    std::array<Outline, 2> halves;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::vec3 &from = outline[i], &to = outline[(i + 1) % outline.size()];
        const float here = from[axis] - middle, there = to[axis] - middle;
        halves[here < 0 ? 0 : 1].push_back(from);
        if ((here < 0) != (there < 0))
            for (Outline& half : halves)
                half.push_back(mix(from, to, here / (here - there)));
    }
    for (const Outline& half : halves)
        subdivide(half, size, pieces);
}

LightSource area_source(Outline outline, const glm::vec3& color, float strength) {
    LightSource source{.kind = SourceKind::area, .color = color, .strength = strength};
    for (std::size_t i = 2; i < outline.size(); ++i) {
        const glm::vec3 normal = area_normal({outline[0], outline[i - 1], outline[i]});
        source.direction += normal;
        source.area += length(normal) / 2;
        source.position += (outline[0] + outline[i - 1] + outline[i]) * (length(normal) / 6);
    }
    source.direction = unit_or(source.direction, {0, 0, 1});
    source.position = source.area > 0 ? source.position / source.area : outline[0];
    for (const glm::vec3& corner : outline)
        source.radius = std::max(source.radius, distance(corner, source.position));
    source.position += source.direction;
    source.outline = std::move(outline);
    return source;
}

void add_suns(std::vector<LightSource>& sources, const LightSource& whole, float angle, double wanted) {
    const int count = angle > 0 ? static_cast<int>(std::clamp<double>(wanted, 1, most_sky_directions)) : 1;
    for (int i = 0; i < count; ++i) {
        LightSource& sun = sources.emplace_back(whole);
        sun.kind = SourceKind::sun;
        sun.strength /= static_cast<float>(count);
        if (count > 1)
            sun.direction = spread_direction(whole.direction, angle, i, count);
    }
}

} // namespace

WorldLight world_light(const Entity& world) {
    glm::vec3 color = world.vector("_color");
    if (largest(color) <= 0)
        color = glm::vec3(1);
    const float least = number_of(world, "_minlight");
    return {color * nonzero(number_of(world, "_ambient"), number_of(world, "ambient")), color * least,
            color * number_of(world, "_minvertexlight", least),
            color * number_of(world, "_mingridlight", least)};
}

void add_entity_sources(std::vector<LightSource>& sources, std::span<const Entity> entities,
                        Dialect dialect) {
    std::map<std::string_view, const Entity*> named;
    for (const Entity& entity : entities)
        if (const std::string_view name = entity.text("targetname"); !name.empty())
            named.emplace(name, &entity);
    for (const Entity& entity : entities) {
        if (!is_light(entity))
            continue;
        const auto target = named.find(entity.text("target"));
        sources.push_back(entity_source(entity, target == named.end() ? nullptr : target->second, dialect));
    }
}

void add_surface_sources(std::vector<LightSource>& sources, const LightMesh& mesh, const Material& material,
                         const Optics& optics, LightQuality quality) {
    const auto strength = static_cast<float>(material.number("q3map_surfacelight")) * area_scale;
    if (strength <= 0)
        return;
    const glm::vec3 color = shining_color(material, optics);
    const float piece_size =
        std::max(smallest_piece, nonzero(static_cast<float>(material.number("q3map_lightsubdivide")),
                                         quality == LightQuality::final ? 256 : 1024));
    const Directive* splash = material.find("q3map_backsplash");
    const auto splash_share = static_cast<float>(splash ? splash->number(0) : 5) / 100;
    const auto splash_distance = static_cast<float>(splash ? splash->number(1) : 23);
    const bool two_sided = (material.source->features & BW_SHADER_TWO_SIDED) != 0 && !material.sky;

    for (const Outline& outline : convex_outlines(mesh)) {
        const LightSource whole = area_source(outline, color, strength);
        const auto add = [&](const Outline& piece, float piece_strength) {
            LightSource& source = sources.emplace_back(area_source(piece, color, piece_strength));
            source.reach = std::sqrt(piece_strength * whole.area / pi / faintest_area) + source.radius;
            source.faintest = faintest_area * source.area / whole.area;
        };
        if (splash_share > 0 && !material.sky) {
            Outline facing_back(outline.rbegin(), outline.rend());
            for (glm::vec3& corner : facing_back)
                corner += whole.direction * splash_distance;
            add(facing_back, strength * splash_share * splash_scale);
        }
        std::vector<Outline> pieces;
        subdivide(outline, piece_size, pieces);
        for (const Outline& piece : pieces) {
            add(piece, strength);
            if (two_sided)
                add({piece.rbegin(), piece.rend()}, strength);
        }
    }
}

void add_sky_sources(std::vector<LightSource>& sources, std::span<const Material> materials,
                     std::span<const Optics> optics) {
    std::set<std::string> seen;
    for (std::size_t i = 0; i < materials.size(); ++i) {
        if (!seen.insert(lower(materials[i].name)).second)
            continue;
        for (const Directive& line : materials[i].directives) {
            if (line.keyword == "q3map_sun" || line.keyword == "q3map_sunext" || line.keyword == "sun") {
                const double azimuth = glm::radians(line.number(4)), elevation = glm::radians(line.number(5));
                const Vec3 towards(std::cos(azimuth) * std::cos(elevation),
                                   std::sin(azimuth) * std::cos(elevation), std::sin(elevation));
                add_suns(sources,
                         {.direction = towards,
                          .color = color_of(line),
                          .strength = static_cast<float>(line.number(3))},
                         static_cast<float>(glm::radians(line.number(6))), line.number(7));
            } else if (line.keyword == "q3map_skylight") {
                const double rings = std::max(line.number(1), 2.0) - 1;
                add_suns(sources,
                         {.direction = {0, 0, 1},
                          .color = shining_color(materials[i], optics[i]),
                          .strength = static_cast<float>(line.number(0))},
                         pi / 2, 4 * rings * rings + 1);
            }
        }
    }
}

std::vector<BuildEntry> unsupported_light_keys(std::span<const Entity> entities) {
    std::vector<BuildEntry> warnings;
    for (const std::string_view key :
         {"_anglescale", "_deviance", "_deviation", "_jitter", "_samples", "_extradist", "_filterradius",
          "_flare", "_flareshader", "_style", "style"}) {
        const auto user = std::find_if(entities.begin(), entities.end(), [&](const Entity& entity) {
            return (is_light(entity) || entity.is("worldspawn")) && !entity.text(key).empty() &&
                   entity.text(key) != "0";
        });
        if (user != entities.end())
            warnings.push_back(
                {.text = "The built-in compiler ignores the lighting key " + std::string(key) + ".",
                 .subject = BW_SUBJECT_OBJECT,
                 .number = user->object});
    }
    return warnings;
}

glm::vec3 spread_direction(const glm::vec3& axis, float angle, int index, int count) {
    constexpr float golden_angle = 2.39996323F;
    const float height =
        1 - (1 - std::cos(angle)) * (static_cast<float>(index) + 0.5F) / static_cast<float>(count);
    const float turn = golden_angle * static_cast<float>(index);
    const glm::vec3 across = normalize(cross(axis, glm::vec3(axis_vector((dominant_axis(axis) + 1) % 3))));
    return axis * height +
           (across * std::cos(turn) + cross(axis, across) * std::sin(turn)) * std::sqrt(1 - height * height);
}

} // namespace bw::compiler
