#include "kernels/rows/port.h"

/* Names are string literals, so their addresses identify them without a search in the timed path. */
static void *find_function(Port *port, const char *name) {
    for (size_t i = 0; i < port->known_count; i++)
        if (port->known[i].name == name)
            return port->known[i].function;
    void *function = gpu_function(port->tracer->gpu, port->module, name);
    if (port->known_count < TRACE_MAX_TASKS) {
        port->known[port->known_count].name = name;
        port->known[port->known_count++].function = function;
    }
    return function;
}

static double volume(const unsigned sides[3]) {
    return (double)sides[0] * sides[1] * sides[2];
}

static void launch(void *context, const char *kernel, SuiteGrid grid, SuiteArg *args, size_t arg_count) {
    Port *port = context;
    void *addresses[SUITE_MAX_ARGS];
    for (size_t i = 0; i < arg_count; i++)
        addresses[i] = &args[i];
    void *function = find_function(port, kernel);
    tracer_begin(port->tracer);
    GPU_CALL(port->tracer->gpu, cuLaunchKernel, function, grid.blocks[0], grid.blocks[1], grid.blocks[2],
             grid.threads[0], grid.threads[1], grid.threads[2], 0, NULL, addresses, NULL);
    tracer_end(port->tracer, kernel,
               (Task){.kind = TASK_KERNEL,
                      .blocks = volume(grid.blocks),
                      .threads_per_block = volume(grid.threads)});
}

static void clear(void *context, void *device, size_t bytes) {
    GPU_CALL(((Port *)context)->tracer->gpu, cuMemsetD8Async, device, 0, bytes, NULL);
}

static void read_back(void *context, void *host, const void *device, size_t bytes) {
    GPU_CALL(((Port *)context)->tracer->gpu, cuMemcpyDtoH_v2, host, device, bytes);
}

static void end_buffer_task(Port *port, TaskKind kind, const HostBuffer *buffer) {
    tracer_end(port->tracer, buffer->shape.name, (Task){.kind = kind, .bytes = (double)buffer->bytes});
}

void port_open(Port *port, Tracer *tracer, const char *module_path, Buffers *buffers, const int *size) {
    *port = (Port){
        .tracer = tracer, .buffers = buffers, .run = {.size = size, .gpu = {port, launch, clear, read_back}}};
    GPU_CALL(tracer->gpu, cuModuleLoad, &port->module, module_path);
    for (size_t i = 0; i < buffers->count; i++) {
        const HostBuffer *buffer = &buffers->items[i];
        tracer_begin(tracer);
        GPU_CALL(tracer->gpu, cuMemAlloc_v2, &port->run.data[i], buffer->bytes);
        end_buffer_task(port, TASK_ALLOC, buffer);
    }
    for (size_t i = 0; i < buffers->count; i++)
        if (buffers->items[i].shape.direction == SUITE_OUT)
            GPU_CALL(tracer->gpu, cuMemsetD8Async, port->run.data[i], BUFFER_POISON, buffers->items[i].bytes,
                     NULL);
}

void port_close(Port *port) {
    for (size_t i = 0; i < port->buffers->count; i++)
        GPU_CALL(port->tracer->gpu, cuMemFree_v2, port->run.data[i]);
    GPU_CALL(port->tracer->gpu, cuModuleUnload, port->module);
}

static void copy_buffers(Port *port, SuiteDirection direction) {
    Gpu *gpu = port->tracer->gpu;
    for (size_t i = 0; i < port->buffers->count; i++) {
        const HostBuffer *buffer = &port->buffers->items[i];
        if (!(buffer->shape.direction & direction))
            continue;
        tracer_begin(port->tracer);
        if (direction == SUITE_IN)
            GPU_CALL(gpu, cuMemcpyHtoD_v2, port->run.data[i], buffer->work, buffer->bytes);
        else
            GPU_CALL(gpu, cuMemcpyDtoH_v2, buffer->work, port->run.data[i], buffer->bytes);
        end_buffer_task(port, direction == SUITE_IN ? TASK_UPLOAD : TASK_DOWNLOAD, buffer);
    }
}

/* A copy from pageable memory may return before its data has arrived. */
void port_upload(Port *port) {
    copy_buffers(port, SUITE_IN);
    gpu_synchronise(port->tracer->gpu);
}

void port_execute(Port *port) {
    suite_run(port->buffers->kernel, &port->run, SUITE_GPU);
    gpu_synchronise(port->tracer->gpu);
}

void port_download(Port *port) {
    copy_buffers(port, SUITE_OUT);
}
