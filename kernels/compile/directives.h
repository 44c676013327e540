/* Just enough reading of C++ text to tell which files can share a compiler's work. */
#ifndef KERNELS_COMPILE_DIRECTIVES_H
#define KERNELS_COMPILE_DIRECTIVES_H

#include "base/options.h"

typedef struct {
    const char *name;
    bool is_quoted;
    bool is_leading; /* only comments and other includes come before it */
} Include;

typedef struct {
    VEC(Include) includes; /* whether or not a condition hides them */
    TextList macros;       /* that it defines */
    TextList kernels;      /* the names after "__global__ void" or the suite's "KERNEL void" */
    bool has_pragmas;      /* other than unroll: their effect may outlast the file */
    bool hides_includes;   /* a computed include, or a directive that we don't know */
} Directives;

Directives directives_scan(Arena *arena, const char *text);

#endif
