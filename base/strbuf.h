/* A growing byte string on the heap, always terminated. `StrBuf text = {0};` is empty. */
#ifndef BASE_STRBUF_H
#define BASE_STRBUF_H

#include "base/arena.h"

typedef struct {
    char *data;
    size_t length, capacity;
} StrBuf;

void strbuf_append(StrBuf *buffer, const void *bytes, size_t length);
void strbuf_puts(StrBuf *buffer, const char *text);
void strbuf_printf(StrBuf *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* The contents, valid until the next change. Never NULL. */
const char *strbuf_text(const StrBuf *buffer);
/* Moves the contents into the arena and frees the buffer. */
char *strbuf_finish(StrBuf *buffer, Arena *arena);
void strbuf_free(StrBuf *buffer);

#endif
