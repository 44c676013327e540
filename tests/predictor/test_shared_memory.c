/* Advice for a GPU that shares the host's memory. */
#include "tests/predictor/cli.h"

#include <glob.h>

static void write_profile(Cli *cli, const char *value) {
    glob_t found;
    assert_int_equal(glob(SOURCE_DIR "/datasets/profiles/h100-*.ini", 0, NULL, &found), 0);
    const char *text = scratch_read(cli->scratch, found.gl_pathv[0]);
    globfree(&found);
    if (strstr(text, "shares_host_memory"))
        text = scratch_replace(cli->scratch, text, "shares_host_memory", "was");
    write_file(cli, "p.ini", arena_printf(cli->arena, "%sshares_host_memory = %s\n", text, value));
    write_file(cli, "add.c", vector_add);
}

static void transfers_cost_neither_time_nor_energy(void **state) {
    Cli *cli = *state;
    write_profile(cli, "no");
    const json_t *copying = ADVISE(cli, "add.c --param n=1e7 --machine p.ini"),
                 *resident = ADVISE(cli, "add.c --param n=1e7 --machine p.ini --resident");
    assert_true(json_is_false(at(copying, "shares_host_memory")));
    assert_string_equal(text_at(copying, "regions/0/bottleneck"), "transfer");

    write_profile(cli, "Yes");
    const json_t *shared = ADVISE(cli, "add.c --param n=1e7 --machine p.ini");
    assert_true(json_is_true(at(shared, "shares_host_memory")));
    assert_number(shared, "regions/0/gpu_transfer_s", 0);
    assert_number(shared, "regions/0/gpu_kernel_s", number_at(copying, "regions/0/gpu_kernel_s"));
    assert_number(shared, "regions/0/gpu_j", number_at(resident, "regions/0/gpu_j"));
    assert_lacks(lines_at(cli, shared, "regions/0/effort/items"), "copy");
    run(cli, 0, "advise add.c --param n=1e7 --machine p.ini");
    assert_contains(cli->out, "without copies");
}

static void explain_offers_nothing_about_copies(void **state) {
    Cli *cli = *state;
    write_profile(cli, "yes");
    const json_t *report = run_json(cli, 0, "explain", "add.c:2 --param n=1e7 --machine p.ini");
    assert_true(json_is_true(at(report, "shares_host_memory")));
    assert_number(report, "regions/0/work/upload_bytes", 0);
    assert_number(report, "regions/0/work/download_bytes", 0);
    run(cli, 0, "explain add.c:2 --param n=1e7 --machine p.ini");
    assert_contains(cli->out, "none is copied, since the GPU shares the host's memory");
    assert_lacks(cli->out, "--pinned");
    assert_lacks(cli->out, "--resident");
}

static void another_word_is_refused(void **state) {
    write_profile(*state, "partly");
    run(*state, 2, "advise add.c --machine p.ini");
    assert_one_message(*state, "p.ini: [gpu] shares_host_memory: 'partly' is not 'yes' or 'no'");
}

int main(void) {
    const struct CMUnitTest tests[] = {CLI_TEST(transfers_cost_neither_time_nor_energy),
                                       CLI_TEST(explain_offers_nothing_about_copies),
                                       CLI_TEST(another_word_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
