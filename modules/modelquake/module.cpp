#include "formats.hpp"

#include <bw/settings.hpp>

namespace bw {

Result<SkinData> expand_skin(Bytes indices, std::uint32_t width, const Palette& palette, bool masked,
                             ModelBudget& budget) {
    const auto height = static_cast<std::uint32_t>(indices.size() / width);
    BW_CHECK(budget.add_skin(width, height));
    SkinData skin{width, height, std::vector<std::uint8_t>(indices.size() * sizeof(Rgba))};
    indexed::paint(indices, palette, masked ? std::optional(indexed::masked_index) : std::nullopt, width,
                   {reinterpret_cast<Rgba*>(skin.rgba.data()), indices.size()});
    return skin;
}

static bool is_mdl(Bytes file) {
    return as_text(file).starts_with("IDPO");
}
static bool is_md2(Bytes file) {
    return as_text(file).starts_with("IDP2");
}
static bool is_studio_model(Bytes file) {
    return as_text(file).starts_with("IDST") || as_text(file).starts_with("IDSQ");
}
static bool is_sprite(Bytes file) {
    return as_text(file).starts_with("IDSP") || as_text(file).starts_with("IDS2");
}

constexpr bw_model_traits mdl{"Quake model", "mdl"};
constexpr bw_model_traits md2{"Quake 2 model", "md2"};
constexpr bw_model_traits studio{"Half-Life model", "mdl"};
constexpr bw_model_traits sprite{"Sprite", "spr spr32 sp2"};

} // namespace bw

constexpr bw_setting settings[] = {bw::palette_setting("mdl spr", "gfx/palette.lmp")};

BW_MODULE_WITH_SETTINGS("modelquake", settings, bw::provide_model<bw::mdl, bw::is_mdl, bw::read_mdl>("mdl"),
                        bw::provide_model<bw::md2, bw::is_md2, bw::read_md2>("md2"),
                        bw::provide_model<bw::studio, bw::is_studio_model, bw::read_studio_model>("hlmdl"),
                        bw::provide_model<bw::sprite, bw::is_sprite, bw::read_sprite>("spr"));
