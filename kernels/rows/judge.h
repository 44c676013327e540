/* Decides whether a version's outputs are the C function's (docs/calibration.md, "Checking"). */
#ifndef KERNELS_ROWS_JUDGE_H
#define KERNELS_ROWS_JUDGE_H

#include "kernels/rows/buffers.h"
#include "kernels/suite/lanes.h"

typedef struct {
    Lane lane;
    size_t buffer;
    LaneLimits limits;
    size_t outliers;  /* numbers that may differ */
    bool is_unsteady; /* rounding moves the C function's own results by more than can be allowed */
} JudgedLane;

typedef struct {
    Buffers *buffers;
    const SuiteKernel *reference;
    JudgedLane lanes[SUITE_MAX_BUFFERS + SUITE_MAX_FIELDS];
    size_t lane_count;
    bool may_widen;
    bool skips_unsteady;
    double max_error; /* of all versions so far */
} Judge;

/* Takes what the C function has just left in the buffers as right. Fails if some of it isn't finite. */
bool judge_open(Judge *judge, Buffers *buffers, Diag *diag);
/* Whether the buffers hold the right outputs. `who` made them. It may call the C function again, and then
   leaves fresh inputs in their place. */
bool judge_accepts(Judge *judge, const char *who, Diag *diag);
/* The same for inputs on which sums may cancel. Only gross errors count, and none in an output that rounding
   alone upsets. */
bool judge_accepts_roughly(Judge *judge, const char *who, Diag *diag);

typedef uint64_t BufferSet; /* a bit for each */
_Static_assert(SUITE_MAX_BUFFERS <= 64, "a BufferSet holds them all");

/* The outputs that would be accepted from a version that didn't touch them. */
BufferSet judge_idle_buffers(const Judge *judge);

typedef enum { CHANGED_NOTHING, CHANGED_FLOATS, CHANGED_INTEGERS } OutputChange;

/* How the outputs differ from the right ones, with no tolerance. */
OutputChange judge_change(const Judge *judge);

#endif
