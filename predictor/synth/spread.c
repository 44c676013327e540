#include "predictor/synth/spread.h"

#include "features/table/feature_table.h"
#include "features/table/totals.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* log2, in straight lines between the powers of two: unlike libm's, it is the same on every machine. */
static double rough_log2(double value) {
    int exponent = 0;
    const double fraction = frexp(value, &exponent);
    return exponent + 2 * fraction - 2;
}

static bool counts_events(const FeatureDef *feature) {
    static const char *const units[] = {"ops", "calls", "branches", "accesses", "updates"};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcmp(feature->unit, units[i]) == 0)
            return true;
    return false;
}

Point spread_point(const Workload *work) {
    assert(feature_count <= POINT_MAX_AXES);
    double iterations = 1;
    for (size_t i = 0; i < work->loop_count; i++)
        iterations = fmax(iterations, loop_iterations(&work->loops[i]));
    Point point = {0};
    for (size_t i = 0; i < feature_count; i++)
        point.axes[i] = (float)rough_log2(1 + feature_defs[i].value(work) /
                                                  (counts_events(&feature_defs[i]) ? iterations : 1));
    return point;
}

void spread_fix_scale(Spread *spread) {
    for (size_t axis = 0; axis < feature_count; axis++) {
        double span = 2; /* an axis on which the rows hardly differ mustn't outweigh the rest */
        for (size_t i = 0; i < spread->points.count; i++)
            span = fmax(span, spread->points.items[i].axes[axis]);
        spread->weights[axis] = 1 / span;
    }
}

double spread_gap(const Spread *spread, const Point *point) {
    double nearest = INFINITY;
    for (size_t i = 0; i < spread->points.count; i++) {
        double squares = 0;
        for (size_t axis = 0; axis < feature_count && squares < nearest; axis++) {
            const double offset =
                (point->axes[axis] - spread->points.items[i].axes[axis]) * spread->weights[axis];
            squares += offset * offset;
        }
        nearest = fmin(nearest, squares);
    }
    return sqrt(nearest);
}
