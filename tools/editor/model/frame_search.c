#include "editor/model/frame_search.h"

#include "cli/disk.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static mote_frame frame_of(const mote_atlas *atlas, int index) {
    mote_frame frame = {.name = "", .picture = ""};
    mote_atlas_get_frame(atlas, index, &frame, sizeof frame);
    return frame;
}

const char *frame_name(const mote_atlas *atlas, int frame) {
    return frame_of(atlas, frame).name;
}

static bool has_word(const char *name, const char *word, size_t length) {
    for (; *name; name++) {
        size_t same = 0;
        while (same < length && tolower((unsigned char)name[same]) == tolower((unsigned char)word[same])) {
            same++;
        }
        if (same == length) {
            return true;
        }
    }
    return false;
}

static bool has_words(const char *name, const char *words) {
    for (; *words; words += strspn(words, " ")) {
        size_t length = strcspn(words, " ");
        if (!has_word(name, words, length)) {
            return false;
        }
        words += length;
    }
    return true;
}

int search_frames(const mote_atlas *atlas, const char *search, int *frames) {
    int total = mote_atlas_frame_count(atlas);
    bool *is_found = calloc((size_t)total, sizeof *is_found);
    search += strspn(search, ", ");
    bool finds_all = !*search;
    for (; is_found && *search; search += strspn(search, ", ")) {
        path term = path_format("%.*s", (int)strcspn(search, ","), search);
        search += strcspn(search, ",");
        int matched = mote_atlas_match_frames(atlas, term.text, frames, total);
        for (int i = 0; i < matched && i < total; i++) {
            is_found[frames[i]] = true;
        }
        for (int frame = 0; frame < total; frame++) {
            is_found[frame] = is_found[frame] || has_words(frame_name(atlas, frame), term.text);
        }
    }
    int count = 0;
    for (int frame = 0; is_found && frame < total; frame++) {
        if (finds_all || is_found[frame]) {
            frames[count++] = frame;
        }
    }
    free(is_found);
    return count;
}

bool is_same_art(const mote_atlas *a, const mote_atlas *b) {
    if (a == b || !a || !b || mote_atlas_frame_count(a) != mote_atlas_frame_count(b)) {
        return a == b;
    }
    for (int i = 0; i < mote_atlas_frame_count(a); i++) {
        mote_frame left = frame_of(a, i);
        mote_frame right = frame_of(b, i);
        if (strcmp(left.name, right.name) != 0 || left.width != right.width || left.height != right.height ||
            strcmp(path_name(left.picture), path_name(right.picture)) != 0) {
            return false;
        }
    }
    return disk_is_same_file(frame_of(a, 0).picture, frame_of(b, 0).picture);
}

int list_atlases(const mote_effect *effect, mote_atlas **atlases, int capacity) {
    int count = 0;
    for (int emitter = 0; emitter < mote_effect_emitter_count(effect) && count < capacity; emitter++) {
        atlases[count] = slot_value(effect, (slot){emitter, MOTE_PROP_TEXTURE_ATLAS, 0}).atlas;
        int first = 0;
        while (!is_same_art(atlases[first], atlases[count])) {
            first++;
        }
        count += atlases[count] && first == count;
    }
    return count;
}
