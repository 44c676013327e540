/* Seeded random numbers, the same on every machine (SplitMix64).
   C leaves the order of a call's arguments open, so no expression may draw twice. */
#ifndef KERNELS_SYNTH_RANDOM_H
#define KERNELS_SYNTH_RANDOM_H

#include "base/arena.h"

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* From 0 to count - 1. */
static inline int random_below(Random *random, int count) {
    assert(count > 0);
    return (int)(random_next(random) % (uint64_t)count);
}

/* Both ends included. */
static inline int random_between(Random *random, int least, int most) {
    return least + random_below(random, most - least + 1);
}

static inline bool random_chance(Random *random, int percent) {
    return random_below(random, 100) < percent;
}

/* An index, as likely as its weight. */
static inline int random_weighted(Random *random, const int *weights, size_t count) {
    int total = 0, index = 0;
    for (size_t i = 0; i < count; i++)
        total += weights[i];
    for (int left = random_below(random, total); (size_t)index + 1 < count && left >= weights[index]; index++)
        left -= weights[index];
    return index;
}

#define RANDOM_ITEM(random, array) ((array)[random_below((random), (int)COUNT_OF(array))])
#define RANDOM_INDEX(random, weights) random_weighted((random), (weights), COUNT_OF(weights))

#endif
