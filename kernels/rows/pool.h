/* Host memory for one row at a time. It stays mapped between rows, since in a virtual machine page faults
   cost more than most rows. Blocks can be fenced: an access past the end faults, or meets poison just before
   that. */
#ifndef KERNELS_ROWS_POOL_H
#define KERNELS_ROWS_POOL_H

#include <stdbool.h>
#include <stddef.h>

/* All bits set: NaN in floating types. */
enum { POOL_POISON = 0xff };

typedef struct {
    char *base;
    size_t capacity, used, touched;
} PoolArea;

/* `Pool pool = {0};` is ready. Its memory lasts as long as the process. */
typedef struct {
    PoolArea small, large; /* apart, so that small fences don't split huge pages */
    size_t packed_bytes;
} Pool;

typedef struct {
    char *start;
    size_t bytes, slack_bytes, guard_bytes; /* poison follows the block, and then the guard */
} FencedBlock;

/* Both give memory that is aligned to a cache line, or NULL if the machine hasn't enough. */
void *pool_take(Pool *pool, size_t bytes);
/* Unless `is_tight`, a large block lies in its page as it would if the blocks were packed, so that arrays of
   one size don't all compete for the same cache sets. */
FencedBlock pool_take_fenced(Pool *pool, size_t bytes, bool is_tight);
/* Takes all blocks back. */
void pool_reset(Pool *pool);

void pool_mend_fence(const FencedBlock *block);
bool pool_fence_is_intact(const FencedBlock *block);
bool pool_guard_holds(const FencedBlock *block, const void *address);

#endif
