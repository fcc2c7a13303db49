// libGDX and Spine atlases, in the old syntax and the new. A block is a name and the "key: values" lines after it.
// One that has a position is a frame and any other a page, so blank lines and indentation need not be trusted.
#include "base/memory.h"
#include "formats/atlas/descriptor.h"
#include "formats/document/text.h"

#include <math.h>
#include <string.h>

// What a block has stated so far.
enum {
    HAS_POSITION = 1,
    HAS_SIZE = 2,
    HAS_OLD_POSITION = 4, // "xy": in the old syntax, packers write every key for every frame
    HAS_SOURCE_SIZE = 8,
    HAS_OFFSET = 16,
    HAS_INDEX = 32,
};

typedef struct block {
    const char *name; // NULL before the first
    int line;
    unsigned stated;
    bool premultiplied;
    float bounds[4];  // x, y, width, height
    float offsets[4]; // from the left and the bottom, then the untrimmed size
    float degrees, index, scale;
} block;

typedef struct reader {
    mote_sheet *sheet;
    int line;
    bool line_may_be_cut; // it is the last, and has no line break
    bool number_may_be_cut;
    bool has_known_key; // so it is an atlas and not some other text
    unsigned previous_frame_stated;
    block current;
    block page;
    bool page_added; // it waits for its first frame, so that a file of another kind opens nothing
} reader;

static bool refuse_file(const reader *atlas) {
    return mote_fail(atlas->sheet->loader->report, MOTE_ERROR_INVALID,
                     "%s: this is not an atlas or a picture that mote reads; give a plist, JSON, XML, libGDX or Spine "
                     "atlas, or a PNG or JPEG",
                     atlas->sheet->path);
}

static bool refuse_cut(const reader *atlas) {
    return mote_fail(
        atlas->sheet->loader->report, MOTE_ERROR_INVALID,
        "%s:%d: the file is cut short: its last entry, \"%.200s\", is no whole frame; export or copy it again",
        atlas->sheet->path, atlas->line, atlas->current.name);
}

static void warn_of_cut(const reader *atlas, const char *sign) {
    mote_warn(atlas->sheet->loader->report, "%s:%d: the file may be cut short, as %s; check its last frame, \"%.200s\"",
              atlas->sheet->path, atlas->line, sign, atlas->current.name);
}

static bool refuse_value(const reader *atlas, const char *key, const char *value, const char *wanted) {
    return mote_fail(atlas->sheet->loader->report, MOTE_ERROR_INVALID, "%s:%d: %s is \"%.40s\"; write %s%s",
                     atlas->sheet->path, atlas->line, key, value, wanted,
                     atlas->line_may_be_cut ? ", or check that the file is not cut short" : "");
}

static bool read_numbers(const reader *atlas, const char *key, const char *value, float *numbers, int count) {
    return mote_parse_numbers(value, numbers, count) == count || refuse_value(atlas, key, value,
                                                                              count == 1   ? "a number"
                                                                              : count == 2 ? "two numbers"
                                                                                           : "four numbers");
}

static bool read_rotation(reader *atlas, const char *value) {
    float *degrees = &atlas->current.degrees;
    bool turned = false;
    if (mote_parse_numbers(value, degrees, 1) != 1) {
        *degrees = !mote_parse_bool(value, &turned) ? -1.0F : turned ? 90.0F : 0.0F;
    }
    return (*degrees >= 0 && *degrees <= 360 && fmodf(*degrees, 90) == 0) ||
           refuse_value(atlas, "rotate", value, "true, false, 90, 180 or 270");
}

static bool read_field(reader *atlas, const char *key, const char *value) {
    block *item = &atlas->current;
    const struct {
        const char *key;
        float *numbers;
        int count;
        unsigned states;
    } fields[] = {
        {"bounds", item->bounds, 4, HAS_POSITION | HAS_SIZE},
        {"xy", item->bounds, 2, HAS_POSITION | HAS_OLD_POSITION},
        {"size", item->bounds + 2, 2, HAS_SIZE},
        {"offsets", item->offsets, 4, HAS_OFFSET | HAS_SOURCE_SIZE},
        {"offset", item->offsets, 2, HAS_OFFSET},
        {"orig", item->offsets + 2, 2, HAS_SOURCE_SIZE},
        {"index", &item->index, 1, HAS_INDEX},
        {"scale", &item->scale, 1, 0},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(fields); i++) {
        if (strcmp(key, fields[i].key) == 0) {
            atlas->has_known_key = true;
            item->stated |= fields[i].states;
            atlas->number_may_be_cut = atlas->line_may_be_cut && strcmp(value, "-1") != 0;
            return read_numbers(atlas, key, value, fields[i].numbers, fields[i].count);
        }
    }
    if (strcmp(key, "pma") == 0) {
        return mote_parse_bool(value, &item->premultiplied) || refuse_value(atlas, key, value, "true or false");
    }
    return strcmp(key, "rotate") != 0 || read_rotation(atlas, value);
}

static bool add_frame(reader *atlas) {
    static const mote_turn_kind turns[] = {MOTE_TURN_NONE, MOTE_TURN_CCW, MOTE_TURN_180, MOTE_TURN_CW};
    const block *item = &atlas->current;
    mote_draft draft = mote_builder_draft(&atlas->sheet->builder, item->name);
    mote_frame *frame = &draft.frame;
    draft.line = item->line;
    draft.scale = atlas->page.scale >= 1e-3F && atlas->page.scale <= 1e3F ? atlas->page.scale : 1;
    frame->turn = turns[(int)item->degrees / 90 % 4];
    frame->index = (int)fmaxf(-1, fminf(item->index, 1e9F));
    frame->x = item->bounds[0];
    frame->y = item->bounds[1];
    frame->width = item->bounds[2];
    frame->height = item->bounds[3];
    if (item->offsets[2] != 0 && item->offsets[3] != 0) {
        frame->source_width = item->offsets[2];
        frame->source_height = item->offsets[3];
        frame->trim_left = item->offsets[0];
        frame->trim_top = frame->source_height - frame->height - item->offsets[1];
    }
    return mote_builder_add_frame(&atlas->sheet->builder, &draft);
}

static bool end_block(reader *atlas) {
    mote_sheet *sheet = atlas->sheet;
    if (!atlas->current.name) {
        return true;
    }
    if (!(atlas->current.stated & HAS_POSITION)) {
        if (atlas->page.name && !atlas->page_added && sheet->has_page) {
            mote_warn(sheet->loader->report, "%s:%d: \"%.200s\" has no position and no frames, and is ignored",
                      sheet->path, atlas->page.line, atlas->page.name);
        }
        atlas->page = atlas->current;
        atlas->page_added = false;
        return true;
    }
    if (!atlas->page.name) {
        return mote_fail(sheet->loader->report, MOTE_ERROR_INVALID,
                         "%s:%d: a frame comes before any page; start the file with the picture's name", sheet->path,
                         atlas->current.line);
    }
    if (!(atlas->current.stated & HAS_SIZE)) {
        return mote_fail(sheet->loader->report, MOTE_ERROR_INVALID,
                         "%s:%d: frame \"%.200s\" has no size; check that the file is not cut short", sheet->path,
                         atlas->current.line, atlas->current.name);
    }
    atlas->previous_frame_stated = atlas->current.stated;
    if (!atlas->page_added && !mote_sheet_add_page(sheet, atlas->page.name, atlas->page.premultiplied)) {
        return false;
    }
    atlas->page_added = true;
    return add_frame(atlas);
}

static char *strip(char *text) {
    while (mote_is_blank(*text)) {
        text++;
    }
    for (char *end = text + strlen(text); end > text && mote_is_blank(end[-1]);) {
        *--end = '\0';
    }
    return text;
}

static bool read_line(reader *atlas, char *line) {
    char *colon = strchr(line, ':');
    // A page may be named by a path with a drive letter.
    if (colon && !mote_path_is_absolute(line)) {
        *colon = '\0';
        return read_field(atlas, strip(line), strip(colon + 1));
    }
    if (!line[0]) {
        return true;
    }
    bool ended = end_block(atlas);
    atlas->current = (block){.name = line, .line = atlas->line, .index = -1};
    return ended;
}

// Nothing marks the end of the file, so a cut between two frames cannot be seen.
static bool check_ending(const reader *atlas) {
    unsigned stated = atlas->current.stated;
    if (!atlas->current.name || !atlas->has_known_key) {
        return true;
    }
    if (!(stated & HAS_POSITION) || !(stated & HAS_SIZE)) {
        return refuse_cut(atlas);
    }
    unsigned expected = atlas->previous_frame_stated | (stated & HAS_SOURCE_SIZE ? HAS_OFFSET : 0);
    if ((stated & HAS_OLD_POSITION) && (expected & ~stated)) {
        warn_of_cut(atlas, "\"orig\", \"offset\" or \"index\" is missing at its end");
    } else if (atlas->number_may_be_cut) {
        warn_of_cut(atlas, "no line break follows its last number");
    }
    return true;
}

static bool read_lines(reader *atlas, char *text) {
    while (*text) {
        char *line = text;
        char *end = line + strcspn(line, "\r\n");
        text = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
        atlas->line_may_be_cut = *end == '\0';
        *end = '\0';
        atlas->line++;
        if (!read_line(atlas, strip(line))) {
            return false;
        }
    }
    return check_ending(atlas) && end_block(atlas) && (atlas->sheet->has_page || refuse_file(atlas));
}

bool mote_read_libgdx_atlas(mote_sheet *sheet, mote_file file) {
    reader atlas = {.sheet = sheet};
    mote_report *report = sheet->loader->report;
    if (file.size == 0) {
        return mote_fail(report, MOTE_ERROR_INVALID, "%s: the file is empty; export it again", sheet->path);
    }
    if (file.size >= 2 && file.bytes[0] >= 0xFE && file.bytes[1] >= 0xFE) {
        return mote_fail(report, MOTE_ERROR_INVALID, "%s: this text is in UTF-16; save it as UTF-8", sheet->path);
    }
    if (memchr(file.bytes, 0, file.size)) {
        return refuse_file(&atlas);
    }
    size_t start = mote_bom_length(file.bytes, file.size);
    char *text = mote_arena_copy(&sheet->builder.scratch, file.bytes + start, file.size - start);
    return text ? read_lines(&atlas, text) : mote_fail_memory(report);
}
