#include "kernels/cluster/shard.h"

#include "base/csv_table.h"
#include "base/csv_writer.h"
#include "base/file.h"
#include "base/hash.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { STATUS_VERSION = 1 };

static const char *const status_columns[] = {"version", "shard", "shards", "split",
                                             "table",   "state", "rows",   NULL};

bool shard_parse(const char *text, Shard *shard, Diag *diag) {
    *shard = (Shard){0};
    if (!text)
        return true;
    if (fnmatch("+([0-9])/+([0-9])", text, FNM_EXTMATCH) == 0) {
        char *slash = NULL;
        shard->number = strtoul(text, &slash, 10);
        shard->count = strtoul(slash + 1, NULL, 10);
    }
    return (shard->number >= 1 && shard->number <= shard->count && shard->count <= SHARD_MAX_COUNT) ||
           DIAG_FAIL(diag, "--shard '%s': write K/N, as in 2/8, with K from 1 to N and N at most %d", text,
                     SHARD_MAX_COUNT);
}

typedef struct {
    uint64_t hash;
    size_t index;
} Place;

static uint64_t name_hash(const BundleEntry *entry) {
    const char *source = entry->source_name ? entry->source_name : entry->source ? entry->source : "";
    return hash_word(hash_text(HASH_SEED, entry->function),
                     hash_text(hash_text(HASH_SEED, source), entry->method));
}

static int compare_places(const void *left, const void *right) {
    const Place *a = left, *b = right;
    return a->hash != b->hash ? (a->hash > b->hash) - (a->hash < b->hash)
                              : (a->index > b->index) - (a->index < b->index);
}

/* Shuffles and deals, so that no family of programs falls to one machine. */
void shard_select(Shard *shard, Manifest *manifest) {
    if (shard->count == 0)
        return;
    Arena arena = {0};
    Place *places = ARENA_ARRAY(&arena, Place, manifest->count);
    bool *is_own = ARENA_ARRAY(&arena, bool, manifest->count);
    for (size_t i = 0; i < manifest->count; i++)
        places[i] = (Place){name_hash(&manifest->items[i]), i};
    qsort(places, manifest->count, sizeof *places, compare_places);
    shard->list_hash = HASH_SEED;
    for (size_t i = 0; i < manifest->count; i++) {
        shard->list_hash = hash_word(shard->list_hash, places[i].hash);
        is_own[places[i].index] = i % shard->count == shard->number - 1;
    }
    size_t kept = 0;
    for (size_t i = 0; i < manifest->count; i++)
        if (is_own[i])
            manifest->items[kept++] = manifest->items[i];
    manifest->count = kept;
    arena_free(&arena);
}

const char *shard_folder(Arena *arena, const Shard *shard, const char *output) {
    return shard->count == 0
               ? output
               : path_join(arena, output,
                           arena_printf(arena, "shards/%zu-of-%zu", shard->number, shard->count));
}

ShardStatus shard_status(Arena *arena, const Shard *shard, const char *machine, const char *table) {
    const uint64_t split = hash_text(hash_word(shard->list_hash, shard->count), table + strlen(machine));
    return (ShardStatus){.shard = *shard, .split = arena_printf(arena, "%016" PRIx64, split), .table = table};
}

bool shard_write_status(const char *folder, const ShardStatus *status, Diag *diag) {
    if (status->shard.count == 0)
        return true;
    CsvWriter csv = {0};
    for (const char *const *column = status_columns; *column; column++)
        csv_put_text(&csv, *column);
    csv_end_row(&csv);
    csv_put_number(&csv, STATUS_VERSION);
    csv_put_number(&csv, (double)status->shard.number);
    csv_put_number(&csv, (double)status->shard.count);
    csv_put_text(&csv, status->split);
    csv_put_text(&csv, status->table);
    csv_put_text(&csv, status->is_finished ? "finished" : "unfinished");
    csv_put_number(&csv, (double)status->rows);
    csv_end_row(&csv);
    Arena arena = {0};
    const char *path = path_join(&arena, folder, arena_printf(&arena, "status/%s.csv", status->table));
    const bool ok = file_make_directories(path_directory(&arena, path), diag) &&
                    file_write_atomic(path, csv.text.data, csv.text.length, diag);
    arena_free(&arena);
    strbuf_free(&csv.text);
    return ok;
}

static bool read_count(const CsvTable *table, const char *column, size_t least, size_t most, size_t *count,
                       Diag *diag) {
    double value = 0;
    if (!csv_cell_number(table, table->rows, column, &value, diag))
        return false;
    if (value != floor(value) || value < (double)least || value > (double)most)
        return CSV_CELL_FAIL(table, table->rows, column, diag, "%g is not a whole number from %zu to %zu",
                             value, least, most);
    *count = (size_t)value;
    return true;
}

bool shard_read_status(Arena *arena, const char *path, ShardStatus *status, Diag *diag) {
    CsvTable table;
    size_t version = 0;
    if (!csv_table_read(arena, path, status_columns, &table, diag))
        return false;
    if (table.row_count != 1)
        return DIAG_FAIL(diag, "%s: %zu rows instead of one; run that shard again", path, table.row_count);
    *status = (ShardStatus){.is_finished = strcmp(csv_cell(&table, table.rows, "state"), "finished") == 0};
    return read_count(&table, "version", 1, UINT32_MAX, &version, diag) &&
           (version <= STATUS_VERSION || CSV_CELL_FAIL(&table, table.rows, "version", diag,
                                                       "version %zu needs a newer gpuworth", version)) &&
           read_count(&table, "shards", 1, SHARD_MAX_COUNT, &status->shard.count, diag) &&
           read_count(&table, "shard", 1, status->shard.count, &status->shard.number, diag) &&
           read_count(&table, "rows", 0, UINT32_MAX, &status->rows, diag) &&
           csv_cell_text(&table, table.rows, "split", &status->split, diag) &&
           csv_cell_text(&table, table.rows, "table", &status->table, diag);
}
