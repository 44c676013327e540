/* C's operators and conversions on symbolic values.

   Signed arithmetic is exact, since overflow is undefined. Types narrower than int wrap exactly. Unsigned
   arithmetic wraps where it can be seen to matter: after a hash-sized multiplier, where it is cut down as a
   hash is, and when a value that may be negative is compared, divided or widened. A subscript that moves in
   smaller steps can't wrap without first leaving any array of fewer than 2^31 elements. */
#include "features/trace/tracer.h"

#include <math.h>

static const IrType int_type = {.kind = TYPE_INT, .bytes = sizeof(int)};

static bool is_floating(const IrType *type) {
    return type->kind == TYPE_FLOAT || type->kind == TYPE_COMPLEX;
}

const Sym *value_size_of(Tracer *t, const IrType *type) {
    if (type->bytes || type->kind != TYPE_ARRAY)
        return sym_int(t->pool, type->bytes ? type->bytes : 1);
    const Sym *length = type->length       ? sym_int(t->pool, type->length)
                        : type->length_var ? state_get(t, &t->state, state_slot(t, type->length_var))
                                           : sym_atom(t->pool, (Sym){.kind = SYM_UNKNOWN, .ref = type});
    return sym_mul(t->pool, length, value_size_of(t, type->target));
}

static bool is_wide_unsigned(const IrType *type) {
    return type && type->kind == TYPE_INT && type->is_unsigned && type->bytes >= 4;
}

void value_note_compared(const Sym *value) {
    for (size_t i = 0; i < value->term_count; i++)
        if (value->terms[i].atom->kind == SYM_HEAD && is_wide_unsigned(value->terms[i].atom->type))
            ((Carried *)value->terms[i].atom->ref)->is_compared = true;
}

/* The true value of an unsigned expression that may have gone below zero. */
static const Sym *unsigned_value(SymPool *pool, const Sym *value, const IrType *type) {
    if (!is_wide_unsigned(type) || type->bytes > 8)
        return value;
    value_note_compared(value);
    return sym_wrap(pool, value, 8 * (int)type->bytes);
}

/* Whether `value` may lie above its type's range: an unsigned sum, or an unsigned value read as signed. */
static bool may_exceed(const Sym *value, const IrType *type) {
    for (size_t i = 0; type->kind == TYPE_INT && i < value->term_count; i++) {
        const Sym *atom = value->terms[i].atom;
        if (is_wide_unsigned(atom->type) && atom->type->bytes >= type->bytes && atom->low != atom->high &&
            (!type->is_unsigned || value != atom))
            return true;
    }
    return false;
}

static const Sym *compare_integers(SymPool *pool, IrOp op, const IrType *type, const Sym *a, const Sym *b) {
    /* Two values that differ by less than the type's range are equal exactly when their wraps are. */
    const bool wraps = op != OP_EQ || sym_is_large(sym_sub(pool, a, b)) || a->high < 0 || b->high < 0;
    const Sym *left = wraps ? unsigned_value(pool, a, type) : a,
              *right = wraps ? unsigned_value(pool, b, type) : b;
    const Sym *result =
        op == OP_EQ ? sym_eq(pool, left, right) : sym_ge(pool, right, sym_offset(pool, left, op == OP_LT));
    /* x + y < x, ++x == 0 and (int)x < 0 ask about the very overflow that exact arithmetic leaves out. */
    const bool cancels = op != OP_EQ && type->is_unsigned &&
                         sym_sub(pool, left, right)->term_count < left->term_count + right->term_count;
    return (cancels || sym_is_constant(result)) && (may_exceed(left, type) || may_exceed(right, type))
               ? sym_op(pool, op, WORK_LOGIC, &int_type, a, b)
               : result;
}

const Sym *value_truth(Tracer *t, const Sym *value, const IrType *type) {
    SymPool *pool = t->pool;
    if (sym_is_condition(value))
        return value;
    if (is_floating(type))
        return sym_not(pool, sym_op(pool, OP_EQ, WORK_LOGIC, &int_type, value, sym_int(pool, 0)));
    return sym_not(pool, compare_integers(pool, OP_EQ, type, value, sym_int(pool, 0)));
}

const Sym *value_narrow(SymPool *pool, const Sym *value, const IrType *type) {
    if (type->kind != TYPE_INT || type->bytes > 8 || (type->bytes >= 4 && !sym_is_large(value)))
        return value;
    const int bits = 8 * (int)type->bytes;
    if (type->is_unsigned)
        return bits == 64 && sym_content(value) < INT32_MAX && value->term_count < 2 && value->low >= 0
                   ? value
                   : sym_wrap(pool, value, bits);
    if (bits == 64)
        return value;
    const int64_t half = INT64_C(1) << (bits - 1);
    return sym_offset(pool, sym_wrap(pool, sym_offset(pool, value, half), bits), -half);
}

/* An unsigned value that is data and not a size, and so may be anywhere in its type's range. */
static bool is_unsigned_data(const Sym *atom) {
    return is_wide_unsigned(atom->type) &&
           (atom->kind == SYM_LOAD ? atom->args[0]->level > 0
                                   : atom->kind == SYM_OP && atom->level > 0 && atom->work != WORK_CONVERT);
}

static const Sym *convert_integer(SymPool *pool, const Sym *value, const IrType *from, const IrType *to) {
    if (is_unsigned_data(value) && !to->is_unsigned && to->bytes == value->type->bytes) {
        Sym as_signed = *value; /* the same bits, without the bounds */
        as_signed.type = to;
        return sym_atom(pool, as_signed);
    }
    size_t data_terms = 0;
    for (size_t i = 0; i < value->term_count; i++)
        data_terms += is_unsigned_data(value->terms[i].atom);
    if (data_terms > 1 && from->is_unsigned && to->bytes > from->bytes) /* the sum may have wrapped */
        return sym_op(pool, OP_NONE, WORK_LOGIC, to, value, NULL);
    if (to->bytes > from->bytes && (from->is_unsigned || !to->is_unsigned))
        return unsigned_value(pool, value, from);
    return to->bytes > from->bytes ? value : value_narrow(pool, value, to);
}

const Sym *value_convert(Tracer *t, const IrNode *node, const Sym *value, const IrType *from,
                         const IrType *to) {
    SymPool *pool = t->pool;
    if (to->kind == TYPE_BOOL)
        return value_truth(t, value, from);
    if (is_floating(from) && is_floating(to) && from->kind == to->kind && from->bytes == to->bytes)
        return value;
    if ((is_floating(from) || is_floating(to)) && to->kind != TYPE_VOID) {
        const IrType *priced = is_floating(from) && (!is_floating(to) || from->bytes > to->bytes) ? from : to;
        return tracer_count(t, node, WORK_CONVERT, priced,
                            sym_op(pool, OP_NONE, WORK_CONVERT, to, value, NULL));
    }
    if (to->kind == TYPE_POINTER)
        return sym_base(value) || sym_is(value, 0) ? value : tracer_unknown(t, to, &value, 1);
    if (from->kind == TYPE_POINTER && to->kind == TYPE_INT) {
        memory_escape(t, value);
        return value;
    }
    return to->kind == TYPE_INT ? convert_integer(pool, value, from, to) : value;
}

const Sym *value_unary(Tracer *t, const IrNode *node, const Sym *operand) {
    SymPool *pool = t->pool;
    if (node->op == OP_NOT)
        return sym_not(pool, value_truth(t, operand, node->kids[0]->type));
    if (!ir_type_is_integer(node->type)) /* a sign change folds into the next operation */
        return sym_op(pool, node->op, WORK_LOGIC, node->type, operand, NULL);
    return tracer_count(t, node, WORK_LOGIC, node->type,
                        sym_sub(pool, sym_int(pool, node->op == OP_NEGATE ? 0 : -1), operand));
}

const Sym *value_compare(Tracer *t, IrOp op, const IrType *type, const Sym *a, const Sym *b) {
    SymPool *pool = t->pool;
    if (op == OP_GT || op == OP_GE)
        return value_compare(t, op == OP_GT ? OP_LT : OP_LE, type, b, a);
    if (op == OP_NE)
        return sym_not(pool, value_compare(t, OP_EQ, type, a, b));
    return is_floating(type) ? sym_op(pool, op, WORK_LOGIC, &int_type, a, b)
                             : compare_integers(pool, op, type, a, b);
}

/* The n of a constant 2^n, or -1. */
static int exponent_of(const Sym *s, int64_t added) {
    const uint64_t value = (uint64_t)s->constant + (uint64_t)added;
    return sym_is_constant(s) && s->constant >= 0 && value && !(value & (value - 1)) ? __builtin_ctzll(value)
                                                                                     : -1;
}

static const Sym *bitwise(SymPool *pool, IrOp op, const IrType *type, const Sym *a, const Sym *b) {
    if (sym_is_constant(a) && sym_is_constant(b))
        return sym_int(pool, op == OP_AND  ? a->constant & b->constant
                             : op == OP_OR ? a->constant | b->constant
                                           : a->constant ^ b->constant);
    if (sym_is_constant(a))
        return bitwise(pool, op, type, b, a);
    if (op == OP_AND && exponent_of(b, 1) >= 0 && exponent_of(b, 1) < 32)
        return sym_wrap(pool, a, exponent_of(b, 1));
    if (op == OP_AND && sym_is_constant(b) && b->constant < 0 &&
        exponent_of(sym_scale(pool, b, -1), 0) >= 0 && b->constant > INT32_MIN)
        return sym_sub(pool, a, sym_wrap(pool, a, exponent_of(sym_scale(pool, b, -1), 0)));
    return sym_op(pool, op, WORK_LOGIC, type, a, b);
}

static bool has_varying_product(const Sym *s) {
    for (size_t i = 0; i < s->term_count; i++)
        if (s->terms[i].atom->kind == SYM_PRODUCT && s->terms[i].atom->level > 0)
            return true;
    return false;
}

/* Whether `op` by `b` keeps only the top bits of an unsigned `a`, or the remainder of a product. Any array is
   then large enough for an `a` that has wrapped. */
static bool is_cut_like_hash(IrOp op, const IrType *type, const Sym *a, const Sym *b) {
    const int half = 4 * (int)type->bytes;
    if (!is_wide_unsigned(type) || type->bytes > 8 || a->high < ldexp(1, 2 * half) || !a->level ||
        (a->kind != SYM_SUM && a->kind != SYM_PRODUCT) || sym_is_large(a))
        return false;
    if (op == OP_REM)
        return type->bytes == 4 && exponent_of(b, 0) < 0 && has_varying_product(a);
    if (!sym_is_constant(b))
        return op == OP_SHR && has_varying_product(a);
    return op == OP_SHR ? b->constant >= half : b->constant >= INT64_C(1) << half;
}

static const Sym *dividend(SymPool *pool, IrOp op, const IrType *type, const Sym *a, const Sym *b) {
    return is_cut_like_hash(op, type, a, b) ? sym_op(pool, OP_NONE, WORK_CONVERT, type, a, NULL)
                                            : unsigned_value(pool, a, type);
}

static const Sym *integer_binary(Tracer *t, const IrNode *node, IrOp op, const IrType *type, const Sym *a,
                                 const Sym *b) {
    SymPool *pool = t->pool;
    const Sym *result = NULL;
    WorkOp work = WORK_LOGIC;
    if (op == OP_ADD || op == OP_SUB) {
        work = WORK_ADD;
        result = sym_add_scaled(pool, a, op == OP_ADD ? 1 : -1, b);
    } else if (op == OP_MUL || op == OP_SHL) {
        work = op == OP_MUL && exponent_of(a, 0) < 0 && exponent_of(b, 0) < 0 ? WORK_MUL : WORK_LOGIC;
        result = sym_mul(pool, a, op == OP_MUL ? b : sym_power(pool, 2, b));
    } else if (op == OP_SHR) {
        result = sym_divide(pool, SYM_FLOOR, dividend(pool, op, type, a, b), sym_power(pool, 2, b));
    } else if (op == OP_DIV || op == OP_REM) {
        work = exponent_of(b, 0) >= 0 ? WORK_LOGIC : b->low == b->high ? WORK_DIV_CONST : WORK_DIV;
        result = sym_divide(pool, op == OP_DIV ? SYM_DIV : SYM_REM, dividend(pool, op, type, a, b),
                            unsigned_value(pool, b, type));
    } else {
        result = bitwise(pool, op, type, a, b);
    }
    return tracer_count(t, node, work, type,
                        type->is_unsigned && type->bytes >= 4 ? value_narrow(pool, result, type) : result);
}

static const Sym *pointer_binary(Tracer *t, IrOp op, const IrType *type, const Sym *pointer,
                                 const IrType *other_type, const Sym *other) {
    const Sym *size = value_size_of(t, type->target);
    if (other_type->kind == TYPE_POINTER)
        return sym_divide(t->pool, sym_is_constant(size) ? SYM_FLOOR : SYM_DIV,
                          sym_sub(t->pool, pointer, other), size);
    return sym_add_scaled(t->pool, pointer, op == OP_ADD ? 1 : -1, sym_mul(t->pool, other, size));
}

const Sym *value_binary(Tracer *t, const IrNode *node, IrOp op, const IrType *left_type, const Sym *left,
                        const IrType *right_type, const Sym *right) {
    if (op >= OP_LT && op <= OP_NE)
        return tracer_count(t, node, WORK_LOGIC, left_type, value_compare(t, op, left_type, left, right));
    if (left_type->kind == TYPE_POINTER)
        return pointer_binary(t, op, left_type, left, right_type, right);
    if (right_type->kind == TYPE_POINTER)
        return pointer_binary(t, op, right_type, right, left_type, left);
    if (ir_type_is_integer(left_type))
        return integer_binary(t, node, op, left_type, left, right);
    const IrType *type = right_type->kind == TYPE_COMPLEX ? right_type : left_type;
    const WorkOp work = op == OP_MUL ? WORK_MUL : op == OP_DIV ? WORK_DIV : WORK_ADD;
    return tracer_count(t, node, work, type, sym_op(t->pool, op, work, type, left, right));
}
