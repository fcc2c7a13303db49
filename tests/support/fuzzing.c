#include "support/fuzzing.h"

#include "base/memory.h"
#include "bundle/format.h"
#include "formats/file/search.h"
#include "formats/image/image.h"
#include "mote/load.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Both keep a run short. Going over the first also takes the library down its paths for a refused allocation.
enum {
    MOST_BYTES = 8 << 20,
    MOST_PIXELS = 1 << 18,
};

// The parts of fuzz_project's input, in "mod/assets".
static const char *const project_files[] = {"input.scene",      "inner.prefab", "inner.prefab.meta", "page.png.meta",
                                            "sheet.plist.meta", "fire.plist",   "fire.plist.meta"};

typedef struct session {
    mote_allocator allocator;
    mote_load_options options;
    mote_report report;
    size_t live_bytes;
    bool may_nest; // only an effect that nests another may open a file of any name
    mote_file project[MOTE_COUNT_OF(project_files)];
} session;

static void *allocate(void *user, size_t size) {
    session *run = user;
    if (size > MOST_BYTES - run->live_bytes) {
        return NULL;
    }
    run->live_bytes += size;
    return malloc(size);
}

static void release(void *user, void *memory, size_t size) {
    ((session *)user)->live_bytes -= size;
    free(memory);
}

// A file whose name starts with "nested" is a small effect. Any other picture is the fixtures' page, and any other
// descriptor a small atlas on it.
static const void *open_file(void *user, const char *path, size_t *size) {
    static const char descriptor[] =
        "{\"frames\": {\"leaf1\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 6}},"
        " \"leaf2\": {\"frame\": {\"x\": 4, \"y\": 0, \"w\": 5, \"h\": 3}, \"rotated\": true},"
        " \"leaf10\": {\"frame\": {\"x\": 9, \"y\": 0, \"w\": 2, \"h\": 2}, \"duration\": 40},"
        " \"spark\": {\"frame\": {\"x\": 12, \"y\": 0, \"w\": 3, \"h\": 3}, \"sourceSize\": {\"w\": 8, \"h\": 8}}},"
        " \"animations\": {\"fall\": [\"leaf1\", \"leaf2\"]}}";
    static const char effect[] =
        "{\"mote\": 1, \"emitters\": [{\"name\": \"flash\", \"rate\": 90, \"duration\": 0.1}]}";
    static uint8_t page[4096];
    static size_t page_size;
    if (page_size == 0) {
        FILE *file = fopen("tests/atlas/fixtures/sheets/page.png", "rb");
        REQUIRE(file);
        page_size = fread(page, 1, sizeof page, file);
        fclose(file);
    }
    REQUIRE(strncmp(path, "mod/", 4) == 0 && !strchr(path, '\\') && !strstr(path, "/../") && !strstr(path, "//"));
    REQUIRE(mote_names_picture(path) || mote_names_descriptor(path) || ((const session *)user)->may_nest);
    if (strncmp(mote_path_name(path), "nested", 6) == 0) {
        *size = sizeof effect - 1;
        return effect;
    }
    *size = mote_names_picture(path) ? page_size : sizeof descriptor - 1;
    return strchr(path, '_') ? NULL : mote_names_picture(path) ? (const void *)page : descriptor;
}

static void begin(session *run) {
    *run = (session){.allocator = {allocate, release, run}};
    run->options = (mote_load_options){
        .size = sizeof run->options, .allocator = &run->allocator, .root = "mod", .user = run, .open_file = open_file};
}

static void check_outcome(const session *run, bool loaded) {
    REQUIRE(loaded == (run->report.status == MOTE_OK));
    REQUIRE(loaded == (run->report.error[0] == '\0'));
}

static void draw(session *run, mote_world *world, mote_layout layout) {
    const mote_draw_options options = {.size = sizeof options, .layout = layout};
    mote_draw_list list;
    if (!mote_world_prepare_draw(world, &options, &list, sizeof list) || list.vertex_bytes == 0) {
        return;
    }
    mote_vertex *vertices = allocate(run, list.vertex_bytes);
    if (!vertices) {
        return;
    }
    REQUIRE(mote_world_write_vertices(world, vertices, list.vertex_bytes));
    mote_batch batch;
    for (size_t i = 0; layout == MOTE_LAYOUT_QUADS && mote_world_get_batch(world, i, &batch, sizeof batch); i++) {
        const mote_vertex *first = (const mote_vertex *)((const char *)vertices + batch.offset);
        for (const mote_vertex *vertex = first; vertex < first + 4 * batch.quad_count; vertex++) {
            REQUIRE(!isnan(vertex->x) && !isnan(vertex->y) && !isnan(vertex->u) && !isnan(vertex->v));
        }
    }
    release(run, vertices, list.vertex_bytes);
}

static void play(session *run, mote_effect *effect) {
    const mote_world_options options = {.size = sizeof options, .allocator = &run->allocator};
    mote_world *world = mote_world_create(&options);
    if (!world) {
        return;
    }
    mote_id id = mote_play(world, effect, 0, 0);
    for (int frame = 0; frame < 4; frame++) {
        mote_move(world, id, (float)frame * 7, (float)frame * 3);
        mote_set_parameter(world, id, "power", (float)frame * 0.4F);
        mote_world_update(world, 0.005 + 0.09 * frame);
        draw(run, world, frame % 2 ? MOTE_LAYOUT_QUADS : MOTE_LAYOUT_COMPACT);
    }
    mote_world_destroy(world);
}

static void check_regions(const mote_atlas *atlas) {
    for (int i = 0; i < mote_atlas_frame_count(atlas); i++) {
        mote_region region = mote_atlas_region(atlas, i);
        mote_page_info page;
        REQUIRE(mote_page_get_info(region.page, &page, sizeof page));
        REQUIRE(region.x >= 0 && region.x + region.width <= (float)page.width && region.source_width > 0);
        REQUIRE(region.y >= 0 && region.y + region.height <= (float)page.height && region.source_height > 0);
        REQUIRE(mote_atlas_find_frame(atlas, region.name) >= 0);
    }
}

static void play_atlas(session *run, mote_atlas *atlas) {
    check_regions(atlas);
    mote_effect *effect = mote_effect_create(&run->allocator);
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(64, &run->allocator);
    const mote_value value = {.size = sizeof value, .atlas = atlas};
    if (effect && mote_effect_set(effect, 0, MOTE_PROP_TEXTURE_ATLAS, 0, &value, NULL) &&
        mote_dynamic_atlas_add_effect(dynamic, effect, NULL)) {
        mote_value moved;
        REQUIRE(mote_effect_get(effect, 0, MOTE_PROP_TEXTURE_ATLAS, 0, &moved, sizeof moved));
        check_regions(moved.atlas);
        play(run, effect);
    }
    mote_dynamic_atlas_destroy(dynamic);
    mote_effect_release(effect);
}

// The decoder's own memory is not the allocator's to refuse.
static bool is_large_picture(const uint8_t *bytes, size_t size) {
    mote_image image;
    return mote_image_measure(bytes, size, "", &image, NULL) && image.width * image.height > MOST_PIXELS;
}

bool fuzz_atlas(const uint8_t *bytes, size_t size) {
    session run;
    begin(&run);
    run.options.skip_pixels = is_large_picture(bytes, size);
    mote_atlas *atlas = mote_atlas_load_memory(bytes, size, "mod/input.json", &run.options, &run.report);
    bool loaded = atlas != NULL;
    check_outcome(&run, loaded);
    if (loaded) {
        play_atlas(&run, atlas);
    }
    mote_atlas_release(atlas);
    REQUIRE(run.live_bytes == 0);
    return loaded;
}

// A picture file, or else one embedded as base64.
bool fuzz_picture(const uint8_t *bytes, size_t size) {
    if (mote_is_image(bytes, size)) {
        return fuzz_atlas(bytes, size);
    }
    session run;
    begin(&run);
    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    memcpy(text, bytes, size);
    mote_bytes file;
    bool decoded = mote_payload_decode(text, "payload", &run.allocator, &file, &run.report);
    free(text);
    check_outcome(&run, decoded);
    bool loaded = decoded && mote_is_image(file.data, file.size) && fuzz_atlas(file.data, file.size);
    mote_free(&run.allocator, file.data);
    REQUIRE(run.live_bytes == 0);
    return loaded;
}

// Whatever loads must save, and what was saved must load.
static void save_and_reload(session *run, const mote_effect *effect) {
    static char text[1 << 16];
    size_t length = mote_effect_save_memory(effect, "mod/saved.json", text, sizeof text, &run->report);
    REQUIRE(length > 0 || run->report.status == MOTE_ERROR_MEMORY);
    if (length > 0 && length < sizeof text) {
        mote_effect *again = mote_effect_load_memory(text, length, "mod/saved.json", &run->options, &run->report);
        if (!again && run->report.status != MOTE_ERROR_MEMORY) {
            fprintf(stderr, "%s\n%s\n", text, run->report.error);
            abort();
        }
        mote_effect_release(again);
    }
}

static bool load_and_play(session *run, const uint8_t *bytes, size_t size, const char *path) {
    mote_effect *effect = mote_effect_load_memory(bytes, size, path, &run->options, &run->report);
    bool loaded = effect != NULL;
    check_outcome(run, loaded);
    if (loaded) {
        play(run, effect);
        save_and_reload(run, effect);
    }
    mote_effect_release(effect);
    REQUIRE(run->live_bytes == 0);
    return loaded;
}

bool fuzz_effect(const uint8_t *bytes, size_t size) {
    session run;
    begin(&run);
    run.options.dialect = (mote_dialect)(size % (MOTE_DIALECT_STARLING + 1));
    for (size_t at = 0; at + 8 <= size; at++) {
        run.may_nest |= memcmp(bytes + at, "\"effect\"", 8) == 0;
    }
    return load_and_play(&run, bytes, size, "mod/input");
}

bool fuzz_bundle(const uint8_t *bytes, size_t size) {
    session run;
    begin(&run);
    uint8_t *sealed = malloc(size + 1);
    REQUIRE(sealed);
    memcpy(sealed, bytes, size);
    if (size >= MOTE_BUNDLE_HEADER_BYTES) {
        mote_bundle_seal(sealed, size);
    }
    const mote_bundle_options options = {.size = sizeof options, .allocator = &run.allocator};
    mote_bundle *bundle = mote_bundle_open(sealed, size, &options, &run.report);
    free(sealed);
    const bool opened = bundle != NULL;
    check_outcome(&run, opened);
    for (int n = 0; n < 4 && mote_bundle_effect_name(bundle, n); n++) {
        mote_effect *effect = mote_bundle_find(bundle, mote_bundle_effect_name(bundle, n), NULL);
        REQUIRE(effect);
        play(&run, effect);
    }
    mote_bundle_close(bundle);
    REQUIRE(run.live_bytes == 0);
    return opened;
}

static const void *open_project_file(void *user, const char *path, size_t *size) {
    const session *run = user;
    for (size_t i = 0; i < MOTE_COUNT_OF(project_files); i++) {
        if (strcmp(mote_path_name(path), project_files[i]) == 0) {
            *size = run->project[i].size;
            return run->project[i].bytes;
        }
    }
    return strcmp(path, "mod/assets.meta") == 0 ? NULL : open_file(user, path, size);
}

static void list_project(void *user, const char *path, mote_entry_visitor *visit, void *context) {
    (void)user;
    for (size_t i = 0; strcmp(path, "mod/assets") == 0 && i < MOTE_COUNT_OF(project_files); i++) {
        visit(context, project_files[i], false);
    }
}

bool fuzz_project(const uint8_t *bytes, size_t size) {
    session run;
    begin(&run);
    run.options.open_file = open_project_file;
    run.options.list_folder = list_project;
    for (size_t i = 0, start = 0; i < MOTE_COUNT_OF(project_files) && start < size; i++) {
        const uint8_t *end = memchr(bytes + start, '~', size - start);
        run.project[i] = (mote_file){bytes + start, end ? (size_t)(end - bytes) - start : size - start};
        start += run.project[i].size + 1;
    }
    mote_effect *part = mote_effect_load_node("mod/assets/input.scene", "Root/Dust#1", &run.options, &run.report);
    check_outcome(&run, part != NULL);
    mote_effect_release(part);
    return load_and_play(&run, run.project[0].bytes, run.project[0].size, "mod/assets/input.scene");
}
