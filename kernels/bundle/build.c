#include "kernels/bundle/build.h"

#include "base/map.h"
#include "kernels/bundle/recipe.h"
#include "kernels/compile/device.h"
#include "kernels/timing/threads.h"

#include <errno.h>
#include <string.h>

struct Build {
    BuildSetup setup;
    Workshop workshop;
    Builders builders;
    Program *programs;
    Steps *c_objects; /* by program */
    size_t program_count;
    Map queued; /* the objects that have been given to a compiler */
};

typedef struct {
    Program *program;
    Recipe recipe;
} Library;

typedef VEC(Library) Libraries;

/* Returns the path that it will have. */
static const char *add_library(Build *build, Libraries *libraries, Program *program, Recipe recipe) {
    VEC_PUSH(build->workshop.arena, libraries, (Library){program, recipe});
    return recipe.link->output;
}

static void note_failure(Program *program, const char *failure) {
    if (!program->failure)
        program->failure = failure;
}

static void make_libraries(Build *build, const Libraries *libraries, const char *title) {
    Arena *arena = build->workshop.arena;
    Steps objects = {0}, links = {0};
    for (size_t i = 0; i < libraries->count; i++) {
        const Steps *own = &libraries->items[i].recipe.objects;
        for (size_t o = 0; o < own->count; o++) {
            if (map_get(&build->queued, map_key(own->items[o])))
                continue;
            map_put(arena, &build->queued, map_key(own->items[o]), own->items[o]);
            VEC_PUSH(arena, &objects, own->items[o]);
        }
    }
    steps_run(&build->workshop, &objects, title);

    for (size_t i = 0; i < libraries->count; i++) {
        const Library *library = &libraries->items[i];
        for (size_t o = 0; o < library->recipe.objects.count; o++)
            note_failure(library->program, library->recipe.objects.items[o]->failure);
        if (!library->program->failure)
            VEC_PUSH(arena, &links, library->recipe.link);
    }
    steps_run(&build->workshop, &links, "Linking");
    for (size_t i = 0; i < libraries->count; i++)
        note_failure(libraries->items[i].program, libraries->items[i].recipe.link->failure);
}

static bool make_absolute(Arena *arena, const char *folder, const char **path, Diag *diag) {
    *path = path_real(arena, folder);
    return *path || DIAG_FAIL(diag, "%s: cannot enter: %s", folder, strerror(errno));
}

static bool open_workshop(Arena *arena, Build *build, Diag *diag) {
    const BuildSetup *setup = &build->setup;
    const CompileSettings *settings = &setup->settings;
    const Toolchain *toolchain = setup->toolchain;
    Workshop *workshop = &build->workshop;
    *workshop =
        (Workshop){.arena = arena,
                   .workers = (size_t)(settings->workers > 0 ? settings->workers : threads_available()),
                   .stages = setup->stages,
                   .log = setup->log};
    Builders *builders = &build->builders;
    *builders = (Builders){.workshop = workshop,
                           .cc = tool_for_cc(arena, toolchain->cc, toolchain->cc_version),
                           .arch_flag = toolchain->gpu_flag};
    if (toolchain->has_gpu)
        builders->nvcc = tool_for_nvcc(arena, toolchain->nvcc, toolchain->nvcc_version, builders->cc);
    return make_absolute(arena, setup->bundle, &workshop->bundle, diag) &&
           make_absolute(arena, setup->folder, &workshop->folder, diag) &&
           (settings->skips_cache || store_open(arena, settings->cache, &workshop->store, diag));
}

bool build_start(Arena *arena, const BuildSetup *setup, const Manifest *manifest, Build **started,
                 Program **programs, Diag *diag) {
    Build *build = *started = ARENA_NEW(arena, Build);
    *programs = ARENA_ARRAY(arena, Program, manifest->count);
    *build = (Build){.setup = *setup,
                     .programs = *programs,
                     .c_objects = ARENA_ARRAY(arena, Steps, manifest->count),
                     .program_count = manifest->count};
    if (!open_workshop(arena, build, diag))
        return false;
    Libraries libraries = {0};
    for (size_t i = 0; i < manifest->count; i++) {
        Program *program = &build->programs[i];
        program->entry = manifest->items[i];
        if (!manifest_hash(arena, setup->bundle, &program->entry, &program->hashes, diag))
            return false;
        build->c_objects[i] = recipe_c_objects(&build->builders, &program->entry, false);
        program->plain_library =
            add_library(build, &libraries, program,
                        recipe_plain(&build->builders, &program->entry, &build->c_objects[i]));
    }
    make_libraries(build, &libraries, "Compiling C");
    return true;
}

typedef VEC(Program *) Chosen;

static void make_modules(Build *build, const Chosen *chosen) {
    Workshop *workshop = &build->workshop;
    Chosen owners = {0};
    DeviceUnits units = {0};
    for (size_t i = 0; i < chosen->count; i++) {
        const BundleEntry *entry = &chosen->items[i]->entry;
        if (manifest_sort(entry) == PORT_OWN)
            continue;
        DeviceUnit *unit = ARENA_NEW(workshop->arena, DeviceUnit);
        *unit = (DeviceUnit){.program = entry->function,
                             .path = path_join(workshop->arena, workshop->bundle, entry->port)};
        VEC_PUSH(workshop->arena, &units, unit);
        VEC_PUSH(workshop->arena, &owners, chosen->items[i]);
    }
    if (units.count == 0)
        return;
    const BuildSetup *setup = &build->setup;
    Diag note;
    const DeviceCompiler compiler =
        device_choose(&setup->settings, build->builders.nvcc, setup->toolchain->nvcc_version,
                      setup->toolchain->gpu_flag, &note);
    if (note.text[0] && setup->settings.backend != BACKEND_AUTO && setup->log)
        fprintf(setup->log, "gpuworth: warning: %s; using nvcc\n", note.text);
    device_compile(workshop, &compiler, &units);
    for (size_t i = 0; i < units.count; i++) {
        owners.items[i]->gpu_module = units.items[i]->module;
        note_failure(owners.items[i], units.items[i]->failure);
    }
}

static void add_other_libraries(Build *build, Program *program, Libraries *libraries) {
    Builders *builders = &build->builders;
    const BundleEntry *entry = &program->entry;
    const Steps *c_objects = &build->c_objects[program - build->programs];
    program->threads_library =
        add_library(build, libraries, program, recipe_threads(builders, entry, c_objects));
    const PortSort sort = manifest_sort(entry);
    if (!build->setup.toolchain->has_gpu || sort == PORT_SUITE)
        return;
    program->gpu_library =
        add_library(build, libraries, program,
                    sort == PORT_OWN ? recipe_own_port(builders, entry, c_objects, &program->gpu_module)
                                     : recipe_generated_port(builders, entry, c_objects));
}

void build_finish(Build *build, const ProgramList *wanted) {
    Arena *arena = build->workshop.arena;
    bool *is_wanted = ARENA_ARRAY(arena, bool, build->program_count);
    for (size_t i = 0; i < wanted->count; i++)
        is_wanted[wanted->items[i] - build->programs] = true;
    Chosen chosen = {0};
    for (size_t i = 0; i < build->program_count; i++)
        if (is_wanted[i] && !build->programs[i].failure)
            VEC_PUSH(arena, &chosen, &build->programs[i]);
    if (build->setup.toolchain->has_gpu)
        make_modules(build, &chosen);
    Libraries libraries = {0};
    for (size_t i = 0; i < chosen.count; i++)
        if (!chosen.items[i]->failure)
            add_other_libraries(build, chosen.items[i], &libraries);
    make_libraries(build, &libraries, "Compiling OpenMP and host code");
}

bool build_everything(Arena *arena, const BuildSetup *setup, const Manifest *manifest, Program **programs,
                      Diag *diag) {
    Build *build = NULL;
    if (!build_start(arena, setup, manifest, &build, programs, diag))
        return false;
    ProgramList all = {0};
    for (size_t i = 0; i < manifest->count; i++)
        VEC_PUSH(arena, &all, &(*programs)[i]);
    build_finish(build, &all);
    return true;
}
