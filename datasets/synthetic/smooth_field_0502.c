/* On float: 2-D stencil. */

void smooth_field_0502(int n, const float *field, float *charge) {
    for (int i = 1; i < n - 1; i++) {
        for (int j = 1; j < n - 1; j++) {
            const float part = field[(i - 1) * n + j - 1] + field[(i - 1) * n + j] + field[(i - 1) * n + j + 1];
            const float part2 = part + field[i * n + j - 1] + field[i * n + j + 1] + field[(i + 1) * n + j - 1];
            const float part3 = part2 + field[(i + 1) * n + j] + field[(i + 1) * n + j + 1];
            charge[i * n + j] = (part3 + field[i * n + j]) * (1.0f / 9);
        }
    }
}
