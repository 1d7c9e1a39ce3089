#include "render/names.hpp"

#include "render/painter.hpp"

namespace bw::render {

void NameTags::offer(const Vec2& foot, std::string_view name, Color color) {
    name = name.substr(0, max_name_bytes);
    const Vec2 half = Vec2(painter_.width_of(name) / 2, 0) + Vec2(6, 9) * lens_.pixel_scale;
    const Vec2 middle = foot - Vec2(0, half.y);
    if (name.empty() || any(lessThan(middle, half)) || any(greaterThan(middle + half, Vec2(lens_.size))))
        return;
    for (std::size_t i = 0; i < tags_.size(); ++i) {
        if (all(lessThan(abs(tags_[i].middle - middle), half_sizes_[i] + half)))
            return;
    }
    tags_.push_back({middle, std::string(name), color});
    half_sizes_.push_back(half);
}

} // namespace bw::render
