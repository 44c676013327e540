/* gpuworth synth, as a user runs it. */
#include "tests/predictor/cli.h"

#include <string.h>

static const char *contents(Cli *cli, const char *path) {
    return scratch_read(cli->scratch, path);
}

static void a_seed_gives_one_set_whatever_the_count_and_the_jobs(void **state) {
    Cli *cli = *state;
    const json_t *few = run_json(cli, 0, "synth", "--count 3 --seed 5 -o few -j 1");
    const json_t *more = run_json(cli, 0, "synth", "--count 5 --seed 5 -o more -j 3");
    assert_int_equal(count_at(more, "programs"), 5);
    assert_contains(contents(cli, "more/manifest.csv"), contents(cli, "few/manifest.csv"));
    assert_string_equal(contents(cli, text_at(few, "programs/2/file")),
                        contents(cli, text_at(more, "programs/2/file")));
    run(cli, 0, "synth --count 3 --seed 6 -o other");
    assert_contains(cli->out, "calibrate --manifest other/manifest.csv");
    assert_string_not_equal(contents(cli, "other/manifest.csv"), contents(cli, "few/manifest.csv"));
}

static void it_overwrites_different_files_only_when_forced(void **state) {
    Cli *cli = *state;
    const json_t *report = run_json(cli, 0, "synth", "--count 2 --candidates 1");
    const char *first = text_at(report, "programs/0/file"), *second = text_at(report, "programs/1/file");
    const char *original = contents(cli, second);
    run(cli, 0, "synth --count 2 --candidates 1");

    write_file(cli, second, "mine\n");
    assert_int_equal(remove(first), 0);
    run(cli, 2, "synth --count 2 --candidates 1");
    assert_one_message(cli, arena_printf(cli->arena, "%s: it exists with other contents", second));
    assert_string_equal(contents(cli, second), "mine\n");
    assert_false(file_is_regular(first));

    run(cli, 0, "synth --count 2 --candidates 1 --force");
    assert_string_equal(contents(cli, second), original);
}

static void bad_requests_are_refused(void **state) {
    Cli *cli = *state;
    run(cli, 2, "synth --seed 1");
    assert_one_message(cli, "missing --count");
    run(cli, 2, "synth --count 100000");
    assert_one_message(cli, "--count");
    write_file(cli, "taken", "");
    run(cli, 2, "synth --count 1 -o taken");
    assert_one_message(cli, "taken");
    run(cli, 2, "synth --count 1 --model taken");
    assert_one_message(cli, "taken");
}

static void check_sizes(const json_t *programs) {
    size_t index = 0, past_caches = 0;
    const json_t *program = NULL;
    json_array_foreach(programs, index, program) {
        assert_int_equal(count_at(program, "sizes"), 4);
        assert_true(number_at(program, "sizes/0/cpu_s") > 1e-6 && number_at(program, "sizes/0/cpu_s") < 1e-3);
        assert_true(number_at(program, "sizes/3/cpu_s") <= 60e-3);
        assert_true(number_at(program, "sizes/2/bytes") <= 64e6 &&
                    number_at(program, "sizes/3/bytes") <= 200e6);
        past_caches += number_at(program, "sizes/3/bytes") >= 100e6;
    }
    assert_in_range(past_caches, json_array_size(programs) / 5, json_array_size(programs) * 3 / 4);
}

static void programs_have_one_ported_region_and_cover_the_features(void **state) {
    Cli *cli = *state;
    const json_t *programs = at(run_json(cli, 0, "synth", "--count 70 --candidates 1"), "programs");
    check_sizes(programs);
    const json_t *analysed = FEATURES(cli, "synthetic --strict");
    json_t *used = json_object();
    json_array_append_new(cli->reports, used);
    size_t index = 0, regions = 0;
    unsigned depth_bits = 0;
    const json_t *region = NULL, *value = NULL;
    const char *key = NULL;
    json_array_foreach(at(analysed, "regions"), index, region) {
        if (strstr(text_at(region, "function"), "_setup"))
            continue;
        regions++;
        assert_true(number_at(region, "features/kernels") >= 1);
        depth_bits |= 1U << (int)number_at(region, "features/nest_depth");
        json_object_foreach(at(region, "features"), key, value) if (json_number_value(value) > 0)
            json_object_set_new(used, key, json_true());
    }
    assert_int_equal(regions, 70);
    assert_int_equal(depth_bits & 0x1e, 0x1e);
    /* Every count that depends on data is declared, so no iterations are assumed. */
    json_object_foreach(at(analysed, "regions/0/features"), key,
                        value) if (!json_object_get(used, key) != (strcmp(key, "assumed_iterations") == 0))
        fail_msg("the programs are wrong about %s", key);
}

static void the_manual_names_every_key(void **state) {
    static const char *const objects[] = {"", "programs/0", "programs/0/sizes/0"};
    Cli *cli = *state;
    const json_t *report = run_json(cli, 0, "synth", "--count 1"), *value = NULL;
    const char *page = strstr(contents(cli, SOURCE_DIR "/docs/commands.md"), "\n## synth"), *key = NULL;
    assert_non_null(page);
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        json_object_foreach(at(report, objects[i]), key, value)
            assert_contains(page, arena_printf(cli->arena, "`%s`", key));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_seed_gives_one_set_whatever_the_count_and_the_jobs),
        CLI_TEST(it_overwrites_different_files_only_when_forced),
        CLI_TEST(bad_requests_are_refused),
        CLI_TEST(programs_have_one_ported_region_and_cover_the_features),
        CLI_TEST(the_manual_names_every_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
