// Chooses which entities get their name written.
#pragma once
#include "render/lens.hpp"
#include "scene/overlay.hpp"

namespace bw::render {

class Painter;

/// Longer names are cut.
inline constexpr std::size_t max_name_bytes = 48;

struct NameTag {
    Vec2 middle; // Device pixels.
    std::string text;
    Color color;
};

/// Keeps tags that lie in the picture and touch no earlier one.
class NameTags {
public:
    NameTags(const Lens& lens, Painter& painter) : lens_(lens), painter_(painter) {}

    /// The tag goes just above `foot`, in device pixels.
    void offer(const Vec2& foot, std::string_view name, Color color);
    std::vector<NameTag> take() && { return std::move(tags_); }

private:
    const Lens& lens_;
    Painter& painter_;
    std::vector<NameTag> tags_;
    std::vector<Vec2> half_sizes_;
};

} // namespace bw::render
