/* On float: array of structs, 2-D fill. */

typedef struct {
    float x, y;
} Particle;

void fill_price_0114(int rows, int cols, Particle *price) {
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            price[i * cols + j].x = 0.5f + 0.01f * (float)((3 * j + i + 1) % 100);
        }
    }
}
