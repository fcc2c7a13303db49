// Cocos Creator keeps "fire.png.meta" beside "fire.png", with the UUIDs of its texture and its sprite frame.
#include "base/arena.h"
#include "base/limits.h"
#include "base/report.h"
#include "formats/atlas/find.h"
#include "formats/atlas/open.h"
#include "formats/document/document.h"
#include "formats/document/text.h"
#include "formats/file/search.h"

#include <string.h>

// Entries are queued and opened later, so that the host's callbacks never run inside one another.
typedef struct entry {
    struct entry *next;
    const char *path;
    int depth;
    bool is_folder;
} entry;

typedef struct walk {
    mote_arena arena;
    const entry *folder; // being listed
    entry *last;
    bool out_of_memory;
} walk;

static void enqueue(void *context, const char *name, bool is_folder) {
    walk *queue = context;
    mote_path path;
    if (name[0] == '.' || !mote_path_set(&path, queue->folder->path) || !mote_path_append(&path, name) ||
        (is_folder ? queue->folder->depth >= MOTE_MAX_NESTING : !mote_text_ends_like(name, ".meta"))) {
        return;
    }
    entry *item = mote_arena_allocate(&queue->arena, 1, sizeof *item);
    const char *kept = item ? mote_arena_text(&queue->arena, path.text) : NULL;
    if (!kept) {
        queue->out_of_memory = true;
        return;
    }
    *item = (entry){.path = kept, .depth = queue->folder->depth + 1, .is_folder = is_folder};
    queue->last = queue->last->next = item;
}

// Creator 3 names the parts of an asset "uuid@part".
static bool has_uuid(const mote_node *root, const char *uuid) {
    size_t length = strcspn(uuid, "@");
    const char *own = mote_node_find_text(root, "uuid");
    bool found = strlen(own) == length && strncmp(own, uuid, length) == 0;
    const mote_node *parts = mote_node_find(root, "subMetas");
    for (const mote_node *part = parts ? parts->first : NULL; part; part = part->next) {
        found |= strcmp(mote_node_find_text(part, "uuid"), uuid) == 0;
    }
    return found;
}

static mote_lookup try_meta(mote_loader *loader, const char *path, const char *uuid, mote_atlas **image) {
    mote_path picture;
    mote_file file;
    if (!mote_path_set(&picture, path) || !mote_path_set_ending(&picture, "") || !mote_names_picture(picture.text)) {
        return MOTE_MISSING;
    }
    mote_lookup result = mote_file_open(loader, path, &file);
    if (result != MOTE_FOUND) {
        return result;
    }
    mote_document document;
    bool parsed = mote_document_parse(&document, file.bytes, file.size, path, &loader->allocator, loader->report);
    mote_file_close(loader, &file);
    if (!parsed) {
        return MOTE_FAILED;
    }
    bool matches = has_uuid(document.root, uuid);
    mote_document_free(&document);
    return matches ? mote_open_picture(loader, picture.text, (void *)image) : MOTE_MISSING;
}

mote_lookup mote_find_image_by_uuid(mote_loader *loader, const char *uuid, mote_atlas **image) {
    *image = NULL;
    mote_path folder;
    if (!loader->options.meta_folder || !uuid[0] || !mote_path_set(&folder, loader->options.meta_folder)) {
        return MOTE_MISSING;
    }
    entry top = {.path = folder.text, .is_folder = true};
    walk queue = {.arena = {.allocator = loader->allocator}, .last = &top};
    mote_lookup result = MOTE_MISSING;
    for (const entry *item = &top; item && result == MOTE_MISSING; item = item->next) {
        if (item->is_folder) {
            queue.folder = item;
            mote_folder_list(loader, item->path, enqueue, &queue);
        } else {
            result = mote_forgive(loader, try_meta(loader, item->path, uuid, image));
        }
        if (queue.out_of_memory) {
            mote_fail_memory(loader->report);
            result = MOTE_FAILED;
        }
    }
    mote_arena_free(&queue.arena);
    return result;
}
