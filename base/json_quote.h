/* JSON strings for gpuworth-measure, which links no JSON library. */
#ifndef BASE_JSON_QUOTE_H
#define BASE_JSON_QUOTE_H

#include "base/arena.h"

/* `text` in quotes, or null for NULL. A byte that isn't part of valid UTF-8 becomes U+FFFD. */
const char *json_quote(Arena *arena, const char *text);

#endif
