#include "model/data/row_files.h"

#include "base/hash.h"
#include "model/store/embedded.h"
#include "model/store/model_file.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SOURCE_MAX_BYTES = 64 << 20 };

/* Tries the table's folder, each folder above it, and the current one. NULL if it is in none. */
static const char *locate(const CsvTable *table, const char *name, Arena *arena) {
    const char *real = path_real(arena, table->path);
    for (const char *place = real ? real : "/"; strcmp(place, "/") != 0;) {
        place = path_directory(arena, place);
        const char *path = path_join(arena, place, name);
        if (file_is_regular(path))
            return path;
    }
    return file_is_regular(name) ? name : NULL;
}

static const Profile *load_profile(const CsvTable *table, const char *name, Arena *arena, Diag *diag) {
    const char *path = locate(table, name, arena);
    if (path)
        return profile_read(path, arena, diag);
    for (const EmbeddedFile *file = embedded_profiles; file->name; file++)
        if (strcmp(file->name, path_base_name(name)) == 0)
            return profile_parse(file->name, file->start, arena, diag);
    diag_set(diag, "cannot find '%s' from the table's folder", name);
    return NULL;
}

static bool attach_profile(RowFiles *files, const CsvTable *table, const CsvRow *row,
                           Measurement *measurement, Diag *diag) {
    const char *name = NULL;
    if (!csv_cell_text(table, row, "profile", &name, diag))
        return false;
    measurement->profile_name = path_base_name(name);
    const char *key = arena_printf(files->arena, "%s\n%s", table->path, name);
    for (size_t i = 0; i < files->profiles.count; i++)
        if (strcmp(files->profiles.items[i].path, key) == 0) {
            measurement->profile = files->profiles.items[i].profile;
            return true;
        }
    measurement->profile = load_profile(table, name, files->arena, diag);
    if (!measurement->profile)
        return CSV_CELL_FAIL(table, row, "profile", diag, "%s", diag->text);
    if (!measurement->profile->has_cpu || !measurement->profile->has_gpu)
        return CSV_CELL_FAIL(table, row, "profile", diag, "'%s' needs both [cpu] and [gpu]", name);
    VEC_PUSH(files->arena, &files->profiles, (KnownProfile){key, measurement->profile});
    return true;
}

/* The built-in model holds the workloads of the project's own suite, so its tables work outside a checkout.
 */
static bool attach_builtin_workload(RowFiles *files, Measurement *measurement) {
    if (files->builtin.measurements.count == 0) {
        Diag ignored;
        Model *model = model_open(NULL, &ignored);
        const bool ok = model && model_dataset(model, &files->builtin, files->arena, &ignored);
        model_close(model);
        if (!ok)
            return false;
    }
    for (size_t i = 0; i < files->builtin.measurements.count; i++) {
        const Measurement *known = &files->builtin.measurements.items[i];
        if (strcmp(known->source_hash, measurement->source_hash) == 0 &&
            strcmp(known->function, measurement->function) == 0 &&
            strcmp(known->params, measurement->params) == 0) {
            measurement->work = known->work;
            return true;
        }
    }
    return false;
}

static bool check_source(const CsvTable *table, const CsvRow *row, const char *path,
                         const char *measured_hash, Diag *diag) {
    Arena scratch = {0};
    Bytes source;
    bool ok = file_read(&scratch, path, SOURCE_MAX_BYTES, &source, diag) ||
              CSV_CELL_FAIL(table, row, "source", diag, "%s", diag->text);
    if (ok) {
        const char *hash =
            arena_printf(&scratch, "%016" PRIx64, hash_bytes(HASH_SEED, source.data, source.length));
        if (strcmp(hash, measured_hash) != 0)
            ok = CSV_CELL_FAIL(table, row, "source_hash", diag,
                               "%s has changed since it was measured (its hash is %s, not %s); restore it or "
                               "measure it again",
                               path, hash, measured_hash);
    }
    arena_free(&scratch);
    return ok;
}

static bool attach_workload(RowFiles *files, const CsvTable *table, const CsvRow *row,
                            Measurement *measurement, Diag *diag) {
    const char *name = NULL;
    if (!csv_cell_text(table, row, "source", &name, diag))
        return false;
    const char *path = locate(table, name, files->arena);
    if (!path)
        return attach_builtin_workload(files, measurement) ||
               CSV_CELL_FAIL(table, row, "source", diag,
                             "cannot find '%s' in the table's folder, one above it or the current one", name);
    if (!check_source(table, row, path, measurement->source_hash, diag))
        return false;
    if (!files->sources)
        files->sources = measured_open();
    return measured_workload(files->sources, path, measurement->function, measurement->params, files->arena,
                             &measurement->work, diag) ||
           CSV_CELL_FAIL(table, row, "function", diag, "%s", diag->text);
}

bool row_files_attach(RowFiles *files, const CsvTable *table, const CsvRow *row, Measurement *measurement,
                      Diag *diag) {
    return attach_profile(files, table, row, measurement, diag) &&
           attach_workload(files, table, row, measurement, diag);
}

void row_files_close(RowFiles *files) {
    if (files->sources)
        measured_close(files->sources);
    files->sources = NULL;
}
