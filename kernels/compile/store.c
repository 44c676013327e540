#include "kernels/compile/store.h"

#include "base/hash.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/uio.h>
#include <unistd.h>

enum { STORE_VERSION = 1, MAX_ENTRY_BYTES = 1 << 30 };

static const char *default_folder(Arena *arena) {
    const char *root = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (root && root[0] == '/')
        return path_join(arena, root, "gpuworth/build");
    return home && home[0] ? path_join(arena, home, ".cache/gpuworth/build") : NULL;
}

bool store_open(Arena *arena, const char *folder, Store *store, Diag *diag) {
    const char *path = folder ? folder : default_folder(arena);
    *store = (Store){path && file_make_directories(path, diag) ? path_real(arena, path) : NULL};
    if (!folder)
        return true;
    return store->folder && (access(folder, W_OK) == 0 ||
                             DIAG_FAIL(diag, "%s: cannot keep the cache there: %s", folder, strerror(errno)));
}

static char *path_of(const Store *store, uint64_t key, const char *suffix, Arena *arena) {
    return arena_printf(arena, "%s/%d-%016" PRIx64 "%s", store->folder, STORE_VERSION, key, suffix);
}

/* It follows an entry's contents. */
static uint64_t seal_of(uint64_t key, Bytes contents) {
    return hash_bulk(hash_word(HASH_SEED, key), contents.data, contents.length);
}

bool store_get(const Store *store, uint64_t key, Arena *arena, Bytes *contents) {
    uint64_t seal = 0;
    Diag ignored;
    if (!store->folder ||
        !file_read(arena, path_of(store, key, "", arena), MAX_ENTRY_BYTES, contents, &ignored) ||
        contents->length < sizeof seal)
        return false;
    contents->length -= sizeof seal;
    memcpy(&seal, contents->data + contents->length, sizeof seal);
    return seal == seal_of(key, *contents);
}

/* The seal catches what a power cut leaves, so thousands of entries need not each wait for the disk. */
void store_put(const Store *store, uint64_t key, Bytes contents) {
    if (!store->folder)
        return;
    Arena arena = {0};
    char *temporary = path_of(store, key, ".XXXXXX", &arena);
    const int file = mkstemp(temporary);
    if (file >= 0) {
        uint64_t seal = seal_of(key, contents);
        const struct iovec parts[] = {{(void *)contents.data, contents.length}, {&seal, sizeof seal}};
        const bool is_whole =
            writev(file, parts, COUNT_OF(parts)) == (ssize_t)(contents.length + sizeof seal);
        if (close(file) != 0 || !is_whole || rename(temporary, path_of(store, key, "", &arena)) != 0)
            unlink(temporary);
    }
    arena_free(&arena);
}
