// Playing while editing.
#include "editor/model/transport.h"
#include "editor/fixture.h"

#define FOUNTAIN "{\"name\": \"a\", \"rate\": 30, \"speed\": [50, 150], \"angle\": [0, 360]}"

static transport play(document *work, const char *emitters) {
    transport playback;
    open_effect(work, "play.json", emitters);
    assert_true(transport_start(&playback));
    transport_load(&playback, work->effect);
    return playback;
}

static void run(transport *playback, int frames) {
    for (int i = 0; i < frames; i++) {
        transport_advance(playback, 1.0 / 60);
    }
}

static mote_particle oldest(const transport *playback, int emitter) {
    mote_particle particle;
    assert_true(mote_get_particles(playback->world, playback->id, emitter, &particle, 1, sizeof particle) > 0);
    return particle;
}

static void an_edit_does_not_restart(void **state) {
    document *work = *state;
    transport playback = play(work, FOUNTAIN);
    run(&playback, 30);
    mote_particle before = oldest(&playback, 0);
    assert_true(edit_set_number(work, (slot){0, MOTE_PROP_SIZE, 0}, 99));
    transport_refresh(&playback, work->effect);
    mote_particle after = oldest(&playback, 0);
    assert_true(after.id == before.id && after.age == before.age && after.x == before.x && after.extent == 99);
    transport_stop(&playback);
}

static void a_paused_picture_shows_what_is_set_at_birth(void **state) {
    document *work = *state;
    transport playback = play(work, "{\"speed\": 100}");
    run(&playback, 30);
    transport_toggle_pause(&playback);
    float x = oldest(&playback, 0).x;
    assert_true(edit_set_number(work, (slot){0, MOTE_PROP_SPEED, 0}, 200));
    transport_refresh(&playback, work->effect);
    assert_float_equal(oldest(&playback, 0).x, 2 * x, 0.01);
    transport_stop(&playback);
}

static void scrubbing_equals_playing_still_or_flying(void **state) {
    for (flight way = FLIGHT_STILL; way <= FLIGHT_EIGHT; way++) {
        transport playback = play(*state, FOUNTAIN);
        playback.path = way;
        transport_restart(&playback);
        run(&playback, 120);
        mote_particle played = oldest(&playback, 0);
        transport_seek(&playback, 0.5);
        transport_seek(&playback, 2);
        assert_int_equal(oldest(&playback, 0).id, played.id);
        assert_float_equal(oldest(&playback, 0).x, played.x, 0.01);
        transport_stop(&playback);
    }
}

static void a_one_shot_loops_with_a_locked_or_a_new_seed(void **state) {
    transport playback = play(*state, "{\"rate\": 0, \"bursts\": [{}], \"life\": 1, \"speed\": [1, 1000]}");
    run(&playback, 6);
    float first = oldest(&playback, 0).velocity_x;
    run(&playback, 90);
    assert_true(oldest(&playback, 0).velocity_x == first);
    playback.seed_locked = false;
    run(&playback, 90);
    assert_true(oldest(&playback, 0).velocity_x != first);
    playback.loop = false;
    run(&playback, 90);
    assert_true(playback.paused);
    assert_float_equal(playback.time, 1, 1e-6);
    transport_stop(&playback);
}

static void a_sub_emitter_can_be_solo(void **state) {
    document *work = *state;
    transport playback =
        play(work,
             FOUNTAIN ", {\"name\": \"rocket\", \"life\": 0.2, \"spawns\": [{\"emitter\": \"b\"}]}, {\"name\": \"b\"}");
    run(&playback, 30);
    transport_solo(&playback, work->effect, 2);
    assert_int_equal(mote_get_particles(playback.world, playback.id, 0, NULL, 0, 0), 0);
    assert_true(oldest(&playback, 2).extent > 0);
    assert_false(document_is_dirty(work));
    transport_stop(&playback);
}

static void a_new_emitter_does_not_make_a_one_shot_endless(void **state) {
    document *work = *state;
    open_effect(work, "shot.json", "{\"duration\": 1}");
    assert_true(edit_add_emitter(work) && !time_effect(work->effect).endless);
    assert_true(document_new(work) && edit_add_emitter(work) && time_emitter(work->effect, 1).endless);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DOCUMENT_TEST(an_edit_does_not_restart),
        DOCUMENT_TEST(a_paused_picture_shows_what_is_set_at_birth),
        DOCUMENT_TEST(scrubbing_equals_playing_still_or_flying),
        DOCUMENT_TEST(a_one_shot_loops_with_a_locked_or_a_new_seed),
        DOCUMENT_TEST(a_sub_emitter_can_be_solo),
        DOCUMENT_TEST(a_new_emitter_does_not_make_a_one_shot_endless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
