#include "features/table/totals.h"

#include <math.h>

int loop_end(const Workload *work, int loop) {
    int end = loop + 1;
    while ((size_t)end < work->loop_count && work->loops[end].depth > work->loops[loop].depth)
        end++;
    return end;
}

bool loop_is_innermost(const Workload *work, int loop) {
    return (size_t)loop + 1 == work->loop_count || work->loops[loop + 1].parent != loop;
}

bool loop_is_kernel(const Workload *work, int loop) {
    const WorkLoop *own = &work->loops[loop];
    return own->role != ROLE_HOST && own->parent >= 0 && work->loops[own->parent].role == ROLE_HOST;
}

int kernel_grid_bottom(const Workload *work, int kernel) {
    int loop = kernel;
    while (!loop_is_innermost(work, loop) && work->loops[loop + 1].role == ROLE_GRID)
        loop++;
    return loop;
}

int kernel_thread_x(const Workload *work, int kernel) {
    if (work->loops[kernel].role != ROLE_GRID)
        return -1;
    const int bottom = kernel_grid_bottom(work, kernel);
    for (int loop = kernel; loop < bottom; loop++)
        if (work->loops[loop].is_thread_x)
            return loop;
    return bottom;
}

double kernel_threads(const Workload *work, int kernel) {
    const WorkLoop *top = &work->loops[kernel];
    if (top->role != ROLE_GRID || top->entries <= 0)
        return 1;
    return fmax(1, loop_iterations(&work->loops[kernel_grid_bottom(work, kernel)]) / top->entries);
}

double total_launches(const Workload *work) {
    double launches = 0;
    for (int loop = 0; (size_t)loop < work->loop_count; loop++)
        if (loop_is_kernel(work, loop))
            launches += work->loops[loop].entries;
    return launches;
}

double total_max_threads(const Workload *work) {
    double threads = 0;
    for (int loop = 0; (size_t)loop < work->loop_count; loop++)
        if (loop_is_kernel(work, loop))
            threads = fmax(threads, kernel_threads(work, loop));
    return threads;
}

/* The sum of `bytes`, `upload_bytes` and `download_bytes` over the shared arrays. */
static WorkArray sum_arrays(const Workload *work) {
    WorkArray sum = {0};
    for (const WorkArray *array = work->arrays; array < work->arrays + work->array_count; array++)
        if (!array->is_private) {
            sum.bytes += array->bytes;
            sum.upload_bytes += array->upload_bytes;
            sum.download_bytes += array->download_bytes;
        }
    return sum;
}

double total_upload_bytes(const Workload *work) {
    return sum_arrays(work).upload_bytes;
}

double total_download_bytes(const Workload *work) {
    return sum_arrays(work).download_bytes;
}

double total_array_bytes(const Workload *work) {
    return sum_arrays(work).bytes;
}
