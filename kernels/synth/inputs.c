/* What a nest reads beside its source, and the set-up code that structured inputs need. */
#include "kernels/synth/builder.h"

#include <math.h>
#include <string.h>

const char *input_noise(Builder *b) {
    return synth_text(b, "scramble(i, %zu)", b->arrays.count);
}

void input_set_up(Builder *b, const Array *array, const char *formula) {
    const char *count = place_count(b, array->shape);
    if (array->fields > 1)
        count = synth_text(b, "%d * %s", array->fields, count);
    strbuf_printf(&b->setup, "    for (int i = 0; i < %s; i++)\n        %s[i] = %s;\n", count, array->name,
                  formula);
}

Array *input_new(Builder *b, Place shape) {
    static const int field_counts[] = {2, 2, 3, 3, 3, 4, 4, 6, 8};
    Array *array = array_new(b, NULL, data_type(b), shape);
    const bool is_source = !b->nest.source;
    const bool suits_records = b->nest.form == FORM_MAP || b->nest.form == FORM_GATHER ||
                               b->nest.form == FORM_ITERATE || (b->nest.form == FORM_FOLD && shape.rank == 1);
    if (is_source && suits_records && shape.rank <= 2 &&
        chance(b, b->is_plain ? synth_mix.records : 2 * synth_mix.records)) {
        array->fields = RANDOM_ITEM(&b->random, field_counts);
        array->is_struct = b->type->is_real && chance(b, 65);
        synth_note_trait(b, array->is_struct ? "array of structs" : "interleaved data");
    }
    if (data_type(b) == TYPE_U64)
        input_set_up(b, array, synth_text(b, "%s * 0x9e3779b97f4a7c15u", input_noise(b)));
    else if (!b->type->is_real)
        input_set_up(b, array,
                     b->type->wraps ? input_noise(b)
                                    : synth_text(b, "%s %% %.0f", input_noise(b), b->type->high + 1));
    return array;
}

Value input_load(Builder *b, Place place) {
    /* Only arrays older than the source: a newer one is an operand of this nest already. */
    for (size_t i = 0; i < b->arrays.count && b->arrays.items[i] != b->nest.source; i++) {
        const Array *array = b->arrays.items[i];
        if (array->is_data && array != b->nest.target && array_has_shape(array, place) &&
            (!b->type->is_real || array->high <= MODERATE) && chance(b, 55))
            return array_load(b, array, place, 0);
    }
    return array_load(b, input_new(b, place), place, 0);
}

Values input_load_source(Builder *b, Place place) {
    const Array *source = b->nest.source;
    const int used =
        source->fields == 1 || chance(b, 60) ? source->fields : random_between(&b->random, 1, source->fields);
    Values values = {0};
    for (int field = 0; field < used && field < 6; field++)
        values_add(&values, array_load(b, source, place, field));
    return values;
}

static bool has_diagonal(const Array *array) {
    for (int axis = 0; axis < array->shape.rank; axis++)
        for (int other = 0; other < axis; other++)
            if (array->shape.dims[axis] == array->shape.dims[other])
                return true;
    return false;
}

void input_set_up_squares(Builder *b) {
    const char *code = synth_text(b, "%s%s", strbuf_text(&b->helpers), strbuf_text(&b->body));
    if (!strstr(code, " / ") && !strstr(code, "sqrt"))
        return;
    for (size_t i = 0; i < b->arrays.count; i++) {
        const Array *array = b->arrays.items[i];
        if (synth_types[array->type].is_real && !array->is_struct && has_diagonal(array))
            input_set_up(b, array,
                         synth_text(b, "0.5 + scramble(i, %zu) / 4294967296.0", SYNTH_MAX_BUFFERS + i));
    }
}

static const char *index_formula(Builder *b, Place shape, const SynthDim *range) {
    enum { ANYWHERE, NEARBY, IN_ORDER };
    static const int weights[] = {[ANYWHERE] = 55, [NEARBY] = 35, [IN_ORDER] = 10};
    static const int reaches[] = {16, 64, 512, 4096};
    const SynthDim *rows = shape.dims[0]->base ? shape.dims[0]->base : shape.dims[0];
    const bool follows_rows = rows->index == range->index;
    const int kind = follows_rows ? RANDOM_INDEX(&b->random, weights) : ANYWHERE;
    if (kind == ANYWHERE)
        return synth_text(b, "%s %% %s", input_noise(b), range->name);
    const char *row = shape.dims[0]->base ? synth_text(b, "i / %d", shape.dims[0]->factor)
                      : shape.rank == 1   ? "i"
                      : shape.rank == 2   ? synth_text(b, "i / %s", shape.dims[1]->name)
                                        : synth_text(b, "i / (%s)", place_count(b, place_without(shape, 0)));
    const int reach = kind == IN_ORDER ? 3 : RANDOM_ITEM(&b->random, reaches);
    synth_note_trait(b, "nearby indices");
    return synth_text(b, "(%s + %s %% %d) %% %s", row, input_noise(b), reach, range->name);
}

const char *input_load_index(Builder *b, Place place, SynthDim *range) {
    Array *indices = array_new(b, place.dims[0]->base ? "column" : "where", TYPE_I32, place);
    input_set_up(b, indices, index_formula(b, place, range));
    return array_element(b, indices, place, 0);
}

/* An element of a short table, picked by a counter's remainder or by a byte of data. */
static Value load_from_table(Builder *b, Place place) {
    if (chance(b, 50)) {
        SynthDim *period = dim_short(b, "period", 3, 64);
        synth_note_trait(b, "index remainder");
        return input_load(
            b, place_of(period, synth_text(b, "%s %% %s", place.at[place.rank - 1], period->name)));
    }
    Array *classes = array_new(b, "kind", TYPE_U8, place);
    input_set_up(b, classes, synth_text(b, "%s %% 256", input_noise(b)));
    synth_note_trait(b, "table look-up");
    return input_load(b, place_of(dim_constant(b, "kinds", 256), array_element(b, classes, place, 0)));
}

static Value load_converted(Builder *b, Place place) {
    Array *counts = array_new(b, "raw", chance(b, 60) ? TYPE_U8 : TYPE_I32, place);
    input_set_up(b, counts, synth_text(b, "%s %% 256", input_noise(b)));
    synth_note_trait(b, "conversion");
    const Value count = {synth_text(b, "(%s)%s", b->type->name, array_element(b, counts, place, 0)),
                         BINDS_TIGHTLY, 0, 255, 0};
    return value_scale(b, 0.004, count);
}

static Value load_operand(Builder *b, Place place) {
    if (place.rank > 1 && chance(b, 40)) {
        const int axis = random_below(&b->random, place.rank);
        return input_load(b, chance(b, 60) ? place_axis(place, axis) : place_without(place, axis));
    }
    if (place.rank > 1 && chance(b, synth_mix.transposed / 2)) {
        synth_note_trait(b, "transposed access");
        return input_load(b, place_swapped(place, place.rank - 2, place.rank - 1));
    }
    if (b->is_plain)
        return input_load(b, place);
    if (chance(b, 5)) {
        for (int axis = place.rank > 2 ? place.rank - 2 : 0; axis < place.rank; axis++)
            place.at[axis] = synth_text(b, "%s / 2", place.at[axis]);
        synth_note_trait(b, "upsampling");
        return input_load(b, place);
    }
    if (chance(b, 8))
        return load_from_table(b, place);
    if (b->type->is_real && chance(b, 6))
        return load_converted(b, place);
    return input_load(b, place);
}

void input_add_operands(Builder *b, Values *operands, Place place, int count) {
    if (b->is_plain && count > 0)
        count = b->nest.form == FORM_MAP && chance(b, 60);
    for (int i = 0; i < count; i++)
        values_add(operands, load_operand(b, place));
    if (b->scalar.text) {
        values_add(operands, b->scalar);
        b->scalar.text = NULL;
    }
}

/* ---- Branches ---- */

static const char *index_condition(Builder *b, Place place) {
    const char *inner = place.at[place.rank - 1];
    const SynthDim *dim = place.dims[place.rank - 1];
    const int kind = random_below(&b->random, 4);
    if (kind == 0 && place.rank > 1)
        return synth_text(b, "%s != %s", place.at[0], inner);
    if (kind <= 1)
        return synth_text(b, "%s > 0 && %s < %s - 1", inner, inner, dim->name);
    if (kind == 2)
        return synth_text(b, "%s < %s / 2", place.at[0], place.dims[0]->name);
    return synth_text(b, "%s %% %d != 0", inner, random_between(&b->random, 2, 4));
}

/* Only inputs are compared, since a computed value may round to either side. */
static const char *data_condition(Builder *b, Place place) {
    static const int percentages[] = {50, 50, 50, 50, 50, 50, 40, 60, 25, 75, 10, 90};
    const int percent = RANDOM_ITEM(&b->random, percentages);
    Array *tested = b->nest.source;
    if (chance(b, 30) || b->type->wraps) {
        const bool in_runs = chance(b, 30);
        tested = array_new(b, "active", chance(b, 50) ? TYPE_U8 : TYPE_I32, place);
        input_set_up(
            b, tested,
            synth_text(b, "%s %% 100 < %d", in_runs ? "scramble(i / 128, 0)" : input_noise(b), percent));
        return array_element(b, tested, place, 0);
    }
    if (tested->is_written || !array_has_shape(tested, place))
        tested = input_new(b, place);
    tested->is_compared = true;
    const double threshold =
        b->type->is_real ? (150 - percent) / 100.0 : floor(b->type->high * (100 - percent) / 100);
    return synth_text(b, "%s > %s", array_element(b, tested, place, 0), value_constant(b, threshold).text);
}

const char *input_take_guard(Builder *b, Place place) {
    const Guard guard = b->nest.guard;
    b->nest.guard = GUARD_NONE;
    if (guard == GUARD_NONE)
        return NULL;
    synth_note_trait(b, guard == GUARD_DATA ? "data branch" : "index branch");
    return guard == GUARD_DATA ? data_condition(b, place) : index_condition(b, place);
}
