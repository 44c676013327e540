#include "kernels/sensors/meter.h"

#include "base/clock.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

static const double tick_timeout_s = 1, poll_interval_s = 2e-4;

typedef struct {
    Meter meter;
    double settle_s, at_least_s;
    SteadyPower power;
    atomic_bool is_done;
} Watch;

double meter_read_j(Meter meter) {
    return meter.read_j ? meter.read_j(meter.context) : NAN;
}

static MeterReading read_now(Meter meter) {
    const double joules = meter_read_j(meter);
    return (MeterReading){joules, clock_now_s()};
}

/* The tick fell between two reads, so its time is taken as their middle. */
MeterReading meter_next_tick(Meter meter) {
    const MeterReading first = read_now(meter);
    for (MeterReading last = first; !isnan(last.joules) && last.time_s < first.time_s + tick_timeout_s;) {
        clock_sleep(poll_interval_s);
        const MeterReading next = read_now(meter);
        if (next.joules > first.joules)
            return (MeterReading){next.joules, (last.time_s + next.time_s) / 2};
        last = next;
    }
    return (MeterReading){NAN, NAN};
}

static void *watch_counter(void *context) {
    Watch *watch = context;
    clock_sleep(watch->settle_s);
    const MeterReading opening = meter_next_tick(watch->meter);
    if (!isnan(opening.joules)) {
        clock_sleep(watch->at_least_s);
        const MeterReading closing = meter_next_tick(watch->meter);
        const double window_s = closing.time_s - opening.time_s;
        watch->power = (SteadyPower){(closing.joules - opening.joules) / window_s, window_s};
    }
    atomic_store(&watch->is_done, true);
    return NULL;
}

SteadyPower meter_steady_power(Meter meter, Load load, double settle_s, double at_least_s) {
    Watch watch = {meter, settle_s, at_least_s, {NAN, NAN}, false};
    pthread_t watcher;
    if (meter.read_j && pthread_create(&watcher, NULL, watch_counter, &watch) == 0) {
        while (!atomic_load(&watch.is_done))
            load.run(load.context, 1);
        pthread_join(watcher, NULL);
    }
    return watch.power;
}

static void rest(void *context, long repeats) {
    (void)context;
    clock_sleep(5e-3 * (double)repeats);
}

Load meter_idle_load(void) {
    return (Load){rest, NULL};
}
