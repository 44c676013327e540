/* Inputs and comparisons for whole buffers. */
#include "suite.h"

#include "lanes.h"

#include <math.h>
#include <string.h>

size_t suite_bytes(const SuiteBuffer *buffer) {
    return buffer->count *
           (buffer->type == SUITE_STRUCT ? buffer->struct_bytes : lane_type_bytes(buffer->type));
}

void suite_fill(const SuiteBuffer *buffer, void *data) {
    if (buffer->type == SUITE_STRUCT)
        memset(data, 0, suite_bytes(buffer));
    for (size_t i = 0; i < lane_count_of(buffer); i++) {
        const Lane lane = lane_of(buffer, i);
        lane_fill(&lane, data, (LanePart){0, lane.count});
        lane_finish_fill(&lane, data);
    }
}

SuiteComparison suite_compare(const SuiteKernel *kernel, const SuiteBuffer *buffer, const void *expected,
                              const void *actual) {
    SuiteComparison result = {.matches = true};
    for (size_t i = 0; i < lane_count_of(buffer); i++) {
        const Lane lane = lane_of(buffer, i);
        const LanePart all = {0, lane.count};
        const double mean =
            lane_is_floating(&lane) ? lane_sum_magnitudes(&lane, expected, all) / (double)lane.count : 0;
        const LaneDifference found =
            lane_compare(&lane, expected, actual, (LaneLimits){mean, kernel->tolerance}, all);
        result.differing += found.differing;
        result.worst_error = fmax(result.worst_error, found.worst_error);
        result.matches &=
            isfinite(found.worst_error) && (double)found.differing <= kernel->outliers * (double)lane.count;
    }
    return result;
}
