/* The values of scalars. */
#include "kernels/driver/inputs.h"

#include "kernels/driver/bounds.h"

#include <ctype.h>
#include <string.h>

/* Neither 0 nor 1, which would hide mistakes; small, as a time step or a rate must be; and all different. */
static const double first_real = 0.1, real_step = 0.02, first_threshold = 0.9, threshold_step = 0.2;
enum { DEFAULT_INTEGER = 3, UPPER_THRESHOLD = 7, DISTINCT_REALS = 8 };

typedef struct {
    Layout *layout;
    Inputs *inputs;
    VEC(Size) sizes;   /* as the analyser sees them */
    Interval *unknown; /* by slot */
    int reals, thresholds;
    StrBuf defaults, found, missing;
} Chooser;

static bool is_called(const Setting *setting, const char *name) {
    return strcmp(setting->name, name) == 0 || strcmp(setting->alias, name) == 0;
}

static bool is_real(const Setting *setting) {
    return setting->slot->type->kind == TYPE_FLOAT;
}

/* Rather than a variable or a member of one struct. */
static bool is_element(const Setting *setting) {
    const Slot *slot = setting->slot;
    return slot->is_swept || slot->count > 1 || setting->offset_bytes != slot->offset_bytes ||
           (!slot->field && (!slot->block->var || slot->block->var->type->kind == TYPE_ARRAY));
}

static void add_fact(Chooser *c, const Setting *setting, double value) {
    VEC_PUSH(c->layout->arena, &c->inputs->facts, (NamedValue){setting->name, value});
    if (strcmp(setting->name, setting->alias) != 0)
        VEC_PUSH(c->layout->arena, &c->inputs->facts, (NamedValue){setting->alias, value});
}

static bool check_fit(const Setting *setting, double value, Diag *diag) {
    const IrType *type = setting->slot->type;
    const double span = type->kind == TYPE_BOOL ? 2 : ldexp(1, 8 * (int)type->bytes);
    const double low = type->is_unsigned || type->kind == TYPE_BOOL ? 0 : -span / 2;
    return is_real(setting) || (value == floor(value) && value >= low && value < low + span) ||
           DIAG_FAIL(diag, "%s=%.15g: '%s' holds whole numbers from %.0f to %.0f", setting->name, value,
                     setting->name, low, low + span - 1);
}

static bool is_name_part(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool is_in_length(const GivenLengths *lengths, const char *name, Arena *arena) {
    for (size_t i = 0; i < lengths->count; i++) {
        const char *formula = sizes_plain_name(arena, lengths->items[i].count);
        for (const char *at = formula; (at = strstr(at, name)); at++) {
            if ((at == formula || !is_name_part(at[-1])) && !is_name_part(at[strlen(name)]))
                return true;
        }
    }
    return false;
}

/* A member that the function never reads may still matter to the set-up function. */
static void add_unread(Layout *layout, const char *name) {
    for (size_t i = 0; i < layout->settings.count; i++)
        if (is_called(&layout->settings.items[i], name))
            return;
    for (size_t i = 0; i < layout->slots.count; i++) {
        Slot *slot = layout->slots.items[i];
        if ((slot->field || block_is_global(slot->block)) && !slot->block->is_local && !slot->is_swept &&
            (ir_type_is_integer(slot->type) || slot->type->kind == TYPE_FLOAT) &&
            slot->type->bytes <= (int64_t)sizeof(double) && strcmp(slot->name, name) == 0) {
            slot->is_used = true;
            VEC_PUSH(layout->arena, &layout->settings,
                     (Setting){slot->name, slot->name, slot, slot->offset_bytes, 0});
        }
    }
}

static bool refuse_name(const Layout *layout, const char *name, Diag *diag) {
    StrBuf names = {0};
    for (size_t i = 0; i < layout->settings.count; i++)
        if (!is_element(&layout->settings.items[i]) || layout->settings.items[i].uses & USE_BOUND)
            strbuf_printf(&names, "%s%s", names.length ? ", " : "; it has ", layout->settings.items[i].name);
    diag_set(diag, "the function has no parameter, member or variable '%s' to set%s", name,
             strbuf_text(&names));
    strbuf_free(&names);
    return false;
}

static bool take_given(Chooser *c, NamedValue given, const GivenLengths *lengths, Diag *diag) {
    const Layout *layout = c->layout;
    bool is_known = false;
    for (size_t i = 0; i < layout->settings.count; i++) {
        const Setting *setting = &layout->settings.items[i];
        if (!is_called(setting, given.name) || setting->slot->block->is_local)
            continue;
        if (!check_fit(setting, given.value, diag))
            return false;
        c->inputs->settings[i] = given.value;
        add_fact(c, setting, given.value);
        is_known = true;
    }
    if (!is_known && strncmp(given.name, "trips@", strlen("trips@")) != 0 &&
        !is_in_length(lengths, given.name, layout->arena))
        return refuse_name(layout, given.name, diag);
    if (!is_known)
        VEC_PUSH(layout->arena, &c->inputs->facts, given);
    VEC_PUSH(layout->arena, &c->inputs->params, given);
    return true;
}

static void resolve_sizes(Chooser *c) {
    Arena *arena = c->layout->arena;
    Analysis *analysis = c->layout->subject->analysis;
    for (size_t i = 0; i < analysis->regions.count; i++) {
        const Sizes sizes =
            sizes_resolve(arena, analysis->regions.items[i], &analysis->callers, &c->inputs->facts, NULL);
        for (size_t k = 0; k < sizes.all.count; k++)
            if (sizes.all.items[k].atom && sym_is_opaque(sizes.all.items[k].atom) &&
                !isnan(sizes.all.items[k].value))
                VEC_PUSH(arena, &c->sizes, sizes.all.items[k]);
    }
}

/* Of the regions' views of a setting, the best informed. */
static const Size *size_of(const Chooser *c, const Setting *setting) {
    const Size *best = NULL;
    for (size_t i = 0; i < c->sizes.count; i++) {
        const Size *size = &c->sizes.items[i];
        if (is_called(setting, size->name) && (!best || size->source > best->source ||
                                               (size->source == best->source && size->role > best->role)))
            best = size;
    }
    return best;
}

/* Given the settings so far. */
static bool may_run(const Chooser *c, const Site *site) {
    Layout *layout = c->layout;
    const Guard *guard = site->guard;
    while (
        guard &&
        bounds_of(&(Known){layout, c->inputs->settings, c->unknown}, layout->trace, guard->condition).high >
            0)
        guard = guard->parent;
    return !guard;
}

static bool has_live_loop(const Chooser *c) {
    for (size_t i = 0; i < c->layout->trace->loops.count; i++)
        if (may_run(c, &c->layout->trace->loops.items[i]->site))
            return true;
    return false;
}

/* The first that lets the function work with the least printing and aborting, as on a wrong number of
 * channels. */
static double default_flag(const Chooser *c, const Setting *setting) {
    static const double candidates[] = {1, 0, 2, 3, 4, 8};
    const Trace *trace = c->layout->trace;
    double *value = &c->inputs->settings[setting - c->layout->settings.items], best = candidates[0];
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        *value = candidates[i];
        size_t effects = 0;
        for (size_t k = 0; k < trace->effects.count; k++)
            effects += may_run(c, &trace->effects.items[k]->site);
        if (effects < fewest && has_live_loop(c)) {
            fewest = effects;
            best = *value;
        }
    }
    return best;
}

static double default_of(Chooser *c, const Setting *setting) {
    if (!is_real(setting) && setting->uses & USE_THRESHOLD)
        return c->thresholds++ % 2 ? UPPER_THRESHOLD : DEFAULT_INTEGER;
    if (!is_real(setting))
        return setting->uses & USE_CONDITION || setting->slot->type->kind == TYPE_BOOL
                   ? default_flag(c, setting)
                   : DEFAULT_INTEGER;
    const double value = setting->uses & USE_THRESHOLD
                             ? first_threshold + threshold_step * (c->thresholds++ % 2)
                             : first_real + real_step * (c->reals++ % DISTINCT_REALS);
    return round(value * 100) / 100;
}

/* An offset of 0 or a stride of 1 is the usual case. No length or number of steps is. */
static bool has_natural_default(const Size *size) {
    return size->role == SIZE_OFFSET || size->role == SIZE_INCREMENT || size->role == SIZE_ROW ||
           size->role == SIZE_DIVISOR;
}

static void choose(Chooser *c, const Setting *setting, double *value) {
    const bool is_size = setting->uses & (is_real(setting) ? USE_BOUND : USE_BOUND | USE_ADDRESS);
    if (setting->slot->block->is_local || (is_element(setting) && (!is_size || setting->slot->is_swept)))
        return;
    const Size *size = is_real(setting) ? NULL : size_of(c, setting);
    const IrVar *var = setting->slot->block->var;
    const Interval initial = var && var->init ? bounds_of_initialiser(var->init) : INTERVAL_ALL;
    StrBuf *list = &c->found;
    if (size && (size->source != SOURCE_DEFAULT || !isnan(size->fallback))) {
        *value = size->value;
    } else if (interval_is_finite(initial) && (!is_size || initial.high > 0)) {
        *value = is_real(setting) ? initial.high : floor(initial.high);
    } else if (is_size && !(size && has_natural_default(size))) {
        strbuf_printf(&c->missing, " --param %s=...", setting->name);
        return;
    } else {
        *value = is_size ? size->value : default_of(c, setting);
        list = &c->defaults;
    }
    if (setting->uses)
        strbuf_printf(list, " %s=%.15g", setting->name, *value);
    if (is_size || (!is_real(setting) && setting->uses & USE_CONDITION))
        VEC_PUSH(c->layout->arena, &c->inputs->params, (NamedValue){setting->name, *value});
    add_fact(c, setting, *value);
}

bool inputs_choose_settings(Layout *layout, const NamedValues *given, const GivenLengths *lengths,
                            Inputs *inputs, Diag *diag) {
    Arena *arena = layout->arena;
    for (size_t i = 0; i < given->count; i++)
        add_unread(layout, given->items[i].name);
    *inputs = (Inputs){.settings = ARENA_ARRAY(arena, double, layout->settings.count),
                       .setting_count = layout->settings.count};
    for (size_t i = 0; i < layout->settings.count; i++)
        inputs->settings[i] = NAN;
    Chooser c = {
        .layout = layout, .inputs = inputs, .unknown = ARENA_ARRAY(arena, Interval, layout->slots.count)};
    for (size_t i = 0; i < layout->slots.count; i++)
        c.unknown[i] = INTERVAL_ALL;
    for (size_t i = 0; i < given->count; i++)
        if (!take_given(&c, given->items[i], lengths, diag))
            return false;
    resolve_sizes(&c);
    for (size_t i = 0; i < layout->settings.count; i++)
        if (isnan(inputs->settings[i]))
            choose(&c, &layout->settings.items[i], &inputs->settings[i]);
    const char *found = strbuf_finish(&c.found, arena), *defaults = strbuf_finish(&c.defaults, arena),
               *missing = strbuf_finish(&c.missing, arena);
    if (*found)
        VEC_PUSH(arena, &inputs->notes, arena_printf(arena, "from the source:%s", found));
    if (*defaults)
        VEC_PUSH(arena, &inputs->notes, arena_printf(arena, "by default:%s", defaults));
    if (*missing)
        return DIAG_FAIL(diag, "its work depends on sizes that have no value; give%s", missing);
    return layout->trace->loops.count == 0 || has_live_loop(&c) ||
           DIAG_FAIL(diag, "with these values it ends before any of its loops runs%s%s",
                     *defaults ? "; the defaults are" : "", defaults);
}
