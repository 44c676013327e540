#include "kernels/bundle/manifest.h"

#include "base/csv_table.h"
#include "base/csv_writer.h"
#include "base/file.h"

#include <fnmatch.h>

enum { BUNDLE_VERSION = 1 };

static const char file_name[] = "bundle.csv";
static const char *const columns[] = {"version", "function", "kind", "method",
                                      "source",  "host",     "port", NULL};

bool manifest_write(const char *bundle, const Manifest *manifest, Diag *diag) {
    CsvWriter csv = {0};
    for (const char *const *column = columns; *column; column++)
        csv_put_text(&csv, *column);
    csv_end_row(&csv);
    for (size_t i = 0; i < manifest->count; i++) {
        const BundleEntry *entry = &manifest->items[i];
        const char *const cells[] = {entry->function, entry->kind, entry->method,
                                     entry->source,   entry->host, entry->port};
        csv_put_number(&csv, BUNDLE_VERSION);
        for (size_t c = 0; c < COUNT_OF(cells); c++)
            csv_put_text(&csv, cells[c]);
        csv_end_row(&csv);
    }
    Arena arena = {0};
    const bool ok =
        file_write_atomic(path_join(&arena, bundle, file_name), csv.text.data, csv.text.length, diag);
    arena_free(&arena);
    strbuf_free(&csv.text);
    return ok;
}

static bool read_entry(const CsvTable *table, const CsvRow *row, BundleEntry *entry, Diag *diag) {
    double version = 0;
    if (!csv_cell_number(table, row, "version", &version, diag))
        return false;
    if (version != BUNDLE_VERSION)
        return CSV_CELL_FAIL(table, row, "version", diag,
                             "this program reads version %d; use the gpuworth-measure in the bundle",
                             BUNDLE_VERSION);
    const char **cells[] = {&entry->function, &entry->kind, &entry->method,
                            &entry->source,   &entry->host, &entry->port};
    for (size_t c = 0; c < COUNT_OF(cells); c++)
        if (!csv_cell_text(table, row, columns[c + 1], cells[c], diag))
            return false;
    return true;
}

bool manifest_read(Arena *arena, const char *bundle, Manifest *manifest, Diag *diag) {
    const char *path = path_join(arena, bundle, file_name);
    if (!file_is_regular(path))
        return DIAG_FAIL(
            diag, "%s: not a bundle, since it has no %s; write one with 'gpuworth calibrate --prepare DIR'",
            bundle, file_name);
    CsvTable table;
    if (!csv_table_read(arena, path, columns, &table, diag))
        return false;
    *manifest = (Manifest){0};
    for (size_t i = 0; i < table.row_count; i++) {
        BundleEntry entry;
        if (!read_entry(&table, &table.rows[i], &entry, diag))
            return false;
        VEC_PUSH(arena, manifest, entry);
    }
    return true;
}

static bool matches_any(const BundleEntry *entry, const char *const *patterns, size_t pattern_count) {
    for (size_t i = 0; i < pattern_count; i++)
        if (fnmatch(patterns[i], entry->function, 0) == 0)
            return true;
    return pattern_count == 0;
}

bool manifest_select(Manifest *manifest, const char *const *patterns, size_t pattern_count, Diag *diag) {
    for (size_t p = 0; p < pattern_count; p++) {
        size_t i = 0;
        while (i < manifest->count && !matches_any(&manifest->items[i], &patterns[p], 1))
            i++;
        if (i == manifest->count)
            return DIAG_FAIL(diag, "--only %s: no kernel has such a name", patterns[p]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < manifest->count; i++)
        if (matches_any(&manifest->items[i], patterns, pattern_count))
            manifest->items[kept++] = manifest->items[i];
    manifest->count = kept;
    return true;
}
