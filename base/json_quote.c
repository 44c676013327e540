#include "base/json_quote.h"

#include "base/strbuf.h"

/* The length of the character that `text` starts with, or 0 (RFC 3629, section 4). */
static size_t character_length(const unsigned char *text) {
    if (text[0] < 0x80)
        return 1;
    if (text[0] < 0xc2 || text[0] > 0xf4)
        return 0;
    const size_t length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    const int low = text[0] == 0xe0 ? 0xa0 : text[0] == 0xf0 ? 0x90 : 0x80;
    const int high = text[0] == 0xed ? 0x9f : text[0] == 0xf4 ? 0x8f : 0xbf;
    for (size_t i = 1; i < length; i++)
        if (text[i] < (i == 1 ? low : 0x80) || text[i] > (i == 1 ? high : 0xbf))
            return 0;
    return length;
}

const char *json_quote(Arena *arena, const char *text) {
    if (!text)
        return "null";
    StrBuf quoted = {0};
    strbuf_puts(&quoted, "\"");
    for (const unsigned char *c = (const unsigned char *)text; *c;) {
        const size_t length = character_length(c);
        if (length == 0 || *c < ' ' || *c == '"' || *c == '\\')
            strbuf_printf(&quoted, "\\u%04x", length ? *c : 0xfffdU);
        else
            strbuf_append(&quoted, c, length);
        c += length ? length : 1;
    }
    strbuf_puts(&quoted, "\"");
    return strbuf_finish(&quoted, arena);
}
