/* Building a bundle's CPU libraries through the cache. */
#include "kernels/bundle/build.h"
#include "kernels/timing/library.h"
#include "tests/kernels/compile/support.h"

#include <sys/stat.h>

static const char measure[] = BINARY_DIR "/gpuworth-measure", fake_nvcc[] = FAKE_NVCC;

/* The header's name needs each of make's escapes. */
#define HEADER "inc/a $#b.h"

/* Every library has `int answer(void)`, which calls the C function or its OpenMP version. */
static BundleEntry write_program(Scratch *scratch) {
    write_with_folders(scratch, "b/" HEADER, "#define VALUE 1\n");
    write_with_folders(scratch, "b/f.c",
                       "#include \"a $#b.h\"\n#ifndef MORE\n#define MORE 0\n#endif\n"
                       "int f(void) { return VALUE + MORE; }\n");
    write_with_folders(scratch, "b/driver.c", "int f(void);\nint answer(void) { return f(); }\n");
    write_with_folders(scratch, "b/f.cu", "");
    BundleEntry entry = {"f", "real", METHOD_SUITE, "f.c", "driver.c", .port = "f.cu"};
    VEC_PUSH(&scratch->arena, &entry.flags, "-I");
    VEC_PUSH(&scratch->arena, &entry.flags, "inc");
    return entry;
}

static BuildSetup set_up(Scratch *scratch, const char *bundle, const char *cc) {
    Toolchain *toolchain = ARENA_NEW(&scratch->arena, Toolchain);
    require(toolchain_find_cc(&scratch->arena, cc, toolchain, &cause));
    return (BuildSetup){toolchain,
                        {.workers = 2, .cache = scratch_path(scratch, "cache")},
                        scratch_path(scratch, bundle),
                        new_folder(scratch),
                        .stages = new_stage_log(scratch)};
}

static int answer_of(const char *path) {
    int (*answer)(void) = NULL;
    void *library = library_open(path, &cause);
    require(library && library_function(library, "answer", &answer, &cause));
    const int value = answer();
    dlclose(library);
    return value;
}

/* Builds the C library, checks its answer, and returns how many of its three steps had to run. */
static size_t steps_to_build(Scratch *scratch, BuildSetup setup, BundleEntry entry, int answer) {
    Build *build = NULL;
    Program *program = NULL;
    require(build_start(&scratch->arena, &setup, &(Manifest){&entry, 1, 1}, &build, &program, &cause));
    assert_null(program->failure);
    assert_int_equal(answer_of(program->plain_library), answer);
    const CsvTable stages = close_stage_log(scratch, setup.stages);
    assert_int_equal(stages.row_count, 3);
    return count_cells(&stages, "outcome", "done");
}

static void only_what_changed_is_compiled_again(void **state) {
    Scratch *scratch = *state;
    BundleEntry entry = write_program(scratch);
    assert_int_equal(steps_to_build(scratch, set_up(scratch, "b", NULL), entry, 1), 3);
    assert_int_equal(rename(scratch_path(scratch, "b"), scratch_path(scratch, "moved")), 0);
    assert_int_equal(steps_to_build(scratch, set_up(scratch, "moved", NULL), entry, 1), 0);
    scratch_write(scratch, "moved/" HEADER, "#define VALUE 2\n");
    assert_int_equal(steps_to_build(scratch, set_up(scratch, "moved", NULL), entry, 2), 2);
    VEC_PUSH(&scratch->arena, &entry.flags, "-DMORE=10");
    assert_int_equal(steps_to_build(scratch, set_up(scratch, "moved", NULL), entry, 12), 3);
    BuildSetup uncached = set_up(scratch, "moved", NULL);
    uncached.settings.skips_cache = true;
    assert_int_equal(steps_to_build(scratch, uncached, entry, 12), 3);
}

static void another_cpu_gets_its_own_code(void **state) {
    Scratch *scratch = *state;
    const BundleEntry entry = write_program(scratch);
    const char *cc = scratch_write(scratch, "cc", "#!/bin/sh\nexec cc \"$@\" $CPU\n");
    assert_int_equal(chmod(cc, 0755), 0);
    setenv("CPU", "-DMORE=10", true);
    assert_int_equal(steps_to_build(scratch, set_up(scratch, "b", cc), entry, 11), 3);
    assert_int_equal(steps_to_build(scratch, set_up(scratch, "b", cc), entry, 11), 0);
    setenv("CPU", "-DMORE=20", true); /* like -march=native, it shows only in what the driver would run */
    assert_int_equal(steps_to_build(scratch, set_up(scratch, "b", cc), entry, 21), 3);
}

static void only_wanted_programs_are_finished(void **state) {
    Scratch *scratch = *state;
    const BundleEntry entry = write_program(scratch);
    BundleEntry entries[] = {entry, entry, entry};
    entries[2].openmp = "broken.cpp";
    scratch_write(scratch, "b/broken.cpp", "\nnonsense\n");
    const BuildSetup setup = set_up(scratch, "b", NULL);
    Build *build = NULL;
    Program *programs = NULL;
    require(build_start(&scratch->arena, &setup, &(Manifest){entries, 3, 3}, &build, &programs, &cause));
    build_finish(build, &(ProgramList){(const Program *[]){&programs[2], &programs[1], &programs[1]}, 3, 3});
    const CsvTable stages = close_stage_log(scratch, setup.stages);
    assert_int_equal(count_cells(&stages, "detail", "OpenMP"), 2);
    assert_null(programs[0].threads_library);
    assert_int_equal(answer_of(programs[1].threads_library), 1);
    assert_null(programs[1].gpu_module);
    assert_contains(programs[2].failure, "broken.cpp:2");
}

static CsvTable build_sharers(Scratch *scratch, const Manifest *manifest, int base) {
    const BuildSetup setup = set_up(scratch, "b", NULL);
    Program *programs = NULL;
    require(build_everything(&scratch->arena, &setup, manifest, &programs, &cause));
    for (size_t i = 0; i < manifest->count; i++)
        assert_int_equal(answer_of(programs[i].threads_library), base + (int)i);
    return close_stage_log(scratch, setup.stages);
}

static void precompiled_headers_are_still_watched(void **state) {
    Scratch *scratch = *state;
    Arena *arena = &scratch->arena;
    BundleEntry entry = write_program(scratch);
    Manifest manifest = {0};
    for (int i = 0; i < 4; i++) {
        entry.openmp = arena_printf(arena, "f%d.cpp", i);
        scratch_write(
            scratch, path_join(arena, "b", entry.openmp),
            arena_printf(arena, "#include <base.h>\nextern \"C\" int f_openmp() { return BASE + %d; }\n", i));
        VEC_PUSH(arena, &manifest, entry);
    }
    scratch_write(scratch, "b/base.h", "#define BASE 100\n");
    const CsvTable first = build_sharers(scratch, &manifest, 100);
    assert_int_equal(count_stages(&first, "precompiled headers", "done"), 1);
    const CsvTable second = build_sharers(scratch, &manifest, 100);
    assert_int_equal(count_cells(&second, "outcome", "cached"), second.row_count);
    scratch_write(scratch, "b/base.h", "#define BASE 200\n");
    build_sharers(scratch, &manifest, 200);
}

static void a_bundles_own_times_are_copied_once(void **state) {
    Scratch *scratch = *state;
    StageLog bundle, *results = new_stage_log(scratch);
    require(stage_log_open(&scratch->arena, scratch_path(scratch, STAGE_BUNDLE_FILE), &bundle, &cause));
    stage_log_add(&bundle, (StageTime){STAGE_GENERATE, "=f, \"g\"", .seconds = 0.25});
    require(stage_log_close(&bundle, &cause));
    stage_log_import(results, scratch->directory);
    stage_log_add(results, (StageTime){STAGE_RUN, "f", "n=1", .seconds = 1});
    stage_log_import(results, scratch->directory);
    const CsvTable table = close_stage_log(scratch, results);
    assert_int_equal(table.row_count, 2);
    assert_string_equal(csv_cell(&table, &table.rows[0], "stage"), "generate");
    assert_string_equal(csv_cell(&table, &table.rows[0], "program"), "=f, \"g\"");
    assert_string_equal(csv_cell(&table, &table.rows[0], "seconds"), "0.25");
}

static void without_nvrtc_the_command_uses_nvcc(void **state) {
    Scratch *scratch = *state;
    BundleEntry entry = write_program(scratch);
    BundleEntry entries[] = {entry, entry};
    entries[1].flags = (TextList){0};
    require(manifest_write(scratch_path(scratch, "b"), &(Manifest){entries, 2, 2}, &cause));
    const Process process = run_program(scratch, 0,
                                        ARGV(measure, "compile", "b", "--arch", "sm_90", "--nvcc", fake_nvcc,
                                             "--backend", "pool", "--no-build-cache", "--format", "json"));
    assert_contains(process.err, "; using nvcc");
    assert_contains(process.err, "f doesn't build");
    assert_contains(process.out, "{\"ok\": 1, \"failed\": 1}");
    assert_contains(read_text(scratch, "gpuworth-results/stages/compile.csv"),
                    ",compile,f,device code,nvcc,done,");
    json_t *report = json_loads(process.out, 0, NULL);
    assert_keys_documented(scratch, report);
    json_decref(report);
}

static void bad_options_get_a_message(void **state) {
    static const char *const cases[][4] = {
        {"compile", "--arch", "90", "--arch '90': expected"},
        {"compile", "--build-cache", "b/f.c", "b/f.c: cannot create the directory"},
        {"compile", "--batch", "0", "--batch"},
        {"benchmark", "--trial", "pool:8", "--trial 'pool:8': expected"},
        {"benchmark", "--trial", "nvcc:1:1:301", "a sample of up to 300"},
        {"benchmark", "--trial", "nvrtc:1:2", "nvrtc is one process"},
        {"benchmark", "--kernels", "2", "only 0 distinct programs"},
    };
    Scratch *scratch = *state;
    BundleEntry entry = write_program(scratch);
    require(manifest_write(scratch_path(scratch, "b"), &(Manifest){&entry, 1, 1}, &cause));
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(run_program(scratch, STATUS_BAD_INPUT,
                                    ARGV(measure, cases[i][0], "b", "--arch", "sm_90", "--nvcc", fake_nvcc,
                                         cases[i][1], cases[i][2]))
                            .err,
                        cases[i][3]);
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(only_what_changed_is_compiled_again),
                                       SCRATCH_TEST(another_cpu_gets_its_own_code),
                                       SCRATCH_TEST(only_wanted_programs_are_finished),
                                       SCRATCH_TEST(precompiled_headers_are_still_watched),
                                       SCRATCH_TEST(a_bundles_own_times_are_copied_once),
                                       SCRATCH_TEST(without_nvrtc_the_command_uses_nvcc),
                                       SCRATCH_TEST(bad_options_get_a_message)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
