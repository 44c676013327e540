/* The options that say how a bundle is compiled. */
#ifndef KERNELS_COMPILE_SETTINGS_H
#define KERNELS_COMPILE_SETTINGS_H

#include "base/options.h"

typedef enum {
    BACKEND_AUTO,
    BACKEND_NVCC,  /* an nvcc process for each batch */
    BACKEND_NVRTC, /* NVRTC in this process */
    BACKEND_POOL,  /* NVRTC in worker processes */
} Backend;

/* The winners of `gpuworth-measure benchmark` (docs/compiling.md). */
#define COMPILE_DEFAULT_BACKEND BACKEND_POOL
enum { COMPILE_DEFAULT_NVRTC_BATCH = 32, COMPILE_DEFAULT_NVCC_BATCH = 32 };

enum { COMPILE_MAX_BATCH = 1024, COMPILE_MAX_WORKERS = 512 };

/* By Backend, and then NULL. */
extern const char *const backend_names[];

/* Zero is the default of every field. */
typedef struct {
    int backend; /* a Backend */
    int64_t batch_size, workers;
    const char *cache;
    bool skips_cache;
} CompileSettings;

enum { COMPILE_OPTION_COUNT = 5 };
void compile_list_options(CompileSettings *settings, Option options[COMPILE_OPTION_COUNT]);
bool compile_has_settings(const CompileSettings *settings);

#endif
