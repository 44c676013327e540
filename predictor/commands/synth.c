/* gpuworth synth: programs to measure and train on, and their manifest. */
#include "base/file.h"
#include "base/options.h"
#include "predictor/commands/commands.h"
#include "predictor/report/json.h"
#include "predictor/synth/set.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* With four sizes each, these many programs give as many rows as a model can hold. */
enum { MOST_PROGRAMS = 2500, MOST_CANDIDATES = 32 };

typedef struct {
    int64_t count, seed, candidates, jobs;
    const char *folder, *model;
    bool overwrites;
    int is_json;
} Request;

typedef struct {
    const char *path, *text;
    bool is_there; /* with this very text */
} Output;

/* The programs, then the manifest: one that exists names only files that do. */
static Output *outputs_of(const Request *request, const Member *members, Arena *arena) {
    const size_t count = (size_t)request->count;
    Output *outputs = ARENA_ARRAY(arena, Output, count + 1);
    for (size_t i = 0; i < count; i++)
        outputs[i] = (Output){.path = path_join(arena, request->folder, set_file_name(&members[i], arena)),
                              .text = members[i].program.text};
    outputs[count] = (Output){.path = path_join(arena, request->folder, "manifest.csv"),
                              .text = set_manifest(members, count, arena)};
    return outputs;
}

/* Writes nothing unless it may write everything. */
static bool write_outputs(const Request *request, Output *outputs, size_t count, Arena *arena, Diag *diag) {
    for (Output *output = outputs; output < outputs + count; output++) {
        struct stat status;
        if (lstat(output->path, &status) != 0)
            continue;
        Bytes old = {0};
        const size_t length = strlen(output->text);
        output->is_there = file_is_regular(output->path) &&
                           file_read(arena, output->path, length, &old, diag) && old.length == length &&
                           memcmp(old.data, output->text, length) == 0;
        if (!output->is_there && !request->overwrites)
            return DIAG_FAIL(diag,
                             "%s: it exists with other contents; give -o another folder, or add --force",
                             output->path);
    }
    for (const Output *output = outputs; output < outputs + count; output++)
        if (!output->is_there && !file_write_atomic(output->path, output->text, strlen(output->text), diag))
            return false;
    return true;
}

static json_t *json_member(const Member *member, const Output *output, Arena *arena) {
    json_t *sizes = json_array();
    for (const SizedRow *row = member->rows; row < member->rows + SIZES_PER_PROGRAM; row++)
        json_array_append_new(
            sizes, json_pack("{ss so so so}", "params", synth_params(&member->program, &row->size, arena),
                             "cpu_s", json_figure(row->cpu_s), "gpu_kernel_s", json_figure(row->gpu_kernel_s),
                             "bytes", json_figure(row->bytes)));
    return json_pack("{so ss ss so}", "file", json_text(output->path), "function", member->program.function,
                     "family", member->program.family, "sizes", sizes);
}

static void report(const Request *request, const Model *model, const Member *members, const Output *outputs,
                   Arena *arena) {
    const size_t count = (size_t)request->count;
    if (!request->is_json) {
        const char *manifest = json_printable(arena, outputs[count].path);
        printf("Wrote %zu program%s, with %d sizes each that model %s chose.\n"
               "'gpuworth calibrate --manifest %s' measures them.\n",
               count, count == 1 ? "" : "s", SIZES_PER_PROGRAM, model_hash(model), manifest);
        return;
    }
    json_t *programs = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(programs, json_member(&members[i], &outputs[i], arena));
    json_t *json =
        json_pack("{si sI ss so so}", "schema", JSON_SCHEMA, "seed", (json_int_t)request->seed, "model",
                  model_hash(model), "manifest", json_text(outputs[count].path), "programs", programs);
    json_print(json);
    json_decref(json);
}

static bool synth(void *settings, const Arguments *arguments, Arena *arena, Diag *diag) {
    (void)arguments;
    const Request *request = settings;
    if (!request->count)
        return DIAG_FAIL(diag, "missing --count N; see 'gpuworth synth --help'");
    Model *model = model_open(request->model, diag);
    const SetRequest set = {(uint64_t)request->seed, (size_t)request->count, (size_t)request->candidates,
                            (size_t)request->jobs, model};
    const Member *members =
        model && file_make_directories(request->folder, diag) ? set_choose(&set, arena, diag) : NULL;
    Output *outputs = members ? outputs_of(request, members, arena) : NULL;
    const bool ok = outputs && write_outputs(request, outputs, set.count + 1, arena, diag);
    if (ok)
        report(request, model, members, outputs, arena);
    model_close(model);
    return ok;
}

ExitStatus command_synth(int argc, char **argv) {
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    Request request = {.seed = 1, .candidates = 3, .jobs = cores < 1 ? 1 : cores, .folder = "synthetic"};
    const Option options[] = {
        {"count", 'n', "N", "Programs to write", .integer = &request.count, .min = 1, .max = MOST_PROGRAMS},
        {"seed", 0, "S", "Picks the set (default: 1)", .integer = &request.seed, .min = 0, .max = UINT32_MAX},
        {"output", 'o', "DIR", "Where to write them (default: synthetic)", .text = &request.folder},
        {"candidates", 0, "N",
         "Draws for each program; the one least like the\nmodel's rows is kept (default: 3)",
         .integer = &request.candidates, .min = 1, .max = MOST_CANDIDATES},
        {"model", 0, "FILE", "A model written by 'train', whose gaps to fill", .text = &request.model},
        {"force", 0, NULL, "Overwrite files that differ", .flag = &request.overwrites},
        {"jobs", 'j', "N", "Programs to draw at once (default: one per core)", .integer = &request.jobs,
         .min = 1, .max = 256},
        {"format", 0, NULL, "Form of the summary (default: text)", .choice = &request.is_json,
         .choices = (const char *const[]){"text", "json", NULL}},
    };
    const CommandLine command = {
        .name = "gpuworth synth",
        .usage = "--count N [--seed S] [-o DIR]",
        .summary = "Writes C programs that cover the feature space, and a manifest of sizes at which\n"
                   "to measure them. The same options and model always give the same bytes.",
        .examples = "gpuworth synth --count 100 --seed 7 -o more\n"
                    "gpuworth calibrate --manifest more/manifest.csv",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    return options_run(&command, argc, argv, synth, &request);
}
