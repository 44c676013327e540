/* Loads and stores. A load is named by its address and by the last store that may have changed it, so two
   loads are the same value exactly when nothing came between them. */
#include "features/trace/tracer.h"

/* How far back a load looks. Beyond that it is simply a new value. */
enum { STORES_SEARCHED = 1000, COPIES_FOLLOWED = 16 };

const Sym *memory_new_object(Tracer *t, const IrVar *var) {
    const bool per_iteration = !var || var->storage < STORAGE_STATIC;
    const Sym *object = sym_atom(t->pool, (Sym){.kind = SYM_OBJECT,
                                                .ref = var,
                                                .name = var ? var->name : NULL,
                                                .value = per_iteration ? ++t->pool->fresh_count : 0,
                                                .own_level = per_iteration ? tracer_depth(t) : 0});
    if (var)
        map_put(&t->scratch, &t->objects, map_key(var), (void *)object);
    return object;
}

const Sym *memory_object(Tracer *t, const IrVar *var) {
    const Sym *object = map_get(&t->objects, map_key(var));
    if (object)
        return object;
    /* A global, or a local whose declaration a jump skipped. */
    return sym_atom(t->pool, (Sym){.kind = SYM_OBJECT, .ref = var, .name = var->name});
}

static void escape(Tracer *t, const Sym *value, int depth) {
    enum { DEEPEST = 32 };
    for (size_t i = 0; value && i < value->term_count; i++) {
        const Sym *atom = value->terms[i].atom;
        if (!atom->is_pointer || depth > DEEPEST || map_get(&t->trace->escaped, (uint64_t)atom->id))
            continue;
        map_put(t->arena, &t->trace->escaped, (uint64_t)atom->id, (void *)atom);
        for (size_t k = 0; atom->kind != SYM_LOAD && k < atom->count; k++)
            escape(t, atom->args[k], depth + 1);
        if (atom->kind == SYM_HEAD || atom->kind == SYM_EXIT) {
            escape(t, ((const Carried *)atom->ref)->init, depth + 1);
            escape(t, ((const Carried *)atom->ref)->next, depth + 1);
        }
    }
}

void memory_escape(Tracer *t, const Sym *value) {
    escape(t, value, 0);
}

/* Whether the byte ranges differ for all values of the symbols, or only for their present ones. */
static bool ranges_differ(SymPool *pool, const Access *a, const Access *b, bool any_iteration) {
    if (!a->bytes || !b->bytes || !sym_is_constant(a->bytes) || !sym_is_constant(b->bytes))
        return false;
    const Sym *base = sym_base(a->address);
    int64_t gap = a->address->constant - b->address->constant;
    const int64_t period = any_iteration ? sym_gcd(sym_content(sym_sub(pool, a->address, base)),
                                                   sym_content(sym_sub(pool, b->address, base)))
                                         : sym_content(sym_sub(pool, a->address, b->address));
    if (!period)
        return gap >= b->bytes->constant || -gap >= a->bytes->constant;
    gap = (gap % period + period) % period;
    return gap >= b->bytes->constant && period - gap >= a->bytes->constant;
}

/* Across a whole loop, a store through a pointer that is merely not proven distinct is passed over: the
   dependence test sees the same pair of accesses and names the assumption. */
static bool may_change(Trace *trace, const Store *store, const Access *load, bool whole_loop) {
    const Sym *base = sym_base(load->address);
    const IrVar *var = base && base->kind == SYM_OBJECT ? base->ref : NULL;
    const Access *write = store->access;
    if (!write)
        return !store->starts &&
               !(var && var->storage < STORAGE_STATIC && !var->address_taken &&
                 var->type->kind != TYPE_ARRAY && !map_get(&trace->escaped, (uint64_t)base->id));
    if (trace_kinds_differ(trace, write, load))
        return false;
    const Sym *written = sym_base(write->address);
    if (base && written == base)
        return !ranges_differ(&trace->pool, write, load, true);
    const Aliasing aliasing = trace_aliasing(trace, written, base);
    const bool same_table = base && written && base->kind == SYM_LOAD && written->kind == SYM_LOAD &&
                            sym_base(base->args[0]) == sym_base(written->args[0]) &&
                            base->name == written->name;
    return aliasing == ALIAS_POSSIBLE ||
           (aliasing == ALIAS_ASSUMABLE && (same_table || (!whole_loop && write->address->term_count == 1)));
}

static bool loop_may_change(Trace *trace, const Loop *loop, const Access *load) {
    if (loop->stores.end - loop->stores.first > 4 * (size_t)STORES_SEARCHED)
        return true;
    for (size_t i = loop->stores.first; i < loop->stores.end; i++)
        if (may_change(trace, &trace->stores.items[i], load, true))
            return true;
    return false;
}

static const Sym *load_after(Trace *trace, const Access *load, int64_t store, const Loop *loop) {
    return sym_atom(&trace->pool, (Sym){.kind = SYM_LOAD,
                                        .type = load->type,
                                        .name = load->field,
                                        .value = store,
                                        .op = load->may_pun ? OP_OR : OP_NONE,
                                        .own_level = loop ? loop->depth : 0,
                                        .args = &load->address,
                                        .count = 1});
}

static const Sym *look_up(Trace *trace, Access load, size_t store_count, int copies_left);

/* The value of `load`, if `write` is certain to have supplied it. */
static const Sym *forwarded(Trace *trace, const Access *write, const Access *load, int copies_left) {
    SymPool *pool = &trace->pool;
    const Sym *offset = sym_sub(pool, load->address, write->address);
    if (!write->value || !write->bytes || !sym_is_constant(offset) ||
        !guard_within(load->site.guard, write->site.guard) ||
        !(ir_type_is_integer(load->type) || load->type->kind == TYPE_POINTER))
        return NULL;
    if (write->type->kind == TYPE_RECORD && write->value->kind == SYM_LOAD && copies_left &&
        offset->constant >= 0 && offset->constant + load->type->bytes <= write->type->bytes) {
        Access source = *load;
        source.address = sym_add(pool, write->value->args[0], offset);
        return look_up(trace, source, (size_t)(write->value->value + 1), copies_left - 1);
    }
    const bool same = !offset->constant && write->type->kind == load->type->kind &&
                      write->type->bytes == load->type->bytes &&
                      write->type->is_unsigned == load->type->is_unsigned && !write->is_bulk;
    return same ? write->value : NULL;
}

static const Sym *look_up(Trace *trace, Access load, size_t store_count, int copies_left) {
    /* A struct is only ever copied, and its fields are looked up from where the copy was made. */
    if (!ir_type_is_scalar(load.type))
        return load_after(trace, &load, (int64_t)store_count - 1, load.site.loop);
    for (size_t i = store_count; i-- > 0;) {
        const Store *store = &trace->stores.items[i];
        const Loop *around = loop_common(store->loop, load.site.loop);
        if (store->starts && around == store->starts &&
            (!around->is_closed || loop_may_change(trace, around, &load)))
            return load_after(trace, &load, (int64_t)i, around);
        if (store_count - i <= STORES_SEARCHED && !may_change(trace, store, &load, false))
            continue;
        const Sym *value = store->access ? forwarded(trace, store->access, &load, copies_left) : NULL;
        return value ? value : load_after(trace, &load, (int64_t)i, around);
    }
    return load_after(trace, &load, -1, NULL);
}

static Access access_like(Trace *trace, const Sym *load, const Sym *address, Site site) {
    return (Access){.site = site,
                    .address = address,
                    .bytes = sym_int(&trace->pool, load->type->bytes),
                    .type = load->type,
                    .field = load->name,
                    .may_pun = load->op != OP_NONE};
}

const Sym *memory_reload(Trace *trace, const Loop *loop, const Sym *load, const Sym *address) {
    const Access access = access_like(trace, load, address, loop->site);
    if (load->value < (int64_t)loop->stores.first || !ir_type_is_scalar(load->type) ||
        loop_may_change(trace, loop, &access))
        return NULL;
    return look_up(trace, access, loop->stores.first, COPIES_FOLLOWED);
}

const Sym *trace_load_at_call(Trace *trace, const CallSite *call, const Sym *address, const Sym *like) {
    return look_up(trace, access_like(trace, like, address, call->site), call->store_count, COPIES_FOLLOWED);
}

static Access *record(Tracer *t, Access access) {
    Access *recorded = arena_copy(t->arena, &access, 1, sizeof access);
    tracer_watch(t, &recorded->address);
    tracer_watch(t, &recorded->bytes);
    tracer_watch(t, &recorded->value);
    VEC_PUSH(t->arena, &t->trace->accesses, recorded);
    const Sym *base = sym_base(access.address);
    const IrVar *var = base && base->kind == SYM_OBJECT ? base->ref : NULL;
    if (access.type->is_volatile && !(var && var->storage < STORAGE_STATIC))
        tracer_effect(t, access.node, EFFECT_VOLATILE,
                      arena_printf(t->arena, "uses the volatile '%s', whose accesses must stay in order",
                                   ir_text(t->arena, access.node)),
                      NULL);
    return recorded;
}

const Sym *memory_read(Tracer *t, Access access) {
    if (!t->state.guard)
        return tracer_unknown(t, access.type, NULL, 0);
    access.site = tracer_site(t, access.node);
    access.value = look_up(t->trace, access, t->trace->stores.count, COPIES_FOLLOWED);
    return record(t, access)->value;
}

void memory_write(Tracer *t, Access access, const Sym *value) {
    if (!t->state.guard)
        return;
    access.site = tracer_site(t, access.node);
    access.is_write = true;
    access.value = value;
    memory_escape(t, value);
    VEC_PUSH(t->arena, &t->trace->stores, (Store){.access = record(t, access), .loop = t->loop});
}

void memory_clobber(Tracer *t) {
    VEC_PUSH(t->arena, &t->trace->stores, (Store){.loop = t->loop});
    state_forget(t, false);
}
