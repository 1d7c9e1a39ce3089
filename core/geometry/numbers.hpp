// Keeping computed numbers fit for a map file.
#pragma once
#include <bw/kit/math.hpp>

#include <cmath>

namespace bw {

/// `value` to the nearest multiple of 1 / `steps`, spelt as shortly as a decimal can be.
inline double rounded(double value, double steps = 1e6) {
    return std::abs(value * steps) < 1e15 ? static_cast<double>(std::llrint(value * steps)) / steps : value;
}

/// Removes the noise of binary arithmetic, so that 0.1 + 0.2 is saved as 0.3. Other values stay.
inline double tidy(double value) {
    const double short_value = rounded(value);
    return std::abs(value - short_value) < noise_epsilon ? short_value : value;
}

inline Vec3 tidy(const Vec3& point) {
    return {tidy(point.x), tidy(point.y), tidy(point.z)};
}

inline double snapped(double value, double grid) {
    return std::floor(value / grid + 0.5) * grid;
}

inline Vec3 snapped(const Vec3& point, double grid) {
    return {snapped(point.x, grid), snapped(point.y, grid), snapped(point.z, grid)};
}

/// The cosine and the sine. Exact for quarter turns.
inline Vec2 cos_sin(double degrees) {
    const double turned = std::abs(degrees) < 360 ? degrees : std::fmod(degrees, 360);
    const int quarters = static_cast<int>(turned / 90);
    if (quarters * 90 != turned)
        return {std::cos(glm::radians(turned)), std::sin(glm::radians(turned))};
    constexpr double cosines[] = {1, 0, -1, 0};
    return {cosines[(quarters + 4) % 4], cosines[(quarters + 7) % 4]};
}

} // namespace bw
