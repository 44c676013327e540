/* The weights are set so that the programs' features come near those of real code: the regions with a port in
   PolyBench/C, darknet and our suite, as `gpuworth features` counts them. docs/synth.md has both sets of
   shares. What is rare there but costly (libm, gathers, atomics) is drawn more often, to be learnt at all. */
#include "kernels/synth/mix.h"

const Mix synth_mix = {
    .types = {[TYPE_F32] = 36,
              [TYPE_F64] = 45,
              [TYPE_U8] = 6,
              [TYPE_I32] = 7,
              [TYPE_I64] = 1,
              [TYPE_U32] = 2,
              [TYPE_U64] = 3},
    .nests = {76, 15, 6, 3},
    .nests_in_steps = {30, 45, 15, 10},
    .time_steps = 15,
    .plain = 36,
    .fills = 14,
    /* map, stencil, fold, window, normalise, scan, iterate, gather, sparse, eliminate */
    .first_forms = {32, 7, 30, 5, 4, 6, 3, 4, 3, 6},
    .later_forms = {44, 6, 36, 2, 3, 5, 1, 2, 1, 0},
    .forms_in_steps = {10, 52, 12, 3, 2, 11, 1, 4, 5, 0},
    .ranks =
        {
            [FORM_MAP] = {58, 24, 12, 6},
            [FORM_STENCIL] = {22, 50, 28, 0},
            [FORM_FOLD] = {12, 68, 17, 3},
            [FORM_WINDOW] = {35, 45, 20, 0},
            [FORM_NORMALISE] = {0, 70, 30, 0},
            [FORM_SCAN] = {0, 75, 25, 0},
            [FORM_ITERATE] = {75, 25, 0, 0},
            [FORM_GATHER] = {70, 30, 0, 0},
            [FORM_SPARSE] = {100, 0, 0, 0},
            [FORM_ELIMINATE] = {40, 60, 0, 0},
        },
    /* store, in place, blend, accumulate, reduce, scatter */
    .sinks = {48, 14, 7, 10, 13, 8},
    .intensities = {48, 26, 14, 8, 4},
    .divisions = 15,
    .roots = 13,
    .math_calls = 18,
    .data_branches = 11,
    .index_branches = 5,
    .square = 40,
    .triangular = 30,
    .transposed = 18,
    .short_inner = 14,
    .few_threads = 9,
    .records = 14,
    .helpers = 40,
    .restricted = 45,
    .roundings = {[ROUND_DECIMAL] = 45, [ROUND_POWER_OF_TWO] = 18, [ROUND_BINARY] = 17, [ROUND_ODD] = 20},
};
