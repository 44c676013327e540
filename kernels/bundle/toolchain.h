/* The compilers and the GPU of the machine that measures, and the commands that build for them. */
#ifndef KERNELS_BUNDLE_TOOLCHAIN_H
#define KERNELS_BUNDLE_TOOLCHAIN_H

#include "base/process.h"
#include "kernels/gpu/gpu.h"

#define TOOLCHAIN_CPU_FLAGS "-O3 -march=native"

typedef struct {
    const char *cc, *cc_version;
    bool has_gpu; /* the rest is set only then */
    GpuIdentity gpu;
    const char *nvcc, *nvcc_version, *gpu_flag;
} Toolchain;

/* `cc` is a program, or NULL for gcc and then cc. */
bool toolchain_find_cc(Arena *arena, const char *cc, Toolchain *toolchain, Diag *diag);
/* `nvcc` is a program, or NULL to look in PATH, CUDA_HOME and /usr/local/cuda. Sets `has_gpu`. */
bool toolchain_find_nvcc(Arena *arena, const char *nvcc, const GpuIdentity *gpu, Toolchain *toolchain,
                         Diag *diag);
/* A short name from the GPU's model, such as "h100"; "cpu" without one. */
const char *toolchain_machine_name(Arena *arena, const Toolchain *toolchain);

/* These return commands that have not run yet. `inputs` holds sources and options, and ends with NULL. */
Process toolchain_cpu_library(Arena *arena, const Toolchain *toolchain, const char *const *inputs,
                              bool has_openmp, const char *output);
/* The assembly goes to standard output. */
Process toolchain_cpu_assembly(Arena *arena, const Toolchain *toolchain, const char *source);
Process toolchain_gpu_module(Arena *arena, const Toolchain *toolchain, const char *source,
                             const char *output);

#endif
