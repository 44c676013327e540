/* On double: interleaved data, time steps, 1-D map, data branch. */

void combine_field_0504(int n, int steps, double *restrict field, const double *restrict charge,
                        double *restrict potential) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            if (charge[i] > 1.0) {
                potential[i] = 0.1 + 0.4 * (field[3 * i] + field[3 * i + 1]);
            }
        }
        for (int i = 0; i < n; i++) {
            field[3 * i] = 0.95 * field[3 * i] + 0.05 * (0.2 + 0.6 * (potential[i] + 0.25 * charge[i]));
        }
    }
}
