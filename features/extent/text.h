/* What the files that spell values share. */
#ifndef FEATURES_EXTENT_TEXT_H
#define FEATURES_EXTENT_TEXT_H

#include "features/extent/poly.h"
#include "features/extent/spell.h"

typedef enum {
    BINDS_CHOICE,
    BINDS_OR,
    BINDS_AND,
    BINDS_BITS,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_PREFIX,
    BINDS_POSTFIX,
} Binding;

typedef struct {
    const char *text;
    Binding binding;
    bool is_wide; /* an integer of 64 bits; any other is an int */
} Text;

/* Values share their parts and texts do not, so a text can be far longer than its value. */
enum { TEXT_MAX_STEPS = 2000 };

/* One expression in the making. After a failure its texts mean nothing. */
typedef struct {
    Speller *speller;
    const Map *counters; /* names of long longs, by atom id, which come before the speller's; or NULL */
    int steps;
    bool is_trial; /* only to see whether it can be done, with any counter taken as named */
    bool has_failed;
    bool is_modular; /* products may overflow, since only their low bits count */
} Spelling;

Text text_of_value(Spelling *s, const Sym *value);
/* In brackets, unless it binds at least so tightly. */
const char *text_within(Spelling *s, Text text, Binding binding);
Text text_fail(Spelling *s);
/* The name of an arithmetic type, a struct, or a pointer to one. */
const char *text_of_type(Spelling *s, const IrType *type);

/* With the names of the source. It has no fresh_name. */
Speller speller_as_written(Arena *arena, Trace *trace);
/* An atom that is a pointer, as its own type. */
Text text_of_base(Spelling *s, const Sym *base);
Text text_of_load(Spelling *s, const Sym *load);

/* Whether `load` gives what its address held at the start, if arrays of different names don't overlap. */
bool load_is_initial(const Trace *trace, const Sym *load);
/* What a base points to, or the type of an object; NULL if that isn't known. */
const IrType *base_target(const Sym *base);

#endif
