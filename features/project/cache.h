/* Results kept between runs. An entry that is stale, damaged or from another build is simply a miss, and a
   failed write is ignored: the cache only ever saves time. */
#ifndef FEATURES_PROJECT_CACHE_H
#define FEATURES_PROJECT_CACHE_H

#include "base/file.h"

#include <stdint.h>

/* `Cache none = {0};` keeps nothing. */
typedef struct {
    const char *directory;
    uint64_t build_key;
} Cache;

/* In $XDG_CACHE_HOME/gpuworth or ~/.cache/gpuworth. */
Cache cache_open(Arena *arena);
/* A slot holds one entry, which `key` must match. */
bool cache_get(const Cache *cache, uint64_t slot, uint64_t key, Arena *arena, Bytes *contents);
void cache_put(const Cache *cache, uint64_t slot, uint64_t key, Bytes contents);

#endif
