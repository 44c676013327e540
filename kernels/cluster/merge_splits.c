#include "kernels/cluster/merger.h"

#include "kernels/cluster/shard.h"

#include <string.h>

typedef enum { SHARD_MISSING, SHARD_UNFINISHED, SHARD_FINISHED } ShardState;

typedef struct {
    Split split;
    ShardState *states; /* by number; the best of all the folders that hold that shard */
} Tally;

typedef VEC(Tally) Tallies;

static Tally *tally_for(Arena *arena, Tallies *tallies, const ShardStatus *status) {
    for (size_t i = 0; i < tallies->count; i++)
        if (strcmp(tallies->items[i].split.id, status->split) == 0 &&
            tallies->items[i].split.count == status->shard.count)
            return &tallies->items[i];
    VEC_PUSH(arena, tallies,
             (Tally){{.id = status->split, .table = status->table, .count = status->shard.count},
                     ARENA_ARRAY(arena, ShardState, status->shard.count + 1)});
    return &tallies->items[tallies->count - 1];
}

/* A shard whose table has lost rows since, or that finished after the table was read, isn't all there. */
static ShardState state_of(const Merger *merger, const char *folder, const ShardStatus *status) {
    const char *file = arena_printf(merger->arena, "measurements/%s.csv", status->table);
    const CsvTable *table = map_get_text(&merger->source_tables, path_join(merger->arena, folder, file));
    return status->is_finished && (table ? table->row_count : 0) >= status->rows ? SHARD_FINISHED
                                                                                 : SHARD_UNFINISHED;
}

bool merge_check_splits(Merger *merger) {
    Arena *arena = merger->arena;
    Tallies tallies = {0};
    for (size_t i = 0; i < merger->sources.count; i++) {
        const TextList paths = file_glob(arena, merger->sources.items[i], "status/*.csv");
        for (size_t k = 0; k < paths.count; k++) {
            ShardStatus status;
            if (!shard_read_status(arena, paths.items[k], &status, merger->diag))
                return false;
            ShardState *best = &tally_for(arena, &tallies, &status)->states[status.shard.number];
            const ShardState state = state_of(merger, merger->sources.items[i], &status);
            *best = state > *best ? state : *best;
        }
    }
    for (size_t i = 0; i < tallies.count; i++) {
        Tally *tally = &tallies.items[i];
        for (size_t number = 1; number <= tally->split.count; number++) {
            ShardNumbers *list =
                tally->states[number] == SHARD_MISSING ? &tally->split.missing : &tally->split.unfinished;
            if (tally->states[number] != SHARD_FINISHED)
                VEC_PUSH(arena, list, number);
        }
        VEC_PUSH(arena, &merger->report->splits, tally->split);
    }
    return true;
}
