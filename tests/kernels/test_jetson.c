/* INA3221 rails in fake /sys trees, and the integration of their power. */
#include "base/clock.h"
#include "kernels/sensors/ina3221.h"
#include "kernels/sensors/integrator.h"
#include "kernels/sensors/sensors.h"
#include "tests/kernels/fake_sysfs.h"

#include <math.h>

#define NANO "bus/i2c/drivers/ina3221x/6-0040/iio:device0/"

/* The clock is read on both sides of each reading, so the bounds hold however busy the machine is. */
static void assert_draws(Meter meter, const char *name, double watts) {
    assert_non_null(meter.read_j);
    assert_string_equal(meter.name, name);
    const double before_s = clock_now_s(), first_j = meter_read_j(meter), opened_s = clock_now_s();
    clock_sleep(0.02);
    const double closing_s = clock_now_s(), joules = meter_read_j(meter) - first_j;
    assert_true(joules >= 0.999 * watts * (closing_s - opened_s));
    assert_true(joules <= 1.001 * watts * (clock_now_s() - before_s));
}

static Meter board_of(Scratch *scratch) {
    return ina3221_open_board(&scratch->arena, scratch->directory);
}

static Meter host_of(Scratch *scratch) {
    return ina3221_open_host(&scratch->arena, scratch->directory);
}

static void a_tx1_splits_its_total_at_the_gpu(void **state) {
    write_iio_rail(*state, "1-0040/iio_device", 0, "VDD_IN", "9000");
    write_iio_rail(*state, "1-0040/iio_device", 1, "VDD_GPU", "4000");
    write_iio_rail(*state, "1-0040/iio_device", 2, "VDD_CPU", "1500");
    assert_draws(board_of(*state), "ina3221 VDD_GPU", 4);
    assert_draws(host_of(*state), "ina3221 VDD_IN-VDD_GPU", 5);
}

static void a_tx2_has_two_monitors(void **state) {
    write_iio_rail(*state, "0-0040/iio:device0", 0, "VDD_SYS_GPU", "6000");
    write_iio_rail(*state, "0-0040/iio:device0", 1, "VDD_SYS_SOC", "900");
    write_iio_rail(*state, "0-0041/iio:device1", 0, "VDD_IN", "10500");
    write_iio_rail(*state, "0-0041/iio:device1", 1, "VDD_SYS_CPU", "800");
    write_iio_rail(*state, "0-0041/iio:device1", 2, "VDD_SYS_DDR", "1700");
    assert_draws(board_of(*state), "ina3221 VDD_SYS_GPU", 6);
    assert_draws(host_of(*state), "ina3221 VDD_IN-VDD_SYS_GPU", 4.5);
}

static void an_agx_xavier_has_no_total(void **state) {
    static const char *const rails[] = {"GPU", "CPU", "SOC", "CV", "VDDRQ", "SYS5V"};
    for (int i = 0; i < 6; i++)
        write_hwmon_rail(*state, i < 3 ? "1-0040/hwmon/hwmon3" : "1-0041/hwmon/hwmon4", 1 + i % 3, rails[i],
                         10000, 100 * (i + 1));
    assert_draws(board_of(*state), "ina3221 GPU", 1);
    assert_draws(host_of(*state), "ina3221 CPU+SOC+CV+VDDRQ+SYS5V", 20);
}

static void an_agx_orin_counts_its_memory_once(void **state) {
    write_hwmon_rail(*state, "1-0040/hwmon/hwmon3", 1, "VDD_GPU_SOC", 20000, 1000);
    write_hwmon_rail(*state, "1-0040/hwmon/hwmon3", 2, "VDD_CPU_CV", 20000, 100);
    write_hwmon_rail(*state, "1-0040/hwmon/hwmon3", 3, "VIN_SYS_5V0", 5000, 1200);
    write_hwmon_rail(*state, "1-0040/hwmon/hwmon3", 7, "sum of shunt voltages", 9000, 0);
    write_hwmon_rail(*state, "1-0041/hwmon/hwmon4", 1, "NC", 0, 0);
    write_hwmon_rail(*state, "1-0041/hwmon/hwmon4", 2, "VDDQ_VDD2_1V8AO", 5000, 600);
    assert_draws(board_of(*state), "ina3221 VDD_GPU_SOC", 20);
    assert_draws(host_of(*state), "ina3221 VDD_CPU_CV+VIN_SYS_5V0", 8);
}

static void an_orin_nano_has_one_rail_for_both_processors(void **state) {
    write_hwmon_rail(*state, "1-0040/hwmon/hwmon1", 1, "VDD_IN", 5000, 1400);
    write_hwmon_rail(*state, "1-0040/hwmon/hwmon1", 2, "VDD_CPU_GPU_CV", 5000, 500);
    write_hwmon_rail(*state, "1-0040/hwmon/hwmon1", 3, "VDD_SOC", 5000, 300);
    assert_draws(board_of(*state), "ina3221 VDD_CPU_GPU_CV", 2.5);
    assert_draws(host_of(*state), "ina3221 VDD_IN", 7);
}

static void a_gpu_that_is_switched_off_still_has_an_idle_power(void **state) {
    write_nano(*state);
    write_with_folders(*state, NANO "in_power1_input", "0\n");
    const double watts = meter_steady_power(board_of(*state), meter_idle_load(), 0, 0.02).watts;
    assert_true(watts > 0 && watts < 0.04);
}

static void unknown_rails_give_no_meter(void **state) {
    assert_null(board_of(*state).read_j);
    write_hwmon_rail(*state, "1-0040/hwmon/hwmon1", 1, "VDD_IN", 5000, 1400);
    write_hwmon_rail(*state, "1-0040/hwmon/hwmon1", 2, "VDD_GPU2", 5000, 500);
    assert_null(board_of(*state).read_j);
    assert_null(host_of(*state).read_j);
}

static void a_bad_file_costs_the_meters_that_need_it(void **state) {
    Scratch *scratch = *state;
    static const char *const garbled[] = {"", "\n", "50x0\n", "nan\n", "1e3\n", "-\n", "\xff\xfe"};
    write_nano(scratch);
    for (size_t i = 0; i < COUNT_OF(garbled); i++) {
        write_with_folders(scratch, NANO "in_power0_input", garbled[i]);
        assert_null(host_of(scratch).read_j);
    }
    assert_int_equal(remove(scratch_path(scratch, NANO "in_power0_input")), 0);
    assert_null(host_of(scratch).read_j);
    /* Even root can't read a folder. */
    require(file_make_directories(scratch_path(scratch, NANO "in_power0_input"), &cause));
    assert_null(host_of(scratch).read_j);
    assert_draws(board_of(scratch), "ina3221 POM_5V_GPU", 2);
}

static void a_failed_sample_spoils_one_reading(void **state) {
    write_nano(*state);
    const Meter meter = board_of(*state);
    write_with_folders(*state, NANO "in_power1_input", "?\n");
    assert_true(isnan(meter_read_j(meter)));
    write_nano(*state);
    assert_true(isnan(meter_read_j(meter)));
    assert_draws(meter, "ina3221 POM_5V_GPU", 2);
}

/* 100 W, but only when another thread than `reader` asks. */
static double read_in_between(const void *reader) {
    return *(const pid_t *)reader == gettid() ? 0 : 100;
}

static void power_between_two_readings_counts(void **state) {
    (void)state;
    const pid_t reader = gettid();
    const Meter meter = integrator_start(read_in_between, &reader, sizeof reader, "test");
    for (int tries = 0; tries < 100 && meter_read_j(meter) == 0; tries++)
        clock_sleep(0.05);
    assert_true(meter_read_j(meter) > 0);
}

static void each_side_takes_the_sensor_that_is_there(void **state) {
    Scratch *scratch = *state;
    Arena *arena = &scratch->arena;
    setenv("GPUWORTH_SYSFS", scratch->directory, 1);
    assert_null(sensors_open_host(arena).read_j);
    write_nano(scratch);
    assert_draws(sensors_open_host(arena), "ina3221 POM_5V_IN-POM_5V_GPU", 3);
    assert_draws(sensors_open_board(arena, &(GpuIdentity){.is_integrated = true}).meter, "ina3221 POM_5V_GPU",
                 2);
    assert_null(sensors_open_board(arena, &(GpuIdentity){0}).meter.read_j); /* a card isn't on these rails */
    write_with_folders(scratch, "class/powercap/intel-rapl:0/name", "package-0\n");
    write_with_folders(scratch, "class/powercap/intel-rapl:0/max_energy_range_uj", "100\n");
    write_with_folders(scratch, "class/powercap/intel-rapl:0/energy_uj", "1\n");
    assert_string_equal(sensors_open_host(arena).name, "rapl");
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(a_tx1_splits_its_total_at_the_gpu),
                                       SCRATCH_TEST(a_tx2_has_two_monitors),
                                       SCRATCH_TEST(an_agx_xavier_has_no_total),
                                       SCRATCH_TEST(an_agx_orin_counts_its_memory_once),
                                       SCRATCH_TEST(an_orin_nano_has_one_rail_for_both_processors),
                                       SCRATCH_TEST(a_gpu_that_is_switched_off_still_has_an_idle_power),
                                       SCRATCH_TEST(unknown_rails_give_no_meter),
                                       SCRATCH_TEST(a_bad_file_costs_the_meters_that_need_it),
                                       SCRATCH_TEST(a_failed_sample_spoils_one_reading),
                                       cmocka_unit_test(power_between_two_readings_counts),
                                       SCRATCH_TEST(each_side_takes_the_sensor_that_is_there)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
