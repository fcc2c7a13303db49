// Ordering frames by name, and finding them by name or pattern.
#include "atlas/catalog.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static int lower(char character) {
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : (unsigned char)character;
}

// Moves past leading zeros, and returns how many digits are left.
static size_t significant_digits(const char **text) {
    while (**text == '0') {
        ++*text;
    }
    size_t count = 0;
    while (is_digit((*text)[count])) {
        count++;
    }
    return count;
}

int mote_compare_names(const char *a, const char *b) {
    const char *p = a;
    const char *q = b;
    while (*p || *q) {
        size_t length = 1;
        int order = lower(*p) - lower(*q);
        if (is_digit(*p) && is_digit(*q)) {
            length = significant_digits(&p);
            size_t other_length = significant_digits(&q);
            order = length == other_length ? memcmp(p, q, length) : (length > other_length) - (length < other_length);
        }
        if (order != 0) {
            return order;
        }
        p += length;
        q += length;
    }
    return strcmp(a, b);
}

static int compare_labels(const void *first, const void *second) {
    const mote_label *a = first;
    const mote_label *b = second;
    int order = strcmp(a->name, b->name);
    if (order == 0) {
        order = (int)a->is_animation - (int)b->is_animation;
    }
    return order != 0 ? order : a->number - b->number;
}

void mote_sort_labels(mote_catalog *catalog) {
    qsort(catalog->labels, catalog->label_count, sizeof *catalog->labels, compare_labels);
}

// The first label with this name, or NULL. Frames come before animations.
static const mote_label *find_label(const mote_catalog *catalog, const char *name) {
    size_t low = 0;
    size_t high = catalog->label_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(catalog->labels[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < catalog->label_count && strcmp(catalog->labels[low].name, name) == 0 ? &catalog->labels[low] : NULL;
}

int mote_atlas_find_frame(const mote_atlas *atlas, const char *name) {
    const mote_label *label = atlas && name ? find_label(atlas->catalog, name) : NULL;
    return label && !label->is_animation ? label->number : -1;
}

static const char *next_character(const char *text) {
    do {
        text++;
    } while (((unsigned char)*text & 0xC0) == 0x80);
    return text;
}

// Only the latest * ever needs to take more, so no recursion is needed.
static bool matches(const char *pattern, const char *name) {
    const char *after_star = NULL;
    const char *star_end = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = name;
        } else if (*pattern == '?' || *pattern == *name) {
            name = *pattern == '?' ? next_character(name) : name + 1;
            pattern++;
        } else if (after_star) {
            pattern = after_star;
            star_end = next_character(star_end);
            name = star_end;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

static bool append(mote_selection *selection, const int *frames, int count, const mote_allocator *allocator) {
    if (!mote_reserve(allocator, (void *)&selection->frames, &selection->capacity, selection->count + (size_t)count,
                      sizeof *frames)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        selection->frames[selection->count++] = frames[i];
    }
    return true;
}

static bool select_matches(const mote_catalog *catalog, const char *pattern, const mote_allocator *allocator,
                           mote_selection *selection) {
    for (int i = 0; i < catalog->frame_count; i++) {
        if (matches(pattern, catalog->entries[i].frame.name) && !append(selection, &i, 1, allocator)) {
            return false;
        }
    }
    return true;
}

bool mote_atlas_select(const mote_atlas *atlas, const char *name, const mote_allocator *allocator,
                       mote_selection *selection) {
    const mote_catalog *catalog = atlas->catalog;
    const mote_label *label = find_label(catalog, name);
    if (!label) {
        return !strpbrk(name, "*?") || select_matches(catalog, name, allocator, selection);
    }
    if (label->is_animation) {
        const mote_animation *animation = &catalog->animations[label->number];
        return append(selection, animation->frames, animation->count, allocator);
    }
    const mote_label *end = catalog->labels + catalog->label_count;
    for (; label < end && !label->is_animation && strcmp(label->name, name) == 0; label++) {
        if (!append(selection, &label->number, 1, allocator)) {
            return false;
        }
    }
    return true;
}

int mote_atlas_match_frames(const mote_atlas *atlas, const char *name, int *frames, int capacity) {
    if (!atlas || !name) {
        return 0;
    }
    mote_selection selection = {0};
    int count = mote_atlas_select(atlas, name, &atlas->allocator, &selection) ? (int)selection.count : 0;
    for (int i = 0; i < count && i < capacity; i++) {
        frames[i] = selection.frames[i];
    }
    mote_free(&atlas->allocator, selection.frames);
    return count;
}
