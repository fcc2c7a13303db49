// tools/setup, with stand-ins for the system's package tools.
#include "support/command.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stdio.h>
#include <sys/stat.h>

static void add_program(const char *machine, const char *name, const char *body) {
    char path[256];
    char text[512];
    snprintf(path, sizeof path, "%s/%s", machine, name);
    snprintf(text, sizeof text, "#!/bin/sh\n%s\n", body);
    assert_int_equal(chmod(scratch_write_text(path, text), 0700), 0);
}

// Nothing but the machine's folder is on the path, so the real apt-get cannot be reached.
static command_result set_up(const char *machine) {
    static const char *const real[] = {"sed", "grep", "dirname", "env"};
    for (size_t i = 0; i < sizeof real / sizeof *real; i++) {
        char body[128];
        snprintf(body, sizeof body, "exec \"$(command -pv %s)\" \"$@\"", real[i]);
        add_program(machine, real[i], body);
    }
    char path[4096];
    snprintf(path, sizeof path, "PATH=%s", scratch_path(machine));
    return run_program((const char *const[]){"env", path, "tools/setup", "libraries", "tests", NULL});
}

static void add_debian(const char *machine, const char *missing_pattern, const char *user_id) {
    char body[256];
    snprintf(body, sizeof body, "case $4 in %s) exit 1 ;; esac; echo install ok installed", missing_pattern);
    add_program(machine, "dpkg-query", body);
    snprintf(body, sizeof body, "echo %s", user_id);
    add_program(machine, "id", body);
    add_program(machine, "apt-get", "echo apt-get \"$@\" >&2");
}

static void it_announces_and_installs_only_what_is_missing(void **state) {
    (void)state;
    add_debian("fresh", "libcjson-dev|libcmocka-dev|libsdl2-dev", "1000");
    add_program("fresh", "sudo", "echo by sudo >&2; \"$@\"");
    command_result result = set_up("fresh");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "will now run: sudo apt-get install libcjson-dev libcmocka-dev\n");
    assert_contains(result.err, "by sudo\napt-get install -y -qq --no-install-recommends libcjson-dev libcmocka-dev\n");
}

static void it_does_nothing_when_all_is_there(void **state) {
    (void)state;
    add_debian("ready", "nothing", "0");
    command_result result = set_up("ready");
    assert_int_equal(result.status, 0);
    assert_string_equal(result.out, "");
    assert_string_equal(result.err, "");
}

static void without_sudo_or_apt_it_says_what_to_get(void **state) {
    (void)state;
    add_debian("no-sudo", "zlib1g-dev", "1000");
    command_result result = set_up("no-sudo");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "As root, run: apt-get install zlib1g-dev\n");

    add_program("mac", "pkg-config", "[ $2 != expat ]");
    add_program("mac", "python3", "");
    result = set_up("mac");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, ": expat\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_announces_and_installs_only_what_is_missing),
        cmocka_unit_test(it_does_nothing_when_all_is_there),
        cmocka_unit_test(without_sudo_or_apt_it_says_what_to_get),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
