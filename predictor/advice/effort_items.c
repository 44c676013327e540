/* The work that a port takes, item by item. */
#include "predictor/advice/advice.h"

#include "features/table/totals.h"
#include "predictor/report/words.h"

static void add(Arena *arena, Texts *items, const char *format, ...) __attribute__((format(printf, 3, 4)));
static void add(Arena *arena, Texts *items, const char *format, ...) {
    va_list args;
    va_start(args, format);
    texts_add(arena, items, arena_vprintf(arena, format, args));
    va_end(args);
}

static void add_arrays(Arena *arena, Texts *items, const Machine *machine, const Workload *work) {
    for (size_t i = 0; i < work->array_count; i++) {
        const WorkArray *array = &work->arrays[i];
        const char *size = arena_printf(arena, "%s%s", array->bytes_assumed ? "perhaps " : "",
                                        words_quantity(arena, array->bytes, "B"));
        if (array->is_private)
            add(arena, items, "give each thread its own '%s' (%s)", array->name, size);
        else if (machine->shares_host_memory && work->has_port)
            add(arena, items, "allocate '%s' as managed or mapped memory (%s)", array->name, size);
        else if (array->upload_bytes > 0 || array->download_bytes > 0)
            add(arena, items, "copy '%s' %s (%s)", array->name,
                array->download_bytes == 0 ? "to the GPU"
                : array->upload_bytes > 0  ? "to the GPU and back"
                                           : "back from the GPU",
                size);
        else if (work->has_port)
            add(arena, items, "allocate '%s' on the GPU (%s)", array->name, size);
        if (array->pieces > 1)
            add(arena, items, "deep-copy or flatten '%s', which lies in %s pieces behind pointers",
                array->name, words_rough(arena, array->pieces));
    }
}

static void add_loop(Arena *arena, Texts *items, const Advice *advice, int index) {
    const Region *region = advice->region;
    const Loop *loop = advice->origins.loops[index];
    const int line = advice->work.loops[index].line;
    if (loop_is_kernel(&advice->work, index))
        add(arena, items, "write a kernel for %s at line %d%s", loop ? "the loop" : "the library call", line,
            loop && loop->site.function != region->trace->function
                ? arena_printf(arena, " in '%s'", loop->site.function->name)
                : "");
    if (!loop)
        return;
    const LoopAnswer *answer = deps_answer(region->deps, loop);
    for (size_t i = 0; region_is_kernel(region, loop) && i < answer->reductions.count; i++) {
        const Reduction *reduction = &answer->reductions.items[i];
        const bool scatters = reduction->update && reduction->update->address->level >= loop->depth;
        add(arena, items, scatters ? "update '%s' with atomics (%s)" : "reduce '%s' across the threads (%s)",
            reduction->name, fold_name(reduction->fold));
    }
    if (loop == region->blocker && (!region->has_port || advice->verdict == VERDICT_RESTRUCTURE))
        add(arena, items, "%s the loop at line %d: %s",
            answer->parallel == PARALLEL_NO ? "remove the dependence in" : "check", line, answer->reason);
}

Texts effort_items(Arena *arena, const Machine *machine, const Advice *advice) {
    Texts items = {0};
    for (size_t i = 1; i < advice->work.loop_count; i++)
        add_loop(arena, &items, advice, (int)i);
    for (size_t i = 0; i < advice->callees.count; i++)
        add(arena, &items, "port the function '%s'", advice->callees.items[i]->name);
    add_arrays(arena, &items, machine, &advice->work);
    return items;
}
