/* A measured quantity as a function of a size in bytes. */
#ifndef MODEL_MACHINE_CURVE_H
#define MODEL_MACHINE_CURVE_H

#include <stdbool.h>
#include <stddef.h>

enum { CURVE_MAX_POINTS = 64 };

typedef struct {
    size_t count;
    double bytes[CURVE_MAX_POINTS], values[CURVE_MAX_POINTS];
} Curve;

/* Reads "BYTES:VALUE BYTES:VALUE ...", with rising bytes and values above zero. Overwrites `text`. */
bool curve_parse(char *text, Curve *curve);

/* Interpolates on logarithmic axes; level beyond the ends. */
double curve_at(const Curve *curve, double bytes);

#endif
