// The command's arguments, help and exit status.
#include "support/command.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stdio.h>

static void assert_refused(command_result result, int status, const char *cause) {
    assert_contains(result.err, cause);
    assert_string_equal(result.out, "");
    assert_int_equal(result.status, status);
}

static void every_command_has_help_and_is_documented(void **state) {
    (void)state;
    int count = 0;
    for (const char *line = strstr(run_mote("--help").out, "\n  "); line; line = strstr(line + 1, "\n  ")) {
        char command[64];
        assert_int_equal(sscanf(line, "%63s", command), 1);
        command_result help = run_mote(command, "--help");
        assert_int_equal(help.status, 0);
        assert_contains(help.out, "Usage: mote ");
        assert_string_equal(run_mote("help", command).out, help.out);
        assert_contains(scratch_read("docs/command-line.md", NULL), command);
        count++;
    }
    assert_true(count >= 5);
    assert_contains(run_mote("--version").out, "mote 1.");
}

static void bad_usage_names_its_cause(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"--time", "soon", "--time takes"},
        {"--time", "1,", "--time takes"},
        {"--time", "-1", "from 0 to"},
        {"--time", "nan", "--time takes"},
        {"--time", "1e9", "to 86400"},
        {"--fps", "0", "--fps takes"},
        {"--seed", "-1", "--seed takes"},
        {"--seed", "18446744073709551616", "2^64"},
        {"--seeds", "1.5", "a whole number"},
        {"--mode", "seq", "sequence|random"},
        {"--move", "1", "two numbers"},
        {"--move", "1,2,3", "two numbers"},
        {"--atlas", "", "--atlas takes"},
        {"--tim", "1", "no option --tim"},
        {"other.json", "x.json", "one file"},
        {"--fps=60", "--fps", "needs a value"},
        {"--mode", "\033[2J\n", "not \"?[2J?\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused(run_mote("dump", "effect.json", "--time", "1", cases[i][0], cases[i][1]), 2, cases[i][2]);
    }
    assert_refused(run_mote("dump", "effect.json"), 2, "--time T[,T...] is missing");
    assert_refused(run_mote("dump", "--time", "1"), 2, "FILE is missing");
    assert_refused(run_mote("dumb", "effect.json"), 2, "no command \"dumb\"");
    assert_refused(run_mote("render", "e.json", "-o", "e.png", "--size", "0x10"), 2, "from 1 to 8192");
    assert_refused(run_mote("render", "e.json", "-o", "e.png", "--size", "64"), 2, "WIDTHxHEIGHT");
    assert_refused(run_mote("render", "e.json", "-o", "e.png", "--background", "fff"), 2, "RRGGBB");
}

static void bad_input_names_its_file(void **state) {
    (void)state;
    const char *good = scratch_write_text("good.json", "{\"mote\": 1, \"emitters\": [{}]}");
    const char *broken = scratch_write_text("broken.json", "{\"mote\": 1,\n\"emitters\": [");
    assert_refused(run_mote("dump", "--time=1", "--", "-missing.json"), 1, "-missing.json");
    assert_refused(run_mote("dump", broken, "--time", "1"), 1, "broken.json:2");
    assert_refused(run_mote("dump", good, "--time", "1", "--atlas", "nowhere.plist"), 1, "nowhere.plist");
    assert_refused(run_mote("dump", good, "--time", "1", "--frames", "leaf*"), 1, "--atlas");
    assert_refused(run_mote("render", good, "-o", "no/such/folder.png"), 1, "no/such/folder.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help_and_is_documented),
        cmocka_unit_test(bad_usage_names_its_cause),
        cmocka_unit_test(bad_input_names_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
