/* Nests whose threads each sum, or take the maximum, over inner loops. */
#include "kernels/synth/builder.h"

typedef struct {
    const char *name;
    bool is_maximum;
    bool defers_effort; /* to the finished sum */
    int depth;
    Value value; /* once a term is added */
} Fold;

/* So that a float sum is accurate in any order, and an integer one has room for its terms. */
static void limit_terms(Builder *b, SynthDim *dim) {
    dim_allows(b, dim,
               data_type(b) == TYPE_F64 || b->type->wraps ? 1 << 20
               : b->type->is_real                         ? 1 << 16
                                                          : 1 << 15);
}

static Fold fold_begin(Builder *b, int maximum_percent) {
    Fold fold = {.is_maximum = chance(b, maximum_percent), .depth = b->depth};
    fold.defers_effort = chance(b, 35);
    fold.name = synth_fresh_name(b, fold.is_maximum ? "best" : "sum");
    if (fold.is_maximum)
        synth_note_trait(b, "inner maximum");
    synth_emit(b, "%s %s = 0;", arithmetic_type(b), fold.name);
    return fold;
}

static Value fold_term(Builder *b, Values operands, Effort effort, double most_terms) {
    effort.multiplies = b->is_plain || chance(b, 65);
    const Value term = value_compute(b, operands, effort);
    if (b->type->is_real)
        return term;
    double room = 1;
    while ((2 * room + 1) * most_terms <= INT32_MAX)
        room = 2 * room + 1;
    return value_fitted(b, term, room);
}

/* Adds the term and closes the fold's loops. A branch on `place` may skip it. */
static void fold_add(Builder *b, Fold *fold, Values operands, Place place, double most_terms) {
    const bool is_guarded = b->nest.guard != GUARD_NONE && chance(b, 75);
    if (is_guarded)
        block_open(b, "if (%s)", input_take_guard(b, place));
    const Value term = fold_term(b, operands, fold->defers_effort ? (Effort){0} : b->nest.effort, most_terms);
    if (fold->is_maximum)
        sink_emit_maximum(b, fold->name, term);
    else
        synth_emit(b, "%s += %s;", fold->name, term.text);
    block_close_to(b, fold->depth);
    const double terms = fold->is_maximum ? 1 : most_terms;
    fold->value =
        (Value){fold->name, BINDS_NAME, is_guarded ? 0 : term.low, term.high * terms, term.gain * terms};
}

/* The sum over `count`, which is at least `share` of the most terms that it can have. */
static Value fold_mean(Builder *b, const Fold *fold, const char *count, double most_terms, double share) {
    if (fold->is_maximum)
        return fold->value;
    const double divisor = most_terms * share;
    return (Value){synth_text(b, "%s / %s", fold->name, count), BINDS_PRODUCT,
                   b->type->is_real ? fold->value.low / divisor : 0, fold->value.high / divisor,
                   fold->value.gain / divisor};
}

static void fold_put(Builder *b, const Fold *fold, Value mean, Place place) {
    const bool needs_mean =
        b->in_steps || data_type(b) == TYPE_U8 || (fold->defers_effort && b->nest.effort.calls_math);
    Values operands = {0};
    values_add(&operands, needs_mean || chance(b, 12) ? mean : fold->value);
    input_add_operands(b, &operands, place, chance(b, 25));
    if (!fold->defers_effort)
        b->nest.effort = (Effort){0};
    sink_put(b, form_compute(b, operands, place), place);
}

/* ---- Along an axis ---- */

/* The source, summed along `axis`. With a dim `across`, a second operand spreads it, as in a matrix product.
 */
typedef struct {
    Place kept, along, across;
    int axis;
} Product;

static Place with_axis(Builder *b, Place kept, Place axis, int position) {
    Place place = place_join(b, kept, axis);
    for (int i = place.rank - 1; i > position; i--)
        place = place_swapped(place, i, i - 1);
    return place;
}

static Place product_result(Builder *b, const Product *product) {
    return b->in_steps ? with_axis(b, product->kept, product->across, product->axis)
                       : place_join(b, product->kept, product->across);
}

/* Also gives the place of the largest operand. */
static Values product_operands(Builder *b, const Product *product, Place *widest) {
    const Array *source = b->nest.source;
    *widest = with_axis(b, product->kept, product->along, product->axis);
    Values operands = input_load_source(b, *widest);
    if (!product->across.rank) {
        if (chance(b, 70))
            values_add(&operands, input_load(b, chance(b, 70) ? product->along : *widest));
    } else if (product->across.dims[0] == product->along.dims[0] && !product->kept.rank &&
               (source->fields > 1 || chance(b, 45))) {
        const int used = operands.count > 3 ? 3 : operands.count;
        operands.count = used;
        for (int field = 0; field < used; field++)
            values_add(&operands, array_load(b, source, product->across, field));
        /* Otherwise the sum would be a product of two sums. */
        b->nest.effort.divides |= !b->nest.effort.takes_root && !b->nest.effort.calls_math;
        synth_note_trait(b, "all pairs");
        b->nest.variant = "pairs";
    } else {
        const Place matrix = chance(b, product->kept.rank ? 65 : 40)
                                 ? place_join(b, product->along, product->across)
                                 : place_join(b, product->across, product->along);
        const bool is_gram = array_has_shape(source, matrix) && chance(b, 35);
        values_add(&operands, is_gram ? array_load(b, source, matrix, 0) : input_load(b, matrix));
        if (chance(b, 15))
            values_add(&operands, input_load(b, chance(b, 50) ? matrix : *widest));
        synth_note_trait(b, product->kept.rank ? "matrix product" : "matrix times vector");
        b->nest.variant = "product";
    }
    return operands;
}

/* The sum is kept in the result's element, so its loop can stand outside the result's innermost one. */
static void fold_in_memory(Builder *b, Product product) {
    Place *last = product.across.rank ? &product.across : &product.kept;
    const bool is_innermost = chance(b, 45);
    const int outer_count = product.kept.rank - !product.across.rank;
    for (int axis = 0; axis < outer_count; axis++)
        product.kept.at[axis] = loop_open(b, product.kept.dims[axis]).at[0];

    SynthDim *last_dim = last->dims[last->rank - 1];
    Array *target = sink_target(b, product_result(b, &product));
    const bool keeps_old = b->type->is_real && chance(b, 50);
    const bool is_scaled = keeps_old && chance(b, 50);
    if (is_innermost || !keeps_old || is_scaled) {
        last->at[last->rank - 1] = is_innermost
                                       ? loop_open(b, last_dim).at[0]
                                       : loop_open_range(b, last_dim, NULL, "0", last_dim->name).at[0];
        const char *sum = array_element(b, target, product_result(b, &product), 0);
        if (is_scaled)
            synth_emit(b, "%s *= %s;", sum, value_constant(b, 0.5).text);
        else if (!keeps_old)
            synth_emit(b, "%s = 0;", sum);
        if (!is_innermost)
            block_close(b);
    }
    /* Scaled again and again, an element that got no term would become subnormal. */
    b->nest.is_triangular &= is_innermost || !is_scaled;
    product.along = loop_open(b, product.along.dims[0]);
    if (!is_innermost)
        last->at[last->rank - 1] = loop_open(b, last_dim).at[0];

    Place widest;
    Values operands = product_operands(b, &product, &widest);
    input_add_operands(b, &operands, widest, 0);
    const bool is_guarded = b->nest.guard != GUARD_NONE && !is_scaled;
    if (is_guarded)
        block_open(b, "if (%s)", input_take_guard(b, widest));
    const double most_terms = product.along.dims[0]->most;
    Value term = fold_term(b, operands, b->nest.effort, most_terms);
    if (is_scaled)
        term = value_positive(b, term);
    synth_emit(b, "%s += %s;", array_element(b, target, product_result(b, &product), 0), term.text);
    term.low = is_guarded || !is_innermost ? 0 : term.low;
    term.high = term.high * most_terms *
                    (is_scaled   ? 2
                     : keeps_old ? MOST_CALLS
                                 : 1) +
                keeps_old * b->type->high;
    array_note_stored(b, target, term);
    if (!is_innermost)
        b->nest.variant = synth_text(b, "%s_outer", b->nest.variant ? b->nest.variant : "sum");
}

void form_fold(Builder *b) {
    const Place shape = b->nest.source->shape;
    Product product = {.axis = chance(b, 70) ? shape.rank - 1 : random_below(&b->random, shape.rank)};
    product.kept = place_without(shape, product.axis);
    product.along = place_axis(shape, product.axis);
    SynthDim *along = product.along.dims[0];
    limit_terms(b, along);
    if (b->in_steps)
        product.across = product.along;
    else if (shape.rank == 1 || (shape.rank < SYNTH_MAX_RANK && chance(b, 48)))
        product.across = place_of(chance(b, synth_mix.square) ? shape.dims[0] : dim_growing(b), NULL);

    if (b->nest.sink == SINK_STORE && !b->in_steps && data_type(b) != TYPE_U8 && chance(b, 60)) {
        fold_in_memory(b, product);
        return;
    }
    product.kept = loop_open_all(b, product.kept);
    product.across = loop_open_all(b, product.across);
    Fold fold = fold_begin(b, 10);
    /* A fold over two axes at once, as in the mean of each channel. */
    const bool folds_two = !product.across.rank && product.kept.rank == 1 && chance(b, 12);
    Place more = {0};
    if (folds_two)
        more = loop_open(b, dim_short(b, "batch", 2, 16));
    product.along = loop_open(b, along);
    Place widest;
    Values operands = product_operands(b, &product, &widest);
    if (folds_two)
        values_add(&operands, input_load(b, place_join(b, more, widest)));
    fold.defers_effort &= !product.across.rank || product.kept.rank;
    const double most_terms = (double)along->most * (folds_two ? more.dims[0]->most : 1);
    fold_add(b, &fold, operands, widest, most_terms);
    const char *count = folds_two ? synth_text(b, "(%s * %s)", more.dims[0]->name, along->name) : along->name;
    fold_put(b, &fold, fold_mean(b, &fold, count, most_terms, 1), product_result(b, &product));
}

/* ---- Other inner loops ---- */

void form_window(Builder *b) {
    const Place shape = b->nest.source->shape;
    SynthDim *taps = shape.rank == 1 ? dim_short(b, "taps", 4, 64) : dim_short(b, "window", 3, 7);
    Place place = shape, read = shape, window = {0};
    const int planes = shape.rank == 3; /* a first axis that the window doesn't span */
    const bool skips = !b->in_steps && chance(b, 25);
    if (skips)
        synth_note_trait(b, "stride 2");
    if (planes)
        place.at[0] = read.at[0] = loop_open(b, shape.dims[0]).at[0];
    for (int axis = planes; axis < shape.rank; axis++) {
        dim_needs(b, shape.dims[axis], 2 * taps->most);
        const char *end = skips ? synth_text(b, "(%s - %s) / 2", shape.dims[axis]->name, taps->name)
                                : synth_text(b, "%s - %s + 1", shape.dims[axis]->name, taps->name);
        place.at[axis] = loop_open_range(b, shape.dims[axis], NULL, "0", end).at[0];
    }
    b->nest.is_partial = true;
    Fold fold = fold_begin(b, 20);
    for (int axis = planes; axis < shape.rank; axis++) {
        const Place tap = loop_open_range(b, taps, synth_text(b, "d%s", place.at[axis]), "0", taps->name);
        read.at[axis] = synth_text(b, "%s%s + %s", skips ? "2 * " : "", place.at[axis], tap.at[0]);
        window = place_join(b, window, tap);
    }
    Values operands = input_load_source(b, read);
    if (!fold.is_maximum && chance(b, 80))
        values_add(&operands, input_load(b, window));
    const double most_terms = shape.rank == 1 ? taps->most : taps->most * taps->most;
    fold_add(b, &fold, operands, b->nest.guard == GUARD_INDEX ? window : read, most_terms);
    const char *count = shape.rank == 1 ? taps->name : synth_text(b, "(%s)", place_count(b, window));
    fold_put(b, &fold, fold_mean(b, &fold, count, most_terms, 1), place);
}

void form_neighbours(Builder *b) {
    SynthDim *nodes = b->nest.source->shape.dims[0], *degree = dim_short(b, "degree", 3, 32);
    const Place node = loop_open(b, nodes);
    Fold fold = fold_begin(b, 15);
    Place link = place_join(b, node, loop_open(b, degree));
    const Place other = place_of(nodes, synth_fresh_name(b, "other"));
    synth_emit(b, "const int %s = %s;", other.at[0], input_load_index(b, link, nodes));
    Values operands = input_load_source(b, other);
    values_add(&operands, chance(b, 60) ? input_load(b, link) : array_load(b, b->nest.source, node, 0));
    fold_add(b, &fold, operands, link, degree->most);
    fold_put(b, &fold, fold_mean(b, &fold, degree->name, degree->most, 1), node);
    synth_note_trait(b, "neighbour lists");
    b->nest.variant = "neighbours";
}

void form_sparse(Builder *b) {
    static const int means[] = {4, 6, 8, 12, 16, 16, 24, 32, 64};
    const int mean = RANDOM_ITEM(&b->random, means), jitter = chance(b, 50) ? mean : mean / 2;
    SynthDim *rows = b->nest.source->shape.dims[0], *entries = dim_derived(b, rows, mean, 0);
    Array *starts = array_new(b, "start", TYPE_I32, place_of(dim_derived(b, rows, 1, 1), NULL));
    input_set_up(
        b, starts,
        synth_text(b, "%d * i + (i %% %s ? %s %% %d : 0)", mean, rows->name, input_noise(b), jitter));

    const Place row = loop_open(b, rows);
    Fold fold = fold_begin(b, 10);
    synth_emit(b, "/* gpuworth: trips=%d */", mean);
    const Place entry = loop_open_range(b, entries, "k", synth_text(b, "%s[%s]", starts->name, row.at[0]),
                                        synth_text(b, "%s[%s + 1]", starts->name, row.at[0]));
    Values operands = input_load_source(b, place_of(rows, input_load_index(b, entry, rows)));
    if (chance(b, 80))
        values_add(&operands, input_load(b, entry));
    fold_add(b, &fold, operands, b->nest.guard == GUARD_INDEX ? row : entry, 2 * mean);
    fold_put(b, &fold, fold_mean(b, &fold, value_constant(b, mean).text, 2 * mean, 0.5), row);
}

/* One or two passes that sum up a row, and one that rescales it. */
void form_normalise(Builder *b) {
    const Place shape = b->nest.source->shape;
    const int axis = chance(b, 75) ? shape.rank - 1 : random_below(&b->random, shape.rank);
    SynthDim *along = shape.dims[axis];
    limit_terms(b, along);
    b->nest.is_triangular = false;
    const Place kept = loop_open_all(b, place_without(shape, axis));
    Values summaries = {0};
    for (int passes = random_between(&b->random, 1, 2); passes > 0; passes--) {
        Fold fold = fold_begin(b, passes == 2 ? 50 : 10);
        fold.defers_effort |= passes == 2;
        const Place place = with_axis(b, kept, loop_open(b, along), axis);
        Values operands = input_load_source(b, place);
        if (summaries.count)
            values_add(&operands, summaries.items[0]);
        fold_add(b, &fold, operands, place, along->most);
        values_add(&summaries, value_named(b, fold_mean(b, &fold, along->name, along->most, 1), "mean"));
    }
    const Place place = with_axis(b, kept, loop_open(b, along), axis);
    Values operands = input_load_source(b, place);
    input_add_operands(b, &operands, place, chance(b, 30));
    for (int i = 0; i < summaries.count; i++)
        values_add(&operands, summaries.items[i]);
    b->nest.effort.divides |= chance(b, 60);
    sink_put(b, form_compute(b, operands, place), place);
}
