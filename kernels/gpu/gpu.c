#include "kernels/gpu/gpu.h"

#include "base/arena.h"
#include "kernels/timing/isolate.h"
#include "kernels/timing/library.h"

#include <stdio.h>

_Static_assert(sizeof(void *) == sizeof(unsigned long long), "device addresses are held in pointers");

void gpu_check(Gpu *gpu, const char *call, int result) {
    if (result == 0)
        return;
    const char *text = NULL;
    gpu->cuGetErrorString(result, &text);
    gpu_fail(gpu, "%s: %s (CUDA error %d)", call, text ? text : "unknown error", result);
}

void gpu_fail(Gpu *gpu, const char *format, ...) {
    va_list args;
    va_start(args, format);
    if (!gpu->has_failed)
        vsnprintf(gpu->failure.text, sizeof gpu->failure.text, format, args);
    va_end(args);
    gpu->has_failed = true;
}

bool gpu_ok(const Gpu *gpu, Diag *diag) {
    return !gpu->has_failed || DIAG_FAIL(diag, "%s", gpu->failure.text);
}

static bool start_driver(Gpu *gpu, Diag *diag) {
#define CUDA_ENTRY(name, parameters) {#name, &gpu->name},
    const struct {
        const char *name;
        void *function;
    } entries[] = {CUDA_FUNCTIONS(CUDA_ENTRY)}, newer[] = {CUDA_NEWER_FUNCTIONS(CUDA_ENTRY)};
#undef CUDA_ENTRY
    *gpu = (Gpu){0};
    void *library = library_open("libcuda.so.1", diag);
    if (!library)
        return false;
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        if (!library_function(library, entries[i].name, entries[i].function, diag))
            return false;
    for (size_t i = 0; i < COUNT_OF(newer); i++)
        library_function(library, newer[i].name, newer[i].function, &(Diag){0});

    GpuIdentity *identity = &gpu->identity;
    GPU_CALL(gpu, cuInit, 0);
    GPU_CALL(gpu, cuDeviceGet, &gpu->device, 0);
    GPU_CALL(gpu, cuDeviceGetName, identity->model, sizeof identity->model, gpu->device);
    GPU_CALL(gpu, cuDeviceGetPCIBusId, identity->pci_bus_id, sizeof identity->pci_bus_id, gpu->device);
    GPU_CALL(gpu, cuDeviceTotalMem_v2, &identity->memory_bytes, gpu->device);
    identity->is_integrated = gpu_attribute(gpu, CUDA_IS_INTEGRATED) != 0;
    identity->major = gpu_attribute(gpu, CUDA_CAPABILITY_MAJOR);
    identity->minor = gpu_attribute(gpu, CUDA_CAPABILITY_MINOR);
    return gpu_ok(gpu, diag);
}

bool gpu_open(Gpu *gpu, Diag *diag) {
    if (!start_driver(gpu, diag))
        return false;
    void *context = NULL;
    GPU_CALL(gpu, cuDevicePrimaryCtxRetain, &context, gpu->device);
    GPU_CALL(gpu, cuCtxSetCurrent, context);
    return gpu_ok(gpu, diag);
}

bool gpu_identify_here(GpuIdentity *identity, Diag *diag) {
    Gpu gpu;
    const bool is_found = start_driver(&gpu, diag);
    *identity = gpu.identity;
    return is_found;
}

typedef struct {
    bool is_found;
    GpuIdentity identity;
    Diag diag;
} Search;

static void search_job(const void *context) {
    (void)context;
    Search search = {0};
    search.is_found = gpu_identify_here(&search.identity, &search.diag);
    isolate_send(&search, sizeof search);
}

bool gpu_identify(GpuIdentity *identity, Diag *diag) {
    enum { DRIVER_TIMEOUT_S = 120 };
    Search search;
    if (!isolate_ask(search_job, NULL, &search, sizeof search, DRIVER_TIMEOUT_S, diag))
        return false;
    *identity = search.identity;
    return search.is_found || DIAG_FAIL(diag, "%s", search.diag.text);
}

bool gpu_describes_kernels(const Gpu *gpu) {
    return gpu->cuFuncGetName && gpu->cuFuncGetParamInfo;
}

bool gpu_owns(const Gpu *gpu, const void *address) {
    return gpu->cuMemGetAddressRange_v2(&(void *){NULL}, &(size_t){0}, address) == 0;
}

int gpu_attribute(Gpu *gpu, CudaAttribute attribute) {
    int value = 0;
    GPU_CALL(gpu, cuDeviceGetAttribute, &value, (int)attribute, gpu->device);
    return value;
}

void *gpu_function(Gpu *gpu, void *module, const char *name) {
    void *function = NULL;
    if (!gpu->has_failed)
        gpu_check(gpu, name, gpu->cuModuleGetFunction(&function, module, name));
    return function;
}

void gpu_synchronise(Gpu *gpu) {
    if (!gpu->has_failed)
        gpu_check(gpu, "cuCtxSynchronize", gpu->cuCtxSynchronize());
}
