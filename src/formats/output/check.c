// The rule for what a save may replace. docs/command-line.md states it for users.
#include "base/limits.h"
#include "base/memory.h"
#include "formats/document/text.h"
#include "formats/output/content.h"
#include "formats/output/outputs.h"

#include <errno.h>
#include <string.h>

enum {
    SIGNATURE_BYTES = 16
};

typedef struct old_file {
    mote_content content;
    bool is_unchanged;
    bool is_marked; // as a side file of this name
} old_file;

// A search for the side files of an earlier save.
typedef struct search {
    mote_outputs *outputs;
    mote_pending_file *file; // whose references are being visited
    bool opens_atlases;
} search;

static bool has_mark(const mote_content *content, const uint8_t *bytes, size_t size, const char *name) {
    return content->kind == MOTE_CONTENT_PNG ? mote_png_ends_in_chunk(bytes, size, MOTE_SIDE_FILE_CHUNK, name)
                                             : strcmp(mote_content_mark(content), name) == 0;
}

// A missing file is empty. `next`, which may be NULL, is what would replace it. Free the content either way.
static bool read_old_file(mote_outputs *outputs, const char *path, const mote_pending_file *next, old_file *old) {
    *old = (old_file){0};
    uint64_t size = 0;
    FILE *stream = mote_platform_open(path, &size);
    if (!stream) {
        return !next || !next->old.is_regular ||
               mote_fail(outputs->report, MOTE_ERROR_FILE, "%s: cannot be read to see what would be replaced: %s",
                         next->path.text, strerror(errno));
    }
    bool may_be_unchanged = next && next->size == size;
    size_t count = may_be_unchanged || size <= MOTE_MAX_FILE_BYTES ? (size_t)size : SIGNATURE_BYTES;
    uint8_t *bytes = mote_allocate(&outputs->allocator, count, 1);
    count = bytes ? fread(bytes, 1, count, stream) : 0;
    fclose(stream);
    old->is_unchanged = bytes && may_be_unchanged && count == size && memcmp(bytes, next->bytes, count) == 0;
    bool read = bytes && mote_content_read(&old->content, bytes, count, &outputs->allocator);
    old->is_marked = read && next && has_mark(&old->content, bytes, count, mote_path_name(next->path.text));
    mote_free(&outputs->allocator, bytes);
    return read || mote_fail_memory(outputs->report);
}

// The output that a reference from `from` means, or NULL.
static mote_pending_file *referenced_output(const mote_outputs *outputs, const mote_pending_file *from,
                                            const char *name) {
    mote_path path;
    mote_path other;
    bool fits = mote_path_beside(&path, from->path.text, name);
    for (size_t i = 0; fits && i < outputs->count; i++) {
        if (mote_path_set(&other, outputs->files[i].path.text) && strcmp(other.text, path.text) == 0) {
            return &outputs->files[i];
        }
    }
    return NULL;
}

// Release 1.0 marked no side file, and an optimiser strips the mark. So an old file that the user named vouches for
// what it references, and an exported effect for its atlases' pages too.
static bool mark_side_file(void *context, const char *name) {
    const search *from = context;
    mote_pending_file *side = referenced_output(from->outputs, from->file, name);
    if (side) {
        side->is_earlier_output = true;
    }
    mote_path atlas;
    if (!from->opens_atlases || name != mote_path_name(name) || !mote_text_ends_like(name, ".json") ||
        !mote_path_beside(&atlas, from->file->path.text, name)) {
        return true;
    }
    old_file old;
    search pages = {from->outputs, from->file, false};
    bool done = read_old_file(from->outputs, atlas.text, NULL, &old) &&
                mote_content_visit_references(&old.content, mark_side_file, &pages);
    mote_content_free(&old.content);
    return done;
}

// The other way round: a baked sheet is named by the user, and the atlas beside it references the sheet.
static bool mark_if_it_references_named_file(void *context, const char *name) {
    const search *from = context;
    const mote_pending_file *named = referenced_output(from->outputs, from->file, name);
    from->file->is_earlier_output |= named && named->naming != MOTE_NAMED_AFTER_OTHER;
    return true;
}

static bool find_earlier_outputs(mote_outputs *outputs, mote_pending_file *file, const mote_content *old) {
    bool is_side_file = file->naming == MOTE_NAMED_AFTER_OTHER;
    search from = {outputs, file, old->kind == MOTE_CONTENT_EFFECT && outputs->count > 1};
    return mote_content_visit_references(old, is_side_file ? mark_if_it_references_named_file : mark_side_file, &from);
}

static bool compare_kinds(mote_outputs *outputs, mote_pending_file *file, mote_content_kind old_kind) {
    mote_content next;
    bool read = mote_content_read(&next, file->bytes, file->size, &outputs->allocator);
    mote_content_free(&next);
    if (next.kind != old_kind || old_kind == MOTE_CONTENT_OTHER) {
        file->wanted_kind = mote_content_describe(next.kind);
    }
    return read || mote_fail_memory(outputs->report);
}

// An empty file has nothing to lose.
static bool has_content(const mote_pending_file *file) {
    return file->old.is_regular && file->old.size > 0;
}

static bool inspect_old_file(mote_outputs *outputs, mote_pending_file *file) {
    bool overwrites = file->naming == MOTE_NAMED_TO_OVERWRITE;
    if (!has_content(file) || (overwrites && outputs->count == 1)) {
        return true;
    }
    old_file old;
    bool read = read_old_file(outputs, file->target.text, file, &old) &&
                find_earlier_outputs(outputs, file, &old.content) &&
                (overwrites || old.is_unchanged || compare_kinds(outputs, file, old.content.kind));
    file->is_unchanged = old.is_unchanged;
    file->is_earlier_output |= old.is_marked;
    mote_content_free(&old.content);
    return read;
}

// Files that do not exist yet are compared without regard to case, as a load and many disks compare them.
static bool is_same_file(const mote_pending_file *file, const mote_file_status *status, const char *target) {
    if (status->exists) {
        return file->old.exists && file->old.volume == status->volume && file->old.identity == status->identity;
    }
    return !file->old.exists && mote_text_alike(file->target.text, target);
}

static bool check_input(const mote_outputs *outputs, const char *input) {
    mote_file_status status = mote_platform_status(input);
    mote_path target = {""};
    if (!status.exists && !mote_path_resolve(&target, input)) {
        return true;
    }
    for (mote_pending_file *file = outputs->files; file < outputs->files + outputs->count; file++) {
        file->is_input |= is_same_file(file, &status, target.text);
        if (!file->is_input || file->is_unchanged) {
            continue;
        }
        return mote_fail(outputs->report, MOTE_ERROR_FILE,
                         status.exists ? "%s: saving would overwrite an input, %s; choose another name"
                                       : "%s: loading looks for %s, and would find this file; choose another name",
                         file->path.text, input);
    }
    return true;
}

static bool check_distinct(const mote_outputs *outputs, const mote_pending_file *file) {
    for (const mote_pending_file *other = outputs->files; other < file; other++) {
        if (is_same_file(file, &other->old, other->target.text)) {
            return mote_fail(outputs->report, MOTE_ERROR_FILE,
                             "%s: two of the outputs would be this one file; choose another name for one",
                             file->path.text);
        }
    }
    return true;
}

static bool check_replacement(const mote_outputs *outputs, const mote_pending_file *file) {
    if (file->naming != MOTE_NAMED_AFTER_OTHER) {
        return !file->wanted_kind || mote_fail(outputs->report, MOTE_ERROR_FILE,
                                               "%s: saving would overwrite a file that is not %s; choose another name",
                                               file->path.text, file->wanted_kind);
    }
    bool is_free = file->old.exists ? file->old.is_regular && !has_content(file) : !file->old.is_link;
    bool is_ours = has_content(file) && file->is_earlier_output && !file->wanted_kind;
    return is_free || is_ours || file->is_unchanged ||
           mote_fail(outputs->report, MOTE_ERROR_FILE,
                     "%s: saving would overwrite this file, which was not named and is not known to be mote's earlier "
                     "output; move it, or choose another name",
                     file->path.text);
}

static bool check_folder(const mote_outputs *outputs, const mote_pending_file *file) {
    mote_path folder = file->target;
    mote_path_remove_name(&folder);
    if (file->old.is_folder) {
        return mote_fail(outputs->report, MOTE_ERROR_FILE, "%s: this is a folder; name a file", file->path.text);
    }
    return file->old.exists || mote_platform_status(folder.text).is_folder ||
           mote_fail(outputs->report, MOTE_ERROR_FILE, "%s: cannot be written: there is no such folder; make it first",
                     file->path.text);
}

bool mote_outputs_check(mote_outputs *outputs) {
    bool allowed = true;
    for (size_t i = outputs->count; allowed && i-- > 0;) {
        mote_pending_file *file = &outputs->files[i];
        allowed = check_folder(outputs, file) && check_distinct(outputs, file) && inspect_old_file(outputs, file);
    }
    for (size_t i = 0; allowed && i < outputs->input_count; i++) {
        allowed = check_input(outputs, outputs->inputs[i]);
    }
    // A named file comes after its side files, and its refusal is the clearer.
    for (size_t i = outputs->count; allowed && i-- > 0;) {
        allowed = check_replacement(outputs, &outputs->files[i]);
    }
    return allowed;
}
