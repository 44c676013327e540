/* On float: 1-D map. */

void combine_field_0192(int n, const float *restrict field, float *restrict charge) {
    for (int i = 0; i < n; i++) {
        charge[i] = field[i];
    }
}
