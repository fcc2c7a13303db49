// Writes a file for @pixi/particle-emitter 5: its waves, and the list that the other parts add behaviours to.
#include "formats/export/pixi.h"

#include "formats/effect/pixi.h"

#include <math.h>

// Seconds between waves when there is only one.
#define SINGLE_WAVE_INTERVAL 0.01

enum {
    LINE_LEVELS = 2,  // a line for each key and each behaviour
    EASE_PIECES = 64, // for a pace whose keys are not evenly spaced
};

mote_tree_node *mote_pixi_behavior(mote_pixi_writer *writer, const char *type) {
    mote_tree_node *behavior = mote_tree_object(writer->tree, writer->behaviors, "");
    mote_tree_text(writer->tree, behavior, "type", type);
    return mote_tree_object(writer->tree, behavior, "config");
}

void mote_pixi_put(mote_pixi_writer *writer, mote_tree_node *object, const char *key, double number) {
    mote_tree_number(writer->tree, object, key, mote_tidy(number));
}

void mote_pixi_put_span(mote_pixi_writer *writer, mote_tree_node *object, const char *min_key, const char *max_key,
                        mote_span span) {
    mote_pixi_put(writer, object, min_key, span.min);
    mote_pixi_put(writer, object, max_key, span.max);
}

void mote_pixi_put_xy(mote_pixi_writer *writer, mote_tree_node *object, double x, double y) {
    mote_pixi_put(writer, object, "x", x);
    mote_pixi_put(writer, object, "y", -y);
}

typedef struct waves {
    double interval, size;
    double count; // may be infinite
} waves;

// False unless all emission is one burst, repeated evenly.
static bool burst_as_waves(mote_export *job, waves *result) {
    const mote_emitter *emitter = job->emitter;
    const mote_burst *burst = emitter->bursts.items;
    if (emitter->bursts.count != 1 || !mote_scalar_is_constant(&emitter->rate) || emitter->rate.min != 0) {
        return false;
    }
    double firings = mote_burst_firings(emitter, burst);
    *result = (waves){.interval = burst->interval > 0 ? burst->interval : SINGLE_WAVE_INTERVAL, .count = firings};
    MOTE_CLAIM(job, MOTE_PROP_RATE, MOTE_PROP_DURATION, MOTE_PROP_LOOP, MOTE_PROP_BURSTS, MOTE_PROP_BURST_INTERVAL,
               MOTE_PROP_BURST_CYCLES);
    if (emitter->loop && emitter->duration > 0 && firings > 0) {
        *result = (waves){.interval = emitter->duration / firings, .count = INFINITY};
        if (firings > 1 && fabs(result->interval - burst->interval) > 1e-3 * burst->interval) {
            mote_export_note(job, MOTE_PROP_BURST_INTERVAL, "the firings are spread evenly over the loop");
        }
    }
    result->size = round(mote_approximate_as_number(job, MOTE_PROP_BURST_COUNT, &burst->count));
    mote_export_note_if_set(job, MOTE_PROP_BURST_TIME, "the first wave comes at once");
    return true;
}

static waves rate_as_waves(mote_export *job) {
    mote_steady_emission emission = mote_approximate_emission(job, SINGLE_WAVE_INTERVAL);
    if (emission.rate < 1e-9) {
        return (waves){.interval = 1};
    }
    // pixi's cost is by the wave, so a high rate comes in larger ones.
    double size = ceil(emission.rate / 1000);
    double count = emission.duration > 0 ? floor(emission.duration * emission.rate / size + 1e-3) : INFINITY;
    return (waves){size / emission.rate, size, count};
}

// pixi takes the interval off the time left before each wave, so the effect's own duration may give one too few.
static double emitter_lifetime(const mote_emitter *emitter, double interval, double count) {
    double duration = mote_tidy(emitter->duration);
    if (isinf(count)) {
        return -1;
    }
    return duration > 0 && mote_pixi_count_waves(duration, interval) == count ? duration : (count + 0.5) * interval;
}

// Each piece is a straight line.
static void write_ease(mote_pixi_writer *writer) {
    const mote_scalar *pace = &writer->emitter->pace;
    MOTE_CLAIM(writer->job, MOTE_PROP_PACE);
    if (pace->form != MOTE_FORM_CURVE) {
        return;
    }
    int count = pace->low.count - 1;
    for (int i = 0; i < pace->low.count && count > 0; i++) {
        const mote_key *key = &pace->low.keys[i];
        count = key->ease == MOTE_EASE_LINEAR && fabs(key->time - (double)i / count) < 1e-5 ? count : 0;
    }
    count = count > 0 ? count : EASE_PIECES;
    mote_tree_node *pieces = mote_tree_array(writer->tree, writer->root, "ease");
    for (int i = 0; i < count; i++) {
        double start = mote_scalar_at(pace, (double)i / count).min;
        double end = mote_scalar_at(pace, (i + 1.0) / count).min;
        mote_tree_node *piece = mote_tree_object(writer->tree, pieces, "");
        mote_pixi_put(writer, piece, "s", start);
        mote_pixi_put(writer, piece, "cp", (start + end) / 2);
        mote_pixi_put(writer, piece, "e", end);
    }
}

static void write_emission(mote_pixi_writer *writer) {
    mote_export *job = writer->job;
    const mote_emitter *emitter = writer->emitter;
    MOTE_CLAIM(job, MOTE_PROP_CAPACITY, MOTE_PROP_CHANCE, MOTE_PROP_NEWEST_FIRST);
    mote_pixi_put_span(writer, mote_tree_object(writer->tree, writer->root, "lifetime"), "min", "max",
                       mote_approximate_as_range(job, MOTE_PROP_LIFE, &emitter->life));
    waves wave;
    if (!burst_as_waves(job, &wave)) {
        wave = rate_as_waves(job);
    }
    // pixi reads 0 as absent in all three.
    if (wave.size < 1 || emitter->chance == 0 || emitter->capacity == 0) {
        wave.count = 0;
    }
    wave.interval = mote_tidy(wave.interval);
    mote_pixi_put(writer, writer->root, "frequency", wave.interval);
    mote_pixi_put(writer, writer->root, "particlesPerWave", fmax(wave.size, 1));
    mote_pixi_put(writer, writer->root, "spawnChance", emitter->chance);
    mote_pixi_put(writer, writer->root, "emitterLifetime", emitter_lifetime(emitter, wave.interval, wave.count));
    mote_pixi_put(writer, writer->root, "maxParticles", emitter->capacity);
    mote_tree_bool(writer->tree, writer->root, "addAtBack", emitter->newest_first);
    write_ease(writer);
    mote_export_note_if_set(job, MOTE_PROP_SPACE,
                            "particles follow their container; move that, and not the owner position");
}

void mote_export_pixi(mote_export *job) {
    mote_tree *tree = &job->tree;
    mote_pixi_writer writer = {job, job->emitter, tree, mote_tree_object(tree, NULL, ""),
                               mote_tree_array(tree, NULL, "")};
    write_emission(&writer);
    mote_pixi_write_motion(&writer, mote_pixi_write_spawn(&writer));
    mote_pixi_write_appearance(&writer);
    const mote_node *custom = mote_node_find(job->imported, "behaviors");
    for (const mote_node *behavior = custom ? custom->first : NULL; behavior; behavior = behavior->next) {
        mote_tree_borrow(tree, writer.behaviors, "", behavior);
    }
    mote_tree_borrow(tree, writer.root, "behaviors", &writer.behaviors->node);
    if (job->is_side_file) {
        mote_tree_text(tree, writer.root, MOTE_EXPORTED_SIDE_FILE_KEY, mote_path_name(job->path.text));
    }
    mote_tree_merge(tree, writer.root, mote_node_find(job->imported, "keys"));
    if (!tree->failed) {
        mote_tree_write_json(&job->text, &writer.root->node, LINE_LEVELS);
    }
}
