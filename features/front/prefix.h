#ifndef FEATURES_FRONT_PREFIX_H
#define FEATURES_FRONT_PREFIX_H

#include "features/front/front.h"

/* The #include lines of the standard headers that the preprocessor meets first in `text`, the contents of
   `path`, before any macro or declaration that could change them. */
const char *prefix_of(Arena *arena, const char *path, const char *text, const FlagList *flags);

#endif
