/* The pool and the cubin cache, on a stand-in for NVRTC whose "cubin" is its source. */
#include "kernels/compile/device.h"
#include "tests/kernels/compile/support.h"

#include <glob.h>
#include <signal.h>
#include <sys/wait.h>

static int create(void **program, const char *source, const char *name, int header_count,
                  const char *const *headers, const char *const *header_names) {
    (void)name, (void)header_count, (void)headers, (void)header_names;
    *program = (void *)source;
    return 0;
}

/* The word is in a unit's text, and in its file's name, which a batch's text has. */
static int compile(void *program, int option_count, const char *const *options) {
    (void)option_count, (void)options;
    if (strstr(program, "deadly"))
        raise(SIGKILL);
    return 0;
}

static int cubin_size(void *program, size_t *bytes) {
    *bytes = strlen(program) + 1;
    return 0;
}

static int cubin(void *program, char *bytes) {
    memcpy(bytes, program, strlen(program) + 1);
    return 0;
}

static int destroy(void **program) {
    *program = NULL;
    return 0;
}

static DeviceCompiler stand_in(void) {
    return (DeviceCompiler){BACKEND_POOL, .batch_size = 4, .nvcc = {"false", .key = 1},
                            .arch_flag = "-arch=sm_90",
                            .nvrtc = {.create = create,
                                      .compile = compile,
                                      .cubin_size = cubin_size,
                                      .cubin = cubin,
                                      .destroy = destroy}};
}

static DeviceUnits write_units(Scratch *scratch, const char *const *names) {
    DeviceUnits units = {0};
    for (; *names; names++)
        add_unit(scratch, &units, *names, arena_printf(&scratch->arena, "__global__ void %s() {}\n", *names));
    return units;
}

/* Compiles copies, as a new run would, and checks that each module is the unit's own. */
static CsvTable compile_units(Scratch *scratch, DeviceCompiler compiler, const DeviceUnits *units) {
    Arena *arena = &scratch->arena;
    Workshop workshop = {arena, scratch->directory, new_folder(scratch), .workers = 2,
                         .stages = new_stage_log(scratch)};
    require(store_open(arena, scratch_path(scratch, "cache"), &workshop.store, &cause));
    DeviceUnits copies = {0};
    for (size_t i = 0; i < units->count; i++)
        VEC_PUSH(arena, &copies, arena_copy(arena, units->items[i], 1, sizeof(DeviceUnit)));
    device_compile(&workshop, &compiler, &copies);
    for (size_t i = 0; i < copies.count; i++) {
        if (strcmp(copies.items[i]->program, "deadly") == 0)
            assert_true(copies.items[i]->failure && !copies.items[i]->module);
        else
            assert_contains(scratch_read(scratch, copies.items[i]->module), copies.items[i]->program);
    }
    return close_stage_log(scratch, workshop.stages);
}

static size_t count_cached(Scratch *scratch, DeviceCompiler compiler, const DeviceUnits *units) {
    const CsvTable stages = compile_units(scratch, compiler, units);
    return count_cells(&stages, "outcome", "cached");
}

static void a_worker_that_dies_costs_one_program(void **state) {
    const DeviceUnits units =
        write_units(*state, ARGV("alpha", "deadly", "gamma", "delta", "omega", "sigma"));
    const CsvTable stages = compile_units(*state, stand_in(), &units);
    assert_int_equal(count_cells(&stages, "program", "alpha deadly gamma"), 1);
    assert_int_equal(count_cells(&stages, "outcome", "done"), 3); /* the other batch, alpha and gamma */
    assert_int_equal(count_cells(&stages, "tool", "nvcc"), 1);
    assert_int_equal(count_cached(*state, stand_in(), &units), 5);
}

static void the_cache_goes_by_text_compiler_and_architecture(void **state) {
    const DeviceUnits units = write_units(*state, ARGV("alpha", "gamma", "delta", "omega"));
    assert_int_equal(count_cached(*state, stand_in(), &units), 0);
    DeviceCompiler other = stand_in();
    other.backend = BACKEND_NVRTC;
    other.batch_size = 1;
    assert_int_equal(count_cached(*state, other, &units), 4);
    other.arch_flag = "-arch=sm_80";
    assert_int_equal(count_cached(*state, other, &units), 0);
    other.nvcc.key++;
    assert_int_equal(count_cached(*state, other, &units), 0);
    scratch_write(*state, "gamma", "__global__ void gamma(int edited) {}\n");
    assert_int_equal(count_cached(*state, stand_in(), &units), 3);
}

static void damaged_entries_are_redone(void **state) {
    Scratch *scratch = *state;
    const DeviceUnits units = write_units(scratch, ARGV("alpha", "gamma", "delta", "omega"));
    compile_units(scratch, stand_in(), &units);
    glob_t entries;
    assert_int_equal(glob(scratch_path(scratch, "cache/*"), 0, NULL, &entries), 0);
    assert_int_equal(entries.gl_pathc, 4 + 2);
    for (size_t i = 0; i < entries.gl_pathc; i++)
        assert_int_equal(truncate(entries.gl_pathv[i], (off_t)(3 * i)), 0);
    globfree(&entries);
    assert_int_equal(count_cached(scratch, stand_in(), &units), 0);
    assert_int_equal(count_cached(scratch, stand_in(), &units), 4);
}

static void a_reader_never_sees_an_entry_half_written(void **state) {
    enum { WRITERS = 3, WRITES = 50, KEY = 7, ENTRY_BYTES = 1 << 16 };
    Scratch *scratch = *state;
    Store store;
    require(store_open(&scratch->arena, scratch->directory, &store, &cause));
    const Bytes entry = {ARENA_ARRAY(&scratch->arena, char, ENTRY_BYTES), ENTRY_BYTES};
    store_put(&store, KEY, entry);
    for (int writer = 0; writer < WRITERS; writer++) {
        if (fork() != 0)
            continue;
        bool is_whole = true;
        for (int i = 0; i < WRITES; i++) {
            Bytes found;
            store_put(&store, KEY, entry);
            is_whole &= store_get(&store, KEY, &scratch->arena, &found) && found.length == ENTRY_BYTES;
        }
        _exit(!is_whole);
    }
    for (int writer = 0, status = 1; writer < WRITERS; writer++)
        assert_true(wait(&status) > 0 && status == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(a_worker_that_dies_costs_one_program),
                                       SCRATCH_TEST(the_cache_goes_by_text_compiler_and_architecture),
                                       SCRATCH_TEST(damaged_entries_are_redone),
                                       SCRATCH_TEST(a_reader_never_sees_an_entry_half_written)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
