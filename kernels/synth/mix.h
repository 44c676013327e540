/* How often each trait of a program is drawn. */
#ifndef KERNELS_SYNTH_MIX_H
#define KERNELS_SYNTH_MIX_H

#include "kernels/synth/random.h"
#include "kernels/synth/synth.h"

typedef enum { TYPE_F32, TYPE_F64, TYPE_U8, TYPE_I32, TYPE_I64, TYPE_U32, TYPE_U64, TYPE_COUNT } Type;

/* How a nest walks over the array that it reads. */
typedef enum {
    FORM_MAP,       /* element by element */
    FORM_STENCIL,   /* neighbours at fixed offsets */
    FORM_FOLD,      /* an inner sum or maximum along an axis, as in matrix products */
    FORM_WINDOW,    /* the same over a sliding window */
    FORM_NORMALISE, /* several passes over each row */
    FORM_SCAN,      /* a recurrence along an axis */
    FORM_ITERATE,   /* a recurrence in registers */
    FORM_GATHER,    /* through an index array */
    FORM_SPARSE,    /* compressed rows */
    FORM_ELIMINATE, /* a shrinking update for each pivot */
    FORM_COUNT
} Form;

/* Where a nest's values go. */
typedef enum {
    SINK_STORE,
    SINK_IN_PLACE,   /* over the element that was read */
    SINK_BLEND,      /* mixed with the old value */
    SINK_ACCUMULATE, /* added to it */
    SINK_REDUCE,
    SINK_SCATTER,
    SINK_COUNT
} Sink;

typedef enum { ROUND_DECIMAL, ROUND_POWER_OF_TWO, ROUND_BINARY, ROUND_ODD, ROUNDING_COUNT } Rounding;

enum { MAX_NESTS = 4, INTENSITY_COUNT = 5 };

/* Arrays hold relative weights, and the rest are percentages. */
typedef struct {
    int types[TYPE_COUNT];
    int nests[MAX_NESTS], nests_in_steps[MAX_NESTS];
    int time_steps;
    int plain; /* no operands or arithmetic but those that the form needs */
    int fills;
    int first_forms[FORM_COUNT], later_forms[FORM_COUNT], forms_in_steps[FORM_COUNT];
    int ranks[FORM_COUNT][SYNTH_MAX_RANK];
    int sinks[SINK_COUNT];
    int intensities[INTENSITY_COUNT]; /* no arithmetic beyond combining the operands, up to dozens of steps */
    int divisions, roots, math_calls, data_branches, index_branches;
    int square, triangular, transposed, short_inner, few_threads, records, helpers, restricted;
    int roundings[ROUNDING_COUNT];
} Mix;

extern const Mix synth_mix;

#endif
