#include "base/csv_writer.h"

#include <csv.h>
#include <math.h>
#include <string.h>

static void start_cell(CsvWriter *csv) {
    if (csv->row_started)
        strbuf_puts(&csv->text, ",");
    csv->row_started = true;
}

bool csv_needs_guard(const char *text) {
    const char first = text[strspn(text, "'")];
    return first && strchr("=+-@\t\r", first);
}

void csv_put_text(CsvWriter *csv, const char *text) {
    start_cell(csv);
    if (!text || !*text)
        return;
    Arena arena = {0};
    const char *cell = csv_needs_guard(text) ? arena_printf(&arena, "'%s", text) : text;
    const size_t length = strlen(cell);
    if (strpbrk(cell, ",;\"\t\r\n") || cell[0] == ' ' || cell[length - 1] == ' ') {
        const size_t quoted_length = csv_write(NULL, 0, cell, length);
        char *quoted = arena_alloc(&arena, quoted_length + 1, 1);
        csv_write(quoted, quoted_length, cell, length);
        cell = quoted;
    }
    strbuf_puts(&csv->text, cell);
    arena_free(&arena);
}

void csv_put_number(CsvWriter *csv, double value) {
    start_cell(csv);
    if (value == floor(value) && fabs(value) < 0x1p53)
        strbuf_printf(&csv->text, "%lld", (long long)value);
    else if (isfinite(value))
        strbuf_printf(&csv->text, "%.6g", value);
}

void csv_end_row(CsvWriter *csv) {
    strbuf_puts(&csv->text, "\n");
    csv->row_started = false;
}
