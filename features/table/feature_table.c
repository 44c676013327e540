#include "features/table/feature_table.h"

#include "base/arena.h"
#include "features/table/totals.h"

#include <math.h>

/* ---- Operations ---- */

enum {
    INTEGERS = 1 << NUM_I32 | 1 << NUM_I64,
    FLOATS = 1 << NUM_F32 | 1 << NUM_F64,
    BASIC_OPS = 1 << WORK_ADD | 1 << WORK_MUL | 1 << WORK_FMA,
    DIVISIONS = 1 << WORK_DIV | 1 << WORK_DIV_CONST,
    OTHER_OPS = 1 << WORK_LOGIC | 1 << WORK_CONVERT | 1 << WORK_MINMAX | 1 << WORK_ROUND,
    MATH_CALLS = 1 << WORK_EXP | 1 << WORK_LOG | 1 << WORK_TRIG | 1 << WORK_POW | 1 << WORK_SPECIAL,
    ALL_OPS = (1 << WORK_OP_COUNT) - 1,
};

static double mix_count(const OpMix *mix, int types, int ops) {
    double count = 0;
    for (int type = 0; type < NUM_TYPE_COUNT; type++)
        for (int op = 0; op < WORK_OP_COUNT; op++)
            if ((types >> type & 1) && (ops >> op & 1))
                count += mix->count[type][op];
    return count;
}

/* Defines a feature as the sum of `term` over every `loop`, or every `access`. */
#define LOOP_SUM(name, term)                                                                                 \
    static double name(const Workload *work) {                                                               \
        double sum = 0;                                                                                      \
        for (const WorkLoop *loop = work->loops + 1; loop < work->loops + work->loop_count; loop++)          \
            sum += (term);                                                                                   \
        return sum;                                                                                          \
    }
#define ACCESS_SUM(name, term)                                                                               \
    static double name(const Workload *work) {                                                               \
        double sum = 0;                                                                                      \
        for (size_t i = 0; i < work->access_count; i++) {                                                    \
            const WorkAccess *access = &work->accesses[i];                                                   \
            sum += access_executions(work, access) * (term);                                                 \
        }                                                                                                    \
        return sum;                                                                                          \
    }
#define OP_SUM(name, types, kinds) LOOP_SUM(name, loop_iterations(loop) * mix_count(&loop->ops, types, kinds))

OP_SUM(operations, INTEGERS | FLOATS, ALL_OPS)
OP_SUM(integer_ops, INTEGERS, BASIC_OPS | OTHER_OPS)
OP_SUM(integer_divisions, INTEGERS, DIVISIONS)
OP_SUM(float_ops, 1 << NUM_F32, BASIC_OPS)
OP_SUM(double_ops, 1 << NUM_F64, BASIC_OPS)
OP_SUM(fused_ops, FLOATS, 1 << WORK_FMA)
OP_SUM(other_real_ops, FLOATS, OTHER_OPS)
OP_SUM(real_divisions, FLOATS, DIVISIONS)
OP_SUM(square_roots, FLOATS, 1 << WORK_SQRT)
OP_SUM(math_calls, FLOATS, MATH_CALLS)

/* ---- Loops ---- */

LOOP_SUM(loops, 1)
LOOP_SUM(iterations, loop_iterations(loop))
LOOP_SUM(assumed_iterations, loop->trips_assumed ? loop_iterations(loop) : 0)
LOOP_SUM(chained_ops, loop_iterations(loop) * mix_count(&loop->chain, INTEGERS | FLOATS, ALL_OPS))
LOOP_SUM(data_branches, loop_iterations(loop) * loop->data_branches)
LOOP_SUM(index_branches, loop_iterations(loop) * loop->index_branches)
LOOP_SUM(reductions, loop->int_reductions + loop->float_reductions)
LOOP_SUM(kernels, loop_is_kernel(work, (int)(loop - work->loops)))
LOOP_SUM(host_waits, loop->result_feeds_host ? loop->entries : 0)

static double nest_depth(const Workload *work) {
    double depth = 0;
    for (size_t i = 0; i < work->loop_count; i++)
        depth = fmax(depth, work->loops[i].depth);
    return depth;
}

/* ---- Memory ---- */

typedef enum { STEP_NONE, STEP_UNIT, STEP_STRIDED, STEP_IRREGULAR } Step;

static Step step_at(const WorkAccess *access, int depth) {
    if (access_is_irregular_at(access, depth))
        return STEP_IRREGULAR;
    if (access->stride_bytes[depth] == 0)
        return STEP_NONE;
    return fabs(access->stride_bytes[depth]) <= access->element_bytes ? STEP_UNIT : STEP_STRIDED;
}

static Step own_step(const Workload *work, const WorkAccess *access) {
    return step_at(access, work->loops[access->loop].depth);
}

static bool is_uncoalesced(const Workload *work, const WorkAccess *access) {
    int loop = access->loop;
    while (loop >= 0 && !loop_is_kernel(work, loop))
        loop = work->loops[loop].parent;
    const int x = loop < 0 ? -1 : kernel_thread_x(work, loop);
    return x >= 0 && step_at(access, work->loops[x].depth) >= STEP_STRIDED;
}

ACCESS_SUM(loaded_bytes, access->is_write ? 0 : access->element_bytes)
ACCESS_SUM(stored_bytes, access->is_write ? access->element_bytes : 0)
ACCESS_SUM(invariant_accesses, own_step(work, access) == STEP_NONE)
ACCESS_SUM(contiguous_accesses, own_step(work, access) == STEP_UNIT)
ACCESS_SUM(strided_accesses, own_step(work, access) == STEP_STRIDED)
ACCESS_SUM(indirect_accesses, own_step(work, access) == STEP_IRREGULAR)
ACCESS_SUM(uncoalesced_accesses, is_uncoalesced(work, access))
ACCESS_SUM(atomic_updates, access->update == UPDATE_ATOMIC)

static double arrays(const Workload *work) {
    return (double)work->array_count;
}

static double ops_per_byte(const Workload *work) {
    return operations(work) / fmax(1, total_array_bytes(work));
}

const FeatureDef feature_defs[] = {
    {"loops", "loops", loops, "Loops, those in callees included"},
    {"nest_depth", "loops", nest_depth, "Levels in the deepest nest"},
    {"iterations", "iterations", iterations, "Iterations of all loops"},
    {"assumed_iterations", "iterations", assumed_iterations, "Those in loops whose count is a default"},
    {"operations", "ops", operations, "All operations; a multiply-add is one"},
    {"integer_ops", "ops", integer_ops, "Integer arithmetic and logic, without division and affine indices"},
    {"integer_divisions", "ops", integer_divisions, "Integer divisions and remainders"},
    {"float_ops", "ops", float_ops, "Single-precision adds, multiplies and multiply-adds"},
    {"double_ops", "ops", double_ops, "Double-precision adds, multiplies and multiply-adds"},
    {"fused_ops", "ops", fused_ops, "The multiply-adds among those two"},
    {"other_real_ops", "ops", other_real_ops, "Floating comparisons, conversions, roundings, fmin and fmax"},
    {"real_divisions", "ops", real_divisions, "Floating divisions"},
    {"square_roots", "ops", square_roots, "Square roots"},
    {"math_calls", "calls", math_calls, "Calls of exp, log, sin, pow and the rest of libm"},
    {"chained_ops", "ops", chained_ops, "Operations that wait for the previous iteration"},
    {"reductions", "values", reductions, "Values that a whole loop accumulates"},
    {"data_branches", "branches", data_branches, "Branches on loaded or computed data"},
    {"index_branches", "branches", index_branches, "Branches on loop counters"},
    {"arrays", "arrays", arrays, "Arrays touched"},
    {"footprint_bytes", "B", total_array_bytes, "Extent of the shared arrays"},
    {"loaded_bytes", "B", loaded_bytes, "Bytes loaded"},
    {"stored_bytes", "B", stored_bytes, "Bytes stored"},
    {"ops_per_byte", "ops/B", ops_per_byte, "Operations per byte of footprint"},
    {"invariant_accesses", "accesses", invariant_accesses, "Loads and stores that their loop doesn't move"},
    {"contiguous_accesses", "accesses", contiguous_accesses, "Those that move by one element"},
    {"strided_accesses", "accesses", strided_accesses, "Those that move by more"},
    {"indirect_accesses", "accesses", indirect_accesses, "Those that move by an index held in data"},
    {"kernels", "kernels", kernels, "Kernels in the port"},
    {"launches", "launches", total_launches, "Kernel launches"},
    {"host_waits", "waits", host_waits, "Launches whose result the host reads before going on"},
    {"max_threads", "threads", total_max_threads, "Mean threads per launch of the widest kernel"},
    {"uncoalesced_accesses", "accesses", uncoalesced_accesses,
     "Accesses not adjacent in neighbouring threads"},
    {"atomic_updates", "updates", atomic_updates, "Global atomics of scatters"},
    {"upload_bytes", "B", total_upload_bytes, "Bytes copied to the GPU"},
    {"download_bytes", "B", total_download_bytes, "Bytes copied back"},
};

const size_t feature_count = COUNT_OF(feature_defs);
