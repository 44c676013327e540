/* Seconds, by what they are spent on. */
#ifndef MODEL_COST_TIMING_H
#define MODEL_COST_TIMING_H

#include "features/work/workload.h"
#include "model/cost/cause.h"

typedef struct {
    double seconds[CAUSE_COUNT];
} Timing;

double timing_total(const Timing *timing);
Cause timing_largest(const Timing *timing);
/* Of the total; 0 if that is. */
double timing_share(const Timing *timing, Cause cause);
void timing_add(Timing *sum, const Timing *part, double times);

/* The time of work that needs several resources at once: a little above the busiest one's, since overlap is
   never perfect. The busier a resource, the more of the result goes to its causes. */
Timing timing_overlap(const Timing *resources, size_t count);

typedef enum { OPS_PLAIN, OPS_MATH_CALLS } OpClass;

static inline OpClass op_class(WorkOp op) {
    return op >= WORK_EXP ? OPS_MATH_CALLS : OPS_PLAIN;
}

/* The sum of counts times prices. */
double mix_price(const OpMix *counts, const OpMix *prices);
double mix_total(const OpMix *counts);

#endif
