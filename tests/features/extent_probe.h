/* Between the program that test_extent writes and extent_probe.c, which runs it. */
#ifndef TESTS_FEATURES_EXTENT_PROBE_H
#define TESTS_FEATURES_EXTENT_PROBE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

typedef void ProbedFunction(int n, int m, int *a, int *b, int (*g)[12], const int *x, unsigned *out);

typedef enum {
    PROMISE_SOUND, /* the ranges hold all that it touches */
    PROMISE_TIGHT, /* they also end at elements that it touches, if there are any */
    PROMISE_EXACT, /* and else they are empty */
    PROMISE_COUNT
} Promise;

typedef struct {
    const char *name;
    ProbedFunction *run, *find_ranges;
    Promise promise;
} Probed;

extern const Probed probed[];
extern const size_t probed_count;

void probe_range(const void *array, long long first, long long end, bool is_overwritten);
_Noreturn void probe_give_up(void);

#define REQUIRE(condition) ((condition) ? (void)0 : probe_give_up())

static inline long long min64(long long a, long long b) {
    return a < b ? a : b;
}

static inline long long max64(long long a, long long b) {
    return a > b ? a : b;
}

static inline long long floor_div64(long long a, long long b) {
    return a / b - (a % b < 0);
}

#endif
