/* What every Brushwork library shares: strings, errors, sinks and the one exported symbol.
 *
 * Rules for all interfaces:
 * - Text is UTF-8 where the host made it, and the file's own bytes where a file did. It has no final NUL.
 * - Arguments are borrowed until the call returns, unless a comment says otherwise.
 * - A table starts with its size and only grows. Check a late member with BW_HAS before calling it.
 * - A function that returns false has filled in its `error`. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BW_ABI_REVISION 1
#define BW_ENTRY_NAME "bw_entry"

#ifdef _WIN32
#define BW_VISIBLE __declspec(dllexport)
#else
#define BW_VISIBLE __attribute__((visibility("default")))
#endif

/* A library defines `BW_EXPORT const bw_library bw_entry = {...};` and nothing else. */
#ifdef __cplusplus
#define BW_EXPORT extern "C" BW_VISIBLE
#else
#define BW_EXPORT BW_VISIBLE
#endif

#define BW_HAS(type, table, member) ((table)->struct_size >= offsetof(type, member) + sizeof((table)->member))

typedef struct bw_str {
    const char* data;
    size_t size;
} bw_str;

typedef struct bw_bytes {
    const uint8_t* data;
    size_t size;
} bw_bytes;

/* Zeroed by the caller. */
typedef struct bw_error {
    char message[512]; /* A sentence for the mapper, NUL-terminated. */
    char file[512];    /* Empty for the file that the call was about. */
    uint32_t line;     /* From 1; 0 if unknown. */
    uint32_t column;   /* From 1, in bytes; 0 if unknown. */
    uint64_t offset;   /* Byte offset in a binary file, if has_offset. */
    bool has_offset;
} bw_error;

enum { BW_NOTE, BW_WARNING, BW_ERROR };

/* Receives a file's bytes in order, in any number of pieces. */
typedef struct bw_byte_sink {
    void* context;
    /* False when the receiver wants no more: stop, and return false. */
    bool (*write)(void* context, bw_bytes bytes);
} bw_byte_sink;

typedef struct bw_string_sink {
    void* context;
    void (*add)(void* context, bw_str text);
} bw_string_sink;

/* One thing that a library provides. */
typedef struct bw_row {
    const char* guid;           /* Of the interface. */
    const char* interface_name; /* "image module" */
    const char* version_name;   /* "tga" */
    uint32_t revision;          /* Of the interface, as compiled against. */
    const void* api;            /* The interface's function table. */
} bw_row;

/* Constant data: reading it must not need any of the library's code to run. */
typedef struct bw_library {
    uint32_t struct_size;
    uint32_t abi_revision; /* BW_ABI_REVISION */
    const char* name;
    const bw_row* rows;
    size_t row_count;
    const struct bw_setting* settings; /* Of all its rows. See settings.h. */
    size_t setting_count;
} bw_library;
