/* Errors are values: a function that can fail returns false and fills a Diag. Commands print it. */
#ifndef BASE_DIAG_H
#define BASE_DIAG_H

#include <stdbool.h>

typedef enum {
    STATUS_OK = 0,
    STATUS_GATE_TRIPPED = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_INCOMPLETE = 3,
} ExitStatus;

typedef struct {
    char text[2048]; /* "FILE:PLACE: cause; what to try" */
} Diag;

void diag_set(Diag *diag, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Sets the message and yields false: `return DIAG_FAIL(diag, "%s: empty file", path);` */
#define DIAG_FAIL(diag, ...) (diag_set((diag), __VA_ARGS__), false)

/* Prints "gpuworth: error: ..." on stderr and returns STATUS_BAD_INPUT. */
ExitStatus diag_report(const Diag *diag);

#endif
