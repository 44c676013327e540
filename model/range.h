/* An estimate with its 80% range. */
#ifndef MODEL_RANGE_H
#define MODEL_RANGE_H

/* All three are NaN for a figure that doesn't exist. */
typedef struct {
    double value, low, high;
} Range;

#endif
