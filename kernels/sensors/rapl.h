/* The host's energy, from the RAPL counters in Linux's powercap tree: packages and their memory. */
#ifndef KERNELS_SENSORS_RAPL_H
#define KERNELS_SENSORS_RAPL_H

#include "base/arena.h"
#include "kernels/sensors/meter.h"

/* `root` stands for /sys. No meter unless every package's counter is readable. Two reads measure the energy
   between them if each counter wrapped around at most once, which takes minutes. It lives in `arena`. */
Meter rapl_open(Arena *arena, const char *root);

#endif
