// A libGDX emitter's pictures, and the size that they are drawn at. A picture is a frame of an atlas that the host
// registered, a file beside the effect, or a frame of an .atlas there: at home, the game says which.
#include "formats/atlas/find.h"
#include "formats/document/syntax.h"
#include "formats/effect/libgdx.h"
#include "formats/file/search.h"

#include <math.h>
#include <string.h>

static const char *without_extension(const mote_reading *reading, const char *name) {
    const char *dot = strrchr(name, '.');
    const size_t length = dot ? (size_t)(dot - name) : strlen(name);
    const char *stem = mote_document_keep(reading->document, name, length);
    return stem ? stem : "";
}

// libGDX's packer drops extensions. It has no items if memory ran out.
static mote_name_list frame_names(const mote_reading *reading, mote_name_list images) {
    const mote_name_list names = {mote_reading_scratch(reading, (size_t)images.count, sizeof(char *)), images.count};
    for (int n = 0; names.items && n < names.count; n++) {
        names.items[n] = without_extension(reading, images.items[n]);
    }
    return names;
}

// Gives the emitter an image, an atlas or neither. For an atlas, `images` become the names of its frames.
static void find_pictures(mote_libgdx_emitter *from) {
    mote_import *import = &from->import;
    const mote_reading *reading = import->reading;
    const mote_name_list frames = frame_names(reading, from->images);
    if (mote_import_failed(import)) {
        return;
    }
    const char *first_path = from->images.items[0];
    // One in a format that only the packer read, such as TGA, can still be a frame.
    for (int n = 0; n < frames.count; n++) {
        from->images.items[n] = mote_names_picture(from->images.items[n]) ? from->images.items[n] : frames.items[n];
    }
    mote_atlas *first = NULL;
    const mote_lookup lookup = mote_find_image(reading->loader, reading->path, from->images.items[0], &first);
    mote_atlas *atlas = lookup == MOTE_MISSING ? mote_import_find_sheet(reading, frames, ".atlas", NULL) : NULL;
    if (!atlas && frames.count == 1) {
        if (lookup == MOTE_MISSING) {
            mote_import_warn_of_no_texture(import, &(mote_node){.line = from->images_line}, first_path);
        }
        mote_import_atlas(import, MOTE_PROP_TEXTURE_IMAGE, first);
        return;
    }
    mote_atlas_release(first);
    if (atlas) {
        from->images = frames;
    } else if (!mote_import_failed(import)) {
        atlas = mote_import_gather_pictures(reading, from->images);
    }
    mote_import_atlas(import, MOTE_PROP_TEXTURE_ATLAS, atlas);
}

static mote_region region_of(const mote_libgdx_emitter *from, int image) {
    const mote_atlas *atlas = from->import.emitter->texture.atlas;
    mote_region region = mote_atlas_region(atlas, MOTE_MAX(mote_atlas_find_frame(atlas, from->images.items[image]), 0));
    region.source_width = MOTE_MAX(region.source_width, 1);
    region.source_height = MOTE_MAX(region.source_height, 1);
    return region;
}

// Each of these returns the width and height that a size of 1 gives the first picture.

// All frames are scaled as the first is.
static mote_vec translate_animation(mote_libgdx_emitter *from) {
    const mote_region first = region_of(from, 0);
    mote_import_set(&from->import, MOTE_PROP_CLIPS, 1);
    mote_import_set(&from->import, MOTE_PROP_CLIP_REPEAT, MOTE_REPEAT_ONCE);
    mote_import_set(&from->import, MOTE_PROP_SIZE_UNIT, MOTE_SIZE_IN_FRAMES);
    return (mote_vec){first.source_width / first.scale, first.source_height / first.scale};
}

static mote_vec translate_still_frames(mote_libgdx_emitter *from) {
    const mote_region first = region_of(from, 0);
    bool alike = true;
    for (int n = 1; n < from->images.count; n++) {
        const mote_region other = region_of(from, n);
        alike &=
            fabsf(other.source_width * first.source_height / (other.source_height * first.source_width) - 1) < 0.05F;
    }
    if (!alike) {
        mote_libgdx_warn(from, &from->x_scale,
                         "the pictures differ in their proportions, and each gets the longer side of the first");
    }
    if (from->images.count > 1) {
        mote_import_set(&from->import, MOTE_PROP_TEXTURE_MODE, MOTE_MODE_RANDOM);
    } else {
        // Several frames may share the name.
        mote_import_set(&from->import, MOTE_PROP_TEXTURE_TYPE, MOTE_TEXTURE_SINGLE);
    }
    const float longer = MOTE_MAX(first.source_width, first.source_height);
    return (mote_vec){first.source_width / longer, first.source_height / longer};
}

static mote_vec translate_pictures(mote_libgdx_emitter *from) {
    mote_import *import = &from->import;
    if (from->images.count == 0) {
        mote_import_warn_of_no_texture(import, &(mote_node){.line = from->images_line}, "");
        return (mote_vec){1, 1};
    }
    from->images.count = from->sprite_mode == MOTE_LIBGDX_SINGLE ? 1 : from->images.count;
    find_pictures(from);
    if (import->emitter->texture.image) {
        mote_import_set(import, MOTE_PROP_TEXTURE_FIT, from->y_scale.active ? MOTE_FIT_SQUARE : MOTE_FIT_WIDTH);
    }
    if (!import->emitter->texture.atlas) {
        return (mote_vec){1, 1};
    }
    mote_import_value(import, MOTE_PROP_TEXTURE_FRAMES, 0,
                      &(mote_value){.names = from->images.items, .count = (size_t)from->images.count});
    const bool is_animated = from->sprite_mode == MOTE_LIBGDX_ANIMATED && from->images.count > 1;
    return is_animated ? translate_animation(from) : translate_still_frames(from);
}

static double largest(const mote_libgdx_value *value) {
    const mote_span extremes = mote_libgdx_extremes(value);
    return fmax(-extremes.min, extremes.max);
}

void mote_libgdx_translate_sprites(mote_libgdx_emitter *from) {
    mote_import *import = &from->import;
    const mote_vec unit = translate_pictures(from);
    if (!from->y_scale.active) {
        if (mote_libgdx_extremes(&from->x_scale).min < -1e-6) {
            mote_libgdx_warn(from, &from->x_scale, "where it is below 0, nothing is drawn");
        }
        mote_libgdx_set_over_life(import, MOTE_PROP_SIZE, from->x_scale, 1.0 / unit.x);
        return;
    }
    const double size = fmax(fmax(largest(&from->x_scale) / unit.x, largest(&from->y_scale) / unit.y), 1e-6);
    mote_import_set(import, MOTE_PROP_SIZE, size);
    mote_libgdx_set_over_life(import, MOTE_PROP_WIDTH, from->x_scale, 1 / (size * unit.x));
    mote_libgdx_set_over_life(import, MOTE_PROP_HEIGHT, from->y_scale, 1 / (size * unit.y));
}
