#include "base/wire.h"

#include <string.h>

static const char *take(Wire *wire, size_t length) {
    wire->failed |= length > wire->in.length;
    if (wire->failed)
        return NULL;
    const char *start = wire->in.data;
    wire->in = (Bytes){start + length, wire->in.length - length};
    return start;
}

/* Seven bits a byte, low bits first; the top bit says that more follow. */
int64_t wire_int(Wire *wire, int64_t value) {
    if (wire->out) {
        unsigned char bytes[10];
        size_t length = 0;
        uint64_t rest = (uint64_t)value;
        for (; rest >= 0x80; rest >>= 7)
            bytes[length++] = (unsigned char)(rest | 0x80);
        bytes[length++] = (unsigned char)rest;
        strbuf_append(wire->out, bytes, length);
        return value;
    }
    uint64_t bits = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const char *byte = take(wire, 1);
        if (!byte)
            return 0;
        bits |= (uint64_t)(*byte & 0x7f) << shift;
        if (!(*byte & 0x80))
            break;
    }
    return (int64_t)bits;
}

size_t wire_count(Wire *wire, size_t count) {
    count = (size_t)wire_int(wire, (int64_t)count);
    wire->failed |= !wire->out && count > wire->in.length;
    return wire->failed ? 0 : count;
}

const char *wire_text(Wire *wire, const char *text) {
    const size_t length = wire_count(wire, wire->out && text ? strlen(text) + 1 : 0);
    if (wire->out) {
        strbuf_append(wire->out, text, length);
        return text;
    }
    text = length ? take(wire, length) : NULL;
    wire->failed |= text && text[length - 1];
    return wire->failed ? NULL : text;
}

const void *wire_array(Wire *wire, const void *items, size_t count, size_t item_bytes) {
    if (wire->out) {
        strbuf_append(wire->out, items, count * item_bytes);
        return items;
    }
    const char *bytes = take(wire, count * item_bytes);
    return bytes ? arena_copy(wire->arena, bytes, count, item_bytes) : NULL;
}
