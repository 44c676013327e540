#include "base/progress.h"
#include "tests/unit.h"

static void assert_described(size_t done, double elapsed_s, const char *expected) {
    char text[80];
    progress_describe(&(Progress){.title = "Measuring", .done = done, .total = 100}, elapsed_s, text,
                      sizeof text);
    assert_string_equal(text, expected);
}

static void the_time_left_follows_the_pace(void **state) {
    (void)state;
    assert_described(0, 5, "Measuring: 0 of 100");
    assert_described(20, 60, "Measuring: 20 of 100, about 4 min left");
    assert_described(80, 60, "Measuring: 80 of 100, about 15 s left");
    assert_described(100, 60, "Measuring: 100 of 100");
}

/* What one step prints when a report is due. */
static void assert_printed(bool is_terminal, const char *expected) {
    char text[200] = "";
    FILE *stream = fmemopen(text, sizeof text, "w");
    Progress progress = progress_start(stream, "Compiling", 1);
    assert_false(progress.is_terminal);
    progress.is_terminal = is_terminal;
    progress.next_print_s = 0;
    progress_advance(&progress);
    progress_clear(&progress);
    fclose(stream);
    assert_string_equal(text, expected);
}

static void only_a_terminal_gets_a_bar(void **state) {
    (void)state;
    assert_printed(false, "Compiling: 1 of 1\n");
    assert_printed(true, "\r[====================] Compiling: 1 of 1\033[K\r\033[K");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_time_left_follows_the_pace),
                                       cmocka_unit_test(only_a_terminal_gets_a_bar)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
