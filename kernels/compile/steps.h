/* Runs compilers and linkers on all cores, through the cache. */
#ifndef KERNELS_COMPILE_STEPS_H
#define KERNELS_COMPILE_STEPS_H

#include "base/options.h"
#include "kernels/compile/tool.h"
#include "kernels/compile/workshop.h"

typedef enum {
    STEP_COMPILE,     /* of one input; the compiler lists the headers that it reads */
    STEP_COMPILE_CXX, /* likewise; headers that many start with are precompiled */
    STEP_LINK,        /* of inputs that other steps made */
} StepKind;

/* The command is `tool inputs... options... -o output`. Relative paths start from the bundle. */
typedef struct {
    StepKind kind;
    Tool tool;
    const char *language; /* for -x; NULL to go by the input's name */
    TextList inputs, options;
    const char *output;
    const char *program, *detail; /* for the stage log */

    const char *failure; /* once it has run: the compiler's message, or NULL */
} Step;

typedef VEC(Step *) Steps;

/* No step may need another's output. */
void steps_run(Workshop *workshop, const Steps *steps, const char *title);

#endif
