/* On double: 1-D latency chain, uneven trip counts. */
#include <math.h>
#include <stdint.h>

void refine_field_0520(int n, const double *restrict field, const int *restrict needed,
                       double *restrict charge) {
    for (int i = 0; i < n; i++) {
        const double this_field = field[i];
        double state = 1;
        /* gpuworth: trips=24 */
        for (int pass = 0; pass < needed[i]; pass++) {
            state = 0.1 + 0.6 * (fmin(state, 1.25) + 0.6 * this_field);
        }
        charge[i] = state;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void refine_field_0520_setup(int n, double *field, int *needed, double *charge) {
    (void)field, (void)charge;
    for (int i = 0; i < n; i++)
        needed[i] = 1 + scramble(i, 2) % 47;
}
