#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(memory, bytes) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, bytes) ((void)0)
#endif

enum { FIRST_BLOCK_BYTES = 4096, LARGEST_BLOCK_BYTES = 1 << 20 };

struct ArenaBlock {
    ArenaBlock *next;
    size_t used_bytes, capacity_bytes;
    alignas(max_align_t) unsigned char data[];
};

static _Noreturn void out_of_memory(void) {
    fputs("gpuworth: error: out of memory\n", stderr);
    abort();
}

void *checked_realloc(void *memory, size_t bytes) {
    void *moved = realloc(memory, bytes ? bytes : 1);
    if (!moved)
        out_of_memory();
    return moved;
}

static ArenaBlock *add_block(Arena *arena, size_t needed_bytes) {
    size_t bytes = arena->total_bytes + FIRST_BLOCK_BYTES;
    if (bytes > LARGEST_BLOCK_BYTES)
        bytes = LARGEST_BLOCK_BYTES;
    if (bytes < needed_bytes)
        bytes = needed_bytes;
    ArenaBlock *block = checked_realloc(NULL, sizeof *block + bytes);
    *block = (ArenaBlock){.next = arena->blocks, .capacity_bytes = bytes};
    ASAN_POISON_MEMORY_REGION(block->data, bytes);
    arena->blocks = block;
    arena->total_bytes += bytes;
    return block;
}

void *arena_alloc(Arena *arena, size_t count, size_t item_bytes) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, item_bytes, &bytes) || bytes > SIZE_MAX / 2)
        out_of_memory();
    const size_t padded_bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    ArenaBlock *block = arena->blocks;
    if (!block || block->capacity_bytes - block->used_bytes < padded_bytes)
        block = add_block(arena, padded_bytes);
    void *memory = block->data + block->used_bytes;
    block->used_bytes += padded_bytes;
    ASAN_UNPOISON_MEMORY_REGION(memory, bytes);
    return memset(memory, 0, bytes);
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t item_bytes) {
    void *copy = arena_alloc(arena, count, item_bytes);
    return count ? memcpy(copy, items, count * item_bytes) : copy;
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_bytes) {
    if (items && count < *capacity)
        return items;
    *capacity = count ? 2 * count : 4;
    void *grown = arena_alloc(arena, *capacity, item_bytes);
    return items ? memcpy(grown, items, count * item_bytes) : grown;
}

char *arena_strndup(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1, 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_strdup(Arena *arena, const char *text) {
    return arena_strndup(arena, text, strlen(text));
}

char *arena_vprintf(Arena *arena, const char *format, va_list args) {
    char *text = NULL;
    const int length = vasprintf(&text, format, args);
    if (length < 0)
        out_of_memory();
    char *copy = arena_strndup(arena, text, (size_t)length);
    free(text);
    return copy;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = arena_vprintf(arena, format, args);
    va_end(args);
    return text;
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        ArenaBlock *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    arena->total_bytes = 0;
}
