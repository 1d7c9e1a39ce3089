#include "render/surface_pass.hpp"

namespace bw::render {
namespace {

constexpr std::string_view shader = R"(
PASSED vec4 place; // Texture, then grid.
PASSED vec4 edges;
PASSED vec4 color;
#ifdef SKY
PASSED vec3 direction;
#endif

#ifdef VERTEX
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec4 in_place;
layout(location = 2) in vec4 in_color;
layout(location = 3) in vec4 in_edges;
uniform vec4 projection;
uniform mat3 to_world;
invariant gl_Position;

void main() {
    gl_Position = vec4(in_position.xy * projection.xy, in_position.z * projection.z + projection.w, in_position.z);
    place = in_place;
    edges = in_edges;
    color = in_color;
#ifdef SKY
    direction = (to_world * in_position).xzy;
#endif
}
#elif defined(DEPTH_ONLY)
void main() {}
#else
#ifdef SKY
uniform samplerCube image;
#else
uniform sampler2D image;
#endif
uniform vec4 material; // Whether it glows, its alpha test, its opacity, and whether it hides what is behind.
uniform vec4 selected; // The colour, and the pixel scale.
out vec4 result;

void main() {
#ifdef SKY
    vec4 texel = texture(image, direction);
    vec3 rgb = texel.rgb;
    const float edge_darkness = 0.08;
#else
    vec4 texel = texture(image, place.xy);
    // Games paint their textures dark and light them past white, so the dark tones are lifted.
    vec3 dark = 1.0 - texel.rgb;
    vec3 rgb = texel.rgb * (1.0 + 0.6 * dark * dark) * mix(color.rgb, vec3(1), (1.0 - texel.a) * material.x);

    vec2 cell = fwidth(place.zw) * selected.w + 1e-6;
    vec2 to_grid = (0.5 - abs(fract(place.zw) - 0.5)) / cell;
    float grid = max(1.0 - min(to_grid.x, to_grid.y), 0.0) * clamp(1.0 - 9.0 * max(cell.x, cell.y), 0.0, 1.0);
    rgb = mix(rgb, vec3(0.7), grid * 0.16);
    const float edge_darkness = 0.45;
#endif
    // Lines fade from faces so small that they would be all line.
    vec4 pace = fwidth(edges) * selected.w + 1e-6;
    vec4 to_edge = edges / pace + 6.0 * pace;
    float edge = clamp(1.1 - min(min(to_edge.x, to_edge.y), min(to_edge.z, to_edge.w)), 0.0, 1.0);
    rgb = mix(rgb * (1.0 - edge_darkness * edge), selected.rgb, color.a * (0.26 + 0.6 * edge));

#if defined(MASKED) || defined(BLENDED)
    float alpha = max(texel.a, material.x);
    if (alpha < material.y)
        discard;
#endif
#ifdef BLENDED
    alpha = max(alpha * material.z, 0.3 * color.a);
    result = vec4(rgb * alpha, alpha * material.w);
#else
    result = vec4(rgb, 1);
#endif
}
#endif
)";

/// The shader gives premultiplied colours. The framebuffer's alpha stays 1.
void set_blend(Blend blend) {
    const bool opaque = blend == Blend::opaque;
    glDepthMask(opaque);
    for (const GLenum ability : {GL_BLEND, GL_POLYGON_OFFSET_FILL})
        opaque ? glDisable(ability) : glEnable(ability);
    glBlendFuncSeparate(blend == Blend::multiply ? GL_DST_COLOR : GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO,
                        GL_ONE);
}

bool is_software_driver() {
    const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return name.find("llvmpipe") != name.npos || name.find("softpipe") != name.npos;
}

} // namespace

SurfacePass::SurfacePass()
    : stream_(sizeof(SurfaceVertex), {{3, GL_FLOAT, offsetof(SurfaceVertex, position)},
                                      {4, GL_FLOAT, offsetof(SurfaceVertex, uv)},
                                      {4, GL_UNSIGNED_BYTE, offsetof(SurfaceVertex, color)},
                                      {4, GL_UNSIGNED_BYTE, offsetof(SurfaceVertex, edges)}}),
      exact_depth_(epoxy_has_gl_extension("GL_ARB_clip_control")), software_(is_software_driver()),
      anisotropy_(epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic")) {}

void SurfacePass::begin(const Lens& lens, const Palette& palette) {
    lens_ = lens;
    selected_ = glm::vec3(palette.selected) / 255.0F;
    for (std::optional<Program>& program : programs_) {
        if (program)
            program->prepared = false;
    }
    std::erase_if(textures_, [](const auto& entry) { return entry.first.use_count() == 1; });

    if (exact_depth_)
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    const glm::vec4 background = glm::vec4(palette.camera_background) / 255.0F;
    glClearColor(background.r, background.g, background.b, 1);
    glClearDepth(0);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GEQUAL);
    glPolygonOffset(0.5F, 32); // Decals and clip brushes lie flush with walls.
}

void SurfacePass::end() {
    set_blend(Blend::opaque);
    glDisable(GL_DEPTH_TEST);
    if (exact_depth_)
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
}

Result<const SurfacePass::Program*> SurfacePass::use(Style style) {
    constexpr const char* defines[] = {"", "#define MASKED\n", "#define BLENDED\n", "#define SKY\n",
                                       "#define DEPTH_ONLY\n"};
    std::optional<Program>& program = programs_[style];
    if (!program) {
        BW_TRY(name, link_program(shader, defines[style]));
        const GLint material = glGetUniformLocation(name, "material");
        program.emplace(Program{std::move(name), material});
    }
    glUseProgram(program->name);
    if (!std::exchange(program->prepared, true)) {
        const auto location = [&](const char* name) { return glGetUniformLocation(program->name, name); };
        const glm::vec2 scale = 2 * lens_->scale / Vec2(lens_->size);
        const glm::vec2 depth = exact_depth_ ? glm::vec2(0, near_depth) : glm::vec2(-1, 2 * near_depth);
        const glm::mat3 to_world = transpose(lens_->to_eye.linear);
        glUniform4f(location("projection"), scale.x, scale.y, depth.x, depth.y);
        glUniformMatrix3fv(location("to_world"), 1, GL_FALSE, &to_world[0][0]);
        glUniform4f(location("selected"), selected_.r, selected_.g, selected_.b,
                    static_cast<float>(lens_->pixel_scale));
    }
    return &*program;
}

void SurfacePass::set_filter(TextureFilter filter) {
    if (filter == TextureFilter::automatic)
        filter = software_ ? TextureFilter::bilinear : TextureFilter::anisotropic;
    if (std::exchange(filter_, filter) == filter)
        return;
    for (const auto& [texture, name] : textures_) {
        if (!texture->cube) {
            glBindTexture(GL_TEXTURE_2D, name);
            filter_bound_texture();
        }
    }
}

void SurfacePass::filter_bound_texture() const {
    const bool blocky = filter_ == TextureFilter::nearest;
    const GLint smooth =
        filter_ == TextureFilter::bilinear ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, blocky ? GL_NEAREST_MIPMAP_NEAREST : smooth);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, blocky ? GL_NEAREST : GL_LINEAR);
    if (anisotropy_)
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT,
                        filter_ == TextureFilter::anisotropic ? 8 : 1);
}

void SurfacePass::upload(Texture& texture) const {
    const GLenum target = texture.cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
    if (texture.cube)
        glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    else
        filter_bound_texture();
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(target, wrap, texture.cube ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    GLint index = 0;
    for (const Image& image : std::exchange(texture.images, {})) {
        glTexImage2D(texture.cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + index : target, texture.cube ? 0 : index,
                     GL_RGBA8, static_cast<GLsizei>(image.size.width),
                     static_cast<GLsizei>(image.size.height), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.rgba.data());
        ++index;
    }
}

void SurfacePass::bind(const std::shared_ptr<Texture>& texture) {
    const auto [entry, is_new] = textures_.try_emplace(texture, GlName::Type::texture);
    glBindTexture(texture->cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D, entry->second);
    if (is_new)
        upload(*texture);
}

SurfacePass::Style SurfacePass::style_of(const Look& look) {
    if (look.texture->cube)
        return sky;
    return look.blend != Blend::opaque ? blended : look.alpha_test > 0 ? masked : solid;
}

Status SurfacePass::draw_depths(const Soup& soup) {
    BW_CHECK(use(depth_only));
    set_blend(Blend::opaque);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    for (const Batch& batch : soup.batches) {
        if (style_of(*batch.look) == solid)
            TriangleStream::draw(batch.first, batch.count);
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    return {};
}

Status SurfacePass::draw(const Soup& soup, bool depth_first) {
    if (soup.batches.empty())
        return {};
    stream_.send(as_bytes(std::span(soup.vertices)), soup.indices);
    if (depth_first)
        BW_CHECK(draw_depths(soup));
    for (const Batch& batch : soup.batches) {
        const Look& look = *batch.look;
        BW_TRY(program, use(style_of(look)));
        set_blend(look.blend);
        bind(look.texture);
        glUniform4f(program->material, look.texture->glows, look.alpha_test, look.opacity,
                    look.blend != Blend::add);
        TriangleStream::draw(batch.first, batch.count);
    }
    glFlush(); // The driver can work on these while the next are made.
    return {};
}

} // namespace bw::render
