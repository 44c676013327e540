/* What the real nvcc makes of a user's own port: every call in it must be one that the harness records. */
#include "kernels/rows/own_port.h"
#include "kernels/timing/library.h"
#include "tests/kernels/fixture_bundle.h"
#include "tests/kernels/support.h"

static Arena arena;
static Toolchain toolchain;

static void a_plain_port_links_and_can_be_recorded(void **state) {
    Scratch *scratch = *state;
    BundleEntry entry = stir_entry(METHOD_OWN);
    Program *program = NULL;
    require(build_programs(&scratch->arena, &toolchain, SOURCE_DIR, &(Manifest){&entry, 1, 1},
                           scratch->directory, NULL, &program, &cause));
    if (program->failure)
        fail_msg("%s", program->failure);
    require(own_port_is_recordable(program->gpu_module, &cause));
    assert_false(own_port_is_recordable(FIXTURES "stir/own.cu", &cause));
    void *library = library_open(program->gpu_library, &cause);
    require(library && library_symbol(library, "gpuworth_calls", &cause));
}

int main(void) {
    int status = TEST_EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {SCRATCH_TEST(a_plain_port_links_and_can_be_recorded)};
    if (toolchain_find_cc(&arena, NULL, &toolchain, &cause) &&
        toolchain_find_nvcc(&arena, NULL, &(GpuIdentity){.major = 9}, &toolchain, &cause))
        status = cmocka_run_group_tests(tests, NULL, NULL);
    else
        printf("skipped: %s\n", cause.text);
    arena_free(&arena);
    return status;
}
