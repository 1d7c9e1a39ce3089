/* Map formats. A map crosses as an outline, which says what belongs to what, and as batches of primitives.
 *
 * Saving without loss: a record that is read may carry `source`, any bytes that the module wants back when
 * the record is written. Bytes that lie inside the file cost the host nothing; others are copied. */
#pragma once
#include <bw/host.h>

#define BW_MAP_GUID "8b1f3c6e-47a9-4d02-b5e1-6f90c2d87a34"
#define BW_MAP_INTERFACE "map module"
#define BW_MAP_REVISION 1

#define BW_NO_OBJECT UINT32_MAX

/* How a face's texture numbers are stored. */
enum {
    BW_PROJECTION_STANDARD = 1, /* shift, rotation and scale, on the axes nearest to the face */
    BW_PROJECTION_AXES = 2,     /* Valve 220: `u` and `v` are world axes; rotation is only for display */
    BW_PROJECTION_MATRIX = 4    /* Brush primitives: `u` and `v` are the matrix's rows, in whole repeats */
};

typedef struct bw_surface {
    bw_str texture; /* As a Quake-family .map has it: without "textures/". */
    bw_str extra;   /* Whatever else the dialect keeps on a face. Returned as it came. */
    double u[3], v[3];
    double shift[2], scale[2], rotation;
    int64_t contents, flags; /* As written, so signed or not. */
    double value;
    uint32_t projection; /* One BW_PROJECTION_. Numbers that it does not use are zero, as on a patch. */
    bool has_flags;      /* Absent differs from "0 0 0". */
} bw_surface;

typedef struct bw_face {
    double points[3][3]; /* Clockwise seen from outside. */
    uint32_t surface;    /* Index into the batch's surfaces. */
} bw_face;

typedef struct bw_control_point {
    double position[3];
    double uv[2]; /* In whole repeats. */
} bw_control_point;

enum {
    BW_KIND_BRUSH,
    BW_KIND_PATCH,
    BW_KIND_OPAQUE, /* Not understood: only its source, to be written back where it was. */
    BW_KIND_ENTITY, /* This kind and the later ones are nodes; the earlier ones are primitives. */
    BW_KIND_LAYER,
    BW_KIND_GROUP
};

typedef struct bw_primitive {
    bw_str source;          /* Empty for one made in the editor. */
    uint32_t kind;          /* BW_KIND_BRUSH, _PATCH or _OPAQUE */
    uint32_t line;          /* Where it starts, from 1; 0 in a binary file. */
    uint32_t first, count;  /* Its faces, or its control points: `width` runs of `height` points. */
    uint32_t width, height; /* Of a patch. */
    uint32_t surface;       /* Of a patch. */
    bool edited;            /* When writing: it may differ from its source. */
} bw_primitive;

typedef struct bw_primitive_batch {
    const bw_primitive* primitives;
    size_t primitive_count;
    const bw_face* faces;
    size_t face_count;
    const bw_control_point* points;
    size_t point_count;
    const bw_surface* surfaces;
    size_t surface_count;
} bw_primitive_batch;

typedef struct bw_primitive_sink {
    void* context;
    /* [one thread at a time] False when the receiver wants no more: stop, and return false. */
    bool (*add)(void* context, const bw_primitive_batch* batch);
} bw_primitive_sink;

typedef struct bw_pair {
    bw_str key, value; /* Raw: no escape is expanded. */
    bool bookkeeping;  /* The format's own record of layers and groups. Hidden from the mapper, and possibly
                          stale when written: the outline is the truth. */
} bw_pair;

enum {
    BW_NODE_WORLD =
        1, /* The entity that owns loose brushes. The next three flags are then the default layer's. */
    BW_NODE_HIDDEN = 2,   /* A layer that is not drawn. */
    BW_NODE_LOCKED = 4,   /* A layer that cannot be selected. */
    BW_NODE_OMITTED = 8,  /* A layer that is left out of builds. */
    BW_NODE_COUNTED = 16, /* The file stores it as an entity. */
    BW_NODE_COLORED = 32  /* `color` is set. */
};

/* An entity, a layer or a group. */
typedef struct bw_node {
    bw_str source, source_tail; /* Before and after its primitives. */
    const bw_pair* pairs;       /* In file order, repeats included. */
    size_t pair_count;
    bw_str name;          /* Of a layer or group. */
    bw_str link;          /* Groups with the same link are copies that follow each other. Empty for none. */
    double transform[16]; /* Of a linked group: row-major, from the shared contents to this copy. */
    uint32_t flags;       /* BW_NODE_ */
    uint32_t line;
    uint8_t color[3];
    bool edited; /* When writing: it may differ from its source. Its placement may differ in any case. */
} bw_node;

/* The three links are indices into the outline's objects, or BW_NO_OBJECT. */
typedef struct bw_map_object {
    uint32_t kind;   /* BW_KIND_ */
    uint32_t record; /* Index into the nodes, or a primitive's number, counted across batches. */
    uint32_t entity; /* A primitive's entity: the world for a loose one, also inside a layer or group. */
    uint32_t group;  /* The innermost group. A brush entity's primitives repeat the entity's. */
    uint32_t layer;  /* None is the default layer. Set on everything inside a group too. */
} bw_map_object;

typedef struct bw_map_outline {
    const bw_map_object* objects; /* In file order; those made in the editor follow. */
    size_t object_count;
    const bw_node* nodes;
    size_t node_count;
    bw_str source, source_tail; /* Before the first object and after the last. */
} bw_map_outline;

typedef struct bw_map_sink {
    bw_primitive_sink primitives;
    /* Once, last, with `primitives.context`. Both lists hold space-separated version names: `possible` those
       whose syntax fits the file, `likely` those of them that its content points to. The profile's order
       decides within a list. Empty lists mean the row that was asked to read. */
    bool (*finish)(void* context, const bw_map_outline* outline, bw_str likely, bw_str possible);
} bw_map_sink;

typedef struct bw_map_source {
    bw_map_outline outline;
    bw_str source_format; /* The row that made the `source` bytes. Ignore them if it is not one of yours. */
    bool rewrite;         /* Spell every object afresh, adding and dropping nothing. */
    bool converted;       /* The map is new to this format: add what its compilers need. */
    void* context;
    /* [any thread] Sends the primitives with these `record` numbers to `sink`, in one batch. */
    bool (*fetch)(void* context, const uint32_t* records, size_t count, const bw_primitive_sink* sink);
} bw_map_source;

/* What a format can hold. The host converts, and tells the mapper what would be lost, before it writes. */
enum {
    BW_MAP_PATCHES = 1,
    BW_MAP_FACE_FLAGS = 2,       /* contents, flags and value */
    BW_MAP_FLAGS_BY_DEFAULT = 4, /* A new face is written with them. */
    BW_MAP_LAYERS = 8,
    BW_MAP_GROUPS = 16,
    BW_MAP_TEXT = 32,  /* Fit for the clipboard. */
    BW_MAP_FLOATS = 64 /* Numbers are stored in single precision. */
};

typedef struct bw_map_traits {
    const char* title;        /* "Quake 3 (brush primitives)" */
    const char* extensions;   /* Space-separated, the usual one first: "map reg pfb" */
    const char* family;       /* Rows of one family understand each other's `source` bytes. */
    uint32_t projections;     /* The BW_PROJECTION_ bits that it stores. The lowest is for new faces. */
    uint32_t features;        /* BW_MAP_ */
    uint32_t longest_texture; /* In bytes; 0 for no limit. */
} bw_map_traits;

typedef struct bw_map_api {
    uint32_t struct_size;

    /* [any thread] Whether `read` should be tried. Looks only at the start of the file. */
    bool (*recognizes)(bw_bytes file);

    /* [any thread] Reports what it can read past, keeping that as opaque objects; fails only if it can keep
       nothing. */
    bool (*read)(const bw_host* host, bw_bytes file, const bw_map_sink* sink, bw_error* error);

    /* [any thread] NULL for a format that is only read. Fails rather than write what would read back wrong.
     */
    bool (*write)(const bw_host* host, const bw_map_source* map, const bw_byte_sink* out, bw_error* error);

    const bw_map_traits* traits;
} bw_map_api;
