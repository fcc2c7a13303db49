#include "support/command.h"

#include "support/scratch.h"
#include "support/test.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

extern char **environ;

command_result run_program(const char *const *arguments) {
    const char *out = scratch_path(".stdout");
    const char *err = scratch_path(".stderr");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, out, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&actions, 2, err, O_WRONLY | O_CREAT | O_TRUNC, 0600);

    pid_t child;
    int status;
    assert_int_equal(posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    posix_spawn_file_actions_destroy(&actions);

    command_result result = {WEXITSTATUS(status), scratch_read(out, NULL), scratch_read(err, NULL)};
    if (!WIFEXITED(status) || strstr(result.err, "Sanitizer") || strstr(result.err, "runtime error")) {
        fail_msg("%s crashed: %s", arguments[0], result.err);
    }
    return result;
}
