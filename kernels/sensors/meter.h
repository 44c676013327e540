/* Energy counters behind one interface, and the power of a steady load. */
#ifndef KERNELS_SENSORS_METER_H
#define KERNELS_SENSORS_METER_H

#include "kernels/timing/samples.h"

/* `Meter none = {0};` is a counter that the machine doesn't have. */
typedef struct {
    double (*read_j)(void *context); /* never falls; NaN if the read fails */
    void *context;
    const char *name; /* as profiles and rows record it, such as "nvml" */
} Meter;

/* NaN without a counter. */
double meter_read_j(Meter meter);

typedef struct {
    double joules, time_s;
} MeterReading;

/* Waits for the counter to rise. Both are NaN if it stands still. */
MeterReading meter_next_tick(Meter meter);

typedef struct {
    double watts, window_s; /* both NaN if there is no counter or it stands still */
} SteadyPower;

/* Repeats `load` while another thread watches the counter. A counter moves in ticks, so the window opens at
   the first tick after `settle_s`, and closes at the first one that is `at_least_s` later. */
SteadyPower meter_steady_power(Meter meter, Load load, double settle_s, double at_least_s);

/* A load that leaves the machine idle. */
Load meter_idle_load(void);

#endif
