/* The choices lean towards what real loops do, so that many nests are parallel and the rest only just fail.
 */
#include "tests/features/nest.h"

#include "base/hash.h"

enum { MAX_DEPTH = 3 };

typedef struct {
    Arena *arena;
    uint64_t seed, draws;
    Nest nest;
    int depth;
    LoopForm form;            /* of the innermost loop */
    const Expr *last_element; /* reused, so that updates and near misses are common */
} Generator;

static int below(Generator *g, int count) {
    uint64_t bits = hash_word(hash_word(HASH_SEED, g->seed), ++g->draws);
    bits = (bits ^ bits >> 31) * UINT64_C(0x9e3779b97f4a7c15);
    return (int)((bits >> 33) % (uint64_t)count);
}

static bool one_in(Generator *g, int count) {
    return below(g, count) == 0;
}

static const Expr *make(Generator *g, ExprKind kind, int value, const Expr *left, const Expr *right) {
    return arena_copy(g->arena, &(Expr){kind, value, left, right}, 1, sizeof(Expr));
}

static const Expr *number(Generator *g, int value) {
    return make(g, EXPR_NUMBER, value, NULL, NULL);
}

static const Expr *variable(Generator *g, int which) {
    return make(g, EXPR_VARIABLE, which, NULL, NULL);
}

static const Expr *binary(Generator *g, ExprKind kind, const Expr *left, const Expr *right) {
    return make(g, kind, 0, left, right);
}

/* `left` combined with a number from `low` to `high`. */
static const Expr *with_number(Generator *g, ExprKind kind, const Expr *left, int low, int high) {
    return binary(g, kind, left, number(g, low + below(g, high - low + 1)));
}

/* Draws are made in sequence, since C leaves the order of arguments open. */
static const Expr *pair(Generator *g, ExprKind kind, const Expr *(*first)(Generator *),
                        const Expr *(*second)(Generator *)) {
    const Expr *left = first(g);
    return binary(g, kind, left, second(g));
}

static const Expr *size(Generator *g) {
    return variable(g, one_in(g, 3) ? VAR_M : VAR_N);
}

static const Expr *counter(Generator *g) {
    return g->depth ? variable(g, VAR_I + (one_in(g, 2) ? g->depth - 1 : below(g, g->depth))) : size(g);
}

static const Expr *scalar(Generator *g) {
    return variable(g, one_in(g, 6) ? VAR_I + below(g, MAX_DEPTH) : VAR_R + below(g, VAR_C - VAR_R + 1));
}

static const Expr *small(Generator *g) {
    return number(g, below(g, 5));
}

static const Expr *affine(Generator *g) {
    const Expr *e = one_in(g, 10) ? scalar(g) : counter(g);
    if (one_in(g, 5))
        e = with_number(g, EXPR_MUL, e, -2, 4);
    if (one_in(g, 6))
        e = binary(g, EXPR_ADD, e, one_in(g, 2) ? counter(g) : size(g));
    return one_in(g, 3) ? with_number(g, EXPR_ADD, e, -2, 2) : e;
}

static const Expr *flat(Generator *g) {
    const Expr *e = variable(g, VAR_I);
    for (int depth = 1; depth < (g->depth < 2 ? 2 : g->depth); depth++) {
        if (one_in(g, 6))
            e = with_number(g, EXPR_ADD, e, -1, 1);
        const Expr *length = one_in(g, 5) ? number(g, 4) : size(g);
        if (one_in(g, 6))
            length = with_number(g, EXPR_ADD, length, -1, 2);
        e = binary(g, EXPR_MUL, e, length);
        e = binary(g, EXPR_ADD, e, depth < g->depth ? variable(g, VAR_I + depth) : small(g));
    }
    return one_in(g, 4) ? with_number(g, EXPR_ADD, e, -1, 1) : e;
}

static const Expr *wrapped(Generator *g) {
    const ExprKind kind = one_in(g, 2) ? EXPR_UNSIGNED_CHAR : EXPR_SIGNED_CHAR;
    const Expr *e = affine(g);
    return binary(
        g, kind, one_in(g, 2) ? binary(g, EXPR_MUL, e, number(g, 64)) : with_number(g, EXPR_ADD, e, 124, 126),
        NULL);
}

static const Expr *subscript(Generator *g) {
    static const ExprKind shrinking[] = {EXPR_DIV, EXPR_REM, EXPR_SHIFT_RIGHT, EXPR_BIT_AND,
                                         EXPR_UNSIGNED_REM};
    const int choice = below(g, 20);
    if (choice < 2) {
        const ExprKind kind = shrinking[below(g, COUNT_OF(shrinking))];
        return with_number(g, kind, affine(g), 1, 7);
    }
    return choice < 6    ? flat(g)
           : choice == 6 ? wrapped(g)
           : choice == 7 ? make(g, EXPR_ELEMENT, ARRAY_X, affine(g), NULL)
           : choice == 8 ? small(g)
           : choice == 9 ? scalar(g)
                         : affine(g);
}

static const Expr *element(Generator *g) {
    const Expr *last = g->last_element;
    const int choice = below(g, 12);
    if (last && choice < 3)
        return last;
    if (last && choice == 3)
        return make(g, last->kind, last->value, with_number(g, EXPR_ADD, last->left, -2, 2), last->right);
    const Expr *index = choice == 4    ? small(g)
                        : choice > 6   ? subscript(g)
                        : one_in(g, 3) ? small(g)
                                       : counter(g);
    g->last_element = choice == 4   ? binary(g, EXPR_WALKED, index, NULL)
                      : choice == 5 ? make(g, EXPR_ELEMENT, ARRAY_T, index, NULL)
                      : choice == 6 ? make(g, EXPR_ELEMENT, ARRAY_G, index, affine(g))
                                    : make(g, EXPR_ELEMENT, choice % 2 ? ARRAY_A : ARRAY_B, index, NULL);
    return g->last_element;
}

static const Expr *datum(Generator *g) {
    const int choice = below(g, 10);
    return choice < 3   ? element(g)
           : choice < 6 ? make(g, EXPR_ELEMENT, ARRAY_X, subscript(g), NULL)
           : choice < 7 ? scalar(g)
           : choice < 9 ? affine(g)
                        : small(g);
}

static const Expr *value(Generator *g) {
    return one_in(g, 3) ? pair(g, one_in(g, 4) ? EXPR_MUL : EXPR_ADD, datum, datum) : datum(g);
}

static const Expr *condition(Generator *g) {
    const int choice = below(g, 12);
    const ExprKind comparison = (ExprKind)(EXPR_LESS + below(g, 4));
    if (choice == 0)
        return pair(g, one_in(g, 2) ? EXPR_BOTH : EXPR_EITHER, condition, condition);
    if (choice == 1)
        return with_number(g, EXPR_UNSIGNED_LESS, one_in(g, 2) ? variable(g, VAR_U) : affine(g), 1, 6);
    if (choice < 4)
        return with_number(g, comparison, with_number(g, EXPR_REM, affine(g), 2, 3), 0, 1);
    return choice < 7 ? pair(g, comparison, datum, datum)
                      : pair(g, comparison, affine, choice < 9 ? affine : small);
}

static Stmt *statement_of(Generator *g, Stmt statement) {
    return arena_copy(g->arena, &statement, 1, sizeof statement);
}

static Stmt *assign(Generator *g, const Expr *target, const Expr *source) {
    return statement_of(g, (Stmt){.kind = STMT_ASSIGN, .target = target, .value = source});
}

static Stmt *then(Stmt *first, Stmt *second) {
    Stmt *last = first;
    while (last->next)
        last = last->next;
    last->next = second;
    return first;
}

static Stmt *assignment(Generator *g) {
    static const ExprKind folds[] = {EXPR_ADD, EXPR_ADD,     EXPR_ADD,   EXPR_SUB,
                                     EXPR_MUL, EXPR_BIT_XOR, EXPR_LARGER};
    const bool is_scalar = one_in(g, 3);
    const Expr *target = is_scalar ? variable(g, VAR_R + below(g, VAR_C - VAR_R + 1)) : element(g);
    const Expr *source = value(g);
    if (one_in(g, 2)) {
        const ExprKind fold = folds[below(g, COUNT_OF(folds))];
        source = one_in(g, 6) ? binary(g, fold, source, target) : binary(g, fold, target, source);
    }
    Stmt *made = assign(g, target, source);
    made->by_helper = !is_scalar && one_in(g, 6);
    return made;
}

static Stmt *induction(Generator *g) {
    const Expr *target = variable(g, VAR_R + below(g, VAR_COUNT - VAR_R));
    if (one_in(g, 5))
        return assign(g, target, affine(g));
    return assign(g, target,
                  one_in(g, 6) ? binary(g, EXPR_ADD, target, size(g))
                               : with_number(g, EXPR_ADD, target, -1, 2));
}

static Stmt *block(Generator *g, int most);

static Stmt *branch(Generator *g) {
    Stmt made = {.kind = STMT_IF, .value = condition(g)};
    if (g->depth && one_in(g, 3)) {
        made.body = statement_of(
            g, (Stmt){.kind = g->form == FORM_FOR && !one_in(g, 3) ? STMT_CONTINUE : STMT_BREAK});
        /* As a loop's first statement, a break would be part of its test. */
        return made.body->kind == STMT_BREAK ? then(assignment(g), statement_of(g, made))
                                             : statement_of(g, made);
    }
    made.body = block(g, 2);
    made.otherwise = one_in(g, 3) ? block(g, 1) : NULL;
    return statement_of(g, made);
}

static Stmt *extreme(Generator *g) {
    const Expr *best = one_in(g, 3) ? element(g) : variable(g, VAR_R + below(g, 3)), *candidate = datum(g);
    Stmt *update = assign(g, best, one_in(g, 6) ? datum(g) : candidate);
    return statement_of(
        g, (Stmt){.kind = STMT_IF, .value = binary(g, EXPR_LESS, best, candidate), .body = update});
}

static Stmt *loop_header(Generator *g) {
    const Expr *own = variable(g, VAR_I + g->depth);
    const Expr *low = one_in(g, 4) ? affine(g) : number(g, one_in(g, 4));
    const Expr *high = one_in(g, 4) ? affine(g) : one_in(g, 5) ? number(g, 2 + below(g, 7)) : size(g);
    const Expr *stride = one_in(g, 12) ? size(g) : number(g, one_in(g, 5) ? 2 + below(g, 2) : 1);
    const bool down = one_in(g, 4);
    const ExprKind comparison = one_in(g, 5) ? EXPR_AT_MOST : one_in(g, 10) ? EXPR_UNEQUAL : EXPR_LESS;
    Stmt *made =
        statement_of(g, (Stmt){.kind = STMT_LOOP,
                               .form = one_in(g, 3) ? (LoopForm)below(g, FORM_COUNT) : FORM_FOR,
                               .value = binary(g, comparison, down ? low : own, down ? own : high),
                               .init = assign(g, own, down ? high : low),
                               .step = assign(g, own, binary(g, down ? EXPR_SUB : EXPR_ADD, own, stride))});
    VEC_PUSH(g->arena, &g->nest.loops, made);
    return made;
}

/* Writes the local array, not always all of it. */
static Stmt *fill(Generator *g) {
    Stmt *made = loop_header(g);
    g->depth++;
    made->body = assign(g, make(g, EXPR_ELEMENT, ARRAY_T, variable(g, VAR_I + g->depth - 1), NULL), datum(g));
    g->depth--;
    g->last_element =
        make(g, EXPR_ELEMENT, ARRAY_T, one_in(g, 2) ? small(g) : made->body->target->left, NULL);
    return made;
}

static Stmt *loop(Generator *g) {
    Stmt *made = loop_header(g);
    const LoopForm outer = g->form;
    g->form = made->form;
    g->depth++;
    if (one_in(g, 8))
        made->value = binary(g, EXPR_BOTH, made->value, condition(g));
    made->body = block(g, 3);
    g->depth--;
    g->form = outer;
    return made;
}

static Stmt *statement(Generator *g) {
    const int choice = below(g, 20);
    if (choice < 6 && g->depth < MAX_DEPTH && g->nest.loops.count < 5)
        return choice ? loop(g) : fill(g);
    return choice < 13 ? assignment(g) : choice < 16 ? induction(g) : choice < 19 ? branch(g) : extreme(g);
}

static Stmt *block(Generator *g, int most) {
    Stmt *first = statement(g);
    for (int more = below(g, most); more > 0; more--)
        then(first, statement(g));
    return first;
}

Nest nest_generate(Arena *arena, uint64_t seed) {
    Generator g = {.arena = arena, .seed = seed};
    Stmt *before = one_in(&g, 4) ? statement(&g) : induction(&g);
    g.nest.body = then(before, loop(&g));
    for (int i = VAR_I; i <= VAR_U; i++)
        g.nest.is_returned[i] = one_in(&g, 2);
    g.nest.returns_local = one_in(&g, 4);
    return g.nest;
}
