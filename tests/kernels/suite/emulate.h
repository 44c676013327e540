/* Lets a C compiler take a suite kernel's .cu and .host.c, and runs each launch one thread at a time.
   Threads run from last to first, so that a port of a dependent loop gives other results than the loop. */
#ifndef TESTS_KERNELS_SUITE_EMULATE_H
#define TESTS_KERNELS_SUITE_EMULATE_H

#include <math.h>
#include <stdlib.h>

#include "kernels/suite/suite.h"

typedef struct {
    SuiteGrid grid;
    int x, y, z;          /* the running thread's place in the grid */
    unsigned long left;   /* threads still to run */
    unsigned long joined; /* calls of grid reductions */
} Emulator;

extern Emulator emulator;

/* Both fail the test on what a GPU wouldn't take: a grid beyond its limits, or a reduction that only some
   threads join. emulator_next is false when no thread is left. */
void emulator_start(SuiteGrid grid);
bool emulator_next(void);

/* Device memory is host memory. */
SuiteGpu emulator_gpu(void);

/* Stands in for device.cuh. */
#define KERNELS_SUITE_DEVICE_CUH
#define KERNEL static
#define __device__ // NOLINT(bugprone-reserved-identifier): CUDA's own name
#define THREAD_X emulator.x
#define THREAD_Y emulator.y
#define THREAD_Z emulator.z
#define atomicAdd(address, value) (*(address) += (value))
#define grid_add(total, value) (emulator.joined++, *(total) += (value))
#define grid_max(largest, value) (emulator.joined++, *(largest) = fmaxf(*(largest), value))

/* A call would convert an argument that a real launch copies bit for bit: the cast makes that an error. */
#define PASSED_TYPE(x) __typeof__(((void)0, (x)))
#define LAUNCH(kernel, grid, ...)                                                                            \
    for ((void)(void (*)(MAP(PASSED_TYPE, __VA_ARGS__)))kernel, emulator_start(grid); emulator_next();)      \
    kernel(__VA_ARGS__)

#endif
