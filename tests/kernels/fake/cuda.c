/* A stand-in for libcuda.so.1. Device memory is host memory, and a module is a shared object whose functions
   take a launch's arguments and return an error code. The kernels of an empty module do nothing.
   FAKE_CUDA_NO_DEVICE in the environment makes it a machine without a GPU, and FAKE_CUDA_INTEGRATED a Jetson.
 */
#include "base/clock.h"
#include "kernels/gpu/cuda_api.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define DECLARE(name, parameters) int name parameters;
CUDA_FUNCTIONS(DECLARE)

enum { OUT_OF_MEMORY = 2, NO_DEVICE = 100, INVALID_IMAGE = 200, NOT_FOUND = 500 };

/* As on a real device, a kernel's fault shows at the next synchronisation and at every one after it. */
static int fault;

int cuInit(unsigned flags) {
    return getenv("FAKE_CUDA_NO_DEVICE") ? NO_DEVICE : 0;
}

int cuGetErrorString(int error, const char **text) {
    *text = error == NO_DEVICE ? "no CUDA-capable device is detected" : "fake failure";
    return 0;
}

int cuDeviceGet(int *device, int ordinal) {
    *device = ordinal;
    return 0;
}

int cuDeviceGetName(char *name, int length, int device) {
    snprintf(name, (size_t)length, "Imaginary Fake1 GPU");
    return 0;
}

int cuDeviceGetPCIBusId(char *id, int length, int device) {
    snprintf(id, (size_t)length, "0000:01:00.0");
    return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
    *value = attribute == CUDA_L2_BYTES ? 1 << 20 : attribute == CUDA_THREADS_PER_SM ? 1024 : 2;
    if (attribute == CUDA_IS_INTEGRATED)
        *value = getenv("FAKE_CUDA_INTEGRATED") != NULL;
    return 0;
}

int cuDeviceTotalMem_v2(size_t *bytes, int device) {
    *bytes = 1 << 30;
    return 0;
}

int cuDevicePrimaryCtxRetain(void **context, int device) {
    *context = &fault;
    return 0;
}

int cuCtxSetCurrent(void *context) {
    return 0;
}

int cuCtxSynchronize(void) {
    return fault;
}

int cuModuleLoad(void **module, const char *path) {
    struct stat status;
    *module = dlopen(path, RTLD_NOW);
    return *module || (stat(path, &status) == 0 && status.st_size == 0) ? 0 : INVALID_IMAGE;
}

int cuModuleUnload(void *module) {
    return module ? dlclose(module) : 0;
}

int cuModuleGetFunction(void **function, void *module, const char *name) {
    *function = module ? dlsym(module, name) : NULL;
    return module && !*function ? NOT_FOUND : 0;
}

int cuMemAlloc_v2(void **device, size_t bytes) {
    *device = calloc(bytes, 1);
    return *device ? 0 : OUT_OF_MEMORY;
}

int cuMemFree_v2(void *device) {
    free(device);
    return 0;
}

int cuMemAllocHost_v2(void **host, size_t bytes) {
    return cuMemAlloc_v2(host, bytes);
}

int cuMemcpyHtoD_v2(void *device, const void *host, size_t bytes) {
    memcpy(device, host, bytes);
    return fault;
}

int cuMemcpyDtoH_v2(void *host, const void *device, size_t bytes) {
    memcpy(host, device, bytes);
    return fault;
}

int cuMemsetD8Async(void *device, unsigned char value, size_t bytes, void *stream) {
    memset(device, value, bytes);
    return 0;
}

int cuLaunchKernel(void *function, unsigned blocks_x, unsigned blocks_y, unsigned blocks_z,
                   unsigned threads_x, unsigned threads_y, unsigned threads_z, unsigned shared_bytes,
                   void *stream, void **args, void **extra) {
    int (*kernel)(void **args) = NULL;
    memcpy(&kernel, &function, sizeof function);
    if (kernel && !fault)
        fault = kernel(args);
    return 0;
}

int cuEventCreate(void **event, unsigned flags) {
    return cuMemAlloc_v2(event, sizeof(double));
}

int cuEventRecord(void *event, void *stream) {
    *(double *)event = clock_now_s();
    return 0;
}

int cuEventElapsedTime(float *milliseconds, void *start, void *end) {
    *milliseconds = (float)(1e3 * (*(double *)end - *(double *)start));
    return 0;
}
