#include "render/gl.hpp"

namespace bw::render {

GlName::GlName(Type type) : type_(type) {
    switch (type) {
    case Type::texture:
        glGenTextures(1, &name_);
        break;
    case Type::buffer:
        glGenBuffers(1, &name_);
        break;
    case Type::vertex_array:
        glGenVertexArrays(1, &name_);
        break;
    case Type::framebuffer:
        glGenFramebuffers(1, &name_);
        break;
    case Type::program:
        name_ = glCreateProgram();
        break;
    }
}

GlName::~GlName() {
    if (name_ == 0)
        return;
    switch (type_) {
    case Type::texture:
        glDeleteTextures(1, &name_);
        break;
    case Type::buffer:
        glDeleteBuffers(1, &name_);
        break;
    case Type::vertex_array:
        glDeleteVertexArrays(1, &name_);
        break;
    case Type::framebuffer:
        glDeleteFramebuffers(1, &name_);
        break;
    case Type::program:
        glDeleteProgram(name_);
        break;
    }
}

Result<GlName> link_program(std::string_view source, std::string_view defines) {
    GlName program(GlName::Type::program);
    std::array<char, 1024> message{};
    std::string messages;
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        std::string text = "#version 330 core\n";
        text += stage == GL_VERTEX_SHADER ? "#define VERTEX\n#define PASSED out\n" : "#define PASSED in\n";
        text.append(defines).append(source);
        const char* characters = text.c_str();
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &characters, nullptr);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, message.size(), nullptr, message.data());
        messages += message.data();
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return program;
    glGetProgramInfoLog(program, message.size(), nullptr, message.data());
    return Error{"The graphics driver refused a shader: " + messages + message.data()};
}

void allocate_texture(GLuint texture, GLenum internal_format, glm::ivec2 size, GLenum format, GLenum type,
                      const void* pixels) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(internal_format), size.x, size.y, 0, format, type,
                 pixels);
}

TriangleStream::TriangleStream(GLsizei stride, std::initializer_list<Attribute> attributes) {
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
    GLuint location = 0;
    for (const Attribute& attribute : attributes) {
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location++, attribute.count, attribute.type, attribute.type != GL_FLOAT, stride,
                              reinterpret_cast<const void*>(attribute.offset));
    }
}

void TriangleStream::send(std::span<const std::byte> vertices, std::span<const std::uint32_t> indices) {
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    glBufferData(GL_ARRAY_BUFFER, std::ssize(vertices), vertices.data(), GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(as_bytes(indices)), indices.data(), GL_STREAM_DRAW);
}

void TriangleStream::draw(std::size_t first, std::size_t count) {
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(count), GL_UNSIGNED_INT,
                   reinterpret_cast<const void*>(first * sizeof(std::uint32_t)));
}

void Layer::bind(glm::ivec2 size, bool with_depth) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    if (std::exchange(size_, size) == size)
        return;
    allocate_texture(color_, GL_RGBA8, size, GL_RGBA, GL_UNSIGNED_BYTE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color_, 0);
    if (!with_depth)
        return;
    allocate_texture(depth_, GL_DEPTH_COMPONENT32F, size, GL_DEPTH_COMPONENT, GL_FLOAT);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_, 0);
}

void Layer::fill(glm::ivec2 size, const void* pixels) {
    bind(size, false);
    glBindTexture(GL_TEXTURE_2D, color_);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

void Layer::copy_to(GLuint target) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, size_.y, size_.x, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
}

} // namespace bw::render
