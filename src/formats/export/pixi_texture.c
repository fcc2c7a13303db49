// pixi names its textures: a picture by its file, and frames as a sheet that the game has loaded calls them.
#include "effect/frame_set.h"
#include "formats/export/pixi.h"
#include "formats/export/textures.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// pixi keeps the frames of all sheets in one cache, so a grid's numbers, and names that repeat, will not do.
static bool has_usable_names(const mote_atlas *atlas, const int *frames, int count) {
    bool usable = mote_atlas_origin(atlas)->columns == 0;
    for (int i = 0; usable && i < count; i++) {
        const char *name = mote_atlas_region(atlas, frames[i]).name;
        usable = name[strspn(name, "0123456789")] && mote_atlas_find_frame(atlas, name) == frames[i];
    }
    return usable;
}

// "fire-pixi-3"
static const char *made_up_name(mote_export *job, int frame) {
    char ending[32];
    snprintf(ending, sizeof ending, "-pixi-%d", frame);
    mote_path path = job->path;
    return mote_arena_text(&job->tree.arena, mote_path_set_ending(&path, ending) ? mote_path_name(path.text) : ending);
}

// Adds a sheet of the frames in use, and returns their names by their numbers in the atlas; NULL if memory ran out.
static const char **write_sheet(mote_export *job) {
    const mote_frame_set *set = job->emitter->frame_set;
    size_t total = (size_t)mote_atlas_frame_count(set->atlas);
    const char **names = (const char **)mote_arena_allocate(&job->tree.arena, 2 * total, sizeof *names);
    int *frames = names ? mote_arena_allocate(&job->tree.arena, total, sizeof *frames) : NULL;
    if (!frames) {
        return NULL;
    }
    int count = 0;
    for (int i = 0; i < set->frame_count; i++) {
        int frame = set->frames[i].frame;
        if (!names[frame]) {
            names[frame] = mote_atlas_region(set->atlas, frame).name;
            frames[count++] = frame;
        }
    }
    bool keeps_names = has_usable_names(set->atlas, frames, count);
    const char **listed = names + total;
    for (int i = 0; i < count; i++) {
        listed[i] = names[frames[i]] = keeps_names ? names[frames[i]] : made_up_name(job, frames[i]);
        if (!listed[i]) {
            return NULL;
        }
    }
    mote_export_sheet(job, frames, listed, count);
    return names;
}

static void write_names(mote_pixi_writer *writer, mote_tree_node *owner, const char *const *names, int first,
                        int count) {
    mote_tree_node *list = mote_tree_array(writer->tree, owner, "textures");
    for (int i = first; i < first + count; i++) {
        mote_tree_text(writer->tree, list, "", names[writer->emitter->frame_set->frames[i].frame]);
    }
}

// The frame set has laid out ping-pongs and uneven durations as even steps.
static void write_animations(mote_pixi_writer *writer, const char *const *names) {
    const mote_frame_set *set = writer->emitter->frame_set;
    int count = set->tables.choice_count;
    mote_tree_node *config = mote_pixi_behavior(writer, count > 1 ? "animatedRandom" : "animatedSingle");
    mote_tree_node *parent = count > 1 ? mote_tree_array(writer->tree, config, "anims") : config;
    for (const mote_flipbook *clip = set->flipbooks; clip < set->flipbooks + count; clip++) {
        mote_tree_node *animation = mote_tree_object(writer->tree, parent, count > 1 ? "" : "anim");
        mote_pixi_put(writer, animation, "framerate", clip->per_second > 0 ? clip->per_second : -1);
        mote_tree_bool(writer->tree, animation, "loop", clip->wrap > 0 && clip->per_second > 0);
        write_names(writer, animation, names, (int)clip->first, (int)clip->count);
    }
    MOTE_CLAIM(writer->job, MOTE_PROP_CLIPS, MOTE_PROP_CLIP_FRAMES, MOTE_PROP_CLIP_FPS, MOTE_PROP_CLIP_ATLAS_TIMING,
               MOTE_PROP_CLIP_REPEAT);
    if (count > 1 && writer->emitter->texture.mode == MOTE_MODE_SEQUENCE) {
        mote_export_note(writer->job, MOTE_PROP_TEXTURE_MODE, "particles pick their clips at random, and not in turn");
    }
}

// pixi's scale multiplies each frame's own size.
static double mean_scale(mote_export *job) {
    int count = job->emitter->frame_set->frame_count;
    mote_span extremes = {INFINITY, 0};
    double sum = 0;
    for (int i = 0; i < count; i++) {
        mote_frame_size size = mote_export_frame_size(job, i);
        double scale = size.width * size.scale / size.pixel_width;
        extremes = (mote_span){fmin(extremes.min, scale), fmax(extremes.max, scale)};
        sum += scale;
    }
    if (extremes.max > 1.001 * extremes.min) {
        mote_export_note(job, MOTE_PROP_SIZE_UNIT,
                         "larger frames draw larger, and only their mean has the size asked for");
    }
    return sum / count;
}

static double write_picture(mote_pixi_writer *writer) {
    mote_export *job = writer->job;
    const char *name = mote_export_missing_texture(job, mote_node_find(job->imported, "texture"));
    mote_tree_text(writer->tree, mote_pixi_behavior(writer, "textureSingle"), "texture",
                   name ? name : mote_export_picture(job, (mote_picture_changes){0}));
    mote_frame_size size = mote_export_frame_size(job, 0);
    mote_region region = mote_atlas_region(writer->emitter->frame_set->atlas, 0);
    if (size.width == size.height && region.source_width != region.source_height) {
        mote_export_note(job, MOTE_PROP_TEXTURE_FIT, "the picture keeps its aspect, and is not squeezed to a square");
        return size.width / fmaxf(region.source_width, region.source_height);
    }
    return size.width / size.pixel_width;
}

double mote_pixi_write_texture(mote_pixi_writer *writer) {
    const mote_emitter *emitter = writer->emitter;
    const mote_frame_set *set = emitter->frame_set;
    mote_export_claim_texture(writer->job);
    if (set->atlas != emitter->texture.atlas) {
        return write_picture(writer);
    }
    const char **names = write_sheet(writer->job);
    if (!names) {
        writer->tree->failed = true;
    } else if (set->flipbooks) {
        write_animations(writer, names);
    } else {
        const char *type = emitter->texture.mode == MOTE_MODE_SEQUENCE ? "textureOrdered" : "textureRandom";
        write_names(writer, mote_pixi_behavior(writer, type), names, 0, set->frame_count);
    }
    return mean_scale(writer->job);
}
