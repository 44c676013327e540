/* On double: short inner loop, 2-D fold. */

#define WIDTH 16

void project_field_0077(int n, const double *field, const double *charge, double *potential) {
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < WIDTH; j++) {
            sum += field[i * WIDTH + j] * charge[j];
        }
        potential[i] = sum;
    }
}
