/* train and eval on results that hold a table of the CPU half alone. */
#include "tests/predictor/cli.h"

static void write_cpu_only_table(Cli *cli) {
    write_file(cli, "results/measurements/cpu-only.csv",
               "version,family,kind,source,source_hash,function,params,profile,check,cpu_s,cpu_threads_s,gpu_"
               "kernel_s\n"
               "1,f,real,f.c,00ab,f,n=1,p.ini,cpu_only,2,1,\n"
               "1,f,real,f.c,00ab,f,n=2,p.ini,cpu_only,4,2,\n");
}

static void they_are_left_out_beside_other_rows(void **state) {
    Cli *cli = *state;
    write_cpu_only_table(cli);
    write_file(cli, "results/measurements/h100.csv",
               scratch_read(cli->scratch, SOURCE_DIR "/datasets/measurements/h100-second-host.csv"));
    run(cli, 0, "eval results");
    assert_contains(cli->out, "on 38 measurements");
    assert_contains(cli->out, "Left out 2 rows measured with --cpu-only.");
}

static void alone_they_are_refused(void **state) {
    write_cpu_only_table(*state);
    run(*state, 2, "train results -o my.model");
    assert_one_message(*state, "results: too few rows: those measured with --cpu-only have no GPU half");
}

int main(void) {
    const struct CMUnitTest tests[] = {CLI_TEST(they_are_left_out_beside_other_rows),
                                       CLI_TEST(alone_they_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
