/* The commands that make a program's libraries. Their paths are relative to the bundle, so the cache serves
   it wherever it lies. */
#ifndef KERNELS_BUNDLE_RECIPE_H
#define KERNELS_BUNDLE_RECIPE_H

#include "kernels/bundle/manifest.h"
#include "kernels/compile/steps.h"

typedef struct {
    Workshop *workshop;
    Tool cc, nvcc;
    const char *arch_flag;
    Step *own_runtime; /* the object that all users' ports link, once one needs it */
} Builders;

/* Objects may be shared between libraries. */
typedef struct {
    Steps objects;
    Step *link;
} Recipe;

/* The objects of the entry's C, without its driver. */
Steps recipe_c_objects(Builders *builders, const BundleEntry *entry, bool has_openmp);

/* `c_objects` are those without OpenMP. */
Recipe recipe_plain(Builders *builders, const BundleEntry *entry, const Steps *c_objects);
Recipe recipe_threads(Builders *builders, const BundleEntry *entry, const Steps *c_objects);
Recipe recipe_generated_port(Builders *builders, const BundleEntry *entry, const Steps *c_objects);
/* `*cuda_object` gets the path of the user's compiled CUDA. */
Recipe recipe_own_port(Builders *builders, const BundleEntry *entry, const Steps *c_objects,
                       const char **cuda_object);

#endif
