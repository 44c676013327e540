/* Copies a program's files into a bundle, with the headers that the system doesn't supply. They keep their
   places relative to each other, so their #include lines still work, but no trace of where they came from. */
#ifndef KERNELS_DRIVER_SOURCES_H
#define KERNELS_DRIVER_SOURCES_H

#include "features/subject.h"

typedef struct {
    Arena *arena;
    const char *root; /* the deepest folder that holds all of them */
    TextList files;   /* absolute */
    size_t c_count;   /* the files after these are the CUDA and the headers that only it includes */
    TextList folders; /* searched for headers */
    FlagList flags;   /* the subject's */
} Sources;

/* `cuda` is a file of the user's own that travels too, or NULL. */
bool sources_find(Arena *arena, const Subject *subject, const char *cuda, Sources *sources, Diag *diag);
bool sources_copy(const Sources *sources, const char *folder, Diag *diag);

/* Where one of the files lies in a copy at `folder`. */
const char *sources_place(const Sources *sources, const char *path, const char *folder);
/* The flags that compile a copy at `folder`, for gcc or for nvcc. */
TextList sources_flags(const Sources *sources, const char *folder, bool for_cuda);

/* 16 hexadecimal digits that change with any C file, header or flag. For one file without flags, they are the
   hash of its bytes. */
const char *sources_hash(Arena *arena, const Subject *subject);
/* Whether the subject is one file that needs no flags and no headers of its own. */
bool sources_stand_alone(Arena *arena, const Subject *subject);

#endif
