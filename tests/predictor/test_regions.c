/* Which loops make a region, how it would be ported, and what work it does. */
#include "tests/predictor/cli.h"

enum { N = 100, STEPS = 7 };

/* Makes `body` a function that starts on line 1, and returns the regions that `command` finds in it. */
static json_t *regions_by(Cli *cli, const char *command, const char *body) {
    write_file(
        cli, "code.c",
        arena_printf(cli->arena,
                     "void f(int n, int steps, float *restrict a, float *restrict b, float *restrict c, "
                     "const int *restrict to, float m[restrict n][n]) { %s }\n",
                     body));
    return at(run_json(cli, 0, command, "code.c --param n=%d --param steps=%d", N, STEPS), "regions");
}

static json_t *only_region(Cli *cli, const char *body) {
    const json_t *regions = regions_by(cli, "features", body);
    assert_int_equal(json_array_size(regions), 1);
    return at(regions, "0");
}

static void assert_plan(const json_t *region, int kernels, int launches, int threads) {
    assert_number(region, "features/kernels", kernels);
    assert_number(region, "features/launches", launches);
    assert_number(region, "features/max_threads", threads);
}

static void assert_copies(const json_t *region, int floats_up, int floats_down) {
    assert_number(region, "features/upload_bytes", 4 * floats_up);
    assert_number(region, "features/download_bytes", 4 * floats_down);
}

static void adjacent_nests_that_share_data_are_one_region(void **state) {
    const json_t *region = only_region(*state, "for (int i = 0; i < n; i++) b[i] = a[i];\n"
                                               "for (int i = 0; i < n; i++) c[i] = b[n - 1 - i];");
    assert_number(region, "line", 1);
    assert_number(region, "end_line", 2);
    assert_plan(region, 2, 2, N);
    assert_copies(region, N, 2 * N);
}

static void other_data_or_a_call_between_them_parts_nests(void **state) {
    static const char *const bodies[] = {
        "for (int i = 0; i < n; i++) a[i] = 0;\n for (int i = 0; i < n; i++) b[i] = 0;",
        "for (int i = 0; i < n; i++) a[i] = 0;\n void show(float *); show(a); for (int i = 0; i < n; i++) "
        "a[i]++;"};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        const json_t *regions = regions_by(*state, "features", bodies[i]);
        assert_int_equal(json_array_size(regions), 2);
        assert_number(regions, "0/end_line", 1);
        assert_number(regions, "1/line", 2);
    }
}

static void time_steps_launch_again_but_copy_once(void **state) {
    const json_t *region = only_region(*state, "for (int t = 0; t < steps; t++) {\n"
                                               "    for (int i = 0; i < n; i++) b[i] = a[n - 1 - i] * a[i];\n"
                                               "    for (int i = 0; i < n; i++) a[i] = b[i] + 1;\n"
                                               "}");
    assert_number(region, "end_line", 4);
    assert_plan(region, 2, 2 * STEPS, N);
    assert_copies(region, N, 2 * N);
}

static void swapped_buffers_both_come_back(void **state) {
    const json_t *region =
        only_region(*state, "float *old = a, *new = b;\n"
                            "for (int t = 0; t < steps; t++) {\n"
                            "    for (int i = 0; i < n; i++) new[i] = old[n - 1 - i] * old[i];\n"
                            "    float *spare = old; old = new; new = spare;\n"
                            "}");
    assert_plan(region, 1, STEPS, N);
    assert_number(region, "features/download_bytes", 4 * 2 * N);
}

static void perfectly_nested_loops_share_the_grid(void **state) {
    const json_t *region =
        only_region(*state, "for (int j = 0; j < n; j++) for (int i = 0; i < n; i++) m[i][j] *= 2;");
    assert_plan(region, 1, 1, N * N);
    assert_number(region, "features/uncoalesced_accesses", 0);
    assert_number(region, "features/strided_accesses", 2 * N * N);
    assert_copies(region, N * N, N * N);
}

static void an_inner_sum_stays_in_its_thread(void **state) {
    const json_t *region = only_region(*state, "for (int i = 0; i < n; i++) {\n"
                                               "    float sum = 0;\n"
                                               "    for (int j = 0; j < n; j++) sum += m[i][j] * a[j];\n"
                                               "    b[i] = sum;\n"
                                               "}");
    assert_plan(region, 1, 1, N);
    assert_number(region, "features/fused_ops", N * N);
    assert_number(region, "features/uncoalesced_accesses", N * N);
    assert_copies(region, N * N + N, N);
}

static void a_dependent_outer_loop_launches_its_inner_one(void **state) {
    const json_t *region = only_region(
        *state, "for (int i = 1; i < n; i++) for (int j = 0; j < n; j++) m[i][j] += m[i - 1][n - 1 - j];");
    assert_plan(region, 1, N - 1, N);
}

static void a_recurrence_has_no_kernel(void **state) {
    assert_plan(only_region(*state, "for (int i = 1; i < n; i++) a[i] = a[i - 1] * a[i - 1];"), 0, 0, 0);
}

static void a_scatter_uses_atomics(void **state) {
    Cli *cli = *state;
    const char *body = "for (int i = 0; i < n; i++) b[to[i]] += a[i];";
    assert_number(only_region(cli, body), "features/atomic_updates", N);
    assert_contains(lines_at(cli, regions_by(cli, "advise", body), "0/effort/items"),
                    "update 'b[to[i]]' with atomics");
}

static void effort_lists_reductions_callees_and_deep_copies(void **state) {
    Cli *cli = *state;
    write_file(cli, "code.c",
               "static double square(double x) { return x * x; }\n"
               "double norm(int n, double **rows) {\n"
               "    double sum = 0;\n"
               "    for (int i = 0; i < n; i++)\n"
               "        for (int j = 0; j < n; j++)\n"
               "            sum += square(rows[i][j]);\n"
               "    return sum;\n"
               "}\n");
    const char *items = lines_at(cli, ADVISE(cli, "code.c --param n=500"), "regions/0/effort/items");
    assert_contains(items, "write a kernel for the loop at line 4");
    assert_contains(items, "reduce 'sum' across the threads");
    assert_contains(items, "port the function 'square'");
    assert_contains(items, "deep-copy or flatten");
}

static void counts_are_exact_for_triangular_and_strided_nests(void **state) {
    static const struct {
        const char *loops, *formula;
        int count;
    } nests[] = {
        {"for (int j = 0; j < i; j++)", "n^2/2 - n/2", N * (N - 1) / 2},
        {"for (int j = i; j < n; j++)", "n^2/2 + n/2", N * (N + 1) / 2},
        {"for (int j = n - 1; j > i; j--)", "n^2/2 - n/2", N * (N - 1) / 2},
        {"for (int j = 0; j < i; j++) for (int k = 0; k < j; k++)", "n^3/6 - n^2/2 + n/3",
         N * (N - 1) * (N - 2) / 6},
        {"for (int j = i + 1; j < n; j++) for (int k = i + 1; k < n; k++)", "n^3/3 - n^2/2 + n/6",
         N * (N - 1) * (2 * N - 1) / 6},
        {"for (int j = 0; j < 10; j += 3)", "4*n", 4 * N},
    };
    Cli *cli = *state;
    for (size_t i = 0; i < COUNT_OF(nests); i++) {
        const json_t *region = only_region(
            cli, arena_printf(cli->arena, "for (int i = 0; i < n; i++) %s a[i] /= b[j];", nests[i].loops));
        assert_string_equal(text_at(region, "iterations_formula"), nests[i].formula);
        assert_number(region, "features/real_divisions", nests[i].count);
    }
}

static void only_what_is_touched_is_copied(void **state) {
    assert_copies(only_region(*state, "for (int i = 1; i < n - 1; i++) b[i] = a[i - 1] + a[i + 1];"), N,
                  N - 2);
}

static void equivalent_spellings_get_the_same_figures(void **state) {
    static const char *const spellings[] = {
        "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) c[i * n + j] = a[i * n + j] * 2 + 1;",
        "int i = 0; while (i < n) { int j = 0; while (j < n) { c[i * n + j] = a[i * n + j] * 2 + 1; j++; } "
        "i++; }",
        "for (int i = 1; i <= n; ++i) for (int j = 0; j != n; j += 1) c[(i - 1) * n + j] = a[i * n - n + j] "
        "* 2 + 1;",
        "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) *c++ = *a++ * 2 + 1;",
        "for (int i = 0; i < n; i++) { const float *p = a + i * n; float *q = c + i * n, *end = q + n;"
        " for (; q < end; p++, q++) *q = *p * 2 + 1; }",
        "const float (*x)[n] = (const void *)a; float (*y)[n] = (void *)c;"
        " for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) y[i][j] = x[i][j] * 2 + 1;",
        "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) c[i * n + j] = affine(a[i * n + j]);",
        "for (int i = 0; i < n; i++) row(n, a + i * n, c + i * n);",
        "EACH(i) EACH(j) AT(c) = AT(a) * 2 + 1;",
    };
    static const char *const keys[] = {"cpu_s", "cpu_threads_s", "gpu_kernel_s", "gpu_transfer_s", "gpu_j"};
    Cli *cli = *state;
    const json_t *first = NULL;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        write_file(
            cli, "code.c",
            arena_printf(cli->arena,
                         "#define EACH(i) for (int i = 0; i < n; i++)\n"
                         "#define AT(x) x[i * n + j]\n"
                         "static float affine(float x) { return x * 2 + 1; }\n"
                         "static void row(int n, const float *x, float *y) { EACH(j) y[j] = affine(x[j]); }\n"
                         "void f(int n, const float *restrict a, float *restrict c) { %s }\n",
                         spellings[i]));
        const json_t *region = at(ADVISE(cli, "code.c --function f --param n=2000"), "regions/0");
        first = first ? first : region;
        for (size_t k = 0; k < COUNT_OF(keys); k++)
            if (!json_equal(at(region, keys[k]), at(first, keys[k])))
                fail_msg("%s is %g, not %g, for: %s", keys[k], json_number_value(at(region, keys[k])),
                         number_at(first, keys[k]), spellings[i]);
        assert_string_equal(text_at(region, "verdict"), text_at(first, "verdict"));
    }
}

static void the_table_is_csv_and_the_ir_can_be_printed(void **state) {
    Cli *cli = *state;
    write_file(cli, "add.c", vector_add);
    run(cli, 0, "features add.c --param n=10");
    const CsvTable table = output_table(cli);
    assert_int_equal(table.row_count, 1);
    assert_string_equal(csv_cell(&table, table.rows, "params"), "n=10");
    assert_string_equal(csv_cell(&table, table.rows, "float_ops"), "10");
    assert_string_equal(csv_cell(&table, table.rows, "upload_bytes"), "80");
    run(cli, 0, "features add.c --format ir");
    assert_contains(cli->out, "c[i] = a[i] + b[i]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(adjacent_nests_that_share_data_are_one_region),
        CLI_TEST(other_data_or_a_call_between_them_parts_nests),
        CLI_TEST(time_steps_launch_again_but_copy_once),
        CLI_TEST(swapped_buffers_both_come_back),
        CLI_TEST(perfectly_nested_loops_share_the_grid),
        CLI_TEST(an_inner_sum_stays_in_its_thread),
        CLI_TEST(a_dependent_outer_loop_launches_its_inner_one),
        CLI_TEST(a_recurrence_has_no_kernel),
        CLI_TEST(a_scatter_uses_atomics),
        CLI_TEST(effort_lists_reductions_callees_and_deep_copies),
        CLI_TEST(counts_are_exact_for_triangular_and_strided_nests),
        CLI_TEST(only_what_is_touched_is_copied),
        CLI_TEST(equivalent_spellings_get_the_same_figures),
        CLI_TEST(the_table_is_csv_and_the_ir_can_be_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
