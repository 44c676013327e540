#include "kernels/bundle/toolchain.h"

#include "base/options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { VERSION_TIMEOUT_S = 30, COMPILE_TIMEOUT_S = 300 };

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The first of `candidates` that runs, and what it says to --version; otherwise the first one's failure. */
static const char *first_that_runs(Arena *arena, const char *const *candidates, const char **version,
                                   Diag *diag) {
    for (size_t i = 0; candidates[i]; i++) {
        Process ask = {.argv = WORDS(candidates[i], "--version"), .timeout_s = VERSION_TIMEOUT_S};
        Diag later;
        if (process_run(arena, &ask, i == 0 ? diag : &later)) {
            *version = ask.out;
            return candidates[i];
        }
    }
    return NULL;
}

static const char *first_line(Arena *arena, const char *text) {
    return arena_strndup(arena, text, strcspn(text, "\n"));
}

bool toolchain_find_cc(Arena *arena, const char *cc, Toolchain *toolchain, Diag *diag) {
    const char *version = NULL;
    toolchain->cc = first_that_runs(arena, cc ? WORDS(cc) : WORDS("gcc", "cc"), &version, diag);
    if (!toolchain->cc)
        return DIAG_FAIL(diag, "%s; install gcc, or name a C compiler with --cc", diag->text);
    toolchain->cc_version = first_line(arena, version);
    return true;
}

bool toolchain_find_nvcc(Arena *arena, const char *nvcc, const GpuIdentity *gpu, Toolchain *toolchain,
                         Diag *diag) {
    const char *home = getenv("CUDA_HOME"), *version = NULL;
    const char *installed = arena_printf(arena, "%s/bin/nvcc", home ? home : "/usr/local/cuda");
    toolchain->nvcc = first_that_runs(arena, nvcc ? WORDS(nvcc) : WORDS("nvcc", installed), &version, diag);
    if (!toolchain->nvcc)
        return DIAG_FAIL(diag, "%s; install the CUDA Toolkit, or name its compiler with --nvcc", diag->text);
    const char *release = strstr(version, "release ");
    toolchain->nvcc_version = arena_printf(arena, "nvcc %s", first_line(arena, release ? release : version));
    toolchain->gpu_flag = arena_printf(arena, "-arch=sm_%d%d", gpu->major, gpu->minor);
    toolchain->gpu = *gpu;
    toolchain->has_gpu = true;
    return true;
}

const char *toolchain_machine_name(Arena *arena, const Toolchain *toolchain) {
    if (!toolchain->has_gpu)
        return "cpu";
    /* The first word with a digit: "NVIDIA H100 80GB HBM3", "Tesla V100-SXM2-16GB". */
    const char *model = toolchain->gpu.model;
    const char *start = strpbrk(model, "0123456789");
    if (!start)
        return "gpu";
    while (start > model && isalpha((unsigned char)start[-1]))
        start--;
    char *name = arena_strdup(arena, start), *end = name;
    for (; isalnum((unsigned char)*end); end++)
        *end = (char)tolower((unsigned char)*end);
    *end = '\0';
    return name;
}

static void add_words(Arena *arena, TextList *argv, const char *const *words) {
    for (; *words; words++)
        VEC_PUSH(arena, argv, *words);
}

static Process finish(Arena *arena, TextList *argv, const char *const *last_words) {
    add_words(arena, argv, last_words);
    VEC_PUSH(arena, argv, NULL);
    return (Process){.argv = argv->items, .timeout_s = COMPILE_TIMEOUT_S};
}

static TextList cc_command(Arena *arena, const Toolchain *toolchain) {
    TextList argv = {0};
    VEC_PUSH(arena, &argv, toolchain->cc);
    for (char *rest = arena_strdup(arena, TOOLCHAIN_CPU_FLAGS); rest;)
        VEC_PUSH(arena, &argv, strsep(&rest, " "));
    return argv;
}

Process toolchain_cpu_library(Arena *arena, const Toolchain *toolchain, const char *const *inputs,
                              bool has_openmp, const char *output) {
    TextList argv = cc_command(arena, toolchain);
    /* As in a program: calls may be inlined, and bind to the library's own functions before libc's. */
    add_words(arena, &argv, WORDS("-shared", "-fPIC", "-fno-semantic-interposition", "-Wl,-Bsymbolic"));
    if (has_openmp)
        VEC_PUSH(arena, &argv, "-fopenmp");
    add_words(arena, &argv, inputs);
    return finish(arena, &argv, WORDS("-o", output, "-lm"));
}

Process toolchain_cpu_assembly(Arena *arena, const Toolchain *toolchain, const char *source) {
    TextList argv = cc_command(arena, toolchain);
    return finish(arena, &argv, WORDS("-S", source, "-o", "-"));
}

Process toolchain_gpu_module(Arena *arena, const Toolchain *toolchain, const char *source,
                             const char *output) {
    return finish(arena, &(TextList){0},
                  WORDS(toolchain->nvcc, "-cubin", toolchain->gpu_flag, source, "-o", output));
}
