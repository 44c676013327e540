/* NVIDIA's compiler library, loaded at run time. It needs no GPU. */
#ifndef KERNELS_COMPILE_NVRTC_H
#define KERNELS_COMPILE_NVRTC_H

#include "base/file.h"

/* Both compilers get this and the architecture, and no other option that bears on the code. */
#define DEVICE_DIALECT_FLAG "-std=c++17"

typedef struct {
    int major, minor;
    int (*version)(int *major, int *minor);
    const char *(*error_text)(int result);
    int (*create)(void **program, const char *source, const char *name, int header_count,
                  const char *const *headers, const char *const *header_names);
    int (*compile)(void *program, int option_count, const char *const *options);
    int (*log_size)(void *program, size_t *bytes);
    int (*log)(void *program, char *text);
    int (*cubin_size)(void *program, size_t *bytes);
    int (*cubin)(void *program, char *bytes);
    int (*destroy)(void **program);
} Nvrtc;

/* Looks beside `nvcc` (a path, or a name in PATH), in CUDA_HOME, and where the loader does. It takes only the
   release that `nvcc_version` names, so that the choice of back end doesn't change the machine code. */
bool nvrtc_open(const char *nvcc, const char *nvcc_version, Nvrtc *nvrtc, Diag *diag);

/* Compiles the file at the absolute `path`. `arch_flag` is as for nvcc. A failure quotes the log. */
bool nvrtc_compile(const Nvrtc *nvrtc, const char *path, const char *arch_flag, Arena *arena, Bytes *cubin,
                   Diag *diag);

#endif
