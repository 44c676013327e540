/* What a function's callers tell about its inputs: which pointers overlap, and how large its sizes are. */
#ifndef FEATURES_PROJECT_CALLERS_H
#define FEATURES_PROJECT_CALLERS_H

#include "features/trace/trace.h"

/* Traces each function once, into `arena`. */
typedef struct {
    Arena *arena;
    Program *program;
    const IrUnit *unit; /* the one being analysed; other files' traces are kept in the program */
    Map traces, calls, values;
} Callers;

Trace *callers_trace(Callers *callers, const IrFunction *function);

typedef struct {
    Trace *caller;
    const CallSite *site;
} Call;

typedef struct {
    VEC(Call) all;
    bool is_complete; /* every call of the function is here */
} Calls;

const Calls *callers_calls(Callers *callers, const IrFunction *function);
/* The caller's value for `value`, which is made of the callee's inputs; NULL if it has none. */
const Sym *callers_translate(Call call, const Sym *value);

/* A call that passes one array for two pointers. Both values are in the callee's terms. */
typedef struct {
    const Sym *offset_bytes; /* of the second pointer from the first */
    const Sym *known;        /* the condition that its constant arguments set */
    const char *file;
    int line;
} SharedArgument;

typedef struct {
    VEC(SharedArgument) shared;
    bool is_settled; /* every call is known, and all the others pass separate arrays */
} ArgumentRelation;

ArgumentRelation callers_relation(Callers *callers, Trace *trace, const Sym *a, const Sym *b);

#endif
