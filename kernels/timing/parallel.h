/* Spreads untimed work, such as filling and comparing buffers, over the cores. */
#ifndef KERNELS_TIMING_PARALLEL_H
#define KERNELS_TIMING_PARALLEL_H

#include <stddef.h>

enum { PARALLEL_MAX_PARTS = 16 };

/* Does the items from `first` up to `end`. Parts are numbered from 0, in the order of their items. */
typedef void ParallelJob(void *context, size_t part, size_t first, size_t end);

/* Few items make one part, on the calling thread. No thread is left when it returns. */
void parallel_run(ParallelJob *job, void *context, size_t count);
void parallel_copy(void *to, const void *from, size_t bytes);

#endif
