/* An image module in plain C. A farbfeld file is the word "farbfeld", a 32-bit width and height, and then
 * 16-bit red, green, blue and alpha for each pixel. All numbers are big-endian. */
#include <bw/image.h>

#include <stdio.h>
#include <string.h>

enum { header_size = 16, pixel_size = 8 };

static bool fail(bw_error* error, size_t offset, const char* message) {
    snprintf(error->message, sizeof error->message, "%s", message);
    error->offset = offset;
    error->has_offset = true;
    return false;
}

static uint32_t big_endian(const uint8_t* bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool read_header(bw_str path, bw_bytes start, bw_image_header* header, bw_error* error) {
    (void)path;
    if (start.size < header_size || memcmp(start.data, "farbfeld", 8) != 0)
        return fail(error, 0, "This is not a farbfeld image.");
    header->width = big_endian(start.data + 8);
    header->height = big_endian(start.data + 12);
    return true;
}

static bool decode(const bw_host* host, bw_str path, bw_bytes file, const bw_image_sink* sink,
                   bw_error* error) {
    (void)host;
    bw_image_header header = {0};
    if (!read_header(path, file, &header, error))
        return false;
    const uint64_t count = (uint64_t)header.width * header.height;
    if (count > (file.size - header_size) / pixel_size)
        return fail(error, file.size, "The file ends before its last pixel.");

    uint8_t* rgba = sink->allocate(sink->context, header.width, header.height, error);
    if (!rgba)
        return false;
    for (size_t channel = 0; channel < 4 * count; ++channel)
        rgba[channel] = file.data[header_size + 2 * channel]; /* The high byte. */
    return true;
}

static const bw_image_api api = {sizeof api, "ff", read_header, decode};
static const bw_row rows[] = {{BW_IMAGE_GUID, BW_IMAGE_INTERFACE, "farbfeld", BW_IMAGE_REVISION, &api}};

BW_EXPORT const bw_library bw_entry = {.struct_size = sizeof bw_entry,
                                       .abi_revision = BW_ABI_REVISION,
                                       .name = "farbfeld",
                                       .rows = rows,
                                       .row_count = 1};
