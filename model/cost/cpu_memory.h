/* The time that a CPU's accesses take beyond L1 hits. */
#ifndef MODEL_COST_CPU_MEMORY_H
#define MODEL_COST_CPU_MEMORY_H

#include "model/cost/cpu_core.h"
#include "model/cost/reuse.h"
#include "model/cost/timing.h"

enum { CPU_LINE_BYTES = 64 };

/* For each loop's own body, by the wall clock, in `arena`. With `all_threads` the kernels are divided among
   all of them. */
Timing *cpu_memory_costs(const CpuProfile *cpu, const Reuse *reuse, const CoreCost *cores, bool all_threads,
                         Arena *arena);

#endif
