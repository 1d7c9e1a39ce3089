/* The settings of a library's modules and plugins. They are constant data in bw_library, so the host makes
 * their pages without activating anything. bw_host::setting gives a value as text, or else its default. */
#pragma once
#include <bw/parameter.h>

enum {
    /* The same for every game: kept in a file of the module's own, and not in the profile. */
    BW_SETTING_GLOBAL = 1,
    /* A change takes effect only when Brushwork is started again. */
    BW_SETTING_NEEDS_RESTART = 2
};

typedef struct bw_setting {
    const char* version_names; /* Of the rows that have it, space-separated. */
    /* If it is `required`, the module needs configuring: the window shows its page at start-up, and nothing
       activates it while the setting is empty. */
    bw_parameter parameter;
    uint32_t flags; /* BW_SETTING_ */
} bw_setting;
