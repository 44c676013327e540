#include "kernels/compile/step_cache.h"

#include "base/hash.h"
#include "base/strbuf.h"

#include <ctype.h>
#include <sys/stat.h>

/* An entry is a path with its NUL and a hash for each header, then an empty path, then the output. */

StepCache step_cache_start(const Workshop *workshop) {
    StepCache cache = {.workshop = workshop};
    clock_gettime(CLOCK_REALTIME, &cache.start);
    return cache;
}

uint64_t step_cache_hash_command(const Step *step, const char *text) {
    uint64_t hash = hash_text(hash_word(hash_text(HASH_SEED, step->tool.program), step->tool.key), text);
    hash = hash_text(hash, step->language ? step->language : "");
    for (size_t i = 0; i < step->options.count; i++)
        hash = hash_text(hash, step->options.items[i]);
    return hash;
}

/* 0 if it can't be read. */
static uint64_t hash_file(StepCache *cache, const char *path) {
    uint64_t *hash = map_get_text(&cache->files, path);
    if (!hash) {
        Arena scratch = {0};
        Bytes contents;
        Diag ignored;
        hash = ARENA_NEW(&cache->arena, uint64_t);
        if (file_read(&scratch, path, WORKSHOP_MAX_FILE_BYTES, &contents, &ignored))
            *hash = hash_bulk(HASH_SEED, contents.data, contents.length);
        map_put_text(&cache->arena, &cache->files, arena_strdup(&cache->arena, path), hash);
        arena_free(&scratch);
    }
    return *hash;
}

/* Such a file has another name in every run. */
static bool is_built(const StepCache *cache, const char *path) {
    const size_t length = strlen(cache->workshop->folder);
    return strncmp(path, cache->workshop->folder, length) == 0 && path[length] == '/';
}

uint64_t step_cache_key(StepCache *cache, const Step *step) {
    if (!cache->workshop->store.folder || step->tool.key == 0)
        return 0;
    uint64_t key = step_cache_hash_command(step, "step");
    for (size_t i = 0; i < step->inputs.count; i++) {
        const char *path = step->inputs.items[i];
        const uint64_t contents = hash_file(cache, path);
        if (contents == 0)
            return 0;
        /* A source's place decides which headers it finds. */
        key = hash_word(hash_text(key, is_built(cache, path) ? "" : path), contents);
    }
    return key;
}

bool step_cache_restore(StepCache *cache, const Step *step, Arena *scratch) {
    const uint64_t key = step_cache_key(cache, step);
    Bytes entry;
    if (key == 0 || !store_get(&cache->workshop->store, key, scratch, &entry))
        return false;
    const char *at = entry.data, *end = entry.data + entry.length;
    while (at < end && *at) {
        uint64_t hash = 0;
        const char *path = at;
        const size_t length = strnlen(path, (size_t)(end - path)) + 1;
        if (length + sizeof hash > (size_t)(end - path))
            return false;
        memcpy(&hash, path + length, sizeof hash);
        if (hash != hash_file(cache, path))
            return false;
        at += length + sizeof hash;
    }
    Diag ignored;
    return at < end && workshop_write(step->output, (Bytes){at + 1, (size_t)(end - at - 1)}, &ignored);
}

/* The next file name of a make rule, or "" at its end. */
static const char *take_prerequisite(Arena *arena, const char **rule) {
    const char *at = *rule;
    while (isspace((unsigned char)*at) || (at[0] == '\\' && at[1] == '\n'))
        at++;
    StrBuf name = {0};
    for (; *at && !isspace((unsigned char)*at); at++) {
        at += (at[0] == '\\' && (at[1] == ' ' || at[1] == '#')) || (at[0] == '$' && at[1] == '$');
        strbuf_append(&name, at, 1);
    }
    *rule = at;
    return strbuf_finish(&name, arena);
}

static bool is_before(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec < b.tv_sec : a.tv_nsec < b.tv_nsec;
}

/* If it was written meanwhile, the compiler may have seen other contents than those that we hashed. */
static bool is_settled(const StepCache *cache, const char *path) {
    struct stat status;
    struct timespec now;
    return stat(path, &status) == 0 && clock_gettime(CLOCK_REALTIME, &now) == 0 &&
           (is_before(status.st_mtim, cache->start) || is_before(now, status.st_mtim));
}

static bool add_headers(StepCache *cache, const char *list, StrBuf *entry, Arena *scratch) {
    Bytes text;
    Diag ignored;
    const char *rule =
        file_read(scratch, list, WORKSHOP_MAX_FILE_BYTES, &text, &ignored) ? strchr(text.data, ':') : NULL;
    if (!rule)
        return false;
    rule++;
    for (const char *path = take_prerequisite(scratch, &rule); *path;
         path = take_prerequisite(scratch, &rule)) {
        if (is_built(cache, path))
            continue;
        const uint64_t hash = hash_file(cache, path);
        if (hash == 0 || !is_settled(cache, path))
            return false;
        strbuf_append(entry, path, strlen(path) + 1);
        strbuf_append(entry, &hash, sizeof hash);
    }
    return true;
}

void step_cache_keep(StepCache *cache, uint64_t key, const Step *step, TextList header_lists,
                     Arena *scratch) {
    StrBuf entry = {0};
    bool ok = key != 0;
    for (size_t i = 0; ok && i < header_lists.count; i++)
        ok = add_headers(cache, header_lists.items[i], &entry, scratch);
    Bytes output;
    Diag ignored;
    if (ok && file_read(scratch, step->output, WORKSHOP_MAX_FILE_BYTES, &output, &ignored)) {
        strbuf_append(&entry, "", 1);
        strbuf_append(&entry, output.data, output.length);
        store_put(&cache->workshop->store, key, (Bytes){entry.data, entry.length});
    }
    strbuf_free(&entry);
}
