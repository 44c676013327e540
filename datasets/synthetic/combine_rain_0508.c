/* On float: 3-D map, transposed access, in place. */

void combine_rain_0508(int rows, int cols, int depth, const float *restrict rain,
                       const float *restrict soil, const float *restrict runoff, float *restrict slope) {
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < depth; j++) {
            for (int k = 0; k < cols; k++) {
                const int at = (i * cols + k) * depth + j;
                const float t = soil[at];
                const float part = rain[at] + 0.9f * (0.35f + t * (0.2f + t * (0.4f + t * 0.5f)));
                slope[at] = part + runoff[i];
            }
        }
    }
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            for (int k = 0; k < depth; k++) {
                const int at = (i * cols + j) * depth + k;
                slope[at] = 0.8f * (0.25f * slope[at] + 0.75f) - 0.4f;
            }
        }
    }
}
