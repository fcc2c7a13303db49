// Which of a sheet's frames an Aseprite tag means. Tags count the frames of the sprite's timeline, but an export may
// leave some out, or list them again for each tag or layer. Only the frames' names tell, which by default are
// "title (layer) #tag number.extension".
#include "base/limits.h"
#include "base/maths.h"
#include "formats/atlas/aseprite.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define WHOLE_TIMELINE "export the whole timeline, empty frames included, or split it by tags"

static const char *name_at(const mote_builder *builder, int position) {
    return builder->drafts[position].frame.name;
}

// Where the last number in a name starts, or NULL.
static const char *last_number(const char *name) {
    const char *number = NULL;
    for (name += strcspn(name, DIGITS); *name; name += strcspn(name, DIGITS)) {
        number = name;
        name += strspn(name, DIGITS);
    }
    return number;
}

// The length of "title (layer) ", or 0 if the name has no layer before its number.
static size_t layer_prefix_length(const char *name) {
    const char *number = last_number(name);
    return number && number - name >= 2 && strncmp(number - 2, ") ", 2) == 0 ? (size_t)(number - name) : 0;
}

static bool changes_layer(const char *previous, const char *name) {
    size_t length = layer_prefix_length(name);
    return length > 0 && strncmp(previous, name, length) != 0;
}

// ---- A sheet that is split by tags

static mote_aseprite_tag *find_tag(const mote_aseprite_tags *tags, const char *name, size_t length) {
    int low = 0;
    int high = tags->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (strncmp(tags->by_name[middle]->name, name, length) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    mote_aseprite_tag *tag = low < tags->count ? tags->by_name[low] : NULL;
    return tag && strncmp(tag->name, name, length) == 0 && tag->name[length] == '\0' ? tag : NULL;
}

// The name of a tag's only frame has no number.
static mote_aseprite_tag *tag_in_name(const mote_aseprite_tags *tags, const char *name) {
    const char *mark = strstr(name, " #");
    if (!mark) {
        return NULL;
    }
    const char *start = mark + 2;
    const char *extension = strrchr(start, '.');
    size_t length = extension ? (size_t)(extension - start) : strlen(start);
    size_t stem = length;
    while (stem > 0 && strchr(DIGITS, start[stem - 1])) {
        stem--;
    }
    mote_aseprite_tag *whole = find_tag(tags, start, length);
    mote_aseprite_tag *numbered = stem > 0 && start[stem - 1] == ' ' ? find_tag(tags, start, stem - 1) : NULL;
    return whole && (!numbered || whole->from == whole->to) ? whole : numbered;
}

// False if no frame is named after a tag.
static bool locate_by_tag_names(const mote_builder *builder, const mote_aseprite_tags *tags) {
    bool is_split = false;
    const mote_aseprite_tag *warned = NULL;
    for (int position = 0; position < (int)builder->draft_count; position++) {
        const char *name = name_at(builder, position);
        mote_aseprite_tag *tag = tag_in_name(tags, name);
        if (!tag) {
            continue;
        }
        is_split = true;
        mote_frame_range *frames = &tag->frames;
        frames->first = frames->count == 0 ? position : frames->first;
        const char *first_name = name_at(builder, frames->first);
        if (position == frames->first + frames->count &&
            strncmp(first_name, name, (size_t)(strstr(name, " #") - name) + 2) == 0) {
            frames->count++;
        } else if (tag != warned) {
            warned = tag;
            mote_document_warn(tags->document, tag->node,
                               "tag \"%.200s\" is in several layers or sprites, and plays only the first, from "
                               "\"%.200s\"; export each by itself",
                               tag->name, first_name);
        }
    }
    return is_split;
}

// ---- A sheet that follows the timeline

typedef struct numbered_sheet {
    const mote_builder *builder;
    const mote_document *document;
    const int *numbers; // in each frame's name
    int frame_count;
} numbered_sheet;

// The frames of one layer or sprite: those from `first` whose numbers rise.
static mote_frame_range sequence_at(const numbered_sheet *sheet, int first) {
    int end = MOTE_MIN(first + 1, sheet->frame_count);
    while (end < sheet->frame_count && sheet->numbers[end] > sheet->numbers[end - 1] &&
           !changes_layer(name_at(sheet->builder, end - 1), name_at(sheet->builder, end))) {
        end++;
    }
    return (mote_frame_range){first, end - first};
}

static int last_number_of(const numbered_sheet *sheet, mote_frame_range sequence) {
    return sheet->numbers[sequence.first + sequence.count - 1];
}

static int last_tagged_frame(const mote_aseprite_tag *tags, int count) {
    int last = 0;
    for (int i = 0; i < count; i++) {
        last = MOTE_MAX(last, tags[i].to);
    }
    return last;
}

// How many frames of the sequence come before this frame of the timeline.
static int frames_before(const numbered_sheet *sheet, mote_frame_range sequence, bool by_number, int frame) {
    int low = 0;
    int high = sequence.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if ((by_number ? sheet->numbers[sequence.first + middle] : middle) < frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static mote_frame_range frames_of(const numbered_sheet *sheet, mote_frame_range sequence, bool by_number,
                                  const mote_aseprite_tag *tag) {
    int before = frames_before(sheet, sequence, by_number, tag->from);
    int count = frames_before(sheet, sequence, by_number, tag->to + 1) - before;
    return count > 0 ? (mote_frame_range){sequence.first + before, count} : (mote_frame_range){0, 0};
}

// Where the names skip numbers, some releases of Aseprite renumber the tags to fit the list and others do not. Tags
// that reach past the list were not renumbered; those that end exactly with it most likely were.
static void locate_in_sequence(const numbered_sheet *sheet, mote_frame_range sequence, mote_aseprite_tag *tags,
                               int count) {
    int last_tagged = last_tagged_frame(tags, count);
    bool counts_from_zero = last_number_of(sheet, sequence) == sequence.count - 1;
    bool counts_from_one = sheet->numbers[sequence.first] == 1 && last_number_of(sheet, sequence) == sequence.count;
    bool overruns = last_tagged >= sequence.count;
    bool ends_with_list = last_tagged == sequence.count - 1;
    bool by_number = overruns || !(ends_with_list || counts_from_one);
    bool in_doubt = !overruns && !(ends_with_list && counts_from_one);
    for (mote_aseprite_tag *tag = tags; tag < tags + count; tag++) {
        tag->frames = frames_of(sheet, sequence, by_number, tag);
        mote_frame_range other = frames_of(sheet, sequence, !by_number, tag);
        if (tag->frames.count == 0) {
            continue;
        }
        const char *first_name = name_at(sheet->builder, tag->frames.first);
        if (in_doubt && (other.first != tag->frames.first || other.count != tag->frames.count)) {
            mote_document_warn(sheet->document, tag->node,
                               "tag \"%.200s\" may count the listed frames or the numbers in their names; it is taken "
                               "as %d from \"%.200s\"; " WHOLE_TIMELINE,
                               tag->name, tag->frames.count, first_name);
        } else if (overruns && counts_from_zero) {
            // A range of frames is numbered from 0 wherever it starts.
            mote_document_warn(sheet->document, tag->node,
                               "tag \"%.200s\" may have the wrong frames, as the sheet is a part of the timeline and "
                               "does not say which; " WHOLE_TIMELINE,
                               tag->name);
        }
    }
}

// Each sprite's tags are listed by their start, the longer first, so a step back begins the next sprite's.
static int count_tags_of_sprite(const mote_aseprite_tag *tags, int most) {
    int count = 1;
    while (count < most && (tags[count].from > tags[count - 1].from ||
                            (tags[count].from == tags[count - 1].from && tags[count].to < tags[count - 1].to))) {
        count++;
    }
    return count;
}

static void locate_in_sprites(const numbered_sheet *sheet, const mote_aseprite_tags *tags) {
    mote_frame_range sprite = sequence_at(sheet, 0);
    for (int done = 0; done < tags->count && sprite.count > 0;) {
        mote_aseprite_tag *own = tags->items + done;
        int count = count_tags_of_sprite(own, tags->count - done);
        int last_tagged = last_tagged_frame(own, count);
        while (sprite.count > 0 && last_number_of(sheet, sprite) < last_tagged) {
            sprite = sequence_at(sheet, sprite.first + sprite.count);
        }
        if (sprite.count > 0) {
            locate_in_sequence(sheet, sprite, own, count);
            sprite = sequence_at(sheet, sprite.first + sprite.count);
        }
        done += count;
    }
}

static bool are_layers_of_one_sprite(const char *a, const char *b) {
    const char *layer = strstr(a, " (");
    return layer && layer_prefix_length(a) > 0 && strncmp(a, b, (size_t)(layer - a) + 2) == 0;
}

static void locate_by_numbers(const numbered_sheet *sheet, const mote_aseprite_tags *tags) {
    int lowest = sheet->numbers[0];
    int highest = lowest;
    for (int i = 0; i < sheet->frame_count; i++) {
        lowest = MOTE_MIN(lowest, sheet->numbers[i]);
        highest = MOTE_MAX(highest, sheet->numbers[i]);
    }
    const mote_frame_range whole = {0, sheet->frame_count};
    const char *first_name = name_at(sheet->builder, 0);
    mote_frame_range first = sequence_at(sheet, 0);
    if (lowest >= 0 && first.count == whole.count) {
        locate_in_sequence(sheet, whole, tags->items, tags->count);
    } else if (lowest >= 0 && are_layers_of_one_sprite(first_name, name_at(sheet->builder, whole.count - 1))) {
        mote_document_warn(sheet->document, tags->items->node,
                           "the sheet is split by layers, and tags play only the first, from \"%.200s\"; export the "
                           "layers merged, or each by itself",
                           first_name);
        locate_in_sequence(sheet, first, tags->items, tags->count);
    } else if (lowest >= 0 && last_tagged_frame(tags->items, tags->count) <= highest) {
        mote_document_warn(sheet->document, tags->items->node,
                           "the sheet seems to have several sprites, and tags do not name theirs, so they are matched "
                           "in order; export each sprite by itself, or split the sheet by tags");
        locate_in_sprites(sheet, tags);
    } else {
        // The names have no numbers, or count within each tag.
        for (int i = 0; i < tags->count; i++) {
            tags->items[i].frames = frames_of(sheet, whole, false, &tags->items[i]);
        }
    }
}

bool mote_locate_aseprite_tags(mote_builder *builder, const mote_aseprite_tags *tags) {
    if (locate_by_tag_names(builder, tags)) {
        return true;
    }
    int *numbers = mote_arena_allocate(&builder->scratch, builder->draft_count, sizeof *numbers);
    if (!numbers) {
        return mote_fail_memory(builder->report);
    }
    for (size_t i = 0; i < builder->draft_count; i++) {
        const char *digits = last_number(name_at(builder, (int)i));
        long number = digits ? strtol(digits, NULL, 10) : -1;
        numbers[i] = number <= MOTE_MAX_FRAMES ? (int)number : -1;
    }
    locate_by_numbers(&(numbered_sheet){builder, tags->document, numbers, (int)builder->draft_count}, tags);
    return true;
}
