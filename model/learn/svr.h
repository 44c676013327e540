/* Epsilon support-vector regression: the only door to LibSVM. */
#ifndef MODEL_LEARN_SVR_H
#define MODEL_LEARN_SVR_H

#include "base/arena.h"

enum { SVR_MAX_INPUTS = 32 };

typedef struct {
    double gamma;   /* of the RBF kernel; 0 for a linear one */
    double cost;    /* LibSVM's C */
    double epsilon; /* errors below it are free */
} SvrSettings;

typedef struct SvrEngine SvrEngine;

typedef struct {
    double gamma, bias;
    size_t count, width;
    double *points;  /* every training row: `count` rows of `width` */
    double *weights; /* one a row; 0 where it is no support vector */
    SvrEngine *engine;
} Svr;

/* `points` must outlive the result, which lives in `arena`. Points, weights and bias are rounded in place to
   multiples of SVR_STEP, so that the last bit of a libm function can't change a saved model. With no rows the
   result is the constant 0. */
Svr svr_train(const SvrSettings *settings, double *points, const double *targets, size_t count, size_t width,
              Arena *arena);
#define SVR_STEP 1e-4

/* Sets `engine` of a regression whose other fields were read from a file. */
void svr_prepare(Svr *svr, Arena *arena);

double svr_predict(const Svr *svr, const double *point);
/* Euclidean distance to the nearest training row. */
double svr_distance(const Svr *svr, const double *point);

#endif
