/* The verdict in words. */
#include "predictor/advice/changes.h"

#include "predictor/report/words.h"

#include <math.h>

static const char *why_blocked(Arena *arena, const Advice *advice) {
    const Region *region = advice->region;
    const Loop *loop = region->blocker;
    const LoopAnswer *answer = deps_answer(region->deps, loop);
    return arena_printf(arena, "The loop at line %d%s %s: %s.", loop->site.pos.line,
                        loop->site.function != region->trace->function
                            ? arena_printf(arena, " in '%s'", loop->site.function->name)
                            : "",
                        answer->parallel == PARALLEL_NO ? "must run in order" : "can't be judged",
                        answer->reason);
}

static const char *bottleneck_phrase(Arena *arena, const Prediction *p) {
    const char *phrase = cause_phrase(p->bottleneck);
    if (p->bottleneck == CAUSE_TRANSFER)
        return arena_printf(arena, "copying %s to and from it",
                            words_quantity(arena, p->upload_bytes + p->download_bytes, "B"));
    if (p->bottleneck == CAUSE_LAUNCHES)
        return arena_printf(arena, "starting %s kernel%s", words_count(arena, round(p->launches)),
                            words_plural(round(p->launches)));
    if (p->bottleneck == CAUSE_FEW_THREADS)
        return arena_printf(arena, "waiting, with only %s threads to fill it",
                            words_count(arena, round(p->max_threads)));
    return phrase;
}

static const char *cost_of(Arena *arena, Goal goal, Range seconds, Range joules) {
    return goal == GOAL_TIME ? words_quantity(arena, seconds.value, "s")
                             : words_quantity(arena, joules.value, "J");
}

const char *advice_why(Arena *arena, const Session *session, const Advice *advice) {
    const Prediction *p = &advice->prediction;
    const Goal goal = session->request->goal;
    if (advice->verdict == VERDICT_RESTRUCTURE || advice->verdict == VERDICT_UNKNOWN)
        return why_blocked(arena, advice);
    if (!p->fits_gpu_memory)
        return arena_printf(arena, "Its %s of data don't fit the GPU's %s.",
                            words_quantity(arena, p->device_bytes, "B"),
                            words_quantity(arena, session->machine.gpu_memory_bytes, "B"));
    const char *gpu =
        cost_of(arena, goal, (Range){.value = p->gpu_kernel_s.value + p->gpu_transfer_s.value}, p->gpu_j);
    const char *one = cost_of(arena, goal, p->cpu_s, p->cpu_j),
               *all = cost_of(arena, goal, p->cpu_threads_s, p->cpu_threads_j);
    const int threads = session->machine.cpu_threads;
    if (advice->verdict == VERDICT_PORT)
        return arena_printf(
            arena,
            "The GPU needs %s where one thread needs %s and %d threads %s; most of its time goes to %s.", gpu,
            one, threads, all, bottleneck_phrase(arena, p));
    if (advice->verdict == VERDICT_THREADS)
        return arena_printf(arena, "OpenMP on %d threads cuts %s to %s; the GPU needs %s, mostly for %s.",
                            threads, one, all, gpu, bottleneck_phrase(arena, p));
    return arena_printf(
        arena,
        "One thread needs %s, and neither %d threads (%s) nor the GPU (%s, mostly for %s) gain enough.", one,
        threads, all, gpu, bottleneck_phrase(arena, p));
}

static const char *break_even_caution(Arena *arena, const Advice *advice) {
    if (advice->break_even == BREAK_EVEN_NEVER)
        return "No size breaks even.";
    StrBuf sizes = {0};
    for (size_t i = 0; i < advice->sizes.all.count; i++) {
        const Size *size = &advice->break_even_sizes.all.items[i];
        if (size_scales(size, true))
            strbuf_printf(&sizes, "%s%s = %s", sizes.length ? ", " : "", size->name,
                          size->value < 10 ? words_count(arena, size->value)
                                           : words_rough(arena, size->value));
    }
    return arena_printf(arena, "A port breaks even from about %s.", strbuf_finish(&sizes, arena));
}

Texts advice_cautions(Arena *arena, const Session *session, const Advice *advice) {
    const Request *request = session->request;
    const Prediction *p = &advice->prediction;
    Texts cautions = {0};
    if (advice->break_even != BREAK_EVEN_NOT_SOUGHT)
        VEC_PUSH(arena, &cautions, break_even_caution(arena, advice));
    Costs costs;
    if (advice->verdict != VERDICT_PORT && costs_with_cublas(session, advice, &costs) &&
        costs_gain(costs, request->goal) >= request->min_gain)
        VEC_PUSH(arena, &cautions,
                 arena_printf(arena,
                              "That is for a direct port of these loops: they are a matrix product, and "
                              "cuBLAS would gain about %sx.",
                              words_rough(arena, costs_gain(costs, request->goal))));
    if (advice->straddles)
        VEC_PUSH(
            arena, &cautions,
            arena_printf(arena,
                         "Close call: the gain over the best CPU option, %s, may fall on either side of %gx.",
                         words_range(arena, gain_of_port(p, request->goal), "x"), request->min_gain));
    if (advice->other_goal_verdict != advice->verdict)
        VEC_PUSH(arena, &cautions,
                 arena_printf(arena, "The goals disagree: for %s the verdict is '%s'.",
                              goal_names[!request->goal], verdict_names[advice->other_goal_verdict]));
    if (advice->region->has_port && !p->in_range)
        VEC_PUSH(arena, &cautions,
                 "This is unlike the measured kernels, so the figures rest on the physical model and their "
                 "ranges are wider.");
    const double saved_s =
        fmin(p->cpu_s.value, p->cpu_threads_s.value) - p->gpu_kernel_s.value - p->gpu_transfer_s.value;
    if (advice->verdict == VERDICT_PORT && saved_s > 0 && saved_s < p->context_s)
        VEC_PUSH(arena, &cautions,
                 arena_printf(arena, "It takes %s executions to repay the GPU's start-up of %s.",
                              words_count(arena, ceil(p->context_s / saved_s)),
                              words_quantity(arena, p->context_s, "s")));
    return cautions;
}
