/* Finds the sensors that this machine has (docs/sensors.md). Only for worker processes: a meter may keep a
   thread, and lives in `arena`. GPUWORTH_SYSFS in the environment names a folder to read in place of /sys. */
#ifndef KERNELS_SENSORS_SENSORS_H
#define KERNELS_SENSORS_SENSORS_H

#include "kernels/gpu/gpu.h"
#include "kernels/sensors/nvml.h"

/* RAPL, or else a Jetson's rails, or else none. */
Meter sensors_open_host(Arena *arena);
/* NVML's counter, or else a Jetson's rail for an integrated GPU, or else none. */
Board sensors_open_board(Arena *arena, const GpuIdentity *gpu);

#endif
