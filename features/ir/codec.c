/* Each code_* function takes the value to encode, or a blank one when decoding, and returns the value. */
#include "features/ir/ir.h"

#include "base/wire.h"

typedef struct {
    Wire wire;
    bool decoding;
    IrType *types; /* when decoding */
    IrVar *vars;
    size_t type_count, var_count;
} Codec;

#define CODE(codec, Type, field) ((field) = (Type)wire_int(&(codec)->wire, (int64_t)(field)))

/* Rewrites the copy `vec` through `code_item`, into new storage when decoding. */
#define CODE_VEC(codec, vec, code_item)                                                                      \
    do {                                                                                                     \
        (vec).capacity = (vec).count = wire_count(&(codec)->wire, (vec).count);                              \
        if ((codec)->decoding)                                                                               \
            (vec).items = arena_alloc((codec)->wire.arena, (vec).count, sizeof *(vec).items);                \
        for (size_t index = 0; (vec).items && index < (vec).count; index++) {                                \
            if ((codec)->decoding)                                                                           \
                (vec).items[index] = code_item((codec), (vec).items[index]);                                 \
            else                                                                                             \
                code_item((codec), (vec).items[index]);                                                      \
        }                                                                                                    \
    } while (0)

static const char *code_text(Codec *c, const char *text) {
    return wire_text(&c->wire, text);
}

static IrPos code_pos(Codec *c, IrPos pos) {
    CODE(c, int, pos.line);
    CODE(c, int, pos.column);
    return pos;
}

/* References are stored as the id plus one, and 0 for NULL. */
static size_t code_reference(Codec *c, int id, size_t count) {
    const size_t number = (size_t)wire_int(&c->wire, id + 1);
    c->wire.failed |= number > count;
    return c->wire.failed ? 0 : number;
}

static const IrType *code_type_reference(Codec *c, const IrType *type) {
    const size_t number = code_reference(c, type ? type->id : -1, c->type_count);
    return c->decoding && number ? &c->types[number - 1] : type;
}

static const IrVar *code_var_reference(Codec *c, const IrVar *var) {
    const size_t number = code_reference(c, var ? var->id : -1, c->var_count);
    return c->decoding && number ? &c->vars[number - 1] : var;
}

static const IrNode *code_node(Codec *c, const IrNode *source) {
    if (!wire_int(&c->wire, source != NULL))
        return NULL;
    IrNode node = source ? *source : (IrNode){0};
    CODE(c, IrKind, node.kind);
    CODE(c, IrOp, node.op);
    CODE(c, int64_t, node.value);
    node.type = code_type_reference(c, node.type);
    node.var = code_var_reference(c, node.var);
    node.name = code_text(c, node.name);
    node.pos = code_pos(c, node.pos);
    if (node.kind == IR_LOOP)
        node.end = code_pos(c, node.end);
    VEC(const IrNode *) kids = {node.kids, node.count, 0};
    CODE_VEC(c, kids, code_node);
    node.kids = kids.items;
    node.count = kids.count;
    return c->decoding ? arena_copy(c->wire.arena, &node, 1, sizeof node) : source;
}

static IrType code_type(Codec *c, IrType type) {
    CODE(c, int, type.id);
    CODE(c, IrTypeKind, type.kind);
    CODE(c, bool, type.is_unsigned);
    CODE(c, bool, type.is_const);
    CODE(c, bool, type.is_restrict);
    CODE(c, bool, type.is_volatile);
    CODE(c, bool, type.is_union);
    CODE(c, int64_t, type.bytes);
    CODE(c, int64_t, type.length);
    type.length_var = code_var_reference(c, type.length_var);
    type.target = code_type_reference(c, type.target);
    type.name = code_text(c, type.name);
    return type;
}

static IrVar code_var(Codec *c, IrVar var) {
    CODE(c, int, var.id);
    CODE(c, IrStorage, var.storage);
    CODE(c, bool, var.address_taken);
    CODE(c, bool, var.is_assigned);
    var.name = code_text(c, var.name);
    var.type = code_type_reference(c, var.type);
    var.init = code_node(c, var.init);
    return var;
}

static const IrFunction *code_function(Codec *c, const IrFunction *source) {
    IrFunction function = source ? *source : (IrFunction){0};
    function.name = code_text(c, function.name);
    function.file = code_text(c, function.file);
    function.error = code_text(c, function.error);
    function.pos = code_pos(c, function.pos);
    function.body_pos = code_pos(c, function.body_pos);
    function.end = code_pos(c, function.end);
    CODE(c, bool, function.is_static);
    CODE(c, bool, function.over_limit);
    CODE(c, bool, function.in_main_file);
    VEC(const IrVar *) params = {function.params, function.param_count, 0};
    CODE_VEC(c, params, code_var_reference);
    function.params = params.items;
    function.param_count = params.count;
    function.body = code_node(c, function.body);
    function.token_count = wire_count(&c->wire, function.token_count);
    function.tokens = wire_array(&c->wire, function.tokens, function.token_count, sizeof(IrToken));
    return c->decoding ? arena_copy(c->wire.arena, &function, 1, sizeof function) : source;
}

static IrNote code_note(Codec *c, IrNote note) {
    note.pos = code_pos(c, note.pos);
    note.text = code_text(c, note.text);
    return note;
}

static IrLostLoop code_lost_loop(Codec *c, IrLostLoop loop) {
    loop.pos = code_pos(c, loop.pos);
    loop.function = code_text(c, loop.function);
    loop.reason = code_text(c, loop.reason);
    CODE(c, bool, loop.over_limit);
    return loop;
}

static IrSourceFile code_source(Codec *c, IrSourceFile source) {
    source.path = code_text(c, source.path);
    CODE(c, uint64_t, source.hash);
    return source;
}

static void code_contents(Codec *c, IrUnit *unit) {
    unit->path = code_text(c, unit->path);
    CODE(c, bool, unit->strict_aliasing);
    CODE(c, bool, unit->misses_header);
    CODE_VEC(c, unit->functions, code_function);
    CODE_VEC(c, unit->comments, code_note);
    CODE_VEC(c, unit->messages, code_text);
    CODE_VEC(c, unit->callbacks, code_text);
    CODE_VEC(c, unit->lost_loops, code_lost_loop);
    CODE_VEC(c, unit->sources, code_source);
}

void ir_encode(const IrUnit *unit, StrBuf *out) {
    Codec c = {.wire.out = out};
    c.type_count = wire_count(&c.wire, unit->types.count);
    c.var_count = wire_count(&c.wire, unit->vars.count);
    for (size_t i = 0; i < c.type_count; i++)
        code_type(&c, *unit->types.items[i]);
    for (size_t i = 0; i < c.var_count; i++)
        code_var(&c, *unit->vars.items[i]);
    IrUnit copy = *unit;
    code_contents(&c, &copy);
}

IrUnit *ir_decode(Arena *arena, Bytes bytes) {
    Codec c = {.wire = {.in = bytes, .arena = arena}, .decoding = true};
    IrUnit *unit = ARENA_NEW(arena, IrUnit);
    c.type_count = wire_count(&c.wire, 0);
    c.var_count = wire_count(&c.wire, 0);
    c.types = ARENA_ARRAY(arena, IrType, c.type_count);
    c.vars = ARENA_ARRAY(arena, IrVar, c.var_count);
    for (size_t i = 0; i < c.type_count; i++) {
        c.types[i] = code_type(&c, c.types[i]);
        VEC_PUSH(arena, &unit->types, &c.types[i]);
    }
    for (size_t i = 0; i < c.var_count; i++) {
        c.vars[i] = code_var(&c, c.vars[i]);
        VEC_PUSH(arena, &unit->vars, &c.vars[i]);
    }
    code_contents(&c, unit);
    for (size_t i = 0; i < unit->functions.count; i++)
        ((IrFunction *)unit->functions.items[i])->unit = unit;
    return c.wire.failed || c.wire.in.length ? NULL : unit;
}
