/* Compiled C, and the OpenMP threads that it runs on. Only for worker processes: it sets the environment. */
#ifndef KERNELS_TIMING_THREADS_H
#define KERNELS_TIMING_THREADS_H

#include "base/diag.h"

#include <sched.h>

typedef struct {
    int count;
    cpu_set_t allowed; /* what the process started with */
    cpu_set_t first;   /* where OpenMP put the calling thread */
    int (*pause)(int kind);
} Threads;

/* The hardware threads that this process may use. */
int threads_available(void);

Threads threads_open(void);
/* Loads a shared object that was built with OpenMP, for good. NULL if it can't. */
void *threads_load(Threads *threads, const char *path, Diag *diag);
/* Between these two, each OpenMP thread stays on one hardware thread. Afterwards none is left to spin, and
   the calling thread is free to move, as it is in an ordinary program. */
void threads_begin(const Threads *threads);
void threads_end(const Threads *threads);

#endif
