#include "kernels/compile/settings.h"

#include <string.h>

const char *const backend_names[] = {[BACKEND_AUTO] = "auto",
                                     [BACKEND_NVCC] = "nvcc",
                                     [BACKEND_NVRTC] = "nvrtc",
                                     [BACKEND_POOL] = "pool",
                                     NULL};

void compile_list_options(CompileSettings *settings, Option options[COMPILE_OPTION_COUNT]) {
    const Option all[COMPILE_OPTION_COUNT] = {
        {"backend", 0, NULL,
         "What compiles kernels: nvcc, NVRTC in this process, or NVRTC in a pool of workers",
         .choice = &settings->backend, .choices = backend_names},
        {"batch", 0, "N", "Compile up to N programs' kernels as one module", .integer = &settings->batch_size,
         .min = 1, .max = COMPILE_MAX_BATCH},
        {"compile-jobs", 0, "N", "Compilers to run at once (default: one for each CPU)",
         .integer = &settings->workers, .min = 1, .max = COMPILE_MAX_WORKERS},
        {"build-cache", 0, "DIR", "Where compiled code is kept (default: ~/.cache/gpuworth/build)",
         .text = &settings->cache},
        {"no-build-cache", 0, NULL, "Neither read nor write that cache", .flag = &settings->skips_cache},
    };
    memcpy(options, all, sizeof all);
}

bool compile_has_settings(const CompileSettings *settings) {
    return settings->backend != BACKEND_AUTO || settings->batch_size > 0 || settings->workers > 0 ||
           settings->cache || settings->skips_cache;
}
