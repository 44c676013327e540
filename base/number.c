#include "base/number.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

bool number_parse_real(const char *text, double *value) {
    char *end = NULL;
    const double parsed = strtod(text, &end);
    if (end == text || *end || isspace((unsigned char)text[0]) || !isfinite(parsed))
        return false;
    *value = parsed;
    return true;
}

bool number_parse_integer(const char *text, int64_t *value) {
    double parsed = 0;
    if (!number_parse_real(text, &parsed) || parsed != floor(parsed) || fabs(parsed) >= 0x1p53)
        return false;
    *value = (int64_t)parsed;
    return true;
}
