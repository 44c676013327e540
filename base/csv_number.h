/* Numbers as spreadsheets spell them: "1234.5", "1234,5", "1,234.5", "1.234,5", "1 234,5", "1,2E-05". */
#ifndef BASE_CSV_NUMBER_H
#define BASE_CSV_NUMBER_H

#include "base/csv_table.h"

typedef enum { CSV_NUMBER_OK, CSV_NUMBER_INVALID, CSV_NUMBER_AMBIGUOUS } CsvNumberStatus;

/* `usual` settles text such as "1,234", which is a number under either mark. */
CsvNumberStatus csv_number_parse(const char *text, DecimalMark usual, double *value);

/* The only mark under which `text` is a number, if there is just one. */
DecimalMark csv_number_mark(const char *text);

#endif
