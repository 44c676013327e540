/* A hash table in an arena, from a 64-bit key or a string to a pointer. `Map map = {0};` is empty. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    const void *name;
    void *value;
} MapEntry;

typedef struct {
    MapEntry *entries;
    size_t count, capacity;
} Map;

typedef bool (*MapEqual)(const void *stored, const void *wanted);

/* Lookups return NULL for an absent key. Values must not be NULL. A map uses one kind of key. */
void *map_get(const Map *map, uint64_t key);
void map_put(Arena *arena, Map *map, uint64_t key, void *value);
/* The map borrows `name`. */
void *map_get_text(const Map *map, const char *name);
void map_put_text(Arena *arena, Map *map, const char *name, void *value);
/* For a map that is only a set of names: adds `name`, and says whether it is new. */
bool map_add_text(Arena *arena, Map *map, const char *name);
/* Keys of any type, by their hash. The map borrows `key`. */
void *map_get_by(const Map *map, uint64_t hash, const void *key, MapEqual equal);
void map_put_by(Arena *arena, Map *map, uint64_t hash, const void *key, MapEqual equal, void *value);

static inline uint64_t map_key(const void *pointer) {
    return (uint64_t)(uintptr_t)pointer;
}

#endif
