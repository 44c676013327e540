/* The files under analysis as one program: which definition a name means, and what each function does. */
#ifndef FEATURES_PROJECT_PROGRAM_H
#define FEATURES_PROJECT_PROGRAM_H

#include "base/map.h"
#include "features/ir/ir.h"

/* What a call may do, its own calls included, leaving out paths that end the program. */
typedef struct {
    double node_count;   /* of IR, with callees expanded */
    const char *unseen;  /* a function without a definition that it reaches, or NULL */
    const char *broken;  /* a parse error in code that it reaches, or NULL */
    const char *ordered; /* a library function whose calls must stay in order (I/O, rand, malloc), or NULL */
    bool recursive;      /* it reaches a cycle of calls; nothing else is then known */
    bool sets_integers;  /* it may store an integer or pointer that its caller can see */
    bool never_returns;
} Summary;

typedef VEC(const IrFunction *) Functions;

typedef struct {
    Arena *arena;
    VEC(const IrUnit *) units;
    Map definitions, globals, summaries, callers, callbacks;
    Map headers; /* the units that are headers, by file name */
    Map traces;  /* of callers, shared by the analyses of all other files */
    size_t traces_bytes;
    int summary_depth;
} Program;

void program_add(Program *program, const IrUnit *unit);

/* The definition that `name` means in `from`: its own file's, else the only one elsewhere; or NULL. */
const IrFunction *program_function(const Program *program, const IrUnit *from, const char *name);
/* One variable for all files' declarations of an extern; any other variable is itself. */
const IrVar *program_var(const Program *program, const IrVar *var);
const Summary *program_summary(Program *program, const IrFunction *function);
/* For a file's copy of a header's function, the one in that header's own unit if there is one; else itself.
 */
const IrFunction *program_original(const Program *program, const IrFunction *function);
/* The functions that call `function` by name, in a fixed order. Call only once every unit is added. */
Functions program_callers(Program *program, const IrFunction *function);
/* How many calls of it their text holds. */
size_t program_call_count(Program *program, const IrFunction *function);
/* Whether every call of `function` is among its callers': it is static and its address isn't taken. */
bool program_sees_all_calls(const Program *program, const IrFunction *function);
/* Whether `statement`, in `from`, ends in a call such as exit or abort. */
bool program_ends_run(Program *program, const IrUnit *from, const IrNode *statement);

#endif
