/* Finds the profile and the source that a measurement row names, and analyses the source. */
#ifndef MODEL_DATA_ROW_FILES_H
#define MODEL_DATA_ROW_FILES_H

#include "base/csv_table.h"
#include "features/measured.h"
#include "model/data/dataset.h"

typedef struct {
    const char *path;
    const Profile *profile;
} KnownProfile;

/* Starts zeroed but for `arena`, where the results live. */
typedef struct {
    Arena *arena;
    MeasuredSources *sources;
    VEC(KnownProfile) profiles;
    Dataset builtin; /* read when a row's source isn't at hand */
} RowFiles;

/* Sets `profile`, `profile_name` and `work` of a measurement whose other names are set. */
bool row_files_attach(RowFiles *files, const CsvTable *table, const CsvRow *row, Measurement *measurement,
                      Diag *diag);
void row_files_close(RowFiles *files);

#endif
