#include "model/data/tables.h"

#include "base/file.h"
#include "base/strbuf.h"
#include "model/data/rows.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    RowFiles files;
    Dataset *dataset;
    TableCounts *counts;
    Diag *diag;
    VEC(const char *) known_columns;
    size_t table_count;
} Reader;

/* Whether the table has most of `columns`; one that lacks a few is told which. */
static bool is_kind(const CsvTable *table, const char *const *columns) {
    size_t found = 0, count = 0;
    for (; columns[count]; count++)
        found += csv_has_column(table, columns[count]);
    return 3 * found > count;
}

static bool read_table(Reader *reader, const char *path, bool was_named) {
    CsvTable table;
    if (!csv_table_read(reader->files.arena, path, reader->known_columns.items, &table, reader->diag))
        return false;
    const bool has_measurements = is_kind(&table, measurement_columns);
    if (!has_measurements && !is_kind(&table, port_columns))
        return !was_named ||
               DIAG_FAIL(reader->diag,
                         "%s: row %zu: the header is that of neither measurements (family, source, cpu_s...) "
                         "nor ports (suite, cpu_sloc, cuda_kernel_sloc...)",
                         path, table.header.number);
    if (table.row_count == 0)
        return DIAG_FAIL(reader->diag, "%s: too few rows: none below the header in row %zu", path,
                         table.header.number);
    if (table.row_count > DATASET_MAX_ROWS)
        return DIAG_FAIL(reader->diag, "%s: more than the limit of %d rows", path, DATASET_MAX_ROWS);
    reader->table_count++;
    return has_measurements
               ? measurements_read(&table, &reader->files, reader->dataset, reader->counts, reader->diag)
               : ports_read(&table, reader->dataset, reader->files.arena, reader->diag);
}

static bool read_folder(Reader *reader, const char *folder, int levels_below) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    bool ok = count >= 0 || DIAG_FAIL(reader->diag, "%s: cannot list the folder", folder);
    for (int i = 0; i < count; i++) {
        const char *path = path_join(reader->files.arena, folder, entries[i]->d_name);
        if (ok && entries[i]->d_name[0] != '.')
            ok = file_is_directory(path)
                     ? levels_below == 0 || read_folder(reader, path, levels_below - 1)
                     : strcmp(path_extension(path), ".csv") != 0 || read_table(reader, path, false);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

static bool read_path(Reader *reader, const char *path) {
    if (!file_is_directory(path))
        return read_table(reader, path, true);
    const size_t tables_before = reader->table_count;
    return read_folder(reader, path, 1) &&
           (reader->table_count > tables_before ||
            DIAG_FAIL(reader->diag, "%s: the folder holds no table of measurements or ports", path));
}

const char *table_counts_text(const TableCounts *counts, Arena *arena) {
    StrBuf text = {0};
    if (counts->failed_rows)
        strbuf_printf(&text, "Left out %zu rows whose check isn't ok.\n", counts->failed_rows);
    if (counts->cpu_only_rows)
        strbuf_printf(&text, "Left out %zu rows that were measured with --cpu-only.\n",
                      counts->cpu_only_rows);
    if (counts->checked_rows)
        strbuf_printf(&text, "Left out %zu rows that were only checked, with --check.\n",
                      counts->checked_rows);
    if (counts->serial_rows)
        strbuf_printf(
            &text,
            "Left out %zu rows of functions such as %s, in which the analyser finds no parallel loop.\n",
            counts->serial_rows, counts->serial_function);
    if (counts->unpriced_rows)
        strbuf_printf(&text, "Left out %zu rows of functions that the model can't price as a whole.\n",
                      counts->unpriced_rows);
    if (counts->other_port_rows)
        strbuf_printf(&text,
                      "Took only cpu_s from %zu rows whose port isn't the one that the model prices: a "
                      "user's own, or of "
                      "part of the function.\n",
                      counts->other_port_rows);
    if (counts->flagged_rows)
        strbuf_printf(&text, "Left out the GPU power of %zu flagged rows.\n", counts->flagged_rows);
    return strbuf_finish(&text, arena);
}

bool tables_read(const char *const *paths, size_t path_count, Dataset *dataset, TableCounts *counts,
                 Arena *arena, Diag *diag) {
    Reader reader = {.files.arena = arena, .dataset = dataset, .counts = counts, .diag = diag};
    for (const char *const *column = measurement_columns; *column; column++)
        VEC_PUSH(arena, &reader.known_columns, *column);
    for (const char *const *column = port_columns; *column; column++)
        VEC_PUSH(arena, &reader.known_columns, *column);
    VEC_PUSH(arena, &reader.known_columns, NULL);
    bool ok = true;
    for (size_t i = 0; ok && i < path_count; i++)
        ok = read_path(&reader, paths[i]);
    if (ok && counts->checked_rows && dataset->measurements.count + dataset->ports.count == 0)
        return DIAG_FAIL(diag, "%s: too few rows: those from --check have no times; measure without it",
                         paths[0]);
    if (ok && counts->cpu_only_rows && dataset->measurements.count + dataset->ports.count == 0)
        return DIAG_FAIL(
            diag,
            "%s: too few rows: those measured with --cpu-only have no GPU half; measure the bundle on a GPU",
            paths[0]);
    return ok;
}
