/* Plugins: libraries that add to the editor. The row's version name is the plugin's name, and the plugin
 * runs only under a profile that enables that name. */
#pragma once
#include <bw/host.h>

#define BW_PLUGIN_GUID "d6420b7e-3f95-4c1a-87e2-b59a61c0f34d"
#define BW_PLUGIN_INTERFACE "plugin"
#define BW_PLUGIN_REVISION 1

typedef struct bw_plugin_api {
    uint32_t struct_size;

    const char* title;       /* For people: "Terrain generator". */
    const char* description; /* One sentence. */

    /* [the thread that loads the profile] Once for each loaded profile, after its files are mounted. `host`
       stays valid until `deactivate` returns. Several profiles can be loaded at once, so keep what belongs
       to this one in `*state`. */
    bool (*activate)(const bw_host* host, void** state, bw_error* error);

    /* [the thread that closes the profile] Once for each `activate` that succeeded, latest plugin first.
       May be NULL. */
    void (*deactivate)(void* state);
} bw_plugin_api;
