/* The host's energy, from the RAPL counters in Linux's powercap tree: packages and their memory. */
#ifndef KERNELS_SENSORS_RAPL_H
#define KERNELS_SENSORS_RAPL_H

#include "base/arena.h"
#include "kernels/sensors/meter.h"

#define RAPL_SYSTEM_ROOT "/sys/class/powercap"

/* No meter unless every package's counter under `root` is readable. It must be read at least once between two
   wrap-arounds, which are minutes apart. It lives in `arena`. */
Meter rapl_open(Arena *arena, const char *root);

#endif
