#include "kernels/timing/window.h"

#include "base/clock.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

enum { MAX_MOVES = 2, MAX_TICKS_FOR_ONE_EXECUTION = 10, MIN_SAMPLES = 3 };

/* A read of NVML's counter takes milliseconds in the driver, so the watcher sleeps through most of each tick.
   For a counter that moves more often, that sleep is the tick. */
static const double tick_s = 0.1, sleep_s = 0.088, settle_s = 0.04;

/* The ends of a tick are each uncertain by 2 ms. */
static const double agreement = 0.06;

typedef struct {
    Meter meter;
    int ticks;
    _Atomic double execution_s;
    atomic_bool is_reading, is_done;
    WindowPower power;
} Watch;

static double watts_between(MeterReading opening, MeterReading closing) {
    return (closing.joules - opening.joules) / (closing.time_s - opening.time_s);
}

/* The ticks that the window needs, now that `seen` have been read; `readings` holds their ends. */
static int ticks_needed(const Watch *watch, const MeterReading *readings, int seen) {
    const int for_execution = (int)fmin(ceil(watch->execution_s / tick_s), MAX_TICKS_FOR_ONE_EXECUTION);
    if (for_execution > watch->ticks || seen < watch->ticks)
        return for_execution > watch->ticks ? for_execution : watch->ticks;
    const MeterReading *first = &readings[seen - watch->ticks], *last = &readings[seen - 1];
    const double ratio = watts_between(first[0], first[1]) / watts_between(last[0], last[1]);
    return fabs(ratio - 1) > agreement && seen < watch->ticks + MAX_MOVES ? seen + 1 : watch->ticks;
}

static void *watch_counter(void *context) {
    Watch *watch = context;
    MeterReading readings[1 + WINDOW_MAX_TICKS + MAX_MOVES];
    clock_sleep(settle_s);
    watch->is_reading = true;
    readings[0] = meter_next_tick(watch->meter);
    int seen = 0, needed = 1;
    while (seen < needed && !isnan(readings[seen].joules)) {
        clock_sleep(fmax(readings[seen].time_s + sleep_s - clock_now_s(), 0));
        readings[++seen] = meter_next_tick(watch->meter);
        needed = ticks_needed(watch, readings, seen);
    }
    if (!isnan(readings[seen].joules))
        watch->power = (WindowPower){watts_between(readings[seen - needed], readings[seen]),
                                     readings[seen].time_s - readings[seen - needed].time_s,
                                     watts_between(readings[0], readings[1])};
    watch->is_done = true;
    return NULL;
}

WindowPower window_measure(Meter meter, Sampler *sampler, int ticks) {
    Watch watch = {.meter = meter, .ticks = ticks, .power = {NAN, NAN, NAN}};
    pthread_t watcher;
    if (meter.read_j && pthread_create(&watcher, NULL, watch_counter, &watch) == 0) {
        const Samples *samples = &sampler->samples;
        while (!watch.is_done) {
            watch.execution_s = samples->count > 0 ? samples->values[samples->count - 1] : 0;
            /* The reads may delay launches, so only work that is too slow to notice is timed during them. */
            if (!watch.is_reading || samples->count < MIN_SAMPLES)
                sampler_step(sampler);
            else
                sampler_run_batch(sampler);
        }
        pthread_join(watcher, NULL);
    }
    sampler_finish(sampler);
    return watch.power;
}
