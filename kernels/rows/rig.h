/* What a worker process keeps from row to row, and the row that it is measuring. */
#ifndef KERNELS_ROWS_RIG_H
#define KERNELS_ROWS_RIG_H

#include "kernels/rows/judge.h"
#include "kernels/rows/row.h"
#include "kernels/timing/threads.h"

typedef struct {
    RowEffort effort;
    bool is_cpu_only, measures_host;
    int power_ticks; /* 0 for the default */
} RigSetup;

typedef struct {
    const char *path;
    void *handle;
} LoadedModule;

typedef struct {
    Arena *arena;
    RigSetup setup;
    Budget cpu_budget, kernel_budget, transfer_budget;
    Gpu gpu;
    Tracer tracer;
    Threads threads;
    Meter host_meter, board_meter;
    Pool pool;
    VEC(LoadedModule) modules;
} Rig;

/* It must not move. */
bool rig_open(Arena *arena, Rig *rig, RigSetup setup, Diag *diag);
/* A cubin, which stays loaded. Failures stay in the Gpu. */
void *rig_module(Rig *rig, const char *path);

/* What becomes of a function that is called again on its own results. */
typedef enum {
    REPEATS_ALIKE,  /* the same results, in the same time */
    REPEATS_EVOLVE, /* other floating values, which may drift */
    REPEATS_DIFFER, /* other work, or a fault: each call needs fresh inputs */
} Repeats;

typedef struct {
    Rig *rig;
    const Program *program;
    RowResult *result;
    Buffers buffers;
    Judge judge;
    bool is_unknown_code; /* unlike our suite, it wasn't written to be repeated */
    Repeats repeats;
} Row;

#endif
