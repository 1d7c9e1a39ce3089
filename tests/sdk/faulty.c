/* A library that passes the probe, and whose every row breaks a rule. */
#include <bw/plugin.h>

#include <signal.h>

static bool fail_silently(bw_str path, bw_bytes start, bw_image_header* header, bw_error* error) {
    (void)path, (void)start, (void)header, (void)error;
    return false;
}

static bool decode(const bw_host* host, bw_str path, bw_bytes file, const bw_image_sink* sink,
                   bw_error* error) {
    (void)host, (void)sink;
    return fail_silently(path, file, NULL, error);
}

static bool add_nameless(const bw_editor* editor, void** state, bw_error* error) {
    (void)state;
    const bw_editor_command command = {sizeof command};
    return editor->add_command(editor->context, &command, error);
}

static bool crash(const bw_editor* editor, void** state, bw_error* error) {
    (void)editor, (void)state, (void)error;
    return raise(SIGKILL) == 0; /* Leaves no core file. */
}

static const bw_image_api mute = {sizeof mute, "mute", fail_silently, decode};
static const bw_image_api dotted = {sizeof dotted, ".DOT", fail_silently, decode};
static const bw_map_api hollow = {sizeof hollow};
static const bw_plugin_api nameless = {sizeof nameless, "Nameless", "Adds an empty command.", add_nameless};
static const bw_plugin_api fatal = {sizeof fatal, "Fatal", "Dies as it starts.", crash};

static const bw_row rows[] = {{BW_IMAGE_GUID, BW_IMAGE_INTERFACE, "mute", 1, &mute},
                              {BW_IMAGE_GUID, BW_IMAGE_INTERFACE, "dotted", 1, &dotted},
                              {BW_IMAGE_GUID, BW_IMAGE_INTERFACE, "Two Words", 1, &mute},
                              {BW_MAP_GUID, BW_MAP_INTERFACE, "hollow", 1, &hollow},
                              {BW_PLUGIN_GUID, BW_PLUGIN_INTERFACE, "nameless", 1, &nameless},
                              {BW_PLUGIN_GUID, BW_PLUGIN_INTERFACE, "fatal", 1, &fatal}};

BW_EXPORT const bw_library bw_entry = {sizeof bw_entry, BW_ABI_REVISION, "faulty", rows,
                                       sizeof rows / sizeof *rows};
