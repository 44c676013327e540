/* Says what a row's code was doing when it crashed or called exit. Only for worker processes. */
#ifndef KERNELS_ROWS_MISHAP_H
#define KERNELS_ROWS_MISHAP_H

#include "kernels/rows/buffers.h"
#include "kernels/rows/row.h"

/* From now on a mishap in a scene is passed to `report` as the row's result, and the process ends. */
void mishap_catch(void (*report)(const RowResult *result), const Gpu *gpu);
/* `who` is about to run on the buffers. NULL ends the scene. */
void mishap_scene(const char *who, const Buffers *buffers);
/* Runs single-threaded work once, and abandons it if it faults. */
bool mishap_survives(Load load);

#endif
