#include "predictor/advice/changes.h"

#include "features/table/totals.h"

#include <math.h>

/* A change is worth mentioning if it saves this factor on some side. */
static const double least_saving = 1.1;

typedef struct {
    Arena *arena;
    const Session *session;
    const Advice *advice;
    Costs before;
    Changes changes;
} Pricer;

Costs costs_of(const Prediction *p) {
    return (Costs){p->cpu_s.value, p->cpu_threads_s.value, p->gpu_kernel_s.value + p->gpu_transfer_s.value,
                   p->cpu_j.value, p->cpu_threads_j.value, p->gpu_j.value};
}

double costs_gain(Costs c, Goal goal) {
    return goal == GOAL_TIME ? fmin(c.cpu_s, c.cpu_threads_s) / c.gpu_s
                             : fmin(c.cpu_j, c.cpu_threads_j) / c.gpu_j;
}

static Costs price(const Pricer *p, const Workload *work, PredictOptions options) {
    const Prediction prediction = predict(p->session->model, &p->session->machine, work, &options, p->arena);
    return costs_of(&prediction);
}

static void offer(Pricer *p, const char *name, const char *text, Costs after) {
    if (after.cpu_s * least_saving <= p->before.cpu_s || after.gpu_s * least_saving <= p->before.gpu_s)
        VEC_PUSH(p->arena, &p->changes, (Change){name, text, after});
}

static double replaced(double whole, double part, double new_part) {
    return fmax(0, whole - part) + new_part;
}

static void offer_swap(Pricer *p, int inner) {
    const Workload *work = &p->advice->work;
    const WorkLoop *loop = &work->loops[inner], *outer = &work->loops[loop->parent];
    /* Moving a loop of independent iterations inwards is always legal. */
    if (loop->depth < 2 || loop->is_library || !loop_is_innermost(work, inner) ||
        loop_end(work, loop->parent) != loop->parent + 2 || !outer->is_independent || loop->has_early_exit ||
        loop->trips_data_varying || loop->max_trips > loop->trips ||
        (!loop->is_independent &&
         deps_answer(p->advice->region->deps, p->advice->origins.loops[inner])->recurrences.count))
        return;
    const Workload path = variant_path(p->arena, work, inner),
                   swapped = variant_swap_innermost(p->arena, &path);
    const Costs whole = p->before, part = price(p, &path, p->session->options);
    Costs after = price(p, &swapped, p->session->options);
    const bool gpu_follows = outer->role == ROLE_THREAD; /* else the port picks its own order anyway */
    after = (Costs){replaced(whole.cpu_s, part.cpu_s, after.cpu_s),
                    replaced(whole.cpu_threads_s, part.cpu_threads_s, after.cpu_threads_s),
                    gpu_follows ? replaced(whole.gpu_s, part.gpu_s, after.gpu_s) : whole.gpu_s,
                    replaced(whole.cpu_j, part.cpu_j, after.cpu_j),
                    replaced(whole.cpu_threads_j, part.cpu_threads_j, after.cpu_threads_j),
                    gpu_follows ? replaced(whole.gpu_j, part.gpu_j, after.gpu_j) : whole.gpu_j};
    const bool joins_grid = swapped.loops[loop->depth - 1].role != outer->role;
    if (joins_grid) { /* the CPU keeps its own order */
        after.cpu_s = whole.cpu_s;
        after.cpu_j = whole.cpu_j;
        after.cpu_threads_s = whole.cpu_threads_s;
        after.cpu_threads_j = whole.cpu_threads_j;
    }
    offer(p, "swap_loops",
          arena_printf(
              p->arena,
              joins_grid
                  ? "In the port, swap the loops at lines %d and %d, and give the second its own threads"
                  : "Swap the loops at lines %d and %d",
              outer->line, loop->line),
          after);
}

static void offer_rewrites(Pricer *p) {
    const Workload *work = &p->advice->work;
    const PredictOptions options = p->session->options;
    Workload changed;
    Texts names = {0};
    if (variant_restrict(p->arena, work,
                         &changed)) /* it turns an assumption into a proof, whatever it saves */
        VEC_PUSH(p->arena, &p->changes,
                 (Change){"restrict", "Add restrict to the pointers, if their arrays never overlap",
                          price(p, &changed, options)});
    for (size_t i = 1; i < work->loop_count; i++)
        offer_swap(p, (int)i);
    if (variant_split_structs(p->arena, p->advice, &changed, &names))
        offer(p, "structs_of_arrays",
              arena_printf(p->arena, "Keep each field of '%s'%s in an array of its own", names.items[0],
                           names.count > 1 ? " and the other arrays of structs" : ""),
              price(p, &changed, options));
    if (variant_float(p->arena, work, &changed))
        offer(p, "float", "Use float instead of double, if seven digits are enough",
              price(p, &changed, options));
}

Changes changes_for(Arena *arena, const Session *session, const Advice *advice) {
    Pricer p = {arena, session, advice, costs_of(&advice->prediction), {0}};
    offer_rewrites(&p);
    PredictOptions pinned = session->options, resident = session->options;
    pinned.pinned = resident.resident = true;
    offer(&p, "pinned", "Keep the host's arrays in pinned memory, allocated once (--pinned)",
          price(&p, &advice->work, pinned));
    offer(&p, "resident", "Keep the data on the GPU between executions (--resident)",
          price(&p, &advice->work, resident));
    Costs costs;
    if (costs_with_cublas(session, advice, &costs))
        offer(&p, "cublas",
              "Call cuBLAS for the matrix product (a tuned CPU library would also beat these loops)", costs);
    return p.changes;
}
