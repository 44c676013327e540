#include "kernels/compile/steps.h"

#include "base/map.h"
#include "base/process.h"
#include "base/strbuf.h"
#include "kernels/compile/directives.h"
#include "kernels/compile/step_cache.h"

#include <stdlib.h>
#include <string.h>

/* Precompiling headers costs about three plain compiles, while other cores may wait. */
enum { MIN_SHARERS = 4, MIN_SHARERS_PER_WORKER = 2 };

/* The leading includes of several C++ files that have the same options. */
typedef struct {
    const char *path, *text;
    Step step; /* precompiles it */
    size_t sharers;
    bool is_ready;
} Header;

typedef struct {
    Step *step;
    Header *header; /* may be NULL */
    size_t order;
} Pending;

typedef VEC(Pending) PendingList;

typedef struct {
    StepCache cache;
    const PendingList *pending;
} Round;

static const char *list_of_headers(Arena *arena, const Step *step) {
    return arena_printf(arena, "%s.d", step->output);
}

static bool execute(const Step *step, const Header *header, Arena *arena, Diag *diag) {
    TextList argv = {0};
    VEC_PUSH(arena, &argv, step->tool.program);
    if (step->language) {
        VEC_PUSH(arena, &argv, "-x");
        VEC_PUSH(arena, &argv, step->language);
    }
    for (size_t i = 0; i < step->inputs.count; i++)
        VEC_PUSH(arena, &argv, step->inputs.items[i]);
    for (size_t i = 0; i < step->options.count; i++)
        VEC_PUSH(arena, &argv, step->options.items[i]);
    if (header) {
        VEC_PUSH(arena, &argv, "-include");
        VEC_PUSH(arena, &argv, header->path);
    }
    const char *const listing[] = {"-MD", "-MT", "output", "-MF", list_of_headers(arena, step)};
    for (size_t i = 0; step->kind != STEP_LINK && i < COUNT_OF(listing); i++)
        VEC_PUSH(arena, &argv, listing[i]);
    VEC_PUSH(arena, &argv, "-o");
    VEC_PUSH(arena, &argv, step->output);
    VEC_PUSH(arena, &argv, NULL);
    return process_run(arena, &(Process){.argv = argv.items, .timeout_s = WORKSHOP_TIMEOUT_S}, diag);
}

static StageOutcome restore_job(void *context, size_t index, Arena *scratch, Diag *diag) {
    Round *round = context;
    (void)diag;
    return step_cache_restore(&round->cache, round->pending->items[index].step, scratch) ? STAGE_CACHED
                                                                                         : STAGE_FAILED;
}

static StageOutcome execute_job(void *context, size_t index, Arena *scratch, Diag *diag) {
    Round *round = context;
    const Step *step = round->pending->items[index].step;
    const Header *header = round->pending->items[index].header;
    const uint64_t key = step_cache_key(&round->cache, step);
    /* A header without a guard can't be included early, and an error should not speak of our file. */
    const bool used_header = header && header->is_ready && execute(step, header, scratch, diag);
    if (!used_header && !execute(step, NULL, scratch, diag))
        return STAGE_FAILED;
    TextList lists = {0};
    if (step->kind != STEP_LINK)
        VEC_PUSH(scratch, &lists, list_of_headers(scratch, step));
    if (used_header)
        VEC_PUSH(scratch, &lists, list_of_headers(scratch, &header->step));
    step_cache_keep(&round->cache, key, step, lists, scratch);
    return STAGE_DONE;
}

static void record(Workshop *workshop, const Step *step, const JobResult *result) {
    stage_log_add(workshop->stages,
                  (StageTime){STAGE_COMPILE, step->program, step->detail, path_base_name(step->tool.program),
                              result->outcome, result->seconds});
}

/* Returns those that the cache doesn't have. */
static PendingList restore(Workshop *workshop, const PendingList *all) {
    if (!workshop->store.folder)
        return *all;
    Round round = {step_cache_start(workshop), all};
    const JobResult *results =
        workshop_run(workshop, &(Jobs){restore_job, &round, all->count, .title = "Reading the cache"});
    PendingList missing = {0};
    for (size_t i = 0; i < all->count; i++)
        if (results[i].outcome == STAGE_CACHED)
            record(workshop, all->items[i].step, &results[i]);
        else
            VEC_PUSH(workshop->arena, &missing, all->items[i]);
    return missing;
}

static void execute_all(Workshop *workshop, const PendingList *pending, const char *title) {
    Round round = {step_cache_start(workshop), pending};
    const JobResult *results =
        workshop_run(workshop, &(Jobs){execute_job, &round, pending->count, .title = title});
    for (size_t i = 0; i < pending->count; i++) {
        pending->items[i].step->failure = results[i].failure;
        record(workshop, pending->items[i].step, &results[i]);
    }
}

/* The includes that the step's source starts with, as far as they mean the same from another folder. */
static const char *leading_includes(Workshop *workshop, const Step *step) {
    Arena scratch = {0};
    const char *path = path_join(&scratch, workshop->bundle, step->inputs.items[0]);
    Bytes source;
    Diag ignored;
    const bool is_read = file_read(&scratch, path, WORKSHOP_MAX_FILE_BYTES, &source, &ignored);
    const Directives found = directives_scan(&scratch, is_read ? source.data : "");
    StrBuf text = {0};
    for (size_t i = 0; i < found.includes.count; i++) {
        const Include *include = &found.includes.items[i];
        const char *beside = path_join(&scratch, path_directory(&scratch, path), include->name);
        if (!include->is_leading || (include->is_quoted && file_is_regular(beside)))
            break;
        strbuf_printf(&text, include->is_quoted ? "#include \"%s\"\n" : "#include <%s>\n", include->name);
    }
    arena_free(&scratch);
    return strbuf_finish(&text, workshop->arena);
}

/* NULL if the step starts with no include. */
static Header *header_for(Workshop *workshop, const Step *step, Map *headers) {
    Arena *arena = workshop->arena;
    const char *text = leading_includes(workshop, step);
    if (*text == '\0')
        return NULL;
    const uint64_t key = step_cache_hash_command(step, text);
    Header *header = map_get(headers, key);
    if (!header) {
        header = ARENA_NEW(arena, Header);
        *header = (Header){.path = workshop_new_file(workshop, ".hpp"), .text = text};
        header->step = (Step){.kind = STEP_COMPILE,
                              .tool = {.program = step->tool.program},
                              .language = "c++-header",
                              .options = step->options,
                              .output = arena_printf(arena, "%s.gch", header->path),
                              .detail = "precompiled headers"};
        VEC_PUSH(arena, &header->step.inputs, header->path);
        map_put(arena, headers, key, header);
    }
    return header;
}

/* Gives C++ steps their shared headers, and returns the steps that precompile those worth it. */
static PendingList share_headers(Workshop *workshop, const PendingList *pending) {
    const size_t per_workers = MIN_SHARERS_PER_WORKER * workshop->workers;
    const size_t enough = per_workers > MIN_SHARERS ? per_workers : MIN_SHARERS;
    PendingList precompiles = {0};
    Map headers = {0};
    for (Pending *item = pending->items; item && item < pending->items + pending->count; item++) {
        Header *header =
            item->step->kind == STEP_COMPILE_CXX ? header_for(workshop, item->step, &headers) : NULL;
        Diag ignored;
        item->header = header;
        if (header && ++header->sharers == enough &&
            workshop_write(header->path, (Bytes){header->text, strlen(header->text)}, &ignored))
            VEC_PUSH(workshop->arena, &precompiles, (Pending){.step = &header->step});
    }
    return precompiles;
}

/* C++ takes longest, so it goes first and the cores finish together. */
static int compare_pending(const void *left, const void *right) {
    const Pending *a = left, *b = right;
    const int by_kind = (b->step->kind == STEP_COMPILE_CXX) - (a->step->kind == STEP_COMPILE_CXX);
    return by_kind != 0 ? by_kind : (a->order > b->order) - (a->order < b->order);
}

void steps_run(Workshop *workshop, const Steps *steps, const char *title) {
    PendingList all = {0};
    for (size_t i = 0; i < steps->count; i++)
        VEC_PUSH(workshop->arena, &all, (Pending){.step = steps->items[i], .order = i});
    const PendingList pending = restore(workshop, &all);
    if (pending.count == 0)
        return;
    qsort(pending.items, pending.count, sizeof *pending.items, compare_pending);
    const PendingList precompiles = share_headers(workshop, &pending);
    execute_all(workshop, &precompiles, title);
    for (size_t i = 0; i < pending.count; i++) {
        Header *header = pending.items[i].header;
        if (header)
            header->is_ready = !header->step.failure && file_is_regular(header->step.output);
    }
    execute_all(workshop, &pending, title);
}
