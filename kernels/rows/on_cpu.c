#include "kernels/rows/on_cpu.h"

#include "base/clock.h"
#include "kernels/rows/mishap.h"

#include <math.h>

/* A shorter first call is mostly page faults and cold code. */
static const double warm_call_s = 2e-3;
static const double too_long_to_try_s = 1;
/* Reading the clock around a single call. */
static const double clock_s = 3e-7;

static void call(void *context, long repeats) {
    Buffers *buffers = context;
    for (long i = 0; i < repeats; i++)
        suite_run(buffers->driver, &buffers->run, SUITE_CPU);
}

static void restore(void *context) {
    buffers_restore(context);
}

Repeated on_cpu_calls(Buffers *buffers, bool is_restored) {
    return (Repeated){{call, buffers}, restore, is_restored ? 1 : 0};
}

/* Calls made before the timing, which count if they were long. 0 for none. */
typedef struct {
    double fresh_s, again_s;
} EarlyCalls;

/* Gives up, with no samples, if the values drift. */
static Summary time_calls(Row *row, EarlyCalls early, double *watts) {
    const Meter meter = row->rig->host_meter;
    const bool is_restored = row->result->cpu_is_restored;
    const double start_j = meter_read_j(meter), start_s = clock_now_s();
    Sampler sampler = sampler_start(on_cpu_calls(&row->buffers, is_restored), row->rig->cpu_budget);
    sampler_offer(&sampler, early.fresh_s);
    sampler_offer(&sampler, is_restored ? 0 : early.again_s);
    /* The host's power needs a call of its own. */
    for (bool needs_call = meter.read_j; needs_call || !sampler_is_done(&sampler); needs_call = false) {
        sampler_step(&sampler);
        if (!is_restored && row->repeats == REPEATS_EVOLVE && !buffers_are_steady(&row->buffers))
            return (Summary){0};
    }
    const double joules = meter_read_j(meter) - start_j;
    *watts = joules > 0 ? joules / (clock_now_s() - start_s) : NAN;
    return is_restored || buffers_are_steady(&row->buffers) ? samples_summarise(&sampler.samples)
                                                            : (Summary){0};
}

/* Restoring disturbs the caches, so it is the second choice. */
static Summary time_version(Row *row, EarlyCalls early, double *watts) {
    const Summary seconds = time_calls(row, early, watts);
    if (seconds.count > 0)
        return seconds;
    row->repeats = REPEATS_EVOLVE;
    row->result->cpu_is_restored = true;
    return time_calls(row, early, watts);
}

static double time_fresh_call(Row *row, double first_s) {
    Sampler sampler = sampler_start(on_cpu_calls(&row->buffers, true), row->rig->cpu_budget);
    double fresh_s = first_s;
    for (int i = 0; i < 3 && fresh_s < warm_call_s; i++)
        fresh_s = fmin(fresh_s, sampler_run_batch(&sampler));
    return fresh_s;
}

/* Calls the function on its own results. Integers that go on changing may be counts or indices. */
static Repeats try_again(Row *row, EarlyCalls *early) {
    if (early->fresh_s >= too_long_to_try_s)
        return REPEATS_DIFFER;
    const double start_s = clock_now_s();
    const bool has_survived = mishap_survives((Load){call, &row->buffers});
    early->again_s = clock_now_s() - start_s;
    if (!has_survived || !buffers_are_intact(&row->buffers, "C", &(Diag){0})) {
        EACH_BUFFER(buffer, &row->buffers) {
            pool_mend_fence(&buffer->block);
        }
        return REPEATS_DIFFER;
    }
    const OutputChange change = judge_change(&row->judge);
    return change == CHANGED_NOTHING  ? REPEATS_ALIKE
           : change == CHANGED_FLOATS ? REPEATS_EVOLVE
                                      : REPEATS_DIFFER;
}

/* As when a second call finds its array sorted. A fresh call is colder, by up to the time that restoring
   takes, so a small difference proves nothing unless the call is long. */
static bool is_other_work(Budget budget, double fresh_s, double again_s, double restore_s) {
    const double factor = samples_count_cold(budget, fresh_s) ? 1.3 : 2;
    return fresh_s > factor * again_s + restore_s + clock_s || again_s > factor * fresh_s;
}

/* A neighbour may have slowed either side, so both are timed anew before that is believed. */
static void prefer_fresh_if_other(Row *row, EarlyCalls early) {
    RowResult *result = row->result;
    const Budget budget = row->rig->cpu_budget;
    const double again_s = samples_count_cold(budget, early.fresh_s) ? early.again_s : result->cpu.median;
    if (!is_other_work(budget, early.fresh_s, again_s, 0))
        return;
    const double start_s = clock_now_s();
    buffers_restore(&row->buffers);
    const double restore_s = clock_now_s() - start_s;
    double watts = NAN;
    result->cpu_is_restored = true;
    const Summary fresh = time_calls(row, early, &watts);
    result->cpu_is_restored = false;
    if (!is_other_work(budget, fresh.median, again_s, restore_s))
        return;
    result->cpu = time_calls(row, (EarlyCalls){0}, &result->cpu_w);
    if (result->cpu.count == 0 || is_other_work(budget, fresh.median, result->cpu.median, restore_s)) {
        row->repeats = REPEATS_DIFFER;
        result->cpu_is_restored = true;
        result->cpu = fresh;
        result->cpu_w = watts;
    }
}

bool on_cpu_one_thread(Row *row) {
    Buffers *buffers = &row->buffers;
    RowResult *result = row->result;
    EarlyCalls early = {0};
    mishap_scene("C", buffers);
    buffers_hand_to(buffers, buffers->driver);
    if (!buffers_call(buffers, "C", &early.fresh_s, &result->note) ||
        !judge_open(&row->judge, buffers, &result->note))
        return false;
    const bool may_differ = row->is_unknown_code && buffers_have_state(buffers);
    if (row->rig->setup.effort == ROW_CHECKING) {
        row->repeats = may_differ ? REPEATS_DIFFER : REPEATS_ALIKE;
        return true;
    }
    if (may_differ) {
        early.fresh_s = time_fresh_call(row, early.fresh_s);
        row->repeats = try_again(row, &early);
    }
    result->cpu_is_restored = row->repeats == REPEATS_DIFFER;
    result->cpu = time_version(row, early, &result->cpu_w);
    if (may_differ && !result->cpu_is_restored)
        prefer_fresh_if_other(row, early);
    return true;
}

bool on_cpu_threads(Row *row, const SuiteKernel *driver) {
    const Threads *threads = &row->rig->threads;
    RowResult *result = row->result;
    EarlyCalls early = {0};
    mishap_scene("OpenMP", &row->buffers);
    buffers_hand_to(&row->buffers, driver);
    threads_begin(threads);
    const bool is_sound = buffers_call(&row->buffers, "OpenMP", &early.fresh_s, &result->note);
    threads_end(threads);
    if (!is_sound || !judge_accepts(&row->judge, "OpenMP", &result->note))
        return false;
    if (row->rig->setup.effort != ROW_CHECKING) {
        threads_begin(threads);
        result->cpu_threads = time_version(row, early, &result->cpu_threads_w);
        threads_end(threads);
    }
    return true;
}
