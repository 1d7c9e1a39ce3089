/* What a game makes of a texture name. The module keeps no state: the host remembers the answers, and
 * looks for the images. Names ignore case and take either slash. */
#pragma once
#include <bw/image.h>

#define BW_SHADER_GUID "e4a8172d-05fc-4b39-8d6a-91c3f5270be8"
#define BW_SHADER_INTERFACE "shader module"
#define BW_SHADER_REVISION 1

enum { BW_BLEND_OPAQUE, BW_BLEND_ALPHA, BW_BLEND_ADD, BW_BLEND_MULTIPLY };

enum {
    BW_SHADER_TWO_SIDED = 1,
    BW_SHADER_SKY = 2,
    BW_SHADER_NODRAW = 4, /* A tool texture: the game shows nothing. */
    BW_SHADER_NONSOLID = 8,
    BW_SHADER_LIQUID = 16
};

typedef struct bw_shader {
    bw_str name; /* In full: "textures/base/wall". */
    bw_str file; /* The script that defines it, if one does. */
    uint32_t line;

    /* The host shows the first of these that exists, under any image extension. */
    const bw_str* images;
    size_t image_count;
    /* If this exact file exists, it gives the size and the default flags, whichever image is shown. */
    bw_str original_image;
    bw_str sky_box[6]; /* Image names for rt, lf, ft, bk, up, dn; or empty. */

    uint32_t features; /* BW_SHADER_ */
    uint32_t blend;    /* BW_BLEND_ */
    float opacity;     /* From 0 to 1. */
    float alpha_test;  /* Texels whose alpha is below this, from 0 to 1, are holes. */

    const bw_str* surface_parameters; /* Lower case: "playerclip". */
    size_t surface_parameter_count;
    const bw_str* stage_maps; /* One for each stage, as written; empty for a stage that has none. */
    size_t stage_count;
    const bw_str* used_images; /* Every image that the game loads for a script, under any extension. */
    size_t used_image_count;
} bw_shader;

typedef struct bw_shader_sink {
    void* context;
    /* On the thread of the call that was given the sink. */
    void (*add)(void* context, const bw_shader* shader);
} bw_shader_sink;

/* A named bit of a face's `contents` or `flags`. */
typedef struct bw_surface_flag {
    const char* name;
    uint32_t bit; /* Its value, such as 0x8000000. */
    bool contents;
} bw_surface_flag;

typedef struct bw_shader_traits {
    const char* texture_folder; /* What faces leave out of a name: "textures/". */
    const bw_surface_flag* surface_flags;
    size_t surface_flag_count;
    bool drawn_by_flags; /* Whether `describe` looks at its `bits`. */
} bw_shader_traits;

typedef struct bw_shader_api {
    uint32_t struct_size;

    const bw_shader_traits* traits;

    /* [any thread] Sends the one shader that a name with no script stands for, on a face with these bits. */
    bool (*describe)(bw_str name, const bw_surface_bits* bits, const bw_shader_sink* sink, bw_error* error);

    /* [any thread] Sends every scripted shader; of two with one name, the host keeps the first. Reports a
       bad shader or file, and goes on. NULL for a game without scripts. */
    bool (*read_scripts)(const bw_host* host, const bw_shader_sink* sink, bw_error* error);

    /* [any thread] Whether `read_scripts` would read this game file. NULL if that is. */
    bool (*is_script)(bw_str path);
} bw_shader_api;
