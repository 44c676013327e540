#include "tests/predictor/cli.h"

#include "base/process.h"
#include "base/strbuf.h"

#include <math.h>

enum { RUN_TIMEOUT_S = 300 };

const char vector_add[] =
    "void add(long n, const float *restrict a, const float *restrict b, float *restrict c) {\n"
    "    for (long i = 0; i < n; i++)\n"
    "        c[i] = a[i] + b[i];\n"
    "}\n";

const char matrix_product[] =
    "void multiply(long n, const float *restrict a, const float *restrict b, float *restrict c) {\n"
    "    for (long i = 0; i < n; i++)\n"
    "        for (long j = 0; j < n; j++) {\n"
    "            float sum = 0;\n"
    "            for (long k = 0; k < n; k++)\n"
    "                sum += a[i * n + k] * b[k * n + j];\n"
    "            c[i * n + j] = sum;\n"
    "        }\n"
    "}\n";

int cli_setup(void **state) {
    if (scratch_setup(state) != 0)
        return -1;
    Scratch *scratch = *state;
    Cli *cli = ARENA_NEW(&scratch->arena, Cli);
    *cli = (Cli){.scratch = scratch, .arena = &scratch->arena, .reports = json_array()};
    *state = cli;
    /* These end the searches upwards, which could find a stranger's files. */
    scratch_write(scratch, ".gpuworth.ini", "");
    scratch_write(scratch, "compile_flags.txt", "");
    setenv("XDG_CACHE_HOME", scratch_path(scratch, "cache"), 1);
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
    unsetenv("GCOV");
    const char *folder = scratch_path(scratch, "project");
    return file_make_directories(folder, &(Diag){0}) ? chdir(folder) : -1;
}

int cli_teardown(void **state) {
    Cli *cli = *state;
    json_decref(cli->reports);
    *state = cli->scratch;
    return chdir("/") | scratch_teardown(state);
}

void write_bytes(Cli *cli, const char *path, const void *bytes, size_t length) {
    Diag diag;
    if (!file_make_directories(path_directory(cli->arena, path), &diag) ||
        !file_write_atomic(path, bytes, length, &diag))
        fail_msg("%s", diag.text);
}

void write_file(Cli *cli, const char *path, const char *text) {
    write_bytes(cli, path, text, strlen(text));
}

void write_demo(Cli *cli) {
    write_file(cli, "demo.c", scratch_read(cli->scratch, SOURCE_DIR "/examples/demo.c"));
}

/* With `program` not NULL, it replaces the first word, since its path may hold spaces. */
static void run_as(Cli *cli, int code, const char *program, const char *line) {
    char **argv = NULL;
    scratch_arguments(cli->scratch, line, &argv);
    if (program)
        argv[0] = arena_strdup(cli->arena, program);
    Process process = {.argv = (const char *const *)argv, .timeout_s = RUN_TIMEOUT_S};
    Diag diag = {"exit code 0"};
    process_run(cli->arena, &process, &diag);
    cli->out = process.out;
    cli->err = process.err;
    if (process.end != PROCESS_EXITED || process.code != code)
        fail_msg("`%s` should exit with %d, but: %s", line, code, diag.text);
}

void run_program(Cli *cli, int code, const char *line) {
    run_as(cli, code, NULL, line);
}

void run(Cli *cli, int code, const char *arguments, ...) {
    va_list args;
    va_start(args, arguments);
    const char *line = arena_vprintf(cli->arena, arguments, args);
    va_end(args);
    run_as(cli, code, GPUWORTH, arena_printf(cli->arena, "gpuworth%s%s", *line ? " " : "", line));
}

json_t *run_json(Cli *cli, int code, const char *command, const char *arguments, ...) {
    va_list args;
    va_start(args, arguments);
    const char *line = arena_vprintf(cli->arena, arguments, args);
    va_end(args);
    run(cli, code, "%s --format json %s", command, line);
    json_error_t error;
    json_t *report = json_loads(cli->out, JSON_REJECT_DUPLICATES, &error);
    if (!report)
        fail_msg("%s in:\n%s", error.text, cli->out);
    json_array_append_new(cli->reports, report);
    return report;
}

CsvTable output_table(Cli *cli) {
    CsvTable table = {0};
    Diag diag;
    if (!csv_table_read(cli->arena, scratch_write(cli->scratch, "output.csv", cli->out),
                        (const char *const[]){"file", "function", NULL}, &table, &diag))
        fail_msg("%s", diag.text);
    return table;
}

json_t *at(const json_t *value, const char *path) {
    json_t *found = (json_t *)value;
    for (const char *step = path; *step; step += *step == '/') {
        const size_t length = strcspn(step, "/");
        json_t *next = json_is_array(found) ? json_array_get(found, strtoul(step, NULL, 10))
                                            : json_object_getn(found, step, length);
        if (!next)
            fail_msg("there is no '%s' in %s", path, json_dumps(found, JSON_ENCODE_ANY));
        found = next;
        step += length;
    }
    return found;
}

static json_t *checked(json_t *value, bool has_its_type, const char *path) {
    if (!has_its_type)
        fail_msg("'%s' has the wrong type: %s", path, json_dumps(value, JSON_ENCODE_ANY));
    return value;
}

const char *text_at(const json_t *value, const char *path) {
    json_t *found = at(value, path);
    return json_string_value(checked(found, json_is_string(found), path));
}

double number_at(const json_t *value, const char *path) {
    json_t *found = at(value, path);
    return json_number_value(checked(found, json_is_number(found), path));
}

size_t count_at(const json_t *value, const char *path) {
    json_t *found = at(value, path);
    return json_array_size(checked(found, json_is_array(found), path));
}

const char *lines_at(Cli *cli, const json_t *value, const char *path) {
    StrBuf lines = {0};
    for (size_t i = 0; i < count_at(value, path); i++)
        strbuf_printf(&lines, "%s\n", text_at(json_array_get(at(value, path), i), ""));
    return strbuf_finish(&lines, cli->arena);
}

json_t *region_of(const json_t *report, const char *function) {
    size_t index = 0;
    json_t *region = NULL;
    json_array_foreach(at(report, "regions"), index, region) {
        if (strcmp(text_at(region, "function"), function) == 0)
            return region;
    }
    fail_msg("'%s' has no region in %s", function, json_dumps(report, 0));
    return NULL;
}

void assert_number(const json_t *value, const char *path, double expected) {
    if (number_at(value, path) != expected)
        fail_msg("'%s' is %.15g, not %.15g, in %s", path, number_at(value, path), expected,
                 json_dumps(value, 0));
}

void assert_close(double actual, double expected) {
    if (!(fabs(actual - expected) <= 1e-4 * fabs(expected)))
        fail_msg("%.9g is not %.9g", actual, expected);
}

void assert_size(const json_t *region, const char *name, double value, const char *source) {
    const json_t *size = at(at(region, "sizes"), name);
    assert_number(size, "value", value);
    assert_string_equal(text_at(size, "source"), source);
}

void assert_lacks(const char *text, const char *part) {
    if (strstr(text, part))
        fail_msg("expected no \"%s\" in:\n%s", part, text);
}

void assert_one_message(const Cli *cli, const char *part) {
    assert_contains(cli->err, part);
    if (strcspn(cli->err, "\n") + 1 != strlen(cli->err))
        fail_msg("expected one line, not:\n%s", cli->err);
}
