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
            escape(t, ((const Carried *)atom->ref)->leaving, depth + 1);
        }
    }
}

void memory_escape(Tracer *t, const Sym *value) {
    escape(t, value, 0);
}

void memory_escape_later_values(Tracer *t, const Carried *carried) {
    if (map_get(&t->trace->escaped, (uint64_t)carried->head->id))
        escape(t, carried->next, 0);
}

/* A doubtful store goes through a pointer that is merely not proven distinct from the load's. */
typedef enum { CHANGE_NONE, CHANGE_DOUBTFUL, CHANGE_POSSIBLE } Change;

static Change change_by(Trace *trace, const Store *store, const Access *load) {
    const Sym *base = sym_base(load->address);
    const IrVar *var = base && base->kind == SYM_OBJECT ? base->ref : NULL;
    const Access *write = store->access;
    if (!write) {
        const bool out_of_reach = var && var->storage < STORAGE_STATIC && !var->address_taken &&
                                  var->type->kind != TYPE_ARRAY &&
                                  !map_get(&trace->escaped, (uint64_t)base->id);
        return store->starts || out_of_reach || (store->only_floats && load->type->kind != TYPE_FLOAT)
                   ? CHANGE_NONE
                   : CHANGE_POSSIBLE;
    }
    if (trace_kinds_differ(trace, write, load))
        return CHANGE_NONE;
    const Sym *written = sym_base(write->address);
    if (base && written == base)
        return trace_offsets_differ(write, load) ? CHANGE_NONE : CHANGE_POSSIBLE;
    const Aliasing aliasing = trace_aliasing(trace, written, base);
    if (aliasing != ALIAS_ASSUMABLE)
        return aliasing == ALIAS_NEVER ? CHANGE_NONE : CHANGE_POSSIBLE;
    const bool same_table = base && written && base->kind == SYM_LOAD && written->kind == SYM_LOAD &&
                            sym_base(base->args[0]) == sym_base(written->args[0]) &&
                            base->name == written->name;
    return same_table ? CHANGE_POSSIBLE : CHANGE_DOUBTFUL;
}

/* A doubtful store doesn't keep a load in its loop: the dependence test sees the same pair of accesses and
   names the assumption. */
static Change change_in_loop(Trace *trace, const Loop *loop, const Access *load) {
    if (loop->stores.end - loop->stores.first > 4 * (size_t)STORES_SEARCHED)
        return CHANGE_POSSIBLE;
    Change worst = CHANGE_NONE;
    for (size_t i = loop->stores.first; i < loop->stores.end && worst != CHANGE_POSSIBLE; i++) {
        const Change change = change_by(trace, &trace->stores.items[i], load);
        worst = change > worst ? change : worst;
    }
    return worst;
}

/* A search of the log, backwards from `store_count`. */
typedef struct {
    Access load;
    size_t store_count;
    int copies_left;
    /* The latest doubtful store that lies between, or loop around the load that holds one; or NULL. An
       earlier store's value can't then be relied on, and an integer is set apart from its earlier loads. */
    const void *doubted;
} Search;

static const Sym *load_after(Trace *trace, const Search *search, int64_t store, const Loop *loop) {
    const Access *load = &search->load;
    return sym_atom(&trace->pool, (Sym){.kind = SYM_LOAD,
                                        .type = load->type,
                                        .name = load->field,
                                        .ref = ir_type_is_integer(load->type) ? search->doubted : NULL,
                                        .value = store,
                                        .op = load->may_pun ? OP_OR : OP_NONE,
                                        .own_level = loop ? loop->depth : 0,
                                        .args = &load->address,
                                        .count = 1});
}

static const Sym *look_up(Trace *trace, Search search);

/* The value of `load`, if `write` is certain to have supplied it. */
static const Sym *forwarded(Trace *trace, const Access *write, const Search *search) {
    SymPool *pool = &trace->pool;
    const Access *load = &search->load;
    const Sym *offset = sym_sub(pool, load->address, write->address);
    if (search->doubted || !write->value || !write->bytes || !sym_is_constant(offset) ||
        !guard_within(load->site.guard, write->site.guard) ||
        !(ir_type_is_integer(load->type) || load->type->kind == TYPE_POINTER))
        return NULL;
    if (write->type->kind == TYPE_RECORD && write->value->kind == SYM_LOAD && search->copies_left &&
        offset->constant >= 0 && offset->constant + load->type->bytes <= write->type->bytes) {
        Search source = {*load, (size_t)(write->value->value + 1), search->copies_left - 1, NULL};
        source.load.address = sym_add(pool, write->value->args[0], offset);
        return look_up(trace, source);
    }
    const bool same = !offset->constant && write->type->kind == load->type->kind &&
                      write->type->bytes == load->type->bytes &&
                      write->type->is_unsigned == load->type->is_unsigned && !write->is_bulk;
    return same ? write->value : NULL;
}

static const Sym *look_up(Trace *trace, Search search) {
    const Access *load = &search.load;
    /* A struct is only ever copied, and its fields are looked up from where the copy was made. */
    if (!ir_type_is_scalar(load->type))
        return load_after(trace, &search, (int64_t)search.store_count - 1, load->site.loop);
    for (size_t i = search.store_count; i-- > 0;) {
        const Store *store = &trace->stores.items[i];
        const bool encloses = store->starts && loop_within(load->site.loop, store->starts);
        const Change change = search.store_count - i > STORES_SEARCHED ? CHANGE_POSSIBLE
                              : !encloses                              ? change_by(trace, store, load)
                              : store->starts->is_closed ? change_in_loop(trace, store->starts, load)
                                                         : CHANGE_POSSIBLE;
        if (change == CHANGE_NONE)
            continue;
        /* A store to one fixed place is as likely as not meant for this one. */
        if (change == CHANGE_DOUBTFUL && (encloses || store->access->address->term_count > 1)) {
            if (!search.doubted)
                search.doubted = encloses ? (const void *)store->starts : store->access;
            continue;
        }
        const Sym *value = store->access ? forwarded(trace, store->access, &search) : NULL;
        return value ? value
                     : load_after(trace, &search, (int64_t)i, loop_common(store->loop, load->site.loop));
    }
    return load_after(trace, &search, -1, NULL);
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
    if (load->value < (int64_t)loop->stores.first || !ir_type_is_scalar(load->type))
        return NULL;
    const Change change = change_in_loop(trace, loop, &access);
    return change == CHANGE_POSSIBLE ? NULL
                                     : look_up(trace, (Search){access, loop->stores.first, COPIES_FOLLOWED,
                                                               change == CHANGE_DOUBTFUL ? loop : NULL});
}

const Sym *trace_load_at_call(Trace *trace, const CallSite *call, const Sym *address, const Sym *like) {
    return look_up(trace, (Search){access_like(trace, like, address, call->site), call->store_count,
                                   COPIES_FOLLOWED, NULL});
}

bool trace_load_is_current(Trace *trace, const Sym *load, const Access *write) {
    for (size_t i = (size_t)(load->value + 1); i < trace->stores.count; i++) {
        const Store *store = &trace->stores.items[i];
        if (store->access == write)
            return true;
        if (store->starts && loop_within(write->site.loop, store->starts))
            return false;
        const Sym *gap =
            store->access && store->loop == write->site.loop && store->access->bytes == write->bytes
                ? sym_sub(&trace->pool, store->access->address, write->address)
                : NULL;
        const bool same_or_apart = gap && sym_is_constant(gap) && gap->constant % write->type->bytes == 0;
        if (!same_or_apart && change_by(trace, store, write) == CHANGE_POSSIBLE)
            return false;
    }
    return false;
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
    access.value = look_up(t->trace, (Search){access, t->trace->stores.count, COPIES_FOLLOWED, NULL});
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

void memory_clobber(Tracer *t, Reach reach) {
    VEC_PUSH(t->arena, &t->trace->stores, (Store){.loop = t->loop, .only_floats = reach == REACH_FLOATS});
    state_forget(t, reach);
}
