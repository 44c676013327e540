#include "kernels/cluster/sheet.h"

#include "base/csv_number.h"
#include "base/csv_writer.h"
#include "base/file.h"
#include "base/number.h"

#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

/* An editor may drop the last line's end. The line is whole if one more letter falls in the last column.
   A workload there is JSON, whose own quotes can pass for the end of the cell. */
static bool ends_with_whole_row(const char *path, Bytes text, const char *const *known_columns) {
    Arena arena = {0};
    CsvTable table;
    const bool is_quoted = text.data[text.length - 1] == '"';
    const char *longer =
        arena_printf(&arena, "%.*sx%s", (int)text.length - is_quoted, text.data, is_quoted ? "\"" : "");
    bool is_whole =
        csv_table_parse(&arena, path, (Bytes){longer, strlen(longer)}, known_columns, &table, &(Diag){0}) &&
        table.row_count > 0 && table.rows[table.row_count - 1].cell_count == table.header.cell_count;
    const char *workload = is_whole ? csv_cell(&table, &table.rows[table.row_count - 1], "workload") : "";
    is_whole = is_whole && (workload[0] != '{' || fnmatch("*}x", workload, 0) == 0);
    arena_free(&arena);
    return is_whole;
}

static bool respell_numbers(Arena *arena, const CsvTable *table, Diag *diag) {
    for (const CsvRow *row = table->rows; row < table->rows + table->row_count; row++)
        for (size_t i = 0; i < row->cell_count; i++) {
            double value = 0, plain = 0;
            const CsvNumberStatus status = csv_number_parse(row->cells[i], table->decimals[i], &value);
            if (status == CSV_NUMBER_AMBIGUOUS)
                return csv_cell_number(table, row, table->header.cells[i], &value, diag);
            if (status == CSV_NUMBER_OK && !(number_parse_real(row->cells[i], &plain) && plain == value))
                row->cells[i] = arena_printf(arena, "%.15g", value);
        }
    return true;
}

/* Every column is carried over by its name, so all count as known: then none may be named twice, and the
   numbers of all of them tell the decimal mark. */
static bool parse_all_columns(Arena *arena, Bytes text, CsvTable *table, Diag *diag) {
    TextList names = {0};
    for (size_t i = 0; i < table->header.cell_count; i++) {
        const char *name = table->header.cells[i];
        for (const CsvRow *row = table->rows; !*name && row < table->rows + table->row_count; row++)
            if (i < row->cell_count && *row->cells[i])
                return DIAG_FAIL(diag, "%s: row %zu: column %zu has no name in the header", table->path,
                                 row->number, i + 1);
        if (*name)
            VEC_PUSH(arena, &names, name);
    }
    VEC_PUSH(arena, &names, NULL);
    return csv_table_parse(arena, table->path, text, names.items, table, diag);
}

CsvTable *sheet_read(Arena *arena, const char *path, const char *const *known_columns, bool *is_cut,
                     Diag *diag) {
    CsvTable *table = ARENA_NEW(arena, CsvTable);
    Bytes text = {"", 0};
    table->path = path;
    if (access(path, F_OK) == 0 && !file_read(arena, path, CSV_MAX_FILE_BYTES, &text, diag))
        return NULL;
    *is_cut = text.length > 0 && !strchr("\r\n", text.data[text.length - 1]) &&
              strlen(text.data) == text.length && !ends_with_whole_row(path, text, known_columns);
    if (*is_cut) {
        while (text.length > 0 && !strchr("\r\n", text.data[text.length - 1]))
            text.length--;
        text.data = arena_strndup(arena, text.data, text.length);
    }
    const bool ok = text.length == 0 ||
                    (csv_table_parse(arena, path, text, known_columns, table, diag) &&
                     parse_all_columns(arena, text, table, diag) && respell_numbers(arena, table, diag));
    return ok ? table : NULL;
}

void sheet_add_columns(Arena *arena, Sheet *sheet, const CsvTable *table) {
    for (size_t i = 0; i < table->header.cell_count; i++) {
        const char *name = table->header.cells[i];
        size_t k = 0;
        while (k < sheet->columns.count && strcmp(sheet->columns.items[k], name) != 0)
            k++;
        if (k == sheet->columns.count && *name)
            VEC_PUSH(arena, &sheet->columns, name);
    }
}

static void put_cell(CsvWriter *csv, const char *text) {
    double value = 0;
    const bool is_negative = text[0] == '-' && number_parse_real(text, &value);
    csv_put_text(csv, is_negative ? NULL : text);
    if (is_negative) /* it needs no guard against being run as a formula */
        strbuf_puts(&csv->text, text);
}

bool sheet_write(const Sheet *sheet, const char *path, Diag *diag) {
    CsvWriter csv = {0};
    for (size_t c = 0; c < sheet->columns.count; c++)
        csv_put_text(&csv, sheet->columns.items[c]);
    csv_end_row(&csv);
    for (size_t i = 0; i < sheet->rows.count; i++) {
        for (size_t c = 0; c < sheet->columns.count; c++)
            put_cell(&csv, sheet_cell(sheet->rows.items[i], sheet->columns.items[c]));
        csv_end_row(&csv);
    }
    Arena arena = {0};
    const bool ok =
        (csv.text.length <= CSV_MAX_FILE_BYTES ||
         DIAG_FAIL(diag, "%s: it would be larger than the limit of %d MiB; merge into another folder", path,
                   CSV_MAX_FILE_BYTES >> 20)) &&
        file_make_directories(path_directory(&arena, path), diag) &&
        file_write_atomic(path, csv.text.data, csv.text.length, diag);
    arena_free(&arena);
    strbuf_free(&csv.text);
    return ok;
}

const char *sheet_cell(SheetRow row, const char *column) {
    return csv_cell(row.table, row.row, column);
}

void sheet_set_cell(SheetRow row, const char *column, const char *text) {
    for (size_t i = 0; i < row.row->cell_count; i++)
        if (strcmp(row.table->header.cells[i], column) == 0)
            row.row->cells[i] = text;
}

const char *sheet_key(Arena *arena, SheetRow row, const char *const *columns) {
    StrBuf key = {0};
    for (; *columns; columns++)
        strbuf_printf(&key, "%s\n", sheet_cell(row, *columns));
    return strbuf_finish(&key, arena);
}

static bool has_cells_of(SheetRow row, SheetRow other, const char *ignored) {
    for (size_t i = 0; i < other.row->cell_count; i++) {
        const char *column = other.table->header.cells[i], *wanted = other.row->cells[i],
                   *cell = sheet_cell(row, column);
        double value = 0, wanted_value = 0;
        if (strcmp(cell, wanted) != 0 && strcmp(column, ignored) != 0 &&
            !(number_parse_real(cell, &value) && number_parse_real(wanted, &wanted_value) &&
              value == wanted_value))
            return false;
    }
    return true;
}

bool sheet_rows_equal(SheetRow left, SheetRow right, const char *ignored) {
    return has_cells_of(left, right, ignored) && has_cells_of(right, left, ignored);
}
