#include "kernels/probe/draft.h"

#include "kernels/timing/samples.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { MAX_TEXT_LENGTH = 100, WRAP_COLUMN = 90 };

typedef struct {
    size_t bytes; /* 0 for a plain number */
    Samples samples;
} Point;

struct DraftEntry {
    const char *key, *text;
    VEC(Point) points;
};

static DraftEntry *find(const Draft *draft, const char *key) {
    for (size_t i = 0; i < draft->entries.count; i++)
        if (strcmp(draft->entries.items[i]->key, key) == 0)
            return draft->entries.items[i];
    return NULL;
}

static DraftEntry *find_or_add(Draft *draft, const char *key) {
    DraftEntry *entry = find(draft, key);
    if (!entry) {
        entry = ARENA_NEW(draft->arena, DraftEntry);
        entry->key = key;
        VEC_PUSH(draft->arena, &draft->entries, entry);
    }
    return entry;
}

void draft_text(Draft *draft, const char *key, const char *text) {
    char *line = arena_printf(draft->arena, "%.*s", MAX_TEXT_LENGTH, text);
    for (char *c = line; *c; c++)
        if (iscntrl((unsigned char)*c) || *c == ';')
            *c = ' ';
    find_or_add(draft, key)->text = line;
}

void draft_number(Draft *draft, const char *key, double value) {
    draft_point(draft, key, 0, value);
}

void draft_point(Draft *draft, const char *key, size_t bytes, double value) {
    if (!isfinite(value))
        return;
    DraftEntry *entry = find_or_add(draft, key);
    size_t i = 0;
    while (i < entry->points.count && entry->points.items[i].bytes != bytes)
        i++;
    if (i == entry->points.count)
        VEC_PUSH(draft->arena, &entry->points, (Point){.bytes = bytes});
    samples_add(&entry->points.items[i].samples, value);
}

const char *draft_text_of(const Draft *draft, const char *key) {
    const DraftEntry *entry = find(draft, key);
    return entry && entry->text ? entry->text : "";
}

double draft_value(const Draft *draft, const char *key) {
    const DraftEntry *entry = find(draft, key);
    return entry && entry->points.count > 0 ? samples_summarise(&entry->points.items[0].samples).median : NAN;
}

static void print_entry(const DraftEntry *entry, StrBuf *out) {
    size_t line_start = out->length;
    strbuf_printf(out, "%s =", entry->key);
    if (entry->text)
        strbuf_printf(out, " %s", entry->text);
    for (size_t i = 0; i < entry->points.count; i++) {
        const Point *point = &entry->points.items[i];
        if (out->length - line_start > WRAP_COLUMN) {
            line_start = out->length;
            strbuf_puts(out, "\n   ");
        }
        strbuf_puts(out, " ");
        if (point->bytes > 0)
            strbuf_printf(out, "%zu:", point->bytes);
        const double value = samples_summarise(&point->samples).median;
        strbuf_printf(out, value == floor(value) && fabs(value) < 1e15 ? "%.0f" : "%.4g", value);
    }
    strbuf_puts(out, "\n");
}

void draft_print(const Draft *draft, const char *section, StrBuf *out) {
    strbuf_printf(out, "\n[%s]\n", section);
    for (size_t i = 0; i < draft->entries.count; i++)
        print_entry(draft->entries.items[i], out);
}
