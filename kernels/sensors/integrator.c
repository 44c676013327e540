#include "kernels/sensors/integrator.h"

#include "base/arena.h"
#include "base/clock.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* A dozen samples in the shortest timing, and few enough not to disturb it. */
static const double sample_interval_s = 0.01;

typedef struct {
    ReadWatts *read_w;
    void *sensor;
    pthread_mutex_t lock; /* guards the rest */
    double joules, last_w, last_s;
    bool has_gap;
} Integrator;

/* By the trapezoid rule. */
static void sample(Integrator *integrator) {
    const double watts = integrator->read_w(integrator->sensor), now_s = clock_now_s();
    const double joules = (watts + integrator->last_w) / 2 * (now_s - integrator->last_s);
    if (isnan(joules))
        integrator->has_gap = true;
    else
        integrator->joules += joules;
    integrator->last_w = watts;
    integrator->last_s = now_s;
}

static _Noreturn void *keep_sampling(void *context) {
    Integrator *integrator = context;
    for (;;) {
        clock_sleep(sample_interval_s);
        pthread_mutex_lock(&integrator->lock);
        sample(integrator);
        pthread_mutex_unlock(&integrator->lock);
    }
}

static double read_j(void *context) {
    Integrator *integrator = context;
    pthread_mutex_lock(&integrator->lock);
    sample(integrator);
    const double joules = integrator->has_gap ? NAN : integrator->joules;
    integrator->has_gap = false;
    pthread_mutex_unlock(&integrator->lock);
    return joules;
}

Meter integrator_start(ReadWatts *read_w, const void *sensor, size_t sensor_bytes, const char *name) {
    const double watts = read_w(sensor);
    if (isnan(watts))
        return (Meter){0};
    Integrator *integrator = checked_realloc(NULL, sizeof *integrator);
    *integrator = (Integrator){.read_w = read_w,
                               .sensor = memcpy(checked_realloc(NULL, sensor_bytes), sensor, sensor_bytes),
                               .lock = PTHREAD_MUTEX_INITIALIZER,
                               .last_w = watts,
                               .last_s = clock_now_s()};
    pthread_t sampler;
    if (pthread_create(&sampler, NULL, keep_sampling, integrator) != 0) {
        free(integrator->sensor);
        free(integrator);
        return (Meter){0};
    }
    pthread_detach(sampler);
    return (Meter){read_j, integrator, name};
}
