/* What the files of the symbolic run share. */
#ifndef FEATURES_TRACE_TRACER_H
#define FEATURES_TRACE_TRACER_H

#include "features/trace/trace.h"

/* The scalars' values on one path, by slot. A slot past `count`, or NULL, has its value from the start. */
typedef struct {
    const Sym **values;
    size_t count;
    const Guard *guard; /* NULL where no path leads */
} State;

/* A path that waits at a label, or at the end of a loop, switch or function, for the run to get there. */
typedef struct {
    const void
        *target; /* the loop's node for break, its body for continue, the Frame for return, or the label */
    const IrNode *jump;
    State state;
} Parked;

typedef struct Frame {
    const IrFunction *function;
    const struct Frame *caller;
    int depth;
    IrVar *result; /* holds the returned value */
    const IrNode *break_target, *continue_target;
    Map labels; /* by name, to a Label */
    const Guard *entry;
    bool has_computed_jump;
} Frame;

typedef struct {
    int first_goto; /* its position among the function's nodes; 0 for none */
    bool is_placed;
    bool is_irregular; /* some goto reaches it from below, or from outside its loop */
} Label;

typedef struct {
    const Sym *subject, *unmatched;
    const IrType *type; /* of the subject */
    State entry;
    const Loop *loop;
} Switch;

typedef struct {
    Arena *arena;
    Arena scratch;
    Program *program;
    Trace *trace;
    SymPool *pool;
    Frame *frame;
    Loop *loop;
    Switch *inside_switch;
    State state;
    VEC(const IrVar *) slot_vars;
    Map slots, objects; /* by variable: its slot + 1; the address of its current instance */
    VEC(Parked) parked;
    VEC(const Sym **) cells; /* every recorded value that the end of a loop may rewrite */
    int order;
    int nesting; /* of the statements and expressions being run, through all frames */
    size_t steps;
} Tracer;

/* An lvalue: a scalar variable that is followed by value, or memory. */
typedef struct {
    const IrVar *var;
    Access access;
} Place;

/* What unfollowed code may set: floating-point memory and globals, all of those, or local variables as well.
 */
typedef enum { REACH_FLOATS, REACH_GLOBALS, REACH_LOCALS } Reach;

/* state.c */
int tracer_depth(const Tracer *t);
Site tracer_site(Tracer *t, const IrNode *node);
void tracer_watch(Tracer *t, const Sym **cell);
const Sym *tracer_unknown(Tracer *t, const IrType *type, const Sym *const *inputs, size_t count);
void tracer_effect(Tracer *t, const IrNode *node, EffectKind kind, const char *what, const Sym *inputs);
const Sym *tracer_count(Tracer *t, const IrNode *node, WorkOp work, const IrType *type, const Sym *result);
/* Whether the variable is followed by value rather than kept in memory. */
bool state_follows(const Tracer *t, const IrVar *var);
size_t state_slot(Tracer *t, const IrVar *var);
const Sym *state_get(Tracer *t, const State *state, size_t slot);
void state_set(Tracer *t, State *state, size_t slot, const Sym *value);
State state_copy(Tracer *t, const State *state);
/* Narrows the state to the paths on which `condition` holds. */
void state_assume(Tracer *t, State *state, const Sym *condition);
/* Joins `other`'s paths into the current state. */
void state_merge(Tracer *t, State other);
void state_park(Tracer *t, const IrNode *jump, const void *target);
void state_resume(Tracer *t, const void *target);
/* Forgets the variables that code which can't be followed may have set. */
void state_forget(Tracer *t, Reach reach);

/* memory.c */
const Sym *memory_object(Tracer *t, const IrVar *var);
const Sym *memory_new_object(Tracer *t, const IrVar *var);
const Sym *memory_read(Tracer *t, Access access);
void memory_write(Tracer *t, Access access, const Sym *value);
void memory_escape(Tracer *t, const Sym *value);
/* At the end of a loop: a pointer that escaped in it did so with each value that it takes. */
void memory_escape_later_values(Tracer *t, const Carried *carried);
/* After code that may have written whatever it can reach. */
void memory_clobber(Tracer *t, Reach reach);
/* A load made in `loop`, now at `address`, as seen once all of the loop's writes are known. */
const Sym *memory_reload(Trace *trace, const Loop *loop, const Sym *load, const Sym *address);

/* arithmetic.c */
const Sym *value_size_of(Tracer *t, const IrType *type);
const Sym *value_truth(Tracer *t, const Sym *value, const IrType *type);
/* Notes that the wrap of the unsigned scalars in `value` would show. */
void value_note_compared(const Sym *value);
const Sym *value_narrow(SymPool *pool, const Sym *value, const IrType *type);
const Sym *value_convert(Tracer *t, const IrNode *node, const Sym *value, const IrType *from,
                         const IrType *to);
const Sym *value_compare(Tracer *t, IrOp op, const IrType *type, const Sym *a, const Sym *b);
const Sym *value_unary(Tracer *t, const IrNode *node, const Sym *operand);
const Sym *value_binary(Tracer *t, const IrNode *node, IrOp op, const IrType *left_type, const Sym *left,
                        const IrType *right_type, const Sym *right);

/* expression.c, call.c, statement.c, loop.c */
const Sym *run_expression(Tracer *t, const IrNode *node);
const Sym *run_condition(Tracer *t, const IrNode *node);
/* Gives a variable that has just come into scope its first value, which may be NULL. */
void run_initialise(Tracer *t, const IrNode *node, const IrVar *var, const Sym *value);
const Sym *run_call(Tracer *t, const IrNode *node);
/* Runs an if, or an operator that chooses; returns the chosen value if both arms have one. */
const Sym *run_branches(Tracer *t, const IrNode *node, const Sym *condition, const IrNode *then,
                        const IrNode *otherwise);
const Sym *run_statement(Tracer *t, const IrNode *node);
/* Runs `body` as the frame's function, and returns its result. */
const Sym *run_frame(Tracer *t, Frame *frame, const IrNode *body);
void run_loop(Tracer *t, const IrNode *node);

/* induction.c: finds the formulas of the loop's scalars and its trip count, and rewrites with them
   everything recorded from `first_cell` on. `test` is the watched cell that holds the loop's condition. */
void induction_solve(Tracer *t, Loop *loop, size_t first_cell, const Sym **test);

#endif
