#include "features/table/feature_table.h"
#include "tests/model/support.h"

static double feature(const Workload *work, const char *name) {
    for (size_t i = 0; i < feature_count; i++)
        if (strcmp(feature_defs[i].name, name) == 0)
            return feature_defs[i].value(work);
    return NAN;
}

static void a_matrix_product_has_the_counts_of_the_textbook(void **state) {
    const Workload work = workload_of(*state, MATRIX_PRODUCT, "n=100");
    static const struct {
        const char *name;
        double value;
    } expected[] = {
        {"loops", 3},
        {"nest_depth", 3},
        {"iterations", 1010100},
        {"double_ops", 1e6},
        {"fused_ops", 1e6},
        {"float_ops", 0},
        {"loaded_bytes", 16e6},
        {"stored_bytes", 8e4},
        {"footprint_bytes", 24e4},
        {"strided_accesses", 1e6},
        {"uncoalesced_accesses", 0},
        {"kernels", 1},
        {"launches", 1},
        {"max_threads", 1e4},
        {"upload_bytes", 16e4},
        {"download_bytes", 8e4},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        check_between(expected[i].name, feature(&work, expected[i].name), expected[i].value,
                      expected[i].value);
}

static void a_region_without_work_has_finite_features(void **state) {
    (void)state;
    const Workload work = {.loops = &(WorkLoop){.parent = -1, .entries = 1, .trips = 1}, .loop_count = 1};
    for (size_t i = 0; i < feature_count; i++)
        check_between(feature_defs[i].name, feature_defs[i].value(&work), 0, 0);
}

static void the_manual_lists_exactly_the_table(void **state) {
    Scratch *scratch = *state;
    const char *expected = "|---|---|---|\n";
    for (const FeatureDef *def = feature_defs; def < feature_defs + feature_count; def++)
        expected = arena_printf(&scratch->arena, "%s| `%s` | %s | %s |\n", expected, def->name, def->unit,
                                def->description);
    assert_contains(scratch_read(scratch, SOURCE_DIR "/docs/features.md"),
                    arena_printf(&scratch->arena, "%s\n", expected));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_matrix_product_has_the_counts_of_the_textbook),
        cmocka_unit_test(a_region_without_work_has_finite_features),
        SCRATCH_TEST(the_manual_lists_exactly_the_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
