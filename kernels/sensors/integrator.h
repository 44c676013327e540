/* Makes an energy counter of a sensor that tells only power. */
#ifndef KERNELS_SENSORS_INTEGRATOR_H
#define KERNELS_SENSORS_INTEGRATOR_H

#include "kernels/sensors/meter.h"

typedef double ReadWatts(const void *sensor); /* NaN if the read fails */

/* A thread samples the sensor until the process ends, so it keeps a copy of `sensor`, which must hold no
   pointers. Don't use the meter across a fork. After a failed sample the next read gives NaN, since the
   energy up to it is unknown. No meter if the first sample fails. */
Meter integrator_start(ReadWatts *read_w, const void *sensor, size_t sensor_bytes, const char *name);

#endif
