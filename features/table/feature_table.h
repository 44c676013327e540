/* The feature table: what a region does, as a row of numbers. docs/features.md lists the columns. */
#ifndef FEATURES_TABLE_FEATURE_TABLE_H
#define FEATURES_TABLE_FEATURE_TABLE_H

#include "features/work/workload.h"

/* Raised whenever a feature would have another value for the same workload. A model file records it. */
enum { FEATURE_VERSION = 1 };

typedef struct {
    const char *name, *unit;
    double (*value)(const Workload *work); /* for one execution of the region; finite and never negative */
    const char *description;
} FeatureDef;

extern const FeatureDef feature_defs[];
extern const size_t feature_count;

#endif
