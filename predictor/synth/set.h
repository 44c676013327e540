/* A set of synthetic programs, chosen to fill the gaps in a model's rows. */
#ifndef PREDICTOR_SYNTH_SET_H
#define PREDICTOR_SYNTH_SET_H

#include "predictor/synth/candidate.h"

typedef struct {
    SynthProgram program;
    SizedRow rows[SIZES_PER_PROGRAM];
} Member;

typedef struct {
    uint64_t seed;
    size_t count, candidates; /* for each member */
    size_t workers;
    const Model *model;
} SetRequest;

/* `count` members in `arena`, or NULL. A smaller count gives the first members of a larger one, and the
   number of workers changes nothing. */
Member *set_choose(const SetRequest *request, Arena *arena, Diag *diag);

/* The hot-spot manifest, which names each program's file as set_file_name does. */
const char *set_manifest(const Member *members, size_t count, Arena *arena);
const char *set_file_name(const Member *member, Arena *arena);

#endif
