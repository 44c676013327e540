#include "kernels/sensors/rapl.h"

#include "base/file.h"
#include "kernels/sensors/sysfs.h"

#include <glob.h>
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

static double read_j(void *context) {
    Rapl *rapl = context;
    for (size_t i = 0; i < rapl->zones.count; i++) {
        Zone *zone = &rapl->zones.items[i];
        const double now_uj = sysfs_number(zone->path);
        if (isnan(now_uj))
            return NAN;
        rapl->total_uj += now_uj - zone->last_uj + (now_uj < zone->last_uj ? zone->range_uj : 0);
        zone->last_uj = now_uj;
    }
    return rapl->total_uj * 1e-6;
}

/* "core" and "uncore" are parts of a package, and "psys" contains it: they would count twice. */
static bool is_counted(Arena *arena, const char *zone) {
    const SysfsText name = sysfs_text(path_join(arena, zone, "name"));
    return strncmp(name.text, "package", strlen("package")) == 0 || strcmp(name.text, "dram") == 0;
}

Meter rapl_open(Arena *arena, const char *root) {
    glob_t found;
    if (glob(path_join(arena, root, "intel-rapl:*"), 0, NULL, &found) != 0)
        return (Meter){0};
    Rapl *rapl = ARENA_NEW(arena, Rapl);
    bool is_readable = true;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        if (!is_counted(arena, found.gl_pathv[i]))
            continue;
        Zone zone = {.path = path_join(arena, found.gl_pathv[i], "energy_uj")};
        zone.range_uj = sysfs_number(path_join(arena, found.gl_pathv[i], "max_energy_range_uj"));
        zone.last_uj = sysfs_number(zone.path);
        is_readable = is_readable && !isnan(zone.range_uj + zone.last_uj);
        VEC_PUSH(arena, &rapl->zones, zone);
    }
    globfree(&found);
    return is_readable && rapl->zones.count > 0 ? (Meter){read_j, rapl} : (Meter){0};
}
