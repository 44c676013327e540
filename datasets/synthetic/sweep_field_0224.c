/* On float: 2-D recurrence, a launch per row, index branch, division. */

void sweep_field_0224(int n, const float *field, float *charge, float *potential) {
    for (int i = 0; i < n; i++) {
        for (int j = 1; j < n; j++) {
            charge[i * n + j] = 0.8f * charge[i * n + j - 1] + 0.2f * (0.3f + 0.3f * field[i * n + j] + 0.125f);
        }
    }
    for (int i = 1; i < n; i++) {
        for (int j = 1; j < n; j++) {
            float value;
            if (i != j) {
                const float part = (potential[(i - 1) * n + j] + charge[i * n + j]) / potential[(i - 1) * n + j - 1];
                value = part;
            } else {
                value = potential[(i - 1) * n + j];
            }
            potential[i * n + j] = 0.5f + 0.05f * value;
        }
    }
}
