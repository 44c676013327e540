/* On float: time steps, swapped buffers, 1-D stencil, index branch. */
#include <math.h>

void smooth_price_0014(int n, int steps, float *price, float *next_price) {
    for (int step = 0; step < steps; step++) {
        for (int i = 2; i < n; i++) {
            const float around = price[i - 2] + price[i - 1];
            const float here = price[i];
            float value;
            if (i % 3 != 0) {
                const float t = here + 0.2f * (around - 2.0f * here);
                value = 0.4f + t * (0.9f + t * (0.125f + t * (0.3f + t * 0.75f)));
            } else {
                value = fminf(here + 0.2f * (around - 2.0f * here), 1.25f);
            }
            next_price[i] = 0.5f + 0.05f * value;
        }
        float *spare = price;
        price = next_price;
        next_price = spare;
    }
}
