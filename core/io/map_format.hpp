// The map formats of a game, as its active modules describe them.
#pragma once
#include "assets/game.hpp"
#include "geometry/surface.hpp"

#include <bw/map.h>

namespace bw {

/// Valid while its game is.
class MapFormat {
public:
    explicit MapFormat(const ActiveModule& module) : module_(&module) {}

    const ActiveModule& module() const { return *module_; }
    const bw_map_api& api() const { return module_->api<bw_map_api>(); }
    const bw_map_traits& traits() const { return *api().traits; }

    const std::string& name() const { return module_->row.version; }
    std::string_view title() const { return traits().title; }
    /// The usual one first.
    std::vector<std::string_view> extensions() const;
    bool has_extension_of(std::string_view path) const;
    bool writable() const { return api().write != nullptr; }
    /// `feature` is a BW_MAP_ bit.
    bool has(std::uint32_t feature) const { return (traits().features & feature) != 0; }
    bool stores(Projection projection) const {
        return (traits().projections & static_cast<std::uint32_t>(projection)) != 0;
    }
    /// For new faces.
    Projection projection() const;

private:
    const ActiveModule* module_;
};

/// In the profile's order. The first is the default.
std::vector<MapFormat> map_formats(const Game& game);

Result<MapFormat> find_map_format(const Game& game, std::string_view name);

/// The format in which to save a map of format `current` as `path`: its own, unless that cannot be written or
/// the extension belongs to another.
Result<MapFormat> format_for_saving(const Game& game, std::string_view current, std::string_view path);

} // namespace bw
