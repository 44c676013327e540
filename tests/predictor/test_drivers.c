/* The cases in cases/shapes.c. Each driver runs under the address sanitizer, which finds a buffer that is
 * too short. */
#include "tests/predictor/cli.h"

#include "base/file_glob.h"
#include "base/process.h"
#include "base/temporary.h"

static const char *run_driver(Cli *cli) {
    const char *folder = file_glob(cli->arena, "b", "programs/*").items[0];
    Process compile = {.argv = (const char *const[]){"gcc", "-w", "-Ib", "-fsanitize=address,undefined",
                                                     "-fno-sanitize-recover=all", "-ffunction-sections",
                                                     "-Wl,--gc-sections",
                                                     path_join(cli->arena, folder, "wrapper1.c"),
                                                     path_join(cli->arena, folder, "driver1.c"), RUN_DRIVER,
                                                     SUITE_LIBRARY, "-lm", "-o", "driver", NULL},
                       .timeout_s = 120};
    Diag diag;
    if (!process_run(cli->arena, &compile, &diag))
        fail_msg("%s", diag.text);
    run_program(cli, 0, "./driver");
    assert_lacks(cli->out, "NOT FINITE");
    return cli->out;
}

static const char *after(const char *line, const char *label) {
    const char *found = strstr(line, label);
    return found ? found + strlen(label) : NULL;
}

/* With --cuda, a function needn't be one that can be ported. */
static const char *run_case(Cli *cli, const char *arguments, bool is_refused) {
    temporary_remove("b");
    run(cli, is_refused ? 2 : 0, "calibrate shapes.c %s --cuda mine.cu --prepare b", arguments);
    const char *messages = cli->err;
    assert_int_equal(file_is_directory("b"), !is_refused);
    return is_refused ? messages : arena_printf(cli->arena, "%s%s", messages, run_driver(cli));
}

static void each_case_prints_what_it_expects(void **state) {
    Cli *cli = *state;
    char *rest =
        arena_strdup(cli->arena, scratch_read(cli->scratch, SOURCE_DIR "/tests/predictor/cases/shapes.c"));
    write_file(cli, "shapes.c", rest);
    write_file(cli, "mine.cu", "");
    const char *arguments = NULL, *printed = NULL;
    size_t checks = 0;
    while (rest) {
        char *line = strsep(&rest, "\n"), *comment_end = strstr(line, " */");
        if (comment_end)
            *comment_end = '\0';
        const char *refusal = after(line, "refused: "),
                   *expected = refusal ? refusal : after(line, "expect: ");
        if (after(line, "case: ")) {
            arguments = after(line, "case: ");
            printed = NULL;
        } else if (expected) {
            printed = printed ? printed : run_case(cli, arguments, refusal != NULL);
            assert_contains(printed, expected);
            checks++;
        }
    }
    assert_true(checks > 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {CLI_TEST(each_case_prints_what_it_expects)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
