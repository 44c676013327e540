/* One half of a profile while it is being measured. The probe makes several passes, so that a neighbour's
   burst spoils only one of them: a key that is given again keeps the median of its values. */
#ifndef KERNELS_PROBE_DRAFT_H
#define KERNELS_PROBE_DRAFT_H

#include "base/strbuf.h"

#include <stdbool.h>

typedef struct DraftEntry DraftEntry;

/* `Draft draft = {.arena = &arena};` is empty. Keys are borrowed. */
typedef struct {
    Arena *arena;
    VEC(DraftEntry *) entries;
} Draft;

/* Keeps what fits on a line, without the characters that INI files treat specially. */
void draft_text(Draft *draft, const char *key, const char *text);
/* A value that isn't finite wasn't measured, and is left out. */
void draft_number(Draft *draft, const char *key, double value);
/* Points come with rising bytes. */
void draft_point(Draft *draft, const char *key, size_t bytes, double value);

/* "" if there is none. */
const char *draft_text_of(const Draft *draft, const char *key);
/* The median so far; NaN if there is none. */
double draft_value(const Draft *draft, const char *key);
void draft_print(const Draft *draft, const char *section, StrBuf *out);

#endif
