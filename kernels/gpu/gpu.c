#include "kernels/gpu/gpu.h"

#include "base/arena.h"
#include "kernels/timing/isolate.h"
#include "kernels/timing/library.h"

_Static_assert(sizeof(void *) == sizeof(unsigned long long), "device addresses are held in pointers");

void gpu_check(Gpu *gpu, const char *call, int result) {
    if (result == 0)
        return;
    const char *text = NULL;
    gpu->cuGetErrorString(result, &text);
    diag_set(&gpu->failure, "%s: %s (CUDA error %d)", call, text ? text : "unknown error", result);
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
    } entries[] = {CUDA_FUNCTIONS(CUDA_ENTRY)};
#undef CUDA_ENTRY
    *gpu = (Gpu){0};
    void *library = library_open("libcuda.so.1", diag);
    if (!library)
        return false;
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        if (!library_function(library, entries[i].name, entries[i].function, diag))
            return false;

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

typedef struct {
    bool is_found;
    GpuIdentity identity;
    Diag diag;
} Search;

static void search_job(const void *context) {
    (void)context;
    Gpu gpu;
    Search search = {0};
    search.is_found = start_driver(&gpu, &search.diag);
    search.identity = gpu.identity;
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
