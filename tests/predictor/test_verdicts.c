/* Verdicts, their order, and the options that move them. */
#include "tests/predictor/cli.h"

#include <math.h>

static json_t *advice_on(Cli *cli, const char *source, const char *options) {
    write_file(cli, "code.c", source);
    return at(ADVISE(cli, "code.c %s", options), "regions/0");
}

static void one_vector_addition_is_not_worth_porting(void **state) {
    for (int time = 0; time < 2; time++) {
        const json_t *region =
            advice_on(*state, vector_add, time ? "--param n=1e7 --goal time" : "--param n=1e7");
        assert_string_not_equal(text_at(region, "verdict"), "port");
        assert_string_equal(text_at(region, "bottleneck"), "transfer");
    }
}

static void a_large_matrix_product_is_and_a_tiny_one_stays(void **state) {
    const json_t *region = advice_on(*state, matrix_product, "--param n=2048");
    assert_string_equal(text_at(region, "verdict"), "port");
    assert_string_equal(text_at(region, "other_goal_verdict"), "port");
    assert_false(json_is_true(at(region, "straddles_threshold")));
    assert_string_equal(text_at(advice_on(*state, matrix_product, "--param n=4"), "verdict"), "stay");
}

static void data_that_does_not_fit_the_gpu_is_never_ported(void **state) {
    const json_t *region = advice_on(*state, matrix_product, "--param n=200000");
    assert_string_not_equal(text_at(region, "verdict"), "port");
    assert_contains(text_at(region, "why"), "don't fit");
}

static void unseen_code_gives_no_figures(void **state) {
    const json_t *region = advice_on(
        *state, "void step(float *);\nvoid f(int n, float *a) { for (int i = 0; i < n; i++) step(a + i); }\n",
        "--param n=1000");
    assert_string_equal(text_at(region, "verdict"), "unknown");
    assert_contains(text_at(region, "why"), "'step'");
    assert_true(json_is_null(at(region, "cpu_s")));
}

static double gain_over_best(const json_t *region, bool time) {
    return fmin(number_at(region, time ? "speedup/value" : "energy_gain/value"),
                number_at(region, time ? "speedup_vs_threads/value" : "energy_gain_vs_threads/value"));
}

static json_t *product_at(Cli *cli, const char *goal, double min_gain) {
    return advice_on(cli, matrix_product,
                     arena_printf(cli->arena, "--param n=2048 --goal %s --min-gain %.9g", goal, min_gain));
}

static void the_verdict_turns_at_the_minimum_gain(void **state) {
    Cli *cli = *state;
    const double gain = gain_over_best(product_at(cli, "energy", 1.5), false);
    const json_t *close = product_at(cli, "energy", gain * 0.99);
    assert_string_equal(text_at(close, "verdict"), "port");
    assert_true(json_is_true(at(close, "straddles_threshold")));
    assert_contains(lines_at(cli, close, "cautions"), "Close call");
    assert_string_not_equal(text_at(product_at(cli, "energy", gain * 1.01), "verdict"), "port");
}

static void goals_that_disagree_are_said_to(void **state) {
    Cli *cli = *state;
    const json_t *plain = product_at(cli, "time", 1.5);
    assert_true(gain_over_best(plain, true) > gain_over_best(plain, false));
    const double between = sqrt(gain_over_best(plain, true) * gain_over_best(plain, false));
    const json_t *time = product_at(cli, "time", between), *energy = product_at(cli, "energy", between);
    assert_string_equal(text_at(time, "verdict"), "port");
    assert_string_not_equal(text_at(energy, "verdict"), "port");
    assert_string_equal(text_at(time, "other_goal_verdict"), text_at(energy, "verdict"));
    assert_contains(lines_at(cli, energy, "cautions"), "for time the verdict is 'port'");
}

static void pinned_and_resident_change_only_the_copies(void **state) {
    const json_t *pageable = advice_on(*state, vector_add, "--param n=1e8 --goal time");
    const json_t *pinned = advice_on(*state, vector_add, "--param n=1e8 --goal time --pinned");
    const json_t *resident = advice_on(*state, vector_add, "--param n=1e8 --goal time --resident");
    assert_true(number_at(pinned, "gpu_transfer_s") > 0);
    assert_true(number_at(pinned, "gpu_transfer_s") < number_at(pageable, "gpu_transfer_s"));
    assert_number(resident, "gpu_transfer_s", 0);
    assert_number(pinned, "gpu_kernel_s", number_at(pageable, "gpu_kernel_s"));
    assert_number(resident, "cpu_s", number_at(pageable, "cpu_s"));
    assert_string_equal(text_at(pageable, "verdict"), "threads");
    assert_string_equal(text_at(resident, "verdict"), "port");
}

static void host_power_follows_the_busy_threads(void **state) {
    enum { THREADS = 16 };
    const json_t *region = advice_on(*state, matrix_product, "--param n=1024 --cpu-watts 40,200");
    assert_close(number_at(region, "cpu_j"), number_at(region, "cpu_s") * (40 + 160.0 / THREADS));
    assert_close(number_at(region, "cpu_threads_j"), number_at(region, "cpu_threads_s") * 200);
    const json_t *idler = advice_on(*state, matrix_product, "--param n=1024 --cpu-watts 140,300");
    assert_close(number_at(idler, "gpu_j"),
                 number_at(region, "gpu_j") +
                     100 * (number_at(region, "gpu_kernel_s") + number_at(region, "gpu_transfer_s")));
}

static void ports_come_first_by_what_they_save_per_line(void **state) {
    static const char *const verdicts[] = {"port", "port", "threads", "restructure"};
    Cli *cli = *state;
    write_demo(cli);
    const json_t *regions = at(ADVISE(cli, "demo.c --param n=2048"), "regions");
    assert_int_equal(json_array_size(regions), COUNT_OF(verdicts));
    for (size_t i = 0; i < COUNT_OF(verdicts); i++)
        assert_string_equal(text_at(json_array_get(regions, i), "verdict"), verdicts[i]);
    assert_string_equal(text_at(regions, "0/function"), "multiply");
    assert_close(number_at(regions, "0/saved_per_line"),
                 (fmin(number_at(regions, "0/cpu_j"), number_at(regions, "0/cpu_threads_j")) -
                  number_at(regions, "0/gpu_j")) /
                     number_at(regions, "0/effort/lines/value"));
    assert_string_equal(text_at(ADVISE(cli, "demo.c --param n=300"), "regions/0/function"), "attract");
}

static void a_loop_that_only_prints_stays(void **state) {
    const json_t *region = advice_on(
        *state,
        "#include <stdio.h>\nvoid f(int n, int *a) { for (int i = 0; i < n; i++) printf(\"%d\", a[i]); }\n",
        "--param n=1000");
    assert_string_equal(text_at(region, "verdict"), "stay");
    assert_true(json_is_null(at(region, "speedup")));
}

static void a_callee_points_to_the_port_that_holds_it(void **state) {
    Cli *cli = *state;
    write_file(
        cli, "code.c",
        arena_printf(cli->arena,
                     "%svoid repeat(long n, float *restrict a, float *restrict b, float *restrict c) {\n"
                     "    for (int t = 0; t < 1000; t++) { add(n, a, b, c); add(n, c, b, a); }\n"
                     "}\n",
                     vector_add));
    const json_t *report = ADVISE(cli, "code.c --param n=1e7");
    assert_string_equal(text_at(region_of(report, "repeat"), "verdict"), "port");
    assert_true(json_is_null(at(region_of(report, "repeat"), "part_of")));
    assert_string_not_equal(text_at(region_of(report, "add"), "verdict"), "port");
    assert_string_equal(text_at(region_of(report, "add"), "part_of"), "code.c:6");
}

static void the_machine_changes_the_figures(void **state) {
    const json_t *h100 = advice_on(*state, vector_add, "--param n=1e8");
    const json_t *h200 = advice_on(*state, vector_add, "--param n=1e8 --machine h200");
    assert_true(number_at(h200, "gpu_kernel_s") < number_at(h100, "gpu_kernel_s"));
}

static void one_function_can_be_chosen(void **state) {
    Cli *cli = *state;
    write_demo(cli);
    const json_t *report = ADVISE(cli, "demo.c --function add");
    assert_int_equal(count_at(report, "loops"), 1);
    assert_int_equal(count_at(report, "regions"), 1);
    assert_string_equal(text_at(report, "regions/0/function"), "add");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(one_vector_addition_is_not_worth_porting),
        CLI_TEST(a_large_matrix_product_is_and_a_tiny_one_stays),
        CLI_TEST(data_that_does_not_fit_the_gpu_is_never_ported),
        CLI_TEST(unseen_code_gives_no_figures),
        CLI_TEST(the_verdict_turns_at_the_minimum_gain),
        CLI_TEST(goals_that_disagree_are_said_to),
        CLI_TEST(pinned_and_resident_change_only_the_copies),
        CLI_TEST(host_power_follows_the_busy_threads),
        CLI_TEST(ports_come_first_by_what_they_save_per_line),
        CLI_TEST(a_loop_that_only_prints_stays),
        CLI_TEST(a_callee_points_to_the_port_that_holds_it),
        CLI_TEST(the_machine_changes_the_figures),
        CLI_TEST(one_function_can_be_chosen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
