#include "base/map.h"

#include "base/hash.h"

static MapEntry *slot_for(const Map *map, uint64_t hash, const void *key, MapEqual equal) {
    for (size_t i = hash_word(HASH_SEED, hash);; i++) {
        MapEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->value || (entry->key == hash && (!equal || equal(entry->name, key))))
            return entry;
    }
}

static bool never_equal(const void *stored, const void *wanted) {
    (void)stored;
    (void)wanted;
    return false;
}

static void grow(Arena *arena, Map *map) {
    const Map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 16;
    map->entries = ARENA_ARRAY(arena, MapEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value)
            *slot_for(map, old.entries[i].key, NULL, never_equal) = old.entries[i];
}

void *map_get_by(const Map *map, uint64_t hash, const void *key, MapEqual equal) {
    return map->count ? slot_for(map, hash, key, equal)->value : NULL;
}

void map_put_by(Arena *arena, Map *map, uint64_t hash, const void *key, MapEqual equal, void *value) {
    if (2 * map->count >= map->capacity)
        grow(arena, map);
    MapEntry *entry = slot_for(map, hash, key, equal);
    map->count += !entry->value;
    *entry = (MapEntry){hash, key, value};
}

void *map_get(const Map *map, uint64_t key) {
    return map_get_by(map, key, NULL, NULL);
}

void map_put(Arena *arena, Map *map, uint64_t key, void *value) {
    map_put_by(arena, map, key, NULL, NULL, value);
}

static bool same_text(const void *stored, const void *wanted) {
    return strcmp(stored, wanted) == 0;
}

void *map_get_text(const Map *map, const char *name) {
    return map_get_by(map, hash_text(HASH_SEED, name), name, same_text);
}

void map_put_text(Arena *arena, Map *map, const char *name, void *value) {
    map_put_by(arena, map, hash_text(HASH_SEED, name), name, same_text, value);
}

bool map_add_text(Arena *arena, Map *map, const char *name) {
    if (map_get_text(map, name))
        return false;
    map_put_text(arena, map, name, map);
    return true;
}
