/* Runs gpuworth in a folder of the test's own, with a cache of its own, and reads what it prints. */
#ifndef TESTS_PREDICTOR_CLI_H
#define TESTS_PREDICTOR_CLI_H

#include "base/csv_table.h"
#include "tests/base/scratch.h"

#include <jansson.h>

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

typedef struct {
    Scratch *scratch;
    Arena *arena;
    json_t *reports;       /* owns those that were handed out */
    const char *out, *err; /* of the last run */
} Cli;

int cli_setup(void **state);
int cli_teardown(void **state);
#define CLI_TEST(function) cmocka_unit_test_setup_teardown(function, cli_setup, cli_teardown)

/* Functions `add`, whose loop is on its line 2, and `multiply`. Their size is `n`. */
extern const char vector_add[], matrix_product[];

/* Paths are relative to the test's folder, which is the current one. Missing folders are made. */
void write_bytes(Cli *cli, const char *path, const void *bytes, size_t length);
void write_file(Cli *cli, const char *path, const char *text);
/* Copies examples/demo.c to demo.c. */
void write_demo(Cli *cli);

/* Command lines are split at spaces. Each of these fails the test unless the program exits with `code`. */
void run_program(Cli *cli, int code, const char *line);
void run(Cli *cli, int code, const char *arguments, ...) PRINTF_LIKE(3);
/* `gpuworth COMMAND --format json ARGUMENTS`. The report lasts as long as the test. */
json_t *run_json(Cli *cli, int code, const char *command, const char *arguments, ...) PRINTF_LIKE(4);
#define ADVISE(cli, ...) run_json(cli, 0, "advise", __VA_ARGS__)
#define FEATURES(cli, ...) run_json(cli, 0, "features", __VA_ARGS__)
/* The last run's output. */
CsvTable output_table(Cli *cli);

/* A path such as "regions/0/verdict". The test fails if it leads nowhere, or to another type. */
json_t *at(const json_t *value, const char *path);
const char *text_at(const json_t *value, const char *path);
double number_at(const json_t *value, const char *path);
size_t count_at(const json_t *value, const char *path);
/* A list of strings, one a line. */
const char *lines_at(Cli *cli, const json_t *value, const char *path);
/* The first region of that function. */
json_t *region_of(const json_t *report, const char *function);

void assert_number(const json_t *value, const char *path, double expected);
/* Equal but for the rounding of printed figures. */
void assert_close(double actual, double expected);
void assert_size(const json_t *region, const char *name, double value, const char *source);
void assert_lacks(const char *text, const char *part);
/* The last run printed exactly one line of errors, which holds `part`. */
void assert_one_message(const Cli *cli, const char *part);

#endif
