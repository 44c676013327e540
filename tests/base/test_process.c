#include "base/process.h"
#include "tests/unit.h"

#define COMMAND(...) ((Process){.argv = (const char *const[]){__VA_ARGS__, NULL}, .timeout_s = 60})

static void arguments_arrive_untouched(void **state) {
    (void)state;
    Arena arena = {0};
    Process process = COMMAND("printf", "%s|", "a b", "$HOME;*");
    assert_true(process_run(&arena, &process, &(Diag){0}));
    assert_string_equal(process.out, "a b|$HOME;*|");
    assert_string_equal(process.err, "");
    arena_free(&arena);
}

static void each_ending_has_its_message(void **state) {
    (void)state;
    Arena arena = {0};
    Process processes[] = {COMMAND("sh", "-c", "echo broken >&2; exit 3"), COMMAND("no-such-program"),
                           COMMAND("sh", "-c", "kill -KILL $$"), COMMAND("sleep", "1000")};
    processes[3].timeout_s = 0.05;
    const char *const messages[] = {"sh: exit code 3: broken",
                                    "no-such-program: cannot run: No such file or directory",
                                    "sh: ended by a signal: Killed", "sleep: stopped after 0.05 s"};
    Progress progress = {0};
    process_run_all(&arena, processes, COUNT_OF(processes), 2, &progress);
    assert_int_equal(progress.done, COUNT_OF(processes));
    for (size_t i = 0; i < COUNT_OF(processes); i++) {
        Diag diag;
        assert_false(process_succeeded(&processes[i], &diag));
        assert_string_equal(diag.text, messages[i]);
    }
    arena_free(&arena);
}

static void output_may_be_longer_than_a_pipe(void **state) {
    (void)state;
    Arena arena = {0};
    Process process = COMMAND("printf", "%1000000s", "end");
    assert_true(process_run(&arena, &process, &(Diag){0}));
    assert_int_equal(strlen(process.out), 1000000);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(arguments_arrive_untouched),
                                       cmocka_unit_test(each_ending_has_its_message),
                                       cmocka_unit_test(output_may_be_longer_than_a_pipe)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
