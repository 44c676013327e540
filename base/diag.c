#include "base/diag.h"

#include <stdarg.h>
#include <stdio.h>

void diag_set(Diag *diag, const char *format, ...) {
    Diag next; /* the arguments may include the previous text */
    va_list args;
    va_start(args, format);
    vsnprintf(next.text, sizeof next.text, format, args);
    va_end(args);
    *diag = next;
}

ExitStatus diag_report(const Diag *diag) {
    fprintf(stderr, "gpuworth: error: %s\n", diag->text);
    return STATUS_BAD_INPUT;
}
