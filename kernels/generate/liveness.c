/* Whether a scalar's value may still be read: a backward pass over the tree, for one variable at a time. */
#include "kernels/generate/generator.h"

typedef struct {
    const Generator *g;
    const IrVar *var;
    const IrNode *target;
    bool after_target;
    bool at_return, at_break, at_continue, at_case;
} Flow;

static bool flow(Flow *f, const IrNode *node, bool is_live);

static bool flow_from_head(Flow *f, const IrNode *loop, bool at_head, bool after) {
    const IrNode *test = loop->kids[LOOP_CONDITION];
    const bool outer_break = f->at_break, outer_continue = f->at_continue;
    f->at_break = after;
    f->at_continue = loop->value ? flow(f, test, at_head || after) : flow(f, loop->kids[LOOP_STEP], at_head);
    const bool at_body = flow(f, loop->kids[LOOP_BODY], f->at_continue);
    f->at_break = outer_break;
    f->at_continue = outer_continue;
    return loop->value ? at_body : flow(f, test, at_body || (test && after));
}

/* For one variable, the first pass finds the fixed point. A second one takes it to the target. */
static bool flow_loop(Flow *f, const IrNode *loop, bool after) {
    const bool at_head = flow_from_head(f, loop, false, after);
    if (at_head && f->target && !f->after_target && walk_holds(loop->kids[LOOP_BODY], f->target))
        flow_from_head(f, loop, true, after);
    return flow(f, loop->kids[LOOP_INIT], at_head);
}

static bool flow_switch(Flow *f, const IrNode *node, bool after) {
    const bool outer_break = f->at_break, outer_case = f->at_case;
    f->at_break = f->at_case = after;
    flow(f, node->kids[1], after);
    const bool at_cases = f->at_case;
    f->at_break = outer_break;
    f->at_case = outer_case;
    return flow(f, node->kids[0], at_cases);
}

static bool is_the_var(const Flow *f, const IrNode *node) {
    return node->kind == IR_VAR && var_resolved(f->g, node->var) == f->var;
}

static bool may_read_global(const Flow *f, const IrNode *call) {
    return f->var->storage >= STORAGE_STATIC && !(call->kids[0]->detail && call->kids[0]->detail->header);
}

static bool flow(Flow *f, const IrNode *node, bool is_live) {
    if (!node)
        return is_live;
    f->after_target |= node == f->target && is_live;
    const IrNode *const *kids = node->kids;
    if (node->kind == IR_ASSIGN && node->op == OP_NONE && is_the_var(f, kids[0]))
        return flow(f, kids[1], false);
    if (node->kind == IR_DECLARE)
        return flow(f, kids[0], is_live && node->var != f->var);
    if (node->kind == IR_IF || node->kind == IR_CONDITIONAL) {
        const bool in_first = flow(f, kids[1], is_live), in_second = flow(f, kids[2], is_live);
        return flow(f, kids[0], in_first || in_second);
    }
    if (node->kind == IR_BINARY && (node->op == OP_LOGICAL_AND || node->op == OP_LOGICAL_OR))
        return flow(f, kids[0], flow(f, kids[1], is_live) || is_live);
    if (node->kind == IR_LOOP || node->kind == IR_SWITCH)
        return (node->kind == IR_LOOP ? flow_loop : flow_switch)(f, node, is_live);
    if (node->kind == IR_BREAK || node->kind == IR_CONTINUE)
        return node->kind == IR_BREAK ? f->at_break : f->at_continue;
    if (node->kind == IR_RETURN)
        return flow(f, kids[0], f->at_return);
    f->at_case |= node->kind == IR_CASE && is_live;
    is_live |=
        node->kind == IR_GOTO || is_the_var(f, node) || (node->kind == IR_CALL && may_read_global(f, node));
    for (size_t i = node->count; i-- > 0;)
        is_live = flow(f, kids[i], is_live);
    return is_live;
}

bool live_after(const Generator *g, const IrFunction *function, const IrNode *statement, const IrVar *var) {
    Flow f = {.g = g, .var = var, .target = statement, .at_return = var->storage >= STORAGE_STATIC};
    flow(&f, function->body, f.at_return);
    return f.after_target;
}

bool live_before(const Generator *g, const IrNode *statement, const IrVar *var) {
    return flow(&(Flow){.g = g, .var = var}, statement, false);
}
