#include "predictor/advice/changes.h"

#include "features/table/totals.h"

#include <math.h>

static Workload copy_of(Arena *arena, const Workload *work) {
    Workload copy = *work;
    copy.loops = arena_copy(arena, work->loops, work->loop_count, sizeof *work->loops);
    copy.accesses = arena_copy(arena, work->accesses, work->access_count, sizeof *work->accesses);
    copy.arrays = arena_copy(arena, work->arrays, work->array_count, sizeof *work->arrays);
    return copy;
}

bool variant_restrict(Arena *arena, const Workload *work, Workload *changed) {
    bool applies = false;
    *changed = copy_of(arena, work);
    for (size_t i = 0; i < work->loop_count; i++) {
        applies |= work->loops[i].may_overlap && work->loops[i].is_independent;
        changed->loops[i].may_overlap = false;
    }
    return applies;
}

static void scale_access(WorkAccess *access, double factor) {
    access->offset_bytes *= factor;
    for (int depth = 0; depth < WORK_MAX_DEPTH; depth++)
        access->stride_bytes[depth] *= factor;
}

static void scale_array(WorkArray *array, double factor) {
    array->bytes *= factor;
    array->upload_bytes *= factor;
    array->download_bytes *= factor;
}

static bool narrow_operations(OpMix *mix) {
    bool applies = false;
    for (int op = 0; op < WORK_OP_COUNT; op++) {
        applies |= mix->count[NUM_F64][op] > 0;
        mix->count[NUM_F32][op] += op == WORK_CONVERT ? 0 : mix->count[NUM_F64][op];
        mix->count[NUM_F64][op] = 0;
    }
    return applies;
}

bool variant_float(Arena *arena, const Workload *work, Workload *changed) {
    bool applies = false;
    *changed = copy_of(arena, work);
    for (size_t i = 0; i < work->loop_count; i++) {
        applies |= narrow_operations(&changed->loops[i].ops);
        narrow_operations(&changed->loops[i].chain);
    }
    for (size_t i = 0; i < work->access_count; i++) {
        WorkAccess *access = &changed->accesses[i];
        if (access->type != NUM_F64)
            continue;
        applies = true;
        access->type = NUM_F32;
        access->element_bytes /= 2;
        scale_access(access, 0.5);
        changed->arrays[access->array] = work->arrays[access->array];
        scale_array(&changed->arrays[access->array], 0.5);
    }
    return applies;
}

/* The size of the struct that the access takes a field of, in an array of them; else 0. */
static double struct_bytes(const Access *access) {
    const IrNode *node = access->node;
    while (node->kind == IR_MEMBER && node->kids[0]->kind == IR_MEMBER)
        node = node->kids[0];
    const bool is_element = node->kind == IR_MEMBER && access->address->term_count > 1 && !access->may_pun;
    return is_element && ir_type_is_scalar(access->type) ? (double)node->kids[0]->type->bytes : 0;
}

bool variant_split_structs(Arena *arena, const Advice *advice, Workload *changed, Texts *names) {
    const Workload *work = &advice->work;
    *changed = copy_of(arena, work);
    VEC(WorkArray) arrays = {changed->arrays, work->array_count, work->array_count};
    Map fields = {0};
    for (size_t i = 0; i < work->access_count; i++) {
        WorkAccess *access = &changed->accesses[i];
        const double whole_bytes = struct_bytes(advice->origins.accesses[i]),
                     share = access->element_bytes / whole_bytes;
        if (whole_bytes <= access->element_bytes)
            continue;
        const WorkArray *whole = &work->arrays[access->array];
        const double field_offset_bytes = fmod(access->offset_bytes, whole_bytes);
        const char *key = arena_printf(arena, "%d %g", access->array, field_offset_bytes);
        const size_t *field = map_get_text(&fields, key);
        if (!field) {
            field = arena_copy(arena, &arrays.count, 1, sizeof *field);
            map_put_text(arena, &fields, key, (void *)field);
            VEC_PUSH(arena, &arrays,
                     (WorkArray){.name = whole->name,
                                 .bytes = whole->bytes * share,
                                 .pieces = whole->pieces,
                                 .is_private = whole->is_private});
            scale_array(&arrays.items[access->array], 0);
            texts_add(arena, names, whole->name);
        }
        WorkArray *array = &arrays.items[*field];
        if (access->is_write)
            array->download_bytes = whole->download_bytes * share;
        else
            array->upload_bytes = whole->upload_bytes * share;
        access->array = (int)*field;
        access->offset_bytes -= field_offset_bytes;
        scale_access(access, share);
    }
    changed->arrays = arrays.items;
    changed->array_count = arrays.count;
    return names->count > 0;
}

Workload variant_path(Arena *arena, const Workload *work, int inner) {
    Workload path = copy_of(arena, work);
    path.loop_count = (size_t)work->loops[inner].depth + 1;
    for (int loop = inner; loop >= 0; loop = work->loops[loop].parent) {
        const int depth = work->loops[loop].depth;
        path.loops[depth] = work->loops[loop];
        path.loops[depth].parent = depth - 1;
    }
    path.access_count = 0;
    for (size_t i = 0; i < work->access_count; i++)
        if (workload_loop_within(work, inner, work->accesses[i].loop)) {
            path.accesses[path.access_count] = work->accesses[i];
            path.accesses[path.access_count++].loop = work->loops[work->accesses[i].loop].depth;
        }
    return path;
}

/* What sat between the two loops now runs in the inner one; so does a running sum, kept in its array. */
Workload variant_swap_innermost(Arena *arena, const Workload *path) {
    Workload swapped = copy_of(arena, path);
    const int in = (int)path->loop_count - 1, out = in - 1;
    const WorkLoop *was_inner = &path->loops[in], *was_outer = &path->loops[out];
    WorkLoop *inner = &swapped.loops[in], *outer = &swapped.loops[out];
    *outer = (WorkLoop){.parent = out - 1,
                        .depth = out,
                        .role = was_outer->role,
                        .entries = was_outer->entries,
                        .trips = was_inner->trips,
                        .max_trips = was_inner->max_trips,
                        .is_independent = was_inner->is_independent,
                        .is_thread_x = was_inner->is_thread_x};
    inner->entries = outer->entries * outer->trips;
    inner->trips = was_outer->trips;
    inner->max_trips = was_outer->max_trips;
    inner->trips_constant = was_outer->trips_constant;
    inner->is_thread_x = was_outer->is_thread_x;
    inner->is_independent = true;
    inner->chain = was_outer->chain;
    inner->chain_loads = was_outer->chain_loads;
    inner->int_reductions = was_outer->int_reductions;
    inner->float_reductions = was_outer->float_reductions;
    for (size_t i = 0; i < swapped.access_count; i++) {
        WorkAccess *access = &swapped.accesses[i];
        const WorkAccess *before = &path->accesses[i];
        const uint32_t differs = (before->irregular_depths >> in ^ before->irregular_depths >> out) & 1;
        if (access->loop < out)
            continue;
        access->loop = in;
        access->stride_bytes[in] = before->stride_bytes[out];
        access->stride_bytes[out] = before->stride_bytes[in];
        access->irregular_depths ^= differs << in | differs << out;
        if (access->is_write && !access_moves_at(access, in) &&
            inner->int_reductions + inner->float_reductions == 0) { /* it is now a running sum */
            ++*(type_is_float(access->type) ? &inner->float_reductions : &inner->int_reductions);
            inner->chain.count[access->type][WORK_ADD] = 1;
        }
    }
    /* A free inner loop that comes to lie just under the grid joins it. */
    if (outer->role == ROLE_THREAD && swapped.loops[out - 1].role == ROLE_GRID && was_inner->is_independent &&
        !was_inner->float_reductions && !was_inner->int_reductions) {
        for (int depth = 0; depth < out; depth++)
            swapped.loops[depth].is_thread_x = false;
        outer->role = ROLE_GRID;
        outer->is_thread_x = true;
    }
    return swapped;
}
