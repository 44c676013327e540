/* One of several runs that split a bundle (docs/clusters.md). Each has a results folder of its own,
   OUTPUT/shards/K-of-N, so that no two machines write to one file. */
#ifndef KERNELS_CLUSTER_SHARD_H
#define KERNELS_CLUSTER_SHARD_H

#include "kernels/bundle/manifest.h"

enum { SHARD_MAX_COUNT = 10000 };

/* `Shard whole = {0};` is a run without --shard, for which the functions below change nothing. */
typedef struct {
    size_t number, count; /* from 1 */
    uint64_t list_hash;   /* of all the programs that were split */
} Shard;

/* `text` is "K/N", or NULL. */
bool shard_parse(const char *text, Shard *shard, Diag *diag);
/* Keeps the shard's programs. The shards' numbers of programs differ by at most one, and who gets which
   depends only on their names. */
void shard_select(Shard *shard, Manifest *manifest);
const char *shard_folder(Arena *arena, const Shard *shard, const char *output);

/* What a shard's folder says of the last run that wrote `table`. */
typedef struct {
    Shard shard;
    const char *split; /* the same in all shards of one bundle and kind of run, on whatever machines */
    const char *table; /* its name, without ".csv" */
    bool is_finished;
    size_t rows; /* in the table */
} ShardStatus;

/* `table` starts with `machine`. */
ShardStatus shard_status(Arena *arena, const Shard *shard, const char *machine, const char *table);
/* To FOLDER/status/TABLE.csv. */
bool shard_write_status(const char *folder, const ShardStatus *status, Diag *diag);
bool shard_read_status(Arena *arena, const char *path, ShardStatus *status, Diag *diag);

#endif
