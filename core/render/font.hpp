// The system's sans-serif font, as glyphs in one image.
#pragma once
#include <bw/kit/math.hpp>

#include <map>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace bw::render {

struct Glyph {
    glm::ivec2 place{0}; // In the atlas.
    glm::ivec2 size{0};
    glm::ivec2 offset{0}; // From the pen, on the baseline, to its top left.
    int advance = 0;
};

int width_of(const std::vector<Glyph>& glyphs);

/// [one thread] On a system with no font, every glyph is empty.
class Font {
public:
    static constexpr int atlas_side = 512;

    Font();
    ~Font();

    /// `text` is UTF-8, and `size` in pixels. A byte that is not UTF-8 becomes the replacement character.
    std::vector<Glyph> glyphs(std::string_view text, int size);

    /// Call between pictures: it may move every glyph.
    void make_room();
    /// One byte of coverage for each texel. The first texel is solid.
    const std::vector<std::uint8_t>& atlas() const { return atlas_; }
    /// Whether the atlas has changed since the last call.
    bool take_change() { return std::exchange(changed_, false); }

private:
    Glyph rasterize(char32_t character, int size);

    struct Face;
    std::unique_ptr<Face> face_; // Opened on first use.
    std::map<std::pair<int, char32_t>, Glyph> known_;
    std::vector<std::uint8_t> atlas_;
    glm::ivec2 pen_{0};
    int row_height_ = 0;
    bool changed_ = false;
};

} // namespace bw::render
