#include "assets/image.hpp"

#include "assets/module_host.hpp"

#include <bw/abi.hpp>
#include <bw/image.h>
#include <bw/kit/path.hpp>

namespace bw {
namespace {

constexpr std::uint32_t longest_side = 16384;
constexpr std::uint64_t most_pixels = std::uint64_t{8192} * 8192;

std::vector<std::string_view> extensions_of(const ActiveModule& module) {
    return split(module.api<bw_image_api>().extensions);
}

/// Null if there is none.
const ActiveModule* module_for(const AssetSource& source, std::string_view path) {
    for (const ActiveModule* module : source.modules.of(BW_IMAGE_INTERFACE))
        for (const std::string_view extension : extensions_of(*module))
            if (iequals(extension, extension_of(path)))
                return module;
    return nullptr;
}

Error no_module_for(std::string_view path) {
    return {"The profile has no image module for this kind of file.", std::string(path)};
}

std::optional<std::string> find_with_any_extension(const AssetSource& source, std::string_view stem) {
    for (const ActiveModule* module : source.modules.of(BW_IMAGE_INTERFACE))
        for (const std::string_view extension : extensions_of(*module))
            if (std::string path = std::string(stem).append(".").append(extension); source.files.exists(path))
                return path;
    return std::nullopt;
}

Status check_size(ImageSize size) {
    if (size.width == 0 || size.height == 0)
        return Error{"The image has no pixels."};
    if (std::max(size.width, size.height) > longest_side ||
        std::uint64_t{size.width} * size.height > most_pixels)
        return Error{"The image is " + std::to_string(size.width) + " by " + std::to_string(size.height) +
                     " pixels. The limit is " + std::to_string(longest_side) + " on a side and " +
                     std::to_string(most_pixels) + " in all."};
    return {};
}

bw_image_sink sink_into(Image& out) {
    return {&out,
            [](void* context, std::uint32_t width, std::uint32_t height, bw_error* error) {
                Image& image = *static_cast<Image*>(context);
                const bool allocated = guarded(error, [&]() -> Status {
                    BW_CHECK(check_size({width, height}));
                    image.size = {width, height};
                    image.rgba.resize(std::size_t{width} * height * 4);
                    return {};
                });
                return allocated ? image.rgba.data() : nullptr;
            },
            [](void* context) {
                Image& image = *static_cast<Image*>(context);
                image.fullbright.resize(image.rgba.size() / 4);
                return image.fullbright.data();
            }};
}

Result<ImageHeader> parse_header(const ActiveModule& module, std::string_view path, std::string_view bytes) {
    bw_image_header header{};
    BW_CHECK(checked([&](bw_error* error) {
        return module.api<bw_image_api>().read_header(to_c(path), to_c(as_bytes(bytes)), &header, error);
    }));
    BW_CHECK(check_size({header.width, header.height}));
    return ImageHeader{{header.width, header.height},
                       {header.defaults.contents, header.defaults.flags, header.defaults.value}};
}

} // namespace

bool is_image(const AssetSource& source, std::string_view path) {
    return module_for(source, path) != nullptr;
}

std::optional<std::string> find_image(const AssetSource& source, std::string_view name) {
    const std::string path = with_forward_slashes(name);
    if (path.empty())
        return std::nullopt;
    if (is_image(source, path)) {
        if (source.files.exists(path))
            return path;
    } else if (auto found = find_with_any_extension(source, path); found || extension_of(path).empty()) {
        return found; // A dot may be part of the name, as in "trim_1.5".
    }
    return find_with_any_extension(source, without_extension(path));
}

Result<Image> read_image(const AssetSource& source, std::string_view path) {
    const ActiveModule* module = module_for(source, path);
    if (!module)
        return no_module_for(path);
    BW_TRY(bytes, source.files.read(path));
    const ModuleHost host(*module, &source.files, source.log, std::string(path));
    Image image;
    const bw_image_sink sink = sink_into(image);
    const Status decoded = checked([&](bw_error* error) {
        return module->api<bw_image_api>().decode(host.get(), to_c(path), to_c(as_bytes(bytes)), &sink,
                                                  error);
    });
    BW_CHECK(in_file(decoded ? check_size(image.size) : decoded, std::string(path)));
    return image;
}

Result<ImageHeader> read_image_header(const AssetSource& source, std::string_view path) {
    const ActiveModule* module = module_for(source, path);
    if (!module)
        return no_module_for(path);
    BW_TRY(bytes, source.files.read(path));
    return in_file(parse_header(*module, path, bytes), std::string(path));
}

} // namespace bw
