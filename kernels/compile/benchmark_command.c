#include "kernels/compile/commands.h"

#include "base/clock.h"
#include "base/number.h"
#include "base/temporary.h"
#include "kernels/compile/benchmark.h"
#include "kernels/run.h"
#include "kernels/timing/threads.h"

#include <string.h>

enum { DEFAULT_KERNELS = 300, MAX_KERNELS = 100000, SERIAL_NVCC_SAMPLE = 10 };

typedef struct {
    TargetSettings target;
    TextList trials;
    int64_t kernels;
    double time_limit_s;
} Settings;

static bool parse_count(const char *text, size_t limit, size_t *count) {
    int64_t value = 0;
    const bool ok = text && number_parse_integer(text, &value) && value >= 1 && (uint64_t)value <= limit;
    *count = (size_t)value;
    return ok;
}

static bool parse_trial(Arena *arena, const char *text, size_t kernels, Trial *trial, Diag *diag) {
    char *rest = arena_strdup(arena, text);
    const char *name = strsep(&rest, ":");
    *trial = (Trial){.kernels = kernels};
    for (Backend backend = BACKEND_NVCC; backend <= BACKEND_POOL; backend++)
        if (strcmp(name, backend_names[backend]) == 0)
            trial->backend = backend;
    if (trial->backend == BACKEND_AUTO ||
        !parse_count(strsep(&rest, ":"), COMPILE_MAX_BATCH, &trial->batch_size) ||
        !parse_count(strsep(&rest, ":"), COMPILE_MAX_WORKERS, &trial->workers) ||
        (rest && !parse_count(rest, kernels, &trial->kernels)))
        return DIAG_FAIL(
            diag,
            "--trial '%s': expected nvcc, nvrtc or pool, a batch size up to %d, up to %d workers and "
            "perhaps a sample of up to %zu kernels, as in pool:8:16 or nvcc:1:1:10",
            text, COMPILE_MAX_BATCH, COMPILE_MAX_WORKERS, kernels);
    return trial->backend != BACKEND_NVRTC || trial->workers == 1 ||
           DIAG_FAIL(diag, "--trial '%s': nvrtc is one process; for more workers, use pool", text);
}

/* Those that the ratios need come first, so that a time limit costs the others. */
static Trials default_trials(Arena *arena, size_t kernels, size_t cpus) {
    const size_t half = (cpus + 1) / 2, quarter = (cpus + 3) / 4;
    const size_t sample = kernels < SERIAL_NVCC_SAMPLE ? kernels : SERIAL_NVCC_SAMPLE;
    const struct {
        Backend backend;
        size_t batch_size, workers;
    } plan[] = {{BACKEND_POOL, 1, cpus},    {BACKEND_POOL, 4, cpus}, {BACKEND_POOL, 8, cpus},
                {BACKEND_POOL, 32, cpus},   {BACKEND_NVRTC, 100, 1}, {BACKEND_NVRTC, 1, 1},
                {BACKEND_NVCC, 32, cpus},   {BACKEND_NVCC, 1, cpus}, {BACKEND_POOL, 8, half},
                {BACKEND_POOL, 8, quarter}, {BACKEND_NVCC, 8, cpus}, {BACKEND_NVRTC, 16, 1}};
    Trials trials = {0};
    VEC_PUSH(arena, &trials, (Trial){BACKEND_NVCC, .batch_size = 1, .workers = 1, .kernels = sample});
    for (size_t i = 0; i < COUNT_OF(plan); i++)
        VEC_PUSH(arena, &trials,
                 (Trial){plan[i].backend, plan[i].batch_size, plan[i].workers, .kernels = kernels});
    return trials;
}

/* The time of the fastest trial so far that differs from this one only in its batch size, or 0. */
static double least_seconds(const Trials *done, const Trial *trial) {
    double least = 0;
    for (size_t i = 0; i < done->count; i++) {
        const Trial *other = &done->items[i];
        if (other->backend == trial->backend && other->workers == trial->workers &&
            other->kernels == trial->kernels && (least == 0 || other->seconds < least))
            least = other->seconds;
    }
    return least;
}

/* `done` gets those that it timed, which are at least one. */
static bool time_trials(const Benchmark *benchmark, const Trials *trials, double deadline_s,
                        const char *table, Trials *done, Diag *diag) {
    Progress progress = progress_start(stderr, "Timing the back ends", trials->count);
    bool ok = true;
    for (size_t i = 0; ok && i < trials->count; i++) {
        Trial trial = trials->items[i];
        if (i > 0 && clock_now_s() + least_seconds(done, &trial) > deadline_s)
            continue;
        ok = benchmark_time(benchmark, &trial, diag) && benchmark_record(benchmark, &trial, table, diag);
        VEC_PUSH(benchmark->arena, done, trial);
        progress_advance(&progress);
    }
    progress_clear(&progress);
    return ok;
}

static bool run(void *context, const Arguments *arguments, Arena *arena, Diag *diag) {
    const Settings *settings = context;
    const double deadline_s = clock_now_s() + settings->time_limit_s;
    const size_t kernels = (size_t)settings->kernels;
    Target target;
    Benchmark benchmark = {arena, &target, .cpus = (size_t)threads_available()};
    Trials trials = settings->trials.count > 0 ? (Trials){0} : default_trials(arena, kernels, benchmark.cpus);
    for (size_t i = 0; i < settings->trials.count; i++) {
        Trial trial;
        if (!parse_trial(arena, settings->trials.items[i], kernels, &trial, diag))
            return false;
        VEC_PUSH(arena, &trials, trial);
    }
    if (!target_open(arena, &settings->target, arguments->operands.items[0], &target, diag) ||
        !file_make_directories(target.output, diag))
        return false;
    const char *folder = temporary_create(arena, diag),
               *table = path_join(arena, target.output, "compile-benchmark.csv");
    if (!folder)
        return false;
    benchmark.folder = path_real(arena, folder);
    Trials done = {0};
    const bool ok = benchmark_choose(&benchmark, kernels, diag) &&
                    time_trials(&benchmark, &trials, deadline_s, table, &done, diag);
    temporary_remove(folder);
    if (ok)
        benchmark_print(&benchmark, &done, trials.count - done.count, table,
                        settings->target.format == RUN_FORMAT_JSON);
    return ok;
}

ExitStatus benchmark_command(int argc, char **argv) {
    enum { OWN_OPTION_COUNT = 3 };
    Settings settings = {.kernels = DEFAULT_KERNELS, .time_limit_s = 94};
    Option options[OWN_OPTION_COUNT + TARGET_OPTION_COUNT] = {
        {"kernels", 0, "N", "How many to compile (default: 300)", .integer = &settings.kernels, .min = 1,
         .max = MAX_KERNELS},
        {"trial", 0, "BACKEND:BATCH:WORKERS",
         "Time this in place of the usual trials; may be repeated.\nA further :N takes a sample of N kernels",
         .texts = &settings.trials},
        {"time-limit", 0, "SECONDS", "Leave out trials that can't end by then (default: 94)",
         .real = &settings.time_limit_s, .min = 1, .max = 1e6}};
    target_list_options(&settings.target, options + OWN_OPTION_COUNT);
    const CommandLine command = {
        .name = "gpuworth-measure benchmark",
        .usage = "DIR [options]",
        .summary =
            "Times nvcc, NVRTC in one process and a pool of NVRTC workers on a bundle's kernels, over batch\n"
            "sizes and worker counts, with no cache. With --arch it needs no GPU. Keep the machine otherwise "
            "idle.",
        .examples =
            "bundle/gpuworth-measure benchmark bundle -o results\n"
            "bundle/gpuworth-measure benchmark bundle --arch sm_90 --trial pool:8:16 --trial nvcc:1:1:10",
        .options = options,
        .option_count = COUNT_OF(options),
        .operand_name = "DIR",
        .needs_operand = true,
        .max_operands = 1};
    const ExitStatus status = options_run(&command, argc, argv, run, &settings);
    return status == STATUS_OK ? run_finish_output() : status;
}
