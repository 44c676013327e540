/* The two kinds of table. */
#ifndef MODEL_DATA_ROWS_H
#define MODEL_DATA_ROWS_H

#include "base/csv_table.h"
#include "model/data/row_files.h"
#include "model/data/tables.h"

/* The columns that are read, ending with NULL. */
extern const char *const measurement_columns[], *const port_columns[];

bool measurements_read(const CsvTable *table, RowFiles *files, Dataset *dataset, TableCounts *counts,
                       Diag *diag);
bool ports_read(const CsvTable *table, Dataset *dataset, Arena *arena, Diag *diag);

#endif
