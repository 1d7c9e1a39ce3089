#include "io/map_format.hpp"

#include <bw/kit/path.hpp>

#include <fmt/core.h>

#include <bit>

namespace bw {

std::vector<std::string_view> MapFormat::extensions() const {
    return split(traits().extensions);
}

bool MapFormat::has_extension_of(std::string_view path) const {
    const std::vector<std::string_view> own = extensions();
    return std::any_of(own.begin(), own.end(),
                       [&](auto extension) { return iequals(extension, extension_of(path)); });
}

Projection MapFormat::projection() const {
    return static_cast<Projection>(1U << std::countr_zero(traits().projections | BW_PROJECTION_MATRIX));
}

std::vector<MapFormat> map_formats(const Game& game) {
    std::vector<MapFormat> formats;
    for (const ActiveModule* module : game.modules().of(BW_MAP_INTERFACE))
        formats.emplace_back(*module);
    return formats;
}

Result<MapFormat> find_map_format(const Game& game, std::string_view name) {
    std::string names;
    for (const MapFormat& format : map_formats(game)) {
        if (iequals(format.name(), name))
            return format;
        names += " " + format.name();
    }
    return Error{
        fmt::format("The profile '{}' has no map format '{}'. It has:{}.", game.profile().name, name, names)};
}

Result<MapFormat> format_for_saving(const Game& game, std::string_view current, std::string_view path) {
    BW_TRY(own, find_map_format(game, current));
    const std::vector<MapFormat> formats = map_formats(game);
    const auto named = [&](const MapFormat& format) { return format.has_extension_of(path); };
    const bool extension_known = std::any_of(formats.begin(), formats.end(), named);
    if (own.writable() && (named(own) || !extension_known))
        return own;

    // Of the formats with that extension, the first that keeps the most.
    const auto fidelity = [&](const MapFormat& format) {
        return 4 * format.stores(own.projection()) +
               2 * (format.has(BW_MAP_PATCHES) == own.has(BW_MAP_PATCHES)) +
               (format.has(BW_MAP_FACE_FLAGS) == own.has(BW_MAP_FACE_FLAGS));
    };
    std::optional<MapFormat> best;
    for (const MapFormat& format : formats) {
        if (format.writable() && (named(format) || !extension_known) &&
            (!best || fidelity(format) > fidelity(*best)))
            best = format;
    }
    if (!best)
        return Error{fmt::format("Files ending in .{} can be read but not written. Choose another format.",
                                 extension_of(path)),
                     std::string(path)};
    return *best;
}

} // namespace bw
