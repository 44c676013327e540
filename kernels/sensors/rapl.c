#include "kernels/sensors/rapl.h"

#include "base/file.h"
#include "base/file_glob.h"
#include "kernels/sensors/sysfs.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *path;
    double range_uj, last_uj;
} Zone;

typedef struct {
    VEC(Zone) zones;
    double total_uj;
} Rapl;

/* A value outside the counter's range would pass for a wrap-around. */
static double zone_uj(const Zone *zone) {
    const double value = sysfs_reading(zone->path);
    return value >= 0 && value <= zone->range_uj ? value : NAN;
}

static double read_j(void *context) {
    Rapl *rapl = context;
    for (size_t i = 0; i < rapl->zones.count; i++) {
        Zone *zone = &rapl->zones.items[i];
        const double now_uj = zone_uj(zone);
        if (isnan(now_uj))
            return NAN;
        rapl->total_uj += now_uj - zone->last_uj + (now_uj < zone->last_uj ? zone->range_uj : 0);
        zone->last_uj = now_uj;
    }
    return rapl->total_uj * 1e-6;
}

Meter rapl_open(Arena *arena, const char *root) {
    const TextList folders = file_glob(arena, root, "class/powercap/intel-rapl:*");
    Rapl *rapl = ARENA_NEW(arena, Rapl);
    bool has_package = false;
    for (size_t i = 0; i < folders.count; i++) {
        const SysfsText name = sysfs_text(path_join(arena, folders.items[i], "name"));
        const bool is_package = strncmp(name.text, "package", strlen("package")) == 0;
        if (!*name.text) /* it may be a package */
            return (Meter){0};
        /* "core" and "uncore" are parts of a package, and "psys" contains it: they would count twice. */
        if (!is_package && strcmp(name.text, "dram") != 0)
            continue;
        Zone zone = {.path = path_join(arena, folders.items[i], "energy_uj"),
                     .range_uj = sysfs_reading(path_join(arena, folders.items[i], "max_energy_range_uj"))};
        zone.last_uj = zone_uj(&zone);
        if (isnan(zone.last_uj))
            return (Meter){0};
        VEC_PUSH(arena, &rapl->zones, zone);
        has_package = has_package || is_package;
    }
    return has_package ? (Meter){read_j, rapl, "rapl"} : (Meter){0};
}
