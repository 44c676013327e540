/* On float: 1-D map, outer product, libm, division. */
#include <math.h>

void combine_field_0237(int n, const float *restrict field, const float *restrict charge,
                        float *restrict potential, float *restrict current) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const float this_field = field[i];
            const float this_charge = charge[j];
            potential[i * n + j] = 1.0f / (1.0f + expf(-this_field / this_charge));
            current[i * n + j] = this_charge + this_field;
        }
    }
}
