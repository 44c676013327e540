#include "model/machine/curve.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

bool curve_parse(char *text, Curve *curve) {
    curve->count = 0;
    char *rest = NULL;
    for (char *point = strtok_r(text, " \t", &rest); point; point = strtok_r(NULL, " \t", &rest)) {
        const size_t i = curve->count++;
        const char *bytes = strsep(&point, ":");
        if (i == CURVE_MAX_POINTS || !point || !number_parse_real(bytes, &curve->bytes[i]) ||
            !number_parse_real(point, &curve->values[i]) || curve->values[i] <= 0 ||
            curve->bytes[i] <= (i ? curve->bytes[i - 1] : 0))
            return false;
    }
    return curve->count > 0;
}

double curve_at(const Curve *curve, double bytes) {
    size_t above = 0;
    while (above < curve->count && curve->bytes[above] < bytes)
        above++;
    if (above == 0 || above == curve->count)
        return curve->values[above ? above - 1 : 0];
    const size_t below = above - 1;
    const double along = log(bytes / curve->bytes[below]) / log(curve->bytes[above] / curve->bytes[below]);
    return curve->values[below] * pow(curve->values[above] / curve->values[below], along);
}
