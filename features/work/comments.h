/* Sizes that the user wrote into the source, as in "gpuworth: n=1000". */
#ifndef FEATURES_WORK_COMMENTS_H
#define FEATURES_WORK_COMMENTS_H

#include "features/work/sizes.h"

typedef struct {
    int line;
    NamedValues values;
} Comment;

typedef VEC(Comment) Comments;

/* `owner` is a function of the unit, for the comments in or just above it; or the unit, for all the others.
 */
const Comments *comments_of(Callers *callers, const IrUnit *unit, const void *owner);

#endif
