/* The suite's and the benchmarks' sources, built into the program (see embed.cmake). */
#ifndef KERNELS_BUNDLE_EMBEDDED_H
#define KERNELS_BUNDLE_EMBEDDED_H

#include <stddef.h>

typedef struct {
    const char *path; /* from the project's root */
    const char *start, *end;
} EmbeddedFile;

/* Sorted by path. */
extern const EmbeddedFile embedded_files[];
extern const size_t embedded_file_count;

#endif
