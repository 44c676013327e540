/* A row's C and OpenMP versions. A failure's cause goes to the result's note. */
#ifndef KERNELS_ROWS_ON_CPU_H
#define KERNELS_ROWS_ON_CPU_H

#include "kernels/rows/rig.h"

/* It comes first: it opens the row's judge, and finds out how the function repeats. */
bool on_cpu_one_thread(Row *row);
bool on_cpu_threads(Row *row, const SuiteKernel *driver);

/* The version whose turn it is. */
Repeated on_cpu_calls(Buffers *buffers, bool is_restored);

#endif
