/* The GPU board's energy counter, from NVML, which is loaded at run time. */
#ifndef KERNELS_SENSORS_NVML_H
#define KERNELS_SENSORS_NVML_H

#include "base/arena.h"
#include "kernels/sensors/meter.h"

/* The counter ticks every 100 ms. A load has to fill the tick before a window opens, and one of a little
   under three ticks closes on the third. */
#define NVML_SETTLE_S 0.12
#define NVML_WINDOW_S 0.26

typedef struct {
    Meter meter;          /* none without NVML, or on a board without the counter */
    double power_limit_w; /* NaN if unknown */
    char driver[96];      /* its version, or "unknown" */
} Board;

/* `pci_bus_id` picks the board, since NVML and CUDA number them differently. The meter lives in `arena`. */
Board nvml_open(Arena *arena, const char *pci_bus_id);

#endif
