/* Model formats. A model is read as one pose with one skin; a map is exported as a scene of triangles.
 *
 * In both directions Z is up, units are the map's, triangles are clockwise seen from outside, and texture
 * coordinates are in whole repeats with v growing downward. A module converts to and from its format's ways.
 */
#pragma once
#include <bw/host.h>

#define BW_MODEL_GUID "a93d40f7-8c61-4725-9e0b-5b2f7d1c48ea"
#define BW_MODEL_INTERFACE "model module"
#define BW_MODEL_REVISION 1

/* The host refuses a model that is read with more than this in all. */
#define BW_MODEL_MAX_MESHES 65536
#define BW_MODEL_MAX_VERTICES 4194304
#define BW_MODEL_MAX_TRIANGLES 4194304
#define BW_MODEL_MAX_TEXELS 67108864

#define BW_NO_SKIN UINT32_MAX

typedef struct bw_model_vertex {
    float position[3];
    float uv[2];
} bw_model_vertex;

typedef struct bw_model_skin {
    const uint8_t* rgba; /* Top row first. */
    uint32_t width, height;
} bw_model_skin;

enum {
    BW_LOOK_MASKED = 1, /* Transparent texels are holes. */
    BW_LOOK_ADDITIVE = 2,
    BW_LOOK_BLENDED = 4, /* This and the next occur only in an export. */
    BW_LOOK_TWO_SIDED = 8
};

typedef struct bw_model_mesh {
    const bw_model_vertex* vertices;
    size_t vertex_count;
    const uint32_t* indices; /* Three for each triangle. */
    size_t triangle_count;
    /* Without a skin: names of shaders or images, the likeliest first. The host takes the first that the game
       has, looking beside the model's file too. */
    const bw_str* materials;
    size_t material_count;
    uint32_t skin; /* Index into the model's skins, or BW_NO_SKIN. */
    uint32_t look; /* BW_LOOK_ */
} bw_model_mesh;

typedef struct bw_model {
    const bw_model_mesh* meshes; /* None for a file that holds only tags or animation. */
    size_t mesh_count;
    const bw_model_skin* skins;
    size_t skin_count;
    bool billboard; /* A sprite: it lies in the YZ plane, looks along +X, and turns to the viewer. */
} bw_model;

typedef struct bw_model_request {
    bw_str path; /* As `read_file` takes it, for finding the files beside it. */
    bw_bytes file;
    uint32_t skin, frame; /* From 0. One that the file lacks means 0, as in the games. */
} bw_model_request;

typedef struct bw_model_sink {
    void* context;
    /* Once. Checks and copies the model. */
    bool (*accept)(void* context, const bw_model* model, bw_error* error);
} bw_model_sink;

typedef struct bw_scene_vertex {
    float position[3];
    float normal[3]; /* Of length 1. */
    float uv[2];
} bw_scene_vertex;

/* An object's triangles of one material. Never empty. */
typedef struct bw_scene_mesh {
    const bw_scene_vertex* vertices;
    size_t vertex_count;
    const uint32_t* indices; /* Three for each triangle. */
    size_t triangle_count;
    uint32_t material; /* Index into the scene's materials. */
} bw_scene_mesh;

typedef struct bw_scene_object {
    bw_str name; /* Any bytes: it comes from the map. */
    const bw_scene_mesh* meshes;
    size_t mesh_count;
} bw_scene_object;

typedef struct bw_scene_material {
    bw_str name;   /* Any bytes: it comes from the map. */
    uint32_t look; /* BW_LOOK_ */
    float opacity;
    float alpha_cutoff; /* If masked: texels whose alpha is below this, from 0 to 1, are holes. */
} bw_scene_material;

typedef struct bw_scene {
    bw_str file_name; /* Without its folder. The extension is one of the row's. */
    const bw_scene_object* objects;
    size_t object_count;
    const bw_scene_material* materials;
    size_t material_count;
    void* context;
    /* [any thread] Decodes a material's image and lends it to `use`, which is not called if there is none. */
    void (*lend_image)(void* context, uint32_t material, void (*use)(void* data, const bw_model_skin* image),
                       void* data);
} bw_scene;

typedef struct bw_scene_sink {
    void* context;
    /* [one thread at a time] Writes one whole file. `name` starts at the exported file's folder, has forward
       slashes, and may not lead out of it. Write the scene's own `file_name` last. */
    bool (*write_file)(void* context, bw_str name, bw_bytes bytes, bw_error* error);
} bw_scene_sink;

typedef struct bw_model_traits {
    const char* title;      /* "Wavefront OBJ" */
    const char* extensions; /* Space-separated, the usual one first. For lists and dialogs, not detection. */
} bw_model_traits;

typedef struct bw_model_api {
    uint32_t struct_size;
    const bw_model_traits* traits;

    /* [any thread] Whether `read` should be tried. Looks only at the start of the file. NULL, with `read`,
       for a format that is only written. */
    bool (*recognizes)(bw_bytes file);

    /* [any thread] The host reads the model again when a file changes that this call asked for. */
    bool (*read)(const bw_host* host, const bw_model_request* request, const bw_model_sink* sink,
                 bw_error* error);

    /* [any thread] NULL for a format that is only read. */
    bool (*write)(const bw_host* host, const bw_scene* scene, const bw_scene_sink* sink, bw_error* error);
} bw_model_api;
