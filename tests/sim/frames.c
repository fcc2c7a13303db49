// Which frame each particle shows.
#include "support/rig.h"

// The frame of the rig's atlas that a particle shows.
static int frame_of(const rig *r, size_t particle) {
    return mote_atlas_find_frame(r->atlas, r->particles[particle].frame);
}

// The frames that one particle shows, sampled in the middle of equal steps.
static void assert_plays(rig *r, double step, const char *frames) {
    for (size_t n = 0; frames[n]; n++) {
        rig_run(r, n == 0 ? step / 2 : step, 60);
        rig_only(r, 0);
        assert_int_equal(frame_of(r, 0), frames[n] - '0');
    }
}

static void particle_n_takes_frame_n_and_keeps_it(void **state) {
    rig *r = *state;
    const char *const patterns[] = {"'*'", "'leaf*'", "['spark3', 'leaf?', 'spark3']"};
    const char *const orders[] = {"012345", "012", "5015"};
    for (size_t p = 0; p < COUNT_OF(patterns); p++) {
        rig_play(r, "'rate': 400, 'capacity': 150, 'life': [0.1, 1], 'texture': {'frames': %s}", patterns[p]);
        for (int round = 0; round < 20; round++) {
            rig_update(r, 0.11);
            for (size_t n = 0, count = rig_read(r, 0); n < count; n++) {
                assert_int_equal(frame_of(r, n), orders[p][r->particles[n].id % strlen(orders[p])] - '0');
            }
        }
    }
}

static void a_single_texture_gives_all_one_frame(void **state) {
    rig *r = *state;
    rig_play(r, BURST(9) "'texture': {'type': 'single', 'frames': 'spark*', 'mode': 'random'}");
    rig_update(r, 0);
    assert_int_equal(rig_read(r, 0), 9);
    for (size_t n = 0; n < 9; n++) {
        assert_string_equal(r->particles[n].frame, "spark1");
    }
}

static void random_frames_follow_their_weights(void **state) {
    rig *r = *state;
    const char *const weights[] = {"", "3, 0, 0.5, 3.5, 2"};
    const double odds[][6] = {{1, 1, 1, 1, 1, 1}, {3, 0, 0.5, 3.5, 2, 1}}, totals[] = {6, 10};
    for (int w = 0; w < 2; w++) {
        rig_play(r, BURST(12000) "'texture': {'mode': 'random', 'weights': [%s]}", weights[w]);
        rig_update(r, 0);
        size_t seen[6] = {0}, repeats = 0;
        for (size_t n = 0, count = rig_read(r, 0); n < count; n++) {
            seen[frame_of(r, n)]++;
            repeats += n > 0 && frame_of(r, n) == frame_of(r, n - 1);
        }
        double repeat_odds = 0;
        for (int frame = 0; frame < 6; frame++) {
            assert_fraction(seen[frame], 12000, odds[w][frame] / totals[w]);
            repeat_odds += pow(odds[w][frame] / totals[w], 2);
        }
        assert_fraction(repeats, 12000, repeat_odds);
    }
}

static void shuffle_uses_all_before_it_repeats_any(void **state) {
    rig *r = *state;
    rig_play(r, BURST(36000) "'texture': {'mode': 'shuffle'}");
    rig_update(r, 0);
    assert_int_equal(rig_read(r, 0), 36000);
    size_t openings[6][6] = {{0}};
    for (size_t round = 0; round < 36000; round += 6) {
        unsigned used = 0;
        for (size_t n = 0; n < 6; n++) {
            used |= 1U << frame_of(r, round + n);
        }
        assert_int_equal(used, 63);
        openings[frame_of(r, round)][frame_of(r, round + 1)]++;
    }
    for (int first = 0; first < 6; first++) {
        for (int step = 1; step < 6; step++) {
            assert_fraction(openings[first][(first + step) % 6], 6000, 1.0 / 30);
        }
    }
}

static void flipbooks_play_once_loop_or_ping_pong(void **state) {
    rig *r = *state;
    const struct {
        const char *clip, *frames;
    } cases[] = {
        {"'frames': 'leaf*'", "000011112222"},
        {"'frames': 'leaf*', 'repeat': 'pingPong'", "000111222111"},
        {"'frames': 'leaf*', 'fps': 10, 'repeat': 'once'", "012222222222"},
        {"'frames': 'leaf*', 'fps': 10", "012012012012"},
        {"'fps': 10, 'repeat': 'pingPong'", "012345432101"},
        {"'frames': ['leaf1', 'leaf1', 'spark1'], 'fps': 5", "000033000033"},
    };
    for (size_t n = 0; n < COUNT_OF(cases); n++) {
        rig_play(r, BURST(1) "'life': 1.2, 'texture': {'clips': [{%s}]}", cases[n].clip);
        assert_plays(r, 0.1, cases[n].frames);
    }
    rig_play(r, BURST(1) "'texture': {'clips': [{'frames': ['spark2', 'spark3'], 'atlasTiming': true}]}");
    assert_plays(r, 0.05, "45555455554");
}

static void a_flipbook_at_the_screens_rate_never_stutters_or_overruns(void **state) {
    rig *r = *state;
    rig_play(
        r, BURST(1) "'life': 200, 'texture': {'clips': [{'fps': 60}]}" AND
                    "'rate': 0, 'bursts': [{'count': 1}], 'life': 166.67, 'texture': {'clips': [{'frames': 'leaf*'}]}");
    for (int step = 1; step <= 10000; step++) {
        rig_update(r, TICK);
        rig_only(r, 0);
        assert_int_equal(frame_of(r, 0), step % 6);
        rig_only(r, 1);
        assert_near(frame_of(r, 0) + 0.5, step * 3 / 10000.2, 0.502);
        assert_in_range(frame_of(r, 0), 0, 2);
    }
}

static void each_particle_picks_a_clip_and_may_start_anywhere(void **state) {
    rig *r = *state;
    int starts[3000];
    rig_play(r, BURST(3000) "'texture': {'clips': [{'frames': 'leaf*', 'fps': 10}, "
                            "{'frames': 'spark*', 'fps': 20, 'randomStart': true}]}");
    rig_update(r, 0.01);
    assert_int_equal(rig_read(r, 0), 3000);
    size_t seen[6] = {0};
    for (size_t n = 0; n < 3000; n++) {
        starts[n] = frame_of(r, n);
        seen[starts[n]]++;
    }
    assert_int_equal(seen[0], 1500);
    assert_fraction(seen[3], 1500, 1.0 / 3);
    assert_fraction(seen[5], 1500, 1.0 / 3);
    rig_update(r, 0.1);
    rig_read(r, 0);
    for (size_t n = 0; n < 3000; n++) {
        assert_int_equal(frame_of(r, n), n % 2 ? 3 + (starts[n] + 2) % 3 : 1);
    }
}

static void the_mode_changes_on_a_playing_instance(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 600, 'life': 9, 'texture': {}");
    rig_run(r, 0.5, 60);
    assert_true(mote_override_number(r->world, r->id, NULL, MOTE_PROP_TEXTURE_MODE, MOTE_MODE_RANDOM));
    rig_run(r, 1, 60);
    assert_int_equal(rig_read(r, 0), 900);
    size_t in_sequence[2] = {0};
    for (size_t n = 0; n < 900; n++) {
        in_sequence[n >= 300] += frame_of(r, n) == (int)(n % 6);
    }
    assert_int_equal(in_sequence[0], 300);
    assert_fraction(in_sequence[1], 600, 1.0 / 6);
}

static void live_particles_keep_their_frames_when_the_texture_changes(void **state) {
    rig *r = *state;
    const uint8_t pixel[4] = {255, 0, 0, 255};
    mote_atlas *other = mote_atlas_create(SIZED(mote_picture, .pixels = pixel, .width = 1, .height = 1),
                                          SIZED(mote_frame, .name = "red", .width = 1, .height = 1), 1,
                                          &r->effect_memory.allocator, NULL);
    rig_play(r, "'rate': 100, 'texture': {}");
    rig_run(r, 0.2, 60);
    assert_true(
        mote_override(r->world, r->id, NULL, MOTE_PROP_TEXTURE_ATLAS, 0, SIZED(mote_value, .atlas = other), NULL));
    mote_atlas_release(other);
    rig_run(r, 0.2, 60);
    assert_true(
        mote_override(r->world, r->id, NULL, MOTE_PROP_TEXTURE_ATLAS, 0, SIZED(mote_value, .atlas = r->atlas), NULL));
    assert_true(mote_override_number(r->world, r->id, NULL, MOTE_PROP_TEXTURE_TYPE, MOTE_TEXTURE_SINGLE));
    rig_run(r, 0.2, 60);
    assert_int_equal(rig_read(r, 0), 60);
    for (size_t n = 0; n < 60; n++) {
        assert_int_equal(frame_of(r, n), n < 20 ? (int)n % 6 : -(n < 40));
    }
    assert_string_equal(r->particles[20].frame, "red");
    assert_int_equal(rig_draw(r, NULL), 60);
    assert_int_equal(r->list.batch_count, 3);

    mote_page *page = rig_batch(r, 1).page;
    mote_page_watch(page);
    rig_run(r, 0.9, 60);
    assert_false(mote_page_is_alive(page));
    mote_page_unwatch(page);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(particle_n_takes_frame_n_and_keeps_it),
        RIG_TEST(a_single_texture_gives_all_one_frame),
        RIG_TEST(random_frames_follow_their_weights),
        RIG_TEST(shuffle_uses_all_before_it_repeats_any),
        RIG_TEST(flipbooks_play_once_loop_or_ping_pong),
        RIG_TEST(a_flipbook_at_the_screens_rate_never_stutters_or_overruns),
        RIG_TEST(each_particle_picks_a_clip_and_may_start_anywhere),
        RIG_TEST(the_mode_changes_on_a_playing_instance),
        RIG_TEST(live_particles_keep_their_frames_when_the_texture_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
