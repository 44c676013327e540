/* gpuworth explain. */
#include "tests/predictor/cli.h"

static json_t *explain(Cli *cli, const char *source, const char *options) {
    write_file(cli, "code.c", source);
    const json_t *report = run_json(cli, 0, "explain", "code.c:2 %s", options);
    assert_int_equal(count_at(report, "regions"), 1);
    return at(report, "regions/0");
}

/* NULL if it isn't offered. */
static json_t *change_named(const json_t *region, const char *name) {
    size_t index = 0;
    json_t *change = NULL;
    json_array_foreach(at(region, "changes"), index, change) {
        if (strcmp(text_at(change, "change"), name) == 0)
            return change;
    }
    return NULL;
}

static double gpu_s(const json_t *region) {
    return number_at(region, "gpu_kernel_s") + number_at(region, "gpu_transfer_s");
}

static void it_agrees_with_advise(void **state) {
    const json_t *explained = explain(*state, matrix_product, "--goal time"), *value = NULL;
    json_t *advised = at(ADVISE(*state, "code.c --goal time"), "regions/0");
    const char *key = NULL;
    json_object_foreach(advised, key, value) {
        if (strcmp(key, "part_of") != 0 && !json_equal(value, at(explained, key)))
            fail_msg("'%s' differs", key);
    }
}

static void loops_have_roles_and_counts(void **state) {
    const json_t *region = explain(*state, matrix_product, "--param n=100");
    assert_int_equal(count_at(region, "loops"), 3);
    assert_string_equal(text_at(region, "loops/0/role"), "grid");
    assert_true(json_is_false(at(region, "loops/0/thread_x")));
    assert_true(json_is_true(at(region, "loops/1/thread_x")));
    assert_string_equal(text_at(region, "loops/2/role"), "thread");
    assert_string_equal(text_at(region, "loops/2/formula"), "n^3");
    assert_number(region, "loops/2/iterations", 1e6);
    assert_number(region, "work/operations/float multiply-add", 1e6);
    assert_number(region, "work/upload_bytes", 8e4);
}

static void a_dependence_shows_both_ends(void **state) {
    const json_t *region = explain(*state,
                                   "void f(int n, float *a) {\n"
                                   "    for (int i = 1; i < n; i++) {\n"
                                   "        float last = a[i - 1];\n"
                                   "        a[i] = last * last;\n"
                                   "    }\n"
                                   "}\n",
                                   "--param n=1000");
    const json_t *ends = at(region, "loops/0/dependence");
    assert_string_equal(text_at(ends, "write/text"), "a[i]");
    assert_number(ends, "write/line", 4);
    assert_string_equal(text_at(ends, "other/text"), "a[i - 1]");
    assert_number(ends, "other/line", 3);
    assert_true(json_is_false(at(ends, "other/writes")));
}

static double sum_of(const json_t *parts, const char *key) {
    double sum = 0;
    for (size_t i = 0; i < json_array_size(parts); i++)
        sum += number_at(json_array_get(parts, i), key);
    return sum;
}

static void the_parts_of_time_and_energy_add_up(void **state) {
    const json_t *region = explain(*state, matrix_product, "--param n=2048");
    assert_close(sum_of(at(region, "breakdown/cpu"), "seconds"), number_at(region, "cpu_s"));
    assert_close(sum_of(at(region, "breakdown/cpu_threads"), "joules"), number_at(region, "cpu_threads_j"));
    assert_close(sum_of(at(region, "breakdown/gpu"), "seconds"), gpu_s(region));
    assert_close(sum_of(at(region, "breakdown/gpu"), "joules"), number_at(region, "gpu_j"));
    assert_string_equal(text_at(region, "breakdown/gpu/0/cause"), text_at(region, "bottleneck"));
}

static void the_curve_is_the_advice_at_other_sizes(void **state) {
    const json_t *point = at(explain(*state, matrix_product, "--param n=2048"), "curve/1");
    const json_t *region =
        at(ADVISE(*state, "code.c --param n=%.0f", number_at(point, "value")), "regions/0");
    assert_true(number_at(point, "value") < 2048);
    assert_true(json_equal(at(point, "speedup"), at(region, "speedup")));
}

/* Makes the change for real, and compares one of its figures with the promise. */
static void assert_priced(Cli *cli, const char *name, const char *before, const char *after,
                          const char *key) {
    const json_t *change = change_named(explain(cli, before, "--param n=3000"), name);
    assert_non_null(change);
    const json_t *changed = explain(cli, after, "--param n=3000");
    const double real = strcmp(key, "gpu_s") == 0 ? gpu_s(changed) : number_at(changed, key);
    assert_in_range(100 * number_at(change, key) / real, 75, 133);
    assert_null(change_named(changed, name));
}

static void rewrites_cost_what_the_rewritten_code_does(void **state) {
    static const char *const cases[][4] = {
        {"restrict", "cpu_s",
         "void f(int n, float *a, float *b) {\n for (int i = 0; i < n; i++) a[i] = b[i] * 3; }",
         "void f(int n, float *restrict a, float *restrict b) {\n for (int i = 0; i < n; i++) a[i] = b[i] * "
         "3; }"},
        {"swap_loops", "cpu_s",
         "void f(int n, float m[n][n]) {\n for (int j = 0; j < n; j++) for (int i = 0; i < n; i++) m[i][j] "
         "*= 3; }",
         "void f(int n, float m[n][n]) {\n for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) m[i][j] "
         "*= 3; }"},
        {"float", "gpu_s", "void f(int n, double *a) {\n for (int i = 0; i < n * n; i++) a[i] *= 3; }",
         "void f(int n, float *a) {\n for (int i = 0; i < n * n; i++) a[i] *= 3; }"},
        {"structs_of_arrays", "gpu_s",
         "struct body { float x, rest[7]; }; void f(int n, struct body *b) {\n"
         "for (int i = 0; i < n * n; i++) b[i].x *= 3; }",
         "void f(int n, float *x) {\n for (int i = 0; i < n * n; i++) x[i] *= 3; }"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_priced(*state, cases[i][0], cases[i][2], cases[i][3], cases[i][1]);
}

static void pinned_and_resident_cost_what_their_options_give(void **state) {
    Cli *cli = *state;
    const json_t *region = explain(cli, vector_add, "--param n=1e7");
    assert_close(number_at(change_named(region, "pinned"), "gpu_s"),
                 gpu_s(explain(cli, vector_add, "--param n=1e7 --pinned")));
    assert_close(number_at(change_named(region, "resident"), "gpu_s"), number_at(region, "gpu_kernel_s"));
}

static void cublas_is_offered_for_a_matrix_product_only(void **state) {
    Cli *cli = *state;
    const json_t *region = explain(cli, matrix_product, "--param n=4096");
    assert_true(number_at(change_named(region, "cublas"), "gpu_s") < gpu_s(region));
    const char *quotients = scratch_replace(cli->scratch, matrix_product, "] * b[", "] / b[");
    assert_null(change_named(explain(cli, quotients, "--param n=4096"), "cublas"));
}

static void the_text_has_every_section(void **state) {
    static const char *const parts[] = {"demo.c:20-26 multiply: port",
                                        "threadIdx.x",
                                        "from n^3",
                                        "double multiply-add",
                                        "(the bottleneck)",
                                        "(the size above)",
                                        "Effort: small",
                                        "Add restrict",
                                        "cuBLAS"};
    Cli *cli = *state;
    write_demo(cli);
    run(cli, 0, "explain demo.c:24:17");
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_contains(cli->out, parts[i]);
    assert_lacks(cli->out, "\033");
}

static void further_paths_supply_callees(void **state) {
    Cli *cli = *state;
    const char *source = "float twice(float);\n"
                         "void f(int n, float *a) { for (int i = 0; i < n; i++) a[i] = twice(a[i]); }\n";
    write_file(cli, "twice.c", "float twice(float x) { return 2 * x; }\n");
    assert_string_equal(text_at(explain(cli, source, "--no-cache"), "verdict"), "unknown");
    assert_string_equal(text_at(explain(cli, source, "."), "loops/0/parallel"), "yes");
}

static void a_bad_place_gets_one_message(void **state) {
    static const char *const cases[][2] = {{"demo.c", "not FILE:LINE"},
                                           {"demo.c:0", "not FILE:LINE"},
                                           {"none.c:3", "none.c: cannot read"},
                                           {"demo.c:2", "regions start at line 8, 20, 31, 37"}};
    Cli *cli = *state;
    write_demo(cli);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run(cli, 2, "explain %s", cases[i][0]);
        assert_one_message(cli, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(it_agrees_with_advise),
        CLI_TEST(loops_have_roles_and_counts),
        CLI_TEST(a_dependence_shows_both_ends),
        CLI_TEST(the_parts_of_time_and_energy_add_up),
        CLI_TEST(the_curve_is_the_advice_at_other_sizes),
        CLI_TEST(rewrites_cost_what_the_rewritten_code_does),
        CLI_TEST(pinned_and_resident_cost_what_their_options_give),
        CLI_TEST(cublas_is_offered_for_a_matrix_product_only),
        CLI_TEST(the_text_has_every_section),
        CLI_TEST(further_paths_supply_callees),
        CLI_TEST(a_bad_place_gets_one_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
