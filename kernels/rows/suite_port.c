#include "kernels/rows/suite_port.h"

#include <string.h>

static void launch(void *context, const char *kernel, SuiteGrid grid, SuiteArg *args, size_t arg_count) {
    void *addresses[SUITE_MAX_ARGS];
    size_t bytes[SUITE_MAX_ARGS];
    for (size_t i = 0; i < arg_count; i++) {
        addresses[i] = &args[i];
        bytes[i] = sizeof args[i];
    }
    GpuworthLaunch call = {.name = kernel, .args = addresses, .arg_bytes = bytes, .arg_count = arg_count};
    memcpy(call.blocks, grid.blocks, sizeof call.blocks);
    memcpy(call.threads, grid.threads, sizeof call.threads);
    recording_calls(context).launch(context, &call);
}

static void clear(void *context, void *device, size_t bytes) {
    recording_calls(context).set(context, device, 0, bytes);
}

static void read_back(void *context, void *host, const void *device, size_t bytes) {
    recording_calls(context).copy(context, host, device, bytes, GPUWORTH_DOWNLOAD);
}

void suite_port_run(Buffers *buffers, Recording *recording) {
    const GpuworthCalls calls = recording_calls(recording);
    SuiteRun run = {.size_index = buffers->run.size_index,
                    .size = buffers->run.size,
                    .gpu = {recording, launch, clear, read_back}};
    for (size_t i = 0; i < buffers->count; i++) {
        const HostBuffer *buffer = &buffers->items[i];
        calls.allocate(recording, &run.data[i], buffer->bytes);
        if (buffer->shape->direction & SUITE_IN)
            calls.copy(recording, run.data[i], buffer->work, buffer->bytes, GPUWORTH_UPLOAD);
    }
    recording->is_inside_kernels = true;
    suite_run(buffers->driver, &run, SUITE_GPU);
    recording->is_inside_kernels = false;
    for (size_t i = 0; i < buffers->count; i++) {
        const HostBuffer *buffer = &buffers->items[i];
        if (buffer->shape->direction & SUITE_OUT)
            calls.copy(recording, buffer->work, run.data[i], buffer->bytes, GPUWORTH_DOWNLOAD);
        calls.release(recording, run.data[i]);
    }
}
