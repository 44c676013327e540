/* The suite's input generator and its comparison of results. */
#include <math.h>

#include "kernels/suite/host.h"
#include "tests/unit.h"

enum { COUNT = 1000 };

static void fill_ints(const char *name, SuiteFill fill, int32_t values[COUNT]) {
    suite_fill(&(SuiteBuffer){.name = name, .type = SUITE_I32, .count = COUNT, .fill = fill}, values);
}

static void the_name_seeds_the_values(void **state) {
    (void)state;
    int32_t first[COUNT], again[COUNT], other[COUNT];
    fill_ints("x", UNIFORM(0, 1000), first);
    fill_ints("x", UNIFORM(0, 1000), again);
    fill_ints("y", UNIFORM(0, 1000), other);
    assert_memory_equal(first, again, sizeof first);
    assert_memory_not_equal(first, other, sizeof first);
}

static void uniform_integers_cover_their_range_evenly(void **state) {
    (void)state;
    int32_t values[COUNT];
    int seen[4] = {0};
    fill_ints("x", UNIFORM(-2, 2), values);
    for (int i = 0; i < COUNT; i++) {
        assert_in_range(values[i] + 2, 0, 3);
        seen[values[i] + 2]++;
    }
    for (int v = 0; v < 4; v++)
        assert_in_range(seen[v], 200, 300);
}

static void row_lengths_vary_around_their_exact_mean(void **state) {
    (void)state;
    int32_t starts[COUNT];
    int average_rows = 0;
    fill_ints("starts", OFFSETS(10, 9), starts);
    assert_int_equal(starts[0], 0);
    assert_int_equal(starts[COUNT - 1], 10 * (COUNT - 1));
    for (int i = 1; i < COUNT; i++) {
        assert_in_range(starts[i] - starts[i - 1], 1, 19);
        average_rows += starts[i] - starts[i - 1] == 10;
    }
    assert_in_range(average_rows, 1, COUNT / 4);
}

static void nearby_indices_stay_near_their_row(void **state) {
    (void)state;
    enum { WIDTH = 4, ROWS = COUNT / WIDTH, SPREAD = 7 };
    int32_t indices[COUNT];
    fill_ints("indices", NEARBY(WIDTH, SPREAD), indices);
    for (int i = 0; i < COUNT; i++) {
        assert_in_range(indices[i], 0, ROWS - 1);
        assert_in_range((indices[i] - i / WIDTH + SPREAD + ROWS) % ROWS, 0, 2 * SPREAD);
    }
}

static void a_permutation_is_shuffled_and_repeats_nothing(void **state) {
    (void)state;
    int32_t order[COUNT];
    int seen[COUNT] = {0}, in_place = 0;
    fill_ints("order", PERMUTATION, order);
    for (int i = 0; i < COUNT; i++) {
        assert_in_range(order[i], 0, COUNT - 1);
        assert_int_equal(seen[order[i]]++, 0);
        in_place += order[i] == i;
    }
    assert_in_range(in_place, 0, 10);
}

static bool pair_matches(double outliers, double expected, double actual) {
    const SuiteKernel kernel = {.tolerance = 1e-3, .outliers = outliers};
    const SuiteBuffer buffer = {.type = SUITE_F64, .count = 2};
    return suite_compare(&kernel, &buffer, (double[]){2, expected}, (double[]){2, actual}).matches;
}

static void the_tolerance_scales_with_element_and_buffer(void **state) {
    (void)state;
    assert_true(pair_matches(0, 2, 2.0039));
    assert_false(pair_matches(0, 2, 2.0041));
    assert_true(pair_matches(0, 0, 0.0009));
    assert_false(pair_matches(0, 0, 0.0011));
    assert_true(pair_matches(0.5, 2, 3));
}

static void only_finite_values_match(void **state) {
    (void)state;
    assert_false(pair_matches(1, NAN, NAN));
    assert_false(pair_matches(1, INFINITY, INFINITY));
    assert_false(pair_matches(1, 2, NAN));
}

static void integers_must_be_equal(void **state) {
    (void)state;
    const SuiteKernel kernel = {.tolerance = 0.5};
    const SuiteBuffer buffer = {.type = SUITE_U64, .count = 2};
    const uint64_t expected[] = {7, UINT64_MAX}, actual[] = {7, UINT64_MAX - 1};
    assert_true(suite_compare(&kernel, &buffer, expected, expected).matches);
    const SuiteComparison result = suite_compare(&kernel, &buffer, expected, actual);
    assert_false(result.matches);
    assert_int_equal(result.differing, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_name_seeds_the_values),
        cmocka_unit_test(uniform_integers_cover_their_range_evenly),
        cmocka_unit_test(row_lengths_vary_around_their_exact_mean),
        cmocka_unit_test(nearby_indices_stay_near_their_row),
        cmocka_unit_test(a_permutation_is_shuffled_and_repeats_nothing),
        cmocka_unit_test(the_tolerance_scales_with_element_and_buffer),
        cmocka_unit_test(only_finite_values_match),
        cmocka_unit_test(integers_must_be_equal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
