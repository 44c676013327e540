/* Between the fake driver and CUDA code that a C++ compiler has built for it. */
#ifndef TESTS_KERNELS_FAKE_EMULATED_H
#define TESTS_KERNELS_FAKE_EMULATED_H

#include <stdbool.h>
#include <stddef.h>

/* The fake's CUfunction. A module has a function NAME_emulated that returns each. */
typedef struct {
    const char *name;
    void (*function)(void);
    void (*call)(void (*function)(void), void **args);
    size_t arg_count;
    const size_t *arg_bytes;
    const bool *is_pointer;
} EmulatedKernel;

typedef struct {
    unsigned x, y, z;
} EmulatedSides;

typedef struct {
    EmulatedSides thread, block, threads, blocks;
} EmulatedPlace;

/* Of the thread that is running. */
extern EmulatedPlace emulated_place;

void emulated_barrier(void);
/* Every lane in `mask` offers a value, and gets the one that lane `source` offered. */
unsigned long long emulated_shuffle(unsigned mask, unsigned long long value, unsigned source);

#endif
