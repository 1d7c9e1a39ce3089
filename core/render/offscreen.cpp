#include "render/offscreen.hpp"

#include "render/gl.hpp"
#include "render/lens.hpp"

#include <epoxy/egl.h>
#include <png.h>

#include <algorithm>

namespace bw {

using namespace render;

/// Along a side, in pixels.
constexpr std::uint32_t max_picture_side = 16384;

struct Offscreen::State {
    ~State() {
        layer.reset();
        if (context == EGL_NO_CONTEXT)
            return;
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display, context);
    }

    EGLDisplay display = EGL_NO_DISPLAY; // The process has only one, so it is never terminated.
    EGLContext context = EGL_NO_CONTEXT;
    ImageSize size;
    std::optional<Layer> layer;
};

Offscreen::Offscreen() : state_(std::make_unique<State>()) {}

Offscreen::~Offscreen() = default;

Result<std::unique_ptr<Offscreen>> Offscreen::create(ImageSize size) {
    if (std::min(size.width, size.height) == 0 || std::max(size.width, size.height) > max_picture_side)
        return Error{"Each side of a picture must be from 1 to " + std::to_string(max_picture_side) +
                     " pixels."};
    if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
        return Error{"Drawing without a window needs Mesa's EGL, which is not installed."};

    std::unique_ptr<Offscreen> offscreen(new Offscreen);
    State& state = *offscreen->state_;
    constexpr EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 3,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 3,
                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                 EGL_NONE};
    state.display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (eglInitialize(state.display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API))
        state.context = eglCreateContext(state.display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    if (state.context == EGL_NO_CONTEXT ||
        !eglMakeCurrent(state.display, EGL_NO_SURFACE, EGL_NO_SURFACE, state.context))
        return Error{"The graphics driver cannot start OpenGL 3.3 without a window."};

    state.size = size;
    state.layer.emplace().bind({size.width, size.height}, false);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return Error{"The graphics driver cannot make a picture of this size."};
    return offscreen;
}

Image Offscreen::read() const {
    const ImageSize size = state_->size;
    const std::size_t row = std::size_t{size.width} * 4;
    Image image{size, std::vector<std::uint8_t>(row * size.height)};
    std::uint8_t* bytes = image.rgba.data();
    glReadPixels(0, 0, static_cast<GLsizei>(size.width), static_cast<GLsizei>(size.height), GL_RGBA,
                 GL_UNSIGNED_BYTE, bytes);
    for (std::size_t top = 0, bottom = size.height - 1; top < bottom; ++top, --bottom)
        std::swap_ranges(bytes + top * row, bytes + (top + 1) * row, bytes + bottom * row);
    return image;
}

Result<Image> render_picture(std::shared_ptr<const Game> game, const View& view, const Frame& frame) {
    std::unique_ptr<Offscreen> offscreen; // Outlives the renderer, but starts while that decodes.
    Renderer renderer(std::move(game), {});
    renderer.prefetch(frame.state.document);
    const glm::uvec2 size(Lens(view).size);
    BW_TRY(made, Offscreen::create({size.x, size.y}));
    offscreen = std::move(made);
    renderer.wait_for_assets();
    BW_CHECK(renderer.draw(view, frame));
    return offscreen->read();
}

Status write_png(const Image& image, const Path& file) {
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = image.size.width,
                  .height = image.size.height,
                  .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string bytes(size, '\0');
    if (!png_image_write_to_memory(&png, bytes.data(), &size, 0, image.rgba.data(), 0, nullptr))
        return Error{std::string("The picture cannot be written as PNG: ") + png.message, to_utf8(file)};
    bytes.resize(size);
    return replace_file(file, bytes);
}

} // namespace bw
