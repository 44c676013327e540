/* How strictly calibrate checks a user's own port. The GPU is the fake one. */
#include "tests/predictor/cli.h"

/* The port's statement is the macro STEP in a header, which is all that changes from run to run. */
static const char port[] =
    "#include <cuda_runtime.h>\n#include <math.h>\n#include \"step.cuh\"\n"
    "__global__ void step(const float *x, float *y) { const int i = threadIdx.x; STEP; }\n"
    "LINKAGE void f_gpu(int n, const float *x, float *y) {\n"
    "    float *both;\n"
    "    cudaMalloc((void **)&both, 8 * n);\n"
    "    cudaMemcpy(both, x, 4 * n, cudaMemcpyHostToDevice);\n"
    "    cudaMemcpy(both + n, y, 4 * n, cudaMemcpyHostToDevice);\n"
    "    step<<<1, n>>>(both, both + n);\n"
    "    cudaMemcpy(y, both + n, 4 * n, cudaMemcpyDeviceToHost);\n"
    "    cudaFree(both);\n"
    "}\n";

static void write_pair(Cli *cli, const char *in_c, const char *in_cuda, const char *linkage) {
    write_file(
        cli, "f.c",
        arena_printf(cli->arena,
                     "#include <math.h>\n"
                     "void f(int n, const float *x, float *y) { for (int i = 0; i < n; i++) { %s; } }\n"
                     "void ones(int n, float *x, float *y) { for (int i = 0; i < n; i++) x[i] = 1; }\n",
                     in_c));
    write_file(cli, "mine.cu", port);
    write_file(cli, "step.cuh",
               arena_printf(cli->arena, "#define STEP %s\n#define LINKAGE %s\n", in_cuda, linkage));
    if (!file_is_regular("nvcc"))
        assert_int_equal(symlink(FAKE_DIR "/nvcc", "nvcc"), 0);
}

#define COMMAND "calibrate f.c --function f --param n=64 --cuda mine.cu --nvcc ./nvcc --check"

static void check(Cli *cli, int code, const char *in_c, const char *in_cuda) {
    write_pair(cli, in_c, in_cuda, "extern \"C\"");
    run(cli, code, COMMAND);
}

static void an_edited_header_is_checked_anew_and_on_both_signs(void **state) {
    static const char relu[] = "y[i] = x[i] > 0 ? x[i] : 0";
    Cli *cli = *state;
    check(cli, 0, relu, "y[i] = fmaxf(x[i], 0)");
    assert_string_equal(cli->err, "");
    check(cli, 1, relu, "y[i] = x[i]");
    assert_contains(cli->out, "elements of 'y' differ");
    assert_contains(cli->out, "on inputs from -4 to 4");
    run(cli, 0, COMMAND " --setup ones");

    run(cli, 0, "calibrate --results gpuworth-results");
    assert_contains(cli->out, "mismatch            f n=64 (own-1-check, 20");
    assert_contains(cli->out, "\n  CUDA: ");
    assert_lacks(cli->out, "predicted");
}

static void signs_that_the_c_cannot_take_are_not_held_against_a_port(void **state) {
    check(*state, 0, "y[i] = sqrtf(x[i])", "y[i] = sqrtf(fabsf(x[i]))");
    /* A GPU saturates where a CPU wraps around. */
    check(*state, 0, "y[i] = (unsigned char)(100 * x[i])",
          "y[i] = (unsigned char)fminf(fmaxf(100 * x[i], 0), 255)");
}

static void a_check_that_proves_little_says_so(void **state) {
    Cli *cli = *state;
    check(cli, 0, "y[i] += 1e-6f * x[i]", "y[i] -= 1e-6f * x[i]");
    assert_contains(cli->out, "a port that left 'y' as it was would pass too");
    check(cli, 0, "y[i] = (x[i] + 3e4f) - 3e4f", "y[i] = x[i]");
    assert_contains(cli->out, "rounding alone moves the C function's 'y', so errors of up to");
}

static void faulty_files_are_explained(void **state) {
    Cli *cli = *state;
    write_pair(cli, "y[i] = x[i]", "y[i] = x[i]", "");
    run(cli, 1, COMMAND);
    assert_contains(cli->out, "mine.cu defines no extern \"C\" f_gpu");
    setenv("LC_ALL", "C.UTF-8", 1);
    check(cli, 1, "y[i] = x[i]", "y[i] = z");
    assert_contains(cli->out, "error: 'z' was not declared");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(an_edited_header_is_checked_anew_and_on_both_signs),
        CLI_TEST(signs_that_the_c_cannot_take_are_not_held_against_a_port),
        CLI_TEST(a_check_that_proves_little_says_so),
        CLI_TEST(faulty_files_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
