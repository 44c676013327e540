/* Products of pairs of 4 x 4 matrices. */
void compose_transforms(int count, const float a[count][4][4], const float b[count][4][4],
                        float c[count][4][4]) {
#pragma omp parallel for
    for (int t = 0; t < count; t++) {
        for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++) {
                float sum = 0.0f;
                for (int k = 0; k < 4; k++)
                    sum += a[t][i][k] * b[t][k][j];
                c[t][i][j] = sum;
            }
        }
    }
}
