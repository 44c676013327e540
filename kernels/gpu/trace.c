#include "kernels/gpu/trace.h"

#include <stdio.h>
#include <string.h>

void tracer_open(Tracer *tracer, Gpu *gpu) {
    *tracer = (Tracer){.gpu = gpu};
    for (size_t i = 0; i < TRACER_MAX_PENDING; i++) {
        GPU_CALL(gpu, cuEventCreate, &tracer->pending[i].start, 0);
        GPU_CALL(gpu, cuEventCreate, &tracer->pending[i].end, 0);
    }
}

static void collect(Tracer *tracer) {
    gpu_synchronise(tracer->gpu);
    for (size_t i = 0; i < tracer->pending_count; i++) {
        float elapsed_ms = 0;
        GPU_CALL(tracer->gpu, cuEventElapsedTime, &elapsed_ms, tracer->pending[i].start,
                 tracer->pending[i].end);
        tracer->pending[i].task->seconds += elapsed_ms * 1e-3;
    }
    tracer->pending_count = 0;
}

void tracer_begin(Tracer *tracer) {
    if (tracer->trace)
        GPU_CALL(tracer->gpu, cuEventRecord, tracer->pending[tracer->pending_count].start, NULL);
}

/* NULL if the trace is full. */
static Task *find_or_add(Trace *trace, const Task *task) {
    for (size_t i = 0; i < trace->task_count; i++)
        if (trace->tasks[i].kind == task->kind && strcmp(trace->tasks[i].name, task->name) == 0)
            return &trace->tasks[i];
    if (trace->task_count == TRACE_MAX_TASKS)
        return NULL;
    trace->tasks[trace->task_count] = *task;
    return &trace->tasks[trace->task_count++];
}

void tracer_end(Tracer *tracer, const char *name, Task task) {
    if (!tracer->trace)
        return;
    GPU_CALL(tracer->gpu, cuEventRecord, tracer->pending[tracer->pending_count].end, NULL);
    snprintf(task.name, sizeof task.name, "%s", name);
    Task *total = find_or_add(tracer->trace, &task);
    if (!total) {
        diag_set(&tracer->gpu->failure, "%s: the port has more than %d buffers and kernels", name,
                 TRACE_MAX_TASKS);
        tracer->gpu->has_failed = true;
        return;
    }
    total->count++;
    tracer->pending[tracer->pending_count++].task = total;
    if (tracer->pending_count == TRACER_MAX_PENDING)
        collect(tracer);
}

void tracer_finish(Tracer *tracer) {
    collect(tracer);
    tracer->trace = NULL;
}

Task trace_total(const Trace *trace, TaskKind kind) {
    Task total = {.kind = kind};
    for (size_t i = 0; i < trace->task_count; i++) {
        const Task *task = &trace->tasks[i];
        if (task->kind == kind) {
            total.count += task->count;
            total.seconds += task->seconds;
            total.bytes += task->bytes;
        }
    }
    return total;
}
