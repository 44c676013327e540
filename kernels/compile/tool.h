/* A compiler as the cache knows it. */
#ifndef KERNELS_COMPILE_TOOL_H
#define KERNELS_COMPILE_TOOL_H

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    const char *program; /* absolute, or a name to look up in PATH */
    uint64_t key;        /* of all about it that bears on its output; 0 keeps that out of the cache */
} Tool;

/* The key covers what -march=native means to it on this CPU, so hosts of any kind may share a cache. */
Tool tool_for_cc(Arena *arena, const char *program, const char *version);
/* `cc` stands for its host compiler. */
Tool tool_for_nvcc(Arena *arena, const char *program, const char *version, Tool cc);

/* The file that runs for `program`, free of links; NULL if there is none. */
const char *tool_locate(Arena *arena, const char *program);

#endif
