#include "base/strbuf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void reserve(StrBuf *buffer, size_t extra_bytes) {
    if (buffer->data && buffer->length + extra_bytes < buffer->capacity)
        return;
    buffer->capacity = 2 * buffer->capacity + extra_bytes + 64;
    buffer->data = checked_realloc(buffer->data, buffer->capacity);
}

void strbuf_append(StrBuf *buffer, const void *bytes, size_t length) {
    reserve(buffer, length);
    if (length)
        memcpy(buffer->data + buffer->length, bytes, length);
    buffer->length += length;
    buffer->data[buffer->length] = '\0';
}

void strbuf_puts(StrBuf *buffer, const char *text) {
    strbuf_append(buffer, text, strlen(text));
}

void strbuf_printf(StrBuf *buffer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const int length = vsnprintf(NULL, 0, format, args);
    va_end(args);
    if (length < 0)
        return;
    reserve(buffer, (size_t)length);
    va_start(args, format);
    vsnprintf(buffer->data + buffer->length, (size_t)length + 1, format, args);
    va_end(args);
    buffer->length += (size_t)length;
}

const char *strbuf_text(const StrBuf *buffer) {
    return buffer->data ? buffer->data : "";
}

char *strbuf_finish(StrBuf *buffer, Arena *arena) {
    char *text = arena_strndup(arena, strbuf_text(buffer), buffer->length);
    strbuf_free(buffer);
    return text;
}

void strbuf_free(StrBuf *buffer) {
    free(buffer->data);
    *buffer = (StrBuf){0};
}
