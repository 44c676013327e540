#include "kernels/gpu/replay.h"

enum { COUNTER_BYTES = 4096 };

void replay_step(Gpu *gpu, const PortStep *step) {
    switch (step->kind) {
    case STEP_UPLOAD:
        GPU_CALL(gpu, cuMemcpyHtoD_v2, step->to, step->from, step->bytes);
        break;
    case STEP_DOWNLOAD:
        GPU_CALL(gpu, cuMemcpyDtoH_v2, step->to, step->from, step->bytes);
        break;
    case STEP_DEVICE_COPY:
        GPU_CALL(gpu, cuMemcpyDtoDAsync_v2, step->to, step->from, step->bytes, NULL);
        break;
    case STEP_SET:
        GPU_CALL(gpu, cuMemsetD8Async, step->to, step->value, step->bytes, NULL);
        break;
    case STEP_LAUNCH:
        if (!gpu->has_failed)
            gpu_check(gpu, step->name,
                      gpu->cuLaunchKernel(step->function, step->blocks[0], step->blocks[1], step->blocks[2],
                                          step->threads[0], step->threads[1], step->threads[2],
                                          step->shared_bytes, NULL, step->args, NULL));
        break;
    case STEP_SYNCHRONISE:
        gpu_synchronise(gpu);
        break;
    }
}

static double volume(const unsigned sides[3]) {
    return (double)sides[0] * sides[1] * sides[2];
}

static bool is_transfer(const PortStep *step) {
    return step->phase != PHASE_KERNELS && (step->kind == STEP_UPLOAD || step->kind == STEP_DOWNLOAD);
}

static Task task_of(const PortStep *step) {
    if (step->kind == STEP_LAUNCH)
        return (Task){
            .kind = TASK_KERNEL, .blocks = volume(step->blocks), .threads_per_block = volume(step->threads)};
    return (Task){.kind = step->kind == STEP_UPLOAD ? TASK_UPLOAD : TASK_DOWNLOAD,
                  .bytes = (double)step->bytes};
}

void replay_phase(const Recording *recording, Phase phase, Tracer *tracer) {
    for (size_t i = 0; i < recording->phases[phase].count; i++) {
        const PortStep *step = &recording->phases[phase].items[i];
        const bool is_traced = tracer && (step->kind == STEP_LAUNCH || is_transfer(step));
        if (is_traced)
            tracer_begin(tracer);
        replay_step(recording->gpu, step);
        if (is_traced)
            tracer_end(tracer, step->name, task_of(step));
    }
    /* A download waits by itself. An upload from pageable memory may return before its data has arrived. */
    if (phase != PHASE_DOWNLOAD)
        gpu_synchronise(recording->gpu);
}

static bool is_counter(const Allocation *allocation) {
    return allocation->snapshot && allocation->is_temporary && allocation->bytes <= COUNTER_BYTES;
}

static bool is_state(const Allocation *allocation) {
    return (allocation->snapshot && allocation->is_downloaded) || is_counter(allocation);
}

static bool has_any(const Recording *recording, bool (*test)(const Allocation *)) {
    for (size_t i = 0; i < recording->allocations.count; i++)
        if (test(recording->allocations.items[i]))
            return true;
    return false;
}

bool replay_has_state(const Recording *recording) {
    return has_any(recording, is_state);
}

bool replay_has_counter(const Recording *recording) {
    return has_any(recording, is_counter);
}

void replay_restore(const Recording *recording) {
    for (size_t i = 0; i < recording->allocations.count; i++) {
        const Allocation *allocation = recording->allocations.items[i];
        if (is_state(allocation))
            GPU_CALL(recording->gpu, cuMemcpyDtoDAsync_v2, allocation->device, allocation->snapshot,
                     allocation->bytes, NULL);
    }
    gpu_synchronise(recording->gpu);
}

double replay_bytes(const Recording *recording, Phase phase) {
    double bytes = 0;
    for (size_t i = 0; i < recording->phases[phase].count; i++)
        if (is_transfer(&recording->phases[phase].items[i]))
            bytes += (double)recording->phases[phase].items[i].bytes;
    return bytes;
}
