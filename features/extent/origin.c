/* From an address back to the arrays that it may lie in, through choices, swaps and tables of rows. */
#include "features/extent/internal.h"

#include <string.h>

enum { MAX_STEPS = 2000, MAX_DEPTH = 64 };

/* The way from the address to the pointer in hand. */
typedef struct {
    const Sym *offset, *when;
    bool is_past; /* the pointer was computed at another time than the address */
    Needs same;   /* then, the counters that haven't changed since */
    int depth;
} Way;

typedef struct {
    const Sym *pointer, *offset;
} Visit;

typedef struct {
    Finder *f;
    Origins *found;
    VEC(Visit) visits;
    int *steps_left;
    const char *failure;
} Walk;

static void follow(Walk *w, const Sym *pointer, Way way);

static Origins origins_of(Walk *w, const Sym *address, int depth) {
    SymPool *pool = w->f->pool;
    Origins origins = {0};
    Walk inner = {.f = w->f, .found = &origins, .steps_left = w->steps_left};
    follow(&inner, finder_tidy(w->f, address),
           (Way){.offset = sym_int(pool, 0), .when = sym_int(pool, 1), .depth = depth + 1});
    w->failure = w->failure ? w->failure : inner.failure;
    return origins;
}

static void add_origin(Walk *w, Origin origin) {
    for (size_t i = 0; i < w->found->count; i++) {
        const Origin *other = &w->found->items[i];
        if (other->root == origin.root && other->level == origin.level && other->offset == origin.offset &&
            other->when == origin.when && other->rows == origin.rows && other->slot == origin.slot)
            return;
    }
    VEC_PUSH(w->f->arena, w->found, origin);
}

static Way into_past(Way way, Needs same) {
    way.same = way.is_past ? way.same & same : same;
    way.is_past = true;
    return way;
}

/* A pointer that comes round again with another offset moves by an amount that isn't known. */
static bool is_new(Walk *w, const Sym *pointer, Way *way) {
    bool has_moved = false;
    for (size_t i = 0; i < w->visits.count; i++) {
        const Visit visit = w->visits.items[i];
        if (visit.pointer == pointer && (visit.offset == way->offset || !visit.offset))
            return false;
        has_moved |= visit.pointer == pointer;
    }
    VEC_PUSH(w->f->arena, &w->visits, (Visit){pointer, has_moved ? NULL : way->offset});
    if (has_moved)
        way->offset = finder_variable(w->f, NEEDS_DATA, 0);
    return true;
}

static void follow_carried(Walk *w, const Sym *pointer, Way way) {
    const Carried *carried = pointer->ref;
    way = into_past(way, loop_bit(carried->loop) - 2);
    way.when = sym_int(w->f->pool, 1);
    if (!is_new(w, pointer, &way))
        return;
    if (pointer->kind == SYM_HEAD) {
        follow(w, finder_tidy(w->f, carried->init), way);
        follow(w, finder_tidy(w->f, carried->next), way);
        return;
    }
    const Sym *rest = carried->leaving;
    for (size_t i = 0; i < carried->loop->exits.count && rest->kind == SYM_UNKNOWN && rest->count == 2; i++) {
        follow(w, finder_tidy(w->f, rest->args[0]), way);
        rest = rest->args[1];
    }
    follow(w, finder_tidy(w->f, rest), way);
}

static bool may_hold_pointer(const Access *write, const Sym *load) {
    if (write->type->kind == TYPE_POINTER)
        return !write->field || !load->name || strcmp(write->field, load->name) == 0;
    return !ir_type_is_scalar(write->type) && (load->name || write->type->kind != TYPE_RECORD);
}

/* `gap` is how far into what `write` stores the pointer lies. */
static void follow_stored(Walk *w, const Access *write, const Sym *load, const Sym *gap, Way way) {
    Finder *f = w->f;
    const Sym *value = write->value;
    if (write->type->kind == TYPE_POINTER && !write->is_bulk) {
        follow(w, finder_tidy(f, value), way);
    } else if (value->kind == SYM_LOAD && sym_is_constant(gap)) {
        const Sym *copied = finder_load(f, load, sym_add(f->pool, value->args[0], gap), 0);
        follow(w, finder_tidy(f, copied), way);
    } else if (value->kind == SYM_UNKNOWN && !write->is_bulk && write->node->kind == IR_DECLARE) {
        for (size_t i = 0; i < value->count; i++) { /* an initialiser list */
            if (sym_base(value->args[i]))
                follow(w, finder_tidy(f, value->args[i]), way);
            if (value->args[i]->type && !ir_type_is_scalar(value->args[i]->type))
                w->failure = "goes through a pointer in a nested initialiser";
        }
    } else {
        w->failure = "goes through a pointer that is copied as part of something else";
    }
}

/* Whatever the code stores in the slot. */
static void follow_stores(Walk *w, const Sym *load, const Origin *slot, Way way) {
    Finder *f = w->f;
    way = into_past(way, 0);
    for (size_t i = 0; i < f->trace->accesses.count && !w->failure; i++) {
        const Access *write = f->trace->accesses.items[i];
        if (!write->is_write || !may_hold_pointer(write, load))
            continue;
        const Origins targets = origins_of(w, write->address, way.depth);
        for (size_t k = 0; k < targets.count; k++) {
            const Sym *gap = sym_sub(f->pool, slot->offset, targets.items[k].offset);
            const bool misses = sym_is_constant(gap) && write->bytes && sym_is_constant(write->bytes) &&
                                (gap->constant < 0 || gap->constant >= write->bytes->constant);
            if (targets.items[k].root == slot->root && !misses)
                follow_stored(w, write, load, gap, way);
        }
    }
}

/* Then a[0][j] is a row like any other. */
static bool is_table_of_rows(Finder *f, const Sym *root) {
    const IrType *target = base_target(root);
    if (!target || ir_type_element(target)->kind != TYPE_POINTER ||
        (root->kind == SYM_OBJECT && target->kind != TYPE_ARRAY))
        return false;
    for (size_t i = 0; i < f->trace->accesses.count; i++) {
        const Access *access = f->trace->accesses.items[i];
        const Sym *address = access->type->kind == TYPE_POINTER ? finder_tidy(f, access->address) : NULL;
        const Sym *base = address ? sym_base(address) : NULL;
        if (base && (base == root || !is_fixed(f, base, 0)) &&
            !is_fixed(f, sym_sub(f->pool, address, base), 0))
            return true;
    }
    return false;
}

static void follow_load(Walk *w, const Sym *load, Way way) {
    Finder *f = w->f;
    const bool is_initial = load->value < 0;
    if (!is_initial) {
        way.when = sym_int(f->pool, 1);
        if (!is_new(w, load, &way))
            return;
    }
    const Origins slots = origins_of(w, load->args[0], way.depth);
    for (size_t i = 0; i < slots.count && !w->failure; i++) {
        const Origin slot = slots.items[i];
        const Sym *when = way.is_past ? way.when : sym_and(f->pool, way.when, slot.when);
        if (sym_is_own_object(slot.root)) {
            follow_stores(w, load, &slot, way);
        } else if (slot.level || is_table_of_rows(f, slot.root)) {
            if (!is_initial || load->name || slot.level + 1 == EXTENT_MAX_LEVELS)
                w->failure = !is_initial ? "goes through row pointers that the code changes"
                                         : "goes through more levels of pointers than a port can copy";
            add_origin(w, (Origin){slot.root, slot.level + 1, way.offset,
                                   slot.rows | finder_needs(f, slot.offset), when,
                                   slot.level || way.is_past ? NULL : slot.offset});
        } else if (!is_fixed(f, slot.offset, 0)) {
            w->failure = "goes through a pointer that each struct has of its own; keep the data in one array";
        } else {
            add_origin(w, (Origin){finder_load(f, load, sym_add(f->pool, slot.root, slot.offset), -1), 0,
                                   way.offset, 0, when, NULL});
            if (!is_initial)
                follow_stores(w, load, &slot, way);
        }
    }
}

static void follow(Walk *w, const Sym *pointer, Way way) {
    Finder *f = w->f;
    const Sym *base = sym_base(pointer);
    if (w->failure || sym_is(pointer, 0))
        return;
    if (!base || base->kind == SYM_UNKNOWN || base->kind == SYM_FUNCTION || base->kind == SYM_OP ||
        --*w->steps_left < 0 || ++way.depth > MAX_DEPTH) {
        w->failure = "goes through a pointer that can't be traced to an array";
        return;
    }
    const Sym *offset = sym_sub(f->pool, pointer, base);
    way.offset = way.is_past && !is_fixed(f, offset, way.same) ? finder_variable(f, NEEDS_DATA, 0)
                                                               : sym_add(f->pool, way.offset, offset);
    if (base->kind == SYM_SELECT) {
        for (size_t i = 1; i <= 2; i++) {
            Way arm = way;
            if (!way.is_past)
                arm.when =
                    sym_and(f->pool, way.when, i == 1 ? base->args[0] : sym_not(f->pool, base->args[0]));
            follow(w, base->args[i], arm);
        }
    } else if (base->kind == SYM_HEAD || base->kind == SYM_EXIT) {
        follow_carried(w, base, way);
    } else if (base->kind == SYM_LOAD) {
        follow_load(w, base, way);
    } else {
        add_origin(w, (Origin){base, 0, way.offset, 0, way.when, NULL});
    }
}

const char *origins_find(Finder *f, const Sym *address, Origins *origins) {
    Walk w = {.f = f, .steps_left = &(int){MAX_STEPS}};
    const Origins all = origins_of(&w, address, 0);
    for (size_t i = 0; i < all.count; i++)
        if (!sym_is_own_object(all.items[i].root))
            VEC_PUSH(f->arena, origins, all.items[i]);
    return w.failure;
}
