/* The largest of each 2 x 2 window; height and width are the output's. */
void max_pool(int channels, int height, int width, const float *in, float *out) {
#pragma omp parallel for
    for (int c = 0; c < channels; c++) {
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                float largest = -1e30f;
                for (int dy = 0; dy < 2; dy++) {
                    for (int dx = 0; dx < 2; dx++) {
                        const float value = in[((c * height + y) * 2 + dy) * 2 * width + 2 * x + dx];
                        largest = value > largest ? value : largest;
                    }
                }
                out[(c * height + y) * width + x] = largest;
            }
        }
    }
}
