/* Image formats. The host picks a module by the file's extension, and owns the pixels. */
#pragma once
#include <bw/host.h>

#define BW_IMAGE_GUID "5c0e7a52-91d4-4b6e-a3f8-2d47c1b09e63"
#define BW_IMAGE_INTERFACE "image module"
#define BW_IMAGE_REVISION 1

/* The numbers that a map can store on each face. */
typedef struct bw_surface_bits {
    uint32_t contents;
    uint32_t flags;
    int32_t value;
} bw_surface_bits;

/* Zeroed by the caller. */
typedef struct bw_image_header {
    uint32_t width, height;
    bw_surface_bits defaults; /* For faces that have none of their own, if the format stores them. */
} bw_image_header;

typedef struct bw_image_sink {
    void* context;
    /* Once. Host-owned RGBA8 rows, top first, with no padding. NULL, with `error` filled in, if the image is
       empty or too large. */
    uint8_t* (*allocate)(void* context, uint32_t width, uint32_t height, bw_error* error);
    /* After `allocate`, and only if some texels ignore lighting. One host-owned, zeroed byte a texel: set
       those to 255. */
    uint8_t* (*allocate_fullbright)(void* context);
} bw_image_sink;

typedef struct bw_image_api {
    uint32_t struct_size;

    /* Lower case and space-separated, in the order to try them: "jpg jpeg". */
    const char* extensions;

    /* [any thread] `start` may be just the start of the file: after a failure, the host offers all of it. */
    bool (*read_header)(bw_str path, bw_bytes start, bw_image_header* header, bw_error* error);

    /* [any thread] Fills every pixel, or fails. `path` is the game file that `file` was read from. */
    bool (*decode)(const bw_host* host, bw_str path, bw_bytes file, const bw_image_sink* sink,
                   bw_error* error);
} bw_image_api;
