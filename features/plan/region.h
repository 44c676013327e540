/* Regions, and the plan by which each would be ported. docs/analysis.md gives the rules. */
#ifndef FEATURES_PLAN_REGION_H
#define FEATURES_PLAN_REGION_H

#include "features/deps/deps.h"

typedef VEC(const Loop *) Loops;

typedef struct {
    Trace *trace;
    Dependences *deps;
    Loops nests;    /* siblings, in order */
    int base_depth; /* of the loop around them; 0 for none */
    int line, end_line;
    Span loops, accesses, operations, effects;
    LoopRole *roles; /* by loop index, less loops.first */
    bool has_port;
    /* The outermost loop that isn't parallel although it sweeps over the data; NULL for none. Time steps
       don't count. */
    const Loop *blocker;
    Texts assumptions; /* on which its kernels are parallel */
    RowClaims row_claims;
} Region;

typedef VEC(Region *) Regions;

/* Appends the regions of the traced function, in source order. They live in the trace's arena. */
void regions_find(Trace *trace, Dependences *deps, Regions *regions, Arena *arena);

static inline LoopRole region_role(const Region *region, const Loop *loop) {
    return region->roles[(size_t)loop->index - region->loops.first];
}
/* Whether `loop` is the outermost loop of a parallel kernel. */
bool region_is_kernel(const Region *region, const Loop *loop);
/* The outermost grid loop around `loop` (or itself), or NULL. */
const Loop *region_kernel_of(const Region *region, const Loop *loop);
/* Whether what the region writes to the array may be read after it. */
bool region_leaves_result_in(const Region *region, const Sym *base);
/* Whether any address in the loop depends on its counter. */
bool loop_moves_addresses(const Trace *trace, const Loop *loop);
/* Whether the loop's counter says where it writes, unlike that of time steps. */
bool loop_sweeps_data(const Trace *trace, const Loop *loop);
/* The first loop directly inside `parent` (NULL for the function) after `previous` (NULL to start), or NULL.
 */
const Loop *loop_next_child(const Trace *trace, const Loop *parent, const Loop *previous);

#endif
