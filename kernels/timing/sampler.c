#include "kernels/timing/sampler.h"

#include "base/clock.h"

#include <math.h>

/* MAX_BATCH bounds the search when the work takes no time, as it does once the device has failed. */
enum { BATCHES_IN_LEAST = 16, MAX_BATCH = 1 << 20, MAX_GROWTH = 16 };

Sampler sampler_start(Repeated work, Budget budget) {
    return (Sampler){.work = work, .budget = budget, .batch = 1, .start_s = clock_now_s()};
}

void sampler_offer(Sampler *sampler, double seconds) {
    if (!samples_count_cold(sampler->budget, seconds))
        return;
    samples_add(&sampler->samples, seconds);
    sampler->start_s -= seconds;
}

double sampler_run_batch(Sampler *sampler) {
    const Repeated *work = &sampler->work;
    double seconds = 0;
    for (long left = sampler->batch, repeats = left; left > 0; left -= repeats) {
        if (work->period > 0) {
            if (sampler->unrestored_left == 0) {
                const double before_s = clock_now_s();
                work->restore(work->load.context);
                sampler->restoring_s += clock_now_s() - before_s;
                sampler->unrestored_left = work->period;
            }
            repeats = left < sampler->unrestored_left ? left : sampler->unrestored_left;
            sampler->unrestored_left -= repeats;
        }
        const double start_s = clock_now_s();
        work->load.run(work->load.context, repeats);
        seconds += clock_now_s() - start_s;
    }
    return seconds;
}

void sampler_step(Sampler *sampler) {
    const double wanted_s = sampler->budget.least_s / BATCHES_IN_LEAST, start_s = clock_now_s();
    const double seconds = sampler_run_batch(sampler), batch_s = clock_now_s() - start_s;
    /* A slow first batch, as when threads start, must not fix the size. */
    if (batch_s < wanted_s / 2 && sampler->samples.count < 3 && sampler->batch < MAX_BATCH) {
        sampler->batch = lround((double)sampler->batch * fmin(wanted_s / batch_s, MAX_GROWTH));
        sampler->samples.count = 0;
    } else {
        samples_add(&sampler->samples, seconds / (double)sampler->batch);
    }
}

bool sampler_is_done(const Sampler *sampler) {
    return samples_suffice(&sampler->samples, clock_now_s() - sampler->start_s, sampler->budget);
}

Summary sampler_finish(Sampler *sampler) {
    while (!sampler_is_done(sampler))
        sampler_step(sampler);
    return samples_summarise(&sampler->samples);
}
