#include "kernels/rows/pool.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    LINE_BYTES = 64,
    SET_BYTES = 4096, /* addresses this far apart share a cache set */
    STAGGERED_BYTES = 64 << 10,
    LARGE_BYTES = 1 << 20,
    HUGE_PAGE_BYTES = 2 << 20,
    SMALL_AREA_BYTES = 256 << 20,
};

static size_t round_up(size_t bytes, size_t unit) {
    return (bytes + unit - 1) / unit * unit;
}

static size_t page_bytes(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

/* Only address space is reserved, and less of it where the process is limited. */
static void reserve(PoolArea *area, size_t capacity) {
    for (; !area->base && capacity >= LARGE_BYTES; capacity /= 2) {
        char *start = mmap(NULL, capacity + HUGE_PAGE_BYTES, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (start != MAP_FAILED)
            *area = (PoolArea){.base = start + (-(uintptr_t)start % HUGE_PAGE_BYTES), .capacity = capacity};
    }
}

static PoolArea *area_for(Pool *pool, size_t bytes) {
    reserve(&pool->small, SMALL_AREA_BYTES);
    reserve(&pool->large, (size_t)sysconf(_SC_PHYS_PAGES) / 4 * 3 * page_bytes());
    return bytes < LARGE_BYTES ? &pool->small : &pool->large;
}

/* New pages are touched by this thread, so that they lie on its memory node, as a serial program's would. */
static char *take(PoolArea *area, size_t bytes, size_t alignment) {
    const size_t start = round_up(area->used, alignment);
    if (start > area->capacity || bytes > area->capacity - start)
        return NULL;
    area->used = start + bytes;
    for (const size_t step = page_bytes(); area->touched < area->used; area->touched += step)
        area->base[area->touched] = 0;
    return area->base + start;
}

void *pool_take(Pool *pool, size_t bytes) {
    return take(area_for(pool, bytes), bytes, LINE_BYTES);
}

FencedBlock pool_take_fenced(Pool *pool, size_t bytes, bool is_tight) {
    PoolArea *area = area_for(pool, bytes);
    if (bytes > area->capacity)
        return (FencedBlock){0};
    const size_t guard_bytes = area == &pool->large ? HUGE_PAGE_BYTES : page_bytes();
    const size_t lines_bytes = round_up(bytes, LINE_BYTES);
    pool->packed_bytes += lines_bytes + LINE_BYTES;
    const size_t stagger = is_tight || bytes < STAGGERED_BYTES ? 0 : -pool->packed_bytes % SET_BYTES;
    const size_t room = round_up(LINE_BYTES + lines_bytes + stagger, guard_bytes);
    char *memory = take(area, room + guard_bytes, guard_bytes);
    if (!memory || mprotect(memory + room, guard_bytes, PROT_NONE) != 0)
        return (FencedBlock){0};
    const FencedBlock block = {memory + room - stagger - lines_bytes, bytes, lines_bytes - bytes + stagger,
                               guard_bytes};
    pool_mend_fence(&block);
    return block;
}

static void reset_area(PoolArea *area) {
    if (area->used > 0)
        mprotect(area->base, area->used, PROT_READ | PROT_WRITE);
    area->used = 0;
}

void pool_reset(Pool *pool) {
    reset_area(&pool->small);
    reset_area(&pool->large);
    pool->packed_bytes = 0;
}

void pool_mend_fence(const FencedBlock *block) {
    if (block->start) {
        memset(block->start - LINE_BYTES, POOL_POISON, LINE_BYTES);
        memset(block->start + block->bytes, POOL_POISON, block->slack_bytes);
    }
}

static bool is_poison(const char *start, size_t bytes) {
    for (size_t i = 0; i < bytes; i++)
        if ((unsigned char)start[i] != POOL_POISON)
            return false;
    return true;
}

bool pool_fence_is_intact(const FencedBlock *block) {
    return !block->start || (is_poison(block->start - LINE_BYTES, LINE_BYTES) &&
                             is_poison(block->start + block->bytes, block->slack_bytes));
}

bool pool_guard_holds(const FencedBlock *block, const void *address) {
    return (uintptr_t)address - ((uintptr_t)block->start + block->bytes + block->slack_bytes) <
           block->guard_bytes;
}
