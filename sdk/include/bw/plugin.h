/* Plugins: libraries that add to the editor. The row's version name is the plugin's name, and the plugin
 * runs only under a profile that enables that name.
 *
 * The editor calls a plugin on its own thread, and the plugin calls back only from inside such a call.
 * A command, and each input event of a tool or canvas, runs in a transaction: what it changes becomes one
 * undo step if it succeeds, and is dropped if it fails. Every other callback may only read, and sees the map
 * as the views show it, previews included. A failure is reported under the plugin's name. */
#pragma once
#include <bw/document.h>
#include <bw/image.h>
#include <bw/parameter.h>

#define BW_PLUGIN_GUID "d6420b7e-3f95-4c1a-87e2-b59a61c0f34d"
#define BW_PLUGIN_INTERFACE "plugin"
#define BW_PLUGIN_REVISION 1

/* What a callback gets as its first argument. The editor calls `release`, if it is not NULL, when it has
 * no more use for `data`: before `deactivate`, or at once if the adding fails. */
typedef struct bw_closure {
    void* data;
    void (*release)(void* data);
} bw_closure;

/* What must be selected. */
enum {
    BW_NEEDS_NOTHING,
    BW_NEEDS_SELECTION,
    BW_NEEDS_OBJECTS,
    BW_NEEDS_BRUSHES,
    BW_NEEDS_PATCHES,
    BW_NEEDS_ENTITIES
};

/* How the mapper meets a command, a tool or a canvas. The editor copies the strings; NULL counts as empty. */
typedef struct bw_action {
    const char* id;    /* The plugin's name, a dot, and a word: "gensurf.generate" */
    const char* title; /* Ends in "..." to ask for the parameters in a dialog. */
    const char* help;  /* One sentence. */
    const char* menu;  /* "Brush" or "Brush/CSG". NULL for the plugin's own in Plugins; "" for none. */
    int32_t section;   /* Orders a menu, with a line between sections. */
    const char* icon;  /* The text of an SVG, which puts it on the toolbar. It may use currentColor. */
    const char* keys;  /* Space-separated: "Ctrl+Alt+K" */
    uint32_t needs;    /* BW_NEEDS_ */
} bw_action;

typedef struct bw_editor_command {
    uint32_t struct_size;
    bw_action action;
    const bw_parameter* parameters;
    size_t parameter_count;
    /* It changes nothing but the map and the selection, so a dialog may run it for a live preview. The
       commands that it runs must be of that sort too. */
    bool only_edits;
    bw_closure closure;
    /* Gets each argument that was given or has a default, checked against its parameter. */
    bool (*run)(void* data, const bw_argument* arguments, size_t count, bw_error* error);
    bool (*enabled)(void* data); /* May be NULL. */
    bool (*checked)(void* data); /* NULL unless it is a switch. */
} bw_editor_command;

enum { BW_VIEW_CAMERA, BW_VIEW_TOP, BW_VIEW_FRONT, BW_VIEW_SIDE, BW_VIEW_CANVAS };

/* A canvas has only a kind and a size. Pixels are logical ones, from the top left. */
typedef struct bw_view {
    uint32_t kind;      /* BW_VIEW_ */
    double size[2];     /* In pixels. */
    double position[3]; /* The eye, or the middle of a flat view. */
    double forward[3], right[3];
    double zoom; /* Pixels to a unit, in a flat view. */
} bw_view;

enum {
    BW_SHAPE_LINE,    /* Through the points, `size` pixels wide. */
    BW_SHAPE_OUTLINE, /* The same, and back to the first. */
    BW_SHAPE_FILL,    /* A convex polygon. */
    BW_SHAPE_HANDLES, /* A mark at each point, of radius `size` pixels. */
    BW_SHAPE_TEXT,    /* Centred on the first point; on a canvas, starting there. */
    BW_SHAPE_IMAGE,   /* On a canvas: the texture `text`, from its top left corner to its bottom right. */
    BW_SHAPE_TILES    /* The same, repeated over the whole canvas. */
};

/* How an overlay's lines and polygons are drawn. Without either of the first two, they show faintly through
 * walls. */
enum { BW_STYLE_HIDDEN_BY_WALLS = 1, BW_STYLE_THROUGH_WALLS = 2, BW_STYLE_JAGGED = 4 };

typedef struct bw_shape {
    uint32_t kind;    /* BW_SHAPE_ */
    uint8_t color[4]; /* RGBA. An image uses only the alpha. */
    double size;
    const double* points; /* x, y, z of each: in the world, or on a canvas in pixels. */
    size_t count;
    bw_str text;
    uint32_t style; /* BW_STYLE_ */
} bw_shape;

typedef struct bw_shape_sink {
    void* context;
    /* A canvas draws them in order. */
    void (*add)(void* context, const bw_shape* shapes, size_t count);
} bw_shape_sink;

typedef bool (*bw_draw)(void* data, const bw_view* view, const bw_shape_sink* sink, bw_error* error);

enum {
    BW_INPUT_MOVE,
    BW_INPUT_PRESS,
    BW_INPUT_DOUBLE_PRESS, /* Stands for the second press. */
    BW_INPUT_RELEASE,
    BW_INPUT_SCROLL,
    BW_INPUT_PINCH,
    BW_INPUT_LEAVE,
    BW_INPUT_KEY_DOWN,
    BW_INPUT_KEY_UP,
    BW_INPUT_CANCEL /* Esc, a lost pointer, or a tool being put down: forget the gesture. */
};
enum { BW_BUTTON_NONE, BW_BUTTON_LEFT, BW_BUTTON_MIDDLE, BW_BUTTON_RIGHT };

typedef struct bw_input {
    uint32_t type;   /* BW_INPUT_ */
    uint32_t button; /* BW_BUTTON_: that was pressed or released. */
    bool shift, ctrl, alt;
    double pixel[2];
    double scroll[2]; /* Notches, right and away being positive. For a pinch, [1] is the factor. */
    bw_str key;       /* As in shortcuts: "W", "Enter", "Left", "Delete" */
    bw_view view;
    bw_ray ray; /* Under the pointer, in a view of the map. */
} bw_input;

/* A mouse tool, or a dockable 2D canvas. `action` is the command that takes it in hand, or shows it. */
typedef struct bw_interactive {
    uint32_t struct_size;
    bw_action action;
    const char* hint; /* What the mouse does: for the status bar, or a canvas's tooltip. */
    bw_closure closure;
    /* Sets `*taken` to keep the event from the editor. A taken press brings every event up to its release.
       May be NULL. */
    bool (*input)(void* data, const bw_input* event, bool* taken, bw_error* error);
    /* A tool's: for each picture of each view while it is in hand. A canvas's: after its size, the map or the
       selection has changed, or a plugin was called; the editor keeps the shapes. May be NULL. */
    bw_draw draw;
} bw_interactive;

typedef struct bw_problem_sink {
    void* context;
    /* `object` is BW_NO_OBJECT for a problem of the whole map. */
    void (*add)(void* context, uint32_t object, bw_str message);
} bw_problem_sink;

typedef struct bw_check {
    uint32_t struct_size;
    const char* id;    /* As an action's. `check` prints it as the rule. */
    const char* title; /* "Doors without a trigger" */
    uint32_t severity; /* BW_NOTE, BW_WARNING or BW_ERROR */
    bw_closure closure;
    bool (*run)(void* data, const bw_problem_sink* sink, bw_error* error);
} bw_check;

enum {
    BW_EVENT_OPENED, /* Also a new map. Every id from before is void. */
    BW_EVENT_SAVED,
    BW_EVENT_CHANGED,
    BW_EVENT_SELECTION,
    BW_EVENT_BUILD_STARTED,
    BW_EVENT_BUILD_SUCCEEDED,
    BW_EVENT_BUILD_FAILED
};

/* `event` is a BW_EVENT_, or one from a later revision. `path` is the map's, and empty if it has no file. */
typedef bool (*bw_listen)(void* data, uint32_t event, bw_str path, bw_error* error);

typedef struct bw_editor_state {
    uint32_t struct_size;
    bw_str path;       /* Of the map, absolute. Empty if it was never saved. */
    bw_str format;     /* "quake3" */
    uint32_t features; /* Of that format: BW_MAP_ */
    uint32_t world;    /* The world entity, or BW_NO_OBJECT. */
    uint64_t revision; /* Differs whenever the map or the selection may: a key for caches. */
    double grid;
    bw_str texture; /* The current one. Empty for the game's default. */
    bw_view camera, active_view;
    bool previewing; /* This run of a command is only a preview. */
} bw_editor_state;

typedef struct bw_texture_info {
    uint32_t width, height; /* In texels. 64 for a missing image, as in the views. */
    bool missing, nodraw, nonsolid, sky, liquid, translucent;
} bw_texture_info;

/* [the editor's thread] Valid from `activate` until `deactivate` returns. */
typedef struct bw_editor {
    uint32_t struct_size;
    void* context;
    const bw_host* host; /* Game files, settings, the log and the workers. */
    const bw_document* document;

    bool (*add_command)(void* context, const bw_editor_command* command, bw_error* error);
    bool (*add_tool)(void* context, const bw_interactive* tool, bw_error* error);
    bool (*add_canvas)(void* context, const bw_interactive* canvas, bw_error* error);
    /* `draw` is called for each picture of each view: keep it quick. */
    bool (*add_overlay)(void* context, bw_closure closure, bw_draw draw, bw_error* error);
    bool (*add_check)(void* context, const bw_check* check, bw_error* error);
    bool (*add_listener)(void* context, bw_closure closure, bw_listen listen, bw_error* error);

    /* Lasts until the next call into the editor. */
    const bw_editor_state* (*state)(void* context);
    /* In a transaction: any command. `line` is its id; with no `arguments` it may go on "key=value",
       as for `run -c`. */
    bool (*run)(void* context, bw_str line, const bw_argument* arguments, size_t count, bw_error* error);
    /* For an input event: its changes are only shown, until the next preview, change, release or cancel. */
    void (*preview)(void* context);
    /* `fraction` runs from 0 to 1. False once the mapper has cancelled: the transaction is then lost. */
    bool (*progress)(void* context, double fraction);

    /* A <set> in the profile's <rules>. False if there is none. */
    bool (*rule)(void* context, bw_str name, bw_str* value);
    /* Textures are named as faces spell them. */
    void (*list_textures)(void* context, const bw_string_sink* sink);
    void (*texture_info)(void* context, bw_str texture, bw_texture_info* info);
    /* A game file or an absolute path, through the profile's image modules. */
    bool (*read_image)(void* context, bw_str path, const bw_image_sink* sink, bw_error* error);
    /* Replaces the file at an absolute path whole, or not at all. Undo does not bring it back. */
    bool (*write_file)(void* context, bw_str path, bw_bytes bytes, bw_error* error);
} bw_editor;

typedef struct bw_plugin_api {
    uint32_t struct_size;

    const char* title;       /* For people, and the name of its menu: "Terrain generator". */
    const char* description; /* One sentence. */

    /* Once for each editor, before it opens a map. Only add things here: the window waits for it. Several
       editors can run at once, so keep what belongs to this one in `*state`. */
    bool (*activate)(const bw_editor* editor, void** state, bw_error* error);

    /* Once for each `activate` that succeeded, latest plugin first. May be NULL. */
    void (*deactivate)(void* state);
} bw_plugin_api;
