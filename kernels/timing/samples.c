#include "kernels/timing/samples.h"

#include "base/clock.h"

#include <math.h>
#include <stdlib.h>

/* Bounds the search for a batch size when the work takes no time, as it does once the device has failed. */
enum { MAX_REPEATS = 1 << 22 };

void samples_add(Samples *samples, double value) {
    if (samples->count < SAMPLES_MAX)
        samples->values[samples->count++] = value;
}

static int compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double quantile(const Samples *sorted, double share) {
    const double place = share * (double)(sorted->count - 1);
    const double below = sorted->values[(size_t)floor(place)], above = sorted->values[(size_t)ceil(place)];
    return below + (above - below) * (place - floor(place));
}

Summary samples_summarise(const Samples *samples) {
    if (samples->count == 0)
        return (Summary){NAN, NAN, 0};
    Samples sorted = *samples;
    qsort(sorted.values, sorted.count, sizeof *sorted.values, compare_doubles);
    const double median = quantile(&sorted, 0.5);
    return (Summary){median, (quantile(&sorted, 0.75) - quantile(&sorted, 0.25)) / median, sorted.count};
}

bool samples_suffice(const Samples *samples, double elapsed_s, Budget budget) {
    enum { FEW = 3, ENOUGH_TO_JUDGE = 7 };
    const size_t count = samples->count;
    if (count == 0 || elapsed_s < budget.least_s)
        return count == SAMPLES_MAX;
    if (count == SAMPLES_MAX || elapsed_s >= budget.slow_s || (count >= FEW && elapsed_s >= budget.most_s))
        return true;
    /* The spread of two samples is half their difference; a median's standard error is about spread /
     * sqrt(n). */
    const double spread = samples_summarise(samples).spread;
    return count == 2 ? elapsed_s >= budget.most_s && spread < 0.025
                      : count >= ENOUGH_TO_JUDGE && spread < 0.01 * sqrt((double)count);
}

bool samples_count_cold(Budget budget, double seconds) {
    return seconds >= budget.most_s / 2;
}

static double time_once(Load load, long repeats) {
    const double start_s = clock_now_s();
    load.run(load.context, repeats);
    return clock_now_s() - start_s;
}

/* The repeats that take about `batch_s`. `last_s` gets the time that they took. */
static long choose_batch(Load load, double batch_s, double *last_s) {
    long repeats = 1;
    while ((*last_s = time_once(load, repeats)) < batch_s / 2 && repeats < MAX_REPEATS)
        repeats = lround(fmin((double)repeats * fmin(batch_s / *last_s, 16), MAX_REPEATS));
    return repeats;
}

double samples_time_batches(Load load, double batch_s) {
    /* A slow first run must not choose the batch. Long work spends little of its time warming up. */
    const double first_s = time_once(load, 1);
    double last_s = first_s;
    const long repeats = first_s > 20 * batch_s ? 1 : choose_batch(load, batch_s, &last_s);
    Samples samples = {0};
    samples_add(&samples, last_s);
    while (samples.count < 3)
        samples_add(&samples, time_once(load, repeats));
    return samples_summarise(&samples).median / (double)repeats;
}
