/* A plugin that needs configuring, with a setting of each kind. */
#include <bw/plugin.h>
#include <bw/settings.h>

static const bw_plugin_api plugin = {sizeof plugin, "Surveyor", "Signs and measures maps."};
static const bw_row rows[] = {{BW_PLUGIN_GUID, BW_PLUGIN_INTERFACE, "surveyor", BW_PLUGIN_REVISION, &plugin}};

static const bw_setting settings[] = {
    {"surveyor", {"author", "Author", "Who signs the maps", BW_TYPE_TEXT, true}, BW_SETTING_GLOBAL},
    {"surveyor", {"step", "Step height", "In units", BW_TYPE_INTEGER, false, "18", NULL, 1, 64}},
    {"surveyor",
     {"units", "Units", "For distances", BW_TYPE_CHOICE, false, "metres", "metres feet"},
     BW_SETTING_GLOBAL | BW_SETTING_NEEDS_RESTART},
    {"another", {"stray", "", "", BW_TYPE_FLAG}}};

BW_EXPORT const bw_library bw_entry = {
    sizeof bw_entry, BW_ABI_REVISION, "surveyor", rows, 1, settings, sizeof settings / sizeof *settings};
