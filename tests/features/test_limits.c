/* Each limit: just inside it a loop gets its answer, and past it a refusal that says why. */
#include "features/front/front.h"
#include "tests/features/support.h"
#include "tests/unit.h"

#include <sys/resource.h>
#include <unistd.h>

/* Source of the form: before, `open` so many times, middle, `close` so many times, after. */
typedef struct {
    const char *before, *open, *middle, *close, *after;
} Pattern;

static const char *expand(Arena *arena, Pattern pattern, int times) {
    StrBuf text = {0};
    strbuf_printf(&text, "void f(int n, float *restrict a, const int *restrict k) {\n%s", pattern.before);
    for (int i = 0; i < times; i++)
        strbuf_puts(&text, pattern.open);
    strbuf_puts(&text, pattern.middle);
    for (int i = 0; i < times; i++)
        strbuf_puts(&text, pattern.close);
    strbuf_printf(&text, "%s\n}\n", pattern.after);
    return strbuf_finish(&text, arena);
}

static void assert_last_loop(Arena *arena, const char *source, size_t loops, const char *answer,
                             const char *reason) {
    Analysis *analysis = support_analyse_text(arena, source);
    assert_int_equal(analysis->loops.count, loops);
    const LoopAnswer *last = analysis->loops.items[loops - 1].answer;
    assert_contains(last->reason, reason);
    assert_string_equal(support_answer_name(last), answer);
    analysis_free(analysis);
    arena_free(arena);
}

#define LOOP "for (int i = 0; i < n; i++) "

static void loops_nest_to_their_limit(void **state) {
    Arena *arena = *state;
    const Pattern nest = {"", LOOP "\n", "a[i] = 0;", "", ""};
    const int depth = TRACE_MAX_LOOP_DEPTH;
    assert_last_loop(arena, expand(arena, nest, depth), (size_t)depth, "yes", "");
    assert_last_loop(arena, expand(arena, nest, depth + 1), (size_t)depth + 1, "unknown",
                     "more than 20 deep");
}

static void a_loop_below_the_nesting_limit_is_still_listed(void **state) {
    Arena *arena = *state;
    const Pattern arms = {"", "if (*k) a[0] = 1; else\n", LOOP "a[i] = 0;", "", ""};
    assert_last_loop(arena, expand(arena, arms, IR_MAX_NESTING - 20), 1, "yes", "");
    assert_last_loop(arena, expand(arena, arms, IR_MAX_NESTING + 20), 1, "unknown", "more than 2000 levels");
}

static void a_dependence_at_the_bottom_of_a_long_expression_counts(void **state) {
    Arena *arena = *state;
    const Pattern sum = {LOOP "a[i] = a[i + 1]", " + 1.f", ";", "", ""};
    assert_last_loop(arena, expand(arena, sum, 500), 1, "no", "a[i + 1]");
    assert_last_loop(arena, expand(arena, sum, 1900), 1, "unknown", "chain of operations");
    assert_last_loop(arena, expand(arena, sum, 2100), 1, "unknown", "more than 2000 levels");
}

static void conditions_that_double_at_each_step_are_answered(void **state) {
    Arena *arena = *state;
    const Pattern doubling = {LOOP "{ int x = i > 3;", "x = (x && i != n - 3) || (!x && k[i]);\n",
                              "if (x) a[i] = a[i + 1]; }", "", ""};
    assert_last_loop(arena, expand(arena, doubling, 100), 1, "no", "a[i + 1]");
}

/* g0 to g<last>, each of which makes so many calls of the one before, and a loop that calls the last. */
static const char *call_chain(Arena *arena, int last, int calls) {
    StrBuf text = {0};
    strbuf_puts(&text, "static void g0(float *x) { *x += 1; }\n");
    for (int i = 1; i <= last; i++) {
        strbuf_printf(&text, "static void g%d(float *x) {", i);
        for (int k = 0; k < calls; k++)
            strbuf_printf(&text, " g%d(x);", i - 1);
        strbuf_puts(&text, " }\n");
    }
    strbuf_printf(&text, "void f(int n, float *a) { " LOOP "g%d(a + i); }\n", last);
    return strbuf_finish(&text, arena);
}

static void callees_are_followed_to_their_limits(void **state) {
    Arena *arena = *state;
    assert_last_loop(arena, call_chain(arena, 23, 1), 1, "yes", "");
    assert_last_loop(arena, call_chain(arena, 24, 1), 1, "unknown", "too large to follow");
    assert_last_loop(arena, call_chain(arena, 1000, 1), 1, "unknown", "calls");
    assert_last_loop(arena, call_chain(arena, 6, 2), 1, "yes", "");
    assert_last_loop(arena, call_chain(arena, 60, 2), 1, "unknown", "too large to follow");
}

static void assert_refused(Arena *arena, const char *bytes, size_t length, const char *message) {
    const char *path = arena_printf(arena, BINARY_DIR "/tests/refused-%d.c", (int)getpid());
    Diag diag;
    assert_true(file_write_atomic(path, bytes, length, &diag));
    const IrUnit *unit = front_parse(arena, path, &(FlagList){0}, &diag);
    unlink(path);
    assert_null(unit);
    assert_contains(diag.text, message);
}

static void files_that_are_not_source_are_refused(void **state) {
    Arena *arena = *state;
    assert_refused(arena, "i\0n\0t\0", 6, "not C source");
    char *blanks = memset(arena_alloc(arena, FRONT_MAX_FILE_BYTES + 1, 1), ' ', FRONT_MAX_FILE_BYTES + 1);
    assert_refused(arena, blanks, FRONT_MAX_FILE_BYTES + 1, "limit");
    arena_free(arena);
}

int main(void) {
#ifdef __SANITIZE_ADDRESS__ /* its frames are several times larger */
    struct rlimit stack = {0};
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = stack.rlim_max < 64 << 20 ? stack.rlim_max : 64 << 20;
    setrlimit(RLIMIT_STACK, &stack);
#endif
    Arena arena = {0};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(loops_nest_to_their_limit, &arena),
        cmocka_unit_test_prestate(a_loop_below_the_nesting_limit_is_still_listed, &arena),
        cmocka_unit_test_prestate(a_dependence_at_the_bottom_of_a_long_expression_counts, &arena),
        cmocka_unit_test_prestate(conditions_that_double_at_each_step_are_answered, &arena),
        cmocka_unit_test_prestate(callees_are_followed_to_their_limits, &arena),
        cmocka_unit_test_prestate(files_that_are_not_source_are_refused, &arena),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
