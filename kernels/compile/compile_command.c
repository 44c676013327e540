#include "kernels/compile/commands.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/json_quote.h"
#include "base/temporary.h"
#include "kernels/bundle/build.h"
#include "kernels/compile/target.h"
#include "kernels/run.h"

typedef struct {
    TargetSettings target;
    CompileSettings compile;
} Settings;

static bool build_all(Arena *arena, const BuildSetup *setup, const Manifest *manifest, size_t *failed,
                      Diag *diag) {
    Program *programs = NULL;
    if (!build_everything(arena, setup, manifest, &programs, diag))
        return false;
    for (const Program *program = programs; program < programs + manifest->count; program++) {
        *failed += program->failure != NULL;
        if (program->failure)
            fprintf(stderr, "%s: warning: %s doesn't build: %s\n", program->entry.port,
                    program->entry.function, program->failure);
    }
    return true;
}

static bool compile(void *context, const Arguments *arguments, Arena *arena, Diag *diag) {
    const Settings *settings = context;
    const double start_s = clock_now_s();
    Target target;
    StageLog stages;
    if (!target_open(arena, &settings->target, arguments->operands.items[0], &target, diag))
        return false;
    const char *table = path_join(arena, target.output, "stages/compile.csv");
    if (!stage_log_open(arena, table, &stages, diag))
        return false;
    const BuildSetup setup = {
        &target.toolchain, settings->compile, target.bundle, temporary_create(arena, diag), &stages, stderr};
    size_t failed = 0;
    const bool ok = setup.folder && build_all(arena, &setup, &target.manifest, &failed, diag);
    if (setup.folder)
        temporary_remove(setup.folder);
    if (!stage_log_close(&stages, ok ? diag : &(Diag){0}) || !ok)
        return false;

    const size_t built = target.manifest.count - failed;
    const double seconds = clock_now_s() - start_s;
    if (settings->target.format == RUN_FORMAT_JSON) {
        printf("{\"schema\": 1, \"table\": %s, ", json_quote(arena, table));
        printf("\"programs\": {\"ok\": %zu, \"failed\": %zu}, \"seconds\": %.2f}\n", built, failed, seconds);
    } else {
        printf("Programs: %zu built, %zu failed, in %.1f s.\nStage times: %s\n", built, failed, seconds,
               table);
    }
    return true;
}

ExitStatus compile_command(int argc, char **argv) {
    Settings settings = {0};
    Option options[TARGET_OPTION_COUNT + COMPILE_OPTION_COUNT];
    target_list_options(&settings.target, options);
    compile_list_options(&settings.compile, options + TARGET_OPTION_COUNT);
    const CommandLine command = {
        .name = "gpuworth-measure compile",
        .usage = "DIR [options]",
        .summary =
            "Builds every program of a bundle and runs none. It shows those that fail, and fills the cache\n"
            "for a later run on the same machine. With --arch it needs no GPU.",
        .examples = "bundle/gpuworth-measure compile bundle --arch sm_90",
        .options = options,
        .option_count = COUNT_OF(options),
        .operand_name = "DIR",
        .needs_operand = true,
        .max_operands = 1};
    const ExitStatus status = options_run(&command, argc, argv, compile, &settings);
    return status == STATUS_OK ? run_finish_output() : status;
}
