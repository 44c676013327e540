/* Checks and times one row. Only for worker processes, which keep the rig until they end. */
#ifndef KERNELS_ROWS_MEASURE_H
#define KERNELS_ROWS_MEASURE_H

#include "kernels/rows/row.h"
#include "kernels/timing/threads.h"

typedef struct {
    Gpu gpu;
    Tracer tracer;
    Threads threads;
    Meter host_meter, board_meter;
    double budget_s; /* for each timing */
} Rig;

/* A quick rig takes few samples. It must not move. */
bool rig_open(Arena *arena, Rig *rig, bool measures_host, bool is_quick, Diag *diag);
/* After ROW_ERROR the rig may be unusable. */
void rig_measure(Rig *rig, const RowPlan *plan, RowResult *result);

#endif
