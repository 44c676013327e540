/* The power monitors of Jetson modules, as files in a test's scratch folder, which stands for /sys. */
#ifndef TESTS_KERNELS_FAKE_SYSFS_H
#define TESTS_KERNELS_FAKE_SYSFS_H

#include "tests/kernels/support.h"

/* `chip` is such as "0-0040/iio:device0". */
static inline void write_iio_rail(Scratch *scratch, const char *chip, int channel, const char *rail,
                                  const char *milliwatts) {
    Arena *arena = &scratch->arena;
    const char *folder = path_join(arena, "bus/i2c/drivers/ina3221x", chip);
    write_with_folders(scratch, arena_printf(arena, "%s/rail_name_%d", folder, channel),
                       arena_printf(arena, "%s\n", rail));
    write_with_folders(scratch, arena_printf(arena, "%s/in_power%d_input", folder, channel),
                       arena_printf(arena, "%s\n", milliwatts));
}

/* `chip` is such as "1-0040/hwmon/hwmon3". */
static inline void write_hwmon_rail(Scratch *scratch, const char *chip, int channel, const char *rail,
                                    int millivolts, int milliamperes) {
    Arena *arena = &scratch->arena;
    const char *folder = path_join(arena, "bus/i2c/drivers/ina3221", chip);
    write_with_folders(scratch, arena_printf(arena, "%s/in%d_label", folder, channel),
                       arena_printf(arena, "%s\n", rail));
    write_with_folders(scratch, arena_printf(arena, "%s/in%d_input", folder, channel),
                       arena_printf(arena, "%d\n", millivolts));
    write_with_folders(scratch, arena_printf(arena, "%s/curr%d_input", folder, channel),
                       arena_printf(arena, "%d\n", milliamperes));
}

/* A Nano whose GPU draws 2 W, and the rest 3 W. */
static inline void write_nano(Scratch *scratch) {
    write_iio_rail(scratch, "6-0040/iio:device0", 0, "POM_5V_IN", "5000");
    write_iio_rail(scratch, "6-0040/iio:device0", 1, "POM_5V_GPU", "2000");
    write_iio_rail(scratch, "6-0040/iio:device0", 2, "POM_5V_CPU", "1100");
}

#endif
