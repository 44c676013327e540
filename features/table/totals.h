/* Sums over a workload that both the feature table and the cost model need. All are for one execution of the
   region. */
#ifndef FEATURES_TABLE_TOTALS_H
#define FEATURES_TABLE_TOTALS_H

#include "features/work/workload.h"

static inline double loop_iterations(const WorkLoop *loop) {
    return loop->entries * loop->trips;
}

static inline double access_executions(const Workload *work, const WorkAccess *access) {
    return loop_iterations(&work->loops[access->loop]) * access->per_iteration;
}

static inline bool type_is_float(NumType type) {
    return type == NUM_F32 || type == NUM_F64;
}

/* Whether the loop at `depth` moves the address unpredictably. */
static inline bool access_is_irregular_at(const WorkAccess *access, int depth) {
    return access->irregular_depths >> depth & 1;
}

/* Whether the loop at `depth` moves the address at all. */
static inline bool access_moves_at(const WorkAccess *access, int depth) {
    return access->stride_bytes[depth] != 0 || access_is_irregular_at(access, depth);
}

bool loop_is_innermost(const Workload *work, int loop);
/* Whether `loop` is the outermost loop of a kernel. */
bool loop_is_kernel(const Workload *work, int loop);
/* One past the last loop inside `loop`. */
int loop_end(const Workload *work, int loop);
/* The innermost grid loop of a kernel, or the kernel itself if it has one thread. */
int kernel_grid_bottom(const Workload *work, int kernel);
/* The grid loop on threadIdx.x, or -1 for a kernel of one thread. */
int kernel_thread_x(const Workload *work, int kernel);
/* Mean threads per launch. */
double kernel_threads(const Workload *work, int kernel);

double total_launches(const Workload *work);
double total_max_threads(const Workload *work);
double total_upload_bytes(const Workload *work);
double total_download_bytes(const Workload *work);
/* Of the arrays that the threads share. */
double total_array_bytes(const Workload *work);

#endif
