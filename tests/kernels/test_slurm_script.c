/* The job-array script, with Slurm's variables set by the test, and stand-ins for squeue and the runner. */
#include "base/process.h"
#include "tests/kernels/support.h"

#include <sys/stat.h>
#include <time.h>

static const char script[] = SOURCE_DIR "/examples/slurm/measure.sbatch";

static void write_program(Scratch *scratch, const char *name, const char *body) {
    write_with_folders(scratch, name, arena_printf(&scratch->arena, "#!/bin/sh\n%s\n", body));
    assert_int_equal(chmod(scratch_path(scratch, name), 0755), 0);
}

/* `squeue` is that program's body. The runner prints its arguments in brackets. */
static Process run_task(Scratch *scratch, const char *squeue, const char *variable, const char *bundle) {
    write_program(scratch, "bin/squeue", squeue);
    write_program(scratch, "my bundle/gpuworth-measure", "printf '[%s]' \"$@\"");
    assert_int_equal(chdir(scratch->directory), 0);
    const char *path = arena_printf(&scratch->arena, "PATH=%s/bin:/usr/bin:/bin", scratch->directory);
    const char *const argv[] = {"env",
                                "-i",
                                path,
                                "SLURM_ARRAY_JOB_ID=77",
                                "SLURM_ARRAY_TASK_ID=3",
                                variable,
                                "bash",
                                script,
                                bundle,
                                "$out; *",
                                "8",
                                "--only",
                                "a *",
                                NULL};
    Process process = {.argv = argv, .timeout_s = 60};
    process_run(&scratch->arena, &process, &cause);
    process.argv = NULL;
    return process;
}

static void arguments_reach_the_runner_unchanged(void **state) {
    const Process task = run_task(*state, "[ \"$3\" = --jobs=77_3 ] && echo UNLIMITED",
                                  "SLURM_ARRAY_TASK_COUNT=2", "my bundle");
    assert_string_equal(task.out, "[./my bundle][--shard][3/8][--output][$out; *][--only][a *]");
    assert_string_equal(task.err, "");
}

static void the_run_ends_before_the_job_does(void **state) {
    Scratch *scratch = *state;
    static const char *const cases[][2] = {
        {"09:08", "458"}, {"1:00:00", "3510"}, {"2-08:00:09", "201519"}, {"1:00", "30"}, {"0:00", "1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(
            run_task(scratch, arena_printf(&scratch->arena, "echo %s", cases[i][0]), "A=", "my bundle").out,
            arena_printf(&scratch->arena, "[--time-limit][%s]", cases[i][1]));
    const char *end = arena_printf(&scratch->arena, "SLURM_JOB_END_TIME=%lld", (long long)time(NULL) + 5089);
    assert_contains(run_task(scratch, "exit 1", end, "my bundle").out, "[--time-limit][49");
}

static void an_unknown_limit_is_a_warning(void **state) {
    const Process task = run_task(*state, "exit 1", "A=", "my bundle");
    assert_contains(task.err, "cannot tell the job's time limit");
    assert_contains(task.out, "[$out; *][--only]");
}

static void misuse_gets_a_message(void **state) {
    const Process alone = run_task(*state, "", "SLURM_ARRAY_TASK_ID=", "my bundle"),
                  lost = run_task(*state, "", "A=", "bin");
    assert_true(alone.code == STATUS_BAD_INPUT && lost.code == STATUS_BAD_INPUT);
    assert_contains(alone.err, "give sbatch --array=1-8");
    assert_contains(lost.err, "./bin: no gpuworth-measure");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(arguments_reach_the_runner_unchanged), SCRATCH_TEST(the_run_ends_before_the_job_does),
        SCRATCH_TEST(an_unknown_limit_is_a_warning), SCRATCH_TEST(misuse_gets_a_message)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
