/* Bulk memory: zero-filled allocations that are released together. Running out of memory ends the process. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stdarg.h>
#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

/* `Arena arena = {0};` is an empty arena. */
typedef struct {
    ArenaBlock *blocks;
    size_t total_bytes;
} Arena;

void *arena_alloc(Arena *arena, size_t count, size_t item_bytes) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *items, size_t count, size_t item_bytes);
char *arena_strdup(Arena *arena, const char *text);
char *arena_strndup(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vprintf(Arena *arena, const char *format, va_list args) __attribute__((format(printf, 2, 0)));
/* Releases everything and leaves the arena empty and usable. */
void arena_free(Arena *arena);

/* realloc that never returns NULL. */
void *checked_realloc(void *memory, size_t bytes) __attribute__((returns_nonnull));

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc((arena), 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc((arena), (count), sizeof(Type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A growing array in an arena: `VEC(int) v = {0}; VEC_PUSH(arena, &v, 3);`. A push may move the items. */
#define VEC(Type)                                                                                            \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }
#define VEC_PUSH(arena, vec, ...)                                                                            \
    do {                                                                                                     \
        (vec)->items =                                                                                       \
            arena_grow((arena), (vec)->items, (vec)->count, &(vec)->capacity, sizeof *(vec)->items);         \
        (vec)->items[(vec)->count] = (__VA_ARGS__);                                                          \
        (vec)->count++;                                                                                      \
    } while (0)

/* Returns storage that holds the `count` items and has room for one more. */
void *arena_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_bytes)
    __attribute__((returns_nonnull));

#endif
