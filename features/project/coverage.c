#include "features/project/coverage.h"

#include "base/hash.h"
#include "base/process.h"

#include <fts.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { GCOV_TIMEOUT_S = 120, GCOV_AT_ONCE = 4, MAX_LINE = 1 << 24 };

typedef struct {
    bool is_code;
    double count;
    const char *function;
    VEC(double) branches; /* in pairs: into the body or the then-part, and past it */
} Line;

typedef struct {
    double calls;
    int first_line, last_line;
} FunctionCounts;

typedef struct {
    VEC(Line) lines; /* by number */
    Map calls;       /* by function */
    time_t built;
} SourceCounts;

struct Coverage {
    Arena *arena;
    Map by_real_path;
    Map *by_path; /* filled on demand */
    VEC(SourceCounts *) sources;
    uint64_t key;
};

static double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static void add_line(Arena *arena, SourceCounts *source, const json_t *entry) {
    const double number = number_at(entry, "line_number");
    if (number < 1 || number > MAX_LINE)
        return;
    while (source->lines.count <= (size_t)number)
        VEC_PUSH(arena, &source->lines, (Line){0});
    Line *line = &source->lines.items[(size_t)number];
    const json_t *branches = json_object_get(entry, "branches");
    const char *function = json_string_value(json_object_get(entry, "function_name"));
    line->is_code = true;
    line->count += number_at(entry, "count");
    line->function = arena_strdup(arena, function ? function : "");
    for (size_t i = 0; i < json_array_size(branches); i++) {
        if (i == line->branches.count)
            VEC_PUSH(arena, &line->branches, 0);
        line->branches.items[i] += number_at(json_array_get(branches, i), "count");
    }
}

static void add_source(Coverage *coverage, const char *directory, const json_t *file, time_t built) {
    Arena *arena = coverage->arena;
    const char *name = json_string_value(json_object_get(file, "file"));
    const char *path = name ? path_real(arena, path_join(arena, directory, name)) : NULL;
    if (!path)
        return;
    SourceCounts *source = map_get_text(&coverage->by_real_path, path);
    if (!source) {
        source = arena_copy(arena, &(SourceCounts){.built = built}, 1, sizeof *source);
        map_put_text(arena, &coverage->by_real_path, path, source);
        VEC_PUSH(arena, &coverage->sources, source);
    }
    size_t index = 0;
    const json_t *entry = NULL;
    json_array_foreach(json_object_get(file, "lines"), index, entry) add_line(arena, source, entry);
    json_array_foreach(json_object_get(file, "functions"), index, entry) {
        const char *function = json_string_value(json_object_get(entry, "name"));
        const FunctionCounts *before = function ? map_get_text(&source->calls, function) : NULL;
        const FunctionCounts counts = {number_at(entry, "execution_count") + (before ? before->calls : 0),
                                       (int)fmin(MAX_LINE, number_at(entry, "start_line")),
                                       (int)fmin(MAX_LINE, number_at(entry, "end_line"))};
        if (function)
            map_put_text(arena, &source->calls, arena_strdup(arena, function),
                         arena_copy(arena, &counts, 1, sizeof counts));
    }
}

static bool add_output(Coverage *coverage, const Process *gcov, const char *data_path, Diag *diag) {
    json_t *output =
        process_succeeded(gcov, diag) ? json_loads(gcov->out, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    if (!output)
        return DIAG_FAIL(diag,
                         "%s: gcov could not read it%s%s; its .gcno file must lie beside it, and $GCOV can "
                         "name the gcov of its compiler",
                         data_path, gcov->end == PROCESS_EXITED && !gcov->code ? "" : ": ",
                         gcov->end == PROCESS_EXITED && !gcov->code ? "" : diag->text);
    struct stat notes = {0};
    stat(arena_printf(coverage->arena, "%.*sgcno", (int)(strlen(data_path) - strlen("gcda")), data_path),
         &notes);
    const char *directory = json_string_value(json_object_get(output, "current_working_directory"));
    size_t index = 0;
    const json_t *file = NULL;
    json_array_foreach(json_object_get(output, "files"), index, file)
        add_source(coverage, directory ? directory : ".", file, notes.st_mtime);
    coverage->key = hash_text(coverage->key, gcov->out);
    json_decref(output);
    return true;
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

const Coverage *coverage_read(Arena *arena, const char *directory, Diag *diag) {
    enum { DATA_ARGUMENT = 4 };
    const char *program = getenv("GCOV"), *root = path_real(arena, directory);
    VEC(Process) runs = {0};
    FTS *tree =
        root ? fts_open((char *[]){arena_strdup(arena, root), NULL}, FTS_PHYSICAL | FTS_NOCHDIR, by_name)
             : NULL;
    for (const FTSENT *entry = NULL; tree && (entry = fts_read(tree));) {
        if (entry->fts_info != FTS_F || strcmp(path_extension(entry->fts_name), ".gcda") != 0)
            continue;
        const char *argv[] = {program && *program ? program : "gcov",
                              "--json-format",
                              "--stdout",
                              "--branch-probabilities",
                              [DATA_ARGUMENT] = arena_strdup(arena, entry->fts_path),
                              NULL};
        VEC_PUSH(arena, &runs,
                 (Process){.argv = arena_copy(arena, argv, COUNT_OF(argv), sizeof *argv),
                           .timeout_s = GCOV_TIMEOUT_S});
    }
    if (tree)
        fts_close(tree);
    if (!runs.count) {
        diag_set(diag,
                 "--coverage %s: %s; build with `gcc -O0 --coverage`, run the program, and name the folder "
                 "of its object files",
                 directory, root ? "there is no .gcda file here" : "there is no such folder");
        return NULL;
    }
    process_run_all(arena, runs.items, runs.count, GCOV_AT_ONCE, &(Progress){0});
    Coverage *coverage =
        arena_copy(arena, &(Coverage){.arena = arena, .by_path = ARENA_NEW(arena, Map), .key = HASH_SEED}, 1,
                   sizeof *coverage);
    for (size_t i = 0; i < runs.count; i++)
        if (!add_output(coverage, &runs.items[i], runs.items[i].argv[DATA_ARGUMENT], diag))
            return NULL;
    return coverage;
}

uint64_t coverage_key(const Coverage *coverage) {
    return coverage->key;
}

static const SourceCounts no_counts = {0};

static const SourceCounts *source_at(const Coverage *coverage, const char *path) {
    const SourceCounts *source = map_get_text(coverage->by_path, path);
    if (!source) {
        const char *real_path = path_real(coverage->arena, path);
        source = real_path ? map_get_text(&coverage->by_real_path, real_path) : NULL;
        source = source ? source : &no_counts;
        map_put_text(coverage->arena, coverage->by_path, arena_strdup(coverage->arena, path), (void *)source);
    }
    return source;
}

const char *coverage_warning(const Coverage *coverage, Arena *arena, const char *path) {
    const SourceCounts *source = source_at(coverage, path);
    struct stat status;
    if (source == &no_counts)
        return arena_printf(arena, "%s: the measured run has no counts for this file", path);
    if (stat(path, &status) == 0 && status.st_mtime > source->built)
        return arena_printf(arena,
                            "%s: it was changed after the measured build, so functions whose length changed "
                            "have no counts, and others may be off",
                            path);
    return NULL;
}

/* A function that has only moved since the build keeps its counts; one whose length changed loses them. */
static const Line *line_at(const Coverage *coverage, const IrFunction *function, int number) {
    const SourceCounts *source = source_at(coverage, function->file);
    const FunctionCounts *then = map_get_text(&source->calls, function->name);
    if (!then || then->last_line - then->first_line != function->end.line - function->pos.line)
        return NULL;
    number += then->first_line - function->pos.line;
    return (size_t)number < source->lines.count && source->lines.items[number].is_code
               ? &source->lines.items[number]
               : NULL;
}

/* How often the code around the loop ran, which is how often the loop started unless a branch comes between.
 */
static double runs_around(const Coverage *coverage, const Loop *loop) {
    const Loop *parent = loop->site.loop;
    if (parent && parent->site.function == loop->site.function)
        return coverage_loop(coverage, parent).iterations;
    const FunctionCounts *function =
        map_get_text(&source_at(coverage, loop->site.function->file)->calls, loop->site.function->name);
    return function ? function->calls : NAN;
}

static int first_line(const IrNode *node) {
    while (node->kind == IR_BLOCK && node->count)
        node = node->kids[0];
    return node->pos.line;
}

/* gcc puts a loop's test after its body, so an outer loop's branches come last on a shared line. */
LoopCounts coverage_loop(const Coverage *coverage, const Loop *loop) {
    const IrNode *test = loop->node->kids[LOOP_CONDITION];
    const int number = test ? test->pos.line : loop->site.pos.line;
    const Line *line = line_at(coverage, loop->site.function, number);
    size_t later = 0;
    for (const Loop *outer = loop->site.loop; outer && outer->site.function == loop->site.function;
         outer = outer->site.loop)
        later += 2 * (size_t)(outer->site.pos.line == number);
    if (!line || line->branches.count < later + 2 || !test || test->kind == IR_INT) {
        const Line *body = line_at(coverage, loop->site.function, first_line(loop->node->kids[LOOP_BODY]));
        return body ? (LoopCounts){runs_around(coverage, loop), body->count} : (LoopCounts){NAN, NAN};
    }
    const double *pair = line->branches.items + line->branches.count - later - 2;
    const bool has_other_exits =
        loop->exits.count || test->op == OP_LOGICAL_AND || test->op == OP_LOGICAL_OR || !loop->is_counted;
    const double entries = has_other_exits ? runs_around(coverage, loop) : pair[1];
    return (LoopCounts){entries, pair[0] + (loop->node->value ? entries : 0)};
}

double coverage_site(const Coverage *coverage, Site site) {
    const Line *line = line_at(coverage, site.function, site.pos.line);
    if (!line || (site.loop && site.loop->site.pos.line == site.pos.line))
        return NAN;
    /* A line that holds its own `if` is counted whether or not the branch is taken. */
    return line->branches.count >= 2 ? line->branches.items[line->branches.count - 2] : line->count;
}

double coverage_lines_run(const Coverage *coverage, const Map *skipped, const char *path, int first,
                          int last) {
    double total = 0;
    for (size_t i = 0; i < (path ? 1 : coverage->sources.count); i++) {
        const SourceCounts *source = path ? source_at(coverage, path) : coverage->sources.items[i];
        for (size_t number = (size_t)first; number < source->lines.count && (!path || number <= (size_t)last);
             number++) {
            const Line *line = &source->lines.items[number];
            total += line->is_code && !map_get_text(skipped, line->function) ? line->count : 0;
        }
    }
    return total;
}
