/* What the user could change, each priced by applying it to the workload. */
#ifndef PREDICTOR_ADVICE_CHANGES_H
#define PREDICTOR_ADVICE_CHANGES_H

#include "predictor/advice/advice.h"

/* For one execution. The GPU's figures include transfers. */
typedef struct {
    double cpu_s, cpu_threads_s, gpu_s, cpu_j, cpu_threads_j, gpu_j;
} Costs;

typedef struct {
    const char *name; /* a stable word for JSON */
    const char *text;
    Costs costs; /* after the change */
} Change;

typedef VEC(Change) Changes;

Costs costs_of(const Prediction *prediction);
/* The GPU's gain over the better CPU option. */
double costs_gain(Costs costs, Goal goal);
/* Those that apply and make a difference. */
Changes changes_for(Arena *arena, const Session *session, const Advice *advice);

/* matrix_product.c: the costs with the region's matrix products done by cuBLAS. False if it has none. */
bool costs_with_cublas(const Session *session, const Advice *advice, Costs *costs);

/* variants.c: copies of a workload with one thing changed. Each returns false if it would change nothing. */
bool variant_restrict(Arena *arena, const Workload *work, Workload *changed);
bool variant_float(Arena *arena, const Workload *work, Workload *changed);
/* `names` gets the arrays of structs that were split. */
bool variant_split_structs(Arena *arena, const Advice *advice, Workload *changed, Texts *names);
/* Only the loops from the root to `inner`; and the same with `inner` and its parent exchanged. */
Workload variant_path(Arena *arena, const Workload *work, int inner);
Workload variant_swap_innermost(Arena *arena, const Workload *path);

#endif
