#include "features/measured.h"

#include "base/number.h"
#include "features/work/inputs.h"
#include "features/work/measure.h"

#include <math.h>
#include <string.h>

/* Of all iterations. Serial regions with less, such as one that sets a boundary, are left out. */
static const double notable_share = 0.02;

static bool parse_item(Arena *arena, const char *name, const char *number, NamedValues *values, Diag *diag) {
    static const double largest = 1e15;
    NamedValue named = {sizes_plain_name(arena, name), 0};
    if (!number_parse_real(number, &named.value) || fabs(named.value) > largest)
        return DIAG_FAIL(diag,
                         "in '%s=%s', the value must be a number of at most %g, such as 2048, 1e7 or 0.5",
                         name, number, largest);
    size_t index = 0;
    while (index < values->count && strcmp(values->items[index].name, named.name) != 0)
        index++;
    if (index == values->count)
        VEC_PUSH(arena, values, named);
    values->items[index] = named;
    return true;
}

bool measured_parse_params(Arena *arena, const char *text, NamedValues *values, Diag *diag) {
    static const char gaps[] = " ,;\t\r\n";
    while (*(text += strspn(text, gaps))) {
        const size_t name_length = strcspn(text, "= ,;\t\r\n");
        const char *equals = text + name_length + strspn(text + name_length, " ");
        if (*equals != '=' || name_length == 0)
            return DIAG_FAIL(diag, "'%.*s' is not NAME=VALUE", (int)strcspn(text, gaps), text);
        const char *number = equals + 1 + strspn(equals + 1, " ");
        const size_t length = strcspn(number, gaps);
        if (!parse_item(arena, arena_strndup(arena, text, name_length), arena_strndup(arena, number, length),
                        values, diag))
            return false;
        text = number + length;
    }
    return true;
}

const char *measured_params_text(Arena *arena, const NamedValues *values) {
    StrBuf text = {0};
    for (size_t i = 0; i < values->count; i++)
        strbuf_printf(&text, "%s%s=%.15g", i ? " " : "", values->items[i].name, values->items[i].value);
    return strbuf_finish(&text, arena);
}

static bool is_skipped(Analysis *analysis, const Region *region, const NamedValues *params) {
    for (const Guard *guard = region->nests.items[0]->site.guard; guard; guard = guard->parent) {
        const Input holds = input_constant(&analysis->callers, region->trace, params, guard->condition);
        if (holds.value == 0 && !holds.is_fallback)
            return true;
    }
    return false;
}

static bool measure_one(Arena *arena, Analysis *analysis, const Region *region, const NamedValues *params,
                        Workload *work, Diag *diag) {
    if (region->base_depth > 0)
        return DIAG_FAIL(diag,
                         "the region at line %d runs many times a call, in a loop that stays on the CPU",
                         region->line);
    const Sizes sizes = sizes_resolve(arena, region, &analysis->callers, params, NULL);
    for (size_t i = 0; i < sizes.all.count; i++) {
        const Size *size = &sizes.all.items[i];
        if (size->source == SOURCE_DEFAULT && size->role >= SIZE_INCREMENT && size->role != SIZE_TRIPS)
            return DIAG_FAIL(diag, "the region at line %d needs a value for '%s'", region->line, size->name);
    }
    *work = measure_region(arena, region, &sizes, NULL);
    return true;
}

static double iterations_of(const Workload *work) {
    double iterations = 0;
    for (size_t i = 1; i < work->loop_count; i++)
        iterations += work->loops[i].entries * work->loops[i].trips;
    return iterations;
}

static void *extended(Arena *arena, const void *items, size_t count, const void *more, size_t more_count,
                      size_t item_bytes) {
    char *all = arena_alloc(arena, count + more_count, item_bytes);
    if (count)
        memcpy(all, items, count * item_bytes);
    if (more_count)
        memcpy(all + count * item_bytes, more, more_count * item_bytes);
    return all;
}

/* The two share a root. Each keeps its arrays, since each region copies its own. */
static Workload followed_by(Arena *arena, const Workload *first, const Workload *next) {
    const int loop_shift = (int)first->loop_count - 1;
    Workload both = {extended(arena, first->loops, first->loop_count, next->loops + 1, next->loop_count - 1,
                              sizeof(WorkLoop)),
                     extended(arena, first->accesses, first->access_count, next->accesses, next->access_count,
                              sizeof(WorkAccess)),
                     extended(arena, first->arrays, first->array_count, next->arrays, next->array_count,
                              sizeof(WorkArray)),
                     first->loop_count + next->loop_count - 1,
                     first->access_count + next->access_count,
                     first->array_count + next->array_count,
                     first->has_port || next->has_port};
    for (size_t i = first->loop_count; i < both.loop_count; i++)
        both.loops[i].parent += both.loops[i].parent > 0 ? loop_shift : 0;
    for (size_t i = first->access_count; i < both.access_count; i++) {
        both.accesses[i].loop += both.accesses[i].loop > 0 ? loop_shift : 0;
        both.accesses[i].array += (int)first->array_count;
    }
    for (int type = 0; type < NUM_TYPE_COUNT; type++)
        for (int op = 0; op < WORK_OP_COUNT; op++)
            both.loops[0].ops.count[type][op] += next->loops[0].ops.count[type][op];
    return both;
}

bool measured_function(Arena *arena, Analysis *analysis, const NamedValues *params, MeasuredWork *measured,
                       Diag *diag) {
    VEC(Workload) parts = {0};
    double all_iterations = 0, serial_iterations = 0;
    for (size_t i = 0; i < analysis->regions.count; i++) {
        Workload part;
        if (is_skipped(analysis, analysis->regions.items[i], params))
            continue;
        if (!measure_one(arena, analysis, analysis->regions.items[i], params, &part, diag))
            return false;
        all_iterations += iterations_of(&part);
        serial_iterations += part.has_port ? 0 : iterations_of(&part);
        VEC_PUSH(arena, &parts, part);
    }
    *measured = (MeasuredWork){.is_partly_serial = serial_iterations >= notable_share * all_iterations};
    for (size_t i = 0; i < parts.count; i++)
        if (parts.items[i].has_port || measured->is_partly_serial)
            measured->work = measured->work.loop_count ? followed_by(arena, &measured->work, &parts.items[i])
                                                       : parts.items[i];
    return measured->work.loop_count > 0 || DIAG_FAIL(diag, "none of its own loops runs");
}
