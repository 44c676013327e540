/* Writes a bundle of generated ports, in worker processes on all cores. */
#ifndef PREDICTOR_CALIBRATE_BUNDLES_H
#define PREDICTOR_CALIBRATE_BUNDLES_H

#include "kernels/bundle/manifest.h"
#include "predictor/calibrate/hot_spots.h"

/* What tells a row from the others of its table. */
typedef struct {
    const char *function, *params;
    EntryHashes hashes;
} RowName;

typedef VEC(RowName) RowNames;

typedef struct {
    size_t kernel_count;
    RowNames rows;    /* of hot spots; the suite's drivers keep their sizes to themselves */
    TextList skipped; /* why each program or size was left out */
    TextList notes;   /* the inputs that were chosen for the user */
} BundleContents;

/* Both leave out what is refused, and fail only if nothing is left or the bundle can't be written. */
bool bundles_write_hot_spots(Arena *arena, const HotSpots *spots, const char *bundle,
                             BundleContents *contents, Diag *diag);
bool bundles_write_suite_ports(Arena *arena, TextList only, const char *bundle, BundleContents *contents,
                               Diag *diag);

#endif
