/* On float: time steps, 3-D recurrence, 3-D map. */

void sweep_a_0474(int rows, int cols, int depth, int steps, float *restrict a, float *restrict b,
                  float *restrict c, float *restrict d) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < cols; i++) {
            for (int j = 0; j < depth; j++) {
                for (int k = 1; k < rows; k++) {
                    const float part = b[((k - 1) * cols + i) * depth + j] + 0.6f * a[(k * cols + i) * depth + j];
                    b[(k * cols + i) * depth + j] = 0.1f + 0.5f * part;
                }
            }
        }
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                for (int k = 1; k < depth; k++) {
                    c[(i * cols + j) * depth + k] = 0.5f + 0.3f * c[(i * cols + j) * depth + k - 1] * b[(i * cols + j) * depth + k];
                }
            }
        }
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                for (int k = 0; k < depth; k++) {
                    const int at = (i * cols + j) * depth + k;
                    d[at] = 0.5f + 0.3f * c[at] * a[at];
                }
            }
        }
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                float state = 1;
                for (int k = 0; k < depth; k++) {
                    state = 0.9f * state + 0.1f * d[(i * cols + j) * depth + k];
                    a[(i * cols + j) * depth + k] = state;
                }
            }
        }
    }
}
