#include "features/work/sizes.h"

#include "base/number.h"
#include "features/work/comments.h"
#include "features/work/inputs.h"
#include "features/work/numeric.h"
#include "features/work/size_defaults.h"

#include <math.h>
#include <string.h>

const char *size_source_name(SizeSource source) {
    static const char *const names[] = {"default", "caller", "constant", "coverage", "comment", "param"};
    return names[source];
}

/* Without the spaces around each '='. */
static char *tightened(Arena *arena, const char *text) {
    char *copy = arena_strdup(arena, text), *end = copy;
    for (const char *c = text; *c; c++)
        if (*c != ' ' || (c[strspn(c, " ")] != '=' && (end == copy || end[-1] != '=')))
            *end++ = *c;
    *end = '\0';
    return copy;
}

bool sizes_parse(Arena *arena, const char *text, NamedValues *values, Diag *diag) {
    static const double largest = 1e15;
    char *rest = NULL;
    for (char *item = strtok_r(tightened(arena, text), " ,\t\r\n", &rest); item;
         item = strtok_r(NULL, " ,\t\r\n", &rest)) {
        const char *equals = strchr(item, '=');
        if (!equals || equals == item)
            return DIAG_FAIL(diag, "'%s' is not NAME=VALUE", item);
        NamedValue named = {sizes_plain_name(arena, arena_strndup(arena, item, (size_t)(equals - item))), 0};
        if (!number_parse_real(equals + 1, &named.value) || named.value < 0 || named.value > largest)
            return DIAG_FAIL(diag, "in '%s', the value must be a number from 0 to %g, such as 2048 or 1e7",
                             item, largest);
        if (named.value != floor(named.value) && strncmp(named.name, "trips", strlen("trips")) != 0)
            return DIAG_FAIL(
                diag,
                "in '%s', the value must be a whole number; a loop over real numbers is sized by trips@LINE",
                item);
        VEC_PUSH(arena, values, named);
    }
    return true;
}

void size_offer(Size *size, double value, SizeSource source) {
    if (!isnan(value) && (isnan(size->value) || source >= size->source)) {
        size->value = value;
        size->source = source;
    }
}

static void offer_input(Size *size, Input input, SizeSource source) {
    const double value = size->scale * input.value + size->shift;
    size->through_caller = input.is_given;
    if (input.is_fallback && !input.is_given)
        size->fallback = value;
    else
        size_offer(size, value, input.is_given && isnan(size->value) ? SOURCE_PARAM : source);
}

static void offer_named(Size *size, const NamedValues *values, const char *name, SizeSource source) {
    for (size_t i = 0; i < values->count; i++)
        if (strcmp(values->items[i].name, name) == 0)
            size_offer(size, values->items[i].value, source);
}

static void offer_comments(Callers *callers, const Region *region, Size *size) {
    const IrFunction *function = size->loop ? size->loop->site.function : region->trace->function;
    for (int own = 0; own < 2 && function->in_main_file; own++) {
        const Comments *comments =
            comments_of(callers, function->unit, own ? (const void *)function : function->unit);
        for (size_t i = 0; i < comments->count; i++) {
            const Comment *comment = &comments->items[i];
            if (size->loop && (comment->line == size->loop->site.pos.line ||
                               comment->line + 1 == size->loop->site.pos.line))
                offer_named(size, &comment->values, "trips", SOURCE_COMMENT);
            if (!own || comment->line <= region->end_line || size->source < SOURCE_COMMENT)
                offer_named(size, &comment->values, size->name, SOURCE_COMMENT);
        }
    }
}

/* Sizes come from one call, so that they fit together: the one that gives the most, then the largest. */
static void offer_callers(Arena *arena, Sizes *sizes, const Region *region, Callers *callers,
                          const NamedValues *params) {
    bool wanted = false;
    for (size_t i = 0; i < sizes->all.count; i++)
        wanted |= sizes->all.items[i].atom && isnan(sizes->all.items[i].value) &&
                  sizes->all.items[i].role != SIZE_SWITCH;
    const Calls *calls =
        wanted && !region->trace->is_partial ? callers_calls(callers, region->trace->function) : &(Calls){0};
    Input *best = NULL;
    double best_score = 0;
    bool *some_unknown = ARENA_ARRAY(arena, bool, sizes->all.count);
    for (size_t c = 0; c < calls->all.count; c++) {
        Input *inputs = ARENA_ARRAY(arena, Input, sizes->all.count);
        double score = 0;
        for (size_t i = 0; i < sizes->all.count; i++) {
            const Size *size = &sizes->all.items[i];
            inputs[i] = size->atom && isnan(size->value)
                            ? input_at_call(callers, calls->all.items[c], params, size->atom)
                            : (Input){.value = NAN};
            if (size->role >= SIZE_INCREMENT && inputs[i].value < 1)
                inputs[i].value = NAN; /* a placeholder, such as the 0 that a field starts with */
            some_unknown[i] |= isnan(inputs[i].value);
            if (!isnan(inputs[i].value) && size->role >= SIZE_WINDOW)
                score += 1000 + log2(inputs[i].value);
        }
        if (!best || score > best_score) {
            best = inputs;
            best_score = score;
        }
    }
    for (size_t i = 0; best && i < sizes->all.count; i++)
        if (best[i].value >= (some_unknown[i] && !best[i].is_given ? INPUT_SMALLEST_TYPICAL : -INFINITY))
            offer_input(&sizes->all.items[i], best[i], SOURCE_CALLER);
}

typedef struct {
    const Sizes *sizes;
    double guess; /* for every size that has no better value */
    VEC(Size *) guessed;
    Arena *arena;
} Fit;

static double guessed_value(Numeric *numeric, const Sym *atom) {
    Fit *fit = numeric->context;
    Size *size = (Size *)sizes_find(fit->sizes, atom);
    if (!size || (!isnan(size->value) && size->source >= SOURCE_COVERAGE))
        return size ? size_atom_value(size) : NAN;
    if (size->role < SIZE_WINDOW || size->role == SIZE_DIVISOR)
        return isnan(size->value) ? size->role == SIZE_DIVISOR : size->value;
    if (fit->guess == 0)
        VEC_PUSH(fit->arena, &fit->guessed, size);
    return (fit->guess - size->shift) / size->scale;
}

/* Finds the value, shared by all sizes in the loop's bound, that gives the measured trips. */
static void fit_sizes(Arena *arena, const Sizes *sizes, const Loop *loop, double trips) {
    Fit fit = {.sizes = sizes, .arena = arena};
    Numeric numeric = {.leaf = guessed_value, .context = &fit};
    double low = 0, high = 0x1p50;
    if (isnan(numeric_value(&numeric, loop->trips)))
        return;
    while (high - low > 1) {
        fit.guess = floor((low + high) / 2);
        *(numeric_value(&numeric, loop->trips) < round(trips) ? &low : &high) = fit.guess;
    }
    for (size_t i = 0; i < fit.guessed.count && high < 0x1p50; i++)
        size_offer(fit.guessed.items[i], high, SOURCE_COVERAGE);
}

/* Loops with the simplest bounds go first, since they tell their sizes apart. */
static void offer_coverage(Arena *arena, Sizes *sizes, const Region *region) {
    for (int simple = 1; simple >= 0; simple--)
        for (size_t i = region->loops.first; i < region->loops.end; i++) {
            const Loop *loop = region->trace->loops.items[i];
            const LoopCounts counts = coverage_loop(sizes->coverage, loop);
            Size *own = (Size *)sizes_find(sizes, loop);
            if (!(counts.entries > 0))
                continue;
            if (own)
                size_offer(own, counts.iterations / counts.entries, SOURCE_COVERAGE);
            else if (loop->trips && (loop->trips->term_count == 1 &&
                                     sizes_find(sizes, loop->trips->terms[0].atom)) == simple)
                fit_sizes(arena, sizes, loop, counts.iterations / counts.entries);
        }
}

Sizes sizes_resolve(Arena *arena, const Region *region, Callers *callers, const NamedValues *params,
                    const Coverage *coverage) {
    Sizes sizes = sizes_collect(arena, region);
    sizes.coverage = coverage;
    for (size_t i = 0; i < sizes.all.count; i++) {
        Size *size = &sizes.all.items[i];
        if (size->atom)
            offer_input(size, input_constant(callers, region->trace, params, size->atom), SOURCE_CONSTANT);
        offer_comments(callers, region, size);
        for (size_t k = 0; k < params->count; k++)
            size->through_caller &= strcmp(params->items[k].name, size->name) != 0;
        offer_named(size, params, size->name, SOURCE_PARAM);
    }
    if (coverage)
        offer_coverage(arena, &sizes, region);
    sizes_derive_bounds(&sizes);
    offer_callers(arena, &sizes, region, callers, params);
    sizes_derive_bounds(&sizes);
    sizes_choose_defaults(&sizes, region);
    const size_t count = sizes.all.count;
    if (sizes_add_empty_loops(arena, &sizes, region)) {
        for (size_t i = count; i < sizes.all.count; i++) {
            offer_comments(callers, region, &sizes.all.items[i]);
            offer_named(&sizes.all.items[i], params, sizes.all.items[i].name, SOURCE_PARAM);
        }
        sizes_choose_defaults(&sizes, region);
    }
    return sizes;
}
