/* Which pointers and accesses can refer to the same memory. */
#include "features/trace/trace.h"

#include <string.h>

enum { MAX_ORIGINS = 16 };

static bool is_bytes(const IrType *type) {
    return !ir_type_is_scalar(type) || (ir_type_is_integer(type) && type->bytes == 1);
}

static int64_t element_bytes(const IrType *type) {
    return type->kind == TYPE_COMPLEX ? type->bytes / 2 : type->bytes;
}

bool trace_kinds_differ(const Trace *trace, const Access *a, const Access *b) {
    if (a->may_pun || b->may_pun || !ir_type_is_scalar(a->type) || !ir_type_is_scalar(b->type))
        return false;
    const bool same_base = sym_base(a->address) == sym_base(b->address);
    const bool strict = trace->function->unit->strict_aliasing;
    if (a->field && b->field && (*a->field != *b->field || strcmp(a->field, b->field) != 0))
        return strict;
    if (same_base || !strict || is_bytes(a->type) ||
        is_bytes(b->type)) /* one base shows a cast for what it is */
        return false;
    const IrTypeKind a_kind = a->type->kind == TYPE_COMPLEX ? TYPE_FLOAT : a->type->kind;
    const IrTypeKind b_kind = b->type->kind == TYPE_COMPLEX ? TYPE_FLOAT : b->type->kind;
    return a_kind != b_kind || element_bytes(a->type) != element_bytes(b->type);
}

/* The greatest common divisor of the steps by which an address moves from its base. */
static int64_t step_from_base(const Sym *address) {
    int64_t step = 0;
    for (size_t i = 0; i < address->term_count; i++)
        if (!address->terms[i].atom->is_pointer)
            step = sym_gcd(step, address->terms[i].coefficient);
    return step;
}

bool trace_offsets_differ(const Access *a, const Access *b) {
    const Sym *base = sym_base(a->address);
    if (!base || base != sym_base(b->address))
        return false;
    if (!a->bytes || !b->bytes || !sym_is_constant(a->bytes) || !sym_is_constant(b->bytes))
        return false;
    int64_t gap = 0;
    if (__builtin_sub_overflow(a->address->constant, b->address->constant, &gap) || gap == INT64_MIN)
        return false;
    const int64_t period = sym_gcd(step_from_base(a->address), step_from_base(b->address));
    if (!period)
        return gap >= b->bytes->constant || -gap >= a->bytes->constant;
    gap = gap % period + (gap % period < 0 ? period : 0);
    return gap >= b->bytes->constant && period - gap >= a->bytes->constant;
}

/* The pointers that a chosen, swapped or advanced pointer was made from. */
typedef struct {
    const Sym *seen[MAX_ORIGINS];
    size_t count;
    bool incomplete;
} Origins;

static bool is_derived(const Sym *base) {
    return base->kind == SYM_SELECT || base->kind == SYM_HEAD || base->kind == SYM_EXIT;
}

static void collect_origins(const Sym *pointer, Origins *origins) {
    if (!pointer || sym_is_constant(pointer))
        return;
    const Sym *base = sym_base(pointer);
    for (size_t i = 0; i < origins->count; i++)
        if (origins->seen[i] == base)
            return;
    if (!base || origins->count == MAX_ORIGINS) {
        origins->incomplete = true;
        return;
    }
    origins->seen[origins->count++] = base;
    if (base->kind == SYM_SELECT) {
        collect_origins(base->args[1], origins);
        collect_origins(base->args[2], origins);
    } else if (is_derived(base)) {
        const Carried *carried = base->ref;
        origins->incomplete |= !carried->next; /* its loop is still being run */
        collect_origins(carried->init, origins);
        collect_origins(carried->next, origins);
        collect_origins(carried->leaving, origins);
    } else if (base->kind == SYM_UNKNOWN) {
        for (size_t i = 0; i < base->count; i++)
            if (sym_base(base->args[i]))
                collect_origins(base->args[i], origins);
    }
}

static bool is_local(const Sym *object) {
    return object->kind == SYM_OBJECT &&
           (!object->ref || ((const IrVar *)object->ref)->storage < STORAGE_STATIC);
}

/* A pointer that existed before the function did anything. */
static bool is_incoming(const Sym *base) {
    if (base->kind == SYM_ENTRY)
        return ((const IrVar *)base->ref)->storage != STORAGE_LOCAL;
    const Sym *holder = base->kind == SYM_LOAD && base->value < 0 ? sym_base(base->args[0]) : NULL;
    return holder &&
           (holder->kind == SYM_OBJECT ? holder->ref && ((const IrVar *)holder->ref)->storage != STORAGE_LOCAL
                                       : is_incoming(holder));
}

/* Whether `other` can't have been made from `base`. */
static bool is_independent_of(const Trace *trace, const Sym *other, const Sym *base) {
    return other->kind == SYM_OBJECT || is_incoming(other) ||
           (other->kind != SYM_ENTRY && !map_get(&trace->escaped, (uint64_t)base->id));
}

/* A scalar of one file that no pointer is ever made to. */
static bool is_unreachable(const Sym *base) {
    const IrVar *var = base->kind == SYM_OBJECT ? base->ref : NULL;
    return var && var->storage == STORAGE_STATIC && ir_type_is_scalar(var->type) && !var->address_taken;
}

static bool excludes(const Trace *trace, const Sym *base, const Sym *other) {
    const bool exclusive =
        is_local(base) || map_get(&trace->restricted, (uint64_t)base->id) ||
        (base->kind != SYM_OBJECT && base->type && base->type->is_restrict && is_incoming(base));
    return is_unreachable(base) || (exclusive && is_independent_of(trace, other, base));
}

static bool may_be_one_slot(const Trace *trace, const Sym *a, const Sym *b) {
    const Sym *holder = sym_base(a->args[0]), *other = sym_base(b->args[0]);
    if (a->name && b->name && strcmp(a->name, b->name) != 0)
        return false;
    if (holder == other)
        return a->args[0]->term_count > 1 || b->args[0]->term_count > 1;
    return trace_aliasing(trace, holder, other) != ALIAS_NEVER;
}

static Aliasing origin_aliasing(const Trace *trace, const Sym *a, const Sym *b) {
    if (a == b)
        return ALIAS_POSSIBLE;
    if (a->kind == SYM_OBJECT && b->kind == SYM_OBJECT)
        return ALIAS_NEVER;
    if (a->kind == SYM_LOAD && b->kind == SYM_LOAD && a->args[0] == b->args[0]) /* one slot at two times */
        return ALIAS_POSSIBLE;
    /* restrict says nothing of one pointer that is reached in two ways, as s->p and t->p may be. */
    if (a->kind == SYM_LOAD && b->kind == SYM_LOAD && (a->type->is_restrict || b->type->is_restrict) &&
        may_be_one_slot(trace, a, b))
        return ALIAS_ASSUMABLE;
    return excludes(trace, a, b) || excludes(trace, b, a) ? ALIAS_NEVER : ALIAS_ASSUMABLE;
}

static Aliasing weaker(Aliasing a, Aliasing b) {
    return a < b ? a : b;
}

static Aliasing pointer_aliasing(const Trace *trace, const Sym *a, const Sym *b) {
    a = sym_base(a);
    b = sym_base(b);
    return a == b ? ALIAS_POSSIBLE : trace_aliasing(trace, a, b);
}

/* Double buffers: two pointers that a loop only ever permutes stay as distinct as they began. */
static bool are_permuted(const Carried *a, const Carried *b) {
    const Loop *loop = a->loop;
    if (loop != b->loop)
        return false;
    for (size_t i = 0; i < loop->carried.count; i++) {
        const Carried *one = loop->carried.items[i];
        if ((one == a || one == b) && (!one->next || one->next->kind != SYM_HEAD))
            return false;
    }
    return a->next != b->next;
}

static Aliasing permuted_aliasing(const Trace *trace, const Carried *a, const Carried *b) {
    Aliasing answer = ALIAS_NEVER;
    const Carried *x = a, *y = b;
    for (int turn = 0; turn < MAX_ORIGINS && are_permuted(x, y) && x->loop == a->loop; turn++) {
        answer = weaker(answer, pointer_aliasing(trace, x->init, y->init));
        x = x->next->ref;
        y = y->next->ref;
        if (x == a && y == b)
            return answer;
    }
    return ALIAS_POSSIBLE;
}

Aliasing trace_aliasing(const Trace *trace, const Sym *a, const Sym *b) {
    if (!a || !b)
        return ALIAS_POSSIBLE;
    if (!is_derived(a) && !is_derived(b) && a->kind != SYM_UNKNOWN && b->kind != SYM_UNKNOWN)
        return origin_aliasing(trace, a, b);
    if (a->kind == SYM_SELECT && b->kind == SYM_SELECT && a->args[0] == b->args[0])
        return weaker(pointer_aliasing(trace, a->args[1], b->args[1]),
                      pointer_aliasing(trace, a->args[2], b->args[2]));
    Aliasing answer = ALIAS_POSSIBLE;
    /* A loop that is left early may be in the middle of a swap, but no iteration starts so. */
    if (a->kind == b->kind &&
        (a->kind == SYM_HEAD || (a->kind == SYM_EXIT && !((const Carried *)a->ref)->loop->early_exit)))
        answer = permuted_aliasing(trace, a->ref, b->ref);
    if (answer != ALIAS_POSSIBLE)
        return answer;
    Origins as = {0}, bs = {0};
    collect_origins(a, &as);
    collect_origins(b, &bs);
    answer = as.incomplete || bs.incomplete ? ALIAS_POSSIBLE : ALIAS_NEVER;
    for (size_t i = 0; i < as.count; i++)
        for (size_t k = 0; k < bs.count; k++)
            if (!is_derived(as.seen[i]) && !is_derived(bs.seen[k]))
                answer = weaker(answer, origin_aliasing(trace, as.seen[i], bs.seen[k]));
    return answer;
}
