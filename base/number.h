/* Strict number parsing: the whole text must be the number. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

/* Refuses NaN and infinities. */
bool number_parse_real(const char *text, double *value);
/* A whole number below 2^53 in magnitude; "1e7" is one. */
bool number_parse_integer(const char *text, int64_t *value);

#endif
