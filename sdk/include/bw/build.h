/* Compilers. The host exports a snapshot of the map into an empty scratch folder, the module makes files
 * beside it, and the host moves them into place if the build succeeds.
 *
 * Paths on disk are absolute and UTF-8. Coordinates are the map's. */
#pragma once
#include <bw/map.h>
#include <bw/model.h>
#include <bw/shader.h>

#define BW_BUILD_GUID "3f7c9d21-b6e8-4a53-9c14-e08a5d62f7b9"
#define BW_BUILD_INTERFACE "build module"
#define BW_BUILD_REVISION 1

enum { BW_STEP_RUN, BW_STEP_COPY, BW_STEP_DELETE };
enum { BW_PHASE_BEFORE, BW_PHASE_BUILD, BW_PHASE_AFTER };

/* As the profile has it: no variable is expanded. */
typedef struct bw_build_step {
    bw_str name;             /* Of its stage. May be empty. */
    uint32_t action;         /* BW_STEP_ */
    uint32_t phase;          /* BW_PHASE_. Steps come sorted by it. */
    const bw_str* arguments; /* The program and its arguments; from and to; or the file to delete. */
    size_t argument_count;
    const bw_str* environment; /* "NAME=value" */
    size_t environment_count;
    bw_str folder;     /* To work in. Empty for the scratch folder. */
    double time_limit; /* In seconds; 0 for none. */
    bool local;        /* It runs here although the preset has a launcher. */
    bool optional;     /* The build goes on if it fails. */
} bw_build_step;

enum { BW_PATTERN_PROGRESS, BW_PATTERN_WARNING, BW_PATTERN_ERROR, BW_PATTERN_LEAK, BW_PATTERN_PLACE };

/* What a line of a tool's output means. */
typedef struct bw_build_pattern {
    uint32_t meaning; /* BW_PATTERN_ */
    bw_str expression;
} bw_build_pattern;

/* A preset's <set> elements are not here: `bw_host.setting` gives them, ahead of the module's own. */
typedef struct bw_build_preset {
    bw_str name;
    const bw_build_step* steps;
    size_t step_count;
    const bw_str* launcher; /* A program and its arguments, which hands a command to a remote shell. */
    size_t launcher_count;
    const bw_build_pattern* patterns;
    size_t pattern_count;
} bw_build_preset;

typedef struct bw_build_material {
    bw_str name;  /* In full: "textures/base/wall". */
    bw_str image; /* The game file that the editor shows for it. Empty if there is none. */
    /* The script's file, from the start of the line that defines this material to the end of the file. Empty
       for a material that has no script. */
    bw_str script;
    bw_str script_file;
    uint32_t script_line;
    uint32_t width, height; /* What scales texture coordinates; 0 if the image is missing. */
    uint32_t features;      /* BW_SHADER_ */
    uint32_t blend;         /* BW_BLEND_ */
    float opacity, alpha_test;
    const bw_str* surface_parameters; /* Lower case. */
    size_t surface_parameter_count;
    bw_surface_bits defaults;
} bw_build_material;

/* The game's assets, as the editor reads them. Plain files come from `bw_host`. */
typedef struct bw_game_assets {
    uint32_t struct_size;
    void* context;

    /* [any thread] Never NULL; the host owns it while this table is valid. `name` is as a face spells it
       if `of_face`, and else in full, as models and scripts do. */
    const bw_build_material* (*material)(void* context, bw_str name, bool of_face);

    /* [any thread] Decodes the image that `name` stands for, under any extension. */
    bool (*image)(void* context, bw_str name, const bw_image_sink* sink, bw_error* error);

    /* [any thread] Each mesh has at most one material, the one that the game has, and no skin. */
    bool (*model)(void* context, bw_str path, uint32_t skin, uint32_t frame, const bw_model_sink* sink,
                  bw_error* error);
} bw_game_assets;

enum {
    BW_SUBJECT_NONE,
    BW_SUBJECT_OBJECT, /* `number` is an index into the outline of the job's `map`. */
    BW_SUBJECT_ENTITY, /* `number` counts the entities in the job's file, from 0. */
    BW_SUBJECT_BRUSH,  /* As above, and `primitive` counts that entity's brushes and patches, from 0. */
    BW_SUBJECT_LINE    /* `number` is a line of the job's file, from 1. */
};

/* Something that the mapper can click on. */
typedef struct bw_build_entry {
    bw_str text;
    uint32_t severity; /* BW_NOTE, BW_WARNING or BW_ERROR. An error fails the build. */
    uint32_t subject;  /* BW_SUBJECT_ */
    uint32_t number, primitive;
    const double* points; /* x, y, z of each: one point, a winding's corners, or a leak's trail. */
    size_t point_count;
} bw_build_entry;

enum {
    BW_OUTPUT_GAME, /* The game needs it. Name the compiled map first. */
    BW_OUTPUT_AID   /* For the mapper: portals, a leak's trail. Kept even if the build fails; not packaged. */
};

typedef struct bw_command {
    const bw_str* arguments; /* The program's path, then its arguments. No shell reads them. */
    size_t argument_count;
    const bw_str* environment; /* "NAME=value", added to the host's. */
    size_t environment_count;
    bw_str folder;
    double time_limit;  /* In seconds; 0 for none. */
    bw_str input_file;  /* Its standard input. Empty for none. */
    bw_str output_file; /* Takes its standard output, in place of the sink. Empty for none. */
} bw_command;

/* All of its functions may be called on any thread, until `build` returns. */
typedef struct bw_build_job {
    uint32_t struct_size;
    void* context;

    const bw_build_preset* preset;
    bw_str name;              /* What outputs are called, without an extension. */
    bw_str map_file;          /* The snapshot, somewhere inside `scratch_folder`. */
    bw_str map_format;        /* Its dialect: the version name of a map module. */
    const bw_map_source* map; /* The same snapshot, parsed. Objects are in file order. */
    bw_str source_file;    /* The mapper's own file, which must never be written. Empty if there is none. */
    bw_str scratch_folder; /* Holds only the snapshot at first. */
    bw_str cache_folder;   /* The module's own, kept between builds of this map. */
    /* Changes with the snapshot, the game files that it uses and the module. Empty if the mapper wants
       nothing reused. */
    bw_str fingerprint;
    const bw_game_assets* assets;

    /* Poll this several times a second, and fail when it is true. */
    bool (*cancelled)(void* context);

    /* Ends the last stage and starts another. A `skipped` one was not needed. */
    void (*stage)(void* context, bw_str name, bool skipped);
    /* Of the stage, from 0 to 1. Cheap to call often. */
    void (*progress)(void* context, double fraction);
    /* One line, without its end. */
    void (*log)(void* context, bw_str line);
    void (*entry)(void* context, const bw_build_entry* entry);
    /* Fails the build. The trail may run either way, or be empty; the host finds the entity at its end if
       no subject is given. A later call adds what an earlier one lacked. */
    void (*leak)(void* context, const bw_build_entry* leak);
    /* `path` starts at the folder of `map_file`, and may not lead out of it. `role` is a BW_OUTPUT_. */
    void (*output)(void* context, bw_str path, uint32_t role);

    /* Replaces each ${variable}. A list that is the whole of `text` gives any number of arguments. */
    bool (*expand)(void* context, bw_str text, const bw_string_sink* arguments, bw_error* error);
    /* Sends the path of a program, looking beside the game and on PATH. */
    bool (*find_tool)(void* context, bw_str name, const bw_string_sink* path, bw_error* error);
    /* Runs a program and waits, passing on all that it prints, on this thread. Fails unless it exits with 0.
       On a cancel or past the time limit, ends it and all that it started. */
    bool (*run)(void* context, const bw_command* command, const bw_byte_sink* output, bw_error* error);
} bw_build_job;

enum {
    /* `build` is called in a child process, which a cancel simply ends. A crash fails only the build. */
    BW_BUILD_ISOLATED = 1,
    /* Its outputs follow from the fingerprint and the settings alone, so the host may skip a whole build. */
    BW_BUILD_REPEATABLE = 2,
    /* It runs its presets' steps, so the mapper is offered an editor for them. */
    BW_BUILD_RUNS_STEPS = 4
};

typedef struct bw_own_preset {
    const char* name;
    const char* description; /* One sentence. */
} bw_own_preset;

typedef struct bw_build_traits {
    const char* title; /* "Built-in compiler" */
    /* The map modules whose dialects it reads, space-separated. A map in another is converted to the first.
       NULL for any that is akin to the profile's default. A preset may name its own. */
    const char* map_formats;
    uint32_t features; /* BW_BUILD_ */
    /* Offered after the profile's presets for this module. The first of them all is the default. */
    const bw_own_preset* presets;
    size_t preset_count;
} bw_build_traits;

typedef struct bw_build_api {
    uint32_t struct_size; /* Optional tables, such as one for previews, are appended: test with BW_HAS. */
    const bw_build_traits* traits;

    /* [any thread] Several builds may run at once. */
    bool (*build)(const bw_host* host, const bw_build_job* job, bw_error* error);
} bw_build_api;
