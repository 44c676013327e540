/* A kernel's CUDA port with its device memory. Failures stay in the Gpu; tasks are traced while the tracer
   has a trace. */
#ifndef KERNELS_ROWS_PORT_H
#define KERNELS_ROWS_PORT_H

#include "kernels/gpu/trace.h"
#include "kernels/rows/buffers.h"

typedef struct {
    Tracer *tracer;
    Buffers *buffers;
    SuiteRun run;
    void *module;
    struct {
        const char *name;
        void *function;
    } known[TRACE_MAX_TASKS];
    size_t known_count;
} Port;

/* Loads the module and allocates the buffers, with the pure outputs poisoned. The port must not move. */
void port_open(Port *port, Tracer *tracer, const char *module_path, Buffers *buffers, const int *size);
void port_close(Port *port);

/* Each returns when its work has finished. Copies go from and to the buffers' `work`. */
void port_upload(Port *port);
void port_execute(Port *port);
void port_download(Port *port);

#endif
