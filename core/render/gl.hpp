// Owners of OpenGL objects. All need the context to be current.
#pragma once
#include <epoxy/gl.h>

#include <bw/kit/math.hpp>
#include <bw/result.hpp>

#include <span>
#include <string_view>

namespace bw::render {

class GlName {
public:
    enum class Type { texture, buffer, vertex_array, framebuffer, program };

    explicit GlName(Type type);
    GlName(GlName&& other) noexcept : type_(other.type_), name_(std::exchange(other.name_, 0)) {}
    ~GlName();

    operator GLuint() const { return name_; }

private:
    Type type_;
    GLuint name_ = 0;
};

/// Both stages in one text, told apart by VERTEX. `defines` goes before it.
Result<GlName> link_program(std::string_view source, std::string_view defines = "");

/// Binds `texture`, and gives it one unfiltered level. `pixels` may be null.
void allocate_texture(GLuint texture, GLenum internal_format, glm::ivec2 size, GLenum format, GLenum type,
                      const void* pixels = nullptr);

/// Triangles that are sent anew for each draw.
class TriangleStream {
public:
    struct Attribute {
        GLint count;
        GLenum type; // Bytes arrive as 0 to 1.
        std::size_t offset;
    };

    /// The attributes take their locations in order.
    TriangleStream(GLsizei stride, std::initializer_list<Attribute> attributes);

    void send(std::span<const std::byte> vertices, std::span<const std::uint32_t> indices);
    /// A range of the indices that were just sent.
    static void draw(std::size_t first, std::size_t count);

private:
    GlName layout_{GlName::Type::vertex_array};
    GlName vertices_{GlName::Type::buffer};
    GlName indices_{GlName::Type::buffer};
};

/// A picture that is kept between frames, top row first.
class Layer {
public:
    /// Makes it the current framebuffer. Its pixels are undefined after a change of size.
    void bind(glm::ivec2 size, bool with_depth);
    /// RGBA bytes.
    void fill(glm::ivec2 size, const void* pixels);
    /// Leaves `target` the current framebuffer.
    void copy_to(GLuint target) const;

    GLuint depth_texture() const { return depth_; }

private:
    GlName framebuffer_{GlName::Type::framebuffer};
    GlName color_{GlName::Type::texture};
    GlName depth_{GlName::Type::texture};
    glm::ivec2 size_{0};
};

} // namespace bw::render
