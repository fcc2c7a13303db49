// Writes Particle Designer's keys for one engine, with those that the imported file had and mote does not play.
#include "formats/effect/designer.h"
#include "formats/export/designer.h"

#include <math.h>
#include <string.h>

enum {
    KEEP_START = -1 // as an end size or radius
};

const char *mote_dialect_name(mote_dialect dialect) {
    static const char *const names[] = {"", "cocos2d-x", "creator", "solar2d", "starling"};
    return names[dialect];
}

mote_dialect mote_usual_dialect(mote_format format) {
    return format == MOTE_FORMAT_PEX ? MOTE_DIALECT_STARLING : MOTE_DIALECT_COCOS2DX;
}

bool mote_designer_is_cocos(const mote_designer_writer *writer) {
    return writer->dialect == MOTE_DIALECT_COCOS2DX || writer->dialect == MOTE_DIALECT_CREATOR;
}

void mote_designer_put(mote_designer_writer *writer, const char *key, double number) {
    mote_tree_number(&writer->job->tree, writer->keys, key, number);
}

void mote_designer_put_span(mote_designer_writer *writer, const char *key, const char *variance_key, mote_span span) {
    double middle = 0;
    double variance = 0;
    mote_split_span(span, &middle, &variance);
    mote_designer_put(writer, key, middle);
    if (variance_key) {
        mote_designer_put(writer, variance_key, variance);
    }
}

double mote_designer_flip(const mote_designer_writer *writer) {
    double kept = 1;
    mote_node_number(mote_node_find(writer->kept, "yCoordFlipped"), &kept);
    return writer->dialect == MOTE_DIALECT_COCOS2DX && writer->is_same_dialect && kept == -1 ? -1 : 1;
}

mote_line mote_designer_line(mote_designer_writer *writer, mote_property property, const mote_scalar *value,
                             double scale) {
    mote_samples samples = mote_sample_scalar(value);
    mote_line line = mote_fit_line(&samples);
    bool varies = line.start.min != line.start.max && line.end.min != line.end.max;
    bool keeps_start = mote_designer_is_cocos(writer) && value->form == MOTE_FORM_RANGE;
    if (!line.is_exact) {
        mote_export_note(writer->job, property, "became the nearest straight line, from %.4g to %.4g",
                         mote_span_middle(line.start), mote_span_middle(line.end));
    } else if (varies && value->form != MOTE_FORM_RAMP && !keeps_start) {
        mote_export_note(writer->job, property, MOTE_SAMPLED_TWICE);
    }
    // Every engine has a floor for sizes, and Solar2D for radii too.
    bool has_own_floor = property == MOTE_PROP_SIZE ? value->floor <= 0.1F
                                                    : writer->dialect == MOTE_DIALECT_SOLAR2D && value->floor == 0;
    MOTE_CLAIM(writer->job, property);
    if (!has_own_floor && fmin(mote_span_ordered(line.start).min, mote_span_ordered(line.end).min) < value->floor) {
        mote_export_note(writer->job, property, "its range is cut at its floor of %g", (double)value->floor);
        line.start = mote_span_clamped(line.start, value->floor, INFINITY);
        line.end = mote_span_clamped(line.end, value->floor, INFINITY);
    }
    line.start = mote_span_times(line.start, scale);
    line.end = mote_span_times(line.end, scale);
    if (keeps_start) {
        line.end = (mote_span){KEEP_START, KEEP_START};
    } else if (mote_designer_is_cocos(writer) && fabs(mote_span_middle(line.end) - KEEP_START) < 1e-3) {
        line.end = (mote_span){line.end.min - 0.01, line.end.max - 0.01};
    }
    return line;
}

static void choose_dialect(mote_designer_writer *writer) {
    const mote_export *job = writer->job;
    mote_dialect imported = mote_usual_dialect(job->format);
    const char *name = mote_node_find_text(job->imported, "dialect");
    // A Creator prefab leaves no keys.
    const char *source = job->effect->imported_from;
    if (job->format == MOTE_FORMAT_PLIST && source && strcmp(source, "creator") == 0) {
        imported = MOTE_DIALECT_CREATOR;
    }
    for (int dialect = MOTE_DIALECT_COCOS2DX; dialect <= MOTE_DIALECT_STARLING; dialect++) {
        if (strcmp(name, mote_dialect_name((mote_dialect)dialect)) == 0) {
            imported = (mote_dialect)dialect;
        }
    }
    // Solar2D's files are JSON, so a plist made of one is meant for another engine.
    mote_dialect automatic = imported == MOTE_DIALECT_SOLAR2D ? mote_usual_dialect(job->format) : imported;
    writer->dialect = job->dialect == MOTE_DIALECT_AUTO ? automatic : job->dialect;
    writer->is_same_dialect = writer->dialect == imported;
}

// A key that one engine ignored could change the effect in another, and a UUID would hide a new picture.
static void add_kept_keys(mote_designer_writer *writer) {
    mote_tree *tree = &writer->job->tree;
    bool keeps_texture = mote_export_missing_texture(writer->job, writer->kept) != NULL;
    mote_tree_node *kept = mote_tree_object(tree, NULL, "");
    for (const mote_node *key = writer->kept ? writer->kept->first : NULL; key; key = key->next) {
        bool is_uuid = strcmp(key->key, "spriteFrameUuid") == 0 || strcmp(key->key, "textureUuid") == 0;
        bool is_inert = !mote_is_listed(key->key, mote_designer_keys()) || strcmp(key->key, "metaData") == 0;
        if (is_inert || (writer->is_same_dialect && (!is_uuid || keeps_texture))) {
            mote_tree_borrow(tree, kept, key->key, key);
        }
    }
    mote_tree_merge(tree, writer->keys, &kept->node);
}

void mote_export_designer(mote_export *job) {
    mote_designer_writer writer = {.job = job,
                                   .emitter = job->emitter,
                                   .kept = mote_node_find(job->imported, "keys"),
                                   .keys = mote_tree_object(&job->tree, NULL, "")};
    choose_dialect(&writer);
    mote_designer_write_emission(&writer);
    mote_designer_write_motion(&writer);
    mote_designer_write_appearance(&writer);
    if (job->is_side_file) {
        mote_tree_text(&job->tree, writer.keys, MOTE_EXPORTED_SIDE_FILE_KEY, mote_path_name(job->path.text));
    }
    add_kept_keys(&writer);
    if (job->format == MOTE_FORMAT_PEX) {
        mote_designer_write_pex(&writer);
    } else if (!job->tree.failed) {
        mote_tree_write_plist(&job->text, &writer.keys->node);
    }
}
