#include "kernels/sensors/rapl.h"
#include "tests/kernels/support.h"

#include <math.h>

#define POWERCAP "class/powercap/"

static void write_zone(Scratch *scratch, const char *folder, const char *name, const char *energy_uj) {
    const char *zone = path_join(&scratch->arena, POWERCAP, folder);
    write_with_folders(scratch, path_join(&scratch->arena, zone, "name"), name);
    write_with_folders(scratch, path_join(&scratch->arena, zone, "max_energy_range_uj"), "10000000\n");
    if (energy_uj)
        write_with_folders(scratch, path_join(&scratch->arena, zone, "energy_uj"), energy_uj);
}

static void rapl_sums_packages_and_memory_across_a_wrap(void **state) {
    Scratch *scratch = *state;
    write_zone(scratch, "intel-rapl:0", "package-0\n", "9000000\n");
    write_zone(scratch, "intel-rapl:0:0", "core\n", "0\n");
    write_zone(scratch, "intel-rapl:0:1", "dram\n", "0\n");
    write_zone(scratch, "intel-rapl:1", "psys\n", "0\n");
    const Meter meter = rapl_open(&scratch->arena, scratch->directory);
    assert_true(meter_read_j(meter) == 0);
    write_with_folders(scratch, POWERCAP "intel-rapl:0/energy_uj", "2000000\n");
    write_with_folders(scratch, POWERCAP "intel-rapl:0:0/energy_uj", "2500000\n");
    write_with_folders(scratch, POWERCAP "intel-rapl:0:1/energy_uj", "500000\n");
    write_with_folders(scratch, POWERCAP "intel-rapl:1/energy_uj", "7000000\n");
    assert_true(fabs(meter_read_j(meter) - 3.5) < 1e-9);
}

static void rapl_needs_every_package(void **state) {
    Scratch *scratch = *state;
    assert_true(isnan(meter_read_j(rapl_open(&scratch->arena, scratch->directory))));
    write_zone(scratch, "intel-rapl:0", "package-0\n", "5\n");
    write_zone(scratch, "intel-rapl:1", "package-1\n", NULL);
    assert_true(isnan(meter_read_j(rapl_open(&scratch->arena, scratch->directory))));
}

static void rapl_follows_one_wrap_after_another(void **state) {
    Scratch *scratch = *state;
    write_zone(scratch, "intel-rapl:0", "package-0\n", "0\n");
    write_zone(scratch, "intel-rapl-mmio:0", "package-0\n", "0\n"); /* the same package again */
    const Meter meter = rapl_open(&scratch->arena, scratch->directory);
    for (int step = 1; step <= 5; step++) {
        const char *energy_uj = arena_printf(&scratch->arena, "%d\n", step * 7000000 % 10000000);
        write_with_folders(scratch, POWERCAP "intel-rapl:0/energy_uj", energy_uj);
        write_with_folders(scratch, POWERCAP "intel-rapl-mmio:0/energy_uj", energy_uj);
        assert_true(fabs(meter_read_j(meter) - 7 * step) < 1e-9);
    }
}

static void rapl_takes_no_garbled_value_for_a_wrap(void **state) {
    Scratch *scratch = *state;
    static const char *const garbled[] = {"", "12x\n", "-1\n", "inf\n", "10000001\n"};
    write_zone(scratch, "intel-rapl:0", "package-0\n", "5000000\n");
    const Meter meter = rapl_open(&scratch->arena, scratch->directory);
    for (size_t i = 0; i < COUNT_OF(garbled); i++) {
        write_with_folders(scratch, POWERCAP "intel-rapl:0/energy_uj", garbled[i]);
        assert_true(isnan(meter_read_j(meter)));
        assert_null(rapl_open(&scratch->arena, scratch->directory).read_j);
    }
    write_with_folders(scratch, POWERCAP "intel-rapl:0/energy_uj", "6000000\n");
    assert_true(fabs(meter_read_j(meter) - 1) < 1e-9);
}

static void rapl_refuses_a_tree_that_it_cannot_read_in_full(void **state) {
    Scratch *scratch = *state;
    write_zone(scratch, "intel-rapl:0:0", "dram\n", "5\n");
    assert_null(rapl_open(&scratch->arena, scratch->directory).read_j);
    write_zone(scratch, "intel-rapl:0", "package-0\n", "5\n");
    write_zone(scratch, "intel-rapl:1", "", "5\n");
    assert_null(rapl_open(&scratch->arena, scratch->directory).read_j);
    write_zone(scratch, "intel-rapl:1", "package-1\n", "5\n");
    assert_non_null(rapl_open(&scratch->arena, scratch->directory).read_j);
    write_with_folders(scratch, POWERCAP "intel-rapl:1/max_energy_range_uj", "many\n");
    assert_null(rapl_open(&scratch->arena, scratch->directory).read_j);
}

static void a_counter_that_stands_still_gives_no_power(void **state) {
    Scratch *scratch = *state;
    write_zone(scratch, "intel-rapl:0", "package-0\n", "5\n");
    const Meter meter = rapl_open(&scratch->arena, scratch->directory);
    assert_non_null(meter.read_j);
    assert_true(isnan(meter_steady_power(meter, meter_idle_load(), 0, 0).watts));
}

/* Ticks by 7 J on every third read. */
static double read_ticking(void *reads) {
    return 7 * floor(++*(int *)reads / 3.);
}

static void a_window_opens_and_closes_on_ticks(void **state) {
    (void)state;
    int reads = 0;
    const SteadyPower power =
        meter_steady_power((Meter){read_ticking, &reads, "test"}, meter_idle_load(), 0, 0.01);
    assert_int_equal(reads, 6);
    assert_true(power.window_s >= 0.01);
    assert_true(fabs(power.watts * power.window_s - 7) < 1e-9);
}

static void an_outlier_moves_neither_median_nor_spread(void **state) {
    (void)state;
    const Summary summary = samples_summarise(&(Samples){{900, 9, 10, 8, 11}, 5});
    assert_true(summary.median == 10);
    assert_true(summary.spread == 0.2);
    assert_true(isnan(samples_summarise(&(Samples){0}).median));
}

static void only_slow_work_gets_fewer_than_three_samples(void **state) {
    (void)state;
    const Budget budget = {0.01, 0.04, 0.3};
    const Samples tight = {{9, 9, 9, 9, 9, 9, 9}, 7}, loose = {{5, 6, 7, 8, 9, 10, 11}, 7};
    assert_false(samples_suffice(&tight, 0.005, budget));
    assert_true(samples_suffice(&tight, 0.01, budget));
    assert_false(samples_suffice(&loose, 0.02, budget));
    assert_true(samples_suffice(&loose, 0.04, budget));
    assert_true(samples_suffice(&(Samples){{0.1, 0.101}, 2}, 0.2, budget));
    assert_false(samples_suffice(&(Samples){{0.1, 0.12}, 2}, 0.22, budget));
    assert_true(samples_suffice(&(Samples){{5}, 1}, 5, budget));
    assert_false(samples_suffice(&(Samples){0}, 5, budget));
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(rapl_sums_packages_and_memory_across_a_wrap),
                                       SCRATCH_TEST(rapl_needs_every_package),
                                       SCRATCH_TEST(rapl_follows_one_wrap_after_another),
                                       SCRATCH_TEST(rapl_takes_no_garbled_value_for_a_wrap),
                                       SCRATCH_TEST(rapl_refuses_a_tree_that_it_cannot_read_in_full),
                                       SCRATCH_TEST(a_counter_that_stands_still_gives_no_power),
                                       cmocka_unit_test(a_window_opens_and_closes_on_ticks),
                                       cmocka_unit_test(an_outlier_moves_neither_median_nor_spread),
                                       cmocka_unit_test(only_slow_work_gets_fewer_than_three_samples)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
