/* Repeated timings and their summary. */
#ifndef KERNELS_TIMING_SAMPLES_H
#define KERNELS_TIMING_SAMPLES_H

#include <stdbool.h>
#include <stddef.h>

/* Work that can be repeated. `run` returns when all of it has finished. */
typedef struct {
    void (*run)(void *context, long repeats);
    void *context;
} Load;

enum { SAMPLES_MAX = 128 };

typedef struct {
    double values[SAMPLES_MAX];
    size_t count;
} Samples;

typedef struct {
    double median;
    double spread; /* the interquartile range over the median */
    size_t count;
} Summary;

/* Ignores a value beyond SAMPLES_MAX. */
void samples_add(Samples *samples, double value);
/* The median and spread of no samples are NaN. */
Summary samples_summarise(const Samples *samples);

/* Sampling takes `least_s` if the median is then known to 1%, and otherwise `most_s`, with three samples or
   two that agree. After `slow_s` one sample will do. */
typedef struct {
    double least_s, most_s, slow_s;
} Budget;

bool samples_suffice(const Samples *samples, double elapsed_s, Budget budget);
/* Whether a call was so long that cold caches hardly slowed it. */
bool samples_count_cold(Budget budget, double seconds);

/* Seconds per repeat, warm: the median of three batches of about `batch_s` each. */
double samples_time_batches(Load load, double batch_s);

#endif
