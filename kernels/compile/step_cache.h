/* Keeps a step's output under its command and inputs, with the hash of every header that it read. All but
   the first two functions are for workers, whose relative paths start from the bundle. */
#ifndef KERNELS_COMPILE_STEP_CACHE_H
#define KERNELS_COMPILE_STEP_CACHE_H

#include "base/map.h"
#include "kernels/compile/steps.h"

#include <time.h>

typedef struct {
    const Workshop *workshop;
    struct timespec start;
    Arena arena; /* only workers fill it, and it ends with them */
    Map files;   /* those that have been hashed, by path */
} StepCache;

StepCache step_cache_start(const Workshop *workshop);
/* Of the step's tool and options, and `text`. */
uint64_t step_cache_hash_command(const Step *step, const char *text);

/* 0 if the step can't be cached. Take it before the step runs. */
uint64_t step_cache_key(StepCache *cache, const Step *step);
/* Writes the step's output, if the cache has it and no header has changed. */
bool step_cache_restore(StepCache *cache, const Step *step, Arena *scratch);
/* `header_lists` names the files that the compiler's -MD wrote. */
void step_cache_keep(StepCache *cache, uint64_t key, const Step *step, TextList header_lists, Arena *scratch);

#endif
