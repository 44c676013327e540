/* The host memory of one row, which the function's versions use in turn. */
#ifndef KERNELS_ROWS_BUFFERS_H
#define KERNELS_ROWS_BUFFERS_H

#include "base/diag.h"
#include "kernels/rows/pool.h"
#include "kernels/suite/suite.h"

typedef struct {
    const SuiteBuffer *shape;
    size_t bytes;
    FencedBlock block; /* none for a global */
    void *work;        /* what the function runs on */
    void *initial;     /* what `work` starts as, if anything may change it */
    void *expected;    /* for SUITE_OUT: what the C function made of that */
} HostBuffer;

typedef struct {
    const SuiteKernel *driver; /* of the version whose turn it is */
    SuiteRun run;
    HostBuffer items[SUITE_MAX_BUFFERS];
    size_t count;
} Buffers;

#define EACH_BUFFER(buffer, buffers)                                                                         \
    for (const HostBuffer *buffer = (buffers)->items; buffer < (buffers)->items + (buffers)->count; buffer++)

/* Allocates the buffers and makes their fresh inputs. They must not move, and last until the pool is reset.
 */
bool buffers_open(Buffers *buffers, Pool *pool, const SuiteKernel *driver, size_t size_index, bool is_tight,
                  Diag *diag);
/* Gives the turn to a version, with fresh inputs. Pure outputs are poisoned, so that an element that isn't
   written shows. */
void buffers_hand_to(Buffers *buffers, const SuiteKernel *driver);
/* Makes the fresh inputs anew, with uniform reals from -bound to bound. False if there are none. */
bool buffers_spread_reals(Buffers *buffers, double bound);
/* Puts back what is updated in place. It uses one thread, so it may come between timings. */
void buffers_restore(Buffers *buffers);
void buffers_keep_as_expected(Buffers *buffers);

/* Calls the version once, and checks that it wrote only its outputs. `who` names it in the message. */
bool buffers_call(Buffers *buffers, const char *who, double *seconds, Diag *diag);
/* Fails if anything was written just outside a buffer. */
bool buffers_are_intact(const Buffers *buffers, const char *who, Diag *diag);

bool buffers_have_state(const Buffers *buffers);
/* Whether buffers that are updated in place still hold ordinary numbers. Repeating a function can drive them
   to infinity or to subnormals, and then it no longer takes its usual time. */
bool buffers_are_steady(const Buffers *buffers);

#endif
