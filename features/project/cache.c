#include "features/project/cache.h"

#include "base/hash.h"
#include "base/strbuf.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MAX_ENTRY_BYTES = 1 << 30 };

Cache cache_open(Arena *arena) {
    const char *root = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!root || root[0] != '/')
        root = home && home[0] ? path_join(arena, home, ".cache") : NULL;
    struct stat program;
    if (!root || stat("/proc/self/exe", &program) != 0)
        return (Cache){0};
    const Cache cache = {path_join(arena, root, "gpuworth"),
                         hash_word(hash_bytes(hash_text(HASH_SEED, GPUWORTH_VERSION), &program.st_mtim,
                                              sizeof program.st_mtim),
                                   (uint64_t)program.st_size)};
    return file_make_directories(cache.directory, &(Diag){0}) ? cache : (Cache){0};
}

static const char *path_of(const Cache *cache, uint64_t slot, Arena *arena) {
    return arena_printf(arena, "%s/%016" PRIx64, cache->directory, slot);
}

/* An entry is its contents and then this. A write that was cut short fails it, so none needs to be atomic. */
static uint64_t seal_of(const Cache *cache, uint64_t key, Bytes contents) {
    return hash_bulk(hash_word(cache->build_key, key), contents.data, contents.length);
}

bool cache_get(const Cache *cache, uint64_t slot, uint64_t key, Arena *arena, Bytes *contents) {
    uint64_t seal = 0;
    if (!cache->directory ||
        !file_read(arena, path_of(cache, slot, arena), MAX_ENTRY_BYTES, contents, &(Diag){0}) ||
        contents->length < sizeof seal)
        return false;
    contents->length -= sizeof seal;
    memcpy(&seal, contents->data + contents->length, sizeof seal);
    return seal == seal_of(cache, key, *contents);
}

void cache_put(const Cache *cache, uint64_t slot, uint64_t key, Bytes contents) {
    Arena arena = {0};
    FILE *file = cache->directory ? fopen(path_of(cache, slot, &arena), "wbe") : NULL;
    if (file) {
        const uint64_t seal = seal_of(cache, key, contents);
        fwrite(contents.data, 1, contents.length, file);
        fwrite(&seal, 1, sizeof seal, file);
        fclose(file);
    }
    arena_free(&arena);
}
