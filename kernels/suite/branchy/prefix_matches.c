/* How much of a pattern matches at each position of a four-letter text, which has `length` extra letters. */
#include <stdint.h>

void prefix_matches(int n, int length, const uint8_t *text, const uint8_t *pattern, uint8_t *matched) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        int k = 0;
        /* gpuworth: trips=1.33 */
        for (; k < length; k++)
            if (text[i + k] != pattern[k])
                break;
        matched[i] = (uint8_t)k;
    }
}
