/* The brute-force oracle. It shares no code with the analyser. */
#include "tests/features/nest.h"

#include <string.h>

/* The parameters point into the middle of their arrays, so negative subscripts are valid. */
enum { CELLS = 640, ORIGIN = 200, MAX_STEPS = 20000, MAX_ITERATIONS = 48 };

typedef struct {
    int32_t of[VAR_COUNT];
} Scalars;

/* Which iterations of the claimed loop have touched a cell, numbered from 1. */
typedef struct {
    uint8_t reader, writer;
    bool has_many_readers;
} Touches;

typedef struct {
    Scalars scalars;
    int32_t cells[ARRAY_COUNT][CELLS];
    int steps;
    bool is_undefined, is_refuted, was_tried;
    const Claim *claim; /* NULL to run as written */
    Touches (*touches)[CELLS];
    uint8_t iteration;
} Machine;

typedef enum { FLOW_ON, FLOW_BREAK, FLOW_CONTINUE } Flow;

static int64_t evaluate(Machine *m, const Expr *e);

static void touch(Machine *m, Array array, int64_t cell, bool writes) {
    if (!m->touches || m->claim->is_accumulated[array] || m->claim->is_scratch[array])
        return;
    Touches *t = &m->touches[array][cell];
    const bool read_by_other = t->has_many_readers || (t->reader && t->reader != m->iteration);
    m->is_refuted |= (t->writer && t->writer != m->iteration) || (writes && read_by_other);
    t->has_many_readers = read_by_other;
    *(writes ? &t->writer : &t->reader) = m->iteration;
}

static int32_t *place_of(Machine *m, const Expr *e, bool writes) {
    if (e->kind == EXPR_VARIABLE)
        return &m->scalars.of[e->value];
    const Array array = e->kind == EXPR_WALKED ? ARRAY_A : (Array)e->value;
    const int64_t index = evaluate(m, e->left);
    int64_t cell = ORIGIN + index + (e->kind == EXPR_WALKED ? m->scalars.of[VAR_P] : 0);
    cell += array == ARRAY_G ? ROW_LENGTH * evaluate(m, e->right) : 0;
    m->is_undefined |= cell < 0 || cell >= CELLS ||
                       (array == ARRAY_G && (index < 0 || index >= ROW_LENGTH)) ||
                       (array == ARRAY_T && (index < 0 || index >= LOCAL_LENGTH));
    if (m->is_undefined)
        return &m->cells[array][0];
    touch(m, array, cell, writes);
    return &m->cells[array][cell];
}

/* Divisors and shift counts are always small positive numbers. */
static int64_t operate(ExprKind kind, int64_t a, int64_t b) {
    switch (kind) {
    case EXPR_ADD:
        return a + b;
    case EXPR_SUB:
        return a - b;
    case EXPR_MUL:
        return a * b;
    case EXPR_DIV:
        return b ? a / b : 0;
    case EXPR_REM:
        return b ? a % b : 0;
    case EXPR_SHIFT_RIGHT:
        return a >> b;
    case EXPR_BIT_AND:
        return a & b;
    case EXPR_BIT_XOR:
        return a ^ b;
    case EXPR_LESS:
        return a < b;
    case EXPR_AT_MOST:
        return a <= b;
    case EXPR_EQUAL:
        return a == b;
    case EXPR_UNEQUAL:
        return a != b;
    case EXPR_BOTH:
    case EXPR_EITHER:
        return b != 0;
    case EXPR_UNSIGNED_LESS:
        return (uint32_t)a < (uint32_t)b;
    case EXPR_UNSIGNED_REM:
        return b ? (uint32_t)a % b : 0;
    case EXPR_LARGER:
        return a > b ? a : b;
    case EXPR_UNSIGNED_CHAR:
        return a & 0xff;
    case EXPR_SIGNED_CHAR:
        return ((a + 0x80) & 0xff) - 0x80;
    case EXPR_NUMBER:
    case EXPR_VARIABLE:
    case EXPR_ELEMENT:
    case EXPR_WALKED:
        break;
    }
    return 0;
}

static int64_t evaluate(Machine *m, const Expr *e) {
    if (e->kind == EXPR_NUMBER)
        return e->value;
    if (e->kind <= EXPR_WALKED)
        return *place_of(m, e, false);
    const int64_t left = evaluate(m, e->left);
    if ((e->kind == EXPR_BOTH && !left) || (e->kind == EXPR_EITHER && left))
        return left != 0;
    const int64_t result = operate(e->kind, left, e->right ? evaluate(m, e->right) : 0);
    m->is_undefined |= result < INT32_MIN || result > INT32_MAX;
    return m->is_undefined ? 0 : result;
}

static Flow run_block(Machine *m, const Stmt *first);

/* Returns whether the loop goes on to its test. */
static bool run_iteration(Machine *m, const Stmt *loop) {
    if (run_block(m, loop->body) == FLOW_BREAK)
        return false;
    run_block(m, loop->step);
    return !m->is_undefined;
}

/* The scalars at the top of each iteration, and after the last. */
typedef struct {
    Scalars heads[MAX_ITERATIONS + 1];
    int count;
    bool broke_off;
} History;

static void run_in_order(Machine *m, const Stmt *loop, History *history) {
    for (int count = 0; (loop->form == FORM_DO && !count) || evaluate(m, loop->value); count++) {
        m->is_undefined |= count == MAX_ITERATIONS;
        if (m->is_undefined)
            return;
        if (history)
            history->heads[history->count++] = m->scalars;
        if (!run_iteration(m, loop)) {
            if (history)
                history->broke_off = true;
            return;
        }
    }
}

/* A scalar has a formula if it steps evenly, or if an iteration sets it whatever it was before. */
static bool follows_formula(const Machine *start, const Stmt *loop, const History *history, int variable) {
    const uint32_t mask = variable == VAR_C ? 0xff : UINT32_MAX;
    bool is_even = true;
    for (int k = 2; k <= history->count; k++)
        is_even &=
            !(((uint32_t)history->heads[k].of[variable] - 2U * (uint32_t)history->heads[k - 1].of[variable] +
               (uint32_t)history->heads[k - 2].of[variable]) &
              mask);
    for (int k = 0; !is_even && k < history->count; k++) {
        Machine m = *start;
        m.claim = NULL;
        m.scalars = history->heads[k];
        m.scalars.of[variable] ^= 1;
        if (run_iteration(&m, loop) && m.scalars.of[variable] != history->heads[k + 1].of[variable])
            return false;
    }
    return true;
}

static void run_backwards(Machine *m, const Stmt *loop, const History *history) {
    const Claim *claim = m->claim;
    const Machine start = *m;
    Machine last = start;
    Touches touches[ARRAY_COUNT][CELLS] = {0};
    m->touches = touches;
    for (int k = history->count; k-- > 0;) {
        for (int v = 0; v < VAR_COUNT; v++)
            if (!claim->is_reduced[v])
                m->scalars.of[v] = (claim->has_formula[v] ? history->heads[k] : start.scalars).of[v];
        for (int array = 0; array < ARRAY_COUNT; array++)
            if (claim->is_scratch[array])
                memcpy(m->cells[array], start.cells[array], sizeof *m->cells);
        m->iteration = (uint8_t)(k + 1);
        evaluate(m, loop->form == FORM_DO ? &(Expr){0} : loop->value);
        run_iteration(m, loop);
        if (k + 1 == history->count)
            last = *m;
    }
    m->touches = NULL;
    for (int v = 0; v < VAR_COUNT; v++)
        if (!claim->is_reduced[v])
            m->scalars.of[v] = last.scalars.of[v];
    for (int array = 0; array < ARRAY_COUNT; array++)
        if (claim->is_scratch[array])
            memcpy(m->cells[array], last.cells[array], sizeof *m->cells);
}

static void run_as_claimed(Machine *m, const Stmt *loop) {
    Machine rehearsal = *m;
    History history = {0};
    rehearsal.claim = NULL;
    run_in_order(&rehearsal, loop, &history);
    history.heads[history.count] = rehearsal.scalars;
    m->is_undefined |= rehearsal.is_undefined;
    if (m->is_undefined)
        return;
    m->was_tried |= history.count > 1;
    m->is_refuted |= history.broke_off;
    for (int v = 0; v < VAR_COUNT; v++)
        m->is_refuted |= m->claim->has_formula[v] && !follows_formula(m, loop, &history, v);
    run_backwards(m, loop, &history);
}

static Flow run_statement(Machine *m, const Stmt *s) {
    switch (s->kind) {
    case STMT_ASSIGN: {
        const int64_t value = evaluate(m, s->value);
        const bool is_narrow = s->target->kind == EXPR_VARIABLE && s->target->value == VAR_C;
        *place_of(m, s->target, true) = (int32_t)(is_narrow ? value & 0xff : value);
        break;
    }
    case STMT_IF:
        return run_block(m, evaluate(m, s->value) ? s->body : s->otherwise);
    case STMT_LOOP:
        run_block(m, s->init);
        if (m->claim && m->claim->loop == s)
            run_as_claimed(m, s);
        else
            run_in_order(m, s, NULL);
        break;
    case STMT_BREAK:
        return FLOW_BREAK;
    case STMT_CONTINUE:
        return FLOW_CONTINUE;
    }
    return FLOW_ON;
}

static Flow run_block(Machine *m, const Stmt *first) {
    Flow flow = FLOW_ON;
    for (const Stmt *s = first; s && flow == FLOW_ON && !m->is_undefined; s = s->next) {
        m->is_undefined |= ++m->steps > MAX_STEPS;
        flow = run_statement(m, s);
    }
    return flow;
}

static bool same_results(const Nest *nest, const Machine *a, const Machine *b) {
    for (int v = 0; v < VAR_COUNT; v++)
        if (nest->is_returned[v] && a->scalars.of[v] != b->scalars.of[v])
            return false;
    return memcmp(a->cells, b->cells, (nest->returns_local ? ARRAY_COUNT : ARRAY_T) * sizeof *a->cells) == 0;
}

Trial nest_try(const Nest *nest, const Claim *claim, int n, int m) {
    Machine written = {
        .scalars = {{[VAR_N] = n, [VAR_M] = m, [VAR_S] = 1, [VAR_V] = m, [VAR_C] = 253, [VAR_U] = 2}}};
    uint32_t noise = (uint32_t)(31 * n + m);
    for (int array = 0; array < ARRAY_T; array++)
        for (int cell = 0; cell < CELLS; cell++) {
            noise = noise * 1664525U + 1013904223U;
            written.cells[array][cell] = (int32_t)(noise >> 29) - (array == ARRAY_X ? 1 : 3);
        }
    Machine reordered = written;
    reordered.claim = claim;
    run_block(&written, nest->body);
    if (written.is_undefined)
        return TRIAL_VOID;
    run_block(&reordered, nest->body);
    /* In another order a partial sum may overflow, and a value that nothing needs may be anything. */
    if (reordered.is_refuted || reordered.is_undefined)
        return reordered.is_refuted ? TRIAL_REFUTED : TRIAL_VOID;
    return !same_results(nest, &written, &reordered) ? TRIAL_REFUTED
           : reordered.was_tried                     ? TRIAL_HELD
                                                     : TRIAL_VOID;
}
