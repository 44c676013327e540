#include "features/measured.h"

#include "features/analysis.h"
#include "features/front/front.h"
#include "features/work/measure.h"

#include <stdlib.h>

typedef struct {
    Program program;
    const IrUnit *unit;
    Map analyses; /* by function */
} Source;

struct MeasuredSources {
    Arena arena;
    Map by_path;
    VEC(Analysis *) analyses;
};

MeasuredSources *measured_open(void) {
    MeasuredSources *sources = checked_realloc(NULL, sizeof *sources);
    *sources = (MeasuredSources){0};
    return sources;
}

void measured_close(MeasuredSources *sources) {
    if (!sources)
        return;
    for (size_t i = 0; i < sources->analyses.count; i++)
        analysis_free(sources->analyses.items[i]);
    arena_free(&sources->arena);
    free(sources);
}

static Analysis *analysis_of(MeasuredSources *sources, const char *path, const char *function, Diag *diag) {
    Arena *arena = &sources->arena;
    Source *source = map_get_text(&sources->by_path, path);
    if (!source) {
        const IrUnit *unit = front_parse(arena, path, &(FlagList){0}, diag);
        if (unit && unit->messages.count)
            diag_set(diag, "%s", unit->messages.items[0]);
        if (!unit || unit->messages.count)
            return NULL;
        source = arena_copy(arena, &(Source){.program.arena = arena, .unit = unit}, 1, sizeof *source);
        program_add(&source->program, unit);
        map_put_text(arena, &sources->by_path, unit->path, source);
    }
    Analysis *analysis = map_get_text(&source->analyses, function);
    if (!analysis) {
        analysis = analysis_run(&source->program, source->unit, function);
        VEC_PUSH(arena, &sources->analyses, analysis);
        map_put_text(arena, &source->analyses, arena_strdup(arena, function), analysis);
    }
    return analysis;
}

bool measured_workload(MeasuredSources *sources, const char *path, const char *function, const char *params,
                       Arena *arena, Workload *work, Diag *diag) {
    Analysis *analysis = analysis_of(sources, path, function, diag);
    NamedValues values = {0};
    if (!analysis || !sizes_parse(arena, params, &values, diag))
        return false;
    if (analysis->regions.count != 1)
        return DIAG_FAIL(diag, "%s: '%s' has %zu regions, and a measurement needs exactly one", path,
                         function, analysis->regions.count);
    const Region *region = analysis->regions.items[0];
    const Sizes sizes = sizes_resolve(arena, region, &analysis->callers, &values, NULL);
    for (size_t i = 0; i < sizes.all.count; i++) {
        const Size *size = &sizes.all.items[i];
        if (size->source == SOURCE_DEFAULT && size->role >= SIZE_INCREMENT && size->role != SIZE_TRIPS)
            return DIAG_FAIL(diag, "%s: '%s' needs a value for '%s'", path, function, size->name);
    }
    *work = measure_region(arena, region, &sizes, NULL);
    return true;
}
