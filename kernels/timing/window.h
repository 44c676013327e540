/* The power of a steady load, from as few ticks of an energy counter as will do. */
#ifndef KERNELS_TIMING_WINDOW_H
#define KERNELS_TIMING_WINDOW_H

#include "kernels/sensors/meter.h"
#include "kernels/timing/sampler.h"

enum { WINDOW_DEFAULT_TICKS = 2, WINDOW_MAX_TICKS = 50 };

/* All NaN if there is no counter or it stands still. */
typedef struct {
    double watts, window_s;
    double first_tick_w; /* which shows whether a shorter window would have done */
} WindowPower;

/* Finishes the sampler, and keeps its work going while another thread watches the counter. The timing is the
   load's settling time. The window then opens on a tick and spans `ticks` of about 100 ms, or one execution
   if that is longer. While its first and last ticks disagree it moves on, by two ticks at most. */
WindowPower window_measure(Meter meter, Sampler *sampler, int ticks);

#endif
