/* A program under construction. Text is written as it is drawn, and every value carries bounds, from which
   follow the operations that are safe on it. */
#ifndef KERNELS_SYNTH_BUILDER_H
#define KERNELS_SYNTH_BUILDER_H

#include "base/strbuf.h"
#include "kernels/synth/mix.h"

#define PRINTF_STYLE __attribute__((format(printf, 2, 3)))

enum { MAX_OPERANDS = 12, MAX_FIELDS = 8, MAX_LOOPS = 8, MODERATE = 16, MOST_CALLS = 1000000 };

typedef struct {
    const char *name;
    int bytes;
    Type arithmetic; /* the type in which its elements are worked on */
    bool is_real, wraps;
    double low, high; /* of inputs, and so of whatever is fed back; both 0 if it wraps */
} TypeDef;

extern const TypeDef synth_types[TYPE_COUNT];

typedef enum { BINDS_NAME, BINDS_TIGHTLY, BINDS_PRODUCT, BINDS_SUM, BINDS_LOOSELY } Binding;

/* An expression. It is never negative, so that sums don't cancel. */
typedef struct {
    const char *text;
    Binding binding;
    double low, high;
    double gain; /* how much it can magnify a rounding error in the computed values that it reads */
} Value;

typedef struct {
    Value items[MAX_OPERANDS];
    int count;
} Values;

/* The subscripts of an element. */
typedef struct {
    int rank;
    SynthDim *dims[SYNTH_MAX_RANK];
    const char *at[SYNTH_MAX_RANK];
} Place;

typedef struct {
    const char *name;
    Type type;
    Place shape;    /* without subscripts */
    int fields;     /* above 1 for records */
    bool is_struct; /* else the fields are interleaved */
    double low, high;
    bool is_written;
    bool is_compared; /* a branch depends on it, so it must stay an input */
    bool is_data;     /* no index, mask or count: any nest may read it */
} Array;

/* The arithmetic that a nest does beyond combining its operands. */
typedef struct {
    int steps;
    bool divides, takes_root, calls_math;
    bool multiplies; /* its first two operands */
} Effort;

typedef enum { GUARD_NONE, GUARD_DATA, GUARD_INDEX } Guard;

typedef struct {
    Form form;
    Sink sink;
    Effort effort;
    Guard guard; /* until it is placed */
    Array *source;
    Array *target; /* if it is settled beforehand */
    Array *result; /* what the next nest reads */
    bool is_last, is_triangular;
    bool is_fill;                    /* a map that reads nothing */
    bool is_partial;                 /* some of the target keeps its old values */
    const char *total, *total_count; /* of a reduction: its variable, and how many terms it has */
    bool total_is_maximum;
    Value term;
    const char *named_index; /* what the variable `at` holds, or NULL */
    const char *variant;     /* tells families of one form apart */
} Nest;

typedef VEC(const char *) Words;

typedef struct {
    Arena *arena;
    Random random;
    const TypeDef *type; /* of the data */
    int vocabulary, dim_style;
    bool is_plain;
    bool in_steps;          /* inside the time loop, where all that is stored is fed back */
    bool calls_double_libm; /* on floats, as much code does */
    bool has_alpha, swaps_buffers, is_spoilt;
    const char *result_type, *result; /* what the function returns, or NULL */
    Value scalar;                     /* from the previous nest's reduction; no text if there is none */
    Nest nest;

    VEC(SynthDim *) dims;
    VEC(Array *) arrays;
    Words names, traits;
    struct {
        const char *counter; /* NULL for a block that is no loop */
        SynthDim *dim;
        size_t names_before;
    } blocks[MAX_LOOPS + 2];
    int depth;
    StrBuf body, helpers, setup;
} Builder;

/* ---- builder.c: text, names, dims, arrays and loops ---- */

const char *synth_text(Builder *b, const char *format, ...) PRINTF_STYLE;
void synth_emit(Builder *b, const char *format, ...) PRINTF_STYLE;
/* Adds to the comment that says what the program exercises. */
void synth_note_trait(Builder *b, const char *trait);
/* `wish`, with a number if that is taken. It lasts to the end of the block. */
const char *synth_fresh_name(Builder *b, const char *wish);
static inline bool chance(Builder *b, int percent) {
    return random_chance(&b->random, percent);
}
static inline const char *arithmetic_type(const Builder *b) {
    return synth_types[b->type->arithmetic].name;
}
static inline Type data_type(const Builder *b) {
    return (Type)(b->type - synth_types);
}

SynthDim *dim_new(Builder *b, const char *name, SynthDimKind kind, int least, int most);
SynthDim *dim_growing(Builder *b);
/* A parameter or a macro. */
SynthDim *dim_short(Builder *b, const char *name, int least, int most);
SynthDim *dim_constant(Builder *b, const char *name, int value);
SynthDim *dim_derived(Builder *b, SynthDim *base, int factor, int extra);
/* Each narrows the dim's range, or spoils the draw if it can't. */
void dim_needs(Builder *b, SynthDim *dim, int least);
void dim_allows(Builder *b, SynthDim *dim, int most);

Place place_of(SynthDim *dim, const char *at);
Place place_join(Builder *b, Place first, Place second);
Place place_axis(Place place, int axis);
Place place_without(Place place, int axis);
Place place_swapped(Place place, int axis, int other);
/* The product of its dims, as C. */
const char *place_count(Builder *b, Place place);

/* With `name` NULL it holds data, and takes its name from the vocabulary. */
Array *array_new(Builder *b, const char *name, Type type, Place shape);
bool array_has_shape(const Array *array, Place place);
/* May give the place's flat index a variable, which the nest must then use. */
void place_name_index(Builder *b, Place place);
const char *array_element(Builder *b, const Array *array, Place place, int field);
const char *array_field_name(int field);
Value array_load(Builder *b, const Array *array, Place place, int field);

/* Emits `head {`. */
void block_open(Builder *b, const char *format, ...) PRINTF_STYLE;
void block_else(Builder *b);
void block_close(Builder *b);
void block_close_to(Builder *b, int depth);
/* A loop from `first` to just before `end`. With `counter` NULL it takes the next of i, j, k... */
Place loop_open_range(Builder *b, SynthDim *dim, const char *counter, const char *first, const char *end);
/* Over all of the dim, or over a triangle if the nest wants one and a loop around it has the same dim. */
Place loop_open(Builder *b, SynthDim *dim);
Place loop_open_all(Builder *b, Place shape);

/* ---- value.c: expressions with bounds ---- */

Value value_constant(Builder *b, double number);
Value value_add(Builder *b, Value left, Value right);
Value value_multiply(Builder *b, Value left, Value right);
Value value_scale(Builder *b, double factor, Value value);
/* `right.low` must be above 0. */
Value value_divide(Builder *b, Value left, Value right);
/* Bounds that hold either. */
Value value_either(Value first, Value second, const char *text, Binding binding);
/* Its text, in brackets if it binds more loosely than `loosest`. */
const char *value_text(Builder *b, Value value, Binding loosest);
/* Gives it a variable, unless it is one. The result must be used. With `wish` NULL, an element is called
 * after its field or its array. */
Value value_named(Builder *b, Value value, const char *wish);
/* Names it if it is too long for a line. */
Value value_short(Builder *b, Value value);
/* An integer, brought into [0, high], where high + 1 is a power of two. */
Value value_fitted(Builder *b, Value value, double high);
/* Brought into the range of inputs, with a gain of at most 1, so that it can be fed back for ever. */
Value value_settled(Builder *b, Value value);
/* Never 0: a value that decays towards it would become subnormal. */
Value value_positive(Builder *b, Value value);
/* Partway from `old` to `value`. */
Value value_blend(Builder *b, Value old, Value value);
void values_add(Values *values, Value value);

/* ---- arithmetic.c ---- */

/* An expression of all the operands, perhaps through a helper function. */
Value value_compute(Builder *b, Values operands, Effort effort);

/* ---- inputs.c: operands, branches and the set-up function ---- */

/* Loads some input at `place`: a new array, or one of that shape which the nest doesn't write. */
Value input_load(Builder *b, Place place);
/* The source's element, with more of its fields if it is a record. */
Values input_load_source(Builder *b, Place place);
/* Adds `count` inputs at `place` or parts of it, and the previous nest's scalar. */
void input_add_operands(Builder *b, Values *operands, Place place, int count);
/* A subscript of `range`, read from a new index array at `place`. */
const char *input_load_index(Builder *b, Place place, SynthDim *range);
/* The condition of the nest's branch, which is then placed; NULL if it has none. */
const char *input_take_guard(Builder *b, Place place);
/* Has the set-up function give element `i` the value `formula`. */
void input_set_up(Builder *b, const Array *array, const char *formula);
/* For a finished function. If it divides or takes roots, `calibrate` would by default make its square
   matrices diagonally dominant, which is outside the bounds that it relies on. */
void input_set_up_squares(Builder *b);
/* A formula for input_set_up: 32 random bits. */
const char *input_noise(Builder *b);
/* A data array that is read before it is written. */
Array *input_new(Builder *b, Place shape);

/* ---- sinks.c ---- */

/* Before a nest's loops, at their heart, and after them. */
void sink_begin(Builder *b);
void sink_put(Builder *b, Value value, Place place);
void sink_end(Builder *b);
/* The nest's target, or a new array of that shape. */
Array *sink_target(Builder *b, Place shape);
/* Stores into an element, within the limits of its type and of the time loop. */
void array_store(Builder *b, Array *array, Place place, int field, Value value);
/* Widens the array's bounds for values that are stored in it. */
void array_note_stored(Builder *b, Array *array, Value value);
void sink_emit_maximum(Builder *b, const char *variable, Value term);

/* ---- forms.c, folds.c, chains.c: each writes the nest, and leaves its loops open ---- */

void form_map(Builder *b);
void form_stencil(Builder *b);
void form_gather(Builder *b);
void form_fold(Builder *b);
void form_window(Builder *b);
void form_neighbours(Builder *b);
void form_sparse(Builder *b);
void form_normalise(Builder *b);
void form_scan(Builder *b);
void form_iterate(Builder *b);
void form_eliminate(Builder *b);
/* Computes with the nest's effort, on two paths if it has a branch left. */
Value form_compute(Builder *b, Values operands, Place place);

/* ---- print.c ---- */

void synth_print(Builder *b, SynthProgram *program);

#endif
