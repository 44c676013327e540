/* Rows from several tables, whose columns may differ, on their way into one. */
#ifndef KERNELS_CLUSTER_SHEET_H
#define KERNELS_CLUSTER_SHEET_H

#include "base/csv_table.h"
#include "base/options.h"

typedef struct {
    const CsvTable *table;
    const CsvRow *row;
} SheetRow;

/* `Sheet sheet = {0};` is empty. */
typedef struct {
    TextList columns;
    VEC(SheetRow) rows;
} Sheet;

/* As csv_table_read, for a file that a run may be writing: a last line that is cut short is left out and
   sets `*is_cut`, and a missing or empty file has no rows. Numbers are respelled with decimal points. */
CsvTable *sheet_read(Arena *arena, const char *path, const char *const *known_columns, bool *is_cut,
                     Diag *diag);

/* Appends the table's columns that the sheet lacks. */
void sheet_add_columns(Arena *arena, Sheet *sheet, const CsvTable *table);
/* Atomically, making the folder if need be. A row is blank in the columns that its table lacked. */
bool sheet_write(const Sheet *sheet, const char *path, Diag *diag);

const char *sheet_cell(SheetRow row, const char *column);
/* The cell must not be empty. */
void sheet_set_cell(SheetRow row, const char *column, const char *text);
/* The cells in `columns`, which ends with NULL, as one text. */
const char *sheet_key(Arena *arena, SheetRow row, const char *const *columns);
/* Whether all cells but that in column `ignored` are equal, as text or as numbers. */
bool sheet_rows_equal(SheetRow left, SheetRow right, const char *ignored);

#endif
