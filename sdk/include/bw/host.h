/* What the host does for every module and plugin. Valid during the call that it is passed to. */
#pragma once
#include <bw/abi.h>

typedef struct bw_host {
    uint32_t struct_size;
    void* context;

    /* [any thread] Tells the mapper of something that does not fail the call. `severity` is BW_NOTE,
       BW_WARNING or BW_ERROR. */
    void (*report)(void* context, uint32_t severity, const bw_error* what);

    /* [any thread] A <set> of this module in the profile, or else its global setting, or else the default
       that it declares (see settings.h). False if there is none. The host owns `value`. */
    bool (*setting)(void* context, bw_str name, bw_str* value);

    /* [any thread] The copy of a game file that the engine would use. An absolute path reads the disk. */
    bool (*read_file)(void* context, bw_str path, const bw_byte_sink* sink, bw_error* error);

    /* [any thread] */
    bool (*has_file)(void* context, bw_str path);

    /* [any thread] Each game file whose path starts with `prefix`, once, ignoring case. Files of a winning
       archive or folder come before those of the ones it overrides. */
    void (*list_files)(void* context, bw_str prefix, const bw_string_sink* sink);

    /* [any thread] Calls `job` for 0 to count - 1 on the host's workers, and waits for all of them. */
    void (*parallel_for)(void* context, size_t count, void (*job)(void* data, size_t index), void* data);
} bw_host;
