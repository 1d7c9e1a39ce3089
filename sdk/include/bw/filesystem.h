/* File systems. A module says which items of a game folder the engine mounts, and opens its own kind of
 * archive. The host reads the disk and hands an archive over as a bw_file, so one may lie inside another. */
#pragma once
#include <bw/host.h>

#define BW_FILESYSTEM_GUID "2f6d9a10-c3b7-4e58-9a41-d07e5b83c6f2"
#define BW_FILESYSTEM_INTERFACE "filesystem module"
#define BW_FILESYSTEM_REVISION 1

/* A file or folder that lies directly in a game folder. */
typedef struct bw_folder_item {
    bw_str name;
    bool is_folder;
} bw_folder_item;

/* Random access to an archive's bytes. */
typedef struct bw_file {
    void* context;
    uint64_t size;
    /* [any thread] Fills all of `out`. Fails past the end, or if the file has changed since it was opened. */
    bool (*read)(void* context, uint64_t offset, uint8_t* out, size_t size, bw_error* error);
} bw_file;

typedef struct bw_archive_entry {
    bw_str path;    /* With either slash. */
    uint64_t id;    /* Whatever finds it again. */
    uint64_t stamp; /* Changes with its bytes, as a checksum does. 0 if the format has no such thing. */
} bw_archive_entry;

typedef struct bw_archive_sink {
    void* context;
    /* Files only. Of two with one name, the first wins. False when there are too many: stop, and fail. */
    bool (*add)(void* context, const bw_archive_entry* entry);
    /* Makes the archive's names match only in the same letter case. */
    void (*match_case)(void* context);
} bw_archive_sink;

typedef struct bw_buffer_sink {
    void* context;
    /* Host-owned room for a whole file, in place of any earlier room. NULL if too large. */
    uint8_t* (*allocate)(void* context, uint64_t size);
} bw_buffer_sink;

/* The files of an archive that is being written, in their order. */
typedef struct bw_archive_source {
    const bw_str* paths; /* With forward slashes. */
    size_t count;
    void* context;
    /* [any thread] */
    bool (*read)(void* context, size_t index, const bw_byte_sink* sink, bw_error* error);
} bw_archive_source;

/* Any function may be NULL, except that `recognizes`, `open`, `read` and `close` come together. */
typedef struct bw_filesystem_api {
    uint32_t struct_size;

    /* [any thread] Names the items to mount, the winner first. The empty name is the game folder itself. The
       host mounts a folder as loose files, and passes a file to `open`. */
    bool (*choose)(const bw_host* host, const bw_folder_item* items, size_t count,
                   const bw_string_sink* chosen, bw_error* error);

    /* [any thread] Whether a path that goes on past this name leads into one of the module's archives. */
    bool (*recognizes)(bw_str name);

    /* [any thread] For a module whose archives are not files, such as the revisions of a repository.
       `location` is an absolute path that is not on disk. Gives a number that changes with the contents. */
    bool (*stamp)(bw_str location, uint64_t* stamp, bw_error* error);

    /* [any thread] Lists the archive and sets `*archive`. `file` stays valid until `close`, and is NULL for
       a module that has `stamp`. */
    bool (*open)(const bw_host* host, bw_str location, const bw_file* file, const bw_archive_sink* sink,
                 void** archive, bw_error* error);

    /* [any thread, several at once] */
    bool (*read)(void* archive, uint64_t id, const bw_buffer_sink* sink, bw_error* error);

    /* [any thread, several at once] Where an entry lies unpacked in the archive's file, so that an archive
       inside it needs no copy in memory. False, which is no failure, if it does not. */
    bool (*locate)(void* archive, uint64_t id, uint64_t* offset, uint64_t* size);

    /* [any thread] */
    void (*close)(void* archive);

    /* [any thread] For releases. The same files must give the same bytes. A table may end before this. */
    bool (*write)(const bw_archive_source* files, const bw_byte_sink* out, bw_error* error);
} bw_filesystem_api;
