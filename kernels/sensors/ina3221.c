#include "kernels/sensors/ina3221.h"

#include "base/file_glob.h"
#include "base/strbuf.h"
#include "kernels/sensors/integrator.h"
#include "kernels/sensors/sysfs.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { CHANNELS = 3, MAX_TERMS = 5 };

/* Rails to add up; one that starts with '-' is subtracted. */
typedef const char *const Formula[MAX_TERMS];

/* A port's energy is the board's plus the host's, so the host is the module without the GPU's own rail. */
static const struct {
    Formula board, host;
} modules[] = {
    {{"VDD_GPU"}, {"VDD_IN", "-VDD_GPU"}},             /* TX1 */
    {{"VDD_SYS_GPU"}, {"VDD_IN", "-VDD_SYS_GPU"}},     /* TX2 */
    {{"POM_5V_GPU"}, {"POM_5V_IN", "-POM_5V_GPU"}},    /* Nano */
    {{"GPU"}, {"CPU", "SOC", "CV", "VDDRQ", "SYS5V"}}, /* AGX Xavier */
    {{"VDD_GPU_SOC"}, {"VDD_CPU_CV", "VIN_SYS_5V0"}},  /* AGX Orin; the 5 V rail feeds the memory's */
    {{"VDD_GPU"}, {"VDD_CPU_SOC_MSS", "VIN_SYS_5V0"}}, /* AGX Thor */
    {{"VDD_CPU_GPU_CV"}, {"VDD_IN"}}, /* Xavier NX, Orin NX, Orin Nano: the GPU has no rail of its own */
};

/* A GPU that rests is switched off, and its rail reads 0. This much, far below the monitor's step, keeps its
   counter moving, since one that stands still passes for a broken one. */
static const double switched_off_w = 1e-3;

/* Milliwatts are in `path`, or else millivolts, with milliamperes in `current_path`. */
typedef struct {
    char path[PATH_MAX], current_path[PATH_MAX];
    double sign;
} Term;

typedef struct {
    Term terms[MAX_TERMS];
    size_t count;
    double least_w;
} Sum;

static double read_w(const void *sensor) {
    const Sum *sum = sensor;
    double watts = 0;
    for (const Term *term = sum->terms; term < sum->terms + sum->count; term++)
        watts += term->sign * 1e-3 * sysfs_reading(term->path) *
                 (*term->current_path ? 1e-3 * sysfs_reading(term->current_path) : 1);
    return isnan(watts) ? NAN : fmax(watts, sum->least_w);
}

static bool is_labelled(const char *path, const char *rail) {
    return strcmp(sysfs_text(path).text, rail) == 0;
}

/* NVIDIA's own driver, up to JetPack 4. Its folder is iio:deviceN or iio_device, and channels start at 0. */
static bool find_in_iio(Arena *arena, const char *root, const char *rail, Term *term) {
    const TextList folders = file_glob(arena, root, "bus/i2c/drivers/ina3221x/*/iio[:_]device*");
    for (size_t i = 0; i < folders.count; i++)
        for (int channel = 0; channel < CHANNELS; channel++)
            if (is_labelled(arena_printf(arena, "%s/rail_name_%d", folders.items[i], channel), rail)) {
                snprintf(term->path, sizeof term->path, "%s/in_power%d_input", folders.items[i], channel);
                return true;
            }
    return false;
}

/* Linux's driver, from JetPack 5 on. Channels start at 1; those above 3 are shunt voltages and sums. */
static bool find_in_hwmon(Arena *arena, const char *root, const char *rail, Term *term) {
    const TextList folders = file_glob(arena, root, "bus/i2c/drivers/ina3221/*/hwmon/hwmon*");
    for (size_t i = 0; i < folders.count; i++)
        for (int channel = 1; channel <= CHANNELS; channel++)
            if (is_labelled(arena_printf(arena, "%s/in%d_label", folders.items[i], channel), rail)) {
                snprintf(term->path, sizeof term->path, "%s/in%d_input", folders.items[i], channel);
                snprintf(term->current_path, sizeof term->current_path, "%s/curr%d_input", folders.items[i],
                         channel);
                return true;
            }
    return false;
}

/* NULL if a rail is missing. */
static Sum *find_rails(Arena *arena, const char *root, Formula formula) {
    Sum *sum = ARENA_NEW(arena, Sum);
    for (; sum->count < MAX_TERMS && formula[sum->count]; sum->count++) {
        const bool is_subtracted = formula[sum->count][0] == '-';
        const char *rail = formula[sum->count] + is_subtracted;
        Term *term = &sum->terms[sum->count];
        term->sign = is_subtracted ? -1 : 1;
        if (!find_in_hwmon(arena, root, rail, term) && !find_in_iio(arena, root, rail, term))
            return NULL;
    }
    return sum;
}

static Meter start(Arena *arena, const Sum *sum, Formula formula) {
    StrBuf name = {0};
    for (size_t i = 0; i < sum->count; i++)
        strbuf_printf(&name, "%s%s", i == 0 ? "ina3221 " : formula[i][0] == '-' ? "" : "+", formula[i]);
    return integrator_start(read_w, sum, sizeof *sum, strbuf_finish(&name, arena));
}

Meter ina3221_open_board(Arena *arena, const char *root) {
    for (size_t i = 0; i < COUNT_OF(modules); i++) {
        Sum *sum = find_rails(arena, root, modules[i].board);
        if (sum) {
            sum->least_w = switched_off_w;
            return start(arena, sum, modules[i].board);
        }
    }
    return (Meter){0};
}

Meter ina3221_open_host(Arena *arena, const char *root) {
    for (size_t i = 0; i < COUNT_OF(modules); i++) {
        const Sum *sum =
            find_rails(arena, root, modules[i].board) ? find_rails(arena, root, modules[i].host) : NULL;
        if (sum)
            return start(arena, sum, modules[i].host);
    }
    return (Meter){0};
}
