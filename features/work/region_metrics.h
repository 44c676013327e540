/* Counts a region's source as the effort table's cpu_* columns were counted. */
#ifndef FEATURES_WORK_REGION_METRICS_H
#define FEATURES_WORK_REGION_METRICS_H

#include "features/plan/region.h"
#include "features/work/source_metrics.h"

/* Also appends the functions that the region calls, directly or not, to `callees`. */
SourceMetrics region_metrics(Arena *arena, Program *program, const Region *region, Functions *callees);

#endif
