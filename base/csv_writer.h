/* Builds comma-separated text a cell at a time: `CsvWriter csv = {0};`, cells, csv_end_row, then `csv.text`,
   which the caller frees with strbuf_free. */
#ifndef BASE_CSV_WRITER_H
#define BASE_CSV_WRITER_H

#include "base/strbuf.h"

#include <stdbool.h>

typedef struct {
    StrBuf text;
    bool row_started;
} CsvWriter;

/* Text that a spreadsheet would run as a formula gets a leading apostrophe, which our reader takes off again.
   NULL is an empty cell. */
void csv_put_text(CsvWriter *csv, const char *text);
/* Whole numbers in full, others to six significant digits. NaN and infinities are empty cells. */
void csv_put_number(CsvWriter *csv, double value);
void csv_end_row(CsvWriter *csv);

/* Whether csv_put_text puts an apostrophe before `text`. */
bool csv_needs_guard(const char *text);

#endif
