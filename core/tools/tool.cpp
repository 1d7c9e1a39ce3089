#include "tools/tool.hpp"

#include <bw/kit/text.hpp>

namespace bw {

std::optional<Hit> ToolContext::pick_selected(const PointerEvent& event) const {
    const auto selected = [&](ObjectId id) { return workspace.selection().objects.contains(id); };
    const std::optional<Hit> hit = workspace.scene().pick(ray(event), selected);
    if (!hit || view(event).flat())
        return hit;
    return hit->distance <= workspace.scene().pick(ray(event))->distance + weld_epsilon ? hit : std::nullopt;
}

Status ToolContext::attempt(std::string_view id, Arguments arguments) const {
    BW_TRY(invocation, commands.bind(id, std::move(arguments)));
    return bw::run(workspace, invocation);
}

void ToolContext::run(std::string_view id, Arguments arguments) const {
    if (const Status status = attempt(id, std::move(arguments)); !status)
        workspace.log().warn(status.error());
}

double pixel_distance(const View& view, const Vec2& pixel, const Vec3& point) {
    return pixel_distance(view, pixel, point, point);
}

double pixel_distance(const View& view, const Vec2& pixel, const Vec3& from, const Vec3& to) {
    const std::optional<Vec2> a = view.project(from), b = view.project(to);
    if (!a || !b)
        return std::numeric_limits<double>::infinity();
    const Vec2 along = *b - *a;
    const double share =
        along == Vec2(0) ? 0 : std::clamp(dot(pixel - *a, along) / dot(along, along), 0.0, 1.0);
    return distance(pixel, *a + along * share);
}

static std::string short_number(double value) {
    return number_text(rounded(value, 1000));
}

std::string size_text(const Vec3& size) {
    return short_number(size.x) + " × " + short_number(size.y) + " × " + short_number(size.z);
}

std::string offset_text(const Vec3& offset) {
    std::string text;
    for (int axis = 0; axis < 3; ++axis) {
        if (offset[axis] != 0)
            text += std::string(text.empty() ? "" : "  ") + "xyz"[axis] + (offset[axis] > 0 ? " +" : " ") +
                    short_number(offset[axis]);
    }
    return text;
}

} // namespace bw
