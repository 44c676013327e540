/* Merges results folders, and the shards in them, into one (docs/clusters.md). */
#ifndef KERNELS_CLUSTER_MERGE_H
#define KERNELS_CLUSTER_MERGE_H

#include "base/options.h"

/* Which of two different measurements of a row stays: that which was there or came first, or the other. */
typedef enum { KEEP_OLD, KEEP_NEW } Keep;

typedef struct {
    TextList folders;
    const char *output;
    Keep keep;
} MergeRequest;

typedef struct {
    const char *path;
    size_t rows;                                /* afterwards */
    size_t added, repeated, retried, conflicts; /* what came in; a retried row had failed in one place */
} MergedTable;

typedef struct {
    const char *function, *params;
    const char *kept, *dropped; /* "FILE: row N", before the merge */
} Conflict;

typedef VEC(size_t) ShardNumbers;

/* The shards that divided one bundle. */
typedef struct {
    const char *id, *table; /* the name of its first shard's table */
    size_t count;
    ShardNumbers missing, unfinished;
} Split;

typedef VEC(Split) Splits;

typedef struct {
    VEC(MergedTable) tables;
    VEC(Conflict) conflicts;
    Splits splits;
    size_t profiles; /* copied */
    TextList warnings;
} MergeReport;

/* Never changes the folders that it reads from, unless one is the output. All input is checked before
   anything is written, and a merge that was cut off can be repeated. The report lives in `arena`. */
bool merge_folders(Arena *arena, const MergeRequest *request, MergeReport *report, Diag *diag);

/* The `merge` command of both programs. `name` is how it was called, such as "gpuworth merge". */
ExitStatus merge_command(const char *name, int argc, char **argv);

#endif
