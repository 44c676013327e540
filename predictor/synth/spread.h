/* Where rows lie in the space of the feature table, and how far a new one is from the rest. */
#ifndef PREDICTOR_SYNTH_SPREAD_H
#define PREDICTOR_SYNTH_SPREAD_H

#include "base/arena.h"
#include "features/work/workload.h"

enum { POINT_MAX_AXES = 64 };

/* The logarithms of a workload's features. Counts of events are per iteration, so that size doesn't rule. */
typedef struct {
    float axes[POINT_MAX_AXES];
} Point;

Point spread_point(const Workload *work);

/* `Spread spread = {0};` holds no points. */
typedef struct {
    VEC(Point) points;
    double weights[POINT_MAX_AXES];
} Spread;

/* Makes the present points span 1 on each axis. Call it once, before spread_gap. */
void spread_fix_scale(Spread *spread);
/* The distance to the nearest point. */
double spread_gap(const Spread *spread, const Point *point);

#endif
