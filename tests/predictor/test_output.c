/* Text, colour, CSV and help. */
#include "base/strbuf.h"
#include "tests/predictor/cli.h"

#include <pty.h>
#include <sys/wait.h>

/* All that `gpuworth advise PATH` writes to a terminal. */
static const char *advise_on_terminal(Cli *cli, const char *path) {
    int terminal = -1, status = -1;
    const pid_t child = forkpty(&terminal, NULL, NULL, &(struct winsize){.ws_row = 24, .ws_col = 120});
    if (child == 0) {
        execl(GPUWORTH, GPUWORTH, "advise", path, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    assert_true(child > 0);
    StrBuf text = {0};
    char block[4096];
    for (ssize_t length = 0; (length = read(terminal, block, sizeof block)) > 0;)
        strbuf_append(&text, block, (size_t)length);
    close(terminal);
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    return strbuf_finish(&text, cli->arena);
}

static void text_is_a_ranked_table_with_reasons_and_sizes(void **state) {
    static const char *const in_order[] = {"4 regions in 1 file: 2 port, 1 threads, 1 restructure",
                                           "Energy gain",
                                           "Verdict",
                                           "vs 16 threads",
                                           "demo.c:20 multiply",
                                           "port",
                                           "x (",
                                           "The GPU needs",
                                           "n = 2,048 (param)",
                                           "demo.c:31 add",
                                           "OpenMP",
                                           "demo.c:37 smooth",
                                           "restructure",
                                           "must run in order",
                                           "modelled"};
    Cli *cli = *state;
    write_demo(cli);
    run(cli, 0, "advise demo.c --param n=2048");
    const char *rest = cli->out;
    for (size_t i = 0; rest && i < COUNT_OF(in_order); rest = strstr(rest, in_order[i++]))
        assert_contains(rest, in_order[i]);
    assert_lacks(cli->out, "\033");
    assert_string_equal(cli->err, "");
}

static void top_shortens_the_text_and_says_so(void **state) {
    Cli *cli = *state;
    write_demo(cli);
    run(cli, 0, "advise demo.c --top 1");
    assert_contains(cli->out, "3 more not shown");
    assert_lacks(cli->out, "smooth");
}

static void a_file_without_loops_is_said_to_have_none(void **state) {
    Cli *cli = *state;
    write_file(cli, "empty.c", "");
    run(cli, 0, "advise empty.c");
    assert_contains(cli->out, "no loops");
}

static void a_terminal_gets_colour_unless_no_color_is_set(void **state) {
    Cli *cli = *state;
    write_file(cli, "product.c", matrix_product);
    assert_contains(advise_on_terminal(cli, "product.c"), "\033[1;32mport\033[0m");
    setenv("NO_COLOR", "1", 1);
    const char *plain = advise_on_terminal(cli, "product.c");
    assert_contains(plain, "port");
    assert_lacks(plain, "\033[0m");
}

static void names_cannot_steer_the_terminal(void **state) {
    Cli *cli = *state;
    write_file(cli, "src/\033[2J\xff.c", vector_add);
    run(cli, 0, "advise src");
    assert_contains(cli->out, "1 region");
    assert_lacks(cli->out, "\033");
    assert_int_equal(count_at(ADVISE(cli, "src"), "regions"), 1);
}

static void csv_holds_the_figures_of_json(void **state) {
    Cli *cli = *state;
    write_demo(cli);
    const json_t *regions = at(ADVISE(cli, "demo.c"), "regions");
    run(cli, 0, "advise demo.c --format csv");
    const CsvTable table = output_table(cli);
    assert_int_equal(table.row_count, json_array_size(regions));
    for (size_t i = 0; i < table.row_count; i++) {
        const CsvRow *row = &table.rows[i];
        const json_t *region = json_array_get(regions, i);
        assert_string_equal(csv_cell(&table, row, "function"), text_at(region, "function"));
        assert_string_equal(csv_cell(&table, row, "verdict"), text_at(region, "verdict"));
        assert_string_equal(csv_cell(&table, row, "why"), text_at(region, "why"));
        assert_close(strtod(csv_cell(&table, row, "cpu_s"), NULL), number_at(region, "cpu_s"));
        if (json_is_null(at(region, "speedup")))
            assert_string_equal(csv_cell(&table, row, "speedup_low"), "");
        else
            assert_close(strtod(csv_cell(&table, row, "speedup_low"), NULL),
                         number_at(region, "speedup/low"));
    }
    assert_contains(cli->out, "n=1000 (default)");
}

static void a_name_like_a_formula_stays_text_in_csv(void **state) {
    Cli *cli = *state;
    write_file(cli, "=SUM(1,2).c", vector_add);
    run(cli, 0, "advise =SUM(1,2).c --format csv");
    assert_contains(cli->out, "\n\"'=SUM(1,2).c\",add,2,3,");
    run(cli, 0, "features =SUM(1,2).c");
    assert_contains(cli->out, "\n\"'=SUM(1,2).c\",add,2,3,");
}

static void every_command_has_help_with_examples(void **state) {
    static const char *const commands[] = {"advise",    "explain", "features", "probe",
                                           "calibrate", "train",   "eval"};
    Cli *cli = *state;
    run(cli, 0, "--help");
    const char *overview = cli->out;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_contains(overview, arena_printf(cli->arena, "\n  %s ", commands[i]));
        run(cli, 0, "%s --help", commands[i]);
        assert_contains(cli->out, arena_printf(cli->arena, "Usage: gpuworth %s", commands[i]));
        assert_contains(cli->out, "Examples:\n  gpuworth ");
        assert_string_equal(cli->err, "");
    }
    run(cli, 0, "--version");
    assert_string_equal(cli->out, "gpuworth " GPUWORTH_VERSION "\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(text_is_a_ranked_table_with_reasons_and_sizes),
        CLI_TEST(top_shortens_the_text_and_says_so),
        CLI_TEST(a_file_without_loops_is_said_to_have_none),
        CLI_TEST(a_terminal_gets_colour_unless_no_color_is_set),
        CLI_TEST(names_cannot_steer_the_terminal),
        CLI_TEST(csv_holds_the_figures_of_json),
        CLI_TEST(a_name_like_a_formula_stays_text_in_csv),
        CLI_TEST(every_command_has_help_with_examples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
