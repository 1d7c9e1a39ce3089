#include "render/font.hpp"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#include <algorithm>

namespace bw::render {

int width_of(const std::vector<Glyph>& glyphs) {
    int width = 0;
    for (const Glyph& glyph : glyphs)
        width += glyph.advance;
    return width;
}

struct Font::Face {
    Face() {
        using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
        const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif:scalable=true")),
                             FcPatternDestroy);
        FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
        FcDefaultSubstitute(wanted.get());
        FcResult result{};
        const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
        FcChar8* file = nullptr;
        if (found && FcPatternGetString(found.get(), FC_FILE, 0, &file) == FcResultMatch &&
            FT_Init_FreeType(&library) == 0)
            FT_New_Face(library, reinterpret_cast<const char*>(file), 0, &face);
    }
    Face(const Face&) = delete;
    ~Face() { FT_Done_FreeType(library); }

    FT_Library library = nullptr;
    FT_Face face = nullptr;
};

Font::Font() {
    make_room();
}

Font::~Font() = default;

void Font::make_room() {
    if (!atlas_.empty() && pen_.y < atlas_side * 3 / 4)
        return;
    known_.clear();
    atlas_.assign(std::size_t{atlas_side} * atlas_side, 0);
    atlas_.front() = 255;
    pen_ = {1, 0};
    row_height_ = 1;
    changed_ = true;
}

Glyph Font::rasterize(char32_t character, int size) {
    if (!face_)
        face_ = std::make_unique<Face>();
    FT_Face face = face_->face;
    if (!face || FT_Set_Pixel_Sizes(face, 0, size) != 0 ||
        FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0)
        return {};
    const FT_Bitmap& bitmap = face->glyph->bitmap;
    Glyph glyph{.size{bitmap.width, bitmap.rows},
                .offset{face->glyph->bitmap_left, -face->glyph->bitmap_top},
                .advance = static_cast<int>((face->glyph->advance.x + 32) / 64)};
    if (pen_.x + glyph.size.x > atlas_side)
        pen_ = {0, pen_.y + std::exchange(row_height_, 0)};
    if (any(greaterThan(pen_ + glyph.size, glm::ivec2(atlas_side))))
        return {.advance = glyph.advance};
    glyph.place = pen_;
    for (std::ptrdiff_t row = 0; row < glyph.size.y; ++row)
        std::copy_n(bitmap.buffer + row * bitmap.pitch, glyph.size.x,
                    &atlas_[(pen_.y + row) * atlas_side + pen_.x]);
    pen_.x += glyph.size.x;
    row_height_ = std::max(row_height_, glyph.size.y);
    changed_ = true;
    return glyph;
}

std::vector<Glyph> Font::glyphs(std::string_view text, int size) {
    std::vector<Glyph> run;
    run.reserve(text.size());
    while (!text.empty()) {
        FcChar32 character = 0;
        const int length = FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(text.data()), &character,
                                        static_cast<int>(std::min<std::size_t>(text.size(), 4)));
        text.remove_prefix(std::max(length, 1));
        const auto [entry, is_new] = known_.try_emplace({size, length > 0 ? character : U'\uFFFD'});
        if (is_new)
            entry->second = rasterize(entry->first.second, size);
        run.push_back(entry->second);
    }
    return run;
}

} // namespace bw::render
