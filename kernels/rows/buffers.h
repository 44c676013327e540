/* The host memory of one row, and the checks on what a kernel leaves in it. */
#ifndef KERNELS_ROWS_BUFFERS_H
#define KERNELS_ROWS_BUFFERS_H

#include "base/diag.h"
#include "kernels/suite/suite.h"

typedef struct {
    SuiteBuffer shape;
    size_t bytes;
    void *work;     /* what the CPU runs on, and what the GPU's copies use */
    void *initial;  /* for SUITE_INOUT: what `work` starts as */
    void *expected; /* for SUITE_OUT: what the C function made of that */
} HostBuffer;

typedef struct {
    const SuiteKernel *kernel;
    HostBuffer items[SUITE_MAX_BUFFERS];
    size_t count;
} Buffers;

/* Allocates and fills them. Call buffers_close even if this fails. */
bool buffers_open(Buffers *buffers, const SuiteKernel *kernel, const int *size, Diag *diag);
void buffers_close(Buffers *buffers);

/* All bits set: NaN in floating types. */
enum { BUFFER_POISON = 0xff };

/* Puts the inputs back and poisons the pure outputs, so that an element that isn't written shows. */
void buffers_restore(Buffers *buffers);
void buffers_keep_as_expected(Buffers *buffers);
/* Whether the outputs are the expected ones. Raises `*max_error` to the worst seen. `who` made them. */
bool buffers_match(const Buffers *buffers, const char *who, double *max_error, Diag *diag);
/* Whether buffers that are updated in place still hold ordinary numbers. Repeating a kernel can drive them to
   infinity or to subnormals, and then it no longer takes its usual time. */
bool buffers_are_steady(const Buffers *buffers, const char *who, Diag *diag);

#endif
