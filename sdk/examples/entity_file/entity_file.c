/* A build module whose result is NAME.ent: a listing of the map's entities, for review or for comparing two
 * versions. It runs in a worker process, and the host skips it while the map is unchanged. */
#include <bw/build.h>

#include <stdio.h>
#include <string.h>

static bw_str text(const char* terminated) {
    return (bw_str){terminated, strlen(terminated)};
}

static bool has_classname(const bw_node* node) {
    for (size_t i = 0; i < node->pair_count; ++i) {
        const bw_str key = node->pairs[i].key;
        if (key.size == strlen("classname") && memcmp(key.data, "classname", key.size) == 0)
            return true;
    }
    return false;
}

static void write_entity(FILE* out, const bw_node* node) {
    fputs("{\n", out);
    for (size_t i = 0; i < node->pair_count; ++i) {
        const bw_pair* pair = &node->pairs[i];
        if (!pair->bookkeeping)
            fprintf(out, "\"%.*s\" \"%.*s\"\n", (int)pair->key.size, pair->key.data, (int)pair->value.size,
                    pair->value.data);
    }
    fputs("}\n", out);
}

static bool build(const bw_host* host, const bw_build_job* job, bw_error* error) {
    (void)host;
    /* Outputs lie beside the snapshot, and are announced by their names from there. */
    size_t folder = job->map_file.size;
    while (job->map_file.data[folder - 1] != '/')
        --folder;
    char path[4096];
    const int length = snprintf(path, sizeof path, "%.*s%.*s.ent", (int)folder, job->map_file.data,
                                (int)job->name.size, job->name.data);
    FILE* out = length < (int)sizeof path ? fopen(path, "wb") : NULL;

    job->stage(job->context, text("Entities"), false);
    const bw_map_outline* map = &job->map->outline;
    for (uint32_t index = 0; out && index < map->object_count; ++index) {
        if (map->objects[index].kind != BW_KIND_ENTITY)
            continue;
        const bw_node* node = &map->nodes[map->objects[index].record];
        if (has_classname(node)) {
            write_entity(out, node);
        } else {
            const bw_build_entry entry = {.text = text("This entity has no class, so it is left out."),
                                          .severity = BW_WARNING,
                                          .subject = BW_SUBJECT_OBJECT,
                                          .number = index};
            job->entry(job->context, &entry);
        }
        job->progress(job->context, (double)index / (double)map->object_count);
    }
    if (!out || fclose(out) != 0) {
        snprintf(error->message, sizeof error->message, "The entity file cannot be written.");
        return false;
    }
    job->output(job->context, text(path + folder), BW_OUTPUT_GAME);
    return true;
}

static const bw_own_preset presets[] = {{"entities", "Write the entities alone."}};
static const bw_build_traits traits = {.title = "The entity writer",
                                       .features = BW_BUILD_ISOLATED | BW_BUILD_REPEATABLE,
                                       .presets = presets,
                                       .preset_count = 1};
static const bw_build_api api = {sizeof(bw_build_api), &traits, build};
static const bw_row rows[] = {{BW_BUILD_GUID, BW_BUILD_INTERFACE, "entities", BW_BUILD_REVISION, &api}};

BW_EXPORT const bw_library bw_entry = {sizeof(bw_library), BW_ABI_REVISION, "entity_file", rows, 1};
