/* On double: short outer loop, 2-D recurrence. */

#define CHANNELS 6

void sweep_field_0364(int n, const double *field, double *charge) {
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 1; j < n; j++) {
            charge[i * n + j] = 0.1 + 0.4 * (charge[i * n + j - 1] + field[i * n + j]);
        }
    }
}
