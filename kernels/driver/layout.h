/* The memory that a function reaches from its parameters and globals, and what it does with each number
   there. It holds for all sizes. */
#ifndef KERNELS_DRIVER_LAYOUT_H
#define KERNELS_DRIVER_LAYOUT_H

#include "features/ir/detail.h"
#include "features/subject.h"

typedef struct Block Block;

/* Bit flags. */
typedef enum {
    USE_VALUE = 1,
    USE_CONDITION = 2,
    USE_THRESHOLD = 4, /* data is compared with it */
    USE_ADDRESS = 8,
    USE_BOUND = 16, /* it decides how much work is done */
} Use;

typedef struct {
    const Access *access;
    Trace *trace;
    bool is_setup; /* made by the set-up function */
} Touch;

typedef VEC(Touch) Touches;

/* `count` adjacent numbers or pointers in each element of a block. */
typedef struct {
    Block *block;
    size_t id;         /* index in Layout.slots */
    const char *name;  /* "x", "grid.size.rows" */
    const char *field; /* its last part; NULL unless it is a member */
    const IrType *type;
    int64_t offset_bytes, count;
    Block *target; /* of a pointer that is used */
    bool is_used;
    bool is_swept; /* it is reached at an address that isn't fixed */
    unsigned uses;
    const Touch *first_read;
    const Loop *bounded; /* a loop whose length it gives */
    bool starts_rows;    /* that loop runs from one element to the next */
    bool scatters;       /* it says where a value is stored, not added */
    Touches writes;
} Slot;

typedef VEC(Slot *) Slots;

/* An array of elements: a variable, or what each pointer in a slot points to. */
struct Block {
    size_t id; /* index in Layout.blocks, where it follows its parent */
    const char *name;
    const IrVar *var;
    const IrNode *init; /* of a global */
    Slot *parent;
    int depth; /* pointers followed to reach it */
    const IrType *element;
    const char *declared; /* its length, as a formula in the parameters; or NULL */
    bool is_fixed;        /* that length is a fact, not a hint as in `float a[3]` */
    bool is_local;        /* the function's own, or in a constant */
    bool is_written;
    const char *hidden_use; /* completes "the function ...", if code that wasn't followed is given it */
    Slots slots;
    Touches touches;
};

/* A number at a fixed place, which --param can name. */
typedef struct {
    const char *name;
    const char *alias; /* what the analyser calls it */
    Slot *slot;
    int64_t offset_bytes; /* in its block */
    unsigned uses;
} Setting;

typedef struct {
    Arena *arena;
    Subject *subject;
    Trace *trace;
    const IrFunction *setup; /* or NULL */
    VEC(Block *) blocks;
    Slots slots;
    VEC(Setting) settings;
    Block **params;
    Block *result; /* NULL unless it returns numbers */
    bool divides;  /* or takes roots, of real numbers */
    Map by_var, targets;
    Diag fault; /* the first thing met that can't be given inputs */
} Layout;

/* `setup` may be NULL. Fails on parameters that no input can be made for. */
bool layout_find(Arena *arena, Subject *subject, const IrFunction *setup, Layout *layout, Diag *diag);

/* The slots that an atom of kind SYM_ENTRY or SYM_LOAD may come from. */
Slots layout_slots_of(Layout *layout, const Sym *atom);
/* The index of the setting that such an atom reads, or -1. */
int layout_setting_of(Layout *layout, const Sym *atom);

/* For layout_uses.c. */
typedef VEC(Block *) Blocks;
/* The blocks that an address may lie in. */
Blocks layout_blocks_at(Layout *layout, const Sym *address);
Slots layout_slots_at(Layout *layout, const Sym *address, const IrType *type, const char *field);
/* Makes the setting, if the atom is at a fixed place. Returns its index, or -1. */
int layout_add_setting(Layout *layout, const Sym *atom);
/* Records the trace's accesses and, unless it is the set-up function's, the uses of all that it reads. */
void layout_add_uses(Layout *layout, Trace *trace, bool is_setup);

static inline bool block_is_global(const Block *block) {
    return block->var && block->var->storage >= STORAGE_STATIC;
}
/* A number or pointer that is passed as an argument, and needs no memory. */
static inline bool block_is_argument(const Block *block) {
    return block->var && block->var->storage == STORAGE_PARAM && !block->is_local &&
           ir_type_is_scalar(block->element) && block->element->kind != TYPE_COMPLEX;
}

#endif
