#include "features/project/program.h"

#include "base/hash.h"
#include "features/trace/library.h"

#include <string.h>

enum { MAX_CALL_DEPTH = 200 };

/* Definitions are filed under their unit and name, and exported ones also under no unit. */
typedef struct {
    const IrUnit *unit;
    const char *name;
} Key;

static const IrFunction ambiguous = {0};

static uint64_t hash_key(Key key) {
    return hash_text(map_key(key.unit), key.name);
}

static bool same_key(const void *stored, const void *wanted) {
    const Key *a = stored, *b = wanted;
    return a->unit == b->unit && strcmp(a->name, b->name) == 0;
}

static const IrFunction *find(const Program *program, Key key) {
    return map_get_by(&program->definitions, hash_key(key), &key, same_key);
}

static void define(Program *program, Key key, const IrFunction *function) {
    map_put_by(program->arena, &program->definitions, hash_key(key),
               arena_copy(program->arena, &key, 1, sizeof key), same_key,
               (void *)(find(program, key) ? &ambiguous : function));
}

static void merge_global(Program *program, const IrVar *var) {
    IrVar *merged = map_get_text(&program->globals, var->name);
    if (!merged) {
        map_put_text(program->arena, &program->globals, var->name,
                     arena_copy(program->arena, var, 1, sizeof *var));
        return;
    }
    merged->address_taken |= var->address_taken;
    /* Two initialisers mean two programs in one folder: neither value can be relied on. */
    merged->is_assigned |= var->is_assigned || (merged->init && var->init);
    merged->init = merged->init ? merged->init : var->init;
}

void program_add(Program *program, const IrUnit *unit) {
    VEC_PUSH(program->arena, &program->units, unit);
    if (strcmp(path_extension(unit->path), ".h") == 0)
        map_put_text(program->arena, &program->headers, path_base_name(unit->path), (void *)unit);
    for (size_t i = 0; i < unit->functions.count; i++) {
        const IrFunction *function = unit->functions.items[i];
        define(program, (Key){unit, function->name}, function);
        if (!function->is_static && function->in_main_file)
            define(program, (Key){NULL, function->name}, function);
    }
    for (size_t i = 0; i < unit->callbacks.count; i++)
        map_put(program->arena, &program->callbacks,
                map_key(find(program, (Key){unit, unit->callbacks.items[i]})), program);
    for (size_t i = 0; i < unit->vars.count; i++)
        if (unit->vars.items[i]->storage == STORAGE_EXTERN)
            merge_global(program, unit->vars.items[i]);
}

const IrFunction *program_function(const Program *program, const IrUnit *from, const char *name) {
    const IrFunction *function = find(program, (Key){from, name});
    if (!function)
        function = find(program, (Key){NULL, name});
    return function == &ambiguous ? NULL : function;
}

const IrVar *program_var(const Program *program, const IrVar *var) {
    const IrVar *merged = var->storage == STORAGE_EXTERN ? map_get_text(&program->globals, var->name) : NULL;
    return merged && merged->type->kind == var->type->kind ? merged : var;
}

static bool has_jump(const IrNode *node, void *context) {
    *(bool *)context |= node->kind >= IR_CASE;
    return true;
}

/* The last thing that `statement` does, if nothing before it can jump in or out. */
static const IrNode *final_call(const IrNode *statement) {
    const IrNode *last = statement;
    while (last && (last->kind == IR_BLOCK || last->kind == IR_CAST || last->op == OP_COMMA))
        last = last->count ? last->kids[last->count - 1] : NULL;
    if (!last || last->kind != IR_CALL)
        return NULL;
    bool jumps = false;
    ir_walk(statement, has_jump, &jumps);
    return jumps ? NULL : last;
}

static bool ends_run(const Program *program, const IrUnit *from, const IrNode *statement, int calls_left) {
    const IrNode *call = final_call(statement);
    const char *name = call ? ir_callee_name(call) : NULL;
    if (!name)
        return false;
    const IrFunction *callee = program_function(program, from, name);
    if (callee)
        return calls_left && ends_run(program, callee->unit, callee->body, calls_left - 1);
    return library_find(name).effect == LIBRARY_EXIT ||
           ((call->value & CALL_NO_RETURN) && !strstr(name, "longjmp"));
}

bool program_ends_run(Program *program, const IrUnit *from, const IrNode *statement) {
    enum { WRAPPERS_FOLLOWED = 3 };
    return ends_run(program, from, statement, WRAPPERS_FOLLOWED);
}

typedef struct {
    Program *program;
    const IrUnit *unit;
    Summary summary;
    VEC(const IrNode *) calls; /* followed after the walk, so that the two depths don't multiply */
} Summariser;

static const Summary unbounded = {.node_count = 1e30, .recursive = true, .sets_integers = true};

static const char *first_of(const char *a, const char *b) {
    return a ? a : b;
}

static void add_call(Summariser *s, const IrNode *call) {
    const char *name = ir_callee_name(call);
    const IrFunction *callee = name ? program_function(s->program, s->unit, name) : NULL;
    Summary called = {0};
    if (callee) {
        called = *program_summary(s->program, callee);
    } else if (!(call->value & CALL_CONST)) {
        const LibraryEffect effect = name ? library_find(name).effect : LIBRARY_UNKNOWN;
        called.unseen = effect == LIBRARY_UNKNOWN ? first_of(name, "a function pointer") : NULL;
        called.ordered = effect >= LIBRARY_ALLOCATE ? name : NULL;
        called.sets_integers = effect == LIBRARY_UNKNOWN || effect == LIBRARY_INPUT ||
                               (effect >= LIBRARY_WRITE && effect <= LIBRARY_SEEDED) ||
                               effect == LIBRARY_SPLIT ||
                               (effect == LIBRARY_ALLOCATE && strcmp(name, "posix_memalign") == 0);
    }
    s->summary.node_count += called.node_count;
    s->summary.unseen = first_of(s->summary.unseen, called.unseen);
    s->summary.broken = first_of(s->summary.broken, called.broken);
    s->summary.ordered = first_of(s->summary.ordered, called.ordered);
    s->summary.recursive |= called.recursive;
    s->summary.sets_integers |= called.sets_integers;
}

static bool summarise(const IrNode *node, void *context) {
    Summariser *s = context;
    s->summary.node_count++;
    if (node->kind == IR_IF || node->kind == IR_CONDITIONAL) {
        for (size_t i = 0; i < node->count; i++)
            if (i == 0 || !program_ends_run(s->program, s->unit, node->kids[i]))
                ir_walk(node->kids[i], summarise, s);
        return false;
    }
    if (node->kind == IR_CALL)
        VEC_PUSH(s->program->arena, &s->calls, node);
    if (node->kind == IR_ASSIGN && node->type->kind != TYPE_FLOAT) {
        const IrVar *var = ir_root_var(node->kids[0]);
        s->summary.sets_integers |= !var || var->storage >= STORAGE_STATIC;
    }
    s->summary.sets_integers |= node->kind == IR_OPAQUE;
    return true;
}

const Summary *program_summary(Program *program, const IrFunction *function) {
    const Summary *known = map_get(&program->summaries, map_key(function));
    if (known || program->summary_depth >= MAX_CALL_DEPTH)
        return known ? known : &unbounded;
    map_put(program->arena, &program->summaries, map_key(function),
            (void *)&unbounded); /* if it meets itself */
    Summariser s = {program, function->unit, {.broken = function->error}, {0}};
    ir_walk(function->body, summarise, &s);
    program->summary_depth++;
    for (size_t i = 0; i < s.calls.count; i++)
        add_call(&s, s.calls.items[i]);
    program->summary_depth--;
    if (s.summary.recursive)
        return &unbounded;
    s.summary.never_returns = program_ends_run(program, function->unit, function->body);
    known = arena_copy(program->arena, &s.summary, 1, sizeof s.summary);
    map_put(program->arena, &program->summaries, map_key(function), (void *)known);
    return known;
}

typedef struct {
    Program *program;
    const IrFunction *caller;
} CallIndexer;

typedef struct {
    Functions callers;
    size_t call_count;
} CallIndex;

const IrFunction *program_original(const Program *program, const IrFunction *function) {
    const IrUnit *header =
        function->in_main_file ? NULL : map_get_text(&program->headers, path_base_name(function->file));
    const IrFunction *own = header ? find(program, (Key){header, function->name}) : NULL;
    return own && own->in_main_file && own->pos.line == function->pos.line &&
                   own->param_count == function->param_count
               ? own
               : function;
}

static bool index_call(const IrNode *node, void *context) {
    const CallIndexer *indexer = context;
    Program *program = indexer->program;
    const char *name = node->kind == IR_CALL ? ir_callee_name(node) : NULL;
    const IrFunction *callee = name ? program_function(program, indexer->caller->unit, name) : NULL;
    if (!callee)
        return true;
    callee = program_original(program, callee);
    CallIndex *index = map_get(&program->callers, map_key(callee));
    if (!index) {
        index = ARENA_NEW(program->arena, CallIndex);
        map_put(program->arena, &program->callers, map_key(callee), index);
    }
    index->call_count++;
    Functions *callers = &index->callers;
    if (!callers->count || callers->items[callers->count - 1] != indexer->caller)
        VEC_PUSH(program->arena, callers, indexer->caller);
    return true;
}

static CallIndex calls_of(Program *program, const IrFunction *function) {
    if (!program->callers.count) {
        map_put(program->arena, &program->callers, map_key(NULL), program); /* marks the index as built */
        for (size_t u = 0; u < program->units.count; u++)
            for (size_t i = 0; i < program->units.items[u]->functions.count; i++) {
                CallIndexer indexer = {program, program->units.items[u]->functions.items[i]};
                ir_walk(indexer.caller->body, index_call, &indexer);
            }
    }
    const CallIndex *index = map_get(&program->callers, map_key(program_original(program, function)));
    return index ? *index : (CallIndex){0};
}

Functions program_callers(Program *program, const IrFunction *function) {
    return calls_of(program, function).callers;
}

size_t program_call_count(Program *program, const IrFunction *function) {
    return calls_of(program, function).call_count;
}

bool program_sees_all_calls(const Program *program, const IrFunction *function) {
    return function->is_static && !map_get(&program->callbacks, map_key(function)) &&
           !function->unit->messages.count && strcmp(path_extension(function->file), ".c") == 0;
}
