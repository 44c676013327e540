/* Draws a program: a few nests, each reading what the one before it wrote, perhaps inside a time loop. */
#include "kernels/synth/builder.h"

static const struct {
    void (*write)(Builder *b);
    const char *name, *trait, *verb;
    bool is_elementwise; /* it may write over its source */
    bool only_stores;
} forms[FORM_COUNT] = {
    [FORM_MAP] = {form_map, "map", "map", "combine", .is_elementwise = true},
    [FORM_STENCIL] = {form_stencil, "stencil", "stencil", "smooth"},
    [FORM_FOLD] = {form_fold, "fold", "fold", "project"},
    [FORM_WINDOW] = {form_window, "window", "sliding window", "filter"},
    [FORM_NORMALISE] = {form_normalise, "normalise", "row normalisation", "rescale", .is_elementwise = true},
    [FORM_SCAN] = {form_scan, "scan", "recurrence", "sweep", .only_stores = true},
    [FORM_ITERATE] = {form_iterate, "iterate", "latency chain", "refine", .is_elementwise = true},
    [FORM_GATHER] = {form_gather, "gather", "gather", "collect"},
    [FORM_SPARSE] = {form_sparse, "sparse", "sparse rows", "propagate"},
    [FORM_ELIMINATE] = {form_eliminate, "eliminate", "elimination", "eliminate", .only_stores = true},
};

/* What all candidates for one place in a set have in common, so that choosing among them keeps the mix. */
typedef struct {
    Type type;
    bool has_steps, is_plain, is_fill;
    int nest_count, rank;
    Form form;
    Effort effort;
    Guard guard;
} Outline;

static Effort draw_effort(Random *random, bool is_real) {
    static const int steps[INTENSITY_COUNT][2] = {{0, 0}, {1, 1}, {2, 4}, {5, 10}, {11, 24}};
    const int *range = steps[RANDOM_INDEX(random, synth_mix.intensities)];
    Effort effort = {.steps = random_between(random, range[0], range[1])};
    effort.divides = random_chance(random, is_real ? synth_mix.divisions : 2 * synth_mix.divisions);
    effort.takes_root = is_real && random_chance(random, synth_mix.roots);
    effort.calls_math = is_real && random_chance(random, synth_mix.math_calls);
    return effort;
}

static Guard draw_guard(Random *random) {
    const int percent = random_below(random, 100);
    return percent < synth_mix.data_branches                              ? GUARD_DATA
           : percent < synth_mix.data_branches + synth_mix.index_branches ? GUARD_INDEX
                                                                          : GUARD_NONE;
}

static Outline draw_outline(Random *random) {
    Outline outline = {.type = (Type)RANDOM_INDEX(random, synth_mix.types)};
    outline.has_steps = random_chance(random, synth_mix.time_steps);
    outline.nest_count =
        1 +
        random_weighted(random, outline.has_steps ? synth_mix.nests_in_steps : synth_mix.nests, MAX_NESTS);
    outline.form = (Form)random_weighted(
        random, outline.has_steps ? synth_mix.forms_in_steps : synth_mix.first_forms, FORM_COUNT);
    /* Integers that are fed back are hard to measure, so they need to be drawn twice. */
    if ((outline.has_steps || outline.form == FORM_ELIMINATE) && !synth_types[outline.type].is_real)
        outline.type = (Type)RANDOM_INDEX(random, synth_mix.types);
    outline.rank = 1 + RANDOM_INDEX(random, synth_mix.ranks[outline.form]);
    outline.is_plain = random_chance(random, synth_mix.plain);
    outline.is_fill =
        outline.form == FORM_MAP && !outline.has_steps && random_chance(random, synth_mix.fills);
    if (!outline.is_plain)
        outline.effort = draw_effort(random, synth_types[outline.type].is_real);
    outline.guard = draw_guard(random);
    return outline;
}

static Place draw_shape(Builder *b, Form form, int rank) {
    const bool is_square = form == FORM_ELIMINATE || chance(b, synth_mix.square);
    const bool may_be_short =
        rank > 1 && form != FORM_ELIMINATE && form != FORM_STENCIL && form != FORM_WINDOW;
    const bool ends_short = may_be_short && chance(b, synth_mix.short_inner);
    const bool starts_short = may_be_short && (rank > 2 || !ends_short) && form != FORM_GATHER &&
                              chance(b, rank > 2 ? 4 * synth_mix.few_threads : synth_mix.few_threads);
    b->dim_style = rank == 1 || is_square || ends_short || starts_short ? 0 : random_below(&b->random, 3);
    Place shape = {.rank = rank};
    SynthDim *growing = NULL;
    for (int axis = 0; axis < rank; axis++) {
        if (axis == 0 && starts_short)
            shape.dims[axis] = dim_short(b, "channels", 4, 256);
        else if (axis == rank - 1 && ends_short)
            shape.dims[axis] = dim_short(b, "width", 2, 16);
        else
            shape.dims[axis] = growing = growing && is_square ? growing : dim_growing(b);
    }
    if (starts_short || ends_short)
        synth_note_trait(b, ends_short ? "short inner loop" : "short outer loop");
    return shape;
}

/* Integers that change from call to call are restored before each, which disturbs the measurement. */
static bool allows_sink(const Builder *b, Sink sink) {
    const Nest *nest = &b->nest;
    switch (sink) {
    case SINK_IN_PLACE:
        return b->type->is_real && forms[nest->form].is_elementwise && !nest->source->is_compared &&
               nest->source->high <= MODERATE;
    case SINK_BLEND:
        return b->type->is_real;
    case SINK_ACCUMULATE:
        return b->type->is_real && !b->in_steps;
    case SINK_SCATTER:
        return !b->in_steps && (nest->form == FORM_MAP || nest->form == FORM_GATHER);
    case SINK_REDUCE:
        return nest->form == FORM_MAP || nest->form == FORM_STENCIL || nest->form == FORM_GATHER ||
               nest->is_last;
    case SINK_STORE:
    case SINK_COUNT:
        break;
    }
    return true;
}

static void draw_sink(Builder *b) {
    Nest *nest = &b->nest;
    assert(nest->source);
    if (nest->form == FORM_ELIMINATE || nest->target == nest->source)
        nest->sink = SINK_IN_PLACE;
    else if (forms[nest->form].only_stores || b->swaps_buffers)
        nest->sink = SINK_STORE;
    else if (nest->target)
        nest->sink = chance(b, 30) ? SINK_BLEND : SINK_STORE;
    else
        nest->sink = (Sink)RANDOM_INDEX(&b->random, synth_mix.sinks);
    if (!nest->target && nest->form != FORM_ELIMINATE && !allows_sink(b, nest->sink))
        nest->sink = SINK_STORE;
    if (nest->sink == SINK_IN_PLACE) {
        nest->target = nest->source;
        nest->target->is_written = true;
        if (!nest->is_fill)
            synth_note_trait(b, "in place");
    }
}

static void write_nest(Builder *b) {
    Nest *nest = &b->nest;
    const int depth = b->depth;
    synth_note_trait(b, synth_text(b, "%d-D %s", nest->source->shape.rank,
                                   nest->is_fill ? "fill" : forms[nest->form].trait));
    nest->is_triangular = chance(b, synth_mix.triangular);
    draw_sink(b);
    sink_begin(b);
    forms[nest->form].write(b);
    block_close_to(b, depth);
    b->is_spoilt |= b->scalar.text != NULL; /* a form that had no use for it */
    sink_end(b);
}

static Form draw_later_form(Builder *b, const Outline *outline, const Array *source) {
    for (;;) {
        const bool repeats = outline->form != FORM_ELIMINATE && chance(b, b->in_steps ? 50 : 20);
        const Form form = repeats ? outline->form : (Form)RANDOM_INDEX(&b->random, synth_mix.later_forms);
        if (synth_mix.ranks[form][source->shape.rank - 1] > 0 &&
            !(b->in_steps && form == FORM_FOLD && outline->form != FORM_FOLD))
            return form;
    }
}

/* `state` is what the time loop's last nest writes, or NULL. */
static void plan_later_nest(Builder *b, const Outline *outline, Array *state, bool is_last) {
    const Nest before = b->nest;
    const bool shares_input =
        !before.result || (!state && before.source->shape.rank > before.result->shape.rank && chance(b, 45));
    Nest nest = {.source = shares_input ? before.source : before.result,
                 .is_last = is_last,
                 .target = is_last ? state : NULL};
    nest.form = nest.source == nest.target ? FORM_MAP : draw_later_form(b, outline, nest.source);
    if (!b->is_plain && chance(b, 50)) {
        nest.effort = draw_effort(&b->random, b->type->is_real);
        nest.guard = draw_guard(&b->random);
    }
    b->nest = nest;
}

static const char *family_of(Builder *b, const Outline *outline) {
    const Nest *nest = &b->nest;
    const char *sink = nest->sink == SINK_REDUCE ? "_reduce" : nest->sink == SINK_SCATTER ? "_scatter" : "";
    return synth_text(b, "synth_%s%s%d%s%s%s", outline->has_steps ? "steps_" : "", forms[nest->form].name,
                      outline->rank, nest->variant ? "_" : "", nest->variant ? nest->variant : "", sink);
}

static void open_steps(Builder *b, const Outline *outline) {
    Array *state = b->nest.source;
    synth_note_trait(b, "time steps");
    SynthDim *steps = dim_new(b, "steps", DIM_STEPS, 2, 1000);
    loop_open_range(b, steps, "step", "0", steps->name);
    b->in_steps = state->is_written = true;
    if (outline->nest_count > 1)
        return;
    b->nest.target = state;
    if (!forms[outline->form].is_elementwise) {
        b->nest.target = array_new(b, synth_text(b, "next_%s", state->name), state->type, state->shape);
        b->nest.target->is_written = b->swaps_buffers = true;
        b->is_spoilt |= state->fields > 1;
        synth_note_trait(b, "swapped buffers");
    }
}

static void close_steps(Builder *b) {
    if (b->swaps_buffers) {
        const char *current = b->nest.source->name, *next = b->nest.target->name;
        synth_emit(b, "%s *spare = %s;", b->type->name, current);
        synth_emit(b, "%s = %s;", current, next);
        synth_emit(b, "%s = spare;", next);
    }
    block_close(b);
}

static bool is_within_limits(const Builder *b) {
    int parameters = 0;
    for (size_t i = 0; i < b->dims.count; i++)
        parameters += synth_dim_is_parameter(b->dims.items[i]);
    return !b->is_spoilt && parameters <= SYNTH_MAX_SIZE_PARAMS && b->dims.count <= SYNTH_MAX_DIMS &&
           b->arrays.count <= SYNTH_MAX_BUFFERS;
}

bool synth_draw(uint64_t outline_seed, uint64_t detail_seed, int number, Arena *arena,
                SynthProgram *program) {
    const Outline outline = draw_outline(&(Random){outline_seed});
    Builder builder = {.arena = arena, .random = {detail_seed}, .type = &synth_types[outline.type]},
            *b = &builder;
    b->vocabulary = random_below(&b->random, 1000);
    b->is_plain = outline.is_plain;
    b->calls_double_libm = chance(b, 25);
    b->nest = (Nest){.form = outline.form,
                     .effort = outline.effort,
                     .guard = outline.guard,
                     .is_fill = outline.is_fill,
                     .is_last = outline.nest_count == 1};
    Array *first = input_new(b, draw_shape(b, outline.form, outline.rank));
    b->nest.source = first;
    if (outline.is_fill)
        b->nest.target = first;
    if (outline.has_steps)
        open_steps(b, &outline);
    write_nest(b);
    *program = (SynthProgram){.family = family_of(b, &outline)};
    for (int i = 1; i < outline.nest_count; i++) {
        plan_later_nest(b, &outline, outline.has_steps ? first : NULL, i == outline.nest_count - 1);
        write_nest(b);
    }
    if (outline.has_steps)
        close_steps(b);

    const bool is_usable = is_within_limits(b);
    if (is_usable) {
        input_set_up_squares(b);
        program->function = synth_text(b, "%s_%s_%04d", outline.is_fill ? "fill" : forms[outline.form].verb,
                                       first->name, number);
        synth_print(b, program);
    }
    strbuf_free(&b->body);
    strbuf_free(&b->helpers);
    strbuf_free(&b->setup);
    return is_usable;
}
