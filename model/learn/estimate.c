#include "model/learn/estimate.h"

#include "features/table/totals.h"

#include <assert.h>
#include <math.h>

/* The inputs say which regime the physics found, not how large the problem is, so that a correction carries
   over to other sizes and machines. */

static void put(Inputs *inputs, const char *name, double value) {
    assert(inputs->count < SVR_MAX_INPUTS);
    inputs->names[inputs->count] = name;
    inputs->values[inputs->count++] = value;
}

/* Rises from 0 at `low` to 1 at `high`, on a logarithmic scale. */
static double ramp(double value, double low, double high) {
    return log(fmin(fmax(value, low), high) / low) / log(high / low);
}

static void put_shares(Inputs *inputs, const Timing *timing) {
    for (Cause cause = 0; cause < CAUSE_TRANSFER; cause++)
        put(inputs, cause_name(cause), timing_share(timing, cause));
}

static Inputs inputs_for(Figure figure, const Estimate *estimate, double footprint_bytes) {
    Inputs inputs = {0};
    if (figure == FIG_CPU_S || figure == FIG_CPU_THREADS_S) {
        const Timing *timing = figure == FIG_CPU_S ? &estimate->cpu.one_thread : &estimate->cpu.all_threads;
        put_shares(&inputs, timing);
        put(&inputs, "vectorised", estimate->cpu.vector_share / 2);
        put(&inputs, "trips", ramp(estimate->cpu.mean_trips, 4, 256) / 2);
        put(&inputs, "footprint", ramp(footprint_bytes, 1e5, 1e8) / 2);
        put(&inputs, "duration", ramp(timing_total(timing), 1e-5, 1e-2) / 2);
        return inputs;
    }
    const GpuLoad *load = &estimate->gpu.load;
    if (figure == FIG_GPU_KERNEL_S)
        put_shares(&inputs, &estimate->gpu.timing);
    else
        put(&inputs, cause_name(CAUSE_LAUNCHES), timing_share(&estimate->gpu.timing, CAUSE_LAUNCHES));
    put(&inputs, "arithmetic_load", load->arithmetic);
    put(&inputs, "l1_load", load->l1);
    put(&inputs, "l2_load", load->l2);
    put(&inputs, "dram_load", load->dram);
    put(&inputs, "sm_load", load->sms / 2);
    put(&inputs, "duration", ramp(timing_total(&estimate->gpu.timing), 1e-5, 1e-3) / 2);
    return inputs;
}

Inputs estimate_input_names(Figure figure) {
    return inputs_for(figure, &(Estimate){0}, 0);
}

static double guessed_bytes_share(const Workload *work) {
    double bytes = 0;
    for (size_t i = 0; i < work->array_count; i++)
        if (work->arrays[i].bytes_assumed && !work->arrays[i].is_private)
            bytes += work->arrays[i].bytes;
    return bytes / fmax(1, total_array_bytes(work));
}

Estimate estimate_region(const Profile *profile, const Workload *work, const PredictOptions *options,
                         Arena *arena) {
    Arena scratch = {0};
    Estimate estimate = {.cpu = cpu_cost(&profile->cpu, work, &scratch)};
    if (work->has_port)
        estimate.gpu = gpu_cost(&profile->gpu, work, arena, &scratch);
    if (work->has_port && !options->resident)
        estimate.transfer = transfer_cost(&profile->gpu, work, options->pinned);
    arena_free(&scratch);
    estimate.watts = options->cpu_full_watts > 0
                         ? watts_of(profile, options->cpu_idle_watts, options->cpu_full_watts)
                         : watts_of(profile, profile->cpu.idle_w, profile->cpu.full_w);
    estimate.figures[FIG_CPU_S] = timing_total(&estimate.cpu.one_thread);
    estimate.figures[FIG_CPU_THREADS_S] = timing_total(&estimate.cpu.all_threads);
    estimate.figures[FIG_GPU_KERNEL_S] = timing_total(&estimate.gpu.timing);
    estimate.figures[FIG_GPU_KERNEL_W] = estimate.gpu.watts;
    estimate.figures[FIG_GPU_TRANSFER_S] = estimate.transfer.upload_s + estimate.transfer.download_s;
    figures_derive(estimate.figures, &estimate.watts);
    estimate.max_gpu_w = profile->gpu.power.power_limit_w > 0 ? profile->gpu.power.power_limit_w : INFINITY;
    estimate.guessed_share = fmax(estimate.cpu.guessed_share, guessed_bytes_share(work));
    for (Figure figure = 0; figure < FIG_GPU_TRANSFER_S; figure++)
        estimate.inputs[figure] = inputs_for(figure, &estimate, total_array_bytes(work));
    return estimate;
}
