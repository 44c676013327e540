/* Times the back ends on the same kernels, with no cache (docs/compiling.md). */
#ifndef KERNELS_COMPILE_BENCHMARK_H
#define KERNELS_COMPILE_BENCHMARK_H

#include "kernels/compile/device.h"
#include "kernels/compile/target.h"

typedef struct {
    Backend backend;
    size_t batch_size, workers;
    size_t kernels; /* the first so many; fewer than all make it a sample */

    size_t modules; /* these two are its result */
    double seconds;
} Trial;

typedef VEC(Trial) Trials;

typedef struct {
    Arena *arena;
    const Target *target;
    const char *folder; /* absolute, for the cubins */
    size_t cpus;
    VEC(DeviceUnit) kernels; /* from benchmark_choose */
} Benchmark;

/* Picks `count` distinct programs that have one kernel each and that NVRTC compiles. Compiling them also
   brings the compilers' files into memory, so that the first trial doesn't pay for the disk. */
bool benchmark_choose(Benchmark *benchmark, size_t count, Diag *diag);

/* Runs it in a new process, so that loading the compiler counts. Fails unless the back end compiled every
 * kernel. It lowers a batch size that would leave a worker idle. */
bool benchmark_time(const Benchmark *benchmark, Trial *trial, Diag *diag);

/* Adds the trial to the CSV file at `path`. */
bool benchmark_record(const Benchmark *benchmark, const Trial *trial, const char *path, Diag *diag);
/* Prints the trials, the fastest one, and the pool's gain over each baseline that was timed. */
void benchmark_print(const Benchmark *benchmark, const Trials *trials, size_t skipped, const char *path,
                     bool as_json);

#endif
