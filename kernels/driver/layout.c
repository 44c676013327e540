/* Blocks and slots, made as the trace's addresses lead to them. */
#include "kernels/driver/layout.h"

#include "features/work/sizes.h"

#include <inttypes.h>
#include <string.h>

enum { DEEPEST_POINTER = 4, MOST_SLOTS = 4096 };

static const IrType byte_type = {.kind = TYPE_INT, .bytes = 1, .is_unsigned = true};
static const IrType float_type = {.kind = TYPE_FLOAT, .bytes = sizeof(float)};
static const IrType double_type = {.kind = TYPE_FLOAT, .bytes = sizeof(double)};

static const IrType *without_arrays(const IrType *type, int64_t *count) {
    for (; type->kind == TYPE_ARRAY; type = type->target)
        *count *= type->length;
    return type;
}

static void add_slots(Layout *layout, Block *block, const IrType *whole, int64_t offset_bytes,
                      const char *name, const char *field) {
    Arena *arena = layout->arena;
    int64_t count = 1;
    const IrType *type = without_arrays(whole, &count);
    if (type->kind == TYPE_COMPLEX && type->bytes <= 2 * double_type.bytes) {
        type = type->bytes == 2 * float_type.bytes ? &float_type : &double_type;
        count *= 2;
    }
    for (int64_t k = 0; type->record && k < count && block->slots.count < MOST_SLOTS; k++)
        for (size_t i = 0; i < type->record->fields.count; i++) {
            const IrField *member = &type->record->fields.items[i];
            const char *owner = count > 1 ? arena_printf(arena, "%s[%" PRId64 "]", name, k) : name;
            if (member->width_bits < 0)
                add_slots(layout, block, member->type, offset_bytes + k * type->bytes + member->offset_bytes,
                          *member->name ? arena_printf(arena, "%s.%s", owner, member->name) : owner,
                          member->name);
        }
    if (type->kind == TYPE_RECORD || count == 0)
        return;
    Slot *slot = ARENA_NEW(arena, Slot);
    *slot = (Slot){.block = block,
                   .id = layout->slots.count,
                   .name = name,
                   .field = field,
                   .type = type,
                   .offset_bytes = offset_bytes,
                   .count = count};
    VEC_PUSH(arena, &block->slots, slot);
    VEC_PUSH(arena, &layout->slots, slot);
}

static Block *add_block(Layout *layout, Block shape, const IrType *type) {
    Block *block = arena_copy(layout->arena, &shape, 1, sizeof shape);
    int64_t ignored = 1;
    block->id = layout->blocks.count;
    block->element = without_arrays(type, &ignored);
    if (block->element->bytes <= 0 || block->element->kind == TYPE_VOID ||
        block->element->kind == TYPE_FUNCTION)
        block->element = &byte_type;
    VEC_PUSH(layout->arena, &layout->blocks, block);
    add_slots(layout, block, block->element, 0, block->name, NULL);
    return block;
}

typedef struct {
    const IrVar *var;
    const IrNode *value;
} Declaration;

static bool find_declaration(const IrNode *node, void *context) {
    Declaration *wanted = context;
    if (node->kind == IR_DECLARE && node->var == wanted->var && node->count)
        wanted->value = node->kids[0];
    return !wanted->value;
}

/* The product of an array type's lengths, or NULL if one is left open. */
static const char *length_formula(const Layout *layout, const IrType *type) {
    const char *formula = "1";
    for (; type->kind == TYPE_ARRAY; type = type->target) {
        Declaration length = {type->length_var, NULL};
        if (length.var)
            ir_walk(layout->subject->function->body, find_declaration, &length);
        if (!type->length && !length.value)
            return NULL;
        formula = type->length
                      ? arena_printf(layout->arena, "%s*%" PRId64, formula, type->length)
                      : arena_printf(layout->arena, "%s*(%s)", formula, ir_text(layout->arena, length.value));
    }
    return formula;
}

/* It may be in another file than the declaration. */
static const IrNode *initialiser_of(const Layout *layout, const IrVar *var) {
    const Program *program = &layout->subject->program;
    for (size_t u = 0; var->storage == STORAGE_EXTERN && u < program->units.count; u++)
        for (size_t i = 0; i < program->units.items[u]->vars.count; i++) {
            const IrVar *other = program->units.items[u]->vars.items[i];
            if (other->detail && other->detail->init && program_var(program, other) == var)
                return other->detail->init;
        }
    return var->detail ? var->detail->init : NULL;
}

static Block *block_of(Layout *layout, const IrVar *declared) {
    const IrVar *var = program_var(&layout->subject->program, declared);
    Block *block = map_get(&layout->by_var, map_key(var));
    if (block)
        return block;
    int64_t ignored = 1;
    const IrNode *init = initialiser_of(layout, var);
    const bool is_constant =
        init && (var->type->is_const || without_arrays(var->type, &ignored)->is_const ||
                 (var->init && var->storage == STORAGE_STATIC && !var->is_assigned && !var->address_taken));
    const bool is_out_of_reach = var->storage < STORAGE_STATIC || !var->detail ||
                                 var->detail->is_in_function || var->detail->header ||
                                 var->detail->is_thread_local || is_constant;
    block = add_block(layout,
                      (Block){.name = var->name,
                              .var = var,
                              .declared = length_formula(layout, var->type),
                              .init = init,
                              .is_fixed = true,
                              .is_local = is_out_of_reach},
                      var->type);
    map_put(layout->arena, &layout->by_var, map_key(var), block);
    return block;
}

/* The type that the code reads through a `void *` as. */
static const IrType *type_behind(Layout *layout, const Slot *slot) {
    const IrType *target = slot->type->target;
    for (size_t i = 0; target->kind == TYPE_VOID && i < layout->trace->accesses.count; i++) {
        const Access *access = layout->trace->accesses.items[i];
        const Sym *base = sym_base(access->address);
        if (base && !access->field && access->type->kind != TYPE_VOID &&
            strcmp(sizes_plain_name(layout->arena, sym_array_name(layout->arena, base)), slot->name) == 0)
            return access->type;
    }
    return target;
}

static Block *target_of(Layout *layout, Slot *slot) {
    const Block *owner = slot->block;
    if (slot->target || slot->type->kind != TYPE_POINTER)
        return slot->target;
    if (owner->depth >= DEEPEST_POINTER || slot->type->target->kind == TYPE_FUNCTION) {
        if (!owner->is_local && !*layout->fault.text)
            diag_set(&layout->fault, "'%s' points to %s, which can't be made up as an input", slot->name,
                     owner->depth >= DEEPEST_POINTER ? "linked data" : "a function");
        return NULL;
    }
    const IrType *declared = owner->var && owner->var->detail ? owner->var->detail->declared : NULL;
    const bool is_array = declared && declared->kind == TYPE_ARRAY && !owner->is_local;
    slot->is_used = true;
    slot->target = add_block(layout,
                             (Block){.name = owner->parent && !slot->field
                                                 ? arena_printf(layout->arena, "%s[]", slot->name)
                                                 : slot->name,
                                     .parent = slot,
                                     .depth = owner->depth + 1,
                                     .declared = is_array ? length_formula(layout, declared) : NULL,
                                     .is_fixed = is_array && declared->target->kind == TYPE_ARRAY,
                                     .is_local = owner->is_local},
                             type_behind(layout, slot));
    return slot->target;
}

static void add_once(Arena *arena, Blocks *blocks, Block *block) {
    for (size_t i = 0; i < blocks->count; i++)
        if (blocks->items[i] == block)
            return;
    if (block)
        VEC_PUSH(arena, blocks, block);
}

static void follow(Layout *layout, const Sym *address, Map *seen, Blocks *found);

static void follow_pointer(Layout *layout, const Sym *pointer, Map *seen, Blocks *found) {
    if (pointer->kind == SYM_OBJECT && pointer->ref) {
        add_once(layout->arena, found, block_of(layout, pointer->ref));
    } else if (pointer->kind == SYM_ENTRY || pointer->kind == SYM_LOAD) {
        const Slots slots = layout_slots_of(layout, pointer);
        for (size_t i = 0; i < slots.count; i++)
            add_once(layout->arena, found, target_of(layout, slots.items[i]));
    } else if (pointer->kind == SYM_HEAD || pointer->kind == SYM_EXIT) {
        const Carried *carried = pointer->ref;
        follow(layout, carried->init, seen, found);
        follow(layout, carried->next, seen, found);
    } else {
        for (size_t i = 0; i < pointer->count; i++)
            follow(layout, pointer->args[i], seen, found);
    }
}

static void follow(Layout *layout, const Sym *address, Map *seen, Blocks *found) {
    for (size_t i = 0; address && i < address->term_count; i++) {
        const Sym *atom = address->terms[i].atom;
        if (atom->is_pointer && address->terms[i].coefficient > 0 && !map_get(seen, map_key(atom))) {
            map_put(layout->arena, seen, map_key(atom), layout);
            follow_pointer(layout, atom, seen, found);
        }
    }
}

Blocks layout_blocks_at(Layout *layout, const Sym *address) {
    Blocks *found = map_get(&layout->targets, map_key(address));
    if (found) {
        /* Only p = p->next leads back to an address whose search is still under way. */
        if (!found->capacity && !*layout->fault.text)
            diag_set(&layout->fault, "'%s' points to linked data, which can't be made up as an input",
                     sym_array_name(layout->arena, sym_base(address)));
        return *found;
    }
    found = ARENA_NEW(layout->arena, Blocks);
    map_put(layout->arena, &layout->targets, map_key(address), found);
    Blocks blocks = {.items = ARENA_NEW(layout->arena, Block *), .capacity = 1};
    follow(layout, address, &(Map){0}, &blocks);
    return *found = blocks;
}

static bool holds(const Slot *slot, const Sym *address, const IrType *type, const char *field) {
    const int64_t element_bytes = slot->block->element->bytes;
    if (!slot->field)
        return true;
    const bool is_named = field && strcmp(field, slot->field) == 0;
    if (type->kind != TYPE_RECORD && type->kind != slot->type->kind && type->kind != TYPE_COMPLEX)
        return false;
    /* Within one element, a moving address may start before its member, or cross an array of structs. */
    for (size_t i = 0; i < address->term_count; i++)
        if (!address->terms[i].atom->is_pointer && address->terms[i].coefficient % element_bytes != 0)
            return is_named || (!field && slot->count > 1) || type->kind == TYPE_RECORD;
    const int64_t offset_bytes = (address->constant % element_bytes + element_bytes) % element_bytes;
    return offset_bytes < slot->offset_bytes + slot->count * slot->type->bytes &&
           slot->offset_bytes < offset_bytes + type->bytes;
}

Slots layout_slots_at(Layout *layout, const Sym *address, const IrType *type, const char *field) {
    const Blocks blocks = layout_blocks_at(layout, address);
    Slots found = {0};
    for (size_t b = 0; b < blocks.count; b++)
        for (size_t i = 0; i < blocks.items[b]->slots.count; i++)
            if (holds(blocks.items[b]->slots.items[i], address, type, field))
                VEC_PUSH(layout->arena, &found, blocks.items[b]->slots.items[i]);
    return found;
}

Slots layout_slots_of(Layout *layout, const Sym *atom) {
    return atom->kind == SYM_ENTRY ? block_of(layout, atom->ref)->slots
                                   : layout_slots_at(layout, atom->args[0], atom->type, atom->name);
}

static bool is_fixed_place(const Sym *address) {
    const Sym *base = sym_base(address);
    return base && address->term_count == 1 && address->constant >= 0 &&
           (base->kind == SYM_ENTRY || base->kind == SYM_OBJECT ||
            (base->kind == SYM_LOAD && is_fixed_place(base->args[0])));
}

static int find_setting(const Layout *layout, const Slot *slot, int64_t offset_bytes) {
    for (size_t i = 0; i < layout->settings.count; i++)
        if (layout->settings.items[i].slot == slot && layout->settings.items[i].offset_bytes == offset_bytes)
            return (int)i;
    return -1;
}

static Slot *fixed_slot(Layout *layout, const Sym *atom, int64_t *offset_bytes) {
    const bool is_load = atom->kind == SYM_LOAD;
    if ((is_load && !is_fixed_place(atom->args[0])) ||
        (!ir_type_is_integer(atom->type) && atom->type->kind != TYPE_FLOAT))
        return NULL;
    const Slots slots = layout_slots_of(layout, atom);
    *offset_bytes = is_load ? atom->args[0]->constant : 0;
    return slots.count == 1 && !slots.items[0]->block->is_local ? slots.items[0] : NULL;
}

int layout_setting_of(Layout *layout, const Sym *atom) {
    int64_t offset_bytes = 0;
    const Slot *slot = fixed_slot(layout, atom, &offset_bytes);
    return slot ? find_setting(layout, slot, offset_bytes) : -1;
}

int layout_add_setting(Layout *layout, const Sym *atom) {
    int64_t offset_bytes = 0;
    Slot *slot = fixed_slot(layout, atom, &offset_bytes);
    const int known = slot ? find_setting(layout, slot, offset_bytes) : -1;
    if (!slot || known >= 0)
        return known;
    const char *seen = sym_name(layout->arena, atom);
    const char *alias = seen ? sizes_plain_name(layout->arena, seen) : slot->name;
    const int64_t index = (offset_bytes - slot->offset_bytes) / slot->type->bytes;
    const char *name = index == 0 ? slot->name
                       : offset_bytes < slot->block->element->bytes
                           ? arena_printf(layout->arena, "%s[%" PRId64 "]", slot->name, index)
                       : slot->field ? arena_printf(layout->arena, "%s[%" PRId64 "]%s", slot->block->name,
                                                    offset_bytes / slot->block->element->bytes,
                                                    slot->name + strlen(slot->block->name))
                                     : alias;
    VEC_PUSH(layout->arena, &layout->settings, (Setting){name, alias, slot, offset_bytes, 0});
    return (int)layout->settings.count - 1;
}

static void add_parameter(Layout *layout, size_t index) {
    const IrVar *param = layout->subject->function->params[index];
    Block *block = add_block(
        layout, (Block){.name = param->name, .var = param, .declared = "1", .is_fixed = true}, param->type);
    layout->params[index] = block;
    map_put(layout->arena, &layout->by_var, map_key(param), block);
    if (layout->setup)
        map_put(layout->arena, &layout->by_var, map_key(layout->setup->params[index]), block);
    if (param->type->kind == TYPE_RECORD)
        return;
    Slot *slot = block->slots.items[0];
    slot->is_used = true;
    if (param->type->kind == TYPE_POINTER)
        target_of(layout, slot);
    else if (block_is_argument(block))
        VEC_PUSH(layout->arena, &layout->settings, (Setting){param->name, param->name, slot, 0, 0});
}

static void add_result(Layout *layout) {
    const IrType *type = layout->subject->function->result;
    if (type->kind == TYPE_VOID || type->kind == TYPE_POINTER)
        return;
    layout->result =
        add_block(layout, (Block){.name = "the result", .declared = "1", .is_written = true}, type);
    for (size_t i = 0; i < layout->result->slots.count; i++)
        layout->result->slots.items[i]->is_used = layout->result->slots.items[i]->type->kind != TYPE_POINTER;
}

/* A table that the program initialises, and the function only reads, keeps its contents. */
static void keep_tables(Layout *layout) {
    for (size_t i = 0; i < layout->blocks.count; i++) {
        Block *block = layout->blocks.items[i];
        block->is_local |= block->init && !block->is_written && block->var->type->kind == TYPE_ARRAY &&
                           block->element->kind != TYPE_POINTER;
        block->is_local |= block->parent && block->parent->block->is_local;
    }
}

static bool returns_pointer(const Layout *layout) {
    bool found = layout->subject->function->result->kind == TYPE_POINTER;
    for (size_t i = 0; layout->result && i < layout->result->slots.count; i++)
        found |= layout->result->slots.items[i]->type->kind == TYPE_POINTER;
    return found;
}

/* Versions that agree on nothing must not pass. */
static bool check_outputs(Layout *layout, Diag *diag) {
    for (size_t i = 0; returns_pointer(layout) && i < layout->trace->accesses.count; i++) {
        const Access *access = layout->trace->accesses.items[i];
        if (access->is_write && access->site.loop && layout_blocks_at(layout, access->address).count == 0)
            return DIAG_FAIL(
                diag,
                "it returns memory that it allocates, which can be neither compared nor freed; measure a "
                "function that is given its output");
    }
    for (size_t i = 0; i < layout->blocks.count; i++)
        if (layout->blocks.items[i]->is_written && !layout->blocks.items[i]->is_local)
            return true;
    return DIAG_FAIL(diag, "it writes and returns nothing that its versions could be compared by");
}

static bool check_types(const Layout *layout, Diag *diag) {
    for (size_t i = 0; i < layout->slots.count; i++) {
        const Slot *slot = layout->slots.items[i];
        if (slot->is_used && !slot->block->is_local &&
            (!ir_type_is_scalar(slot->type) || slot->type->bytes > double_type.bytes ||
             (slot->type->kind == TYPE_FLOAT && slot->type->bytes < float_type.bytes)))
            return DIAG_FAIL(diag,
                             "'%s' has a type that can't be filled or compared; integers of up to 64 bits, "
                             "float and double can",
                             slot->name);
    }
    return true;
}

bool layout_find(Arena *arena, Subject *subject, const IrFunction *setup, Layout *layout, Diag *diag) {
    const IrFunction *function = subject->function;
    Callers *callers = &subject->analysis->callers;
    *layout = (Layout){.arena = arena,
                       .subject = subject,
                       .setup = setup,
                       .trace = callers_trace(callers, function),
                       .params = ARENA_ARRAY(arena, Block *, function->param_count)};
    if (layout->trace->refusal)
        return DIAG_FAIL(diag, "the function is past the analyser's limits: %s", layout->trace->refusal);
    for (size_t i = 0; i < function->param_count; i++)
        add_parameter(layout, i);
    add_result(layout);
    layout_add_uses(layout, layout->trace, false);
    if (*layout->fault.text)
        return DIAG_FAIL(diag, "%s", layout->fault.text);
    if (setup)
        layout_add_uses(layout, callers_trace(callers, setup), true);
    keep_tables(layout);
    return check_types(layout, diag) && check_outputs(layout, diag);
}
