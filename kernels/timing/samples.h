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
/* Sampling goes on until `budget_s` is spent and there are three samples; very slow work gets fewer. */
bool samples_suffice(const Samples *samples, double elapsed_s, double budget_s);

/* Seconds per repeat. Quick work is timed in batches, so that reading the clock doesn't count. */
Summary samples_time(Load load, double budget_s);
/* Seconds per repeat, warm: the median of three batches of about `batch_s` each. */
double samples_time_batches(Load load, double batch_s);

#endif
