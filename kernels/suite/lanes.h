/* A buffer's numbers as lanes: the whole of a plain array, or one field of all its structs. Lanes are filled
   and compared in parts, so that threads can share the work. */
#ifndef KERNELS_SUITE_LANES_H
#define KERNELS_SUITE_LANES_H

#include "suite.h"

typedef struct {
    const char *buffer, *field; /* names; `field` is "" for a plain array */
    SuiteType type;
    size_t count;
    size_t offset_bytes, adjacent, stride_bytes; /* runs of `adjacent` numbers; 0 if there are no gaps */
    SuiteFill fill;
} Lane;

/* The numbers from `first` up to `end`. */
typedef struct {
    size_t first, end;
} LanePart;

size_t lane_count_of(const SuiteBuffer *buffer);
Lane lane_of(const SuiteBuffer *buffer, size_t index);
size_t lane_type_bytes(SuiteType type);
bool lane_is_floating(const Lane *lane);
/* `data` is the buffer's address. Only for floating lanes. */
double lane_value(const Lane *lane, const void *data, size_t i);

/* The values don't depend on how the lane is divided. lane_finish_fill follows when all parts are done. */
void lane_fill(const Lane *lane, void *data, LanePart part);
void lane_finish_fill(const Lane *lane, void *data);

/* Only for floating lanes. */
double lane_sum_magnitudes(const Lane *lane, const void *data, LanePart part);

/* A floating number's error is its difference over its expected magnitude plus `scale`. */
typedef struct {
    double scale, tolerance;
} LaneLimits;

typedef struct {
    size_t differing, first_differing; /* integers that aren't equal, or errors above the tolerance */
    double worst_error;                /* infinite if a number on either side isn't finite */
    double worst_tolerated;
} LaneDifference;

LaneDifference lane_compare(const Lane *lane, const void *expected, const void *actual, LaneLimits limits,
                            LanePart part);
/* `later` is of a part that comes after those in `total`. */
void lane_add_difference(LaneDifference *total, LaneDifference later);

#endif
