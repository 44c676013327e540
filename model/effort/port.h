/* A CUDA port that someone wrote: a row of datasets/effort/ports.csv. */
#ifndef MODEL_EFFORT_PORT_H
#define MODEL_EFFORT_PORT_H

#include "features/work/source_metrics.h"

#include <stddef.h>

/* Total lines are not learned: they are the sum of the first two. */
typedef enum { SIZE_KERNEL, SIZE_GLUE, SIZE_HALSTEAD, SIZE_TOTAL, SIZE_COUNT } PortSize;
enum { LEARNED_SIZE_COUNT = SIZE_TOTAL };

typedef struct {
    const char *suite, *name;
    SourceMetrics source;
    double sizes[SIZE_COUNT]; /* glue and total are 0 where the program manages GPU memory elsewhere */
} Port;

extern const char *const port_size_columns[SIZE_COUNT];

#endif
