#include "model/cost/reuse.h"

#include "features/table/totals.h"

#include <math.h>

static long common_alignment(long alignment, double stride_bytes) {
    const long remainder = (long)fmod(fabs(stride_bytes), PAGE_BYTES);
    const long own = remainder ? remainder & -remainder : PAGE_BYTES;
    return stride_bytes != 0 && (alignment == 0 || own < alignment) ? own : alignment;
}

static void note_access(const Reuse *reuse, const WorkAccess *access) {
    const Workload *work = reuse->work;
    reuse_of(reuse, access->loop, access->array)->asked_bytes +=
        access_executions(work, access) * reuse->line_bytes;
    long alignment = 0;
    for (int loop = access->loop; loop >= 0; loop = work->loops[loop].parent) {
        const int depth = work->loops[loop].depth;
        const bool irregular = access_is_irregular_at(access, depth);
        ArrayUse *use = reuse_of(reuse, loop, access->array);
        use->is_read |= !access->is_write;
        use->is_written |= access->is_write;
        use->is_irregular |= irregular;
        use->alignment = common_alignment(use->alignment, (double)alignment);
        alignment = irregular ? 1 : common_alignment(alignment, access->stride_bytes[depth]);
    }
}

/* Its inner loops are done already. */
static void measure_use(const Reuse *reuse, int loop, int array) {
    const WorkLoop *own = &reuse->work->loops[loop];
    ArrayUse *use = reuse_of(reuse, loop, array);
    use->entry_bytes = workload_footprint_bytes(reuse->work, loop, array, reuse->line_bytes);
    use->iteration_bytes =
        fmax(use->iteration_bytes, fmax(reuse->line_bytes, use->entry_bytes / fmax(1, own->trips)));
    reuse->iteration_bytes[loop] += use->iteration_bytes;
    reuse->crowded_bytes[loop] += use->iteration_bytes * fmax(1, (double)use->alignment / reuse->line_bytes);
    if (own->parent < 0)
        return;
    use->new_share = fmin(1, own->entries * use->entry_bytes / use->asked_bytes);
    ArrayUse *outer = reuse_of(reuse, own->parent, array);
    outer->iteration_bytes = fmax(outer->iteration_bytes, use->entry_bytes);
    outer->asked_bytes += use->asked_bytes * use->new_share;
}

Reuse reuse_measure(const Workload *work, double line_bytes, Arena *arena) {
    const Reuse reuse = {work, line_bytes, ARENA_ARRAY(arena, ArrayUse, work->loop_count * work->array_count),
                         ARENA_ARRAY(arena, double, work->loop_count),
                         ARENA_ARRAY(arena, double, work->loop_count)};
    for (size_t i = 0; i < work->access_count; i++)
        note_access(&reuse, &work->accesses[i]);
    for (int loop = (int)work->loop_count - 1; loop >= 0; loop--)
        for (int array = 0; (size_t)array < work->array_count; array++)
            if (reuse_of(&reuse, loop, array)->asked_bytes > 0)
                measure_use(&reuse, loop, array);
    return reuse;
}

/* Replacement isn't perfect, so hits fall off over a factor of about two around the capacity. */
double sweep_hit_share(double working_bytes, double capacity_bytes) {
    const double load = working_bytes / capacity_bytes;
    return 1 / (1 + load * load * load * load);
}
