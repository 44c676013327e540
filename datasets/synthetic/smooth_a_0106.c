/* On float: time steps, swapped buffers, 3-D stencil. */

void smooth_a_0106(int rows, int cols, int depth, int steps, float *a, float *next_a) {
    for (int step = 0; step < steps; step++) {
        for (int i = 3; i < rows - 3; i++) {
            for (int j = 3; j < cols - 3; j++) {
                for (int k = 3; k < depth - 3; k++) {
                    const int at = (i * cols + j) * depth + k;
                    const float part = a[((i - 3) * cols + j) * depth + k] + 2.0f * a[((i - 2) * cols + j) * depth + k];
                    const float part2 = part + 3.0f * a[((i - 1) * cols + j) * depth + k] + a[(i * cols + j - 3) * depth + k];
                    const float part3 = part2 + 2.0f * a[(i * cols + j - 2) * depth + k] + 3.0f * a[(i * cols + j - 1) * depth + k];
                    const float part4 = part3 + a[(i * cols + j) * depth + k - 3] + 2.0f * a[(i * cols + j) * depth + k - 2];
                    const float part5 = part4 + 3.0f * a[(i * cols + j) * depth + k - 1] + 3.0f * a[(i * cols + j) * depth + k + 1];
                    const float part6 = part5 + 2.0f * a[(i * cols + j) * depth + k + 2] + a[(i * cols + j) * depth + k + 3];
                    const float part7 = part6 + 3.0f * a[(i * cols + j + 1) * depth + k] + 2.0f * a[(i * cols + j + 2) * depth + k];
                    const float part8 = part7 + a[(i * cols + j + 3) * depth + k] + 3.0f * a[((i + 1) * cols + j) * depth + k];
                    const float part9 = part8 + 2.0f * a[((i + 2) * cols + j) * depth + k] + a[((i + 3) * cols + j) * depth + k];
                    const float here = a[at];
                    next_a[at] = here + 0.01f * (part9 - 36.0f * here);
                }
            }
        }
        float *spare = a;
        a = next_a;
        next_a = spare;
    }
}
