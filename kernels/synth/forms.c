/* Nests without an inner serial loop: maps, stencils and gathers. */
#include "kernels/synth/builder.h"

#include <stdlib.h>

Value form_compute(Builder *b, Values operands, Place place) {
    const char *condition = input_take_guard(b, place);
    if (!condition)
        return value_compute(b, operands, b->nest.effort);
    const char *name = synth_fresh_name(b, "value");
    synth_emit(b, "%s %s;", arithmetic_type(b), name);
    block_open(b, "if (%s)", condition);
    Effort effort = b->nest.effort;
    effort.steps += operands.count == 1;
    const Value taken = value_compute(b, operands, effort);
    synth_emit(b, "%s = %s;", name, taken.text);
    block_else(b);
    operands.count = 1;
    const Value other = value_compute(b, operands, (Effort){.steps = chance(b, 30) ? effort.steps : 0});
    synth_emit(b, "%s = %s;", name, other.text);
    block_close(b);
    return value_either(taken, other, name, BINDS_NAME);
}

/* A branch either picks between two values, or skips the element. */
static void compute_and_put(Builder *b, Values operands, Place place) {
    if (b->nest.guard != GUARD_NONE && chance(b, 50)) {
        block_open(b, "if (%s)", input_take_guard(b, place));
        b->nest.is_partial = true;
    }
    sink_put(b, form_compute(b, operands, place), place);
}

/* ---- Maps ---- */

static void put_several(Builder *b, Values operands, Place place) {
    for (int i = 0; i < operands.count; i++)
        operands.items[i] = value_named(b, operands.items[i], NULL);
    sink_put(b, form_compute(b, operands, place), place);
    Array *source = b->nest.source;
    const bool updates_fields = b->nest.target == source && source->fields > 1;
    const int count = updates_fields ? source->fields : random_between(&b->random, 2, 3);
    for (int i = 1; i < count; i++) {
        Values pair = {0};
        values_add(&pair, operands.items[i % operands.count]);
        values_add(&pair, operands.items[(i + 1) % operands.count]);
        const Value value = value_compute(b, pair, (Effort){.steps = b->nest.effort.steps / 3});
        array_store(b, updates_fields ? source : array_new(b, NULL, data_type(b), place), place,
                    updates_fields ? i : 0, value);
    }
}

/* With a constant, or with a function of the counters. */
static void fill(Builder *b) {
    Array *array = b->nest.source;
    const Place place = loop_open_all(b, array->shape);
    Value value = value_constant(b, chance(b, 50));
    if (!b->is_plain) {
        const char *sum = synth_text(b, "%s + 1", place.at[0]);
        for (int axis = 1; axis < place.rank; axis++)
            sum = synth_text(b, "%d * %s + %s", 2 * axis + 1, place.at[axis], sum);
        const Value pattern = {synth_text(b, "(%s)((%s) %% 100)", arithmetic_type(b), sum), BINDS_TIGHTLY, 0,
                               b->type->wraps ? 0 : 99, 0};
        Values operands = {0};
        values_add(&operands, b->type->is_real
                                  ? value_add(b, value_constant(b, 0.5), value_scale(b, 0.01, pattern))
                                  : pattern);
        value = form_compute(b, operands, place);
    }
    b->nest.variant = "fill";
    b->nest.result = array;
    if (value.high > b->type->high)
        value = value_settled(b, value);
    for (int field = 0; field < array->fields && (field == 0 || value.binding == BINDS_NAME); field++)
        synth_emit(b, "%s = %s;", array_element(b, array, place, field), value.text);
    array_note_stored(b, array, value);
}

void form_map(Builder *b) {
    static const int more_operands[] = {30, 38, 20, 8, 4};
    Nest *nest = &b->nest;
    if (nest->is_fill) {
        fill(b);
        return;
    }
    const Place shape = nest->source->shape;
    const bool may_reshape = !nest->target && !b->in_steps;
    Place read, place;
    if (shape.rank > 1 && chance(b, synth_mix.transposed)) {
        /* Either the loops run against the arrays' order, or the result is the transpose. */
        place = loop_open_all(b, place_swapped(shape, shape.rank - 2, shape.rank - 1));
        read = place_swapped(place, shape.rank - 2, shape.rank - 1);
        if (!may_reshape || chance(b, 40))
            place = read;
        synth_note_trait(b, "transposed access");
        nest->variant = "transposed";
    } else {
        place = read = loop_open_all(b, shape);
        if (may_reshape && shape.rank == 1 && chance(b, 12)) {
            place = place_join(b, read, loop_open(b, chance(b, 50) ? shape.dims[0] : dim_growing(b)));
            synth_note_trait(b, "outer product");
            nest->variant = "outer";
        }
    }
    place_name_index(b, read);
    Values operands = input_load_source(b, read);
    if (place.rank > read.rank)
        values_add(&operands, input_load(b, place_axis(place, 1)));
    input_add_operands(b, &operands, place, RANDOM_INDEX(&b->random, more_operands));
    /* An element stored over itself would be no work at all. */
    nest->effort.steps += operands.count == 1 && nest->target == nest->source;
    if (operands.count > 1 && !b->is_plain && chance(b, nest->source->fields > 1 ? 50 : 14))
        put_several(b, operands, place);
    else
        compute_and_put(b, operands, place);
}

/* ---- Stencils ---- */

typedef struct {
    Place centre;
    int radius;
    bool is_box, is_one_sided, clamps;
} Stencil;

static const char *shifted(Builder *b, const Stencil *stencil, int axis, int offset) {
    const char *counter = stencil->centre.at[axis];
    if (offset == 0)
        return counter;
    return stencil->clamps ? synth_text(b, "%s_%s", counter, offset < 0 ? "before" : "after")
                           : synth_text(b, "%s %c %d", counter, offset < 0 ? '-' : '+', abs(offset));
}

static void open_stencil(Builder *b, Stencil *stencil) {
    for (int axis = 0; axis < stencil->centre.rank; axis++) {
        SynthDim *dim = stencil->centre.dims[axis];
        dim_needs(b, dim, 2 * stencil->radius + 4);
        const int margin = stencil->clamps ? 0 : stencil->radius;
        const char *end =
            margin && !stencil->is_one_sided ? synth_text(b, "%s - %d", dim->name, margin) : dim->name;
        stencil->centre.at[axis] = loop_open_range(b, dim, NULL, synth_text(b, "%d", margin), end).at[0];
    }
    for (int axis = 0; stencil->clamps && axis < stencil->centre.rank; axis++) {
        const char *i = stencil->centre.at[axis];
        synth_emit(b, "const int %s_before = %s > 0 ? %s - 1 : %s;", i, i, i, i);
        synth_emit(b, "const int %s_after = %s < %s - 1 ? %s + 1 : %s;", i, i,
                   stencil->centre.dims[axis]->name, i, i);
    }
    b->nest.is_partial |= !stencil->clamps;
}

/* The neighbours' sum, each times a weight if `is_weighted`. `*weight` is the sum of those. */
static Value sum_neighbours(Builder *b, const Stencil *stencil, bool is_weighted, int *weight) {
    const int side = 2 * stencil->radius + 1, rank = stencil->centre.rank;
    Value sum = {0};
    for (int point = 0; point < side * (rank > 1 ? side : 1) * (rank > 2 ? side : 1); point++) {
        Place place = stencil->centre;
        int moved = 0, distance = 0;
        bool is_ahead = false;
        for (int axis = rank - 1, rest = point; axis >= 0; axis--, rest /= side) {
            const int offset = rest % side - stencil->radius;
            place.at[axis] = shifted(b, stencil, axis, offset);
            moved += offset != 0;
            distance += abs(offset);
            is_ahead |= offset > 0;
        }
        if (moved == 0 || (moved > 1 && !stencil->is_box) || (is_ahead && stencil->is_one_sided))
            continue;
        const int factor = is_weighted ? 1 + (stencil->is_box ? rank : stencil->radius) - distance : 1;
        const Value term = value_scale(b, factor, array_load(b, b->nest.source, place, 0));
        sum = sum.text ? value_add(b, value_short(b, sum), term) : term;
        *weight += factor;
    }
    return value_short(b, sum);
}

static Value stencil_mean(Builder *b, const Stencil *stencil) {
    int weight = 0;
    const Value centre = array_load(b, b->nest.source, stencil->centre, 0);
    const Value sum = sum_neighbours(b, stencil, chance(b, 35), &weight);
    if (b->type->is_real && chance(b, 50)) {
        const Value around = value_named(b, sum, "around"), here = value_named(b, centre, "here");
        const Value rate = value_constant(b, weight <= 4 ? 0.2 : weight <= 8 ? 0.1 : 0.01);
        const char *text = synth_text(b, "%s + %s * (%s - %s)", here.text, rate.text, around.text,
                                      value_scale(b, weight, here).text);
        return value_either(centre, centre, text, BINDS_SUM);
    }
    const Value all = value_add(b, sum, centre), count = value_constant(b, weight + 1);
    if (!b->type->is_real || chance(b, 25))
        return value_divide(b, all, count);
    const char *text = synth_text(b, "(%s) * (%s / %d)", all.text, value_constant(b, 1).text, weight + 1);
    return value_either(centre, centre, text, BINDS_PRODUCT);
}

void form_stencil(Builder *b) {
    static const int radii[] = {72, 18, 4, 6}, more_operands[] = {55, 30, 15};
    Stencil stencil = {.centre = b->nest.source->shape};
    stencil.radius = 1 + RANDOM_INDEX(&b->random, radii);
    stencil.is_box =
        stencil.radius == 1 && stencil.centre.rank > 1 && chance(b, stencil.centre.rank == 2 ? 35 : 15);
    stencil.is_one_sided = chance(b, 15);
    stencil.clamps = stencil.radius == 1 && !stencil.is_one_sided && chance(b, 12);
    if (stencil.clamps)
        synth_note_trait(b, "clamped edges");
    b->nest.variant = stencil.is_box ? "box" : stencil.radius > 1 ? "wide" : NULL;
    open_stencil(b, &stencil);
    place_name_index(b, stencil.centre);
    Values operands = {0};
    values_add(&operands, value_short(b, stencil_mean(b, &stencil)));
    input_add_operands(b, &operands, stencil.centre, RANDOM_INDEX(&b->random, more_operands));
    sink_put(b, form_compute(b, operands, stencil.centre), stencil.centre);
}

/* ---- Gathers ---- */

void form_gather(Builder *b) {
    const Place shape = b->nest.source->shape;
    if (shape.rank == 1 && chance(b, 35)) {
        form_neighbours(b);
        return;
    }
    const Place place = loop_open_all(b, shape);
    Place from = place;
    from.at[0] = synth_fresh_name(b, "from");
    synth_emit(b, "const int %s = %s;", from.at[0], input_load_index(b, place_axis(place, 0), shape.dims[0]));
    Values operands = input_load_source(b, from);
    if (chance(b, 30))
        values_add(&operands, input_load(b, from));
    input_add_operands(b, &operands, place, random_below(&b->random, 2));
    compute_and_put(b, operands, place);
}
