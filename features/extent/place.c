/* Addresses and loads as access paths, such as m->row_start[i + 1]. */
#include "features/extent/text.h"
#include "features/ir/detail.h"

#include <string.h>

const IrType *base_target(const Sym *base) {
    if (base->kind == SYM_OBJECT)
        return base->ref ? ((const IrVar *)base->ref)->type : NULL;
    return base->type && base->type->kind == TYPE_POINTER ? base->type->target : NULL;
}

static bool may_change(const Trace *trace, const Access *write, const Access *load) {
    const Sym *written = sym_base(write->address), *base = sym_base(load->address);
    if (trace_kinds_differ(trace, write, load))
        return false;
    if (written == base)
        return !trace_offsets_differ(write, load);
    const bool same_table = written && written->kind == SYM_LOAD && base->kind == SYM_LOAD &&
                            sym_base(written->args[0]) == sym_base(base->args[0]) &&
                            (written->name == base->name || written->value >= 0);
    return same_table || trace_aliasing(trace, written, base) == ALIAS_POSSIBLE;
}

bool load_is_initial(const Trace *trace, const Sym *load) {
    const Sym *base = sym_base(load->args[0]);
    if (!base || sym_is_own_object(base) || !ir_type_is_scalar(load->type) || load->type->is_volatile)
        return false;
    const Sym bytes = {.constant = load->type->bytes};
    const Access access = {.address = load->args[0],
                           .bytes = &bytes,
                           .type = load->type,
                           .field = load->name,
                           .may_pun = load->op != OP_NONE};
    for (size_t i = 0; load->value >= 0 && i < trace->stores.count; i++) {
        const Store *store = &trace->stores.items[i];
        if (store->access ? may_change(trace, store->access, &access) : !store->starts)
            return false;
    }
    return true;
}

const char *text_of_type(Spelling *s, const IrType *type) {
    static const char *const integers[][2] = {[1] = {"signed char", "unsigned char"},
                                              [2] = {"short", "unsigned short"},
                                              [4] = {"int", "unsigned"},
                                              [8] = {"long long", "unsigned long long"}};
    if (type->kind == TYPE_POINTER)
        return arena_printf(s->speller->arena, "%s%s *", text_of_type(s, type->target),
                            type->target->is_const ? " const" : "");
    if ((type->kind == TYPE_INT || type->kind == TYPE_RECORD) && type->name && *type->name &&
        !strpbrk(type->name, "(:") && strncmp(type->name, "enum ", 5) != 0)
        return type->name;
    if (type->kind == TYPE_INT && type->bytes <= 8 && integers[type->bytes][0])
        return integers[type->bytes][type->is_unsigned];
    if (type->kind == TYPE_FLOAT && type->bytes >= 4)
        return type->bytes == 4 ? "float" : type->bytes == 8 ? "double" : "long double";
    return type->kind == TYPE_VOID ? "void" : type->kind == TYPE_BOOL ? "bool" : text_fail(s).text;
}

/* An object, or with `is_pointer` the objects that a pointer leads to, and an offset in bytes from there. */
typedef struct {
    Text text;
    const IrType *type;
    bool is_pointer;
    const Sym *offset;
} Path;

static bool is_flattened(const IrType *type) {
    return type->kind == TYPE_ARRAY && !type->bytes;
}

static Path path_start(Spelling *s, const Sym *address) {
    Speller *speller = s->speller;
    const Sym *base = sym_base(address);
    const IrType *type = base && !sym_is_own_object(base) ? base_target(base) : NULL;
    if (!type)
        return (Path){text_fail(s), NULL, true, address};
    Path path = {.type = type, .is_pointer = true, .offset = sym_sub(&speller->trace->pool, address, base)};
    if (base->kind == SYM_OBJECT) {
        path.text = (Text){speller->var_name(speller, base->ref), BINDS_POSTFIX, false};
        path.is_pointer = type->kind == TYPE_ARRAY;
        path.type = path.is_pointer ? type->target : type;
    } else {
        path.text = text_of_base(s, base);
    }
    if (is_flattened(path.type) || (is_flattened(type) && base->kind == SYM_OBJECT &&
                                    ((const IrVar *)base->ref)->storage == STORAGE_LOCAL))
        path.type = ir_type_element(path.type);
    return path;
}

/* Takes the whole elements out of the path's offset. */
static const Sym *take_index(SymPool *pool, Path *path) {
    const int64_t size = path->type->bytes;
    const Sym *index = sym_int(pool, 0);
    for (size_t i = 0; i < path->offset->term_count; i++) {
        const Term term = path->offset->terms[i];
        const Sym *part =
            poly_divide(pool, sym_scale(pool, term.atom, term.coefficient), sym_int(pool, size));
        index = part ? sym_add(pool, index, part) : index;
    }
    const Sym *whole = poly_divide(pool, path->offset, sym_int(pool, size));
    const bool goes_on = sym_content(path->offset) % size != 0; /* then a[i][j - 1] stays in its row */
    const int64_t constant = path->offset->constant;
    index = whole ? whole : sym_offset(pool, index, constant / size - (!goes_on && constant % size < 0));
    path->offset = whole ? sym_int(pool, 0) : sym_add_scaled(pool, path->offset, -size, index);
    return index;
}

static bool has_field(const IrType *type, const char *name) {
    const IrRecord *record = ir_type_element(type)->record;
    for (size_t i = 0; record && i < record->fields.count; i++)
        if (strcmp(record->fields.items[i].name, name) == 0 || has_field(record->fields.items[i].type, name))
            return true;
    return false;
}

static const IrField *find_field(const Path *path, const char *name) {
    const IrField *found = NULL;
    const IrRecord *record = path->type->record;
    for (size_t i = 0; record && i < record->fields.count; i++) {
        const IrField *field = &record->fields.items[i];
        const bool leads_there = !name || strcmp(field->name, name) == 0 || has_field(field->type, name);
        if (leads_there && field->width_bits < 0 && (!found || field->offset_bytes <= path->offset->constant))
            found = field;
    }
    return found;
}

static bool is_like(const IrType *a, const IrType *b) {
    return a->kind == b->kind && a->bytes == b->bytes && a->is_unsigned == b->is_unsigned &&
           (a->kind != TYPE_RECORD || a->record == b->record);
}

/* Follows subscripts and fields to an object of `type`. With `stops_short` it may end at a pointer to one. */
static bool walk(Spelling *s, Path *path, const IrType *type, const char *name, bool stops_short) {
    Speller *speller = s->speller;
    SymPool *pool = &speller->trace->pool;
    for (;;) {
        if (!path->type || (path->is_pointer && !path->type->bytes))
            return false;
        if (is_like(path->type, type) && (stops_short || !path->is_pointer))
            return path->is_pointer || sym_is(path->offset, 0);
        const char *owner = text_within(s, path->text, BINDS_POSTFIX), *link = ".";
        if (path->is_pointer) {
            const Sym *index = take_index(pool, path);
            path->is_pointer = false;
            if (!sym_is(index, 0) || path->type->kind != TYPE_RECORD || is_like(path->type, type)) {
                path->text =
                    (Text){arena_printf(speller->arena, "%s[%s]", owner, text_of_value(s, index).text),
                           BINDS_POSTFIX, false};
                continue;
            }
            link = "->";
        } else if (path->type->kind == TYPE_ARRAY) {
            *path = (Path){path->text, path->type->target, true, path->offset};
            continue;
        }
        const IrField *field = find_field(path, name);
        if (!field)
            return false;
        if (*field->name)
            path->text = (Text){arena_printf(speller->arena, "%s%s%s", owner, link,
                                             speller->field_name(speller, field->name)),
                                BINDS_POSTFIX, false};
        else
            path->is_pointer = *link == '-'; /* the fields of an anonymous member are its owner's */
        path->type = field->type;
        path->offset = sym_offset(pool, path->offset, -field->offset_bytes);
    }
}

static Text address_of(Spelling *s, const Path *path) {
    return path->is_pointer
               ? path->text
               : (Text){arena_printf(s->speller->arena, "&%s", path->text.text), BINDS_PREFIX, false};
}

static Text moved_by(Spelling *s, Text pointer, const Sym *count) {
    if (sym_is(count, 0))
        return pointer;
    const bool goes_back =
        count->term_count ? count->terms[0].coefficient < 0 && count->term_count == 1 : count->constant < 0;
    const Text amount = text_of_value(s, sym_scale(&s->speller->trace->pool, count, goes_back ? -1 : 1));
    return (Text){arena_printf(s->speller->arena, "%s %c %s", text_within(s, pointer, BINDS_SUM),
                               goes_back ? '-' : '+', text_within(s, amount, BINDS_PRODUCT)),
                  BINDS_SUM, false};
}

/* For an address that the declared types don't lead to. */
static Text cast_address(Spelling *s, const Path *start, const IrType *element) {
    Arena *arena = s->speller->arena;
    Text pointer = address_of(s, start);
    if (!sym_is(start->offset, 0)) {
        pointer.text = arena_printf(arena, "(char *)%s", text_within(s, pointer, BINDS_PREFIX));
        pointer = moved_by(s, (Text){pointer.text, BINDS_PREFIX, false}, start->offset);
    }
    return (Text){
        arena_printf(arena, "(%s *)%s", text_of_type(s, element), text_within(s, pointer, BINDS_PREFIX)),
        BINDS_PREFIX, false};
}

Text text_of_load(Spelling *s, const Sym *load) {
    if (!load_is_initial(s->speller->trace, load))
        return text_fail(s);
    const Path start = path_start(s, load->args[0]);
    Path path = start;
    if (walk(s, &path, load->type, load->name, false))
        return path.text;
    return (Text){arena_printf(s->speller->arena, "*%s", cast_address(s, &start, load->type).text),
                  BINDS_PREFIX, false};
}

Text text_of_base(Spelling *s, const Sym *base) {
    Speller *speller = s->speller;
    const char *name = map_get(&speller->names, (uint64_t)base->id);
    if (name || base->kind == SYM_ENTRY)
        return (Text){name ? name : speller->var_name(speller, base->ref), BINDS_POSTFIX, false};
    if (base->kind != SYM_OBJECT)
        return base->kind == SYM_LOAD ? text_of_load(s, base) : text_fail(s);
    const Path path = path_start(s, base);
    return address_of(s, &path);
}

static Text pointer_text(Spelling *s, const Sym *address, const IrType *element) {
    SymPool *pool = &s->speller->trace->pool;
    const Sym *base = sym_base(address);
    if (sym_is(address, 0))
        return (Text){"NULL", BINDS_POSTFIX, false};
    if (++s->steps > TEXT_MAX_STEPS)
        return text_fail(s);
    if (base && base->kind == SYM_SELECT && !map_get(&s->speller->names, (uint64_t)base->id)) {
        const char *arms[2];
        for (size_t i = 0; i < 2; i++) {
            const Sym *arm = base->args[i + 1];
            arm = sym_is(arm, 0) ? arm : sym_add(pool, arm, sym_sub(pool, address, base));
            arms[i] = text_within(s, pointer_text(s, arm, element), BINDS_OR);
        }
        return (Text){arena_printf(s->speller->arena, "%s ? %s : %s",
                                   text_within(s, text_of_value(s, base->args[0]), BINDS_OR), arms[0],
                                   arms[1]),
                      BINDS_CHOICE, false};
    }
    const Path start = path_start(s, address);
    Path path = start;
    const IrType *wanted = is_flattened(element) ? ir_type_element(element) : element;
    if (start.type && start.type->kind == TYPE_VOID && wanted->kind == TYPE_VOID && address == base)
        return start.text;
    if (!walk(s, &path, wanted, NULL, true))
        return cast_address(s, &start, wanted);
    const Sym *count = poly_divide(pool, path.offset, sym_int(pool, wanted->bytes));
    return count ? moved_by(s, address_of(s, &path), count) : cast_address(s, &start, wanted);
}

const char *spell_pointer(Speller *speller, const Sym *address, const IrType *element) {
    Spelling s = {.speller = speller};
    const Text text = pointer_text(&s, address, element);
    return s.has_failed ? NULL : text.text;
}

static const char *var_as_written(Speller *speller, const IrVar *var) {
    (void)speller;
    return var->name;
}

static const char *field_as_written(Speller *speller, const char *field) {
    (void)speller;
    return field;
}

Speller speller_as_written(Arena *arena, Trace *trace) {
    return (Speller){
        .arena = arena, .trace = trace, .var_name = var_as_written, .field_name = field_as_written};
}
