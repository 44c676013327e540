#include "kernels/compile/benchmark.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/workers.h"

#include <stdlib.h>

enum { TRIAL_TIMEOUT_S = 3600 };

/* What the trial's process sends back. A byte for each kernel follows: whether the back end compiled it. */
typedef struct {
    bool has_backend;
    size_t batch_size;
    DeviceTally tally;
    double seconds;
    Diag diag; /* why there is no back end, or the first failure */
} Answer;

typedef struct {
    const Benchmark *benchmark;
    const Trial *trial;
    const DeviceUnit *kernels;
} Request;

static void trial_job(size_t index, StrBuf *out, void *context) {
    const Request *request = context;
    const Trial *trial = request->trial;
    const Target *target = request->benchmark->target;
    const Toolchain *toolchain = &target->toolchain;
    (void)index;
    Arena arena = {0};
    Workshop workshop = {&arena, target->bundle, request->benchmark->folder, .workers = trial->workers};
    DeviceUnits units = {0};
    for (size_t i = 0; i < trial->kernels; i++)
        VEC_PUSH(&arena, &units, arena_copy(&arena, &request->kernels[i], 1, sizeof(DeviceUnit)));
    const CompileSettings settings = {.backend = (int)trial->backend,
                                      .batch_size = (int64_t)trial->batch_size};
    const Tool nvcc = tool_for_nvcc(&arena, toolchain->nvcc, toolchain->nvcc_version, (Tool){0});

    Answer answer = {0};
    const double start_s = clock_now_s();
    const DeviceCompiler compiler =
        device_choose(&settings, nvcc, toolchain->nvcc_version, toolchain->gpu_flag, &answer.diag);
    answer.has_backend = compiler.backend == trial->backend;
    if (answer.has_backend)
        answer.tally = device_compile(&workshop, &compiler, &units);
    answer.seconds = clock_now_s() - start_s;

    answer.batch_size = device_batch_size(&compiler, trial->workers, units.count);
    for (size_t i = 0; i < units.count && !answer.diag.text[0]; i++)
        if (units.items[i]->failure)
            diag_set(&answer.diag, "%s", units.items[i]->failure);
    strbuf_append(out, &answer, sizeof answer);
    for (size_t i = 0; i < units.count; i++)
        strbuf_append(out, &(char){(char)(units.items[i]->module && !units.items[i]->needed_nvcc)}, 1);
    arena_free(&arena);
}

static bool run_trial(const Request *request, Answer *answer, const char **is_compiled, Diag *diag) {
    const Tasks tasks = {trial_job, (void *)request, .count = 1, .workers = 1, .timeout_s = TRIAL_TIMEOUT_S};
    const TaskResult *result = workers_run(request->benchmark->arena, &tasks, &(Progress){0});
    if (result->failure)
        return DIAG_FAIL(diag, "the %s back end %s", backend_names[request->trial->backend], result->failure);
    memcpy(answer, result->output.data, sizeof *answer);
    *is_compiled = result->output.data + sizeof *answer;
    return answer->has_backend || DIAG_FAIL(diag, "%s; the benchmark needs NVRTC", answer->diag.text);
}

bool benchmark_time(const Benchmark *benchmark, Trial *trial, Diag *diag) {
    Answer answer;
    const char *is_compiled = NULL;
    if (!run_trial(&(Request){benchmark, trial, benchmark->kernels.items}, &answer, &is_compiled, diag))
        return false;
    trial->batch_size = answer.batch_size;
    trial->modules = answer.tally.modules;
    trial->seconds = answer.seconds;
    const char *name = backend_names[trial->backend];
    if (memchr(is_compiled, false, trial->kernels))
        return DIAG_FAIL(diag, "the %s back end failed on a kernel: %s", name,
                         answer.diag.text[0] ? answer.diag.text : "only nvcc compiled it");
    if (answer.tally.retries > 0)
        fprintf(stderr,
                "gpuworth: warning: %s with batches of %zu: its time includes compiling %zu kernels again, "
                "since their batch failed\n",
                name, trial->batch_size, answer.tally.retries);
    return true;
}

/* By a hash, so that any first few are a fair sample. */
static int compare_kernels(const void *left, const void *right) {
    const uint64_t a = hash_word(HASH_SEED, ((const DeviceUnit *)left)->hash);
    const uint64_t b = hash_word(HASH_SEED, ((const DeviceUnit *)right)->hash);
    return (a > b) - (a < b);
}

/* Returns their number. A function counts once, whatever sizes or ports the bundle has for it. */
static size_t list_candidates(const Benchmark *benchmark, DeviceUnit *candidates) {
    Arena *arena = benchmark->arena;
    const Target *target = benchmark->target;
    Map seen = {0};
    size_t count = 0;
    for (size_t i = 0; i < target->manifest.count; i++) {
        const BundleEntry *entry = &target->manifest.items[i];
        DeviceUnit unit = {.program = entry->function, .path = path_join(arena, target->bundle, entry->port)};
        unit_survey(arena, &unit);
        if (manifest_sort(entry) == PORT_OWN || !unit.prelude || unit.kernels.count != 1 ||
            map_get_text(&seen, entry->function))
            continue;
        map_put_text(arena, &seen, entry->function, candidates);
        candidates[count++] = unit;
    }
    qsort(candidates, count, sizeof *candidates, compare_kernels);
    return count;
}

bool benchmark_choose(Benchmark *benchmark, size_t count, Diag *diag) {
    DeviceUnit *candidates = ARENA_ARRAY(benchmark->arena, DeviceUnit, benchmark->target->manifest.count + 1);
    size_t left = list_candidates(benchmark, candidates);
    Answer answer = {0};
    const char *is_compiled = NULL;
    while (benchmark->kernels.count < count) {
        const Trial trial = {BACKEND_POOL, COMPILE_DEFAULT_NVRTC_BATCH, benchmark->cpus,
                             .kernels = count - benchmark->kernels.count};
        if (trial.kernels > left)
            return DIAG_FAIL(diag,
                             "%s: only %zu distinct programs with one kernel each can be used, not %zu; "
                             "lower --kernels%s%s",
                             benchmark->target->bundle, benchmark->kernels.count + left, count,
                             answer.diag.text[0] ? ", or mend this: " : "", answer.diag.text);
        if (!run_trial(&(Request){benchmark, &trial, candidates}, &answer, &is_compiled, diag))
            return false;
        for (size_t i = 0; i < trial.kernels; i++) {
            if (is_compiled[i])
                VEC_PUSH(benchmark->arena, &benchmark->kernels, candidates[i]);
            else
                fprintf(stderr, "%s: warning: left out, since NVRTC doesn't compile it\n",
                        candidates[i].path);
        }
        candidates += trial.kernels;
        left -= trial.kernels;
    }
    return benchmark_time(benchmark, &(Trial){BACKEND_NVCC, .batch_size = 1, .workers = 1, .kernels = 1},
                          diag);
}
