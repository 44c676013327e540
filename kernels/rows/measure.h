/* Checks and times one row. Only for worker processes, which keep the rig until they end. */
#ifndef KERNELS_ROWS_MEASURE_H
#define KERNELS_ROWS_MEASURE_H

#include "kernels/rows/rig.h"

/* After ROW_ERROR the rig may be unusable. */
void rig_measure(Rig *rig, const RowPlan *plan, RowResult *result);

#endif
