/* Nests with a loop that carries a value from each iteration to the next. */
#include "kernels/synth/builder.h"

/* What can be carried keeps to the range of inputs. */
static Value carried(const Builder *b, const char *text, Binding binding) {
    return (Value){text, binding, b->type->low, b->type->high, 1};
}

/* The next state. The arithmetic is either on the chain, or beside it with only a blend on the chain. */
static Value advance(Builder *b, Value state, Values inputs, Place place, int on_chain_percent) {
    if (!chance(b, on_chain_percent)) {
        const Value input = value_settled(b, compute_guarded(b, inputs, place));
        return value_blend(b, state, value_short(b, input));
    }
    Values operands = {0};
    values_add(&operands, state);
    for (int i = 0; i < inputs.count; i++)
        values_add(&operands, inputs.items[i]);
    return value_settled(b, compute_guarded(b, operands, place));
}

/* A sum from an earlier nest may be too large to feed back. */
static Values moderate_source(Builder *b, Place place) {
    b->is_spoilt |= b->type->is_real && b->nest.source->high > MODERATE;
    return load_source(b, place);
}

static void scan_in_register(Builder *b, Place place, int axis) {
    for (int other = 0; other < place.rank; other++)
        if (other != axis)
            place.at[other] = open_loop(b, place.dims[other]).at[0];
    const Value state = carried(b, fresh_name(b, "state"), BINDS_NAME);
    emit(b, "%s %s = 1;", arithmetic_type(b), state.text);
    place.at[axis] = open_loop(b, place.dims[axis]).at[0];
    Values inputs = moderate_source(b, place);
    add_operands(b, &inputs, place, chance(b, 30));
    emit(b, "%s = %s;", state.text, advance(b, state, inputs, place, 45).text);
    store(b, sink_target(b, place), place, 0, state);
}

/* With the carrying loop outermost, each of its iterations is a launch. */
static void scan_in_memory(Builder *b, Place place, int axis, bool is_outermost) {
    Array *target = b->nest.target ? b->nest.target : input_new(b, place);
    b->nest.target = b->nest.result = target;
    target->is_written = true;
    const bool is_wavefront = is_outermost && chance(b, 50);
    const int last = place.rank - 1;
    if (is_outermost)
        place.at[axis] = open_range(b, place.dims[axis], NULL, "1", place.dims[axis]->name).at[0];
    for (int other = 0; other < place.rank; other++)
        if (other != axis)
            place.at[other] = open_range(b, place.dims[other], NULL,
                                         is_wavefront && other == last ? "1" : "0", place.dims[other]->name)
                                  .at[0];
    if (!is_outermost)
        place.at[axis] = open_range(b, place.dims[axis], NULL, "1", place.dims[axis]->name).at[0];

    Place before = place;
    before.at[axis] = text_of(b, "%s - 1", place.at[axis]);
    const Value state = load(b, target, before, 0);
    Values inputs = moderate_source(b, place);
    if (is_wavefront) {
        before.at[last] = text_of(b, "%s - 1", place.at[last]);
        values_add(&inputs, load(b, target, before, 0));
    }
    add_operands(b, &inputs, place, chance(b, 30));
    store(b, target, place, 0, advance(b, state, inputs, place, 55));
}

void form_scan(Builder *b) {
    const Place shape = b->nest.source->shape;
    b->nest.is_triangular = false;
    if (!b->in_steps && chance(b, 35)) {
        note_trait(b, "a launch per row");
        b->nest.variant = "launches";
        scan_in_memory(b, shape, 0, true);
        return;
    }
    const int axis = chance(b, 60) ? shape.rank - 1 : 0;
    b->nest.variant = axis ? NULL : "columns";
    if (chance(b, 55))
        scan_in_register(b, shape, axis);
    else
        scan_in_memory(b, shape, axis, false);
}

void form_iterate(Builder *b) {
    static const int means[] = {8, 16, 24, 50, 100};
    const Place place = open_loops(b, b->nest.source->shape);
    Values inputs = moderate_source(b, place);
    add_operands(b, &inputs, place, chance(b, 40));
    for (int i = 0; i < inputs.count; i++)
        inputs.items[i] = value_named(b, inputs.items[i], NULL);
    const Value state = carried(b, fresh_name(b, "state"), BINDS_NAME);
    emit(b, "%s %s = 1;", arithmetic_type(b), state.text);
    const int depth = b->depth;
    if (chance(b, 30)) {
        const int mean = RANDOM_ITEM(&b->random, means);
        Array *counts = array_new(b, "needed", TYPE_I32, place);
        set_up(b, counts, text_of(b, "1 + %s %% %d", noise(b), 2 * mean - 1));
        emit(b, "/* gpuworth: trips=%d */", mean);
        open_range(b, NULL, "pass", "0", element(b, counts, place, 0));
        note_trait(b, "uneven trip counts");
        b->nest.variant = "uneven";
    } else {
        SynthDim *passes = dim_short(b, "passes", 4, 256);
        open_range(b, passes, "pass", "0", passes->name);
    }
    /* A branch that no pass changes would be hoisted, and so would steps on the inputs alone. */
    b->nest.guard = GUARD_NONE;
    Values operands = {0};
    values_add(&operands, state);
    Effort effort = b->nest.effort;
    effort.steps++;
    operands.items[0] = value_short(b, compute(b, operands, effort));
    for (int i = 0; i < inputs.count; i++)
        values_add(&operands, inputs.items[i]);
    emit(b, "%s = %s;", state.text, value_settled(b, compute(b, operands, (Effort){0})).text);
    close_to(b, depth);
    sink_put(b, state, place);
}

/* ---- A launch for each pivot ---- */

/* Each unknown is the result of a sum over those before it. */
static void substitute_by_rows(Builder *b, Array *vector) {
    SynthDim *dim = vector->shape.dims[0];
    const Place row = open_range(b, dim, NULL, "1", dim->name);
    const char *sum = fresh_name(b, "sum");
    emit(b, "%s %s = 0;", arithmetic_type(b), sum);
    const Place column = open_range(b, dim, NULL, "0", row.at[0]);
    Values operands = {0};
    values_add(&operands, load_input(b, place_join(b, row, column)));
    values_add(&operands, load(b, vector, column, 0));
    b->nest.effort.multiplies = true;
    Value term = compute(b, operands, b->nest.effort);
    if (!b->type->is_real)
        term = value_fitted(b, term, b->type->high);
    emit(b, "%s += %s;", sum, term.text);
    close_block(b);
    store(b, vector, row, 0, value_either(term, term, text_of(b, "%s / %s", sum, row.at[0]), BINDS_PRODUCT));
    b->nest.variant = "sums";
}

void form_eliminate(Builder *b) {
    Array *array = b->nest.source;
    SynthDim *dim = array->shape.dims[0];
    dim_allows(b, dim, 1 << 14);
    note_trait(b, "a launch per pivot");
    b->nest.result = array;
    if (array->shape.rank == 1 && chance(b, 50)) {
        substitute_by_rows(b, array);
        return;
    }
    const Place pivot = open_range(b, dim, "k", "0", text_of(b, "%s - 1", dim->name));
    const char *next = text_of(b, "%s + 1", pivot.at[0]);
    const int depth = b->depth;
    if (array->shape.rank == 2 && chance(b, 45)) {
        const Place below = place_join(b, open_range(b, dim, NULL, next, dim->name), pivot);
        const Value diagonal = load(b, array, place_join(b, pivot, pivot), 0), old = load(b, array, below, 0);
        store(b, array, below, 0,
              b->type->is_real ? value_divide(b, old, diagonal) : value_add(b, old, diagonal));
        close_to(b, depth);
    }
    const Place row = open_range(b, dim, NULL, next, dim->name);
    Place place = row;
    Values operands = {0};
    if (array->shape.rank == 1) {
        values_add(&operands,
                   load_input(b, chance(b, 50) ? place_join(b, row, pivot) : place_join(b, pivot, row)));
        values_add(&operands, load(b, array, pivot, 0));
    } else {
        const Place column = open_range(b, dim, NULL, next,
                                        b->nest.is_triangular ? text_of(b, "%s + 1", row.at[0]) : dim->name);
        place = place_join(b, row, column);
        values_add(&operands, load(b, array, place_join(b, row, pivot), 0));
        values_add(&operands,
                   load(b, array,
                        b->nest.is_triangular ? place_join(b, column, pivot) : place_join(b, pivot, column),
                        0));
    }
    values_add(&operands, load(b, array, place, 0));
    b->nest.effort.multiplies = true;
    store(b, array, place, 0, compute_guarded(b, operands, place));
}
