/* The power rails of Jetson modules, from their INA3221 monitors. docs/sensors.md says which rails count. */
#ifndef KERNELS_SENSORS_INA3221_H
#define KERNELS_SENSORS_INA3221_H

#include "base/arena.h"
#include "kernels/sensors/meter.h"

/* `root` stands for /sys. No meter unless the rails are those of a module that we know, and are readable.
   The meter's name lives in `arena`; integrator.h has its other rules. */
Meter ina3221_open_board(Arena *arena, const char *root);
Meter ina3221_open_host(Arena *arena, const char *root);

#endif
