/* The results folder of one machine. It is laid out as datasets/ is:
       measurements/NAME.csv   measurements/traces/NAME.csv   profiles/NAME-DATE.ini
   Rows are appended as they finish. A run may be killed at any moment: the next one drops what was half
   written. */
#ifndef KERNELS_ROWS_RESULTS_H
#define KERNELS_ROWS_RESULTS_H

#include "kernels/rows/format.h"

typedef struct {
    const char *path;
    int descriptor; /* -1 if it isn't open */
} ResultFile;

typedef struct {
    Arena *arena;
    const char *folder, *machine;
    ResultFile table, trace;
    VEC(const char *) keys; /* of the rows that were there at the start, sorted */
} Results;

/* Fails if another run has the table open. Call results_close even then. */
bool results_open(Arena *arena, const char *folder, const char *machine, Results *results, Diag *diag);
void results_close(Results *results);

/* What tells a row from the others of its table. */
const char *results_key(Arena *arena, const RowPlan *plan);
/* Whether an earlier run recorded this row, whatever its outcome. An edited source or port makes new rows. */
bool results_have(const Results *results, const RowPlan *plan);
/* `*name` gets what rows call the profile. It never replaces another. */
bool results_add_profile(Results *results, const char *text, const char **name, Diag *diag);
bool results_add_row(Results *results, const RowContext *context, const RowPlan *plan,
                     const RowResult *result, Diag *diag);

#endif
