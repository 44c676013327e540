/* On double: short inner loop, 2-D map, in place. */

#define WIDTH 2

void combine_field_0361(int n, double *field) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < WIDTH; j++) {
            field[i * WIDTH + j] = 0.4 * field[i * WIDTH + j] + 0.4;
        }
    }
}
