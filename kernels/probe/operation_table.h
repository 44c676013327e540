/* The rows of bench/operations.h, as the probe needs them. */
#ifndef KERNELS_PROBE_OPERATION_TABLE_H
#define KERNELS_PROBE_OPERATION_TABLE_H

#include "kernels/bench/operations.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

typedef struct {
    const char *name; /* "add_f32" */
    double count;     /* of operations in its expression */
    bool is_linked;   /* its chains include the link that the last `link` row timed */
} Operation;

#define COMBINE_ROW(name, T, expression, operations) {#name "_" #T, operations, false},
#define MAP_ROW(name, T, expression, operations) {#name "_" #T, operations, true},
static const Operation operation_table[] = {OPERATIONS(COMBINE_ROW, MAP_ROW)};
#undef COMBINE_ROW
#undef MAP_ROW

static inline bool operation_is_link(const Operation *operation) {
    return strncmp(operation->name, "link_", strlen("link_")) == 0;
}

/* The time per operation, from the times per step of its chain and of the link alone. The two can overlap, or
   noise can exceed a cheap operation, so it is never taken to cost less than a quarter of the link. */
static inline double operation_unlinked(const Operation *operation, double step, double link) {
    return (operation->is_linked ? fmax(step - link, link / 4) : step) / operation->count;
}

#endif
