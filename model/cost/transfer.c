#include "model/cost/gpu.h"

#include <math.h>

static double copies_s(const Curve *copy_us, double bytes, double pieces) {
    if (bytes <= 0)
        return 0;
    const double largest_bytes = copy_us->bytes[copy_us->count - 1], piece_bytes = bytes / pieces;
    return pieces * curve_at(copy_us, piece_bytes) * fmax(1, piece_bytes / largest_bytes) * 1e-6;
}

TransferCost transfer_cost(const GpuProfile *gpu, const Workload *work, bool pinned) {
    const Curve *upload_us = pinned ? &gpu->upload_pinned_us : &gpu->upload_pageable_us;
    const Curve *download_us = pinned ? &gpu->download_pinned_us : &gpu->download_pageable_us;
    TransferCost cost = {0};
    for (const WorkArray *array = work->arrays; array < work->arrays + work->array_count; array++)
        if (!array->is_private) {
            cost.upload_s += copies_s(upload_us, array->upload_bytes, fmax(1, array->pieces));
            cost.download_s += copies_s(download_us, array->download_bytes, fmax(1, array->pieces));
        }
    /* Sums that end in variables come back in one small copy. */
    for (size_t i = 0; i < work->loop_count; i++)
        if (work->loops[i].role == ROLE_GRID &&
            work->loops[i].int_reductions + work->loops[i].float_reductions > 0 &&
            !work->loops[i].result_feeds_host) {
            cost.download_s += copies_s(download_us, sizeof(double), 1);
            break;
        }
    return cost;
}
