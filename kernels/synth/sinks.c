/* Where a nest's values go. */
#include "kernels/synth/builder.h"

#include <math.h>

void array_note_stored(Builder *b, Array *array, Value value) {
    /* An array that is new and wholly overwritten holds nothing else. */
    const bool replaces = !array->is_written && !b->nest.is_partial;
    array->low = replaces ? value.low : fmin(array->low, value.low);
    array->high = replaces ? value.high : fmax(array->high, value.high);
    array->is_written = true;
    b->is_spoilt |= array->high > (b->type->is_real ? 1e36 : INT32_MAX);
}

Array *sink_target(Builder *b, Place shape) {
    b->nest.result = b->nest.target ? b->nest.target : array_new(b, NULL, data_type(b), shape);
    return b->nest.result;
}

void array_store(Builder *b, Array *array, Place place, int field, Value value) {
    if (b->in_steps || array == b->nest.target || array->type == TYPE_U8)
        value = value_settled(b, value);
    const bool narrows = array->type == TYPE_U8 && value.binding != BINDS_TIGHTLY;
    synth_emit(b, "%s = %s;", array_element(b, array, place, field),
               narrows ? synth_text(b, "(uint8_t)%s", value_text(b, value, BINDS_TIGHTLY)) : value.text);
    array_note_stored(b, array, value);
}

void sink_emit_maximum(Builder *b, const char *variable, Value term) {
    if (b->type->is_real && chance(b, 40)) {
        synth_emit(b, "%s = fmax%s(%s, %s);", variable, data_type(b) == TYPE_F32 ? "f" : "", variable,
                   term.text);
        return;
    }
    term = value_named(b, term, "candidate");
    synth_emit(b, "if (%s > %s)", term.text, variable);
    synth_emit(b, "    %s = %s;", variable, term.text);
}

/* ---- Reductions ---- */

/* Millions of floats can't be summed in a float, nor integers in an int. */
static const char *total_type(const Builder *b) {
    return b->nest.total_is_maximum ? arithmetic_type(b) : b->type->is_real ? "double" : "uint64_t";
}

void sink_begin(Builder *b) {
    Nest *nest = &b->nest;
    if (nest->sink != SINK_REDUCE)
        return;
    nest->total_is_maximum = chance(b, 25);
    nest->total = synth_fresh_name(b, nest->total_is_maximum ? "peak" : "total");
    synth_note_trait(b, nest->total_is_maximum ? "grid maximum" : "grid sum");
    synth_emit(b, "%s %s = 0;", total_type(b), nest->total);
}

static void reduce(Builder *b, Value value, Place place) {
    Nest *nest = &b->nest;
    if (nest->total_is_maximum)
        sink_emit_maximum(b, nest->total, value);
    else
        synth_emit(b, "%s += %s;", nest->total, value.text);
    nest->term = value;
    nest->total_count = place.rank > 1 ? synth_text(b, "((%s)%s)", total_type(b), place_count(b, place))
                                       : place.dims[0]->name;
}

void sink_end(Builder *b) {
    const Nest *nest = &b->nest;
    if (!nest->total)
        return;
    if (!nest->is_last) {
        Value summary = {nest->total, BINDS_NAME, nest->is_partial ? 0 : nest->term.low, nest->term.high,
                         nest->term.gain};
        if (!nest->total_is_maximum) {
            summary.text = synth_text(b, "%s / %s", nest->total, nest->total_count);
            summary.binding = BINDS_PRODUCT;
        }
        b->scalar = value_named(b, summary, "overall");
    } else if (chance(b, 60)) {
        b->result_type = total_type(b);
        b->result = nest->total;
    } else {
        const Type type = nest->total_is_maximum ? b->type->arithmetic
                          : b->type->is_real     ? TYPE_F64
                                                 : TYPE_U64;
        Array *result = array_new(b, "result", type, (Place){0});
        result->is_written = true;
        synth_emit(b, "*%s = %s;", result->name, nest->total);
    }
}

/* ---- The others ---- */

/* The sums are never read, and unsigned ones may wrap, so they can grow from call to call. */
static void scatter(Builder *b, Value value, Place place) {
    static const int bin_counts[] = {16, 64, 256, 256, 1024, 4096, 65536};
    const Type wide = b->type->is_real ? TYPE_F64 : b->type->bytes == 8 ? TYPE_U64 : TYPE_U32;
    Array *sums = NULL;
    if (place.dims[0]->kind != DIM_GROWING || chance(b, 45)) {
        SynthDim *bins = dim_constant(b, "bins", RANDOM_ITEM(&b->random, bin_counts));
        place = place_of(bins, synth_text(b, "%s & (%s - 1)", input_load_index(b, place, bins), bins->name));
        sums = array_new(b, "histogram", wide, place);
        synth_note_trait(b, "histogram");
    } else {
        place.at[0] = input_load_index(b, place_axis(place, 0), place.dims[0]);
        sums = array_new(b, "sums", b->type->is_real ? data_type(b) : wide, place);
        synth_note_trait(b, "scatter");
    }
    sums->is_written = true;
    synth_emit(b, "%s += %s;", array_element(b, sums, place, 0), value.text);
}

static void update(Builder *b, Value value, Place place) {
    Array *target = b->nest.target ? b->nest.target : input_new(b, place);
    b->nest.result = target;
    target->is_written = true;
    if (b->nest.sink == SINK_ACCUMULATE) {
        synth_emit(b, "%s += %s;", array_element(b, target, place, 0), value.text);
        value.high = target->high + value.high * MOST_CALLS;
        array_note_stored(b, target, value);
    } else {
        value = value_short(b, b->in_steps ? value_settled(b, value) : value);
        array_store(b, target, place, 0, value_blend(b, array_load(b, target, place, 0), value));
    }
}

void sink_put(Builder *b, Value value, Place place) {
    if (b->type->is_real && !b->in_steps && !b->nest.target && chance(b, 15)) {
        b->has_alpha = true;
        value = value_multiply(b, (Value){"alpha", BINDS_NAME, SYNTH_ALPHA, SYNTH_ALPHA, 0}, value);
    }
    switch (b->nest.sink) {
    case SINK_STORE:
    case SINK_IN_PLACE:
    case SINK_COUNT:
        array_store(b, sink_target(b, place), place, 0, value);
        break;
    case SINK_BLEND:
    case SINK_ACCUMULATE:
        update(b, value, place);
        break;
    case SINK_REDUCE:
        reduce(b, value, place);
        break;
    case SINK_SCATTER:
        scatter(b, value, place);
        break;
    }
}
