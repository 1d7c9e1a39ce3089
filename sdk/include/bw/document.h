/* The open map, as a plugin reads and changes it. plugin.h says when each is allowed.
 *
 * Objects are named by ids, which are never used twice while their map is open. An id that names nothing, or
 * a batch that does not fit together, fails the call, and a call that fails has changed nothing.
 * What the host hands out through a pointer lasts until the next call into the editor. */
#pragma once
#include <bw/map.h>

typedef struct bw_ids {
    const uint32_t* data;
    size_t count;
} bw_ids;

typedef struct bw_face_id {
    uint32_t brush, face;
} bw_face_id;

typedef struct bw_face_ids {
    const bw_face_id* data;
    size_t count;
} bw_face_ids;

/* Empty if min is above max. */
typedef struct bw_box {
    double min[3], max[3];
} bw_box;

/* Ids, or BW_NO_OBJECT: the world, no group, the default layer. The primitives of a brush entity are always
 * in its group and layer, and the members of a group in its layer. */
typedef struct bw_placement {
    uint32_t entity, group, layer;
} bw_placement;

typedef struct bw_object {
    uint32_t id;
    uint32_t kind; /* BW_KIND_ */
    bw_placement placement;
    uint32_t line; /* In the file as it was opened; 0 if unknown. */
    bw_box bounds; /* Of a valid brush or patch, or a point entity. Empty for others. */
    bool selected;
    bool valid; /* False for a brush or patch that is kept but not drawn. */
} bw_object;

/* Members that are zero ask for nothing. */
typedef struct bw_query {
    uint32_t kinds;         /* Bits: 1 << BW_KIND_ */
    bool selected;          /* A brush entity counts if one of its primitives is. */
    bool visible;           /* Brushes, patches and point entities that are shown and not locked. */
    const bw_box* touching; /* Brushes, patches and point entities, by their bounds. Uses an index. */
    const uint32_t* entity; /* Its primitives. */
    bw_str classname;       /* Entities of this class, ignoring case. */
} bw_query;

/* Texels from position, in any dialect: s = s[0] x + s[1] y + s[2] z + s[3], and t, growing downward. */
typedef struct bw_texture_map {
    double s[4], t[4];
} bw_texture_map;

/* Brushes and patches, with what the editor derives from them. */
typedef struct bw_geometry {
    bw_primitive_batch batch;
    const bw_object* objects; /* One for each primitive. */
    /* The polygon of face i, clockwise seen from outside, is corners polygon_starts[i] up to
       polygon_starts[i + 1]. It is empty if the face does not touch its brush. */
    const uint32_t* polygon_starts;
    const double* corners;      /* x, y, z of each. */
    const bw_texture_map* maps; /* One for each face, if they were asked for. */
} bw_geometry;

typedef struct bw_geometry_sink {
    void* context;
    /* It may change the map. False stops the reading, which is no failure. */
    bool (*add)(void* context, const bw_geometry* geometry);
} bw_geometry_sink;

/* Brushes and patches to add, or to put in the place of others.
 * A surface whose `projection` is 0 is a new one: its shift, scale and rotation are the standard ones, and
 * the host spells them in the map's dialect. A scale of 0 is then the game's default, and an empty texture
 * the current one. */
typedef struct bw_primitive_edit {
    bw_primitive_batch batch;
    const uint32_t* replaces;      /* NULL to add them; or for each, an id of the same kind. */
    const bw_placement* placement; /* Of added ones. NULL for the current layer and open group. */
    /* NULL, or one for each face: unless it is all zeros, the face gets the numbers that come nearest. */
    const bw_texture_map* maps;
} bw_primitive_edit;

typedef struct bw_entity_pairs {
    const bw_pair* pairs; /* In file order, repeats included. */
    size_t pair_count;
} bw_entity_pairs;

typedef struct bw_ray {
    double origin[3], direction[3];
} bw_ray;

typedef struct bw_hit {
    uint32_t id;   /* BW_NO_OBJECT for a miss. */
    uint32_t face; /* Of a brush. */
    double distance, point[3], normal[3];
} bw_hit;

/* [the editor's thread] Each takes the `context` of its bw_editor. */
typedef struct bw_document {
    uint32_t struct_size;

    /* In the order of ids, which is file order and then the order of making. */
    bool (*find)(void* context, const bw_query* query, bw_ids* found, bw_error* error);
    /* Writes one record for each id. */
    bool (*describe)(void* context, bw_ids ids, bw_object* objects, bw_error* error);
    /* Sends the brushes and patches in the order of `ids`, in any number of batches. */
    bool (*read_primitives)(void* context, bw_ids ids, bool with_maps, const bw_geometry_sink* sink,
                            bw_error* error);
    /* Writes one record for each entity. */
    bool (*read_entities)(void* context, bw_ids ids, bw_entity_pairs* entities, bw_error* error);
    bool (*selected_faces)(void* context, bw_face_ids* faces, bw_error* error);
    /* The nearest visible object of `kinds` (as in bw_query) that is not in `ignore`. */
    bool (*pick)(void* context, const bw_ray* ray, uint32_t kinds, bw_ids ignore, bw_hit* hit,
                 bw_error* error);
    /* The faces of the convex hull of `count` points. None if the points make no valid brush. */
    bool (*hull)(void* context, const double* points, size_t count, const bw_face** faces, size_t* face_count,
                 bw_error* error);

    /* The rest need a transaction. What is written back unchanged keeps its text in the file. */

    /* Writes each primitive's id to `ids`, unless that is NULL. An invalid brush or patch is refused, except
       in the place of one that was invalid. */
    bool (*write_primitives)(void* context, const bw_primitive_edit* edit, uint32_t* ids, bw_error* error);
    /* `replaces`, `placement` and `ids` are as for primitives. An entity is a brush entity once a primitive
       is placed in it. */
    bool (*write_entities)(void* context, const bw_entity_pairs* entities, size_t count,
                           const uint32_t* replaces, const bw_placement* placement, uint32_t* ids,
                           bw_error* error);
    /* For brushes, patches and entities. An entity or a group goes when its last member does. */
    bool (*place)(void* context, bw_ids ids, const bw_placement* placement, bw_error* error);
    /* For brushes, patches and entities, which take their primitives along. */
    bool (*remove)(void* context, bw_ids ids, bw_error* error);
    /* Replaces the selection with objects or with faces, as clicks would: what is hidden or locked is left
       out, and an entity or a closed group stands for all its members. */
    bool (*select)(void* context, bw_ids objects, bw_face_ids faces, bw_error* error);
} bw_document;
