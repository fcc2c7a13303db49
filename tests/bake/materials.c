// Materials in what is baked.
#include "bake/baked.h"

#include <stdlib.h>

static void a_fitted_frame_has_room_for_the_glow(void **state) {
    (void)state;
    const char *effect =
        scratch_write_text("glow.json", "{\"mote\": 2, \"emitters\": [{\"rate\": 0, \"bursts\": "
                                        "[{\"count\": 1}], \"size\": 20, \"material\": {\"glow\": 8}}]}");
    const char *sheet = scratch_path("sheet.png");
    must_run("bake", effect, "--fps", "2", "--duration", "1", "-o", sheet);
    frame_list frames = read_sheet(sheet);
    const uint8_t *middle_row = frame_of(&frames, 1) + (size_t)(frames.height / 2 * frames.width) * 4;
    assert_in_range(middle_row[3], 0, 2);
    assert_in_range(middle_row[(frames.width / 2 + 14) * 4 + 3], 20, 128);
    free(frames.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_fitted_frame_has_room_for_the_glow)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
