#include "sim/sprite.h"

#include "base/memory.h"
#include "sim/world.h"

// Where the three bands of one axis begin and end: in pixels of the untrimmed frame, and in units from its edge.
typedef struct bands {
    float pixels[4], units[4];
} bands;

static bands cut_axis(float source, float before, float after, float length, float pixels_per_unit) {
    before = mote_clamp(before, 0, source);
    after = mote_clamp(after, 0, source - before);
    // Margins that do not fit shrink together.
    float margins = before + after, scale = margins > length * pixels_per_unit ? length / margins : 1 / pixels_per_unit;
    return (bands){{0, before, source - after, source}, {0, before * scale, length - after * scale, length}};
}

// The part of a band that the trimmed picture covers.
typedef struct stretch {
    float pixel, pixels; // from the trimmed picture's edge
    float unit, units;
} stretch;

static stretch cover(const bands *axis, int band, float trimmed_start, float trimmed_length) {
    // A picture may stick out of its untrimmed box; the outer bands take that along.
    float low = axis->pixels[band], high = axis->pixels[band + 1];
    float first = low == axis->pixels[0] ? trimmed_start : MOTE_MAX(low, trimmed_start);
    float last =
        high == axis->pixels[3] ? trimmed_start + trimmed_length : MOTE_MIN(high, trimmed_start + trimmed_length);
    if (high <= low || last <= first) {
        return (stretch){0};
    }
    float scale = (axis->units[band + 1] - axis->units[band]) / (high - low);
    return (stretch){first - trimmed_start, last - first, axis->units[band] + (first - low) * scale,
                     (last - first) * scale};
}

static mote_sprite_frame slice(mote_region region, stretch across, stretch down) {
    float from_right = region.width - across.pixel - across.pixels,
          from_bottom = region.height - down.pixel - down.pixels;
    const mote_vec offsets[] = {[MOTE_TURN_NONE] = {across.pixel, down.pixel},
                                [MOTE_TURN_CW] = {from_bottom, across.pixel},
                                [MOTE_TURN_180] = {from_right, from_bottom},
                                [MOTE_TURN_CCW] = {down.pixel, from_right}};
    region.x += offsets[region.turn].x;
    region.y += offsets[region.turn].y;
    region.width = across.pixels;
    region.height = down.pixels;
    return mote_sprite_frame_of(&region, 1, 1);
}

bool mote_sprite_shape(mote_sprite *sprite, mote_atlas *atlas, int frame, mote_sprite_options o) {
    if (frame < 0 || frame >= mote_atlas_frame_count(atlas) || o.width < 0 || o.height < 0 ||
        !isfinite(o.width + o.height + o.anchor_x + o.anchor_y + o.left + o.top + o.right + o.bottom)) {
        return false;
    }
    o.frame = NULL;
    mote_region region = mote_atlas_region(atlas, frame);
    float width = o.width > 0 ? o.width : region.source_width / region.scale;
    float height = o.height > 0 ? o.height : region.source_height / region.scale;
    mote_vec anchor = o.has_anchor ? (mote_vec){o.anchor_x, o.anchor_y} : (mote_vec){region.pivot_x, region.pivot_y};
    bands columns = cut_axis(region.source_width, o.left, o.right, width, region.scale);
    bands rows = cut_axis(region.source_height, o.top, o.bottom, height, region.scale);

    *sprite = (mote_sprite){.atlas = atlas,
                            .frame = frame,
                            .options = o,
                            .page = region.page,
                            .nearest = o.nearest,
                            .additive = mote_clamp(o.additive, 0, 1)};
    for (int n = 0; n < 9; n++) {
        stretch across = cover(&columns, n % 3, region.left, region.width),
                down = cover(&rows, n / 3, region.top, region.height);
        if (across.units > 0 && down.units > 0) {
            mote_sprite_frame *sliced = &sprite->frames[sprite->frame_count++];
            *sliced = slice(region, across, down);
            sliced->left = across.unit - anchor.x * width;
            sliced->top = anchor.y * height - down.unit;
            sliced->width = across.units;
            sliced->height = down.units;
        }
    }
    return true;
}

static bool shape_sprite(mote_sprite *sprite, mote_atlas *atlas, const mote_sprite_options *options) {
    mote_sprite_options o;
    return atlas && mote_read_sized(&o, sizeof o, options) &&
           mote_sprite_shape(sprite, atlas, o.frame ? mote_atlas_find_frame(atlas, o.frame) : 0, o);
}

mote_id mote_add_sprite(mote_world *world, mote_atlas *atlas, const mote_sprite_options *options) {
    mote_sprite shaped;
    mote_instance *instance = world && shape_sprite(&shaped, atlas, options) ? mote_world_add(world) : NULL;
    if (!instance) {
        return 0;
    }
    instance->sprite = mote_recycler_take(&world->recycler, sizeof shaped);
    if (!instance->sprite) {
        mote_world_remove(world, instance);
        return 0;
    }
    *instance->sprite = shaped;
    instance->is_sprite = true;
    mote_atlas_retain(atlas);
    return instance->id;
}

bool mote_set_sprite(mote_world *world, mote_id id, const mote_sprite_options *options) {
    mote_instance *instance = mote_world_adjust(world, id);
    return instance && instance->sprite && shape_sprite(instance->sprite, instance->sprite->atlas, options);
}

void mote_sprite_destroy(mote_world *world, mote_sprite *sprite) {
    if (sprite) {
        mote_atlas_release(sprite->atlas);
        mote_recycler_give(&world->recycler, sprite, sizeof *sprite);
    }
}
