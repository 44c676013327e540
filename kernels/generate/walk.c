/* Questions about a tree of the IR. */
#include "kernels/generate/generator.h"

#include <string.h>

typedef struct {
    Generator *g;
    const IrFunction *function;
    const Map *nodes;
    Map *visited;
    bool is_found;
} Reach;

static bool reach(const IrNode *node, void *context) {
    Reach *search = context;
    search->is_found |= set_has(search->nodes, node);
    const IrFunction *callee = node->kind == IR_FUNCTION
                                   ? program_function(search->g->program, search->function->unit, node->name)
                                   : NULL;
    if (callee && !search->is_found && set_add(search->g, search->visited, callee)) {
        Reach inner = {search->g, callee, search->nodes, search->visited, false};
        ir_walk(callee->body, reach, &inner);
        search->is_found = inner.is_found;
    }
    return !search->is_found;
}

bool walk_reaches(Generator *g, const IrFunction *function, const IrNode *node, const Map *nodes) {
    Reach search = {g, function, nodes, &(Map){0}, false};
    ir_walk(node, reach, &search);
    return search.is_found;
}

typedef struct {
    const IrNode *node;
    const char *label;
    int kind;
    bool is_found;
} Search;

static bool search_for(const IrNode *node, void *context) {
    Search *search = context;
    search->is_found |= node == search->node || (int)node->kind == search->kind ||
                        (search->label && node->kind == IR_LABEL && strcmp(node->name, search->label) == 0);
    return !search->is_found;
}

static bool finds(const IrNode *tree, Search search) {
    ir_walk(tree, search_for, &search);
    return search.is_found;
}

bool walk_holds(const IrNode *tree, const IrNode *node) {
    return finds(tree, (Search){.node = node, .kind = -1});
}

bool walk_holds_label(const IrNode *tree, const char *name) {
    return finds(tree, (Search){.label = name, .kind = -1});
}

bool walk_holds_kind(const IrNode *tree, IrKind kind) {
    return finds(tree, (Search){.kind = (int)kind});
}

typedef struct {
    const Generator *g;
    const IrVar *var;
    size_t count;
} Tally;

static bool count_mention(const IrNode *node, void *context) {
    Tally *tally = context;
    tally->count += node->kind == IR_VAR && var_resolved(tally->g, node->var) == tally->var;
    return true;
}

size_t walk_count_mentions(const Generator *g, const IrNode *tree, const IrVar *var) {
    Tally tally = {g, var, 0};
    ir_walk(tree, count_mention, &tally);
    return tally.count;
}

typedef struct {
    Generator *g;
    Map seen;
    Vars vars;
} Assignments;

static bool note_assignment(const IrNode *node, void *context) {
    Assignments *found = context;
    if (node->kind == IR_DECLARE)
        set_add(found->g, &found->seen, node->var);
    const IrVar *var = node->kind == IR_ASSIGN && node->kids[0]->kind == IR_VAR
                           ? var_resolved(found->g, node->kids[0]->var)
                           : NULL;
    if (var && set_add(found->g, &found->seen, var))
        VEC_PUSH(found->g->arena, &found->vars, var);
    return true;
}

Vars walk_assigned(Generator *g, const IrNode *tree) {
    Assignments found = {.g = g};
    ir_walk(tree, note_assignment, &found);
    return found.vars;
}

bool vars_have(const Vars *vars, const IrVar *var) {
    for (size_t i = 0; i < vars->count; i++)
        if (vars->items[i] == var)
            return true;
    return false;
}
