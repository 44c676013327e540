/* Compact messages between processes of one build. One function describes a message for both directions:
   each wire_* call writes its field when encoding and fills it when decoding. */
#ifndef BASE_WIRE_H
#define BASE_WIRE_H

#include "base/file.h"
#include "base/strbuf.h"

#include <stdint.h>

typedef struct {
    StrBuf *out;  /* set to encode */
    Bytes in;     /* what is left to decode; decoded strings point into it */
    Arena *arena; /* holds decoded arrays */
    bool failed;  /* the input ran out; from then on fields read as zero */
} Wire;

/* Each returns the value written or read. */
int64_t wire_int(Wire *wire, int64_t value);
/* A number of items that follow, each of at least one byte. */
size_t wire_count(Wire *wire, size_t count);
/* May be NULL. */
const char *wire_text(Wire *wire, const char *text);
/* An array of structs without pointers. */
const void *wire_array(Wire *wire, const void *items, size_t count, size_t item_bytes);

#endif
