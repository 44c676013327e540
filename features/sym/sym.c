/* Sharing and polynomial arithmetic. What outgrows 64 bits or the limits below becomes an opaque operation.
 */
#include "features/sym/sym.h"

#include "base/hash.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_TERMS = 48, MAX_FACTORS = 8, MAX_CLAUSES = 512 };

static uint64_t hash_of(const Sym *s) {
    uint64_t hash = hash_word(hash_word(s->kind * 64U + s->op, (uint64_t)s->value), map_key(s->ref));
    for (size_t i = 0; i < s->count; i++)
        hash = hash_word(hash, (uint64_t)s->args[i]->id);
    if (s->kind != SYM_SUM)
        return s->name && s->kind == SYM_OP ? hash_text(hash, s->name) : hash;
    for (size_t i = 0; i < s->term_count; i++)
        hash = hash_word(hash_word(hash, (uint64_t)s->terms[i].atom->id), (uint64_t)s->terms[i].coefficient);
    return hash_word(hash, (uint64_t)s->constant);
}

static bool same_type(const IrType *a, const IrType *b) {
    return a == b ||
           (a && b && a->kind == b->kind && a->bytes == b->bytes && a->is_unsigned == b->is_unsigned);
}

static bool same_shape(const void *stored, const void *wanted) {
    const Sym *a = stored, *b = wanted;
    if (a->kind != b->kind || a->op != b->op || a->ref != b->ref || a->value != b->value ||
        a->count != b->count || a->own_level != b->own_level ||
        (sym_is_opaque(a) && a->is_twin != b->is_twin) || !same_type(a->type, b->type))
        return false;
    for (size_t i = 0; i < a->count; i++)
        if (a->args[i] != b->args[i])
            return false;
    if (a->kind == SYM_OP)
        return a->work == b->work &&
               (a->name == b->name || (a->name && b->name && strcmp(a->name, b->name) == 0));
    if (a->kind != SYM_SUM)
        return true;
    return a->constant == b->constant && a->term_count == b->term_count &&
           (!a->term_count || memcmp(a->terms, b->terms, a->term_count * sizeof(Term)) == 0);
}

static void bound(Sym *s, double low, double high) {
    s->low = fmax(s->low, low);
    s->high = fmin(s->high, high);
}

static void bound_by_type(Sym *s) {
    const IrType *type = s->type;
    if (!type || !ir_type_is_integer(type))
        return;
    const double span = type->kind == TYPE_BOOL ? 2 : ldexp(1, 8 * (int)type->bytes);
    if (type->is_unsigned)
        bound(s, 0, type->bytes <= 4 ? span - 1 : INFINITY);
    else if (type->bytes < 4)
        bound(s, -span / 2, span / 2 - 1);
}

static void bound_by_args(Sym *s) {
    const Sym *const *args = s->args;
    if (s->kind == SYM_SUM) {
        s->low = s->high = (double)s->constant;
        for (size_t i = 0; i < s->term_count; i++) {
            const double factor = (double)s->terms[i].coefficient;
            s->low += factor * (factor > 0 ? s->terms[i].atom->low : s->terms[i].atom->high);
            s->high += factor * (factor > 0 ? s->terms[i].atom->high : s->terms[i].atom->low);
        }
    } else if (sym_is_condition(s)) {
        bound(s, 0, 1);
    } else if (s->kind == SYM_COUNTER || s->kind == SYM_POWER) {
        bound(s, s->kind == SYM_POWER, INFINITY);
    } else if (s->kind == SYM_GROUP) {
        bound(s, args[0]->low, args[0]->high);
    } else if (s->kind == SYM_WRAP) {
        bound(s, 0, s->value < 53 ? ldexp(1, (int)s->value) - 1 : INFINITY);
    } else if (s->kind == SYM_SELECT) {
        bound(s, fmin(args[1]->low, args[2]->low), fmax(args[1]->high, args[2]->high));
    } else if (s->kind == SYM_REM) {
        const double largest = fmax(args[1]->high, -args[1]->low) - 1;
        bound(s, args[0]->low >= 0 ? 0 : -largest, largest);
    } else if ((s->kind == SYM_DIV || s->kind == SYM_FLOOR) && args[0]->low >= 0 && args[1]->low >= 0) {
        bound(s, 0, floor(args[0]->high / fmax(1, args[1]->low)));
    } else if (s->kind == SYM_OP && s->op == OP_AND) {
        for (size_t i = 0; i < s->count; i++)
            if (args[i]->low >= 0)
                bound(s, 0, args[i]->high);
    } else if (s->kind == SYM_PRODUCT) {
        double low = 1, high = 1;
        for (size_t i = 0; i < s->count; i++) {
            if (args[i]->low < 0)
                return;
            low *= args[i]->low;
            high *= args[i]->high;
        }
        bound(s, low, high);
    }
}

static void inherit(Sym *s, const Sym *part) {
    s->level = part->level > s->level ? part->level : s->level;
    s->data_level = part->data_level > s->data_level ? part->data_level : s->data_level;
    s->is_twin |= part->is_twin;
    s->height = part->height >= s->height ? part->height + 1 : s->height;
}

static const Sym *find_base(const Sym *address) {
    const Sym *base = NULL;
    for (size_t i = 0; i < address->term_count; i++) {
        if (!address->terms[i].atom->is_pointer)
            continue;
        if (base || address->terms[i].coefficient != 1)
            return NULL;
        base = address->terms[i].atom;
    }
    return base;
}

static void derive(SymPool *pool, Sym *s) {
    s->id = pool->count++;
    s->level = s->own_level;
    s->data_level = s->kind == SYM_COUNTER ? 0 : s->own_level;
    s->height = 0;
    s->is_twin &= sym_is_opaque(s);
    /* An unknown's arguments may come from a loop that has ended. */
    for (size_t i = 0; s->kind != SYM_UNKNOWN && i < s->count; i++)
        inherit(s, s->args[i]);
    for (size_t i = 0; s->kind == SYM_SUM && i < s->term_count; i++)
        inherit(s, s->terms[i].atom);
    if (sym_is_opaque(s) && s->kind != SYM_COUNTER)
        s->data_level = s->level;
    s->is_pointer = s->kind == SYM_OBJECT || s->kind == SYM_FUNCTION ||
                    (s->type && s->type->kind == TYPE_POINTER) ||
                    (s->kind == SYM_SELECT && (sym_base(s->args[1]) || sym_base(s->args[2])));
    s->base = find_base(s);
    s->clauses = s->kind < SYM_NOT || s->kind > SYM_OR
                     ? 1
                     : s->args[0]->clauses + (s->count > 1 ? s->args[1]->clauses : 0);
    if (s->kind != SYM_ENTRY || (s->low == 0 && s->high == 0 && !s->value)) {
        s->low = -INFINITY;
        s->high = INFINITY;
    }
    bound_by_type(s);
    bound_by_args(s);
    if (fabs(s->low) >= 0x1p53) /* no longer exact */
        s->low = s->low > 0 ? 0x1p52 : -INFINITY;
    if (fabs(s->high) >= 0x1p53)
        s->high = s->high > 0 ? INFINITY : -0x1p52;
}

const Sym *sym_atom(SymPool *pool, Sym shape) {
    const uint64_t hash = hash_of(&shape);
    Sym *s = map_get_by(&pool->shared, hash, &shape, same_shape);
    if (s)
        return s;
    s = arena_copy(pool->arena, &shape, 1, sizeof shape);
    s->args = arena_copy(pool->arena, shape.args, shape.count, sizeof *shape.args);
    if (s->kind == SYM_SUM) {
        s->terms = arena_copy(pool->arena, shape.terms, shape.term_count, sizeof(Term));
    } else {
        s->term_count = 1;
        s->terms = arena_copy(pool->arena, &(Term){1, s}, 1, sizeof(Term));
    }
    derive(pool, s);
    map_put_by(pool->arena, &pool->shared, hash, s, same_shape, s);
    return s;
}

const Sym *sym_unknown(SymPool *pool, const IrType *type, int level, const Sym *const *args, size_t count) {
    return sym_atom(pool, (Sym){.kind = SYM_UNKNOWN,
                                .type = type,
                                .value = ++pool->fresh_count,
                                .own_level = level,
                                .args = args,
                                .count = count});
}

const Sym *sym_op(SymPool *pool, IrOp op, WorkOp work, const IrType *type, const Sym *a, const Sym *b) {
    const bool commutes =
        op == OP_ADD || op == OP_MUL || op == OP_AND || op == OP_OR || op == OP_XOR || op == OP_EQ;
    const bool swap = commutes && b && b->id < a->id;
    return sym_atom(pool, (Sym){.kind = SYM_OP,
                                .op = op,
                                .work = work,
                                .type = type,
                                .count = b ? 2 : 1,
                                .args = (const Sym *[]){swap ? b : a, swap ? a : b}});
}

const Sym *sym_int(SymPool *pool, int64_t value) {
    if (value == INT64_MIN) /* it has no negative */
        return sym_atom(pool, (Sym){.kind = SYM_OP, .name = "INT64_MIN"});
    const Sym **cached = value >= -1 && value <= 1 ? &pool->small_ints[value + 1] : &(const Sym *){NULL};
    if (!*cached)
        *cached = sym_atom(pool, (Sym){.kind = SYM_SUM, .constant = value});
    return *cached;
}

static bool add_product(int64_t a, int64_t factor, int64_t b, int64_t *sum) {
    return !__builtin_mul_overflow(factor, b, sum) && !__builtin_add_overflow(a, *sum, sum) &&
           *sum != INT64_MIN;
}

/* The terms are in order, and none is 0. */
static const Sym *sum_of(SymPool *pool, int64_t constant, const Term *terms, size_t count) {
    if (!count)
        return sym_int(pool, constant);
    if (count == 1 && !constant && terms[0].coefficient == 1)
        return terms[0].atom;
    return sym_atom(pool, (Sym){.kind = SYM_SUM, .constant = constant, .terms = terms, .term_count = count});
}

const Sym *sym_add_scaled(SymPool *pool, const Sym *a, int64_t factor, const Sym *b) {
    if (!factor || sym_is(b, 0) || (factor == 1 && sym_is(a, 0)))
        return factor && sym_is(a, 0) ? b : a;
    Term terms[2 * MAX_TERMS];
    size_t count = 0;
    int64_t constant = 0;
    bool fits = add_product(a->constant, factor, b->constant, &constant);
    for (size_t i = 0, k = 0; fits && (i < a->term_count || k < b->term_count);) {
        const int order = i == a->term_count   ? 1
                          : k == b->term_count ? -1
                                               : a->terms[i].atom->id - b->terms[k].atom->id;
        Term term = {.atom = order <= 0 ? a->terms[i].atom : b->terms[k].atom};
        fits = add_product(order <= 0 ? a->terms[i].coefficient : 0, factor,
                           order >= 0 ? b->terms[k].coefficient : 0, &term.coefficient);
        i += order <= 0;
        k += order >= 0;
        if (term.coefficient)
            terms[count++] = term;
    }
    if (!fits || count > MAX_TERMS)
        return sym_op(pool, OP_ADD, WORK_ADD, NULL, a,
                      factor == 1 ? b : sym_op(pool, OP_MUL, WORK_MUL, NULL, b, sym_int(pool, factor)));
    return sum_of(pool, constant, terms, count);
}

const Sym *sym_add(SymPool *pool, const Sym *a, const Sym *b) {
    return sym_add_scaled(pool, a, 1, b);
}

const Sym *sym_sub(SymPool *pool, const Sym *a, const Sym *b) {
    return sym_add_scaled(pool, a, -1, b);
}

const Sym *sym_offset(SymPool *pool, const Sym *a, int64_t amount) {
    return amount ? sym_add(pool, a, sym_int(pool, amount)) : a;
}

const Sym *sym_scale(SymPool *pool, const Sym *a, int64_t factor) {
    return factor == 1 ? a : sym_add_scaled(pool, sym_int(pool, 0), factor, a);
}

int64_t sym_gcd(int64_t a, int64_t b) {
    while (b) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return llabs(a);
}

int64_t sym_content(const Sym *s) {
    int64_t divisor = 0;
    for (size_t i = 0; i < s->term_count; i++)
        divisor = sym_gcd(divisor, s->terms[i].coefficient);
    return divisor;
}

/* `s` with each coefficient divided by `divisor`, and the given constant. */
static const Sym *divide_terms(SymPool *pool, const Sym *s, int64_t divisor, int64_t constant) {
    if (divisor == 1 && constant == s->constant)
        return s;
    Term terms[MAX_TERMS];
    for (size_t i = 0; i < s->term_count; i++)
        terms[i] = (Term){s->terms[i].coefficient / divisor, s->terms[i].atom};
    return sum_of(pool, constant, terms, s->term_count);
}

const Sym *const *sym_factors(const Sym *const *atom, size_t *count) {
    *count = (*atom)->kind == SYM_PRODUCT ? (*atom)->count : 1;
    return (*atom)->kind == SYM_PRODUCT ? (*atom)->args : atom;
}

static const Sym *product_of(SymPool *pool, const Sym *const *factors, size_t count) {
    if (count < 2)
        return count ? factors[0] : sym_int(pool, 1);
    return sym_atom(pool, (Sym){.kind = SYM_PRODUCT, .args = factors, .count = count});
}

static const Sym *multiply_atoms(SymPool *pool, const Sym *a, const Sym *b) {
    size_t a_count = 0, b_count = 0, count = 0;
    const Sym *const *as = sym_factors(&a, &a_count), *const *bs = sym_factors(&b, &b_count);
    if (a_count + b_count > MAX_FACTORS)
        return sym_op(pool, OP_MUL, WORK_MUL, NULL, a, b);
    const Sym *factors[MAX_FACTORS];
    for (size_t i = 0, k = 0; i < a_count || k < b_count;)
        factors[count++] = k == b_count || (i < a_count && as[i]->id < bs[k]->id) ? as[i++] : bs[k++];
    return product_of(pool, factors, count);
}

const Sym *sym_without(SymPool *pool, const Sym *atom, const Sym *divisor) {
    if (sym_is(divisor, 1))
        return atom;
    size_t have_count = 0, drop_count = 0, dropped = 0, count = 0;
    const Sym *const *have = sym_factors(&atom, &have_count), *const *drop =
                                                                  sym_factors(&divisor, &drop_count);
    const Sym *kept[MAX_FACTORS];
    for (size_t i = 0; i < have_count; i++) {
        if (dropped < drop_count && have[i] == drop[dropped])
            dropped++;
        else
            kept[count++] = have[i];
    }
    return dropped == drop_count ? product_of(pool, kept, count) : NULL;
}

/* `s` as one term. */
static Term grouped(SymPool *pool, const Sym *s) {
    if (s->term_count == 1 && !s->constant)
        return s->terms[0];
    const int64_t scale = sym_gcd(sym_content(s), s->constant) * (s->terms[0].coefficient < 0 ? -1 : 1);
    const Sym *inner = divide_terms(pool, s, scale, s->constant / scale);
    return (Term){scale, sym_atom(pool, (Sym){.kind = SYM_GROUP, .args = &inner, .count = 1})};
}

static const Sym *distribute(SymPool *pool, const Sym *s, Term factor) {
    const Sym *result = sym_scale(pool, factor.atom, s->constant);
    for (size_t i = 0; i < s->term_count; i++)
        result = sym_add_scaled(pool, result, s->terms[i].coefficient,
                                multiply_atoms(pool, s->terms[i].atom, factor.atom));
    return sym_scale(pool, result, factor.coefficient);
}

/* The slower-changing factor is kept whole, so that a row length stays recognisable as a stride. */
const Sym *sym_mul(SymPool *pool, const Sym *a, const Sym *b) {
    if (sym_is_constant(a) || sym_is_constant(b))
        return sym_is_constant(a) ? sym_scale(pool, b, a->constant) : sym_scale(pool, a, b->constant);
    if (a->level != b->level)
        return a->level > b->level ? distribute(pool, a, grouped(pool, b))
                                   : distribute(pool, b, grouped(pool, a));
    const Term first = grouped(pool, a);
    return distribute(pool, sym_scale(pool, first.atom, first.coefficient), grouped(pool, b));
}

static int64_t floor_divide(int64_t a, int64_t b) {
    return a / b - (a % b < 0);
}

static const Sym *binary_atom(SymPool *pool, SymKind kind, const Sym *a, const Sym *b) {
    return sym_atom(pool, (Sym){.kind = kind, .args = (const Sym *[]){a, b}, .count = b ? 2 : 1});
}

const Sym *sym_divide(SymPool *pool, SymKind kind, const Sym *a, const Sym *b) {
    if (!sym_is_constant(b) || !b->constant)
        return binary_atom(pool, kind, a, b);
    const int64_t divisor = b->constant;
    if (kind == SYM_DIV && a->low >= 0 && divisor > 0)
        kind = SYM_FLOOR;
    if (sym_content(a) % divisor == 0) {
        if (kind == SYM_FLOOR)
            return divide_terms(pool, a, divisor, floor_divide(a->constant, divisor));
        if (sym_is_constant(a) || a->constant % divisor == 0)
            return kind == SYM_REM ? sym_int(pool, a->constant % divisor)
                                   : divide_terms(pool, a, divisor, a->constant / divisor);
    }
    return binary_atom(pool, kind, a, b);
}

bool sym_is_large(const Sym *s) {
    for (size_t i = 0; i < s->term_count; i++)
        if (llabs(s->terms[i].coefficient) >= 1 << 16 ||
            (s->terms[i].atom->kind == SYM_WRAP && s->terms[i].atom->value >= 16))
            return true;
    return llabs(s->constant) > INT32_MAX;
}

const Sym *sym_wrap(SymPool *pool, const Sym *a, int bits) {
    if (a->low >= 0 && (a->high < ldexp(1, bits) || (bits >= 32 && !sym_is_large(a))))
        return a;
    if (sym_is_constant(a) && bits < 63)
        return sym_int(pool, a->constant & ((INT64_C(1) << bits) - 1));
    return sym_atom(pool, (Sym){.kind = SYM_WRAP, .value = bits, .args = &a, .count = 1});
}

const Sym *sym_power(SymPool *pool, int64_t base, const Sym *exponent) {
    if (sym_is_constant(exponent) && exponent->constant >= 0 &&
        pow((double)base, (double)exponent->constant) < 0x1p53)
        return sym_int(pool, llround(pow((double)base, (double)exponent->constant)));
    return sym_atom(pool, (Sym){.kind = SYM_POWER, .value = base, .args = &exponent, .count = 1});
}

const Sym *sym_select(SymPool *pool, const Sym *condition, const Sym *a, const Sym *b) {
    if (a == b || sym_is_constant(condition))
        return condition->constant ? a : b;
    if (condition->kind == SYM_NOT)
        return sym_select(pool, condition->args[0], b, a);
    const Sym *base = sym_base(a);
    if (base && base == sym_base(b))
        return sym_add(pool, base,
                       sym_select(pool, condition, sym_sub(pool, a, base), sym_sub(pool, b, base)));
    return sym_atom(pool, (Sym){.kind = SYM_SELECT, .args = (const Sym *[]){condition, a, b}, .count = 3});
}

const Sym *sym_min(SymPool *pool, const Sym *a, const Sym *b) {
    return sym_select(pool, sym_ge(pool, b, a), a, b);
}

const Sym *sym_max(SymPool *pool, const Sym *a, const Sym *b) {
    return sym_select(pool, sym_ge(pool, a, b), a, b);
}

const Sym *sym_ge(SymPool *pool, const Sym *a, const Sym *b) {
    const Sym *excess = sym_sub(pool, a, b);
    if (sym_is_constant(excess) || excess->low >= 0 || excess->high < 0)
        return sym_int(pool, excess->low >= 0);
    const int64_t scale = sym_content(excess);
    return binary_atom(
        pool, SYM_GE,
        scale == 1 ? excess : divide_terms(pool, excess, scale, floor_divide(excess->constant, scale)), NULL);
}

const Sym *sym_eq(SymPool *pool, const Sym *a, const Sym *b) {
    const Sym *gap = sym_sub(pool, a, b);
    if (sym_is_constant(gap) || gap->low > 0 || gap->high < 0 || (gap->low == 0 && gap->high == 0))
        return sym_int(pool, gap->low == 0 && gap->high == 0);
    const int64_t scale = sym_content(gap) * (gap->terms[0].coefficient < 0 ? -1 : 1);
    if (gap->constant % scale)
        return sym_int(pool, 0);
    gap = divide_terms(pool, gap, scale, gap->constant / scale);
    return sym_is_condition(gap) ? sym_not(pool, gap) : binary_atom(pool, SYM_EQ, gap, NULL);
}

const Sym *sym_not(SymPool *pool, const Sym *a) {
    if (sym_is_constant(a))
        return sym_int(pool, !a->constant);
    if (a->kind == SYM_GE)
        return sym_ge(pool, sym_int(pool, -1), a->args[0]);
    return a->kind == SYM_NOT ? a->args[0] : binary_atom(pool, SYM_NOT, a, NULL);
}

static bool are_opposite(const Sym *a, const Sym *b) {
    if (a->kind != SYM_GE || b->kind != SYM_GE)
        return (a->kind == SYM_NOT && a->args[0] == b) || (b->kind == SYM_NOT && b->args[0] == a);
    const Sym *x = a->args[0], *y = b->args[0];
    bool opposite = x->term_count == y->term_count && x->constant == -1 - y->constant;
    for (size_t i = 0; opposite && i < x->term_count; i++)
        opposite =
            x->terms[i].atom == y->terms[i].atom && x->terms[i].coefficient == -y->terms[i].coefficient;
    return opposite;
}

static const Sym *connect(SymPool *pool, SymKind kind, const Sym *a, const Sym *b) {
    const int64_t decisive = kind == SYM_OR;
    if (sym_is(a, decisive) || sym_is_constant(b) || a == b)
        return sym_is(b, decisive) ? b : a;
    if (sym_is_constant(a))
        return b;
    if (are_opposite(a, b))
        return sym_int(pool, decisive);
    const Sym *connected = binary_atom(pool, kind, a, b);
    return connected->clauses > MAX_CLAUSES
               ? sym_op(pool, OP_NE, WORK_LOGIC, NULL, connected, sym_int(pool, 0))
               : connected;
}

const Sym *sym_and(SymPool *pool, const Sym *a, const Sym *b) {
    return connect(pool, SYM_AND, a, b);
}

const Sym *sym_or(SymPool *pool, const Sym *a, const Sym *b) {
    return connect(pool, SYM_OR, a, b);
}

bool sym_is_condition(const Sym *s) {
    return (s->kind >= SYM_GE && s->kind <= SYM_OR) ||
           (s->kind == SYM_OP && s->op >= OP_LT && s->op <= OP_NE);
}

const Sym *sym_slope(SymPool *pool, const Sym *s, const Sym *atom, const Sym **rest) {
    const Sym *slope = sym_int(pool, 0);
    *rest = s;
    for (size_t i = 0; i < s->term_count; i++) {
        const Term term = s->terms[i];
        const Sym *cofactor =
            term.atom == atom || term.atom->kind == SYM_PRODUCT ? sym_without(pool, term.atom, atom) : NULL;
        if (cofactor) {
            slope = sym_add_scaled(pool, slope, term.coefficient, cofactor);
            *rest = sym_add_scaled(pool, *rest, -term.coefficient, term.atom);
        }
    }
    return slope;
}
