#include "features/work/sizes.h"

#include "base/number.h"
#include "features/table/totals.h"
#include "features/work/comments.h"
#include "features/work/inputs.h"
#include "features/work/measure.h"
#include "features/work/numeric.h"

#include <math.h>
#include <string.h>

/* Defaults. An extent is the largest of 5, 10, 20, 50... that keeps the region within both budgets; powers of
 * two would show their own cache conflicts. */
enum { DEFAULT_STEPS = 100, DEFAULT_WINDOW = 5, DEFAULT_INNER_TRIPS = 16 };
enum { SMALLEST_EXTENT_STEP = 2, LARGEST_EXTENT_STEP = 21 };
static const double budget_bytes = 0x1p28, budget_iterations = 0x1p31;

const char *size_source_name(SizeSource source) {
    static const char *const names[] = {"default", "caller", "constant", "coverage", "comment", "param"};
    return names[source];
}

bool sizes_parse(Arena *arena, const char *text, NamedValues *values, Diag *diag) {
    static const double largest = 1e15;
    char *rest = NULL;
    for (char *item = strtok_r(arena_strdup(arena, text), " ,\t\r\n", &rest); item;
         item = strtok_r(NULL, " ,\t\r\n", &rest)) {
        const char *equals = strchr(item, '=');
        if (!equals || equals == item)
            return DIAG_FAIL(diag, "'%s' is not NAME=VALUE", item);
        NamedValue named = {sizes_plain_name(arena, arena_strndup(arena, item, (size_t)(equals - item))), 0};
        if (!number_parse_real(equals + 1, &named.value) || named.value < 0 || named.value > largest)
            return DIAG_FAIL(diag, "in '%s', the value must be a number from 0 to %g, such as 2048 or 1e7",
                             item, largest);
        if (named.value != floor(named.value) && strncmp(named.name, "trips", strlen("trips")) != 0)
            return DIAG_FAIL(diag, "in '%s', the value must be a whole number", item);
        VEC_PUSH(arena, values, named);
    }
    return true;
}

static void offer(Size *size, double value, SizeSource source) {
    if (!isnan(value) && (isnan(size->value) || source >= size->source)) {
        size->value = value;
        size->source = source;
    }
}

static void offer_named(Size *size, const NamedValues *values, const char *name, SizeSource source) {
    for (size_t i = 0; i < values->count; i++)
        if (strcmp(values->items[i].name, name) == 0)
            offer(size, values->items[i].value, source);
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
static void offer_callers(Arena *arena, Sizes *sizes, const Region *region, Callers *callers) {
    bool wanted = false;
    for (size_t i = 0; i < sizes->all.count; i++)
        wanted |= sizes->all.items[i].atom && isnan(sizes->all.items[i].value) &&
                  sizes->all.items[i].role != SIZE_SWITCH;
    const Calls *calls =
        wanted && !region->trace->is_partial ? callers_calls(callers, region->trace->function) : &(Calls){0};
    double *best = NULL, best_score = 0;
    for (size_t c = 0; c < calls->all.count; c++) {
        double *values = ARENA_ARRAY(arena, double, sizes->all.count), score = 0;
        for (size_t i = 0; i < sizes->all.count; i++) {
            const Size *size = &sizes->all.items[i];
            values[i] = size->atom && isnan(size->value)
                            ? input_at_call(callers, calls->all.items[c], size->atom)
                            : NAN;
            if (size->role >= SIZE_WINDOW && values[i] < 1)
                values[i] = NAN; /* a placeholder, such as the 0 that a field starts with */
            if (!isnan(values[i]) && size->role >= SIZE_WINDOW)
                score += 1000 + log2(values[i]);
        }
        if (!best || score > best_score) {
            best = values;
            best_score = score;
        }
    }
    for (size_t i = 0; best && i < sizes->all.count; i++)
        offer(&sizes->all.items[i], best[i], SOURCE_CALLER);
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
        return size ? size->value : NAN;
    if (size->role < SIZE_WINDOW || size->role == SIZE_DIVISOR)
        return isnan(size->value) ? size->role == SIZE_DIVISOR : size->value;
    if (fit->guess == 0)
        VEC_PUSH(fit->arena, &fit->guessed, size);
    return fit->guess;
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
        offer(fit.guessed.items[i], high, SOURCE_COVERAGE);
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
                offer(own, counts.iterations / counts.entries, SOURCE_COVERAGE);
            else if (loop->trips &&
                     (loop->trips->term_count == 1 && sym_is_opaque(loop->trips->terms[0].atom)) == simple)
                fit_sizes(arena, sizes, loop, counts.iterations / counts.entries);
        }
}

static double default_value(const Region *region, const Size *size, double extent) {
    switch (size->role) {
    case SIZE_SWITCH:
        return NAN;
    case SIZE_OFFSET:
        return 0;
    case SIZE_INCREMENT:
    case SIZE_DIVISOR:
        return 1;
    case SIZE_WINDOW:
        return DEFAULT_WINDOW;
    case SIZE_STEPS:
        return DEFAULT_STEPS;
    case SIZE_ROW:
    case SIZE_EXTENT:
        return fmin(extent, size->declared_limit);
    case SIZE_TRIPS:
        break;
    }
    const Loop *loop = size->loop;
    if (loop->trips && loop->trips->data_level <= region->base_depth)
        return NAN; /* half of its bound, whatever that comes to */
    if (loop->depth > region->base_depth + 1)
        return DEFAULT_INNER_TRIPS;
    return DEFAULT_STEPS;
}

static double last_value(Numeric *numeric, const Sym *atom) {
    const Loop *loop = atom->kind == SYM_COUNTER ? atom->ref : NULL;
    const Size *size = sizes_find(numeric->context, atom);
    const double value = loop && loop->trips ? numeric_part(numeric, loop->trips) - 1
                         : size              ? size->value
                                             : 0;
    return !size && atom->kind == SYM_SELECT ? NAN : fmax(0, value);
}

/* The least length at which the rows of a[i * length + j] don't overlap; 0 if no access tells. */
static double row_length(const Sizes *sizes, const Region *region, const Size *length) {
    Numeric numeric = {.leaf = last_value, .context = (void *)sizes};
    double longest = 0;
    for (size_t i = region->accesses.first; i < region->accesses.end; i++) {
        const Sym *address = region->trace->accesses.items[i]->address;
        const Term *row = NULL;
        for (size_t k = 0; k < address->term_count; k++) {
            const Sym *atom = address->terms[k].atom;
            if (atom->kind == SYM_PRODUCT && atom->count == 2 &&
                (sizes_find(sizes, atom->args[0]) == length || sizes_find(sizes, atom->args[1]) == length))
                row = &address->terms[k];
        }
        double span_bytes = 0;
        for (size_t k = 0; row && k < address->term_count; k++) {
            const Term *term = &address->terms[k];
            if (term != row && term->atom->level > region->base_depth &&
                (term->atom->kind != SYM_PRODUCT || term->atom->level > row->atom->level))
                span_bytes += fabs((double)term->coefficient) * fmax(0, numeric_value(&numeric, term->atom));
        }
        if (span_bytes > 0)
            longest = fmax(longest, floor(span_bytes / fabs((double)row->coefficient)) + 1);
    }
    return longest;
}

static void fit_rows(Sizes *sizes, const Region *region) {
    double widest = 0;
    for (size_t i = 0; i < sizes->all.count; i++)
        if (sizes->all.items[i].role == SIZE_EXTENT)
            widest = fmax(widest, sizes->all.items[i].value);
    for (size_t i = 0; i < sizes->all.count; i++) {
        Size *size = &sizes->all.items[i];
        if (size->source != SOURCE_DEFAULT || size->role != SIZE_ROW)
            continue;
        const double length = row_length(sizes, region, size);
        size->value = length > 0 ? length : widest > 0 ? widest : size->value;
    }
}

static void set_defaults(Sizes *sizes, const Region *region, double extent) {
    for (size_t i = 0; i < sizes->all.count; i++)
        if (sizes->all.items[i].source == SOURCE_DEFAULT)
            sizes->all.items[i].value = default_value(region, &sizes->all.items[i], extent);
    fit_rows(sizes, region);
}

static bool is_within_budget(const Region *region, const Sizes *sizes) {
    Arena scratch = {0};
    const Workload work = measure_region_roughly(&scratch, region, sizes);
    double iterations = 0;
    for (size_t i = 0; i < work.loop_count; i++)
        iterations = fmax(iterations, loop_iterations(&work.loops[i]));
    const bool fits = iterations <= budget_iterations && total_array_bytes(&work) <= budget_bytes;
    arena_free(&scratch);
    return fits;
}

static double extent_at(int step) {
    static const double leading_digits[] = {1, 2, 5};
    return leading_digits[step % 3] * round(pow(10, floor(step / 3.0)));
}

static void choose_defaults(Sizes *sizes, const Region *region) {
    bool has_extent = false;
    for (size_t i = 0; i < sizes->all.count; i++)
        has_extent |= size_scales(&sizes->all.items[i], true);
    int fits = SMALLEST_EXTENT_STEP, too_large = LARGEST_EXTENT_STEP + 1;
    while (has_extent && fits + 1 < too_large) {
        const int middle = (fits + too_large) / 2;
        set_defaults(sizes, region, extent_at(middle));
        *(is_within_budget(region, sizes) ? &fits : &too_large) = middle;
    }
    set_defaults(sizes, region, extent_at(fits));
}

Sizes sizes_resolve(Arena *arena, const Region *region, Callers *callers, const NamedValues *params,
                    const Coverage *coverage) {
    Sizes sizes = sizes_collect(arena, region);
    sizes.coverage = coverage;
    for (size_t i = 0; i < sizes.all.count; i++) {
        Size *size = &sizes.all.items[i];
        if (size->atom)
            offer(size, input_constant(callers, region->trace, size->atom), SOURCE_CONSTANT);
        offer_comments(callers, region, size);
        offer_named(size, params, size->name, SOURCE_PARAM);
    }
    if (coverage)
        offer_coverage(arena, &sizes, region);
    offer_callers(arena, &sizes, region, callers);
    choose_defaults(&sizes, region);
    return sizes;
}

bool size_scales(const Size *size, bool only_defaults) {
    return (size->role == SIZE_EXTENT || (size->role == SIZE_ROW && !only_defaults)) &&
           (!only_defaults || size->source == SOURCE_DEFAULT);
}

Sizes sizes_scaled(Arena *arena, const Region *region, const Sizes *sizes, double factor,
                   bool only_defaults) {
    Sizes scaled = *sizes;
    scaled.all.items = arena_copy(arena, sizes->all.items, sizes->all.count, sizeof(Size));
    for (size_t i = 0; i < scaled.all.count; i++) {
        Size *size = &scaled.all.items[i];
        if (size_scales(size, only_defaults))
            size->value = fmax(1, round(size->value * factor));
    }
    fit_rows(&scaled, region);
    return scaled;
}
