/* Symbolic values as C expressions, valid at the point where their trace starts. */
#ifndef FEATURES_EXTENT_SPELL_H
#define FEATURES_EXTENT_SPELL_H

#include "features/trace/trace.h"

/* The code around the expression decides the names. The unit must have been parsed in detail. */
typedef struct Speller {
    Arena *arena;
    Trace *trace;
    /* Called for each variable that a text uses. A pointer to variable-length rows points to their elements
       instead, and a variable-length array is flat. */
    const char *(*var_name)(struct Speller *speller, const IrVar *var);
    const char *(*field_name)(struct Speller *speller, const char *field);
    /* A name like `hint` that nothing else has. */
    const char *(*fresh_name)(struct Speller *speller, const char *hint);
    void *context;
    Map names; /* by an atom's id: the variable that holds it, as for a counter. The caller may add some. */
} Speller;

/* An integer, with products in 64 bits, that binds as tightly as a sum. It may call min64, max64 and
   floor_div64, of two long longs each. NULL if it rests on something that has no name. */
const char *spell_integer(Speller *speller, const Sym *value);
/* A pointer to `element`; NULL likewise. */
const char *spell_pointer(Speller *speller, const Sym *address, const IrType *element);

#endif
