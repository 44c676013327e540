#include "model/cost/timing.h"

#include <math.h>

double timing_total(const Timing *timing) {
    double total = 0;
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++)
        total += timing->seconds[cause];
    return total;
}

Cause timing_largest(const Timing *timing) {
    Cause largest = 0;
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++)
        if (timing->seconds[cause] > timing->seconds[largest])
            largest = cause;
    return largest;
}

double timing_share(const Timing *timing, Cause cause) {
    return timing->seconds[cause] > 0 ? timing->seconds[cause] / timing_total(timing) : 0;
}

void timing_add(Timing *sum, const Timing *part, double times) {
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++)
        sum->seconds[cause] += part->seconds[cause] * times;
}

/* The 3-norm: two equally busy resources take a quarter longer than one. */
Timing timing_overlap(const Timing *resources, size_t count) {
    double cubes = 0;
    for (size_t i = 0; i < count; i++) {
        const double busy = timing_total(&resources[i]);
        cubes += busy * busy * busy;
    }
    const double total = cbrt(cubes);
    Timing result = {0};
    for (size_t i = 0; total > 0 && i < count; i++) {
        const double load = timing_total(&resources[i]) / total;
        timing_add(&result, &resources[i], load * load);
    }
    return result;
}

double mix_price(const OpMix *counts, const OpMix *prices) {
    double price = 0;
    for (NumType type = 0; type < NUM_TYPE_COUNT; type++)
        for (WorkOp op = 0; op < WORK_OP_COUNT; op++)
            price += counts->count[type][op] * (prices ? prices->count[type][op] : 1);
    return price;
}

double mix_total(const OpMix *counts) {
    return mix_price(counts, NULL);
}
