/* One kernel at one size: what to measure, and what came of it. */
#ifndef KERNELS_ROWS_ROW_H
#define KERNELS_ROWS_ROW_H

#include "kernels/bundle/build.h"
#include "kernels/gpu/trace.h"
#include "kernels/sensors/meter.h"

typedef struct {
    const Program *program;
    const char *family, *params; /* both "" for a program that didn't build */
    size_t size_index;
} RowPlan;

typedef enum { ROW_ERROR, ROW_OK, ROW_MISMATCH, ROW_BUILD_FAILED, ROW_CRASHED, ROW_TIMEOUT } RowCheck;

/* It holds no pointers, since it travels between processes. The figures count only if `check` is ROW_OK. */
typedef struct {
    RowCheck check;
    Diag note;
    double max_error;
    Summary cpu, cpu_threads, gpu_kernel, gpu_transfer; /* seconds */
    double gpu_upload_s, gpu_download_s;
    double cpu_w, cpu_threads_w; /* NaN without RAPL */
    SteadyPower gpu_power;
    Trace trace;
} RowResult;

#endif
