/* The loop IR: one C file as typed trees, with macros expanded, conversions explicit and every loop in one
   form. It holds no libclang state, so it can be printed, stored and passed between processes. */
#ifndef FEATURES_IR_IR_H
#define FEATURES_IR_IR_H

#include "base/diag.h"
#include "base/file.h"
#include "base/strbuf.h"

#include <stdint.h>

/* Deepest tree of statements and expressions. */
enum { IR_MAX_NESTING = 2000 };

typedef struct IrVar IrVar;
typedef struct IrNode IrNode;
typedef struct IrUnit IrUnit;
/* See detail.h. Pointers to these are NULL unless the unit was parsed in detail. */
typedef struct IrRecord IrRecord;
typedef struct IrSignature IrSignature;
typedef struct IrVarDetail IrVarDetail;
typedef struct IrNodeDetail IrNodeDetail;

typedef struct {
    int line, column; /* from 1; columns count bytes */
} IrPos;

typedef enum {
    TYPE_OTHER, /* vectors, atomics and whatever else has a size but no structure for us */
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_COMPLEX,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_RECORD,
    TYPE_FUNCTION,
} IrTypeKind;

typedef struct IrType {
    int id; /* index in IrUnit.types */
    IrTypeKind kind;
    bool is_unsigned, is_const, is_restrict, is_volatile, is_union;
    int64_t bytes;           /* 0 if unknown or variable */
    int64_t length;          /* of an array; 0 if unknown or variable */
    const IrVar *length_var; /* a hidden variable that holds a variable length */
    const struct IrType *target;
    const char *name; /* of a record; in detail, also of an arithmetic type */
    const IrRecord *record;
    const IrSignature *signature;
    const char *alias; /* the typedef that it was written as, which stands for `aliased` */
    const struct IrType *aliased;
    bool is_system_alias;
} IrType;

typedef enum { STORAGE_LOCAL, STORAGE_PARAM, STORAGE_STATIC, STORAGE_EXTERN } IrStorage;

struct IrVar {
    int id; /* index in IrUnit.vars */
    const char *name;
    const IrType *type;
    IrStorage storage;
    bool address_taken, is_assigned; /* anywhere in the unit, the initialiser aside */
    const IrNode *init;              /* of a static or extern scalar */
    const IrVarDetail *detail;
};

typedef enum {
    OP_NONE,
    OP_ADD,
    OP_SUB,
    OP_MUL,
    OP_DIV,
    OP_REM,
    OP_SHL,
    OP_SHR,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_LT,
    OP_LE,
    OP_GT,
    OP_GE,
    OP_EQ,
    OP_NE,
    OP_LOGICAL_AND,
    OP_LOGICAL_OR,
    OP_COMMA,
    OP_NEGATE,
    OP_COMPLEMENT,
    OP_NOT,
} IrOp;

/* Each kind with its kids; "?" marks one that may be NULL. */
typedef enum {
    IR_OPAQUE,      /* kids...; `name` says what isn't understood */
    IR_INT,         /* `value` */
    IR_REAL,        /* `name` is the literal's value */
    IR_STRING,      /* a string literal */
    IR_VAR,         /* `var` */
    IR_FUNCTION,    /* `name` */
    IR_UNARY,       /* `op` operand */
    IR_BINARY,      /* left `op` right */
    IR_ASSIGN,      /* target `op`= source; `value` is 1 if it yields the old value, as x++ does */
    IR_CONDITIONAL, /* condition, then, else */
    IR_CAST,        /* operand; from an array it gives the first element's address */
    IR_INDEX,       /* pointer, index */
    IR_MEMBER,      /* record; `name` at `value` bytes. A bit-field has the op OP_AND. */
    IR_DEREF,       /* pointer */
    IR_ADDRESS,     /* object */
    IR_CALL,        /* function, arguments...; `value` is a set of IrCallFlag */
    IR_LIST,        /* initialisers... */
    IR_BLOCK,       /* statements...; with a type, a statement expression */
    IR_DECLARE,     /* `var` = initialiser? */
    IR_IF,          /* condition, then, else? */
    IR_LOOP,        /* see IrLoopKid; `value` is 1 if it tests at the bottom, as do-while does */
    IR_SWITCH,      /* subject, body */
    IR_CASE,        /* low?, high?: marks a place in its switch; `default` has neither */
    IR_BREAK,
    IR_CONTINUE,
    IR_RETURN, /* result? */
    IR_GOTO,   /* `name` */
    IR_LABEL,  /* `name`: marks a place */
} IrKind;

typedef enum { LOOP_INIT, LOOP_CONDITION, LOOP_STEP, LOOP_BODY, LOOP_KID_COUNT } IrLoopKid;
typedef enum { CALL_NO_RETURN = 1, CALL_CONST = 2 } IrCallFlag;

struct IrNode {
    IrKind kind;
    IrOp op;
    const IrType *type; /* NULL for a statement */
    IrPos pos, end;     /* `end` is the last byte of a loop */
    int64_t value;
    const char *name;
    const IrVar *var;
    size_t count;
    const IrNode **kids;
    const IrNodeDetail *detail; /* NULL also where there is nothing to add */
};

typedef enum { TOKEN_PUNCTUATION, TOKEN_KEYWORD, TOKEN_IDENTIFIER, TOKEN_LITERAL } IrTokenKind;

/* A token as written, outside comments and directives: what the effort model counts. */
typedef struct {
    IrPos pos;
    uint32_t spelling; /* see ir_token_spelling */
    IrTokenKind kind;
} IrToken;

typedef struct {
    const char *name, *file;
    const IrUnit *unit;
    IrPos pos, body_pos, end;
    bool is_static, in_main_file;
    const char *error; /* why code may be missing from it, or NULL */
    bool over_limit;   /* the error is our nesting limit, not a parse error */
    const IrVar **params;
    size_t param_count;
    const IrType *result; /* only in detail */
    const IrNode *body;
    const IrToken *tokens; /* of the body */
    size_t token_count;
} IrFunction;

typedef struct {
    IrPos pos;
    const char *text;
} IrNote;

/* A loop in the text that has no node, because the parser or a limit dropped it. */
typedef struct {
    IrPos pos;
    const char *function, *reason;
    bool over_limit;
} IrLostLoop;

typedef struct {
    const char *path;
    uint64_t hash;
} IrSourceFile;

struct IrUnit {
    const char *path;
    bool strict_aliasing;
    VEC(const IrType *) types;
    VEC(IrVar *) vars;
    VEC(const IrFunction *) functions;
    VEC(IrNote) comments;        /* what follows "gpuworth:" in a comment */
    VEC(IrNote) remarks;         /* only in detail: the main file's other comments, whole */
    VEC(const char *) messages;  /* parse errors and refusals */
    VEC(const char *) callbacks; /* functions whose address is taken */
    VEC(IrLostLoop) lost_loops;
    VEC(IrSourceFile) sources; /* the file and every header that it read */
    bool misses_header;
};

uint32_t ir_token_spelling(const char *text, size_t length);
bool ir_token_is(const IrToken *token, const char *text);
/* How many of the tokens, which are in order, start before `pos`. */
size_t ir_tokens_before(const IrToken *tokens, size_t count, IrPos pos);
bool ir_pos_before(IrPos a, IrPos b);
static inline bool ir_type_is_integer(const IrType *type) {
    return type->kind == TYPE_INT || type->kind == TYPE_BOOL;
}
static inline bool ir_type_is_scalar(const IrType *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_POINTER;
}
/* What an array, or an array of arrays, is made of; any other type is itself. */
static inline const IrType *ir_type_element(const IrType *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->target;
    return type;
}
/* The variable that an lvalue lies in without following a pointer, or NULL. */
const IrVar *ir_root_var(const IrNode *node);
/* The name of a directly called function, or NULL. */
const char *ir_callee_name(const IrNode *call);

/* Visits parents before kids; a visitor that returns false skips that node's kids. */
typedef bool (*IrVisitor)(const IrNode *node, void *context);
void ir_walk(const IrNode *node, IrVisitor visit, void *context);

/* Whether the expression holds an assignment, a call or a statement. */
bool ir_has_effects(const IrNode *expression);

/* An expression as C, for messages. */
const char *ir_text(Arena *arena, const IrNode *expression);
/* The stable text form of the main file's functions. */
void ir_dump(const IrUnit *unit, StrBuf *out);
/* Checks the shape that this header promises. */
bool ir_verify(const IrUnit *unit, Diag *diag);

/* A private form for worker processes and the cache, readable only by the same build. */
void ir_encode(const IrUnit *unit, StrBuf *out);
/* The unit borrows from `bytes`. NULL if they are cut short or inconsistent. */
IrUnit *ir_decode(Arena *arena, Bytes bytes);

#endif
