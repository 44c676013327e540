/* The three back ends, with the real nvcc and NVRTC. With --all it compares the machine code of the whole
 * suite. */
#include "kernels/bundle/prepare.h"
#include "kernels/bundle/toolchain.h"
#include "kernels/compile/device.h"
#include "tests/kernels/compile/support.h"

#include <elf.h>
#include <glob.h>
#include <math.h>

static const char measure[] = BINARY_DIR "/gpuworth-measure";
static Toolchain toolchain;
static bool compares_all;

static DeviceTally compile_with(Scratch *scratch, Backend backend, int64_t batch_size,
                                const DeviceUnits *units) {
    Workshop workshop = {&scratch->arena, scratch->directory, new_folder(scratch), .workers = 1};
    const DeviceCompiler compiler =
        device_choose(&(CompileSettings){.backend = (int)backend, .batch_size = batch_size},
                      (Tool){.program = toolchain.nvcc}, toolchain.nvcc_version, toolchain.gpu_flag, &cause);
    assert_int_equal(compiler.backend, backend);
    return device_compile(&workshop, &compiler, units);
}

/* A cubin is an ELF file. It gives no bytes for a section that it lacks. */
static Bytes section_of(Scratch *scratch, const DeviceUnit *unit, const char *prefix, const char *kernel) {
    Bytes file = {0};
    diag_set(&cause, "%s", unit->failure ? unit->failure : "");
    require(unit->module && file_read(&scratch->arena, unit->module, WORKSHOP_MAX_FILE_BYTES, &file, &cause));
    const Elf64_Ehdr *header = arena_copy(&scratch->arena, file.data, 1, sizeof *header);
    const Elf64_Shdr *sections =
        arena_copy(&scratch->arena, file.data + header->e_shoff, header->e_shnum, sizeof *sections);
    const char *names = file.data + sections[header->e_shstrndx].sh_offset;
    const char *wanted = arena_printf(&scratch->arena, "%s%s", prefix, kernel);
    for (size_t i = 0; i < header->e_shnum; i++)
        if (strcmp(names + sections[i].sh_name, wanted) == 0)
            return (Bytes){file.data + sections[i].sh_offset, sections[i].sh_size};
    return (Bytes){0};
}

static Bytes machine_code(Scratch *scratch, const DeviceUnit *unit, const char *kernel) {
    const Bytes code = section_of(scratch, unit, ".text.", kernel);
    diag_set(&cause, "%s has no kernel %s", unit->module, kernel);
    require(code.length > 0);
    return code;
}

/* The two known differences (docs/compiling.md): how shared memory is addressed, and the place of a table. */
static void compare(Scratch *scratch, const DeviceUnit *alone, const DeviceUnit *unit, const char *kernel,
                    Backend backend) {
    enum { PADDING_BYTES = 128, TABLE_PLACE_BYTES = 4 /* one for each load of its address */ };
    const Bytes a = machine_code(scratch, alone, kernel), b = machine_code(scratch, unit, kernel);
    if (backend != BACKEND_NVCC && section_of(scratch, alone, ".nv.shared.", kernel).length > 0) {
        assert_in_range(b.length, a.length - PADDING_BYTES, a.length + PADDING_BYTES);
        return;
    }
    assert_int_equal(a.length, b.length);
    size_t differing = 0;
    for (size_t i = 0; i < a.length; i++)
        differing += a.data[i] != b.data[i];
    if (differing > (section_of(scratch, alone, ".nv.constant4", "").length > 0 ? TABLE_PLACE_BYTES : 0))
        fail_msg("%s: %zu bytes differ with %s", kernel, differing, backend_names[backend]);
}

static DeviceUnits suite_units(Scratch *scratch) {
    const char *pattern = compares_all ? SOURCE_DIR "/kernels/suite/*/*.cu"
                                       : SOURCE_DIR "/kernels/suite/*/{cast_rays,gelu,power_iteration}.cu";
    glob_t found;
    assert_int_equal(glob(pattern, GLOB_BRACE, NULL, &found), 0);
    DeviceUnits units = {0};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        DeviceUnit *unit = ARENA_NEW(&scratch->arena, DeviceUnit);
        unit->program = unit->path = arena_strdup(&scratch->arena, found.gl_pathv[i]);
        VEC_PUSH(&scratch->arena, &units, unit);
    }
    globfree(&found);
    return units;
}

static void every_back_end_gives_the_same_machine_code(void **state) {
    const struct {
        Backend backend;
        int64_t batch_size;
    } others[] = {{BACKEND_NVCC, 32}, {BACKEND_NVRTC, 1}, {BACKEND_POOL, 8}};
    const DeviceUnits expected = suite_units(*state);
    compile_with(*state, BACKEND_NVCC, 1, &expected);
    for (size_t o = 0; o < COUNT_OF(others); o++) {
        const DeviceUnits units = suite_units(*state);
        const DeviceTally tally = compile_with(*state, others[o].backend, others[o].batch_size, &units);
        assert_int_equal(tally.retries, 0);
        assert_int_equal(tally.modules < units.count, others[o].batch_size > 1);
        for (size_t i = 0; i < units.count && i < expected.count; i++)
            for (size_t k = 0; k < units.items[i]->kernels.count; k++)
                compare(*state, expected.items[i], units.items[i], units.items[i]->kernels.items[k],
                        others[o].backend);
    }
}

#define WITH_OWN_NAMES(kernel, value)                                                                        \
    "#ifndef VALUE\n#define VALUE " value "\n#endif\nstruct cell { int v[VALUE]; };\n"                       \
    "static_assert(sizeof(cell) == " value " * sizeof(int), \"\");\n"                                        \
    "static __device__ int helper() { return VALUE; }\nextern \"C\" __global__ void " kernel                 \
    "(int *x) { *x = helper(); }\n"

static void names_and_macros_stay_in_their_file(void **state) {
    DeviceUnits units = {0};
    add_unit(*state, &units, "a.cu", WITH_OWN_NAMES("a", "1"));
    add_unit(*state, &units, "b.cu", WITH_OWN_NAMES("b", "2"));
    assert_int_equal(compile_with(*state, BACKEND_POOL, 8, &units).modules, 1);
    const Bytes a = machine_code(*state, units.items[0], "a"), b = machine_code(*state, units.items[1], "b");
    assert_memory_not_equal(a.data, b.data, a.length);
}

static void a_faulty_program_fails_alone(void **state) {
    DeviceUnits units = {0};
    add_unit(*state, &units, "open.cu", "extern \"C\" __global__ void open_ended() {}\n/* never closed\n");
    add_unit(*state, &units, "good.cu", "/* sound */\nextern \"C\" __global__ void good() {}\n");
    add_unit(*state, &units, "hosted.cu", "extern \"C\" __global__ void hosted(int *x) { *x = INT_MAX; }\n");
    compile_with(*state, BACKEND_POOL, 8, &units);
    assert_contains(units.items[0]->failure, "open.cu:2");
    assert_true(machine_code(*state, units.items[1], "good").length > 0 && !units.items[1]->needed_nvcc);
    assert_true(machine_code(*state, units.items[2], "hosted").length > 0 && units.items[2]->needed_nvcc);
}

static void the_benchmark_reports_what_it_timed(void **state) {
    Scratch *scratch = *state;
    size_t count = 0;
    require(bundle_write(&scratch->arena, scratch->directory, (TextList){(const char *[]){"matmul_*"}, 1, 1},
                         &count, &cause));
    const Process process =
        run_program(scratch, 0,
                    ARGV(measure, "benchmark", ".", "--arch=sm_90", "--kernels=3", "--trial=nvcc:1:1:1",
                         "--trial=nvrtc:3:1", "--trial=pool:8:2", "--output=out", "--format=json"));
    json_t *report = json_loads(process.out, 0, NULL);
    double nvcc_s = 0, pool_s = 0, gain = 0;
    int is_sample = false, batch = 0, modules = 0;
    assert_int_equal(json_unpack(report, "{s:[{s:F, s:b}, {}, {s:F, s:i, s:i}], s:{s:F, s:n}}", "trials",
                                 "seconds", &nvcc_s, "sample", &is_sample, "seconds", &pool_s, "batch",
                                 &batch, "modules", &modules, "pool_gain", "nvcc_serial", &gain,
                                 "nvrtc_unbatched"),
                     0);
    assert_true(is_sample && batch == 2 && modules == 2);
    assert_true(fabs(gain - nvcc_s / (pool_s / 3)) < 0.01 * gain);
    assert_keys_documented(scratch, report);
    json_decref(report);
    CsvTable table = {0};
    require(csv_table_read(&scratch->arena, "out/compile-benchmark.csv", ARGV("backend"), &table, &cause));
    assert_int_equal(table.row_count, 3);
    assert_int_equal(count_cells(&table, "sample", "yes"), 1);
}

int main(int argc, char **argv) {
    Arena arena = {0};
    Nvrtc nvrtc;
    int status = TEST_EXIT_SKIPPED;
    compares_all = argc > 1 && strcmp(argv[1], "--all") == 0;
    const struct CMUnitTest tests[] = {SCRATCH_TEST(every_back_end_gives_the_same_machine_code),
                                       SCRATCH_TEST(names_and_macros_stay_in_their_file),
                                       SCRATCH_TEST(a_faulty_program_fails_alone),
                                       SCRATCH_TEST(the_benchmark_reports_what_it_timed)};
    if (toolchain_find_nvcc(&arena, NULL, &(GpuIdentity){.major = 9}, &toolchain, &cause) &&
        nvrtc_open(toolchain.nvcc, toolchain.nvcc_version, &nvrtc, &cause))
        status = cmocka_run_group_tests(tests, NULL, NULL);
    else
        printf("skipped: %s\n", cause.text);
    arena_free(&arena);
    return status;
}
