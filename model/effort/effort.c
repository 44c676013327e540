#include "model/effort/effort.h"

#include "model/store/model_file.h"

#include <math.h>

enum { SMALL_BELOW_LINES = 40, MEDIUM_BELOW_LINES = 150 };

static Range whole_lines(Range lines) {
    return (Range){fmax(1, round(lines.value)), fmax(1, round(lines.low)), fmax(1, round(lines.high))};
}

Effort effort_predict(const Model *model, const SourceMetrics *source) {
    Range sizes[SIZE_COUNT];
    effort_apply(&model->effort, source, sizes);
    const Range lines = whole_lines(sizes[SIZE_TOTAL]);
    return (Effort){.lines = lines,
                    .kernel_lines = whole_lines(sizes[SIZE_KERNEL]),
                    .glue_lines = whole_lines(sizes[SIZE_GLUE]),
                    .halstead_effort = sizes[SIZE_HALSTEAD],
                    .class = lines.value < SMALL_BELOW_LINES    ? EFFORT_SMALL
                             : lines.value < MEDIUM_BELOW_LINES ? EFFORT_MEDIUM
                                                                : EFFORT_LARGE};
}

const char *effort_class_name(EffortClass class) {
    static const char *const names[] = {
        [EFFORT_SMALL] = "small", [EFFORT_MEDIUM] = "medium", [EFFORT_LARGE] = "large"};
    return names[class];
}
