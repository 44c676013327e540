/* 64-bit FNV-1a. It detects change and damage, not forgery. Stored files depend on its values. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define HASH_SEED UINT64_C(0xcbf29ce484222325)

/* Continues `hash`, which starts as HASH_SEED. Print it with "%016" PRIx64. */
static inline uint64_t hash_bytes(uint64_t hash, const void *data, size_t length) {
    const unsigned char *bytes = data;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ bytes[i]) * UINT64_C(0x100000001b3);
    return hash;
}

/* Includes the terminator, so that a sequence of strings hashes unambiguously. */
static inline uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, strlen(text) + 1);
}

/* Mixes in a whole word at once; not the same as hashing its bytes. */
static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 29);
}

/* Several times faster than hash_bytes on whole files. Its values depend on the byte order: don't publish
 * them. */
static inline uint64_t hash_bulk(uint64_t hash, const char *data, size_t length) {
    for (uint64_t word = 0; length >= sizeof word; data += sizeof word, length -= sizeof word) {
        memcpy(&word, data, sizeof word);
        hash = hash_word(hash, word);
    }
    return hash_bytes(hash_word(hash, length), data, length);
}

#endif
