// A typed value as the record of parameter.h.
#pragma once
#include <bw/abi.hpp>
#include <bw/kit/math.hpp>
#include <bw/parameter.h>

namespace bw {

/// In the order of BW_TYPE_FLAG to BW_TYPE_TEXT.
using Value =
    std::variant<bool, int, double, Vec2, Vec3, std::vector<Vec3>, std::vector<std::uint32_t>, std::string>;

/// It points into `value`.
inline bw_value to_c_value(const Value& value) {
    struct Recorder {
        bw_value operator()(double number) const { return {.numbers = {number}}; }
        bw_value operator()(const Vec2& pair) const { return {.numbers = {pair.x, pair.y}}; }
        bw_value operator()(const Vec3& v) const { return {.numbers = {v.x, v.y, v.z}}; }
        bw_value operator()(const std::vector<Vec3>& points) const {
            return {.points = reinterpret_cast<const double*>(points.data()), .count = points.size()};
        }
        bw_value operator()(const std::vector<std::uint32_t>& ids) const {
            return {.ids = ids.data(), .count = ids.size()};
        }
        bw_value operator()(const std::string& text) const { return {.text = to_c(text)}; }
    };
    bw_value record = std::visit(Recorder{}, value);
    record.type = static_cast<std::uint32_t>(value.index());
    return record;
}

} // namespace bw
