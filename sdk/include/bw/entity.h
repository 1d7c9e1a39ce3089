/* Entity definition formats. A module turns one file into classes, as they are written. The host finds the
 * files, follows includes, resolves base classes and evaluates model expressions.
 *
 * Inheritance: a class gets the keys, colour, box, model and description that it does not state from its
 * bases, the first base first. Flags merge bit by bit. Of two definitions of a name in one file, the later
 * wins.
 *
 * A model expression gives a path, or a record of "path", "skin", "frame" and "scale" (one number or three):
 *
 *     {{ spawnflags & 1 -> "progs/dark.mdl", { "path": model, "skin": 2, "scale": [1, 1, 2] } }}
 *
 * - A bare name is the entity's value for that key, or else the key's default.
 * - {{ }} gives its first case that holds. A case without -> always holds.
 * - The operators are C's, without assignment and ?:. + also joins text. Empty text and 0 are false.
 * - Text stands between " or ', and has no escapes. A path loses a leading colon.
 * - In the short form, `"path" skin frame key = value, ...`, the last entry that holds wins. */
#pragma once
#include <bw/host.h>

#define BW_ENTITY_GUID "71c5be93-6a2e-4f80-bc17-3e8d049a5f61"
#define BW_ENTITY_INTERFACE "entity module"
#define BW_ENTITY_REVISION 1

/* What a key holds. The host takes a type that it does not know as text. */
enum {
    BW_KEY_TEXT,
    BW_KEY_INTEGER,
    BW_KEY_NUMBER,
    BW_KEY_BOOLEAN,
    BW_KEY_CHOICE,
    BW_KEY_FLAGS,
    BW_KEY_COLOR255,
    BW_KEY_COLOR1,
    BW_KEY_ANGLE,  /* Yaw, in degrees. */
    BW_KEY_ANGLES, /* Pitch, yaw and roll. */
    BW_KEY_VECTOR,
    BW_KEY_MODEL,
    BW_KEY_SPRITE,
    BW_KEY_SOUND,
    BW_KEY_TEXTURE,
    BW_KEY_LINK_NAME,  /* The name by which others point to this entity. */
    BW_KEY_LINK_TARGET /* The name of the entities that this one points to. */
};

/* A value of a choice, or a bit of flags. */
typedef struct bw_key_option {
    bw_str value; /* For a flag, the bit's value in decimal: "65536". */
    bw_str label, help;
    bool on_by_default; /* For a flag. */
} bw_key_option;

typedef struct bw_entity_key {
    bw_str key, label, help, default_value;
    const bw_key_option* options;
    size_t option_count;
    uint32_t type; /* BW_KEY_ */
    bool read_only;
} bw_entity_key;

enum {
    BW_CLASS_POINT,
    BW_CLASS_BRUSH,
    BW_CLASS_BASE /* Only inherited from: it cannot be placed. */
};

typedef struct bw_entity_class {
    bw_str name, description;
    bw_str model; /* An expression. Empty for none. */
    const bw_str* bases;
    size_t base_count;
    const bw_entity_key* keys; /* The spawn flags are the key "spawnflags". */
    size_t key_count;
    const double* color; /* Red, green and blue from 0 to 1, or NULL. */
    const double* box;   /* Two opposite corners, six numbers, or NULL. */
    uint32_t kind;       /* BW_CLASS_ */
    uint32_t line;       /* Where it starts, from 1. */
} bw_entity_class;

/* [the thread that runs `read`] */
typedef struct bw_entity_sink {
    void* context;
    void (*add)(void* context, const bw_entity_class* definition);
    /* Calls `read` on another file before it returns, and reports a failure itself. `path` starts at the
       folder of the file being read. */
    void (*include)(void* context, bw_str path, uint32_t line);
} bw_entity_sink;

typedef struct bw_entity_traits {
    const char* extensions;    /* Space-separated: "def qc c" */
    const char* default_files; /* For a profile that sets no `files`: "*.fgd;scripts/a.fgd" */
} bw_entity_traits;

/* `text` has no byte-order mark, and its lines end in a line feed alone. */
typedef struct bw_entity_api {
    uint32_t struct_size;

    /* [any thread] Whether the text holds definitions in this format. */
    bool (*recognizes)(bw_str text);

    /* [any thread] Reports a bad class and goes on to the next. */
    bool (*read)(const bw_host* host, bw_str text, const bw_entity_sink* sink, bw_error* error);

    const bw_entity_traits* traits;
} bw_entity_api;
