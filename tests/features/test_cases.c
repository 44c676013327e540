/* Runs cases/: each C file there is a program, and so is each folder. A loop's line has the comment

       expect: ANSWER "part of the reason"

   with the quotation optional, and with a ';' between the expectations of loops that share a line. ANSWER is
   yes, reduction, assumed, no, unknown, unseen_code or parse_error; `refused` accepts no and unknown. */
#include "tests/features/support.h"
#include "tests/unit.h"

#include <glob.h>

static bool meets(Arena *arena, const LoopAnswer *answer, const char *expectation) {
    expectation += strspn(expectation, " ");
    const char *word = arena_strndup(arena, expectation, strcspn(expectation, " "));
    const char *quote = strchr(expectation, '"');
    if (quote && !strstr(answer->reason, arena_strndup(arena, quote + 1, strcspn(quote + 1, "\""))))
        return false;
    return strcmp(word, "refused") == 0 ? !deps_is_parallel(answer)
                                        : strcmp(word, support_answer_name(answer)) == 0;
}

/* The line's expectations as a string of their own, or NULL. */
static char *expectations_in(char *line) {
    static const char marker[] = "/* expect:";
    char *start = strstr(line, marker), *end = start ? strstr(start, "*/") : NULL;
    if (!end)
        return NULL;
    *end = '\0';
    return start + strlen(marker);
}

static int count_failures(Program *program, const IrUnit *unit) {
    Arena *arena = program->arena;
    Analysis *analysis = analysis_run(program, unit, NULL);
    char *text = arena_strdup(arena, support_read(arena, unit->path));
    int failures = 0;
    size_t next = 0;
    for (int line = 1; text; line++) {
        char *left = expectations_in(strsep(&text, "\n"));
        for (; next < analysis->loops.count && analysis->loops.items[next].pos.line == line; next++) {
            const LoopAnswer *answer = analysis->loops.items[next].answer;
            const char *expectation = strsep(&left, ";");
            if (expectation && meets(arena, answer, expectation))
                continue;
            failures++;
            print_error("%s:%d: expected%s but got %s: %s\n", unit->path, line,
                        expectation ? expectation : " no loop ", support_answer_name(answer), answer->reason);
        }
        if (left) {
            failures++;
            print_error("%s:%d: expected%s but no loop is listed\n", unit->path, line, left);
        }
    }
    failures += next != analysis->loops.count;
    analysis_free(analysis);
    return failures;
}

static void run_case(void **state) {
    Arena arena = {0};
    Program program = {.arena = &arena};
    const char *path = *state;
    glob_t files = {0};
    assert_int_equal(glob(file_is_directory(path) ? path_join(&arena, path, "*.c") : path, 0, NULL, &files),
                     0);
    for (size_t i = 0; i < files.gl_pathc; i++)
        program_add(&program, support_parse(&arena, files.gl_pathv[i]));
    globfree(&files);
    int failures = 0;
    for (size_t i = 0; i < program.units.count; i++)
        failures += count_failures(&program, program.units.items[i]);
    arena_free(&arena);
    assert_int_equal(failures, 0);
}

int main(void) {
    glob_t cases = {0};
    if (glob(SOURCE_DIR "/tests/features/cases/*", 0, NULL, &cases) != 0)
        return 1;
    Arena arena = {0};
    struct CMUnitTest *tests = ARENA_ARRAY(&arena, struct CMUnitTest, cases.gl_pathc);
    for (size_t i = 0; i < cases.gl_pathc; i++)
        tests[i] = (struct CMUnitTest){.name = path_base_name(cases.gl_pathv[i]),
                                       .test_func = run_case,
                                       .initial_state = cases.gl_pathv[i]};
    const int failed = _cmocka_run_group_tests("cases", tests, cases.gl_pathc, NULL, NULL);
    arena_free(&arena);
    globfree(&cases);
    return failed;
}
