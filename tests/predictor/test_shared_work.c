/* What workers share among files, precompiled headers and callers' traces, changes no answer. */
#include "tests/predictor/cli.h"

#include "base/strbuf.h"

enum { PLAIN_FILES = 8 };

static void write_project(Cli *cli) {
    write_file(cli, "common.h",
               "#ifndef COMMON_H\n#define COMMON_H\n#include <stdlib.h>\n#include <math.h>\n#endif\n");
    StrBuf calls = {0};
    strbuf_puts(&calls,
                "struct grid { double *cells; int rows, columns; };\n"
                "int main(void) {\n"
                "    struct grid by_name = {.columns = 700, .rows = 300}, in_order = {0, 300, 700};\n");
    for (int i = 0; i < PLAIN_FILES; i++) {
        write_file(
            cli, arena_printf(cli->arena, "plain%d.c", i),
            arena_printf(cli->arena,
                         "#include \"common.h\"\n"
                         "struct grid { double *cells; int rows, columns; };\n"
                         "void wave%d(struct grid *g) {\n"
                         "    for (int i = 0; i < g->rows * g->columns; i++) g->cells[i] = sin(M_PI * i);\n"
                         "}\n",
                         i));
        strbuf_printf(&calls, "    void wave%d(struct grid *); wave%d(&%s);\n", i, i,
                      i % 2 ? "by_name" : "in_order");
    }
    strbuf_puts(&calls, "}\n");
    write_file(cli, "main.c", strbuf_finish(&calls, cli->arena));
    /* These come last, when the headers of the others have been precompiled. */
    write_file(
        cli, "with_feature_macro.c",
        "#ifndef _GNU_SOURCE\n#define _GNU_SOURCE\n#include \"common.h\"\n#endif\n"
        "/**\n * Only this macro brings M_PIl.\n * gpuworth: n=1234\n */\n"
        "void gnu(int n, double *a) {\n#ifdef M_PIl\n    for (int i = 0; i < n; i++) a[i] = 1;\n#endif\n}\n");
    write_file(cli, "with_syntax_error.c",
               "#include \"common.h\"\nvoid broken(int n, double *a) { for (int i = 0; i < n; i++) a[i] = "
               "NOTHING; }\n");
}

static void one_worker_answers_as_a_worker_for_each_file_does(void **state) {
    Cli *cli = *state;
    write_project(cli);
    const json_t *shared = ADVISE(cli, ". --no-cache -j 1");
    assert_true(json_equal(shared, ADVISE(cli, ". --no-cache -j 32")));
    assert_size(region_of(shared, "gnu"), "n", 1234, "comment");
    const json_t *last_loop = json_array_get(at(shared, "loops"), count_at(shared, "loops") - 1);
    assert_string_equal(text_at(last_loop, "cause"), "parse_error");
}

static void a_struct_initialiser_gives_sizes(void **state) {
    Cli *cli = *state;
    write_project(cli);
    const json_t *report = ADVISE(cli, "plain0.c plain1.c main.c");
    for (int i = 0; i < 2; i++) {
        const json_t *region = region_of(report, arena_printf(cli->arena, "wave%d", i));
        assert_size(region, "g.rows", 300, "caller");
        assert_size(region, "g.columns", 700, "caller");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {CLI_TEST(one_worker_answers_as_a_worker_for_each_file_does),
                                       CLI_TEST(a_struct_initialiser_gives_sizes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
