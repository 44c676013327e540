/* The size of a region's source, with its callees: the cpu_* columns of datasets/effort/ports.csv, counted
   by the method in the README beside it. */
#ifndef FEATURES_WORK_SOURCE_METRICS_H
#define FEATURES_WORK_SOURCE_METRICS_H

typedef struct {
    double sloc, own_sloc, stmts, nests, loops, max_depth, arrays, branches, calls;
    double halstead_volume, halstead_effort;
} SourceMetrics;

#endif
