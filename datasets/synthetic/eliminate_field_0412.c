/* On float: 1-D elimination, in place, a launch per pivot. */

void eliminate_field_0412(int n, float *restrict field, const float *restrict charge) {
    for (int i = 1; i < n; i++) {
        float sum = 0;
        for (int j = 0; j < i; j++) {
            sum += charge[i * n + j] * field[j];
        }
        field[i] = 0.4f + 0.4f * sum / i;
    }
}
