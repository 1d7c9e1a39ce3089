// A wireframe from the top, front or side, kept until something in it changes.
#pragma once
#include "render/bodies.hpp"
#include "render/names.hpp"
#include "render/painter.hpp"

namespace bw::render {

class FlatView {
public:
    /// Copies the map's picture to `target`, and gives `painter` what goes over it.
    void draw(const DrawInput& input, Painter& painter, GLuint target);

private:
    /// All that is not being dragged.
    struct Backdrop {
        View view;
        std::uint64_t revision;
        ObjectSet invisible;
        ObjectSet dragged;
        double grid;
        ViewTheme theme;

        bool operator==(const Backdrop&) const = default;
    };
    struct Highlight {
        Selection selection;
        std::optional<Transform> preview;

        bool operator==(const Highlight&) const = default;
    };

    std::optional<Backdrop> backdrop_;
    std::optional<Highlight> highlight_;
    std::vector<Color> backdrop_pixels_;
    std::vector<NameTag> names_;
    Layer layer_; // The backdrop, with the selection over it.
};

} // namespace bw::render
