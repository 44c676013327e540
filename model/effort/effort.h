/* The size of the CUDA port that a person would write, learned from datasets/effort/ports.csv. */
#ifndef MODEL_EFFORT_EFFORT_H
#define MODEL_EFFORT_EFFORT_H

#include "features/work/source_metrics.h"
#include "model/model.h"
#include "model/range.h"

/* By `lines.value`: under 40, under 150, and the rest. */
typedef enum { EFFORT_SMALL, EFFORT_MEDIUM, EFFORT_LARGE } EffortClass;

typedef struct {
    Range lines; /* kernel plus host glue, in whole lines */
    Range kernel_lines, glue_lines;
    Range halstead_effort; /* of the device code */
    EffortClass class;
} Effort;

Effort effort_predict(const Model *model, const SourceMetrics *source);

/* "small", "medium" or "large". */
const char *effort_class_name(EffortClass class);

#endif
