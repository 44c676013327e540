/* Loops that data can end before their count does. */
#include "features/extent/internal.h"

enum { MAX_PARTS = 200 };

typedef struct {
    Finder *f;
    Syms loads; /* that change in some loop */
    bool has_others;
    int parts_left;
} Inputs;

static void list_inputs(Inputs *inputs, const Sym *value) {
    if (!value->level || syms_have(&inputs->loads, value))
        return;
    if (value->kind == SYM_LOAD)
        VEC_PUSH(inputs->f->arena, &inputs->loads, value);
    else if (sym_is_opaque(value) || --inputs->parts_left < 0)
        inputs->has_others = true;
    else
        for (size_t i = 0; i < (value->kind == SYM_SUM ? value->term_count : value->count); i++)
            list_inputs(inputs, value->kind == SYM_SUM ? value->terms[i].atom : value->args[i]);
}

static Stop later_of(Stop a, Stop b) {
    return a > b ? a : b;
}

static Stop stop_by(Finder *f, const Loop *loop, const Sym *test) {
    if (test->data_level < loop->depth)
        return STOP_BY_COUNT;
    if (test->kind >= SYM_NOT && test->kind <= SYM_OR)
        return later_of(stop_by(f, loop, test->args[0]), stop_by(f, loop, test->args[test->count - 1]));
    Inputs inputs = {.f = f, .parts_left = MAX_PARTS};
    list_inputs(&inputs, test);
    return inputs.loads.count == 1 && !inputs.has_others ? STOP_AT_MARK : STOP_BY_DATA;
}

Stop stop_of(Finder *f, const Loop *loop) {
    Stop stop = stop_by(f, loop, finder_tidy(f, loop->last_test ? loop->last_test : loop->body->condition));
    for (size_t i = 0; i < loop->exits.count; i++)
        stop = later_of(stop, stop_by(f, loop, finder_path(f, loop, loop->exits.items[i])));
    return stop;
}
