/* The lengths and contents of arrays. Each depends on the other: indices must fit the array that they index,
   and an array whose length nothing else tells must hold all of its indices. */
#include "kernels/driver/inputs.h"

#include "kernels/driver/bounds.h"
#include "kernels/driver/count.h"

#include <string.h>

enum {
    DEFAULT_MEAN_TRIPS = 16, /* as the analyser assumes */
    SMALL_INTEGERS = 10,
    MASKED_INDICES = 1 << 16, /* at least, for indices that the code reduces itself */
    LINE_BYTES = 64,
};
static const double most_bytes = 0x1p36;

typedef struct {
    Layout *layout;
    Inputs *inputs;
    Interval *data;      /* by slot */
    double *given;       /* by block: its length as given or declared; else NaN */
    double *limits;      /* by block, in bytes: how far indices may reach; else NaN */
    const char **faults; /* by block: why its given length has no value */
    Known known;
} Sizer;

typedef struct {
    Interval all;
    Interval regular; /* of the accesses that sweep it without help from data */
    Interval certain;
    bool has_loose_setup; /* the set-up function touches more, and there is no telling how much */
} BlockReach;

static BlockReach reach_of(const Known *known, const Block *block) {
    BlockReach reach = {INTERVAL_EMPTY, INTERVAL_EMPTY, INTERVAL_EMPTY, false};
    for (size_t i = 0; i < block->touches.count; i++) {
        const Touch *touch = &block->touches.items[i];
        const Reach one = bounds_reach(known, touch);
        reach.has_loose_setup |= touch->is_setup && !one.is_certain;
        if (interval_is_empty(one.bytes) || (touch->is_setup && !one.is_certain))
            continue;
        reach.all = interval_join(reach.all, one.bytes);
        if (!one.follows_data && interval_is_finite(one.bytes) &&
            (touch->access->address->level > 0 || touch->access->is_bulk))
            reach.regular = interval_join(reach.regular, one.bytes);
        if (one.is_certain && sym_base(touch->access->address) &&
            sym_is_opaque(sym_base(touch->access->address)))
            reach.certain = interval_join(reach.certain, one.bytes);
    }
    return reach;
}

double inputs_total(const Inputs *inputs, const Block *block) {
    const Slot *parent = block->parent;
    return inputs->lengths[block->id] *
           (parent ? inputs_total(inputs, parent->block) * (double)parent->count : 1);
}

static void size_block(const Sizer *s, const Block *block, Interval bytes) {
    const double element_bytes = (double)block->element->bytes, given = s->given[block->id];
    const double line = LINE_BYTES / (double)sym_gcd(LINE_BYTES, block->element->bytes);
    const double below = block->var || !isfinite(bytes.low) ? 0 : fmax(0, ceil(-bytes.low / element_bytes));
    const double above =
        (block->var && !isnan(given)) || !isfinite(bytes.high) ? 0 : ceil(bytes.high / element_bytes);
    s->inputs->leads[block->id] = ceil(below / line) * line;
    s->inputs->lengths[block->id] = s->inputs->leads[block->id] + fmax(fmax(1, above), given);
}

static Block *block_called(const Layout *layout, const char *name) {
    for (size_t i = 0; i < layout->blocks.count; i++) {
        Block *block = layout->blocks.items[i];
        if (!block->is_local && strcmp(block->name, name) == 0 &&
            (block->parent || (block->var && block->var->type->kind == TYPE_ARRAY)))
            return block;
    }
    return NULL;
}

static bool read_lengths(Sizer *s, const GivenLengths *lengths, Diag *diag) {
    Layout *layout = s->layout;
    Diag cause;
    for (size_t i = 0; i < layout->blocks.count; i++) {
        const Block *block = layout->blocks.items[i];
        if (!block->declared ||
            !count_evaluate(layout->arena, block->declared, &s->inputs->facts, &s->given[i], &cause))
            s->given[i] = NAN;
    }
    for (size_t i = 0; i < lengths->count; i++) {
        const GivenLength *length = &lengths->items[i];
        const Block *block = block_called(layout, sizes_plain_name(layout->arena, length->array));
        double count = NAN;
        if (!block)
            return DIAG_FAIL(diag, "--length %s: the function uses no array of that name", length->array);
        if (count_evaluate(layout->arena, length->count, &s->inputs->facts, &count, &cause))
            s->given[block->id] = block->var && block->declared ? s->given[block->id] : count;
        else if (strchr(length->count, '[')) /* such as start[n], which only the port can work out */
            s->faults[block->id] = length->count;
        else
            return DIAG_FAIL(diag, "--length %s=%s: %s", length->array, length->count, cause.text);
    }
    return true;
}

static void set_uniform(Sizer *s, const Slot *slot, double low, double high) {
    s->inputs->fills[slot->id] = (SuiteFill){.kind = SUITE_FILL_UNIFORM, .low = low, .high = high};
    s->data[slot->id] = (Interval){low, slot->type->kind == TYPE_FLOAT ? high : high - 1};
}

/* One more than the largest value of an integer slot that a fill can give. */
static double values_in(const Slot *slot) {
    const IrType *type = slot->type;
    return type->kind == TYPE_BOOL ? 2 : fmin(INT32_MAX, ldexp(1, 8 * (int)type->bytes - !type->is_unsigned));
}

static bool steers(const Slot *slot) {
    return slot->is_used && !slot->block->is_local && ir_type_is_integer(slot->type) &&
           slot->type->kind != TYPE_BOOL && slot->uses & (USE_ADDRESS | USE_BOUND) && slot->first_read;
}

static void set_plain_fill(Sizer *s, const Slot *slot) {
    const IrVar *var = slot->block->var;
    if (slot->block->is_local)
        s->data[slot->id] = slot->block->init                      ? bounds_of_initialiser(slot->block->init)
                            : var && var->storage == STORAGE_LOCAL ? INTERVAL_EMPTY
                                                                   : INTERVAL_ALL;
    else if (slot->type->kind == TYPE_FLOAT)
        set_uniform(s, slot, slot->uses & USE_ADDRESS ? 0 : 0.5, slot->uses & USE_ADDRESS ? 1 : 1.5);
    else if (steers(slot) || slot->type->kind == TYPE_BOOL)
        set_uniform(s, slot, 0, steers(slot) ? 1 : 2);
    else
        set_uniform(s, slot, 1, slot->type->bytes == 1 ? values_in(slot) : SMALL_INTEGERS);
}

/* `scale` is the mean length of a row, or else the number of values. */
static void set_scale(Sizer *s, const Slot *slot, double scale, double count) {
    if (!slot->starts_rows) {
        set_uniform(s, slot, 0, scale);
        return;
    }
    s->inputs->fills[slot->id] =
        (SuiteFill){.kind = SUITE_FILL_OFFSETS, .width = (int)scale, .spread = (int)scale / 2};
    s->data[slot->id] = (Interval){0, (count - 1) * scale};
}

static Interval *ends_of_blocks(const Sizer *s) {
    Interval *ends = ARENA_ARRAY(s->layout->arena, Interval, s->layout->blocks.count);
    for (size_t i = 0; i < s->layout->blocks.count; i++)
        ends[i] = reach_of(&s->known, s->layout->blocks.items[i]).all;
    return ends;
}

typedef struct {
    double scale;    /* the largest that every array with a known length allows */
    bool is_limited; /* there is such an array */
    bool moves_ends; /* some array grows with the scale */
} Fit;

static Fit fit_scale(Sizer *s, const Slot *slot, double count) {
    const double most = slot->starts_rows ? fmax(1, floor(values_in(slot) / count)) : values_in(slot);
    set_scale(s, slot, most, count);
    const Interval *largest = ends_of_blocks(s);
    set_scale(s, slot, 1, count);
    const Interval *smallest = ends_of_blocks(s);
    Fit fit = {.scale = most};
    for (size_t i = 0; i < s->layout->blocks.count; i++) {
        fit.moves_ends |= largest[i].high > smallest[i].high || largest[i].low < smallest[i].low;
        if (!(largest[i].high > smallest[i].high) || isnan(s->limits[i]))
            continue;
        fit.is_limited = true;
        double fits = 1, too_large = fit.scale + 1;
        while (too_large - fits > 1) {
            const double middle = floor((fits + too_large) / 2);
            set_scale(s, slot, middle, count);
            *(reach_of(&s->known, s->layout->blocks.items[i]).all.high <= s->limits[i] ? &fits : &too_large) =
                middle;
        }
        fit.scale = fits;
    }
    return fit;
}

/* The trips of the outermost loop that moves through the slot. */
static double rows_read(const Sizer *s, const Slot *slot) {
    const Touch *read = slot->first_read;
    double trips = NAN;
    for (const Loop *loop = read->access->site.loop; loop; loop = loop->site.loop)
        if (loop->trips && sym_contains(read->access->address, loop->counter))
            trips = bounds_of(&s->known, read->trace, loop->trips).high;
    return isfinite(trips) ? fmax(1, trips) : SMALL_INTEGERS;
}

static double choose_mean_trips(Sizer *s, const Slot *slot, Fit fit) {
    Arena *arena = s->layout->arena;
    Inputs *inputs = s->inputs;
    const double per_trip = slot->starts_rows ? 1 : 2; /* counts are uniform from 0 to twice their mean */
    const char *name = arena_printf(arena, "trips@%d", slot->bounded->site.pos.line);
    for (size_t i = 0; i < inputs->facts.count; i++)
        if (strcmp(inputs->facts.items[i].name, name) == 0)
            return fmin(fit.scale, fmax(1, round(per_trip * inputs->facts.items[i].value + per_trip - 1)));
    const double scale = slot->starts_rows && fit.is_limited
                             ? fit.scale
                             : fmin(fit.scale, per_trip * DEFAULT_MEAN_TRIPS + per_trip - 1);
    const NamedValue mean = {name, (scale - per_trip + 1) / per_trip};
    if (s->layout->setup && !(slot->starts_rows && fit.is_limited))
        return scale;
    VEC_PUSH(arena, &inputs->facts, mean);
    if (mean.value != DEFAULT_MEAN_TRIPS)
        VEC_PUSH(arena, &inputs->params, mean);
    const int line = slot->bounded->site.pos.line;
    VEC_PUSH(arena, &inputs->notes,
             s->layout->setup
                 ? arena_printf(arena,
                                "the prediction assumes that the rows fill their arrays, with a mean of %g "
                                "trips at line %d; if the set-up makes them shorter, give --param %s=...",
                                mean.value, line, name)
                 : arena_printf(arena, "'%s' gives the loop at line %d a mean of %g trips (--param %s=...)",
                                slot->name, line, mean.value, name));
    return scale;
}

static void choose_scale(Sizer *s, const Slot *slot) {
    Arena *arena = s->layout->arena;
    size_block(s, slot->block, reach_of(&s->known, slot->block).all);
    for (const Slot *link = slot->block->parent; link; link = link->block->parent)
        size_block(s, link->block, reach_of(&s->known, link->block).all);
    const double count = inputs_total(s->inputs, slot->block) * (double)slot->count;
    const Fit fit = fit_scale(s, slot, count);
    const double rows = slot->type->bytes == 1 ? fit.scale : fmin(fit.scale, rows_read(s, slot));
    const bool is_bound = slot->starts_rows || (slot->bounded && !(slot->uses & USE_ADDRESS));
    const double scale = is_bound         ? choose_mean_trips(s, slot, fit)
                         : fit.is_limited ? fit.scale
                         : fit.moves_ends ? rows
                                          : fmin(fit.scale, fmax(rows, MASKED_INDICES));
    set_scale(s, slot, scale, count);
    /* Two stores to one place would make the result depend on their order. */
    if (!is_bound && slot->scatters && (fit.is_limited ? scale : fit.scale) >= count) {
        s->inputs->fills[slot->id].kind = SUITE_FILL_PERMUTATION;
        s->data[slot->id].high = count - 1;
    }
    if (!is_bound && !s->layout->setup)
        VEC_PUSH(
            arena, &s->inputs->notes,
            arena_printf(arena, "'%s' holds %s indices below %.0f", slot->name,
                         s->inputs->fills[slot->id].kind == SUITE_FILL_PERMUTATION ? "shuffled" : "random",
                         s->data[slot->id].high + 1));
}

static double step_of(const Sizer *s, const Touch *touch, const Sym *address, const Loop *loop) {
    const Sym *rest = NULL;
    const Interval step =
        bounds_of(&s->known, touch->trace, sym_slope(&touch->trace->pool, address, loop->counter, &rest));
    return step.low == step.high ? fabs(step.low) : 0;
}

static bool has_step(const Sizer *s, const Block *block, double bytes) {
    for (const Touch *touch = block->touches.items; touch < block->touches.items + block->touches.count;
         touch++)
        for (const Loop *loop = touch->access->site.loop; loop && !touch->is_setup; loop = loop->site.loop)
            if (step_of(s, touch, touch->access->address, loop) == bytes)
                return true;
    return false;
}

/* The length of a matrix's rows, if some loop walks down its diagonal; else 0. */
static double diagonal_order(const Sizer *s, const Block *block) {
    const double bytes = (double)block->element->bytes;
    for (size_t i = 0; i < block->touches.count; i++) {
        const Touch *touch = &block->touches.items[i];
        const Sym *row = sym_base(touch->access->address);
        for (const Loop *loop = touch->access->site.loop; loop && !touch->is_setup; loop = loop->site.loop) {
            const double step = step_of(s, touch, touch->access->address, loop);
            if (step == bytes && row && row->kind == SYM_LOAD && step_of(s, touch, row->args[0], loop) > 0)
                return s->inputs->lengths[block->id];
            if (step > 2 * bytes && has_step(s, block, step - bytes))
                return step / bytes - 1;
        }
    }
    return 0;
}

/* Elimination needs no pivoting on such a matrix, and the lower half of one is positive definite. */
static void make_dominant(Sizer *s, const Block *block) {
    Arena *arena = s->layout->arena;
    const double order = block->element->kind == TYPE_FLOAT && !block->is_local &&
                                 s->inputs->leads[block->id] == 0 &&
                                 !(block->slots.items[0]->uses & USE_ADDRESS)
                             ? diagonal_order(s, block)
                             : 0;
    if (order == 0 || order > INT32_MAX)
        return;
    s->inputs->fills[block->slots.items[0]->id] =
        (SuiteFill){.kind = SUITE_FILL_DOMINANT, .width = (int)order};
    if (!s->layout->setup)
        VEC_PUSH(arena, &s->inputs->notes,
                 arena_printf(arena, "'%s' is a diagonally dominant matrix", block->name));
}

static bool ask_for_length(const Sizer *s, const Block *block, const char *why, Diag *diag) {
    if (s->faults[block->id])
        return DIAG_FAIL(
            diag,
            "--length %s=%s: the array is made before its contents are known, so use only numbers "
            "and scalar parameters",
            block->name, s->faults[block->id]);
    return DIAG_FAIL(diag, "the length of '%s' can't be derived, since %s; give it with --length %s=COUNT",
                     block->name, why, block->name);
}

/* `anything` knows nothing of the data that a set-up function may write. */
static bool settle_length(Sizer *s, const Block *block, const Known *anything, Diag *diag) {
    const BlockReach reach = reach_of(&s->known, block);
    const double given = s->given[block->id], element_bytes = (double)block->element->bytes;
    const Interval bytes = s->layout->setup ? reach_of(anything, block).all : reach.all;
    if (reach.certain.high > given * element_bytes && (block->is_fixed || !block->declared))
        return DIAG_FAIL(diag,
                         "at these sizes the function touches %.0f elements of '%s', which has only %.0f",
                         ceil(reach.certain.high / element_bytes), block->name, given);
    if (block->hidden_use && isnan(given) && block->element->kind != TYPE_RECORD)
        return ask_for_length(s, block, arena_printf(s->layout->arena, "the function %s", block->hidden_use),
                              diag);
    const bool is_bounded = bytes.high < most_bytes / 2 || reach.regular.high >= most_bytes / 2;
    if (!is_bounded && isnan(given) && (isnan(s->limits[block->id]) || reach.has_loose_setup))
        return ask_for_length(s, block,
                              interval_is_finite(reach.all) && s->layout->setup
                                  ? "it is reached through data that the set-up function may write"
                                  : "its subscripts depend on values that are computed",
                              diag);
    /* A loose bound on subscripts that follow data doesn't overrule the user's word. */
    const bool trusts_limit = !is_bounded || !isnan(given);
    size_block(s, block,
               trusts_limit && !(reach.all.high < 2 * s->limits[block->id]) ? reach.regular
               : trusts_limit                                               ? reach.all
                                                                            : bytes);
    if (!is_bounded && isnan(given))
        VEC_PUSH(s->layout->arena, &s->inputs->notes,
                 arena_printf(s->layout->arena,
                              "'%s' has the %.0f elements that loops sweep; if subscripts in the data go "
                              "further, give --length",
                              block->name, s->inputs->lengths[block->id]));
    return true;
}

static bool settle_lengths(Sizer *s, Diag *diag) {
    Layout *layout = s->layout;
    Interval *unknown = arena_copy(layout->arena, s->data, layout->slots.count, sizeof *unknown);
    for (size_t i = 0; i < layout->slots.count; i++)
        if (!layout->slots.items[i]->block->is_local)
            unknown[i] = (Interval){0, INFINITY};
    double total_bytes = 0;
    for (size_t i = 0; i < layout->blocks.count; i++) {
        const Block *block = layout->blocks.items[i];
        if (block->is_local)
            continue;
        if (!settle_length(s, block, &(Known){layout, s->inputs->settings, unknown}, diag))
            return false;
        if (layout->divides)
            make_dominant(s, block);
        total_bytes += inputs_total(s->inputs, block) * (double)block->element->bytes;
    }
    return total_bytes <= most_bytes ||
           DIAG_FAIL(diag, "at these sizes its arrays take %.0f GiB; the limit is %.0f GiB",
                     total_bytes / 0x1p30, most_bytes / 0x1p30);
}

bool inputs_choose_arrays(Layout *layout, const GivenLengths *lengths, Inputs *inputs, Diag *diag) {
    Arena *arena = layout->arena;
    const size_t block_count = layout->blocks.count, slot_count = layout->slots.count;
    inputs->fills = ARENA_ARRAY(arena, SuiteFill, slot_count);
    inputs->lengths = ARENA_ARRAY(arena, double, block_count);
    inputs->leads = ARENA_ARRAY(arena, double, block_count);
    Sizer s = {.layout = layout,
               .inputs = inputs,
               .data = ARENA_ARRAY(arena, Interval, slot_count),
               .given = ARENA_ARRAY(arena, double, block_count),
               .limits = ARENA_ARRAY(arena, double, block_count),
               .faults = ARENA_ARRAY(arena, const char *, block_count)};
    s.known = (Known){layout, inputs->settings, s.data};
    if (!read_lengths(&s, lengths, diag))
        return false;
    for (size_t i = 0; i < slot_count; i++)
        set_plain_fill(&s, layout->slots.items[i]);
    for (size_t i = 0; i < block_count; i++) {
        const Interval regular = reach_of(&s.known, layout->blocks.items[i]).regular;
        s.limits[i] = !isnan(s.given[i]) ? s.given[i] * (double)layout->blocks.items[i]->element->bytes
                      : interval_is_empty(regular) ? NAN
                                                   : regular.high;
    }
    /* In the order of their first reads, so that row starts come before the indices in the rows. */
    for (size_t i = 0; i < layout->trace->accesses.count; i++)
        for (size_t k = 0; k < slot_count; k++)
            if (steers(layout->slots.items[k]) &&
                layout->slots.items[k]->first_read->access == layout->trace->accesses.items[i])
                choose_scale(&s, layout->slots.items[k]);
    return settle_lengths(&s, diag);
}
