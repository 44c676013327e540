/* Progress with an estimate of the time left: a bar on a terminal, elsewhere a line now and then.
   Work that ends quickly prints nothing. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* `Progress quiet = {0};` counts and prints nothing. */
typedef struct {
    FILE *stream;
    const char *title;
    size_t done, total;
    double start_s, next_print_s;
    bool is_terminal, bar_is_shown;
} Progress;

/* `stream` is usually stderr; NULL is silent. */
Progress progress_start(FILE *stream, const char *title, size_t total);
/* Counts one step as done. */
void progress_advance(Progress *progress);
/* Takes the bar off the screen: call it before printing anything else, and at the end. */
void progress_clear(Progress *progress);

/* Writes "Measuring: 12 of 400, about 3 min left", as it stands `elapsed_s` after the start. */
void progress_describe(const Progress *progress, double elapsed_s, char *text, size_t text_bytes);

#endif
