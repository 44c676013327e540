/* The two kinds of table. */
#ifndef MODEL_DATA_ROWS_H
#define MODEL_DATA_ROWS_H

#include "base/csv_table.h"
#include "model/data/row_files.h"
#include "model/data/tables.h"

/* The columns that are read, ending with NULL. */
extern const char *const measurement_columns[], *const port_columns[];

bool row_is_of_own_port(const CsvTable *table, const CsvRow *row);
bool row_is_only_checked(const CsvTable *table, const CsvRow *row);

/* Reads timed rows whose check is ok, of which only `cells` are set, with all of their figures. */
bool measured_rows_read(const CsvTable *table, RowFiles *files, MeasuredRow *rows, size_t count, Diag *diag);
/* Appends what a model may learn from the table. */
bool measurements_read(const CsvTable *table, RowFiles *files, Dataset *dataset, TableCounts *counts,
                       Diag *diag);
bool ports_read(const CsvTable *table, Dataset *dataset, Arena *arena, Diag *diag);

#endif
