#include "kernels/driver/bounds.h"

enum { NODES_PER_QUESTION = 200000, DEEPEST_VALUE = 200, ROUNDS_TO_SETTLE = 64, ROUNDS_TO_TREND = 4 };

typedef struct {
    const Known *known;
    SymPool *pool;
    Arena scratch;
    int budget, depth;
    bool follows_data, is_loose, is_refining;
} Question;

/* Something that is taken to hold, on top of all that its parents take. */
typedef struct Scope {
    Question *q;
    const struct Scope *parent;
    const Sym *fact;     /* is at least 0 */
    const void *assumed; /* a Carried or a Slot, which lies in `assumption` */
    Interval assumption;
    Map values;
} Scope;

static Interval value_of(Scope *scope, const Sym *s);

static Scope *within(Scope *parent, Scope added) {
    added.q = parent->q;
    added.parent = parent;
    return arena_copy(&parent->q->scratch, &added, 1, sizeof added);
}

static Scope *given(Scope *scope, const Sym *condition, bool holds) {
    SymPool *pool = scope->q->pool;
    if (condition->kind == SYM_NOT)
        return given(scope, condition->args[0], !holds);
    if (condition->kind == (holds ? SYM_AND : SYM_OR) && condition->clauses < DEEPEST_VALUE)
        return given(given(scope, condition->args[0], holds), condition->args[1], holds);
    if (condition->kind != SYM_GE)
        return scope;
    return within(scope,
                  (Scope){.fact = holds ? condition->args[0]
                                        : sym_offset(pool, sym_scale(pool, condition->args[0], -1), -1)});
}

static const Interval *assumption_on(const Scope *scope, const void *subject) {
    while (scope && scope->assumed != subject)
        scope = scope->parent;
    return scope ? &scope->assumption : NULL;
}

static int64_t coefficient_of(const Sym *sum, const Sym *atom) {
    for (size_t i = 0; i < sum->term_count; i++)
        if (sum->terms[i].atom == atom)
            return sum->terms[i].coefficient;
    return 0;
}

/* If a fact f has s's first atom, s + k f or s - k f lacks it, and bounds s on one side. */
static Interval refined(Scope *scope, const Sym *s, Interval range) {
    Question *q = scope->q;
    if (q->is_refining || sym_is_constant(s) || s->is_pointer || range.low == range.high)
        return range;
    q->is_refining = true;
    for (const Scope *holder = scope; holder; holder = holder->parent) {
        const int64_t own = s->terms[0].coefficient,
                      other = holder->fact ? coefficient_of(holder->fact, s->terms[0].atom) : 0;
        if (other == 0 || own % other != 0)
            continue;
        const Interval rest = value_of(scope, sym_add_scaled(q->pool, s, -own / other, holder->fact));
        range = interval_meet(range, own / other > 0 ? (Interval){rest.low, INFINITY}
                                                     : (Interval){-INFINITY, rest.high});
    }
    q->is_refining = false;
    return range;
}

static Interval of_choice(Scope *scope, const Sym *s) {
    const Interval condition = value_of(scope, s->args[0]);
    Interval result = INTERVAL_EMPTY;
    for (int holds = 0; holds < 2; holds++) {
        const Sym *arm = s->args[holds ? 1 : 2];
        Scope *inner = given(scope, s->args[0], holds);
        if (holds ? condition.high > 0 : condition.low <= 0)
            result = interval_join(result, refined(inner, arm, value_of(inner, arm)));
    }
    return result;
}

static double most_trips(Scope *scope, const Loop *loop) {
    return loop->trips ? fmax(0, value_of(scope, loop->trips).high) : INFINITY;
}

/* Runs the loop on intervals until they settle, or grow by the same amount each time. */
static Interval of_carried(Scope *scope, const Carried *carried) {
    const Interval *assumed = assumption_on(scope, carried);
    if (assumed || !carried->next)
        return assumed ? *assumed : INTERVAL_ALL;
    Interval range = value_of(scope, carried->init), growth = {0, 0};
    const double trips = most_trips(scope, carried->loop);
    for (int round = 0, steady = 0; round < ROUNDS_TO_SETTLE; round++) {
        Scope *inner = within(scope, (Scope){.assumed = carried, .assumption = range});
        if (!carried->loop->last_test)
            inner = given(inner, carried->loop->body->condition, true);
        const Interval wider = interval_join(range, value_of(inner, carried->next));
        if (round >= trips || (wider.low == range.low && wider.high == range.high))
            return range;
        const Interval step = {wider.low < range.low ? wider.low - range.low : 0,
                               wider.high > range.high ? wider.high - range.high : 0};
        steady = step.low == growth.low && step.high == growth.high ? steady + 1 : 0;
        growth = step;
        range = wider;
        if (steady == ROUNDS_TO_TREND)
            return interval_add(range, interval_multiply(growth, (Interval){0, trips}));
    }
    return INTERVAL_ALL;
}

static Interval of_leaving(Scope *scope, const Sym *leaving) {
    if (!leaving)
        return INTERVAL_EMPTY;
    return leaving->kind == SYM_UNKNOWN && leaving->count == 2 && !leaving->name
               ? interval_join(value_of(scope, leaving->args[0]), of_leaving(scope, leaving->args[1]))
               : value_of(scope, leaving);
}

/* What the function stores in the slot counts too, unless that keeps growing. */
static Interval of_slot(Scope *scope, const Slot *slot, Interval start) {
    const Interval *assumed = assumption_on(scope, slot);
    for (int round = 0; !assumed && round < ROUNDS_TO_TREND; round++) {
        Scope *inner = within(scope, (Scope){.assumed = slot, .assumption = start});
        Interval wider = start;
        for (size_t i = 0; i < slot->writes.count; i++) {
            const Sym *value = slot->writes.items[i].access->value;
            wider = interval_join(wider, value ? value_of(inner, value) : INTERVAL_ALL);
        }
        if (wider.low == start.low && wider.high == start.high)
            return interval_is_empty(start) ? INTERVAL_ALL : start;
        start = wider;
    }
    return assumed ? *assumed : INTERVAL_ALL;
}

static Interval of_input(Scope *scope, const Sym *atom) {
    const Known *known = scope->q->known;
    if (atom->is_pointer)
        return interval_point(0);
    const int setting = layout_setting_of(known->layout, atom);
    const bool is_set = setting >= 0 && !isnan(known->settings[setting]);
    const bool is_untouched = atom->kind == SYM_ENTRY || atom->value < 0;
    const Slots slots = layout_slots_of(known->layout, atom);
    Interval result = slots.count ? INTERVAL_EMPTY : INTERVAL_ALL;
    scope->q->follows_data |= !is_set;
    for (size_t i = 0; i < slots.count; i++) {
        const Slot *slot = slots.items[i];
        const Interval start = is_set ? interval_point(known->settings[setting]) : known->data[slot->id];
        result = interval_join(
            result, is_untouched && !interval_is_empty(start) ? start : of_slot(scope, slot, start));
    }
    return result;
}

/* Only a pointer's offset is known, which says nothing of whether it is null. */
static bool tests_pointer(const Sym *s) {
    for (size_t i = 0; s->kind == SYM_EQ && i < s->args[0]->term_count; i++)
        if (s->args[0]->terms[i].atom->is_pointer)
            return true;
    return false;
}

static Interval of_atom(Scope *scope, const Sym *s) {
    Question *q = scope->q;
    if (s->kind == SYM_ENTRY || s->kind == SYM_LOAD)
        return of_input(scope, s);
    if (s->kind == SYM_OBJECT)
        return interval_point(0);
    if (s->kind == SYM_COUNTER)
        return (Interval){0, fmax(0, most_trips(scope, s->ref) - 1)};
    if (s->kind == SYM_PRODUCT) {
        Interval product = interval_point(1);
        for (size_t i = 0; i < s->count; i++)
            product = interval_multiply(product, value_of(scope, s->args[i]));
        return product;
    }
    q->is_loose |= s->level > 0;
    if (s->kind == SYM_HEAD || s->kind == SYM_EXIT) {
        const Carried *carried = s->ref;
        return interval_join(of_carried(scope, carried), s->kind == SYM_EXIT && carried->loop->early_exit
                                                             ? of_leaving(scope, carried->leaving)
                                                             : INTERVAL_EMPTY);
    }
    if (s->kind == SYM_SELECT)
        return of_choice(scope, s);
    if (sym_is_opaque(s) || tests_pointer(s) || (s->kind == SYM_OP && sym_is_condition(s)))
        return INTERVAL_ALL;
    return interval_apply(s, s->count > 0 ? value_of(scope, s->args[0]) : INTERVAL_ALL,
                          s->count > 1 ? value_of(scope, s->args[1]) : INTERVAL_ALL);
}

static Interval value_of(Scope *scope, const Sym *s) {
    Question *q = scope->q;
    const Interval *known = map_get(&scope->values, map_key(s));
    if (known)
        return *known;
    if (s->low == s->high || --q->budget < 0 || q->depth > DEEPEST_VALUE)
        return (Interval){s->low, s->high};
    q->depth++;
    Interval range = interval_point((double)s->constant);
    for (size_t i = 0; s->kind == SYM_SUM && i < s->term_count; i++)
        range = interval_add(range, interval_multiply(interval_point((double)s->terms[i].coefficient),
                                                      value_of(scope, s->terms[i].atom)));
    if (s->kind != SYM_SUM)
        range = refined(scope, s, of_atom(scope, s));
    if (!sym_base(s) && !(s->kind == SYM_WRAP && s->value >= 32))
        range = interval_meet(range, (Interval){s->low, s->high});
    q->depth--;
    if (!q->is_refining)
        map_put(&q->scratch, &scope->values, map_key(s), arena_copy(&q->scratch, &range, 1, sizeof range));
    return range;
}

Interval bounds_of(const Known *known, Trace *trace, const Sym *value) {
    Question q = {.known = known, .pool = &trace->pool, .budget = NODES_PER_QUESTION};
    const Interval result = value_of(&(Scope){.q = &q}, value);
    arena_free(&q.scratch);
    return result;
}

/* Puts each counter's first or last value in its place, from the inside out, so that a[n - i + j] with j < i
   is seen to stay below a[n]. */
static Interval extreme(Scope *scope, const Sym *s, const Site *site, bool is_greatest) {
    SymPool *pool = scope->q->pool;
    for (const Loop *loop = site->loop; loop; loop = loop->site.loop) {
        const Sym *rest = NULL, *slope = sym_slope(pool, s, loop->counter, &rest);
        const Interval sign = value_of(scope, slope);
        const bool rises = sign.low >= 0;
        if (sym_is(slope, 0) || (!rises && sign.high > 0))
            continue;
        if (rises != is_greatest)
            s = rest;
        else if (loop->trips)
            s = sym_add(
                pool, rest,
                sym_mul(pool, slope, sym_offset(pool, loop->trips, site->order < loop->body_order ? 0 : -1)));
    }
    return value_of(scope, s);
}

static Interval touched_bytes(Scope *scope, const Access *access) {
    const Sym *end = sym_add(scope->q->pool, access->address, access->bytes);
    const Interval last = value_of(scope, end);
    /* In a loop's test the counter also takes the value that ends the loop. */
    const bool is_in_test = access->site.loop && access->site.order < access->site.loop->body_order;
    const Interval plain = {value_of(scope, access->address).low, last.high};
    const Interval exact = {extreme(scope, access->address, &access->site, false).low,
                            extreme(scope, end, &access->site, true).high};
    return is_in_test ? exact : interval_meet(plain, exact);
}

Reach bounds_reach(const Known *known, const Touch *touch) {
    const Access *access = touch->access;
    if (!access->bytes)
        return (Reach){.bytes = INTERVAL_ALL};
    Question q = {.known = known, .pool = &touch->trace->pool, .budget = NODES_PER_QUESTION};
    Scope *scope = &(Scope){.q = &q};
    Reach reach = {.bytes = touched_bytes(scope, access)};
    reach.follows_data = q.follows_data;
    reach.is_certain = !q.follows_data && !q.is_loose && interval_is_finite(reach.bytes);
    const bool needs_guards = q.follows_data || !interval_is_finite(reach.bytes);
    for (const Guard *guard = access->site.guard; guard && guard->parent; guard = guard->parent) {
        const Loop *loop = guard->loop && guard->loop->body == guard ? guard->loop : NULL;
        reach.is_certain &=
            loop ? loop->has_exact_trips && !loop->early_exit && value_of(scope, loop->trips).low > 0
                 : value_of(scope, guard->condition).low > 0;
        scope = needs_guards ? given(scope, guard->condition, true) : scope;
    }
    if (needs_guards)
        reach.bytes = interval_meet(reach.bytes, touched_bytes(scope, access));
    arena_free(&q.scratch);
    return reach;
}

Interval bounds_of_initialiser(const IrNode *init) {
    if (init->kind == IR_INT)
        return interval_point((double)init->value);
    if (init->kind == IR_REAL)
        return interval_apply(&(Sym){.kind = SYM_OP, .name = init->name}, INTERVAL_ALL, INTERVAL_ALL);
    if (init->kind == IR_LIST) { /* what it leaves out is 0 */
        Interval all = interval_point(0);
        for (size_t i = 0; i < init->count; i++)
            all = interval_join(all, bounds_of_initialiser(init->kids[i]));
        return all;
    }
    if (init->kind != IR_CAST && init->kind != IR_UNARY && init->kind != IR_BINARY)
        return INTERVAL_ALL;
    const Sym operand = {0}, other = {0};
    const bool divides_integers = init->op == OP_DIV && ir_type_is_integer(init->type);
    const Sym operation = {.kind = divides_integers ? SYM_DIV : SYM_OP,
                           .op = init->op,
                           .type = init->type,
                           .count = init->count,
                           .args = (const Sym *const[]){&operand, &other}};
    return interval_apply(&operation, bounds_of_initialiser(init->kids[0]),
                          init->count > 1 ? bounds_of_initialiser(init->kids[1]) : INTERVAL_ALL);
}
