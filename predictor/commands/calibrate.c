/* gpuworth calibrate: measures our suite on this machine, or prepares a bundle for another. */
#include "predictor/commands/commands.h"

#include "base/temporary.h"
#include "kernels/bundle/prepare.h"
#include "kernels/run.h"

#include <jansson.h>

static ExitStatus prepare(Arena *arena, const RunSettings *settings, const char *bundle) {
    Diag diag;
    size_t kernel_count = 0;
    if (!bundle_write(arena, bundle, settings->only, &kernel_count, &diag) ||
        !bundle_add_runner(arena, bundle, &diag))
        return diag_report(&diag);
    if (settings->format == RUN_FORMAT_JSON) {
        json_t *report = json_pack("{s:i, s:o?, s:I}", "schema", 1, "bundle", json_string(bundle), "kernels",
                                   (json_int_t)kernel_count);
        json_dumpf(report, stdout, 0);
        putchar('\n');
        json_decref(report);
    } else {
        printf("Wrote a bundle with %zu of our kernels. Copy it to the machine with the GPU, and run there:\n"
               "  %s/gpuworth-measure %s\n",
               kernel_count, bundle, bundle);
    }
    return run_finish_output();
}

static ExitStatus calibrate(Arena *arena, const RunSettings *settings) {
    Diag diag;
    GpuIdentity gpu;
    if (!gpu_identify(&gpu, &diag)) {
        diag_set(&diag,
                 "no usable NVIDIA GPU here (%s); 'gpuworth calibrate --prepare DIR' writes a bundle to run "
                 "on a machine that has one",
                 diag.text);
        return diag_report(&diag);
    }
    const char *bundle = temporary_create(arena, &diag);
    if (!bundle)
        return diag_report(&diag);
    size_t kernel_count = 0;
    RunReport report;
    const bool ok = bundle_write(arena, bundle, settings->only, &kernel_count, &diag) &&
                    run_bundle(arena, settings, &gpu, bundle, &report, &diag);
    temporary_remove(bundle);
    return ok ? run_print_report(&report, (RunFormat)settings->format) : diag_report(&diag);
}

static bool has_measuring_option(const RunSettings *settings) {
    return settings->cc || settings->nvcc || settings->name || settings->is_quick || settings->output ||
           settings->shard || settings->time_limit_s > 0 || settings->row_timeout_s > 0 ||
           compile_has_settings(&settings->compile);
}

ExitStatus command_calibrate(int argc, char **argv) {
    RunSettings settings = {0};
    const char *bundle = NULL;
    Option options[1 + RUN_OPTION_COUNT] = {
        {"prepare", 0, "DIR", "Only write a bundle, which gpuworth-measure runs on another machine",
         .text = &bundle}};
    run_list_options(&settings, &options[1]);
    const CommandLine command = {
        .name = "gpuworth calibrate",
        .usage = "[options]",
        .summary =
            "Probes this machine, then measures our suite of kernels as C, OpenMP and CUDA, for 'gpuworth\n"
            "train' to learn from. It needs a C compiler, an NVIDIA GPU and nvcc. A run that was stopped "
            "goes on\n"
            "where it ended.",
        .examples = "gpuworth calibrate -o results\n"
                    "gpuworth calibrate --only 'matmul_*' --quick\n"
                    "gpuworth calibrate --prepare bundle",
        .options = options,
        .option_count = COUNT_OF(options)};
    Arena arena = {0};
    Arguments arguments;
    ExitStatus status = STATUS_OK;
    if (options_parse(&command, argc, argv, &arena, &arguments, &status)) {
        if (bundle && has_measuring_option(&settings))
            status = options_usage_error(
                &command, "--prepare takes only --only and --format; give the others to gpuworth-measure");
        else
            status = bundle ? prepare(&arena, &settings, bundle) : calibrate(&arena, &settings);
    }
    arena_free(&arena);
    return status;
}
