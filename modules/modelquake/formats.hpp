// The models and sprites of Quake, Quake 2 and Half-Life.
#pragma once
#include <bw/kit/model_reading.hpp>
#include <bw/kit/palette.hpp>

namespace bw {

using indexed::Palette;

/// `indices` holds one byte for each texel, of which there is at least one. If `masked`, the last colour is a
/// hole.
Result<SkinData> expand_skin(Bytes indices, std::uint32_t width, const Palette& palette, bool masked,
                             ModelBudget& budget);

Result<ModelData> read_mdl(Host host, const ModelRequest& request);
Result<ModelData> read_md2(Host host, const ModelRequest& request);
Result<ModelData> read_studio_model(Host host, const ModelRequest& request);
Result<ModelData> read_sprite(Host host, const ModelRequest& request);

} // namespace bw
