/* Typed parameters, of commands and of settings. The host makes dialogs, pages and help from them. */
#pragma once
#include <bw/abi.h>

/* Each with its spelling as text. */
enum {
    BW_TYPE_FLAG,    /* true */
    BW_TYPE_INTEGER, /* 8 */
    BW_TYPE_NUMBER,  /* 0.5 */
    BW_TYPE_PAIR,    /* 1,2 */
    BW_TYPE_VECTOR,  /* 1,2,3 */
    BW_TYPE_POINTS,  /* 1,2,3;4,5,6 */
    BW_TYPE_IDS,     /* 4,7 */
    BW_TYPE_TEXT,    /* This type and the later ones hold text, and differ in how a dialog asks for it. */
    BW_TYPE_CHOICE,
    BW_TYPE_TEXTURE,
    BW_TYPE_CLASSNAME,
    BW_TYPE_FILE_TO_READ,
    BW_TYPE_FILE_TO_WRITE
};

/* Can be constant data. Strings end in NUL; NULL counts as empty. */
typedef struct bw_parameter {
    const char* name;     /* No spaces, quotes or '='. */
    const char* label;    /* On a settings page. Empty to derive it from the name. */
    const char* help;     /* A phrase: "Height of each step" */
    uint32_t type;        /* BW_TYPE_ */
    bool required;        /* Of a command's parameter: it has no default and cannot be left out. */
    const char* fallback; /* The default, as text. NULL for none. */
    const char* choices;  /* Space-separated, for BW_TYPE_CHOICE: "north east south west" */
    double least, most;   /* For an integer or a number. Both zero for no limits. */
} bw_parameter;

/* Members that its type does not use are zero. */
typedef struct bw_value {
    uint32_t type;        /* BW_TYPE_FLAG to BW_TYPE_TEXT */
    double numbers[3];    /* A flag as 0 or 1, an integer, a number, a pair or a vector. */
    const double* points; /* `count` times x, y, z. */
    const uint32_t* ids;  /* `count` of them. */
    size_t count;
    bw_str text;
} bw_value;

typedef struct bw_argument {
    bw_str name;
    bw_value value;
} bw_argument;
