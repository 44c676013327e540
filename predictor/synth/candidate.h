/* A synthetic program that the analyser accepts, with the sizes at which to measure it. */
#ifndef PREDICTOR_SYNTH_CANDIDATE_H
#define PREDICTOR_SYNTH_CANDIDATE_H

#include "kernels/synth/synth.h"
#include "model/predict.h"
#include "predictor/synth/spread.h"

enum { SIZES_PER_PROGRAM = 4 };

typedef struct {
    SynthSize size;
    double cpu_s, gpu_kernel_s; /* as predicted */
    double bytes;
    Point point;
} SizedRow;

/* It holds no pointers, so that a worker can send it. Its seeds give the program back. */
typedef struct {
    uint64_t outline_seed, detail_seed;
    SizedRow rows[SIZES_PER_PROGRAM]; /* from the least work to the most */
} Candidate;

typedef struct {
    const Model *model;
    Machine machine;
    const char *folder; /* for the files that the analyser reads */
    uint64_t seed;
} Drawing;

/* Draws until a program has one region, with a port, and sizes within the budgets of docs/synth.md. `number`
   is its place in the set, and `index` tells the candidates for that place apart. */
bool candidate_draw(const Drawing *drawing, int number, int index, Candidate *candidate, Diag *diag);

#endif
