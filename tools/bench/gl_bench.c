// Usage: gl-bench [PARTICLES...]
// Times the whole GL path, for both layouts and both ways of streaming: a fountain of 4-pixel particles, each with a
// random frame of eight, at 1920 x 1080. It prints TSV; times are milliseconds a frame.
#include "bench/gl_context.h"
#include "cli/canvas.h"
#include "cli/options.h"
#include "cli/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    FRAMES_AHEAD = 2, // how far a swap chain lets the CPU run ahead
    WARM_FRAMES = 10,
    FEWEST_FRAMES = 10,
    MOST_FRAMES = 1000,
    FRAME_SIDE = 16,
    FRAME_COUNT = 8,
};

static const double seconds_a_row = 1.5;

typedef struct timings {
    double cpu[MOST_FRAMES], gpu[MOST_FRAMES];
    int count;
    double seconds;
} timings;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double percentile_ms(double *times, int count, int percent) {
    qsort(times, (size_t)count, sizeof *times, compare_times);
    return times[(count - 1) * percent / 100] * 1e3;
}

static mote_atlas *create_atlas(void) {
    static const char *const names[FRAME_COUNT] = {"0", "1", "2", "3", "4", "5", "6", "7"};
    uint8_t pixels[FRAME_COUNT * FRAME_SIDE * FRAME_SIDE * 4];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)(128 + i * 37 % 128);
    }
    mote_frame frames[FRAME_COUNT];
    for (int i = 0; i < FRAME_COUNT; i++) {
        frames[i] = (mote_frame){sizeof frames[i], names[i], .y = (float)(i * FRAME_SIDE), .width = FRAME_SIDE,
                                 .height = FRAME_SIDE};
    }
    mote_picture picture = {sizeof picture, pixels, .width = FRAME_SIDE, .height = FRAME_COUNT * FRAME_SIDE};
    return mote_atlas_create(&picture, frames, FRAME_COUNT, NULL, NULL);
}

static bool set_range(mote_effect *effect, mote_property property, float min, float max) {
    mote_value value = {.size = sizeof value, .form = MOTE_FORM_RANGE, .start = {{min}, {max}}};
    return mote_effect_set(effect, 0, property, 0, &value, NULL);
}

// Played to its steady state. NULL if that many cannot be had.
static mote_world *create_fountain(int particles) {
    mote_effect *effect = mote_effect_create(NULL);
    mote_world *world = mote_world_create(NULL);
    mote_value atlas = {.size = sizeof atlas, .atlas = create_atlas()};
    mote_value fade = {sizeof fade, .form = MOTE_FORM_RAMP, .start = {{1}, {1}}};
    bool ready = effect && world && atlas.atlas &&
                 mote_effect_set(effect, 0, MOTE_PROP_TEXTURE_ATLAS, 0, &atlas, NULL) &&
                 mote_effect_set(effect, 0, MOTE_PROP_ALPHA, 0, &fade, NULL) &&
                 mote_effect_set_number(effect, 0, MOTE_PROP_TEXTURE_MODE, MOTE_MODE_RANDOM) &&
                 mote_effect_set_number(effect, 0, MOTE_PROP_CAPACITY, particles) &&
                 mote_effect_set_number(effect, 0, MOTE_PROP_RATE, particles / 2.0) &&
                 mote_effect_set_number(effect, 0, MOTE_PROP_SIZE, 4) &&
                 mote_effect_set_number(effect, 0, MOTE_PROP_GRAVITY_Y, -700) &&
                 set_range(effect, MOTE_PROP_LIFE, 1.5f, 2.5f) && set_range(effect, MOTE_PROP_SPEED, 700, 1100) &&
                 set_range(effect, MOTE_PROP_ANGLE, 70, 110) && set_range(effect, MOTE_PROP_SPIN, -180, 180);
    mote_id id = ready ? mote_play(world, effect, 0, -400) : 0;
    mote_atlas_release(atlas.atlas);
    mote_effect_release(effect);
    if (!id) {
        mote_world_destroy(world);
        return NULL;
    }
    mote_prewarm(world, id, 4);
    return world;
}

static double gpu_seconds(const GladGLContext *gl, GLuint query) {
    GLuint64 nanoseconds = 0;
    gl->GetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds);
    return (double)nanoseconds * 1e-9;
}

// Reading an earlier frame's query holds the CPU back as a swap would, outside the time that is counted.
static bool play_frames(const canvas *target, mote_gl *renderer, mote_world *world, mote_layout layout, int most,
                        timings *times) {
    static GLuint queries[MOST_FRAMES];
    const GladGLContext *gl = &target->gl;
    const mote_draw_options options = {.size = sizeof options, .layout = layout};
    bool drawn = true;
    gl->GenQueries(most, queries);

    int frame = 0;
    double start = now();
    for (; frame < most && (frame < FEWEST_FRAMES || now() - start < seconds_a_row); frame++) {
        if (frame >= FRAMES_AHEAD) {
            gpu_seconds(gl, queries[frame - FRAMES_AHEAD]);
        }
        canvas_clear(target, (const uint8_t[]){0, 0, 0, 255});
        double before = now();
        mote_world_update(world, 1.0 / 60);
        gl->BeginQuery(GL_TIME_ELAPSED, queries[frame]);
        drawn &= mote_gl_draw_with(renderer, world, &options, NULL);
        gl->EndQuery(GL_TIME_ELAPSED);
        gl->Flush();
        times->cpu[frame] = now() - before;
    }
    gl->Finish();
    times->seconds = now() - start;
    times->count = frame;
    for (int i = 0; i < frame; i++) {
        times->gpu[i] = gpu_seconds(gl, queries[i]);
    }
    gl->DeleteQueries(most, queries);
    return drawn && gl->GetError() == GL_NO_ERROR;
}

static bool print_row(const canvas *target, mote_gl *renderer, mote_world *world, mote_layout layout) {
    static timings times;
    mote_gl_counters before, after;
    bool drawn = play_frames(target, renderer, world, layout, WARM_FRAMES, &times);
    mote_gl_get_counters(renderer, &before, sizeof before);
    if (!drawn || !play_frames(target, renderer, world, layout, MOST_FRAMES, &times)) {
        cli_message("gl-bench: drawing failed");
        return false;
    }
    mote_gl_get_counters(renderer, &after, sizeof after);
    mote_counters counters;
    mote_world_get_counters(world, &counters, sizeof counters);

    double frames = times.count;
    printf("%.0f\t%s\t%s\t%d\t%.3f\t%.3f\t%.3f\t%.3f\t%.0f\t%.1f\t%.0f\n", (double)counters.particles,
           layout == MOTE_LAYOUT_COMPACT ? "compact" : "quads",
           after.streaming == MOTE_GL_STREAM_PERSISTENT ? "persistent" : "orphan", times.count,
           percentile_ms(times.cpu, times.count, 50), percentile_ms(times.cpu, times.count, 99),
           percentile_ms(times.gpu, times.count, 50), times.seconds * 1e3 / frames,
           (double)(after.vertex_bytes - before.vertex_bytes) / frames,
           (double)(after.draw_calls - before.draw_calls) / frames, (double)(after.fence_waits - before.fence_waits));
    fflush(stdout);
    return true;
}

static bool print_rows(const canvas *target, const char *count) {
    char *end;
    long particles = strtol(count, &end, 10);
    mote_world *world = !*end && particles > 0 && particles <= 1 << 24 ? create_fountain((int)particles) : NULL;
    if (!world) {
        cli_message("gl-bench: cannot play \"%s\" particles; give whole numbers up to 16777216", count);
        return false;
    }
    bool going = true;
    for (int row = 0; going && row < 4; row++) {
        mote_report report;
        mote_gl_options options = {sizeof options,
                                   .streaming = row % 2 ? MOTE_GL_STREAM_ORPHAN : MOTE_GL_STREAM_PERSISTENT};
        mote_gl *renderer = mote_gl_create(gl_context_find, &options, &report);
        if (cli_print_report(&report)) {
            going = print_row(target, renderer, world, row < 2 ? MOTE_LAYOUT_COMPACT : MOTE_LAYOUT_QUADS);
        }
        mote_gl_destroy(renderer);
    }
    mote_world_destroy(world);
    return going;
}

int main(int argc, char **argv) {
    gl_context context;
    if (!gl_context_open(&context, false)) {
        cli_message("gl-bench: no EGL device has OpenGL 3.3; install a graphics driver, or Mesa");
        return EXIT_FAILURE;
    }
    canvas target;
    mote_report report = {0};
    if (!canvas_create(&target, gl_context_find, 1920, 1080, &report)) {
        cli_print_report(&report);
        return EXIT_FAILURE;
    }
    printf("# %s: %s, %s\n", context.software ? "software renderer, not a GPU" : "GPU",
           (const char *)target.gl.GetString(GL_RENDERER), (const char *)target.gl.GetString(GL_VERSION));
    puts("particles\tlayout\tstreaming\tframes\tcpu\tcpu_p99\tgpu\twall\tbytes\tdraw_calls\tfence_waits");

    static const char *const usual[] = {"10000", "100000", "1000000"};
    size_t count = argc > 1 ? (size_t)argc - 1 : COUNT_OF(usual) - context.software;
    bool going = true;
    for (size_t i = 0; going && i < count; i++) {
        going = print_rows(&target, argc > 1 ? argv[i + 1] : usual[i]);
    }
    canvas_destroy(&target);
    gl_context_close(&context);
    return going ? EXIT_SUCCESS : EXIT_FAILURE;
}
