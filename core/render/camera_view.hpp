// The picture that a camera sees, kept until something in it changes.
#pragma once
#include "render/bodies.hpp"
#include "render/depth_pyramid.hpp"
#include "render/names.hpp"
#include "render/painter.hpp"
#include "render/surface_pass.hpp"

namespace bw::render {

/// A body that may show in the picture.
struct Sighting {
    ObjectId id;
    PixelRect pixels;
    float depth;  // Of its nearest part.
    float length; // Roughly, on the screen, in pixels.
};

class CameraView {
public:
    /// Copies the map's picture to `target`, and gives `painter` what goes over it.
    Status draw(const DrawInput& input, Painter& painter, GLuint target);
    /// Call when looks have arrived.
    void invalidate() { shown_.reset(); }

private:
    struct Subject {
        View view;
        std::uint64_t revision;
        Selection selection;
        ObjectSet invisible;
        std::optional<Transform> preview;
        double grid;
        ViewTheme theme;
        bool decorations, cull;
        TextureFilter filter;

        bool operator==(const Subject&) const = default;
    };

    Status redraw(const DrawInput& input, const Lens& lens, Painter& painter);
    Status draw_opaque(const DrawInput& input, const Lens& lens, std::vector<Sighting>& nameable);
    void read_depths(const Lens& lens);
    void outline_selection(const DrawInput& input);
    void name_entities(const DrawInput& input, const Lens& lens, std::vector<Sighting> entities,
                       Painter& painter);

    std::optional<Subject> shown_;
    Layer layer_;
    Overlay outlines_;
    std::vector<NameTag> names_;
    SurfacePass pass_;
    // Kept for their memory.
    std::vector<Sighting> sightings_;
    DepthPyramid depths_;
    Soup opaque_, translucent_;
};

} // namespace bw::render
