/* The build cache: a folder with a file for each key. Any number of runs may share it, and it may be deleted
   at any time. It only saves time, so an entry that can't be read or written is a miss and no error. */
#ifndef KERNELS_COMPILE_STORE_H
#define KERNELS_COMPILE_STORE_H

#include "base/file.h"

#include <stdint.h>

/* `Store off = {0};` holds nothing. */
typedef struct {
    const char *folder; /* absolute */
} Store;

/* `folder` is NULL for gpuworth/build in the user's cache folder. Fails only if one that was named can't be
   written to. */
bool store_open(Arena *arena, const char *folder, Store *store, Diag *diag);

/* A damaged entry is absent. */
bool store_get(const Store *store, uint64_t key, Arena *arena, Bytes *contents);
/* Readers see the old entry or the whole new one. */
void store_put(const Store *store, uint64_t key, Bytes contents);

#endif
