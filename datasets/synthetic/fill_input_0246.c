/* On double: short inner loop, array of structs, 2-D fill, division. */

typedef struct {
    double x, y;
} Particle;

void fill_input_0246(int n, int width, Particle *input) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < width; j++) {
            const double t = 0.5 + 0.01 * (double)((3 * j + i + 1) % 100);
            const double amount = 0.35 + t * (0.5 + t * (0.9 + t * (0.35 + t * 0.35)));
            input[i * width + j].x = amount / (1.0 + amount);
        }
    }
}
