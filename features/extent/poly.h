/* Symbolic values as polynomials that are multiplied out, so that equal terms cancel. */
#ifndef FEATURES_EXTENT_POLY_H
#define FEATURES_EXTENT_POLY_H

#include "features/sym/sym.h"

typedef VEC(const Sym *) Syms;

const Sym *poly_mul(SymPool *pool, const Sym *a, const Sym *b);
/* a / b if that leaves no remainder whatever the atoms are; else NULL. */
const Sym *poly_divide(SymPool *pool, const Sym *a, const Sym *b);
/* a / b rounded down, for a positive b. */
const Sym *poly_floor(SymPool *pool, const Sym *a, const Sym *b);
/* Like sym_rewrite, for a `replace` that ends in poly_rebuild. */
const Sym *poly_rebuild(SymRewriter *rewriter, const Sym *atom);
const Sym *poly_substitute(SymPool *pool, const Sym *s, const Sym *atom, const Sym *replacement);

/* Appends the factors of the terms of `s` that aren't listed yet. */
void poly_list_atoms(Arena *arena, const Sym *s, Syms *atoms);
/* Appends what a tree of choices can come to. It stops once there are more than POLY_MAX_LEAVES. */
enum { POLY_MAX_LEAVES = 8 };
void poly_list_leaves(Arena *arena, const Sym *s, Syms *leaves);
/* Whether `atom` is a factor of one of the terms of `s`. */
bool poly_has_atom(const Sym *s, const Sym *atom);
bool poly_has_kind(const Sym *s, SymKind kind);
int64_t poly_coefficient(const Sym *s, const Sym *atom);
bool syms_have(const Syms *syms, const Sym *s);

/* -1 if `s` is the lesser of args[1] and args[2], 1 if it is the greater, else 0. */
int poly_extremum(SymPool *pool, const Sym *s);
/* The greater of the two, or with a negative `sign` the lesser, with what they share kept outside. */
const Sym *poly_extreme(SymPool *pool, int sign, const Sym *a, const Sym *b);

#endif
