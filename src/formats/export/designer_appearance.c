// The picture, and size, rotation and colour, each as a start and an end.
#include "effect/frame_set.h"
#include "formats/export/designer.h"

#include <math.h>
#include <stdio.h>

// Where a choice starts in the frame set.
static int first_frame_of(const mote_frame_set *set, int choice) {
    return set->flipbooks ? (int)set->flipbooks[choice].first : choice;
}

// Frames play in the order of their names, so each is named by its number.
static void write_atlas(mote_designer_writer *writer) {
    mote_tree *tree = &writer->job->tree;
    const mote_frame_set *set = writer->emitter->frame_set;
    int count = set->tables.choice_count;
    int *frames = mote_arena_allocate(&tree->arena, (size_t)count, sizeof *frames);
    const char **names = frames ? (const char **)mote_arena_allocate(&tree->arena, (size_t)count, sizeof *names) : NULL;
    for (int i = 0; names && i < count; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        frames[i] = set->frames[first_frame_of(set, i)].frame;
        names[i] = mote_arena_text(&tree->arena, name);
        names = names[i] ? names : NULL;
    }
    if (!names) {
        tree->failed = true;
        return;
    }
    mote_tree_text(tree, writer->keys, "textureType", "MULTI");
    mote_tree_text(tree, writer->keys, "atlas", mote_export_sheet(writer->job, frames, names, count));
    mote_tree_text(tree, writer->keys, "textureMode",
                   writer->emitter->texture.mode == MOTE_MODE_SEQUENCE ? "SEQUENCE" : "RANDOM");
    mote_export_note(writer->job, MOTE_PROP_TEXTURE_ATLAS,
                     "the engine draws its first frame for every particle; only mote reads the keys that name all %d",
                     count);
}

// The file's size for a size of 1.
static double size_scale(mote_designer_writer *writer, bool by_width) {
    const mote_frame_set *set = writer->emitter->frame_set;
    mote_frame_size first = mote_export_frame_size(writer->job, 0);
    double scale = by_width ? first.width : fmax(first.width, first.height);
    for (int i = 1; i < set->tables.choice_count; i++) {
        mote_frame_size other = mote_export_frame_size(writer->job, first_frame_of(set, i));
        if (fabs(fmax(other.width, other.height) - scale) > 1e-3 * scale) {
            mote_export_note(writer->job, MOTE_PROP_SIZE_UNIT, "every frame takes the size of the first");
            break;
        }
    }
    return scale;
}

// Returns whether the colours must be premultiplied.
static bool write_texture_and_size(mote_designer_writer *writer) {
    mote_export *job = writer->job;
    const mote_emitter *emitter = writer->emitter;
    mote_export_claim_texture(job);
    if (emitter->frame_set->flipbooks) {
        MOTE_CLAIM(job, MOTE_PROP_CLIP_FRAMES, MOTE_PROP_CLIP_FPS, MOTE_PROP_CLIP_ATLAS_TIMING, MOTE_PROP_CLIP_REPEAT,
                   MOTE_PROP_CLIP_RANDOM_START);
        mote_export_note(job, MOTE_PROP_CLIPS, "each stays on its first frame");
    }
    bool has_atlas = emitter->frame_set->tables.choice_count > 1;
    bool by_width = writer->dialect == MOTE_DIALECT_STARLING && !has_atlas;
    bool squeezes = writer->dialect == MOTE_DIALECT_COCOS2DX || writer->dialect == MOTE_DIALECT_SOLAR2D;
    mote_frame_size size = mote_export_frame_size(job, 0);
    bool pads = size.width != size.height && (squeezes || has_atlas);
    mote_region region = mote_atlas_region(emitter->frame_set->atlas, emitter->frame_set->frames[0].frame);
    if (!squeezes && size.width == size.height && region.source_width != region.source_height) {
        mote_export_note(job, MOTE_PROP_TEXTURE_FIT, "the picture keeps its aspect, and is not squeezed to a square");
    }
    mote_line line = mote_designer_line(writer, MOTE_PROP_SIZE, &emitter->size, size_scale(writer, by_width));
    mote_designer_put_span(writer, "startParticleSize", "startParticleSizeVariance", line.start);
    mote_designer_put_span(writer, "finishParticleSize", "finishParticleSizeVariance", line.end);

    const char *name = mote_export_missing_texture(job, mote_node_find(writer->kept, "textureFileName"));
    bool has_uuid = mote_node_find(writer->kept, "spriteFrameUuid") || mote_node_find(writer->kept, "textureUuid");
    name = !name && has_uuid && writer->is_same_dialect && mote_export_missing_texture(job, writer->kept) ? "" : name;
    mote_designer_blending blending = mote_designer_write_blend(
        writer, !name && !has_atlas, !pads && !has_atlas && mote_export_picture_is_opaque(job));
    blending.picture.pad_to_square = pads;
    mote_tree_text(&job->tree, writer->keys, "textureFileName",
                   name ? name : mote_export_picture(job, blending.picture));
    if (has_atlas) {
        write_atlas(writer);
    }
    return blending.premultiplies_colors;
}

// The sum of two independent samples, as one range with the same spread.
static mote_span sum_of(mote_span a, mote_span b) {
    double middle = mote_span_middle(a) + mote_span_middle(b);
    double variance = hypot(a.max - a.min, b.max - b.min) / 2;
    return (mote_span){middle - variance, middle + variance};
}

// With rotationIsDir the heading replaces the start, and the turn over life is still the end less the start.
static void face_launch(mote_designer_writer *writer, mote_line *line) {
    double facing = mote_designer_flip(writer) < 0 ? 180 : 0;
    double start = mote_span_middle(line->start);
    if (line->start.min != line->start.max || fmod(start - facing, 360) != 0) {
        mote_export_note(writer->job, MOTE_PROP_ROTATION, "its start is left out, as the heading takes its place");
    }
    bool turns = !mote_scalar_is_steady(&writer->emitter->rotation);
    line->end = turns ? (mote_span){line->end.min - start, line->end.max - start} : (mote_span){0};
    line->start = (mote_span){0};
    mote_tree_bool(&writer->job->tree, writer->keys, "rotationIsDir", true);
    MOTE_CLAIM(writer->job, MOTE_PROP_ALIGN);
    if (writer->emitter->align == MOTE_ALIGN_VELOCITY) {
        mote_export_note(writer->job, MOTE_PROP_ALIGN, "pictures point where they were launched, and do not follow");
    }
}

static void face_mean_launch(mote_export *job, mote_line *line) {
    double turn = -mote_span_middle(mote_scalar_mean(&job->emitter->angle));
    line->start = (mote_span){line->start.min + turn, line->start.max + turn};
    line->end = (mote_span){line->end.min + turn, line->end.max + turn};
    mote_export_note(job, MOTE_PROP_ALIGN, "every picture points along the mean angle");
}

static void write_rotation(mote_designer_writer *writer) {
    mote_export *job = writer->job;
    const mote_emitter *emitter = writer->emitter;
    mote_samples samples = mote_sample_scalar(&emitter->rotation);
    mote_line line = mote_fit_line(&samples);
    const mote_node *mode = mote_node_find(&writer->keys->node, "emitterType");
    MOTE_CLAIM(job, MOTE_PROP_ROTATION);
    if (!line.is_exact) {
        mote_export_note(job, MOTE_PROP_ROTATION, "became the nearest steady turn");
    }
    if (emitter->align != MOTE_ALIGN_NONE && mote_designer_is_cocos(writer) && mode && mode->number == 0) {
        face_launch(writer, &line);
    } else if (emitter->rotation.form != MOTE_FORM_RAMP && line.start.min != line.start.max) {
        mote_export_note(job, MOTE_PROP_ROTATION, MOTE_SAMPLED_TWICE);
    }
    if (emitter->align != MOTE_ALIGN_NONE && !job->claimed[MOTE_PROP_ALIGN]) {
        face_mean_launch(job, &line);
    }
    double life = mote_mean_life(emitter);
    double speeding = emitter->spin_acceleration * life * life / 2;
    mote_span turn = mote_span_times(mote_scalar_at(&emitter->spin, 0), life);
    if (turn.min != 0 || turn.max != 0 || speeding != 0) {
        line.end = sum_of(line.end, (mote_span){turn.min + speeding, turn.max + speeding});
    }
    mote_export_note_if_set(job, MOTE_PROP_SPIN, "became a turn over life, so that a short life spins faster");
    mote_export_note_if_set(job, MOTE_PROP_SPIN_ACCELERATION, "became a steady turn that ends at the same angle");
    mote_designer_put_span(writer, "rotationStart", "rotationStartVariance", line.start);
    mote_designer_put_span(writer, "rotationEnd", "rotationEndVariance", line.end);
}

static mote_span opacity_at(const mote_emitter *emitter, double progress) {
    mote_span own = mote_span_ordered(mote_channel_at(&emitter->color, 3, progress));
    mote_span factor = mote_span_ordered(mote_scalar_at(&emitter->alpha, progress));
    own = factor.min < 1 ? mote_span_clamped(own, 0, 1) : own;
    return (mote_span){own.min * factor.min, own.max * factor.max};
}

static mote_line channel_line(const mote_emitter *emitter, int channel, bool premultiplies) {
    mote_samples samples;
    for (int i = 0; i < MOTE_LIFE_SAMPLES; i++) {
        double progress = i / (MOTE_LIFE_SAMPLES - 1.0);
        mote_span opacity = opacity_at(emitter, progress);
        double factor = premultiplies ? mote_span_middle(mote_span_clamped(opacity, 0, 1)) : 1;
        samples.at[i] =
            channel == 3 ? opacity : mote_span_times(mote_channel_at(&emitter->color, channel, progress), factor);
    }
    mote_line line = mote_fit_line(&samples);
    if (!line.is_exact) {
        line.start = mote_span_clamped(line.start, 0, 1);
        line.end = mote_span_clamped(line.end, 0, 1);
    }
    return line;
}

// Creator cuts each number to a byte, so it is written a little above that byte.
static double creator_number(double number) {
    double byte = round(fmin(fmax(number, 0), 1) * 255);
    return byte == 0 ? 0 : fmin(ceil(byte / 255 * 1000 + 0.01) / 1000, 1);
}

static void put_channel(mote_designer_writer *writer, const char *end, const char *channel, mote_span span) {
    char key[32];
    char variance_key[32];
    snprintf(key, sizeof key, "%sColor%s", end, channel);
    snprintf(variance_key, sizeof variance_key, "%sColorVariance%s", end, channel);
    if (writer->dialect == MOTE_DIALECT_CREATOR) {
        mote_designer_put(writer, key, creator_number(mote_span_middle(span)));
        mote_designer_put(writer, variance_key, creator_number(fabs(span.max - span.min) / 2));
    } else {
        mote_designer_put_span(writer, key, variance_key, span);
    }
}

static void note_color(mote_designer_writer *writer, const mote_line lines[4]) {
    mote_export *job = writer->job;
    const mote_emitter *emitter = writer->emitter;
    bool is_exact = true;
    bool varies = false;
    bool overshoots = false;
    for (int i = 0; i < 3; i++) {
        is_exact = is_exact && lines[i].is_exact;
        varies = varies || lines[i].start.min != lines[i].start.max;
        overshoots = overshoots || fmin(lines[i].start.min, lines[i].end.min) < 0 ||
                     fmax(lines[i].start.max, lines[i].end.max) > 1;
    }
    MOTE_CLAIM(job, MOTE_PROP_COLOR, MOTE_PROP_ALPHA, MOTE_PROP_COLOR_OVERSHOOT);
    if (emitter->color.form == MOTE_FORM_PALETTE) {
        mote_export_note(job, MOTE_PROP_COLOR, "the palette became a range with its mean and spread");
    } else if (!is_exact) {
        mote_export_note(job, MOTE_PROP_COLOR, "became the nearest blend from one colour to another");
    } else if (varies && emitter->color.form != MOTE_FORM_RAMP) {
        mote_export_note(job, MOTE_PROP_COLOR, MOTE_SAMPLED_TWICE);
    }
    bool has_alpha = mote_export_is_set(job, MOTE_PROP_ALPHA);
    mote_property opacity = has_alpha ? MOTE_PROP_ALPHA : MOTE_PROP_COLOR;
    if (!lines[3].is_exact) {
        mote_export_note(job, opacity, "opacity became the nearest straight line, from %.2f to %.2f",
                         mote_span_middle(lines[3].start), mote_span_middle(lines[3].end));
    } else if (lines[3].start.min != lines[3].start.max &&
               (has_alpha ? emitter->alpha.form : emitter->color.form) != MOTE_FORM_RAMP && (has_alpha || !varies)) {
        mote_export_note(job, opacity, MOTE_SAMPLED_TWICE);
    }
    bool is_starling = writer->dialect == MOTE_DIALECT_STARLING;
    if (overshoots && emitter->color.form == MOTE_FORM_RAMP && emitter->color_overshoot != is_starling) {
        mote_export_note(job, MOTE_PROP_COLOR_OVERSHOOT, "colours are clamped %s",
                         is_starling ? "when drawn" : "at birth");
    }
}

static void write_color(mote_designer_writer *writer, bool premultiplies) {
    static const char *const channels[] = {"Red", "Green", "Blue", "Alpha"};
    mote_line lines[4];
    for (int i = 0; i < 4; i++) {
        lines[i] = channel_line(writer->emitter, i, premultiplies);
        put_channel(writer, "start", channels[i], lines[i].start);
    }
    for (int i = 0; i < 4; i++) {
        put_channel(writer, "finish", channels[i], lines[i].end);
    }
    note_color(writer, lines);
}

void mote_designer_write_appearance(mote_designer_writer *writer) {
    write_rotation(writer);
    write_color(writer, write_texture_and_size(writer));
}
