/* Symbolic values: what an expression amounts to, in terms of a function's inputs and its loop counters.
   Integers and addresses (in bytes) are polynomials; all else is an operation on its arguments. Values are
   shared, so two that are equal by construction are the same pointer. */
#ifndef FEATURES_SYM_SYM_H
#define FEATURES_SYM_SYM_H

#include "base/map.h"
#include "features/ir/ir.h"
#include "features/work/workload.h"

typedef enum {
    SYM_SUM,      /* constant + terms, a plain number included. Every other kind is an atom. */
    SYM_ENTRY,    /* the value that the variable `ref` has when the function starts */
    SYM_OBJECT,   /* the address of the variable `ref`, or with no `ref` of a fresh allocation or literal */
    SYM_FUNCTION, /* the address of the function `name`, whose definition is `ref` if there is one */
    SYM_COUNTER,  /* 0, 1, 2... in the loop `ref` */
    SYM_HEAD,     /* the scalar `ref` (a Carried) at the top of an iteration */
    SYM_EXIT,     /* the same after its loop */
    SYM_LOAD,     /* memory at args[0] after the write numbered `value`; `name` is its field */
    SYM_UNKNOWN,  /* some value that may depend on args */
    SYM_PRODUCT,  /* of atoms */
    SYM_GROUP,    /* the sum args[0], kept whole as a factor: the row length in i * (n + 2) */
    SYM_DIV,      /* C's args[0] / args[1] */
    SYM_REM,      /* C's args[0] % args[1] */
    SYM_FLOOR,    /* args[0] / args[1], rounded down; the divisor is positive */
    SYM_WRAP,     /* args[0] modulo 2^value */
    SYM_POWER,    /* value^args[0] */
    SYM_SELECT,   /* args[0] ? args[1] : args[2] */
    SYM_GE,       /* args[0] >= 0 */
    SYM_EQ,       /* args[0] == 0 */
    SYM_NOT,
    SYM_AND,
    SYM_OR,
    SYM_OP, /* any other pure operation: `op`, or the function or literal `name` */
} SymKind;

typedef struct Sym Sym;

typedef struct {
    int64_t coefficient;
    const Sym *atom;
} Term;

struct Sym {
    SymKind kind;
    IrOp op;
    WorkOp work;        /* of a SYM_OP */
    const IrType *type; /* of an atom that stands for a C value; NULL for plain arithmetic */
    const void *ref;
    const char *name;
    int64_t value;
    int own_level; /* the depth of the loop in which the atom changes by itself, apart from its args */
    bool is_twin;  /* the same thing in another iteration; also set on whatever holds such an atom */
    size_t count;
    const Sym *const *args;

    /* Every value can be read as a sum: an atom is its own single term. Terms are ordered by id. */
    int64_t constant;
    size_t term_count;
    const Term *terms;

    int id, height;
    int clauses;      /* in a tree of ANDs, ORs and NOTs, counting shared ones each time; else 1 */
    int level;        /* the depth of the innermost loop in which it changes; 0 for none */
    int data_level;   /* the same, leaving out counters: below a loop's depth, the value is a formula there */
    double low, high; /* bounds that hold whatever the inputs */
    bool is_pointer;  /* an atom that is an address */
    const Sym *base;  /* see sym_base */
};

typedef struct {
    Arena *arena;
    Map shared;
    int count;
    int64_t fresh_count;
    const Sym *small_ints[3]; /* -1, 0 and 1, which most operations ask for */
} SymPool;

/* The shared copy of `shape`, of which the fields up to `args` are set. Leaves may also set their bounds. */
const Sym *sym_atom(SymPool *pool, Sym shape);
/* A value equal to no other. */
const Sym *sym_unknown(SymPool *pool, const IrType *type, int level, const Sym *const *args, size_t count);
const Sym *sym_op(SymPool *pool, IrOp op, WorkOp work, const IrType *type, const Sym *a, const Sym *b);

const Sym *sym_int(SymPool *pool, int64_t value);
/* a + factor * b */
const Sym *sym_add_scaled(SymPool *pool, const Sym *a, int64_t factor, const Sym *b);
const Sym *sym_add(SymPool *pool, const Sym *a, const Sym *b);
const Sym *sym_sub(SymPool *pool, const Sym *a, const Sym *b);
const Sym *sym_offset(SymPool *pool, const Sym *a, int64_t amount);
const Sym *sym_scale(SymPool *pool, const Sym *a, int64_t factor);
const Sym *sym_mul(SymPool *pool, const Sym *a, const Sym *b);
/* `kind` is SYM_DIV, SYM_REM or SYM_FLOOR. */
const Sym *sym_divide(SymPool *pool, SymKind kind, const Sym *a, const Sym *b);
const Sym *sym_wrap(SymPool *pool, const Sym *a, int bits);
const Sym *sym_power(SymPool *pool, int64_t base, const Sym *exponent);
const Sym *sym_select(SymPool *pool, const Sym *condition, const Sym *a, const Sym *b);
const Sym *sym_min(SymPool *pool, const Sym *a, const Sym *b);
const Sym *sym_max(SymPool *pool, const Sym *a, const Sym *b);

/* Conditions are 0 or 1. */
const Sym *sym_ge(SymPool *pool, const Sym *a, const Sym *b);
const Sym *sym_eq(SymPool *pool, const Sym *a, const Sym *b);
const Sym *sym_not(SymPool *pool, const Sym *a);
const Sym *sym_and(SymPool *pool, const Sym *a, const Sym *b);
const Sym *sym_or(SymPool *pool, const Sym *a, const Sym *b);

static inline bool sym_is_constant(const Sym *s) {
    return s->term_count == 0;
}
static inline bool sym_is(const Sym *s, int64_t value) {
    return s->term_count == 0 && s->constant == value;
}
/* An atom that is no function of its arguments. */
static inline bool sym_is_opaque(const Sym *s) {
    return s->kind >= SYM_ENTRY && s->kind <= SYM_UNKNOWN;
}
bool sym_is_condition(const Sym *s);
/* Whether 32-bit arithmetic that gives `s` can plausibly wrap: it has a multiplier as large as a hash's. */
bool sym_is_large(const Sym *s);
int64_t sym_gcd(int64_t a, int64_t b);
/* The greatest common divisor of the coefficients, without the constant; 0 for a number. */
int64_t sym_content(const Sym *s);
/* The one pointer that an address is an offset from, or NULL. */
static inline const Sym *sym_base(const Sym *address) {
    return address->base;
}
/* Whether the base is an object that the traced code itself declares or allocates. */
static inline bool sym_is_own_object(const Sym *base) {
    return base && base->kind == SYM_OBJECT && (!base->ref || base->value);
}
/* The factors of an atom: itself, unless it is a product. */
const Sym *const *sym_factors(const Sym *const *atom, size_t *count);
/* `atom` without the factors of `divisor` (an atom or 1), or NULL if it lacks one. */
const Sym *sym_without(SymPool *pool, const Sym *atom, const Sym *divisor);
/* Splits `s` into slope * atom + rest. Either may still hold `atom` deeper down. */
const Sym *sym_slope(SymPool *pool, const Sym *s, const Sym *atom, const Sym **rest);

/* Rebuilds values with some atoms replaced. */
typedef struct SymRewriter {
    SymPool *pool;
    Arena *scratch;
    int min_level; /* values below it stay as they are */
    /* Returns an atom's replacement, or NULL to rebuild it from its rewritten arguments. */
    const Sym *(*replace)(struct SymRewriter *rewriter, const Sym *atom);
    void *context;
    Map done;
} SymRewriter;

const Sym *sym_rewrite(SymRewriter *rewriter, const Sym *s);
const Sym *sym_substitute(SymPool *pool, const Sym *s, const Sym *atom, const Sym *replacement);
/* Whether `atom` occurs anywhere in `s`. */
bool sym_contains(const Sym *s, const Sym *atom);

/* What the user calls an input, such as "n" or "grid->rows", or NULL if `s` is no such thing. */
const char *sym_name(Arena *arena, const Sym *s);
/* The name of the array behind a pointer; never NULL. */
const char *sym_array_name(Arena *arena, const Sym *base);
/* `s` as a formula in those names. */
const char *sym_text(Arena *arena, const Sym *s);

#endif
