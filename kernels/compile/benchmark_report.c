#include "kernels/compile/benchmark.h"

#include "base/csv_table.h"
#include "base/csv_writer.h"
#include "base/json_quote.h"

#include <string.h>

enum { TABLE_VERSION = 1 };

static double ms_per_kernel(const Trial *trial) {
    return 1e3 * trial->seconds / (double)trial->kernels;
}

static bool is_sample(const Benchmark *benchmark, const Trial *trial) {
    return trial->kernels < benchmark->kernels.count;
}

bool benchmark_record(const Benchmark *benchmark, const Trial *trial, const char *path, Diag *diag) {
    static const char header[] = "version,date,compiler,flags,backend,sample,cpus,batch,workers,kernels,"
                                 "modules,seconds,ms_per_kernel\n";
    Bytes earlier = {header, strlen(header)};
    if (file_is_regular(path) && !file_read(benchmark->arena, path, CSV_MAX_FILE_BYTES, &earlier, diag))
        return false;
    if (strncmp(earlier.data, header, strlen(header)) != 0 || earlier.data[earlier.length - 1] != '\n')
        return DIAG_FAIL(diag, "%s: not a table that this version wrote; move it, or give another -o", path);
    const Toolchain *toolchain = &benchmark->target->toolchain;
    const Date date = date_now();
    const char *const texts[] = {date.text, toolchain->nvcc_version, toolchain->gpu_flag + strlen("-"),
                                 backend_names[trial->backend], is_sample(benchmark, trial) ? "yes" : "no"};
    const size_t counts[] = {benchmark->cpus, trial->batch_size, trial->workers, trial->kernels,
                             trial->modules};
    CsvWriter csv = {0};
    strbuf_append(&csv.text, earlier.data, earlier.length);
    csv_put_number(&csv, TABLE_VERSION);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        csv_put_text(&csv, texts[i]);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        csv_put_number(&csv, (double)counts[i]);
    csv_put_number(&csv, trial->seconds);
    csv_put_number(&csv, ms_per_kernel(trial));
    csv_end_row(&csv);
    const bool ok = file_write_atomic(path, csv.text.data, csv.text.length, diag);
    strbuf_free(&csv.text);
    return ok;
}

/* A kind of trial. Zero is any: BACKEND_AUTO, any batch size, any number of workers. */
typedef struct {
    const char *key, *text;
    Backend backend;
    bool is_unbatched, is_serial, is_on_all_cpus;
} Baseline;

static const Baseline baselines[] = {
    {"nvcc_serial", "one nvcc call per kernel, one at a time", BACKEND_NVCC, .is_unbatched = true,
     .is_serial = true},
    {"nvcc_all_cpus", "one nvcc call per kernel, on all CPUs", BACKEND_NVCC, .is_unbatched = true,
     .is_on_all_cpus = true},
    {"nvcc_best", "nvcc at its best", .backend = BACKEND_NVCC},
    {"nvrtc_unbatched", "one NVRTC process, unbatched", BACKEND_NVRTC, .is_unbatched = true},
    {"nvrtc_best", "one NVRTC process at its best batch size", .backend = BACKEND_NVRTC},
};

/* NULL if none was timed. */
static const Trial *fastest(const Benchmark *benchmark, const Trials *trials, Baseline kind) {
    const Trial *best = NULL;
    for (size_t i = 0; i < trials->count; i++) {
        const Trial *trial = &trials->items[i];
        if ((kind.backend == BACKEND_AUTO || trial->backend == kind.backend) &&
            (!kind.is_unbatched || trial->batch_size == 1) && (!kind.is_serial || trial->workers == 1) &&
            (!kind.is_on_all_cpus || trial->workers == benchmark->cpus) &&
            (!best || ms_per_kernel(trial) < ms_per_kernel(best)))
            best = trial;
    }
    return best;
}

static void print_trial_json(const Benchmark *benchmark, const Trial *trial) {
    printf("{\"backend\": \"%s\", \"batch\": %zu, \"workers\": %zu, \"kernels\": %zu, \"sample\": %s, "
           "\"modules\": %zu, \"seconds\": %.6g}",
           backend_names[trial->backend], trial->batch_size, trial->workers, trial->kernels,
           is_sample(benchmark, trial) ? "true" : "false", trial->modules, trial->seconds);
}

static void print_json(const Benchmark *benchmark, const Trials *trials, size_t skipped, const char *path) {
    printf("{\"schema\": 1, \"table\": %s, ", json_quote(benchmark->arena, path));
    printf("\"kernels\": %zu, \"cpus\": %zu, \"skipped\": %zu, \"trials\": [", benchmark->kernels.count,
           benchmark->cpus, skipped);
    for (size_t i = 0; i < trials->count; i++) {
        printf("%s", i > 0 ? ", " : "");
        print_trial_json(benchmark, &trials->items[i]);
    }
    printf("], \"fastest\": ");
    print_trial_json(benchmark, fastest(benchmark, trials, (Baseline){0}));
    printf(", \"pool_gain\": {");
    const Trial *pool = fastest(benchmark, trials, (Baseline){.backend = BACKEND_POOL});
    for (size_t i = 0; i < COUNT_OF(baselines); i++) {
        const Trial *other = fastest(benchmark, trials, baselines[i]);
        printf("%s\"%s\": ", i > 0 ? ", " : "", baselines[i].key);
        if (pool && other)
            printf("%.4g", ms_per_kernel(other) / ms_per_kernel(pool));
        else
            printf("null");
    }
    printf("}}\n");
}

static const char *sample_note(const Benchmark *benchmark, const Trial *trial) {
    return is_sample(benchmark, trial)
               ? arena_printf(benchmark->arena, "  (a sample of %zu kernels)", trial->kernels)
               : "";
}

static void print_text(const Benchmark *benchmark, const Trials *trials, size_t skipped, const char *path) {
    const Toolchain *toolchain = &benchmark->target->toolchain;
    printf("%zu kernels on %zu CPUs, %s, %s, no cache\n\n", benchmark->kernels.count, benchmark->cpus,
           toolchain->nvcc_version, toolchain->gpu_flag);
    printf("back end  batch  workers  modules  seconds  ms per kernel\n");
    for (const Trial *trial = trials->items; trial < trials->items + trials->count; trial++)
        printf("%-8s %6zu %8zu %8zu %8.2f %14.1f%s\n", backend_names[trial->backend], trial->batch_size,
               trial->workers, trial->modules, trial->seconds, ms_per_kernel(trial),
               sample_note(benchmark, trial));
    const Trial *best = fastest(benchmark, trials, (Baseline){0});
    printf("\nFastest: --backend %s --batch %zu --compile-jobs %zu\n", backend_names[best->backend],
           best->batch_size, best->workers);
    const Trial *pool = fastest(benchmark, trials, (Baseline){.backend = BACKEND_POOL});
    for (size_t i = 0; pool && i < COUNT_OF(baselines); i++) {
        const Trial *other = fastest(benchmark, trials, baselines[i]);
        if (other)
            printf("The best pool is %5.1f times as fast as %s%s\n",
                   ms_per_kernel(other) / ms_per_kernel(pool), baselines[i].text,
                   sample_note(benchmark, other));
    }
    if (skipped > 0)
        printf("The time limit left out %zu trials.\n", skipped);
    printf("Table: %s\n", path);
}

void benchmark_print(const Benchmark *benchmark, const Trials *trials, size_t skipped, const char *path,
                     bool as_json) {
    (as_json ? print_json : print_text)(benchmark, trials, skipped, path);
}
