/* Directories, compiler flags, headers, the settings file and workers. */
#include "base/strbuf.h"
#include "tests/predictor/cli.h"

#include <glob.h>

/* Its loop runs COUNT times, which config.h sets to SCALE * 10. */
static void write_configured_project(Cli *cli) {
    write_file(cli, "include/config.h", "#define COUNT (SCALE * 10)\n");
    write_file(cli, "src/fill.c",
               "#include \"config.h\"\n"
               "void fill(float *a) { for (int i = 0; i < COUNT; i++) a[i] = 0; }\n");
}

static void assert_scale(const json_t *report, int scale) {
    assert_string_equal(text_at(report, "files/0/status"), "complete");
    assert_number(report, "regions/0/features/iterations", 10 * scale);
}

static const char *paths_in(Cli *cli, const json_t *report) {
    StrBuf paths = {0};
    for (size_t i = 0; i < count_at(report, "files"); i++)
        strbuf_printf(&paths, "%s%s", i ? " " : "", text_at(json_array_get(at(report, "files"), i), "path"));
    return strbuf_finish(&paths, cli->arena);
}

static void write_sources(Cli *cli, const char *paths) {
    char **names = NULL;
    for (int i = 0, count = scratch_arguments(cli->scratch, paths, &names); i < count; i++)
        write_file(cli, names[i], vector_add);
}

static void a_directory_gives_its_c_files_in_order_and_once(void **state) {
    Cli *cli = *state;
    write_sources(cli, "src/z.c src/a.c src/deep/m.c src/.hidden/h.c src/CMakeFiles/probe.c src/notes.txt");
    assert_int_equal(symlink("..", "src/deep/circle"), 0);
    assert_string_equal(paths_in(cli, FEATURES(cli, "src/z.c src ./src/a.c")),
                        "src/z.c src/a.c src/deep/m.c");
}

static void cpp_and_cuda_are_skipped_with_a_note(void **state) {
    Cli *cli = *state;
    write_sources(cli, "src/a.c src/b.cpp src/c.cu");
    const json_t *report = ADVISE(cli, "src --strict");
    assert_string_equal(paths_in(cli, report), "src/a.c");
    assert_contains(lines_at(cli, report, "notes"), "src/b.cpp: skipped");
    assert_contains(cli->err, "note: src/c.cu: skipped");
    run(cli, 2, "advise src/b.cpp");
    assert_one_message(cli, "skipped");
}

static void a_header_is_analysed_if_named_or_if_its_loops_are_used(void **state) {
    Cli *cli = *state;
    write_file(cli, "src/used.h", arena_printf(cli->arena, "static inline %s", vector_add));
    write_file(cli, "src/unused.h", matrix_product);
    write_file(cli, "src/main.c",
               "#include \"used.h\"\nvoid f(float *a, float *b, float *c) { add(50, a, b, c); }\n");
    const json_t *report = FEATURES(cli, "src");
    assert_string_equal(paths_in(cli, report), "src/main.c src/used.h");
    assert_int_equal(count_at(report, "loops"), 1);
    assert_string_equal(text_at(region_of(report, "add"), "file"), "src/used.h");
    assert_size(region_of(report, "add"), "n", 50, "caller");
    assert_string_equal(text_at(FEATURES(cli, "src/unused.h"), "regions/0/function"), "multiply");
}

static void a_missing_header_says_what_to_pass(void **state) {
    Cli *cli = *state;
    write_configured_project(cli);
    const json_t *report = FEATURES(cli, "src -- -DSCALE=2");
    assert_string_equal(text_at(report, "files/0/status"), "incomplete");
    assert_contains(cli->err, "header 'config.h' was not found");
    assert_contains(cli->err, "-- -I include");
    assert_string_equal(text_at(report, "loops/0/cause"), "parse_error");
    assert_scale(FEATURES(cli, "src -- -DSCALE=2 -I include"), 2);
}

static void compile_flags_are_found_upwards_and_typed_ones_follow(void **state) {
    Cli *cli = *state;
    write_configured_project(cli);
    write_file(cli, "compile_flags.txt", "\xef\xbb\xbf-I\r\ninclude\r\n\r\n-DSCALE=3 \r\n");
    assert_int_equal(chdir("src"), 0);
    assert_scale(FEATURES(cli, "fill.c"), 3);
    assert_scale(FEATURES(cli, "fill.c -- -DSCALE=4"), 4);
}

static void write_database(Cli *cli, const char *folder, const char *command) {
    write_file(cli, path_join(cli->arena, folder, "compile_commands.json"),
               arena_printf(cli->arena, "[{\"directory\": \"%s/%s\", \"file\": \"../src/fill.c\", %s}]",
                            path_real(cli->arena, "."), folder, command));
}

static void compile_commands_are_found_in_build_or_named(void **state) {
    Cli *cli = *state;
    write_configured_project(cli);
    write_database(cli, "build", "\"command\": \"cc -I../include '-DSCALE=(2 + 3)' -c ../src/fill.c\"");
    write_database(cli, "other", "\"arguments\": [\"cc\", \"-I\", \"../include\", \"-DSCALE=6\"]");
    assert_scale(FEATURES(cli, "src"), 5);
    assert_scale(FEATURES(cli, "src -p other"), 6);
    assert_scale(FEATURES(cli, "src -p other/compile_commands.json"), 6);
    write_file(cli, "src/unlisted.c", scratch_read(cli->scratch, "src/fill.c"));
    assert_scale(FEATURES(cli, "src/unlisted.c"), 5);
}

static void a_faulty_database_is_refused(void **state) {
    static const char *const cases[][2] = {
        {"[{\"file\": ", "compile_commands.json:1:"}, {"{}", "array"}, {"[{\"file\": \"a.c\"}]", "entry 1"}};
    Cli *cli = *state;
    write_sources(cli, "a.c");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file(cli, "compile_commands.json", cases[i][0]);
        run(cli, 2, "features a.c");
        assert_one_message(cli, cases[i][1]);
    }
}

static size_t count_matches(const char *pattern) {
    glob_t found = {0};
    glob(pattern, GLOB_BRACE, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void gcc_flags_are_harmless_and_nothing_is_written(void **state) {
    Cli *cli = *state;
    write_configured_project(cli);
    write_database(
        cli, "build",
        "\"command\": \"gcc -I../include -DSCALE=7 -fopenmp -fipa-pta -fconserve-stack -Werror "
        "-Wlogical-op -mindirect-branch=thunk -march=armv9-a -flto=auto --param max-unroll-times=4 "
        "-MD -MF fill.d -Wp,-MMD,other.d -MJ fill.json -save-temps -o fill.o -c ../src/fill.c\"");
    const size_t before = count_matches("{*,*/*}");
    assert_scale(FEATURES(cli, "src --strict -- -MD -MF typed.d -fanalyzer"), 7);
    assert_int_equal(count_matches("{*,*/*}"), before);
}

static void settings_apply_and_options_override_them(void **state) {
    Cli *cli = *state;
    write_sources(cli, "src/a.c src/a_test.c src/vendor/v.c src/old/o.c");
    write_file(cli, ".gpuworth.ini",
               "; ours\n[gpuworth]\nversion = 1\nmachine = h100\ngoal = time\nmin_gain = 3\n"
               "exclude = vendor/, *_test.c\nexclude = src/old\n\n[sizes]\nn = 1e4\n");
    const json_t *report = ADVISE(cli, "src");
    assert_string_equal(paths_in(cli, report), "src/a.c");
    assert_string_equal(text_at(report, "goal"), "time");
    assert_number(report, "min_gain", 3);
    assert_size(at(report, "regions/0"), "n", 1e4, "param");
    report = ADVISE(cli, "src/vendor/v.c --goal energy --min-gain 2");
    assert_string_equal(paths_in(cli, report), "src/vendor/v.c");
    assert_string_equal(text_at(report, "goal"), "energy");
    assert_number(report, "min_gain", 2);
}

static void faulty_settings_are_refused_with_their_line(void **state) {
    static const char *const cases[][2] = {
        {"version = 2", ":2: this release reads settings of version 1"},
        {"goal = speed", ":2: goal must be energy or time"},
        {"min_gain = 1,5", ":2: min_gain must be a number"},
        {"gaol = time", ":2: there is no setting 'gaol'"},
        {"goal", ":2: expected NAME = VALUE"},
        {"[size]\nn = 1", ":3: there is no section [size]"},
        {"[sizes]\nn = 1,000", ":3: write the size 'n' as one number"},
        {"machine = abacus", "abacus"},
    };
    Cli *cli = *state;
    write_sources(cli, "a.c");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file(cli, ".gpuworth.ini", arena_printf(cli->arena, "[gpuworth]\n%s\n", cases[i][0]));
        run(cli, 2, "advise a.c");
        assert_one_message(cli, cases[i][1]);
    }
}

static void the_number_of_workers_changes_nothing(void **state) {
    Cli *cli = *state;
    write_demo(cli);
    write_sources(cli, "a.c b.c c/d.c z.c");
    write_file(cli, "broken.c", "int f(void) { return }\n");
    write_file(cli, "m.c", matrix_product);
    run_json(cli, 2, "advise", ". missing.c --no-cache -j 1");
    const Cli alone = *cli;
    assert_int_equal(count_at(run_json(cli, 2, "advise", ". missing.c --no-cache -j 4"), "files"), 8);
    assert_string_equal(cli->out, alone.out);
    assert_string_equal(cli->err, alone.err);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_directory_gives_its_c_files_in_order_and_once),
        CLI_TEST(cpp_and_cuda_are_skipped_with_a_note),
        CLI_TEST(a_header_is_analysed_if_named_or_if_its_loops_are_used),
        CLI_TEST(a_missing_header_says_what_to_pass),
        CLI_TEST(compile_flags_are_found_upwards_and_typed_ones_follow),
        CLI_TEST(compile_commands_are_found_in_build_or_named),
        CLI_TEST(a_faulty_database_is_refused),
        CLI_TEST(gcc_flags_are_harmless_and_nothing_is_written),
        CLI_TEST(settings_apply_and_options_override_them),
        CLI_TEST(faulty_settings_are_refused_with_their_line),
        CLI_TEST(the_number_of_workers_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
