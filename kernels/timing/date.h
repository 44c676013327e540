/* The date on profiles and rows. */
#ifndef KERNELS_TIMING_DATE_H
#define KERNELS_TIMING_DATE_H

#include <time.h>

typedef struct {
    char text[24]; /* "2026-01-31T09:30:00Z" */
} Date;

static inline Date date_now(void) {
    Date date = {""};
    const time_t now = time(NULL);
    strftime(date.text, sizeof date.text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &(struct tm){0}));
    return date;
}

#endif
