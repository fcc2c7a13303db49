// Every field of the simulator's state has a decision about snapshots. This reads the headers, since a new field can
// hide in a struct's padding from any check of its size.
#include "support/test.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct decisions {
    const char *header, *start;
    const char *saved;     // in some form
    const char *derived;   // a restore works it out, or it is at rest between calls
    const char *unchanged; // the host's or the world's own, which a restore leaves
} decisions;

static const decisions STRUCTS[] = {
    {"src/sim/instance.h", "struct mote_instance {",
     "tracks clock now units remainder time_scale lead last_seen layer started paused stopped restarted hidden keep "
     "moving asleep was_moving is_sprite has_events has_base diverged has_target has_velocity has_own_velocity "
     "has_noise_origin world tint last_death steady_from next_skip origin local base from_world from_local turn scale "
     "target own_velocity velocity noise_origin id parent place priority sort_key seed effect sprite observers "
     "skipped_births inputs",
     "tick next_work particles track_count watched can_sleep follows_path finished has_spare_pools deferred has_reach "
     "reach next_birth next_cue first_child next_sibling previous_sibling fingerprint",
     "user"},
    {"src/sim/instance.h", "struct mote_observers {", "events dropped_spawns dropped_events", "links triggers", ""},
    {"src/sim/track.h", "struct mote_track {",
     "emitter pool input_features occupied emits_on_ticks old_frames pose born salt fresh schedule events_this_update "
     "extra_columns overrides strip copies",
     "alive next_birth next_death counted moves_on_ticks is_spawned depth pending shortest_life", ""},
    {"src/sim/track.h", "struct mote_schedule {",
     "by_time by_distance next_burst start end discard_until chances chances_this_tick quality_credit", "is_copy", ""},
    {"src/sim/instance.h", "struct mote_host_inputs {", "parameters beam_points", "", ""},
    {"src/sim/copies.h", "struct mote_copy {", "schedule cued inheritance", "next_birth", ""},
    {"src/sim/track.h", "struct mote_stream {", "since taken credit interval", "next", ""},
    {"src/kernels/pool.h", "struct mote_pool {", "cells columns", "stride head tail history driver_columns slots", ""},
    {"src/sim/override.h", "struct mote_overrides {", "original keys", "", ""},
    {"src/sim/sprite.h", "struct mote_sprite {", "atlas frame options", "page nearest additive frame_count frames", ""},
    {"src/sim/world.h", "struct mote_world {",
     "options plays quality handles handle_count first_free_handle order order_count events event_order event_count "
     "cue_names solids solid_count grid budget counters",
     "handle_capacity order_capacity instance_count ranks rank_capacity revision has_old_frames event_capacity "
     "event_order_capacity cue_name_capacity solid_capacity",
     "kernels updates draw_list draw_list_bytes free_draw_list recycler"},
};

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static int count_words(const char *list, const char *only) {
    int count = 0;
    for (size_t length; *list; list += length + (list[length] == ' ')) {
        length = strcspn(list, " ");
        count += !only || (strlen(only) == length && strncmp(list, only, length) == 0);
    }
    return count;
}

static int count_decisions(const decisions *known, const char *only) {
    return count_words(known->saved, only) + count_words(known->derived, only) + count_words(known->unchanged, only);
}

// A field's name is the last before a comma or a semicolon, an array's size or the end of a pointer to a function.
static int check_line(const decisions *known, char *line) {
    int fields = 0;
    line[strcspn(line, "/[):")] = '\0';
    for (char *part = strtok(line, ",;\n"); part; part = strtok(NULL, ",;\n")) {
        char *name = part + strlen(part);
        while (name > part && is_in_name(name[-1])) {
            name--;
        }
        if (*name && count_decisions(known, name) != 1) {
            fail_msg("%s %s: save this field in src/snapshot, or work it out there, and list it here", known->start,
                     name);
        }
        fields += *name != '\0';
    }
    return fields;
}

static void every_field_is_saved_derived_or_left(void **state) {
    (void)state;
    for (const decisions *known = STRUCTS; known < STRUCTS + sizeof STRUCTS / sizeof *STRUCTS; known++) {
        FILE *file = fopen(known->header, "r");
        assert_non_null(file);
        char line[256];
        int fields = 0;
        for (bool inside = false; fgets(line, sizeof line, file) && !(inside && line[0] == '}');) {
            fields += inside ? check_line(known, line) : 0;
            inside = inside || strstr(line, known->start);
        }
        fclose(file);
        if (fields != count_decisions(known, NULL)) {
            fail_msg("%s has %d fields, and %d are listed", known->start, fields, count_decisions(known, NULL));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_field_is_saved_derived_or_left)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
