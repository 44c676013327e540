/* Draws C programs to measure and train on (docs/synth.md). The same seeds give the same bytes everywhere.

   A program is one function. Every buffer must start with floats in [0.5, 1.5] or integers in [0, 255], and
   then pass through the set-up function if there is one. The function may then be called a million times: it
   stays in bounds, does the same work, and keeps its values finite and normal. */
#ifndef KERNELS_SYNTH_SYNTH_H
#define KERNELS_SYNTH_SYNTH_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    SYNTH_MAX_RANK = 4,
    SYNTH_MAX_DIMS = 12,
    SYNTH_MAX_SIZE_PARAMS = 6,
    SYNTH_MAX_BUFFERS = 10,
    SYNTH_LEVELS_PER_DOUBLING = 8,
    SYNTH_TOP_LEVEL = 27 * SYNTH_LEVELS_PER_DOUBLING,
};

enum { SYNTH_ALPHA = 2 };

typedef enum {
    DIM_GROWING,  /* a parameter that grows with the problem */
    DIM_SHORT,    /* a parameter that doesn't, such as a count of channels */
    DIM_STEPS,    /* a parameter that counts time steps */
    DIM_CONSTANT, /* a macro, whose value is `most` */
    DIM_DERIVED,  /* base * factor + extra */
} SynthDimKind;

/* The extent of some loops and arrays. */
typedef struct SynthDim {
    const char *name;
    SynthDimKind kind;
    int index;       /* in SynthProgram.dims */
    int least, most; /* the program is only right between them */
    int lead_levels; /* by how much a growing one is ahead of the others */
    const struct SynthDim *base;
    int factor, extra;
} SynthDim;

typedef struct {
    const char *name, *type; /* of its elements, in C */
    const char *scalar_type; /* the same, or that of a struct's fields */
    const char *length;      /* in elements: a C expression of the parameters, without spaces */
    int element_bytes;
    int rank, interleaved; /* the length is the product of `dims` and `interleaved` */
    const SynthDim *dims[SYNTH_MAX_RANK];
} SynthBuffer;

/* The function's parameters are the dims that are parameters, `alpha` if it has one, and the buffers. */
typedef struct {
    const char *function, *setup; /* `setup` is NULL if it needs none */
    const char *family;           /* shared by programs of one structure */
    const char *text;
    bool has_alpha, has_result;
    const SynthDim *dims[SYNTH_MAX_DIMS];
    SynthBuffer buffers[SYNTH_MAX_BUFFERS];
    int dim_count, buffer_count;
} SynthProgram;

/* `outline_seed` picks the traits whose shares follow real code, and `detail_seed` all the rest. `number`
   ends the function's name. False if this draw passed a limit: try another `detail_seed`. */
bool synth_draw(uint64_t outline_seed, uint64_t detail_seed, int number, Arena *arena, SynthProgram *program);

/* A value for each of a program's dims. */
typedef struct {
    int values[SYNTH_MAX_DIMS];
} SynthSize;

/* Growing dims double every few levels, from about 1 at level 0. `seed` picks their proportions, how they are
   rounded, and the other parameters; a run has at most `most_steps` time steps. */
SynthSize synth_size(const SynthProgram *program, uint64_t seed, int level, int most_steps);
/* Of all buffers. */
double synth_bytes(const SynthProgram *program, const SynthSize *size);
/* "n=1024 steps=10 alpha=2" */
const char *synth_params(const SynthProgram *program, const SynthSize *size, Arena *arena);

static inline bool synth_dim_is_parameter(const SynthDim *dim) {
    return dim->kind < DIM_CONSTANT;
}

#endif
