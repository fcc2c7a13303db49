#include "editor/model/art.h"

#include "cli/output.h"
#include "editor/model/edits.h"
#include "editor/model/frame_search.h"

#include <stdlib.h>
#include <string.h>

static mote_atlas *atlas_of(const mote_effect *effect, int emitter, mote_property property) {
    return slot_value(effect, (slot){emitter, property, 0}).atlas;
}

static const struct {
    mote_property atlas, frame;
} single_frames[] = {
    {MOTE_PROP_SHAPE_ATLAS, MOTE_PROP_SHAPE_FRAME},
    {MOTE_PROP_DISSOLVE_IMAGE, MOTE_PROP_DISSOLVE_FRAME},
    {MOTE_PROP_MASK_IMAGE, MOTE_PROP_MASK_FRAME},
};

mote_property frame_property_of(mote_property atlas) {
    for (size_t i = 0; i < COUNT_OF(single_frames); i++) {
        if (single_frames[i].atlas == atlas) {
            return single_frames[i].frame;
        }
    }
    return MOTE_PROP_TEXTURE_FRAMES;
}

mote_property atlas_property_of(mote_property frames) {
    for (size_t i = 0; i < COUNT_OF(single_frames); i++) {
        if (single_frames[i].frame == frames) {
            return single_frames[i].atlas;
        }
    }
    return MOTE_PROP_TEXTURE_ATLAS;
}

static mote_frame frame_of(const mote_atlas *atlas, int index) {
    mote_frame frame = {.name = "", .picture = ""};
    if (atlas) {
        mote_atlas_get_frame(atlas, index, &frame, sizeof frame);
    }
    return frame;
}

static int match_names(const mote_atlas *atlas, const mote_value *names, int *frames, int capacity) {
    int count = 0;
    for (size_t i = 0; i == 0 || i < names->count; i++) {
        const char *name = names->count > 0 ? names->names[i] : "*";
        count += mote_atlas_match_frames(atlas, name, frames ? frames + count : NULL, frames ? capacity - count : 0);
    }
    return count;
}

static bool make_room(picks *self, int count) {
    int *frames = realloc(self->frames, (size_t)count * sizeof *frames);
    float *weights = realloc(self->weights, (size_t)count * sizeof *weights);
    self->frames = frames ? frames : self->frames;
    self->weights = weights ? weights : self->weights;
    return frames && weights;
}

bool picks_read(picks *self, const mote_effect *effect, slot at) {
    *self = (picks){.atlas = atlas_of(effect, at.emitter, atlas_property_of(at.property))};
    if (!self->atlas) {
        return false;
    }
    if (atlas_property_of(at.property) != MOTE_PROP_TEXTURE_ATLAS) {
        const char *name = slot_value(effect, at).text;
        return picks_add(self, *name ? mote_atlas_find_frame(self->atlas, name) : 0);
    }
    mote_value names = slot_value(effect, at);
    names = names.count > 0 ? names : slot_value(effect, slot_beside(at, MOTE_PROP_TEXTURE_FRAMES));
    int count = match_names(self->atlas, &names, NULL, 0);
    if (count == 0 || !make_room(self, count)) {
        return false;
    }
    self->count = count;
    match_names(self->atlas, &names, self->frames, count);
    mote_value weights = slot_value(effect, slot_beside(at, MOTE_PROP_TEXTURE_WEIGHTS));
    for (int i = 0; i < count; i++) {
        self->weights[i] =
            at.property == MOTE_PROP_TEXTURE_FRAMES && (size_t)i < weights.count ? weights.numbers[i] : 1;
    }
    return true;
}

void picks_free(picks *self) {
    free(self->frames);
    free(self->weights);
}

bool picks_add(picks *self, int frame) {
    if (!make_room(self, self->count + 1)) {
        return false;
    }
    self->frames[self->count] = frame;
    self->weights[self->count++] = 1;
    return true;
}

void picks_move(picks *self, int from, int to) {
    int frame = self->frames[from];
    float weight = self->weights[from];
    int step = to > from ? 1 : -1;
    for (int i = from; i != to; i += step) {
        self->frames[i] = self->frames[i + step];
        self->weights[i] = self->weights[i + step];
    }
    self->frames[to] = frame;
    self->weights[to] = weight;
}

void picks_remove(picks *self, int place) {
    if (self->count > 1) {
        picks_move(self, place, --self->count);
    }
}

int picks_find(const picks *self, int frame) {
    for (int place = 0; place < self->count; place++) {
        if (self->frames[place] == frame) {
            return place;
        }
    }
    return -1;
}

bool edit_set_picks(document *self, slot at, const picks *chosen) {
    const char **names = calloc((size_t)chosen->count + 1, sizeof *names);
    if (!names) {
        return cli_fail(&self->report, MOTE_ERROR_MEMORY, "out of memory");
    }
    bool is_every_frame =
        at.property == MOTE_PROP_TEXTURE_FRAMES && chosen->count == mote_atlas_frame_count(chosen->atlas);
    size_t named = 0;
    size_t weighted = 0; // those after it are all 1, which goes without saying
    for (int i = 0; i < chosen->count; i++) {
        // A name that several frames share, as in libGDX, brings them all.
        names[named] = frame_of(chosen->atlas, chosen->frames[i]).name;
        named += mote_atlas_find_frame(chosen->atlas, names[named]) == chosen->frames[i];
        is_every_frame = is_every_frame && chosen->frames[i] == i;
        weighted = chosen->weights[i] != 1 ? (size_t)i + 1 : weighted;
    }
    mote_value value = {.size = sizeof value, .names = names, .count = is_every_frame ? 0 : named};
    bool done = edit_set(self, at, &value) &&
                (at.property != MOTE_PROP_TEXTURE_FRAMES ||
                 edit_set_numbers(self, slot_beside(at, MOTE_PROP_TEXTURE_WEIGHTS), chosen->weights, weighted));
    free((void *)names);
    return done;
}

bool is_picture_file(const char *file) {
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".pvr", ".ccz"};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++) {
        if (path_has_extension(file, extensions[i])) {
            return true;
        }
    }
    return false;
}

// Art is meant to be seen in its own colours. A tint that the artist chose stays.
static bool drop_starter_tint(mote_effect *effect, int emitter, mote_report *report) {
    static const mote_key fade[] = {{0, {1, 1, 1, 1}, MOTE_EASE_LINEAR},
                                    {0.7f, {1, 1, 1, 1}, MOTE_EASE_LINEAR},
                                    {1, {1, 1, 1, 0}, MOTE_EASE_LINEAR}};
    mote_effect *starter = starter_effect(STARTER_FOUNTAIN);
    bool is_tinted =
        starter && slot_equals(effect, (slot){emitter, MOTE_PROP_COLOR, 0}, starter, (slot){0, MOTE_PROP_COLOR, 0});
    mote_effect_release(starter);
    mote_value white = {.size = sizeof white, .form = MOTE_FORM_CURVE, .keys = fade, .key_count = 3};
    return !is_tinted || mote_effect_set(effect, emitter, MOTE_PROP_COLOR, 0, &white, report);
}

// What named the old atlas's frames goes with it.
static bool use_atlas(document *self, slot at, mote_atlas *atlas) {
    static const mote_property dependents[] = {MOTE_PROP_CLIPS, MOTE_PROP_TEXTURE_FRAMES, MOTE_PROP_TEXTURE_WEIGHTS,
                                               MOTE_PROP_TEXTURE_TYPE};
    mote_effect *copy = mote_effect_copy(self->effect);
    for (size_t i = 0; at.property == MOTE_PROP_TEXTURE_ATLAS && i < sizeof dependents / sizeof *dependents; i++) {
        mote_effect_set(copy, at.emitter, dependents[i], 0, NULL, NULL);
    }
    if (frame_property_of(at.property) != MOTE_PROP_TEXTURE_FRAMES) {
        mote_effect_set(copy, at.emitter, frame_property_of(at.property), 0, NULL, NULL);
    }
    mote_value value = {.size = sizeof value, .atlas = atlas};
    bool done = mote_effect_set(copy, at.emitter, at.property, 0, &value, &self->report);
    bool is_texture = at.property == MOTE_PROP_TEXTURE_ATLAS || at.property == MOTE_PROP_TEXTURE_IMAGE;
    done = done && (!atlas || !is_texture || drop_starter_tint(copy, at.emitter, &self->report));
    return edit_conclude(self, copy, done, property_label(at.property).text, self->emitter);
}

// Takes the caller's reference.
static bool replace_atlas(document *self, slot at, mote_atlas *atlas) {
    bool done = use_atlas(self, at, atlas);
    mote_atlas_release(atlas);
    return done;
}

// Frames that share a name, as in libGDX, can only be picked together, by the first of them.
static int first_of_name(const mote_atlas *atlas, int frame) {
    return mote_atlas_find_frame(atlas, frame_name(atlas, frame));
}

static bool apply_choice(picks *self, const int *frames, int count, choosing how) {
    bool *is_named = calloc((size_t)mote_atlas_frame_count(self->atlas), sizeof *is_named);
    if (!is_named) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        is_named[first_of_name(self->atlas, frames[i])] = true;
    }
    int kept = 0;
    for (int place = 0; place < self->count; place++) {
        if (how == CHOOSE_ALSO || is_named[first_of_name(self->atlas, self->frames[place])] == (how == CHOOSE_ONLY)) {
            self->frames[kept] = self->frames[place];
            self->weights[kept++] = self->weights[place];
        }
    }
    self->count = kept > 0 || how != CHOOSE_WITHOUT ? kept : self->count;
    for (int place = 0; place < self->count; place++) {
        is_named[self->frames[place]] = false;
    }
    bool done = true;
    for (int i = 0; done && how != CHOOSE_WITHOUT && i < count; i++) {
        int frame = first_of_name(self->atlas, frames[i]);
        done = !is_named[frame] || picks_add(self, frame);
        is_named[frame] = false;
    }
    free(is_named);
    return done;
}

bool edit_choose_frames(document *self, slot at, mote_atlas *atlas, const int *frames, int count, choosing how) {
    if (count == 0) {
        return true;
    }
    if (atlas_property_of(at.property) != MOTE_PROP_TEXTURE_ATLAS) {
        return use_atlas(self, slot_beside(at, atlas_property_of(at.property)), atlas) &&
               edit_set_text(self, at, frame_name(atlas, frames[0]));
    }
    if (!is_same_art(atlas, atlas_of(self->effect, at.emitter, MOTE_PROP_TEXTURE_ATLAS))) {
        at = (slot){at.emitter, MOTE_PROP_TEXTURE_FRAMES, 0};
        how = CHOOSE_ONLY;
        if (!use_atlas(self, slot_beside(at, MOTE_PROP_TEXTURE_ATLAS), atlas)) {
            return false;
        }
    }
    picks chosen;
    bool done = picks_read(&chosen, self->effect, at) && apply_choice(&chosen, frames, count, how) &&
                edit_set_picks(self, at, &chosen);
    picks_free(&chosen);
    return done;
}

bool edit_name_frames(document *self, slot at, const char *list) {
    char *text = strdup(list);
    const char **names = calloc(strlen(list) / 2 + 1, sizeof *names);
    mote_value value = {.size = sizeof value, .names = names};
    // A name may have a comma of its own.
    bool is_one = mote_atlas_find_frame(atlas_of(self->effect, at.emitter, MOTE_PROP_TEXTURE_ATLAS), list) >= 0;
    for (char *next = text; text && names && next[strspn(next, ", ")];) {
        char *name = next + (is_one ? 0 : strspn(next, ", "));
        size_t length = is_one ? strlen(name) : strcspn(name, ",");
        next = name + length + (name[length] != '\0');
        while (!is_one && name[length - 1] == ' ') {
            length--;
        }
        name[length] = '\0';
        names[value.count++] = name;
    }
    bool done = (text && names) || cli_fail(&self->report, MOTE_ERROR_MEMORY, "out of memory");
    done =
        done && edit_set(self, at, &value) &&
        (at.property != MOTE_PROP_TEXTURE_FRAMES || edit_set(self, slot_beside(at, MOTE_PROP_TEXTURE_WEIGHTS), NULL));
    free((void *)names);
    free(text);
    return done;
}

bool edit_load_art(document *self, slot at, const char *const *files, int count) {
    mote_load_options options = document_load_options(self);
    mote_atlas *atlas = count == 0   ? NULL
                        : count == 1 ? mote_atlas_load(files[0], &options, &self->report)
                                     : mote_atlas_load_pictures(files, count, &options, &self->report);
    if (atlas && self->report.warning_count > 0) {
        self->notes = self->report;
        self->notes_seen = false;
    }
    return (atlas || count == 0) && replace_atlas(self, at, atlas);
}

bool edit_drop_art(document *self, int emitter, const char *const *files, int count) {
    slot atlas = {emitter, MOTE_PROP_TEXTURE_ATLAS, 0};
    if (!slot_applies(self->effect, atlas)) {
        return cli_fail(&self->report, MOTE_ERROR_INVALID,
                        "A nested effect has its own art; open it, or select an emitter");
    }
    if (count == 1 && is_picture_file(files[0])) {
        return edit_load_art(self, slot_beside(atlas, MOTE_PROP_TEXTURE_IMAGE), files, 1) &&
               edit_set(self, slot_beside(atlas, MOTE_PROP_TEXTURE_FIT), NULL) && edit_load_art(self, atlas, NULL, 0);
    }
    return edit_load_art(self, atlas, files, count);
}

bool has_loose_pictures(const mote_effect *effect, int emitter) {
    const mote_atlas *atlas = atlas_of(effect, emitter, MOTE_PROP_TEXTURE_ATLAS);
    for (int i = 0; atlas && i < mote_atlas_frame_count(atlas); i++) {
        mote_frame frame = frame_of(atlas, i);
        if (strcmp(path_name(frame.picture), path_name(frame.name)) != 0) {
            return false;
        }
    }
    return atlas != NULL;
}

static bool contains_file(const char *const *files, int count, const char *file) {
    for (int i = 0; i < count; i++) {
        if (disk_is_same_file(files[i], file)) {
            return true;
        }
    }
    return false;
}

// Those of the atlas, then those of `files` that it lacks.
static mote_atlas *load_with_more(document *self, const mote_atlas *old, const char *const *files, int count) {
    int total = mote_atlas_frame_count(old);
    const char **all = calloc((size_t)total + (size_t)count, sizeof *all);
    if (!all) {
        cli_fail(&self->report, MOTE_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    for (int i = 0; i < total; i++) {
        all[i] = frame_of(old, i).picture;
    }
    for (int i = 0; i < count; i++) {
        if (!contains_file(all, total, files[i])) {
            all[total++] = files[i];
        }
    }
    mote_load_options options = document_load_options(self);
    mote_atlas *atlas = mote_atlas_load_pictures(all, total, &options, &self->report);
    free((void *)all);
    return atlas;
}

// Frames keep their numbers but may change their names, so what was picked is picked again.
static bool pick_again(document *self, const mote_effect *before, slot at, mote_atlas *atlas) {
    picks chosen;
    bool done = picks_read(&chosen, before, at);
    int first_new = done ? mote_atlas_frame_count(chosen.atlas) : 0;
    for (int frame = first_new;
         done && at.property == MOTE_PROP_TEXTURE_FRAMES && frame < mote_atlas_frame_count(atlas); frame++) {
        done = picks_add(&chosen, frame);
    }
    chosen.atlas = atlas;
    done = done && edit_set_picks(self, at, &chosen);
    picks_free(&chosen);
    return done;
}

bool edit_add_pictures(document *self, int emitter, const char *const *files, int count) {
    slot at = {emitter, MOTE_PROP_TEXTURE_ATLAS, 0};
    mote_effect *before = mote_effect_copy(self->effect);
    int clips = (int)emitter_number(before, emitter, MOTE_PROP_CLIPS);
    mote_value value = {.size = sizeof value,
                        .atlas = load_with_more(self, slot_value(before, at).atlas, files, count)};
    bool done = value.atlas && edit_set(self, slot_beside(at, MOTE_PROP_TEXTURE_FRAMES), NULL);
    for (int clip = 0; done && clip < clips; clip++) {
        done = edit_set(self, (slot){emitter, MOTE_PROP_CLIP_FRAMES, clip}, NULL);
    }
    done = done && edit_set(self, at, &value) &&
           (clips > 0 || pick_again(self, before, slot_beside(at, MOTE_PROP_TEXTURE_FRAMES), value.atlas));
    for (int clip = 0; done && clip < clips; clip++) {
        done = pick_again(self, before, (slot){emitter, MOTE_PROP_CLIP_FRAMES, clip}, value.atlas);
    }
    mote_atlas_release(value.atlas);
    mote_effect_release(before);
    return done;
}

const char *image_file(const mote_effect *effect, int emitter) {
    return frame_of(atlas_of(effect, emitter, MOTE_PROP_TEXTURE_IMAGE), 0).picture;
}

bool edit_cut_image(document *self, int emitter, int columns, int rows) {
    mote_load_options options = document_load_options(self);
    mote_atlas *atlas = mote_atlas_load_grid(image_file(self->effect, emitter), columns, rows, &options, &self->report);
    return atlas && replace_atlas(self, (slot){emitter, MOTE_PROP_TEXTURE_ATLAS, 0}, atlas);
}

bool edit_add_flipbook(document *self, int emitter) {
    slot frames = {emitter, MOTE_PROP_TEXTURE_FRAMES, 0};
    int clip = edit_add_item(self, emitter, MOTE_PROP_CLIPS);
    if (clip != 0) {
        return clip > 0;
    }
    // A copy keeps the names alive while they are moved. The frames' weights would be taken for the flipbooks'.
    mote_effect *before = mote_effect_copy(self->effect);
    mote_value names = slot_value(before, frames);
    bool done = before && edit_set(self, (slot){emitter, MOTE_PROP_CLIP_FRAMES, 0}, &names) &&
                edit_set(self, frames, NULL) && edit_set(self, slot_beside(frames, MOTE_PROP_TEXTURE_WEIGHTS), NULL);
    mote_effect_release(before);
    return done;
}
