#include "effect/frame_set.h"

#include "base/limits.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/report.h"

#include <string.h>

enum {
    // Steps are counted in floats, which are exact well past this.
    MAX_FRAMES = 1 << 20,
    // Uneven durations are played by repeating frames; past this many steps they are rounded.
    MAX_TIMED_STEPS = 2048,
};

static uint32_t pack_half_texels(mote_vec corner) {
    return (uint32_t)mote_clamp(corner.x * 2 + 0.5f, 0, 32767) | (uint32_t)mote_clamp(corner.y * 2 + 0.5f, 0, 32767)
                                                                     << 16;
}

static uint32_t pack_trim(const mote_region *region, float x, float y) {
    return (uint32_t)(mote_clamp(x / MOTE_MAX(region->source_width, 1), 0, 1) * 65535 + 0.5f) |
           (uint32_t)(mote_clamp(y / MOTE_MAX(region->source_height, 1), 0, 1) * 65535 + 0.5f) << 16;
}

float mote_aspect_of(const mote_frame_set *set, int frame) {
    const mote_region region = mote_atlas_region(set->atlas, set->frames[frame].frame);
    return MOTE_MAX(region.source_width, 1) / MOTE_MAX(region.source_height, 1);
}

mote_sprite_frame mote_sprite_frame_of(const mote_region *region, float scale_x, float scale_y) {
    bool sideways = region->turn == MOTE_TURN_CW || region->turn == MOTE_TURN_CCW;
    float right = region->x + (sideways ? region->height : region->width);
    float bottom = region->y + (sideways ? region->width : region->height);
    // Clockwise from the top left. Each quarter turn moves the picture's corners one place along.
    const mote_vec stored[4] = {{region->x, region->y}, {right, region->y}, {right, bottom}, {region->x, bottom}};

    mote_page_info page;
    mote_page_get_info(region->page, &page, sizeof page);
    mote_vec uv[4];
    for (int corner = 0; corner < 4; corner++) {
        mote_vec pixel = stored[(corner + (int)region->turn) % 4];
        uv[corner] = (mote_vec){pixel.x / (float)MOTE_MAX(page.width, 1), pixel.y / (float)MOTE_MAX(page.height, 1)};
    }
    return (mote_sprite_frame){
        .left = (region->left - region->pivot_x * region->source_width) * scale_x,
        .top = (region->pivot_y * region->source_height - region->top) * scale_y,
        .width = region->width * scale_x,
        .height = region->height * scale_y,
        .u0 = uv[0].x,
        .v0 = uv[0].y,
        .u1 = uv[2].x,
        .v1 = uv[2].y,
        .top_right_u = uv[1].x,
        .top_right_v = uv[1].y,
        .bottom_left_u = uv[3].x,
        .bottom_left_v = uv[3].y,
        .compact_uv = {pack_half_texels(stored[region->turn]),
                       pack_half_texels(stored[(region->turn + 2) % 4]) | (uint32_t)sideways << 31},
        .compact_width = region->width * scale_x * (1 + 0x1p-17f),
        .compact_drop = -region->height * scale_y * (1 + 0x1p-17f),
        .extent = 1,
        .trim = {pack_trim(region, region->left, region->top),
                 pack_trim(region, region->left + region->width, region->top + region->height)},
    };
}

static mote_sprite_frame sized_frame(const mote_emitter *emitter, const mote_atlas *atlas, int frame) {
    mote_region region = mote_atlas_region(atlas, frame);
    float width = MOTE_MAX(region.source_width, 1), height = MOTE_MAX(region.source_height, 1);
    float longer = MOTE_MAX(width, height);
    int fit = atlas == emitter->texture.image ? emitter->texture.fit : MOTE_FIT_LONGER_SIDE;

    mote_sprite_frame sized;
    if (emitter->size_unit == MOTE_SIZE_IN_FRAMES) {
        sized = mote_sprite_frame_of(&region, 1 / region.scale, 1 / region.scale);
        sized.extent = longer / region.scale;
    } else if (fit == MOTE_FIT_SQUARE) {
        sized = mote_sprite_frame_of(&region, 1 / width, 1 / height);
    } else {
        float scale = 1 / (fit == MOTE_FIT_WIDTH ? width : longer);
        sized = mote_sprite_frame_of(&region, scale, scale);
    }
    sized.frame = frame;
    return sized;
}

bool mote_check_pattern_tests(size_t tests, mote_report *report) {
    return tests <= MOTE_MAX_EFFECT_PATTERN_TESTS ||
           mote_fail(report, MOTE_ERROR_LIMIT,
                     "texture: patterns times their atlases' frames are past an effect's limit of %d; use fewer "
                     "patterns, or name the frames",
                     MOTE_MAX_EFFECT_PATTERN_TESTS);
}

// Appends the frames that `names` picks, or all of them if it is empty.
static bool select_frames(mote_frame_set *set, const mote_names *names, mote_selection *selection,
                          mote_report *report) {
    for (int n = 0; n < MOTE_MAX(names->count, 1); n++) {
        const char *name = names->count > 0 ? names->items[n] : "*";
        size_t before = selection->count;
        set->pattern_tests += strpbrk(name, "*?") ? (size_t)mote_atlas_frame_count(set->atlas) : 0;
        if (!mote_check_pattern_tests(set->pattern_tests, report)) {
            return false;
        }
        if (!mote_atlas_select(set->atlas, name, &set->allocator, selection)) {
            return mote_fail_memory(report);
        }
        if (selection->count == before) {
            return mote_fail(
                report, MOTE_ERROR_INVALID,
                "texture: no frame or animation of the atlas matches \"%s\"; `mote atlas` lists its frames", name);
        }
        if (selection->count > MAX_FRAMES) {
            return mote_fail(report, MOTE_ERROR_LIMIT, "texture: the frame lists add up to more than %d frames",
                             MAX_FRAMES);
        }
    }
    return true;
}

static bool append_frame(const mote_frame_set *set, mote_selection *selection, int frame) {
    if (!mote_reserve(&set->allocator, &selection->frames, &selection->capacity, selection->count + 1, sizeof(int))) {
        return false;
    }
    selection->frames[selection->count++] = frame;
    return true;
}

static int64_t milliseconds_of(const mote_frame_set *set, int frame) {
    return (int64_t)mote_clamp(mote_atlas_region(set->atlas, frame).duration * 1000 + 0.5f, 0, 1e9f);
}

// The longest step that divides every duration, in milliseconds, or 0 if the frames have none.
static int64_t common_step(const mote_frame_set *set, const mote_selection *frames) {
    int64_t step = 0, total = 0;
    for (size_t n = 0; n < frames->count; n++) {
        int64_t duration = milliseconds_of(set, frames->frames[n]);
        total += duration;
        while (duration != 0) {
            int64_t rest = step % duration;
            step = duration;
            duration = rest;
        }
    }
    return MOTE_MAX(step, total / MAX_TIMED_STEPS);
}

// Lays a clip out as even steps, the way back of a ping-pong included, so that playing it is one multiplication.
static bool unroll_clip(const mote_frame_set *set, const mote_clip *clip, const mote_selection *frames,
                        mote_selection *steps, mote_flipbook *flipbook) {
    int64_t step = clip->atlas_timing ? common_step(set, frames) : 0;
    size_t first = steps->count, count = frames->count;
    size_t length = clip->repeat == MOTE_REPEAT_PING_PONG && count > 1 ? 2 * count - 2 : count;
    for (size_t n = 0; n < length; n++) {
        int frame = frames->frames[n < count ? n : length - n];
        int64_t copies = step > 0 ? (milliseconds_of(set, frame) + step / 2) / step : 1;
        do {
            if (!append_frame(set, steps, frame)) {
                return false;
            }
        } while (--copies > 0);
    }
    float total = (float)(steps->count - first), rate = step > 0 ? 1000 / (float)step : clip->fps;
    bool repeats = clip->repeat != MOTE_REPEAT_ONCE && (rate > 0 || clip->random_start);
    *flipbook = (mote_flipbook){.first = (float)first,
                                .count = total,
                                .last = total - 1,
                                .wrap = repeats ? 1 / total : 0,
                                .random_start = clip->random_start ? total : 0,
                                .per_second = rate,
                                .per_life = rate > 0 ? 0 : total};
    return true;
}

static bool select_clips(mote_frame_set *set, const mote_texture *texture, mote_selection *steps, mote_report *report) {
    const mote_clip *clips = texture->clips.items;
    set->tables.choice_count = texture->clips.count;
    set->flipbooks = mote_allocate(&set->allocator, (size_t)set->tables.choice_count, sizeof *set->flipbooks);
    bool ok = set->flipbooks || mote_fail_memory(report);
    mote_selection frames = {0};
    for (int n = 0; ok && n < set->tables.choice_count; n++) {
        frames.count = 0;
        ok = select_frames(set, clips[n].frames.count > 0 ? &clips[n].frames : &texture->frames, &frames, report) &&
             (unroll_clip(set, &clips[n], &frames, steps, &set->flipbooks[n]) || mote_fail_memory(report));
        if (ok && steps->count > MAX_FRAMES) {
            ok = mote_fail(report, MOTE_ERROR_LIMIT, "texture.clips: they add up to more than %d frames", MAX_FRAMES);
        }
    }
    mote_free(&set->allocator, frames.frames);
    return ok;
}

static bool select_choices(mote_frame_set *set, const mote_texture *texture, mote_selection *frames,
                           mote_report *report) {
    set->tables.choice_count = 1;
    if (set->atlas != texture->atlas) {
        return append_frame(set, frames, 0) || mote_fail_memory(report);
    }
    if (texture->type != MOTE_TEXTURE_SINGLE && texture->clips.count > 0) {
        return select_clips(set, texture, frames, report);
    }
    if (!select_frames(set, &texture->frames, frames, report)) {
        return false;
    }
    if (texture->type == MOTE_TEXTURE_SINGLE) {
        frames->count = 1;
    }
    set->tables.choice_count = (int)frames->count;
    return true;
}

static bool fill_frames(mote_frame_set *set, const mote_emitter *emitter, const mote_selection *frames) {
    set->frames = mote_allocate(&set->allocator, frames->count, sizeof *set->frames);
    if (!set->frames) {
        return false;
    }
    set->frame_count = (int)frames->count;
    for (int n = 0; n < set->frame_count; n++) {
        set->frames[n] = sized_frame(emitter, set->atlas, frames->frames[n]);
    }
    return true;
}

static void measure_frames(mote_frame_set *set) {
    for (int n = 0; n < set->frame_count; n++) {
        const mote_sprite_frame *sized = &set->frames[n];
        mote_page *page = mote_atlas_region(set->atlas, sized->frame).page;
        set->page = n == 0 || page == set->page ? page : NULL;
        mote_vec corner = {MOTE_MAX(fabsf(sized->left), fabsf(sized->left + sized->width)),
                           MOTE_MAX(fabsf(sized->top), fabsf(sized->top - sized->height))};
        set->radius = MOTE_MAX(set->radius, mote_length(corner));
        // The untrimmed picture's diagonal is no longer than this.
        set->untrimmed_radius =
            MOTE_MAX(set->untrimmed_radius,
                     mote_length(corner) + 1.5f * sized->extent * MOTE_MAX(1, 1 / mote_aspect_of(set, n)));
        set->most_extent = MOTE_MAX(set->most_extent, sized->extent);
        set->most_aspect = MOTE_MAX(set->most_aspect, mote_aspect_of(set, n));
        set->least_extent = n == 0 ? sized->extent : MOTE_MIN(set->least_extent, sized->extent);
    }
}

bool mote_frame_set_finish(mote_frame_set *set) {
    measure_frames(set);
    const int frame_fields = sizeof(mote_sprite_frame) / sizeof(float),
              flipbook_fields = sizeof(mote_flipbook) / sizeof(float);
    int flipbook_count = set->flipbooks ? set->tables.choice_count : 0;
    size_t for_frames = mote_table_bank_floats(set->frame_count, frame_fields);
    set->banks = mote_allocate(&set->allocator,
                               for_frames + mote_table_bank_floats(flipbook_count, flipbook_fields) + 1, sizeof(float));
    if (set->banks) {
        set->tables.frames = mote_table_make(set->frames, set->frame_count, frame_fields, set->banks);
        set->tables.flipbooks =
            mote_table_make(set->flipbooks, flipbook_count, flipbook_fields, set->banks + for_frames);
        set->tables.thresholds = set->thresholds;
    }
    return set->banks != NULL;
}

static bool weigh_choices(mote_frame_set *set, const mote_numbers *weights) {
    double total = 0;
    for (int n = 0; n < set->tables.choice_count; n++) {
        total += n < weights->count ? (double)weights->items[n] : 1;
    }
    if (weights->count == 0 || total <= 0) {
        return true;
    }
    set->thresholds = mote_allocate(&set->allocator, (size_t)set->tables.choice_count, sizeof(float));
    double sum = 0;
    for (int n = 0; set->thresholds && n < set->tables.choice_count; n++) {
        sum += n < weights->count ? (double)weights->items[n] : 1;
        set->thresholds[n] = (float)(sum / total);
    }
    return set->thresholds != NULL;
}

static mote_atlas *retain_atlas(const mote_emitter *emitter) {
    const mote_texture *texture = &emitter->texture;
    if (texture->image && (texture->type == MOTE_TEXTURE_SINGLE || !texture->atlas)) {
        return mote_atlas_retain(texture->image);
    }
    return texture->atlas ? mote_atlas_retain(texture->atlas) : mote_atlas_create_dot(&emitter->allocator);
}

mote_frame_set *mote_frame_set_create(const mote_emitter *emitter, mote_report *report) {
    mote_frame_set *set = mote_allocate_zeroed(&emitter->allocator, 1, sizeof *set);
    if (!set) {
        mote_fail_memory(report);
        return NULL;
    }
    set->refs.count = 1;
    set->allocator = emitter->allocator;
    set->tables.mode = (mote_texture_mode)emitter->texture.mode;
    set->atlas = retain_atlas(emitter);

    mote_selection frames = {0};
    bool ok = set->atlas && select_choices(set, &emitter->texture, &frames, report) &&
              fill_frames(set, emitter, &frames) && weigh_choices(set, &emitter->texture.weights) &&
              mote_frame_set_finish(set);
    mote_free(&set->allocator, frames.frames);
    if (!ok) {
        mote_fail_memory(report);
        mote_frame_set_release(set);
        return NULL;
    }
    return set;
}

mote_frame_set *mote_frame_set_retain(mote_frame_set *set) {
    mote_refs_retain(&set->refs);
    return set;
}

void mote_frame_set_release(mote_frame_set *set) {
    if (set && mote_refs_release(&set->refs)) {
        mote_atlas_release(set->atlas);
        mote_free(&set->allocator, set->frames);
        mote_free(&set->allocator, set->flipbooks);
        mote_free(&set->allocator, set->thresholds);
        mote_free(&set->allocator, set->banks);
        mote_free(&set->allocator, set);
    }
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return a == b || (a && b && memcmp(a, b, size) == 0);
}

bool mote_frame_set_same(const mote_frame_set *a, const mote_frame_set *b) {
    bool same_art = a->atlas == b->atlas || (a->page && b->page && mote_page_same(a->page, b->page));
    return same_art && a->frame_count == b->frame_count && a->tables.choice_count == b->tables.choice_count &&
           same_bytes(a->frames, b->frames, (size_t)a->frame_count * sizeof *a->frames) &&
           same_bytes(a->flipbooks, b->flipbooks, (size_t)a->tables.choice_count * sizeof *a->flipbooks);
}

int mote_frame_set_find(const mote_frame_set *set, int frame) {
    for (int choice = 0; choice < set->tables.choice_count; choice++) {
        if (set->frames[set->flipbooks ? (int)set->flipbooks[choice].first : choice].frame == frame) {
            return choice;
        }
    }
    return -1;
}
