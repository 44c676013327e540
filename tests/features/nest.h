/* Random loop nests as small trees, which can be printed as C and run by brute force. */
#ifndef TESTS_FEATURES_NEST_H
#define TESTS_FEATURES_NEST_H

#include "base/strbuf.h"

#include <stdbool.h>
#include <stdint.h>

/* The scalars: sizes, counters, three ints, an unsigned char, an unsigned and a pointer into `a`. */
typedef enum {
    VAR_N,
    VAR_M,
    VAR_I,
    VAR_J,
    VAR_K,
    VAR_R,
    VAR_S,
    VAR_V,
    VAR_C,
    VAR_U,
    VAR_P,
    VAR_COUNT
} Variable;
/* Two arrays, one with declared rows, a table of indices that is only read, and a local. */
typedef enum { ARRAY_A, ARRAY_B, ARRAY_G, ARRAY_X, ARRAY_T, ARRAY_COUNT } Array;
enum { ROW_LENGTH = 12, LOCAL_LENGTH = 8 };

extern const char *const nest_variable_names[VAR_COUNT], *const nest_array_names[ARRAY_COUNT];

typedef enum {
    EXPR_NUMBER,   /* `value` */
    EXPR_VARIABLE, /* `value` */
    EXPR_ELEMENT,  /* the array `value` at `left`; for ARRAY_G, in the row `right` */
    EXPR_WALKED,   /* p[left] */
    EXPR_ADD,
    EXPR_SUB,
    EXPR_MUL,
    EXPR_DIV,
    EXPR_REM,
    EXPR_SHIFT_RIGHT,
    EXPR_BIT_AND,
    EXPR_BIT_XOR,
    EXPR_LESS,
    EXPR_AT_MOST,
    EXPR_EQUAL,
    EXPR_UNEQUAL,
    EXPR_BOTH,
    EXPR_EITHER,
    EXPR_UNSIGNED_LESS,
    EXPR_UNSIGNED_REM,
    EXPR_LARGER, /* by a helper function */
    EXPR_UNSIGNED_CHAR,
    EXPR_SIGNED_CHAR,
} ExprKind;

typedef struct Expr {
    ExprKind kind;
    int value;
    const struct Expr *left, *right;
} Expr;

typedef enum { STMT_ASSIGN, STMT_IF, STMT_LOOP, STMT_BREAK, STMT_CONTINUE } StmtKind;
typedef enum { FORM_FOR, FORM_WHILE, FORM_DO, FORM_FOREVER, FORM_COUNT } LoopForm;

typedef struct Stmt {
    StmtKind kind;
    const Expr *target, *value; /* `value` is also the condition of an if or a loop */
    bool by_helper;             /* an assignment made through a pointer, in a callee */
    LoopForm form;
    int line; /* of a loop, once printed */
    struct Stmt *init, *step, *body, *otherwise, *next;
} Stmt;

typedef struct {
    Stmt *body;
    VEC(Stmt *) loops;
    bool is_returned[VAR_COUNT]; /* the scalars that are still needed after the nest */
    bool returns_local;
} Nest;

/* The same seed gives the same nest. */
Nest nest_generate(Arena *arena, uint64_t seed);

/* C text, with its number of lines. */
typedef struct {
    StrBuf text;
    int lines;
} Listing;

/* Appends the nest as the function `name`, after the helpers if the listing is empty. */
void nest_print(Listing *listing, const Nest *nest, const char *name);

/* That one loop's iterations can run in any order, given what is listed here. */
typedef struct {
    const Stmt *loop;
    bool has_formula[VAR_COUNT], is_reduced[VAR_COUNT]; /* all other scalars are private */
    bool is_accumulated[ARRAY_COUNT], is_scratch[ARRAY_COUNT];
} Claim;

typedef enum { TRIAL_VOID, TRIAL_HELD, TRIAL_REFUTED } Trial;

/* Runs the nest as written, and again with the loop's iterations backwards and privatised. The claim is
   refuted if the results differ or two iterations conflict in an array. The trial is void if the nest has
   undefined behaviour or doesn't end, or if the loop never has two iterations. */
Trial nest_try(const Nest *nest, const Claim *claim, int n, int m);

#endif
