// Frame sets that an emitter has replaced. The settings that made them are gone, so their tables are saved, but for the
// texture coordinates, which come from the atlas.
#include "base/memory.h"
#include "snapshot/assets.h"
#include "snapshot/parts.h"

#define FRAME_FIELDS(FIELD, frame)                                                                                     \
    FIELD((frame).left)                                                                                                \
    FIELD((frame).top)                                                                                                 \
    FIELD((frame).width)                                                                                               \
    FIELD((frame).height) FIELD((frame).compact_width) FIELD((frame).compact_drop) FIELD((frame).extent)
#define PUT(field) MOTE_PUT(writer, field);
#define GET(field) MOTE_GET(reader, field);

enum {
    FRAME_BYTES = 8 * sizeof(float),
    MOST_FRAMES = 1 << 22, // that a flipbook's floats count exactly
};

static void write_set(mote_writer *writer, const mote_frame_set *set) {
    size_t flipbook_count = set->flipbooks ? (size_t)set->tables.choice_count : 0;
    mote_write_atlas_reference(writer, set->atlas);
    mote_put_count(writer, (size_t)set->frame_count);
    for (int n = 0; n < set->frame_count; n++) {
        PUT(set->frames[n].frame)
        FRAME_FIELDS(PUT, set->frames[n])
    }
    mote_put_count(writer, flipbook_count);
    mote_put(writer, set->flipbooks, flipbook_count * sizeof *set->flipbooks);
}

void mote_write_old_frames(mote_writer *writer, const mote_track *track) {
    for (const mote_old_frames *old = track->old_frames; old; old = old->newer) {
        const uint8_t has_newer = old->newer != NULL;
        MOTE_PUT(writer, old->end_number);
        write_set(writer, old->set);
        MOTE_PUT(writer, has_newer);
    }
}

static bool read_frames(mote_reader *reader, mote_frame_set *set) {
    set->frame_count = set->tables.choice_count = (int)mote_get_count(reader, FRAME_BYTES);
    if (!mote_require(reader, set->atlas && mote_is_between(set->frame_count, 1, MOST_FRAMES), "a frame set")) {
        return false;
    }
    set->frames = mote_allocate(&set->allocator, (size_t)set->frame_count, sizeof *set->frames);
    for (int n = 0; set->frames && n < set->frame_count; n++) {
        int frame;
        GET(frame)
        if (!mote_require(reader, frame >= 0 && frame < mote_atlas_frame_count(set->atlas), "a frame")) {
            return false;
        }
        const mote_region region = mote_atlas_region(set->atlas, frame);
        set->frames[n] = mote_sprite_frame_of(&region, 1, 1);
        set->frames[n].frame = frame;
        FRAME_FIELDS(GET, set->frames[n])
    }
    return set->frames || mote_reader_fail_memory(reader);
}

static bool is_playable(const mote_flipbook *book, int frame_count) {
    return book->first >= 0 && book->count >= 1 && book->first + book->count <= (float)frame_count && book->wrap >= 0 &&
           book->wrap <= 1 && book->random_start >= 0 && book->random_start <= book->count &&
           isfinite(book->per_second) && isfinite(book->per_life);
}

static bool read_flipbooks(mote_reader *reader, mote_frame_set *set) {
    int count = (int)mote_get_count(reader, sizeof *set->flipbooks);
    if (count == 0) {
        return !reader->failed;
    }
    set->tables.choice_count = count;
    set->flipbooks = mote_allocate(&set->allocator, (size_t)count, sizeof *set->flipbooks);
    for (int n = 0; set->flipbooks && n < count; n++) {
        GET(set->flipbooks[n])
        mote_require(reader, is_playable(&set->flipbooks[n], set->frame_count), "a flipbook");
    }
    return set->flipbooks ? !reader->failed : mote_reader_fail_memory(reader);
}

static bool read_set(mote_reader *reader, mote_old_frames *old) {
    const mote_allocator *allocator = mote_allocator_of(reader->world);
    mote_frame_set *set = old->set = mote_allocate_zeroed(allocator, 1, sizeof *set);
    if (!set) {
        return mote_reader_fail_memory(reader);
    }
    set->refs.count = 1;
    set->allocator = *allocator;
    set->atlas = mote_read_atlas_reference(reader);
    return read_frames(reader, set) && read_flipbooks(reader, set) &&
           (mote_frame_set_finish(set) || mote_reader_fail_memory(reader));
}

bool mote_read_old_frames(mote_reader *reader, mote_track *track) {
    mote_old_frames **place = &track->old_frames;
    do {
        mote_old_frames *old = *place = mote_recycler_take(&reader->world->recycler, sizeof *old);
        if (!old) {
            return mote_reader_fail_memory(reader);
        }
        *old = (mote_old_frames){0};
        GET(old->end_number)
        read_set(reader, old);
        place = &old->newer;
    } while (mote_get_switch(reader));
    // The next update finds out whether that is still so.
    reader->world->has_old_frames = true;
    return !reader->failed;
}
