#include "kernels/rows/schedule.h"

#include "base/clock.h"
#include "base/hash.h"
#include "kernels/rows/measure.h"
#include "kernels/suite/suite.h"
#include "kernels/timing/isolate.h"
#include "kernels/timing/library.h"

#include <stdlib.h>

enum { START_TIMEOUT_S = 120 };

static const char *describe_size(Arena *arena, const SuiteKernel *kernel, size_t size_index) {
    StrBuf text = {0};
    for (size_t i = 0; i < SUITE_MAX_PARAMS && kernel->params[i]; i++)
        strbuf_printf(&text, "%s%s=%d", i ? " " : "", kernel->params[i], kernel->sizes[size_index][i]);
    return strbuf_finish(&text, arena);
}

static void list_program(Arena *arena, Program *program, RowPlans *plans) {
    Diag cause;
    void *library = program->failure ? NULL : library_open(program->plain_library, &cause);
    const SuiteKernel *kernel = library ? library_symbol(library, "suite_kernel", &cause) : NULL;
    if (!kernel) {
        program->failure = program->failure ? program->failure : arena_strdup(arena, cause.text);
        VEC_PUSH(arena, plans, (RowPlan){program, "", "", 0});
    }
    for (size_t i = 0; kernel && i < SUITE_SIZE_COUNT; i++)
        VEC_PUSH(arena, plans, (RowPlan){program, kernel->family, describe_size(arena, kernel, i), i});
}

static uint64_t place_in_order(const RowPlan *plan) {
    return hash_word(hash_text(HASH_SEED, plan->program->entry.source), hash_text(HASH_SEED, plan->params));
}

static int compare_places(const void *left, const void *right) {
    const uint64_t a = place_in_order(left), b = place_in_order(right);
    return (a > b) - (a < b);
}

RowPlans schedule_list(Arena *arena, Program *programs, size_t program_count) {
    RowPlans plans = {0};
    for (size_t i = 0; i < program_count; i++)
        list_program(arena, &programs[i], &plans);
    if (plans.count > 0)
        qsort(plans.items, plans.count, sizeof *plans.items, compare_places);
    return plans;
}

/* The rows from `first` on. One process measures many, since a CUDA context takes longer than a small row. */
typedef struct {
    const ScheduleSetup *setup;
    const RowPlans *plans;
    size_t first;
} Batch;

typedef struct {
    bool is_ready;
    Diag diag;
} Greeting;

static void batch_job(const void *context) {
    const Batch *batch = context;
    const RowContext *shared = &batch->setup->context;
    Arena arena = {0};
    Rig *rig = ARENA_NEW(&arena, Rig);
    Greeting greeting = {0};
    greeting.is_ready =
        rig_open(&arena, rig, shared->power.cpu_power_is_measured, shared->is_quick, &greeting.diag);
    isolate_send(&greeting, sizeof greeting);
    for (size_t i = batch->first; greeting.is_ready && i < batch->plans->count; i++) {
        if (batch->plans->items[i].program->failure)
            continue;
        RowResult result;
        rig_measure(rig, &batch->plans->items[i], &result);
        isolate_send(&result, sizeof result);
    }
    arena_free(&arena);
}

static bool start_batch(Isolate *isolate, const Batch *batch, Diag *diag) {
    Greeting greeting;
    if (!isolate_start(isolate, batch_job, batch, diag) ||
        isolate_receive(isolate, &greeting, sizeof greeting, START_TIMEOUT_S, diag) != ISOLATE_ANSWERED)
        return DIAG_FAIL(diag, "cannot open the GPU: %s", diag->text);
    return greeting.is_ready || DIAG_FAIL(diag, "cannot open the GPU: %s", greeting.diag.text);
}

/* The result of the batch's first row. */
static bool next_result(Isolate *isolate, const Batch *batch, RowResult *result, Diag *diag) {
    const char *failure = batch->plans->items[batch->first].program->failure;
    *result = (RowResult){.check = ROW_BUILD_FAILED};
    if (failure) {
        diag_set(&result->note, "%s", failure);
        return true;
    }
    if (isolate->pid == 0 && !start_batch(isolate, batch, diag))
        return false;
    const IsolateAnswer answer =
        isolate_receive(isolate, result, sizeof *result, batch->setup->row_timeout_s, &result->note);
    if (answer != ISOLATE_ANSWERED)
        result->check = answer == ISOLATE_DIED ? ROW_CRASHED : ROW_TIMEOUT;
    if (result->check == ROW_ERROR) /* a faulting kernel spoils the context for good */
        isolate_stop(isolate);
    return true;
}

bool schedule_run(const ScheduleSetup *setup, const RowPlans *plans, Results *results, RowCounts *counts,
                  Diag *diag) {
    Progress progress = progress_start(setup->log, "Measuring", plans->count);
    Isolate isolate = {0};
    bool ok = true;
    for (size_t i = 0; i < plans->count && clock_now_s() < setup->deadline_s; i++) {
        const RowPlan *plan = &plans->items[i];
        RowResult result;
        ok = next_result(&isolate, &(Batch){setup, plans, i}, &result, diag) &&
             results_add_row(results, &setup->context, plan, &result, diag);
        if (!ok)
            break;
        ++*(result.check == ROW_OK ? &counts->ok : &counts->failed);
        if (result.check != ROW_OK && setup->log) {
            progress_clear(&progress);
            fprintf(setup->log, "%s: warning: %s(%s): %s: %s\n", plan->program->entry.source,
                    plan->program->entry.function, plan->params, row_check_name(result.check),
                    result.note.text);
        }
        progress_advance(&progress);
    }
    isolate_stop(&isolate);
    progress_clear(&progress);
    return ok;
}
