/* The compiler flags of each file, from compile_commands.json or compile_flags.txt. */
#ifndef FEATURES_PROJECT_BUILD_FLAGS_H
#define FEATURES_PROJECT_BUILD_FLAGS_H

#include "base/map.h"
#include "features/front/front.h"

typedef struct {
    Arena *arena;
    const char *given; /* -p: a build directory or a database; NULL to search upwards from each file */
    Map databases;     /* by directory */
} BuildFlags;

/* Appends the file's flags, if any are found. A file that the database doesn't list, such as a header,
   borrows those of the listed file nearest to it. Fails on a faulty database. */
bool build_flags_for(BuildFlags *build, const char *path, FlagList *flags, Diag *diag);

#endif
