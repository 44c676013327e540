/* The keys of `advise --format json`, and the definitions that tie its figures together. */
#include "tests/predictor/cli.h"

static const char *const costs[] = {"cpu_s", "cpu_threads_s", "gpu_kernel_s", "gpu_transfer_s",
                                    "cpu_j", "cpu_threads_j", "gpu_kernel_j", "gpu_j"};
static const char *const gains[] = {"speedup", "speedup_vs_threads", "energy_gain", "energy_gain_vs_threads"};

static json_t *demo_report(Cli *cli) {
    write_demo(cli);
    return ADVISE(cli, "demo.c");
}

static void assert_range(const json_t *range) {
    assert_int_equal(json_object_size(range), 3);
    assert_true(number_at(range, "low") > 0);
    assert_true(number_at(range, "low") < number_at(range, "value"));
    assert_true(number_at(range, "value") < number_at(range, "high"));
}

static void names_the_schema_machine_model_and_files(void **state) {
    Cli *cli = *state;
    const json_t *report = demo_report(cli);
    assert_string_equal(cli->err, "");
    assert_number(report, "schema", 1);
    assert_string_equal(text_at(report, "machine"), "h100");
    assert_int_equal(strspn(text_at(report, "model"), "0123456789abcdef"), 16);
    assert_string_equal(text_at(report, "goal"), "energy");
    assert_number(report, "min_gain", 1.5);
    assert_int_equal(count_at(report, "files"), 1);
    assert_string_equal(text_at(report, "files/0/path"), "demo.c");
    assert_string_equal(text_at(report, "files/0/status"), "complete");
    assert_int_equal(count_at(report, "files/0/messages"), 0);
}

static void lists_every_loop_by_its_line(void **state) {
    static const struct {
        int line, depth;
        const char *parallel, *cause;
    } expected[] = {{4, 1, "yes", NULL},     {5, 2, "yes", NULL}, {7, 1, "reduction", NULL},
                    {9, 1, "assumed", NULL}, {10, 1, "no", NULL}, {11, 1, "unknown", "unseen_code"}};
    Cli *cli = *state;
    write_file(cli, "loops.c",
               "#define EACH(i) for (int i = 0; i < n; i++)\n"
               "float unseen(float *);\n"
               "float f(int n, float m[n][n], float *a, float *b) {\n"
               "    for (int i = 0; i < n; i++)\n"
               "        EACH(j) m[i][j] = 0;\n"
               "    float sum = 0; int k = 0;\n"
               "    while (k < n)\n"
               "        sum += a[k++];\n"
               "    EACH(i) a[i] = b[i];\n"
               "    EACH(i) a[i + 1] = a[i] * a[i];\n"
               "    EACH(i) unseen(a);\n"
               "    return sum;\n"
               "}\n");
    const json_t *loops = at(ADVISE(cli, "loops.c"), "loops");
    assert_int_equal(json_array_size(loops), COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const json_t *loop = json_array_get(loops, i);
        assert_string_equal(text_at(loop, "file"), "loops.c");
        assert_string_equal(text_at(loop, "function"), "f");
        assert_number(loop, "line", expected[i].line);
        assert_number(loop, "depth", expected[i].depth);
        assert_string_equal(text_at(loop, "parallel"), expected[i].parallel);
        assert_string_not_equal(text_at(loop, "reason"), "");
        if (expected[i].cause)
            assert_string_equal(text_at(loop, "cause"), expected[i].cause);
        else
            assert_null(json_object_get(loop, "cause"));
    }
}

static void a_region_has_every_key(void **state) {
    Cli *cli = *state;
    const json_t *region = region_of(demo_report(cli), "multiply");
    assert_string_equal(text_at(region, "file"), "demo.c");
    assert_number(region, "line", 20);
    assert_number(region, "end_line", 26);
    assert_string_equal(text_at(region, "verdict"), "port");
    assert_string_not_equal(text_at(region, "bottleneck"), "");
    assert_true(json_is_true(at(region, "in_range")));
    assert_size(region, "n", 1000, "default");
    assert_contains(lines_at(cli, region, "assumptions"), "'a' and 'product' don't overlap");
    assert_in_range(number_at(region, "break_even/n"), 10, 1000);
    for (size_t i = 0; i < COUNT_OF(costs); i++) {
        assert_range(at(at(region, "ranges"), costs[i]));
        assert_number(at(at(region, "ranges"), costs[i]), "value", number_at(region, costs[i]));
    }
    for (size_t i = 0; i < COUNT_OF(gains); i++)
        assert_range(at(region, gains[i]));
    assert_range(at(region, "effort/lines"));
    assert_string_equal(text_at(region, "effort/class"), "small");
    assert_contains(lines_at(cli, region, "effort/items"), "copy 'product' back from the GPU (8.0 MB)");
    assert_string_equal(text_at(region, "energy_basis/cpu"), "modelled");
    assert_string_equal(text_at(region, "energy_basis/gpu"), "measured");
    assert_true(number_at(region, "gpu_context_s") > 0);
}

static void gains_follow_from_the_costs(void **state) {
    const json_t *region = region_of(demo_report(*state), "attract");
    const double gpu_s = number_at(region, "gpu_kernel_s") + number_at(region, "gpu_transfer_s");
    const double gpu_j = number_at(region, "gpu_j");
    assert_close(number_at(region, "speedup/value"), number_at(region, "cpu_s") / gpu_s);
    assert_close(number_at(region, "speedup_vs_threads/value"), number_at(region, "cpu_threads_s") / gpu_s);
    assert_close(number_at(region, "energy_gain/value"), number_at(region, "cpu_j") / gpu_j);
    assert_close(number_at(region, "energy_gain_vs_threads/value"),
                 number_at(region, "cpu_threads_j") / gpu_j);
    assert_true(gpu_j > number_at(region, "gpu_kernel_j"));
    assert_true(json_is_null(at(region, "break_even")));
}

static void figures_that_do_not_exist_are_null(void **state) {
    const json_t *region = region_of(demo_report(*state), "smooth");
    assert_string_equal(text_at(region, "verdict"), "restructure");
    assert_string_equal(text_at(region, "bottleneck"), "dependence");
    assert_number(region, "blocked_by/line", 37);
    assert_contains(text_at(region, "blocked_by/reason"), "signal[i - 1]");
    for (size_t i = 0; i < COUNT_OF(costs); i++)
        assert_int_equal(json_is_null(at(region, costs[i])),
                         strcmp(costs[i], "cpu_s") != 0 && strcmp(costs[i], "cpu_j") != 0);
    for (size_t i = 0; i < COUNT_OF(gains); i++)
        assert_true(json_is_null(at(region, gains[i])));
}

static void assert_documented(Cli *cli, const char *page, const char *name) {
    if (!strstr(page, arena_printf(cli->arena, "`%s`", name)))
        fail_msg("docs/commands.md doesn't mention `%s`", name);
}

static void the_manual_names_every_key_and_column(void **state) {
    static const char *const objects[] = {"", "files/0", "loops/0", "regions/0", "regions/0/effort"};
    static const char *const details[] = {"regions/0",         "regions/0/loops/0",
                                          "regions/0/work",    "regions/0/breakdown/gpu/0",
                                          "regions/0/curve/0", "regions/0/changes/0"};
    Cli *cli = *state;
    const char *page = scratch_read(cli->scratch, SOURCE_DIR "/docs/commands.md"), *key = NULL;
    const json_t *report = demo_report(cli), *value = NULL;
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        json_object_foreach(at(report, objects[i]), key, value) assert_documented(cli, page, key);
    const json_t *explained = run_json(cli, 0, "explain", "demo.c:20");
    for (size_t i = 0; i < COUNT_OF(details); i++)
        json_object_foreach(at(explained, details[i]), key, value) assert_documented(cli, page, key);
    run(cli, 0, "advise demo.c --format csv");
    const CsvRow header = output_table(cli).header;
    for (size_t i = 0; i < header.cell_count; i++)
        assert_documented(cli, page, header.cells[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(names_the_schema_machine_model_and_files),
        CLI_TEST(lists_every_loop_by_its_line),
        CLI_TEST(a_region_has_every_key),
        CLI_TEST(gains_follow_from_the_costs),
        CLI_TEST(figures_that_do_not_exist_are_null),
        CLI_TEST(the_manual_names_every_key_and_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
