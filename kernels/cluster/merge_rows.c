#include "kernels/cluster/merger.h"

#include <string.h>
#include <strings.h>

enum { TABLE_VERSION = 1 };

static const char *const subject_key[] = {"source_hash", "function", "params", NULL};
static const char *const trace_key[] = {"source_hash", "function", "params", "port_hash", NULL};
static const char *const table_columns[] = {"source_hash", "function", "params", "version", "check", NULL};
static const char *const trace_columns[] = {"source_hash", "function", "params", "task", NULL};
static const char *const stage_columns[] = {"version", "started", "stage",   "program", "detail",
                                            "tool",    "outcome", "seconds", NULL};

typedef struct Slot Slot;

/* A row of the merged table. */
struct Slot {
    SheetRow row;
    size_t source; /* index in Merger.sources, plus one; 0 for the output's own row */
    Slot *next;    /* of the same function and sizes, with another port */
};

typedef struct {
    Merger *merger;
    MergedTable counts;
    VEC(Slot *) slots;
    Map by_subject;
    Map stale_traces; /* the keys of the output's traces that new rows supersede */
} Rows;

/* Folder 0 is the output, whose files are rewritten: a line cut from one of those would be lost. */
static CsvTable *read_from(Merger *merger, size_t folder, const char *file, const char *const *columns) {
    Arena *arena = merger->arena;
    const char *path =
        path_join(arena, folder ? merger->sources.items[folder - 1] : merger->request->output, file);
    bool is_cut = false;
    CsvTable *table = sheet_read(arena, path, columns, &is_cut, merger->diag);
    if (table && is_cut && folder == 0) {
        diag_set(merger->diag,
                 "%s: the last line is cut short; resume the run that wrote it, or delete that line", path);
        return NULL;
    }
    if (table && is_cut)
        VEC_PUSH(arena, &merger->report->warnings,
                 arena_printf(arena, "%s: the last line is cut short, and was left out", path));
    return table;
}

static bool check_row(SheetRow row, Diag *diag) {
    const char *text = NULL;
    double version = 0;
    return csv_cell_positive(row.table, row.row, "version", &version, diag) &&
           (version <= TABLE_VERSION || CSV_CELL_FAIL(row.table, row.row, "version", diag,
                                                      "version %g needs a newer gpuworth", version)) &&
           csv_cell_text(row.table, row.row, "source_hash", &text, diag) &&
           csv_cell_text(row.table, row.row, "function", &text, diag) &&
           csv_cell_text(row.table, row.row, "check", &text, diag) &&
           csv_require_column(row.table, "params", diag);
}

/* Older tables have no port_hash, and then the method has to tell. */
static bool has_same_port(SheetRow left, SheetRow right) {
    const char *column =
        *sheet_cell(left, "port_hash") && *sheet_cell(right, "port_hash") ? "port_hash" : "method";
    return strcmp(sheet_cell(left, column), sheet_cell(right, column)) == 0;
}

static bool has_figures(SheetRow row) {
    const char *check = sheet_cell(row, "check");
    return strcasecmp(check, "ok") == 0 || strcasecmp(check, "cpu_only") == 0;
}

static const char *place_of(Arena *arena, SheetRow row) {
    return arena_printf(arena, "%s: row %zu", row.table->path, row.row->number);
}

static void mark(Arena *arena, Map *set, const char *key) {
    map_put_text(arena, set, key, set);
}

/* Whether `row` takes the place of `old`, which is of the same thing. */
static bool supersedes(Rows *rows, SheetRow row, SheetRow old) {
    Merger *merger = rows->merger;
    if (sheet_rows_equal(row, old, "profile")) {
        rows->counts.repeated++;
        return false;
    }
    const bool keeps_new = merger->request->keep == KEEP_NEW;
    if (!has_figures(row) || !has_figures(old)) {
        rows->counts.retried++;
        return has_figures(row) || (keeps_new && !has_figures(old));
    }
    rows->counts.conflicts++;
    VEC_PUSH(merger->arena, &merger->report->conflicts,
             (Conflict){sheet_cell(row, "function"), sheet_cell(row, "params"),
                        place_of(merger->arena, keeps_new ? row : old),
                        place_of(merger->arena, keeps_new ? old : row)});
    return keeps_new;
}

/* The output's own rows all stay, even if they repeat each other. */
static void add_row(Rows *rows, SheetRow row, size_t source) {
    Arena *arena = rows->merger->arena;
    const char *subject = sheet_key(arena, row, subject_key);
    Slot *first = map_get_text(&rows->by_subject, subject), *slot = source ? first : NULL;
    while (slot && !has_same_port(slot->row, row))
        slot = slot->next;
    if (slot && !supersedes(rows, row, slot->row))
        return;
    if (slot) {
        mark(arena, &rows->stale_traces, sheet_key(arena, slot->row, trace_key));
    } else {
        slot = ARENA_NEW(arena, Slot);
        slot->next = first;
        map_put_text(arena, &rows->by_subject, subject, slot);
        VEC_PUSH(arena, &rows->slots, slot);
        rows->counts.added += source > 0;
    }
    if (source)
        mark(arena, &rows->stale_traces, sheet_key(arena, row, trace_key));
    slot->row = row;
    slot->source = source;
}

/* A run writes a trace before its row, so reading them after the tables misses none. */
static bool plan_traces(Rows *rows, const char *file) {
    Merger *merger = rows->merger;
    Arena *arena = merger->arena;
    Map *wanted = ARENA_ARRAY(arena, Map, merger->sources.count + 1);
    for (size_t i = 0; i < rows->slots.count; i++)
        mark(arena, &wanted[rows->slots.items[i]->source],
             sheet_key(arena, rows->slots.items[i]->row, trace_key));
    Sheet sheet = {0};
    for (size_t folder = 0; folder <= merger->sources.count; folder++) {
        const CsvTable *table = read_from(merger, folder, file, trace_columns);
        if (!table)
            return false;
        sheet_add_columns(arena, &sheet, table);
        for (size_t i = 0; i < table->row_count; i++) {
            const SheetRow row = {table, &table->rows[i]};
            const char *key = sheet_key(arena, row, trace_key);
            if (folder ? map_get_text(&wanted[folder], key) != NULL : !map_get_text(&rows->stale_traces, key))
                VEC_PUSH(arena, &sheet.rows, row);
        }
    }
    if (sheet.columns.count > 0)
        VEC_PUSH(arena, &merger->sheets, (NewSheet){path_join(arena, merger->request->output, file), sheet});
    return true;
}

bool merge_table(Merger *merger, const char *name) {
    Arena *arena = merger->arena;
    const char *file = path_join(arena, "measurements", name);
    Rows rows = {.merger = merger, .counts.path = path_join(arena, merger->request->output, file)};
    Sheet sheet = {0};
    for (size_t folder = 0; folder <= merger->sources.count; folder++) {
        CsvTable *table = read_from(merger, folder, file, table_columns);
        if (!table)
            return false;
        map_put_text(arena, &merger->source_tables, table->path, table);
        sheet_add_columns(arena, &sheet, table);
        for (size_t i = 0; i < table->row_count; i++) {
            if (!check_row((SheetRow){table, &table->rows[i]}, merger->diag))
                return false;
            add_row(&rows, (SheetRow){table, &table->rows[i]}, folder);
        }
    }
    bool has_changed = false;
    for (size_t i = 0; i < rows.slots.count; i++) {
        const Slot *slot = rows.slots.items[i];
        if (slot->source && !merge_profile(merger, slot->row))
            return false;
        has_changed = has_changed || slot->source;
        VEC_PUSH(arena, &sheet.rows, slot->row);
    }
    rows.counts.rows = sheet.rows.count;
    VEC_PUSH(arena, &merger->report->tables, rows.counts);
    if (!has_changed)
        return true;
    if (!plan_traces(&rows, path_join(arena, "measurements/traces", name)))
        return false;
    VEC_PUSH(arena, &merger->sheets, (NewSheet){rows.counts.path, sheet});
    return true;
}

/* A log may hold the same line twice, so only lines that another folder has are left out. */
bool merge_stages(Merger *merger, const char *name) {
    Arena *arena = merger->arena;
    const char *file = path_join(arena, "stages", name);
    Sheet sheet = {0};
    Map first_seen_in = {0};
    bool has_changed = false;
    for (size_t folder = 0; folder <= merger->sources.count; folder++) {
        CsvTable *table = read_from(merger, folder, file, stage_columns);
        if (!table)
            return false;
        sheet_add_columns(arena, &sheet, table);
        for (size_t i = 0; i < table->row_count; i++) {
            const SheetRow row = {table, &table->rows[i]};
            const char *key = sheet_key(arena, row, stage_columns);
            const CsvTable *first = map_get_text(&first_seen_in, key);
            if (first && first != table)
                continue;
            map_put_text(arena, &first_seen_in, key, table);
            VEC_PUSH(arena, &sheet.rows, row);
            has_changed = has_changed || folder > 0;
        }
    }
    if (has_changed)
        VEC_PUSH(arena, &merger->sheets, (NewSheet){path_join(arena, merger->request->output, file), sheet});
    return true;
}
