#include "kernels/cluster/merge.h"

#include "base/json_quote.h"
#include "base/strbuf.h"
#include "kernels/run.h"

#include <stdio.h>

enum { CONFLICTS_SHOWN = 10 };

/* "2,5-7", as sbatch --array takes them. */
static const char *as_ranges(Arena *arena, const ShardNumbers *numbers) {
    StrBuf text = {0};
    for (size_t first = 0, last = 0; first < numbers->count; first = ++last) {
        while (last + 1 < numbers->count && numbers->items[last + 1] == numbers->items[last] + 1)
            last++;
        strbuf_printf(&text, "%s%zu", first ? "," : "", numbers->items[first]);
        if (last > first)
            strbuf_printf(&text, "-%zu", numbers->items[last]);
    }
    return strbuf_finish(&text, arena);
}

static void warn_of_shards(Arena *arena, const Split *split, const ShardNumbers *numbers, const char *state) {
    if (numbers->count > 0)
        fprintf(stderr, "gpuworth: warning: %s: shard%s %s of %zu %s %s; run %s again, then merge again\n",
                split->table, numbers->count > 1 ? "s" : "", as_ranges(arena, numbers), split->count,
                numbers->count > 1 ? "are" : "is", state, numbers->count > 1 ? "them" : "it");
}

/* Returns whether there was anything to warn of. */
static bool warn(Arena *arena, const MergeReport *report) {
    bool has_warned = report->warnings.count + report->conflicts.count > 0;
    for (size_t i = 0; i < report->warnings.count; i++)
        fprintf(stderr, "gpuworth: warning: %s\n", report->warnings.items[i]);
    for (size_t i = 0; i < report->conflicts.count && i < CONFLICTS_SHOWN; i++) {
        const Conflict *conflict = &report->conflicts.items[i];
        fprintf(stderr, "gpuworth: warning: %s(%s) was measured twice: kept %s, left out %s\n",
                conflict->function, conflict->params, conflict->kept, conflict->dropped);
    }
    if (report->conflicts.count > 0)
        fprintf(stderr,
                "gpuworth: note: --keep chooses between two measurements, and --format json lists all %zu\n",
                report->conflicts.count);
    for (size_t i = 0; i < report->splits.count; i++) {
        const Split *split = &report->splits.items[i];
        warn_of_shards(arena, split, &split->missing, "missing");
        warn_of_shards(arena, split, &split->unfinished, "unfinished");
        has_warned = has_warned || split->missing.count + split->unfinished.count > 0;
    }
    return has_warned;
}

static void print_text(const MergeReport *report) {
    for (size_t i = 0; i < report->tables.count; i++) {
        const MergedTable *table = &report->tables.items[i];
        printf("%s: %zu rows, of which %zu are new. Seen twice: %zu equal, %zu failed in one place, %zu in "
               "conflict.\n",
               table->path, table->rows, table->added, table->repeated, table->retried, table->conflicts);
    }
    for (size_t i = 0; i < report->splits.count; i++) {
        const Split *split = &report->splits.items[i];
        printf("Shards of %s (split %s): %zu of %zu finished.\n", split->table, split->id,
               split->count - split->missing.count - split->unfinished.count, split->count);
    }
    printf("Profiles copied: %zu.\n", report->profiles);
}

static void print_json_numbers(const char *key, const ShardNumbers *numbers) {
    printf(", \"%s\": [", key);
    for (size_t i = 0; i < numbers->count; i++)
        printf("%s%zu", i ? ", " : "", numbers->items[i]);
    putchar(']');
}

static void print_json(Arena *arena, const MergeReport *report, bool is_clean) {
    printf("{\"schema\": 1, \"clean\": %s, \"profiles\": %zu, \"tables\": [", is_clean ? "true" : "false",
           report->profiles);
    for (size_t i = 0; i < report->tables.count; i++) {
        const MergedTable *table = &report->tables.items[i];
        printf("%s{\"path\": %s, \"rows\": %zu, \"added\": %zu, \"repeated\": %zu, \"retried\": %zu, "
               "\"conflicts\": %zu}",
               i ? ", " : "", json_quote(arena, table->path), table->rows, table->added, table->repeated,
               table->retried, table->conflicts);
    }
    printf("], \"splits\": [");
    for (size_t i = 0; i < report->splits.count; i++) {
        const Split *split = &report->splits.items[i];
        printf("%s{\"split\": %s, \"table\": %s, \"shards\": %zu", i ? ", " : "",
               json_quote(arena, split->id), json_quote(arena, split->table), split->count);
        print_json_numbers("missing", &split->missing);
        print_json_numbers("unfinished", &split->unfinished);
        putchar('}');
    }
    printf("], \"conflicts\": [");
    for (size_t i = 0; i < report->conflicts.count; i++) {
        const Conflict *conflict = &report->conflicts.items[i];
        printf("%s{\"function\": %s, \"params\": %s, \"kept\": %s, \"dropped\": %s}", i ? ", " : "",
               json_quote(arena, conflict->function), json_quote(arena, conflict->params),
               json_quote(arena, conflict->kept), json_quote(arena, conflict->dropped));
    }
    printf("], \"warnings\": [");
    for (size_t i = 0; i < report->warnings.count; i++)
        printf("%s%s", i ? ", " : "", json_quote(arena, report->warnings.items[i]));
    puts("]}");
}

static ExitStatus merge(Arena *arena, const MergeRequest *request, RunFormat format, bool is_strict) {
    MergeReport report;
    Diag diag;
    if (!merge_folders(arena, request, &report, &diag))
        return diag_report(&diag);
    const bool is_clean = !warn(arena, &report);
    if (format == RUN_FORMAT_JSON)
        print_json(arena, &report, is_clean);
    else
        print_text(&report);
    const ExitStatus status = run_finish_output();
    return status == STATUS_OK && is_strict && !is_clean ? STATUS_INCOMPLETE : status;
}

ExitStatus merge_command(const char *name, int argc, char **argv) {
    static const char *const formats[] = {[RUN_FORMAT_TEXT] = "text", [RUN_FORMAT_JSON] = "json", NULL};
    static const char *const keeps[] = {[KEEP_OLD] = "old", [KEEP_NEW] = "new", NULL};
    const char *output = NULL;
    int format = RUN_FORMAT_TEXT, keep = KEEP_OLD;
    bool is_strict = false;
    const Option options[] = {
        {"output", 'o', "DIR", "The folder to merge into (default: the only one given)", .text = &output},
        {"keep", 0, NULL, "Which of two measurements of a row stays (default: old)", .choice = &keep,
         .choices = keeps},
        {"strict", 0, NULL, "Exit with 3 if a shard is missing or unfinished, or rows conflict",
         .flag = &is_strict},
        {"format", 0, NULL, "How to report", .choice = &format, .choices = formats}};
    Arena arena = {0};
    const CommandLine command = {
        .name = name,
        .usage = "RESULTS... [-o DIR] [options]",
        .summary = "Merges results folders, and the shards in them, into one, with their profiles, traces "
                   "and stage\n"
                   "times. No row is doubled, so it is safe to merge again.",
        .examples = arena_printf(&arena, "%s results\n%s node1 node2 -o results\n%s results -o datasets",
                                 name, name, name),
        .options = options,
        .option_count = COUNT_OF(options),
        .operand_name = "RESULTS",
        .needs_operand = true};
    Arguments arguments;
    ExitStatus status = STATUS_OK;
    if (options_parse(&command, argc, argv, &arena, &arguments, &status)) {
        const MergeRequest request = {arguments.operands, output ? output : arguments.operands.items[0],
                                      (Keep)keep};
        if (!*request.output || (!output && request.folders.count > 1))
            status = options_usage_error(&command, "name the folder to merge into with -o");
        else
            status = merge(&arena, &request, (RunFormat)format, is_strict);
    }
    arena_free(&arena);
    return status;
}
