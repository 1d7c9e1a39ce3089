// Turns the bodies that a camera sees into triangles, straight from the document.
#pragma once
#include "render/bodies.hpp"
#include "render/lens.hpp"
#include "render/soup.hpp"

namespace bw::render {

class Mesher {
public:
    Mesher(const DrawInput& input, const Lens& lens, Soup& opaque, Soup& translucent);

    /// `pixels` is roughly the body's length on the screen, and decides how much detail it gets.
    void add(ObjectId id, float pixels);

private:
    /// Where something stands, as seen from the eye.
    struct Stance {
        Stance(const Transform& to_world, const Lens& lens);

        glm::vec3 eye_point(const Vec3& point) const { return to_eye.linear * point + to_eye.offset; }
        /// From 0 to 1.
        float light(const glm::vec3& normal) const;

        Transform to_eye;
        glm::mat3 turn_normal;
        Vec3 eye; // In its own coordinates.
    };

    Soup& soup_for(const Look& look) { return look.blend == Blend::opaque ? opaque_ : translucent_; }
    bool covers_a_pixel(std::span<const SurfaceVertex> polygon) const;
    void add_polygon(std::span<const SurfaceVertex> polygon, const Look& look);
    void add_brush(ObjectId id, const Stance& stance, bool selected);
    void add_mesh(const Mesh& mesh, const Look& look, const Stance& stance, bool selected, bool lit = true);
    void add_plain(std::span<const Vec3> polygon, Color color, const Stance& stance);
    void add_arrow(const Marker& marker, Color color, const Stance& stance);
    void add_figure(const Marker& marker, const Transform* preview, bool selected);
    void add_marker(ObjectId id, float pixels, const Stance& stance, bool selected);

    const DrawInput& input_;
    const Lens& lens_;
    Soup& opaque_;
    Soup& translucent_;
    Stance at_rest_;
    Stance previewed_;
    std::vector<SurfaceVertex> polygon_;
};

} // namespace bw::render
