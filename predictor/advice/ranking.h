/* What is decided across all regions of a report. */
#ifndef PREDICTOR_ADVICE_RANKING_H
#define PREDICTOR_ADVICE_RANKING_H

#include "predictor/session/session.h"

/* Sorts by verdict; ports by what they save per line of CUDA, the rest by their time on one thread. With
   measured counts, both are over the whole run. */
void ranking_sort(Arena *arena, json_t *regions);

/* Marks the regions of functions that a region worth porting calls, under "part_of". */
void ranking_link_callees(Arena *arena, json_t *regions);

/* With measured counts: gives each region its "share" of the run and the "program_speedup" of porting it
   alone, and returns the figures for the whole program. */
json_t *ranking_add_shares(const Session *session, json_t *regions);

#endif
