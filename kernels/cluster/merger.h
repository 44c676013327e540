/* What the parts of a merge share. */
#ifndef KERNELS_CLUSTER_MERGER_H
#define KERNELS_CLUSTER_MERGER_H

#include "base/file.h"
#include "base/file_glob.h"
#include "base/map.h"
#include "kernels/cluster/merge.h"
#include "kernels/cluster/sheet.h"

typedef struct {
    const char *path;
    Bytes text;
} NewProfile;

typedef struct {
    const char *path;
    Sheet sheet;
} NewSheet;

typedef struct {
    Arena *arena;
    const MergeRequest *request;
    MergeReport *report;
    Diag *diag;
    TextList sources;  /* the results folders and shards, without the output */
    Map profile_names; /* from a source's path to what merged rows call it */
    Map source_tables; /* from a source table's path to its CsvTable */

    /* What is to be written, in this order. */
    VEC(NewProfile) profiles;
    VEC(NewSheet) sheets;
} Merger;

/* merge_rows.c: these plan measurements/NAME with its traces and profiles, and stages/NAME. */
bool merge_table(Merger *merger, const char *name);
bool merge_stages(Merger *merger, const char *name);
/* merge_profiles.c: plans a copy of the row's profile, and points the row to it. */
bool merge_profile(Merger *merger, SheetRow row);
/* merge_splits.c: reports the shards that are missing or unfinished. It follows merge_table. */
bool merge_check_splits(Merger *merger);

#endif
