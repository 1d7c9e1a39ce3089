/* A library with one virtue or fault, chosen by a SAMPLE_ macro. It notes what happens to it in the file
 * that BW_SAMPLE_TRACE names. */
#include <bw/filesystem.h>
#include <bw/map.h>
#include <bw/plugin.h>
#include <bw/shader.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void trace(const char* event, bw_str detail) {
    const char* name = getenv("BW_SAMPLE_TRACE");
    FILE* file = name ? fopen(name, "a") : NULL;
    if (file) {
        fprintf(file, "%s%.*s;", event, (int)detail.size, detail.data);
        fclose(file);
    }
}

int sample_helper(void);

__attribute__((constructor)) static void on_load(void) {
    trace("loaded", (bw_str){"", 0});
    setenv("BW_SAMPLE_RAN_HERE", "1", 1);
#if defined(SAMPLE_CHATTY)
    for (int i = 0; i < 20000; ++i)
        printf("<library failure=\"Not so.\"/>%c\n", 0);
    fflush(stdout);
#elif defined(SAMPLE_CRASHES)
    raise(SIGKILL); /* Leaves no core file. */
#elif defined(SAMPLE_EXITS)
    exit(0);
#elif defined(SAMPLE_HANGS)
    sleep(60);
#elif defined(SAMPLE_NEEDS_HELPER)
    sample_helper();
#endif
}

#ifdef SAMPLE_CRASHES_ON_UNLOAD
__attribute__((destructor)) static void on_unload(void) {
    raise(SIGKILL);
}
#endif

static bool activate(const bw_editor* editor, void** state, bw_error* error) {
    const bw_host* host = editor->host;
    bw_str label;
    if (!host->setting(host->context, (bw_str){"label", 5}, &label)) {
        snprintf(error->message, sizeof error->message, "It has no label.");
        return false;
    }
    trace("start ", label);
    *state = (void*)host;
    return true;
}

static void deactivate(void* state) {
    const bw_host* host = state;
    bw_str label;
    host->setting(host->context, (bw_str){"label", 5}, &label);
    trace("stop ", label);
}

const bw_plugin_api plugin = {sizeof plugin, "Sample", "Notes its life.", activate, deactivate};
const bw_plugin_api small_plugin = {sizeof(uint32_t)};
const bw_filesystem_api filesystem = {sizeof filesystem};
const bw_map_api map = {sizeof map};
const bw_shader_api shader = {sizeof shader};

#define PLUGIN_ROW(name, table) {BW_PLUGIN_GUID, BW_PLUGIN_INTERFACE, name, BW_PLUGIN_REVISION, table}

const bw_row rows[] = {
#if defined(SAMPLE_GAME)
    {BW_FILESYSTEM_GUID, BW_FILESYSTEM_INTERFACE, "disc", 1, &filesystem},
    {BW_MAP_GUID, BW_MAP_INTERFACE, "plain", 1, &map},
    {BW_MAP_GUID, BW_MAP_INTERFACE, "fancy", 1, &map},
    {BW_SHADER_GUID, BW_SHADER_INTERFACE, "matt", 1, &shader},
    {BW_SHADER_GUID, BW_SHADER_INTERFACE, "gloss", 1, &shader},
#elif defined(SAMPLE_PLUGINS)
    PLUGIN_ROW("first", &plugin),
    PLUGIN_ROW("second", &plugin),
    PLUGIN_ROW("third", &plugin),
    PLUGIN_ROW("fourth", &plugin),
#elif defined(SAMPLE_NEW_REVISION)
    {BW_PLUGIN_GUID, BW_PLUGIN_INTERFACE, "sample", 99, &plugin},
#elif defined(SAMPLE_WRONG_GUID)
    {BW_MAP_GUID, BW_PLUGIN_INTERFACE, "sample", 1, &plugin},
#elif defined(SAMPLE_UNKNOWN_INTERFACE)
    {BW_PLUGIN_GUID, "sound module", "sample", 1, &plugin},
#elif defined(SAMPLE_NO_TABLE)
    PLUGIN_ROW("sample", NULL),
#elif defined(SAMPLE_SMALL_TABLE)
    PLUGIN_ROW("sample", &small_plugin),
#elif defined(SAMPLE_ROW_TWICE)
    PLUGIN_ROW("sample", &plugin),
    PLUGIN_ROW("SAMPLE", &plugin),
#else
    PLUGIN_ROW("sample", &plugin),
#endif
};

#if defined(SAMPLE_NEW_ABI)
BW_EXPORT const bw_library bw_entry = {sizeof bw_entry, 99, "sample", rows, 1};
#elif !defined(SAMPLE_NO_ENTRY)
BW_EXPORT const bw_library bw_entry = {sizeof bw_entry, BW_ABI_REVISION, "sample", rows,
                                       sizeof rows / sizeof *rows};
#endif
