#include "kernels/bundle/recipe.h"

#include "base/text.h"
#include "kernels/bundle/toolchain.h"
#include "kernels/runtime/own_calls.h"

#include <string.h>

#define CXX_FLAGS "-std=c++17 -fno-exceptions -fno-rtti"
/* As in a program: calls may be inlined, and bind to the library's own functions before libc's. Warnings
   would crowd an error out of its row's note. */
#define OBJECT_FLAGS "-c -pipe -w -fPIC -fno-semantic-interposition"
/* Users' files may call functions that nothing defines, from code that never runs. */
#define LINKER_FLAGS "-Bsymbolic,-z,lazy"

static void add_option(const Builders *builders, Step *step, const char *option) {
    VEC_PUSH(builders->workshop->arena, &step->options, option);
}

/* `options` are our own, with spaces between. */
static void add_options(const Builders *builders, Step *step, const char *options) {
    for (char *rest = arena_strdup(builders->workshop->arena, options); rest;)
        add_option(builders, step, strsep(&rest, " "));
}

static Step *new_step(Builders *builders, StepKind kind, Tool tool, const char *program, const char *detail) {
    Step *step = ARENA_NEW(builders->workshop->arena, Step);
    *step = (Step){.kind = kind,
                   .tool = tool,
                   .output = workshop_new_file(builders->workshop, kind == STEP_LINK ? ".so" : ".o"),
                   .program = program,
                   .detail = detail};
    return step;
}

static void set_source(const Builders *builders, Step *step, const char *language, const char *path) {
    Arena *arena = builders->workshop->arena;
    step->language = language;
    VEC_PUSH(arena, &step->inputs,
             path[0] == '-' || path[0] == '@' ? arena_printf(arena, "./%s", path) : path);
}

/* How many words, from `index` on, make a flag for the linker alone; 0 if it is another flag. */
static size_t linker_words(const TextList *flags, size_t index) {
    const char *flag = flags->items[index];
    if ((strcmp(flag, "-l") == 0 || strcmp(flag, "-L") == 0) && index + 1 < flags->count)
        return 2;
    return text_starts_with(flag, "-l") || text_starts_with(flag, "-L") || text_starts_with(flag, "-Wl,");
}

static Step *compile_c(Builders *builders, const BundleEntry *entry, const char *path, const char *detail,
                       bool has_openmp) {
    Step *step = new_step(builders, STEP_COMPILE, builders->cc, entry->function, detail);
    set_source(builders, step, "c", path);
    for (size_t i = 0; i < entry->flags.count;) {
        const size_t skipped = linker_words(&entry->flags, i);
        /* One thread means one thread, whatever the user's build does. */
        if (skipped == 0 && !text_starts_with(entry->flags.items[i], "-fopenmp"))
            add_option(builders, step, entry->flags.items[i]);
        i += skipped > 0 ? skipped : 1;
    }
    add_options(builders, step, TOOLCHAIN_CPU_FLAGS " " OBJECT_FLAGS " -I.");
    if (has_openmp)
        add_option(builders, step, "-fopenmp");
    return step;
}

/* It calls the function whose name is the entry's with `suffix`. */
static Step *compile_driver(Builders *builders, const BundleEntry *entry, const char *suffix,
                            bool has_openmp) {
    Arena *arena = builders->workshop->arena;
    const char *name = arena_printf(arena, "%s%s", entry->function, suffix);
    Step *step = compile_c(builders, entry, entry->driver, "driver", has_openmp);
    add_option(builders, step, arena_printf(arena, "-DSUITE_FUNCTION=%s", name));
    if (*suffix)
        add_option(builders, step, arena_printf(arena, "-D%s=%s", entry->function, name));
    return step;
}

Steps recipe_c_objects(Builders *builders, const BundleEntry *entry, bool has_openmp) {
    Arena *arena = builders->workshop->arena;
    const char *detail = has_openmp ? "OpenMP" : "C";
    Steps objects = {0};
    if (entry->source)
        VEC_PUSH(arena, &objects, compile_c(builders, entry, entry->source, detail, has_openmp));
    for (size_t i = 0; i < entry->with.count; i++)
        VEC_PUSH(arena, &objects, compile_c(builders, entry, entry->with.items[i], detail, has_openmp));
    return objects;
}

static void add_object(const Builders *builders, Recipe *recipe, Step *object) {
    VEC_PUSH(builders->workshop->arena, &recipe->objects, object);
    VEC_PUSH(builders->workshop->arena, &recipe->link->inputs, object->output);
}

/* A user's library may be static, and the cache wouldn't see it change. */
static void add_linker_flag(const Builders *builders, Step *link, const char *flag) {
    if (!text_starts_with(flag, "-Wl,--gc-sections") && strcmp(flag, "-lm") != 0)
        link->tool.key = 0;
    add_option(builders, link, flag);
}

static Recipe start_recipe(Builders *builders, const BundleEntry *entry, bool uses_nvcc,
                           const Steps *c_objects, Step *driver) {
    Recipe recipe = {.link = new_step(builders, STEP_LINK, uses_nvcc ? builders->nvcc : builders->cc,
                                      entry->function, "link")};
    for (size_t i = 0; i < c_objects->count; i++)
        add_object(builders, &recipe, c_objects->items[i]);
    add_object(builders, &recipe, driver);
    add_options(builders, recipe.link,
                uses_nvcc ? "-shared -Xlinker " LINKER_FLAGS : "-shared -Wl," LINKER_FLAGS);
    for (size_t i = 0; i < entry->flags.count; i++) {
        const char *flag = entry->flags.items[i];
        const size_t words = linker_words(&entry->flags, i);
        if (words == 2) {
            add_linker_flag(builders, recipe.link,
                            arena_printf(builders->workshop->arena, "%s%s", flag, entry->flags.items[++i]));
        } else if (uses_nvcc && text_starts_with(flag, "-Wl,")) {
            add_option(builders, recipe.link, "-Xlinker");
            add_option(builders, recipe.link, flag + strlen("-Wl,"));
        } else if (words == 1) {
            add_linker_flag(builders, recipe.link, flag);
        }
    }
    add_option(builders, recipe.link, "-lm");
    return recipe;
}

Recipe recipe_plain(Builders *builders, const BundleEntry *entry, const Steps *c_objects) {
    return start_recipe(builders, entry, false, c_objects, compile_driver(builders, entry, "", false));
}

Recipe recipe_threads(Builders *builders, const BundleEntry *entry, const Steps *c_objects) {
    const bool has_own_pragmas = !entry->openmp;
    const Steps objects = has_own_pragmas ? recipe_c_objects(builders, entry, true) : *c_objects;
    Recipe recipe =
        start_recipe(builders, entry, false, &objects,
                     compile_driver(builders, entry, has_own_pragmas ? "" : "_openmp", has_own_pragmas));
    if (entry->openmp) {
        Step *step = new_step(builders, STEP_COMPILE_CXX, builders->cc, entry->function, "OpenMP");
        set_source(builders, step, "c++", entry->openmp);
        add_options(builders, step, TOOLCHAIN_CPU_FLAGS " " OBJECT_FLAGS " " CXX_FLAGS " -fopenmp -I.");
        add_object(builders, &recipe, step);
    }
    add_option(builders, recipe.link, "-fopenmp");
    return recipe;
}

Recipe recipe_generated_port(Builders *builders, const BundleEntry *entry, const Steps *c_objects) {
    Recipe recipe =
        start_recipe(builders, entry, false, c_objects, compile_driver(builders, entry, "_gpu", false));
    Step *step = new_step(builders, STEP_COMPILE_CXX, builders->cc, entry->function, "host code");
    set_source(builders, step, "c++", entry->host);
    /* Kernels and copies are timed in a replay, without this code, and -O2 takes half as long again. */
    add_options(builders, step,
                "-O1 " OBJECT_FLAGS " " CXX_FLAGS " -fno-threadsafe-statics -Ikernels/runtime");
    add_object(builders, &recipe, step);
    return recipe;
}

static Step *compile_cuda(Builders *builders, const char *program, const char *path, const char *detail) {
    Step *step = new_step(builders, STEP_COMPILE, builders->nvcc, program, detail);
    set_source(builders, step, NULL, path);
    add_options(builders, step, "-c -O3 -w -Xcompiler -fPIC");
    add_option(builders, step, builders->arch_flag);
    return step;
}

Recipe recipe_own_port(Builders *builders, const BundleEntry *entry, const Steps *c_objects,
                       const char **cuda_object) {
    static const char *const wrapped[] = {OWN_WRAPPED_CALLS};
    Recipe recipe =
        start_recipe(builders, entry, true, c_objects, compile_driver(builders, entry, "_gpu", false));
    Step *port = compile_cuda(builders, entry->function, entry->port, "own port");
    if (!builders->own_runtime)
        builders->own_runtime = compile_cuda(builders, NULL, "kernels/runtime/gpuworth_own.cu", "runtime");
    add_object(builders, &recipe, port);
    add_object(builders, &recipe, builders->own_runtime);
    *cuda_object = port->output;

    recipe.link->tool.key = 0; /* it takes in static libraries */
    add_options(builders, recipe.link, "-Xcompiler -fPIC");
    add_option(builders, recipe.link, builders->arch_flag);
    for (size_t i = 0; i < entry->cuda_flags.count; i++) {
        add_option(builders, port, entry->cuda_flags.items[i]);
        add_option(builders, recipe.link, entry->cuda_flags.items[i]);
    }
    for (size_t i = 0; i < COUNT_OF(wrapped); i++)
        add_options(builders, recipe.link,
                    arena_printf(builders->workshop->arena, "-Xlinker --wrap=%s", wrapped[i]));
    return recipe;
}
