/* Files by shell pattern. */
#ifndef BASE_FILE_GLOB_H
#define BASE_FILE_GLOB_H

#include "base/options.h"

/* The paths in `folder` that match, sorted. The folder's own name is taken literally. */
TextList file_glob(Arena *arena, const char *folder, const char *pattern);

#endif
