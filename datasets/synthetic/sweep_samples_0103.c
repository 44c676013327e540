/* On float: time steps, 2-D recurrence, data branch, 2-D map, much arithmetic. */
#include <math.h>

static float response_of(float x) {
    return 0.35f * (0.75f + x * (0.4f + x * 0.6f));
}

void sweep_samples_0103(int n, int m, int steps, float *samples, const float *response, float *spectrum,
                        float *envelope, float *level, const float *echo) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            float state = 1;
            for (int j = 0; j < m; j++) {
                float value;
                if (response[i * m + j] > 1.1f) {
                    value = response_of(samples[i * m + j]);
                } else {
                    value = samples[i * m + j];
                }
                state = 0.9f * state + 0.1f * (0.2f + 0.8f * value);
                spectrum[i * m + j] = state;
            }
        }
        for (int i = 0; i < n; i++) {
            float state = 1;
            for (int j = 0; j < m; j++) {
                state = fmaxf(state, spectrum[i * m + j]);
                envelope[i * m + j] = state;
            }
        }
        for (int i = 0; i < n; i++) {
            float state = 1;
            for (int j = 0; j < m; j++) {
                state = 0.1f + 0.6f * (state + 0.35f * envelope[i * m + j]);
                level[i * m + j] = state;
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                const int at = i * m + j;
                const float base = 0.75f * echo[i] + 0.35f;
                const float part = 0.3f + base * (0.2f + base * (0.125f + base * (0.9f + base * 0.6f)));
                const float t = level[at];
                const float part2 = 0.125f + t * (0.6f + t * (0.25f + t * (0.6f + t * 0.6f)));
                const float t2 = 0.4f + 0.15f * part;
                const float part3 = 0.9f + base * (0.3f + base * (0.25f + base * (0.9f + base * 0.6f)));
                const float part4 = (0.3f * (0.4f * part2 + 0.125f) + 0.9f) * (0.5f + t2 * (0.35f + t2 * (0.35f + t2 * 0.35f)));
                const float part5 = part4 + part3 + 0.9f * part + 0.25f + 0.6f * (0.25f * part + 0.25f) + 0.3f;
                samples[at] = 0.3f + 0.05f * part5;
            }
        }
    }
}
