/* Nests with a loop that carries a value from each iteration to the next. */
#include "kernels/synth/builder.h"

/* What can be carried keeps to the range of inputs. */
static Value carried(const Builder *b, const char *text, Binding binding) {
    return (Value){text, binding, b->type->low, b->type->high, 1};
}

/* The next state. The arithmetic is either on the chain, or beside it with only a blend on the chain. */
static Value advance(Builder *b, Value state, Values inputs, Place place, int on_chain_percent) {
    if (!chance(b, on_chain_percent)) {
        const Value input = value_settled(b, form_compute(b, inputs, place));
        return value_blend(b, state, value_short(b, input));
    }
    Values operands = {0};
    values_add(&operands, state);
    for (int i = 0; i < inputs.count; i++)
        values_add(&operands, inputs.items[i]);
    return value_settled(b, form_compute(b, operands, place));
}

/* A sum from an earlier nest may be too large to feed back. */
static Values moderate_source(Builder *b, Place place) {
    b->is_spoilt |= b->type->is_real && b->nest.source->high > MODERATE;
    return input_load_source(b, place);
}

static void scan_in_register(Builder *b, Place place, int axis) {
    for (int other = 0; other < place.rank; other++)
        if (other != axis)
            place.at[other] = loop_open(b, place.dims[other]).at[0];
    const Value state = carried(b, synth_fresh_name(b, "state"), BINDS_NAME);
    synth_emit(b, "%s %s = 1;", arithmetic_type(b), state.text);
    place.at[axis] = loop_open(b, place.dims[axis]).at[0];
    Values inputs = moderate_source(b, place);
    input_add_operands(b, &inputs, place, chance(b, 30));
    synth_emit(b, "%s = %s;", state.text, advance(b, state, inputs, place, 45).text);
    array_store(b, sink_target(b, place), place, 0, state);
}

/* With the carrying loop outermost, each of its iterations is a launch. */
static void scan_in_memory(Builder *b, Place place, int axis, bool is_outermost) {
    Array *target = b->nest.target ? b->nest.target : input_new(b, place);
    b->nest.target = b->nest.result = target;
    target->is_written = true;
    const bool is_wavefront = is_outermost && chance(b, 50);
    const int last = place.rank - 1;
    if (is_outermost)
        place.at[axis] = loop_open_range(b, place.dims[axis], NULL, "1", place.dims[axis]->name).at[0];
    for (int other = 0; other < place.rank; other++)
        if (other != axis)
            place.at[other] =
                loop_open_range(b, place.dims[other], NULL, is_wavefront && other == last ? "1" : "0",
                                place.dims[other]->name)
                    .at[0];
    if (!is_outermost)
        place.at[axis] = loop_open_range(b, place.dims[axis], NULL, "1", place.dims[axis]->name).at[0];

    Place before = place;
    before.at[axis] = synth_text(b, "%s - 1", place.at[axis]);
    const Value state = array_load(b, target, before, 0);
    Values inputs = moderate_source(b, place);
    if (is_wavefront) {
        before.at[last] = synth_text(b, "%s - 1", place.at[last]);
        values_add(&inputs, array_load(b, target, before, 0));
    }
    input_add_operands(b, &inputs, place, chance(b, 30));
    array_store(b, target, place, 0, advance(b, state, inputs, place, 55));
}

void form_scan(Builder *b) {
    const Place shape = b->nest.source->shape;
    b->nest.is_triangular = false;
    if (!b->in_steps && chance(b, 35)) {
        synth_note_trait(b, "a launch per row");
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
    const Place place = loop_open_all(b, b->nest.source->shape);
    Values inputs = moderate_source(b, place);
    input_add_operands(b, &inputs, place, chance(b, 40));
    for (int i = 0; i < inputs.count; i++)
        inputs.items[i] = value_named(b, inputs.items[i], NULL);
    const Value state = carried(b, synth_fresh_name(b, "state"), BINDS_NAME);
    synth_emit(b, "%s %s = 1;", arithmetic_type(b), state.text);
    const int depth = b->depth;
    if (chance(b, 30)) {
        const int mean = RANDOM_ITEM(&b->random, means);
        Array *counts = array_new(b, "needed", TYPE_I32, place);
        input_set_up(b, counts, synth_text(b, "1 + %s %% %d", input_noise(b), 2 * mean - 1));
        synth_emit(b, "/* gpuworth: trips=%d */", mean);
        loop_open_range(b, NULL, "pass", "0", array_element(b, counts, place, 0));
        synth_note_trait(b, "uneven trip counts");
        b->nest.variant = "uneven";
    } else {
        SynthDim *passes = dim_short(b, "passes", 4, 256);
        loop_open_range(b, passes, "pass", "0", passes->name);
    }
    /* A branch that no pass changes would be hoisted, and so would steps on the inputs alone. */
    b->nest.guard = GUARD_NONE;
    Values operands = {0};
    values_add(&operands, state);
    Effort effort = b->nest.effort;
    effort.steps++;
    operands.items[0] = value_short(b, value_compute(b, operands, effort));
    for (int i = 0; i < inputs.count; i++)
        values_add(&operands, inputs.items[i]);
    synth_emit(b, "%s = %s;", state.text, value_settled(b, value_compute(b, operands, (Effort){0})).text);
    block_close_to(b, depth);
    sink_put(b, state, place);
}

/* ---- A launch for each pivot ---- */

/* Each unknown is the result of a sum over those before it. */
static void substitute_by_rows(Builder *b, Array *vector) {
    SynthDim *dim = vector->shape.dims[0];
    const Place row = loop_open_range(b, dim, NULL, "1", dim->name);
    const char *sum = synth_fresh_name(b, "sum");
    synth_emit(b, "%s %s = 0;", arithmetic_type(b), sum);
    const Place column = loop_open_range(b, dim, NULL, "0", row.at[0]);
    Values operands = {0};
    values_add(&operands, input_load(b, place_join(b, row, column)));
    values_add(&operands, array_load(b, vector, column, 0));
    b->nest.effort.multiplies = true;
    Value term = value_compute(b, operands, b->nest.effort);
    if (!b->type->is_real)
        term = value_fitted(b, term, b->type->high);
    synth_emit(b, "%s += %s;", sum, term.text);
    block_close(b);
    array_store(b, vector, row, 0,
                value_either(term, term, synth_text(b, "%s / %s", sum, row.at[0]), BINDS_PRODUCT));
    b->nest.variant = "sums";
}

void form_eliminate(Builder *b) {
    Array *array = b->nest.source;
    SynthDim *dim = array->shape.dims[0];
    dim_allows(b, dim, 1 << 14);
    synth_note_trait(b, "a launch per pivot");
    b->nest.result = array;
    if (array->shape.rank == 1 && chance(b, 50)) {
        substitute_by_rows(b, array);
        return;
    }
    const Place pivot = loop_open_range(b, dim, "k", "0", synth_text(b, "%s - 1", dim->name));
    const char *next = synth_text(b, "%s + 1", pivot.at[0]);
    const int depth = b->depth;
    if (array->shape.rank == 2 && chance(b, 45)) {
        const Place below = place_join(b, loop_open_range(b, dim, NULL, next, dim->name), pivot);
        const Value diagonal = array_load(b, array, place_join(b, pivot, pivot), 0),
                    old = array_load(b, array, below, 0);
        array_store(b, array, below, 0,
                    b->type->is_real ? value_divide(b, old, diagonal) : value_add(b, old, diagonal));
        block_close_to(b, depth);
    }
    const Place row = loop_open_range(b, dim, NULL, next, dim->name);
    Place place = row;
    Values operands = {0};
    if (array->shape.rank == 1) {
        values_add(&operands,
                   input_load(b, chance(b, 50) ? place_join(b, row, pivot) : place_join(b, pivot, row)));
        values_add(&operands, array_load(b, array, pivot, 0));
    } else {
        const Place column = loop_open_range(
            b, dim, NULL, next, b->nest.is_triangular ? synth_text(b, "%s + 1", row.at[0]) : dim->name);
        place = place_join(b, row, column);
        values_add(&operands, array_load(b, array, place_join(b, row, pivot), 0));
        values_add(&operands, array_load(b, array,
                                         b->nest.is_triangular ? place_join(b, column, pivot)
                                                               : place_join(b, pivot, column),
                                         0));
    }
    values_add(&operands, array_load(b, array, place, 0));
    b->nest.effort.multiplies = true;
    array_store(b, array, place, 0, form_compute(b, operands, place));
}
