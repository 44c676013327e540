/* Compiles device code to cubins, in batches and through the cache, with one of three back ends. */
#ifndef KERNELS_COMPILE_DEVICE_H
#define KERNELS_COMPILE_DEVICE_H

#include "kernels/compile/batch.h"
#include "kernels/compile/nvrtc.h"
#include "kernels/compile/settings.h"
#include "kernels/compile/tool.h"
#include "kernels/compile/workshop.h"

typedef struct {
    Backend backend; /* not BACKEND_AUTO */
    size_t batch_size;
    Tool nvcc;
    const char *arch_flag; /* "-arch=sm_90" */
    Nvrtc nvrtc;           /* open, unless the back end is nvcc */
} DeviceCompiler;

/* Follows the settings; without NVRTC the back end is nvcc, and `note` says why. Otherwise it is empty. */
DeviceCompiler device_choose(const CompileSettings *settings, Tool nvcc, const char *nvcc_version,
                             const char *arch_flag, Diag *note);

/* The compiler's, or less if a worker would otherwise have no batch. */
size_t device_batch_size(const DeviceCompiler *compiler, size_t workers, size_t unit_count);

typedef struct {
    size_t modules; /* that were compiled */
    size_t retries; /* units compiled again, after their batch failed or NVRTC refused them */
} DeviceTally;

/* Surveys the units and gives each its module or its failure. A batch that fails is compiled again unit by
   unit, and what NVRTC can't take goes to nvcc. */
DeviceTally device_compile(Workshop *workshop, const DeviceCompiler *compiler, const DeviceUnits *units);

#endif
